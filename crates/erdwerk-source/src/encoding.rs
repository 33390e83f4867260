//! The encodings of text files, and which file has which.

use crate::codes::UNFIT_CHARACTER;
use crate::{Diagnostic, has_extension, paths};
use std::borrow::Cow;
use std::fmt;
use std::path::Path;

const LEGACY_GROUPS: [&str; 5] = ["c4g", "c4s", "c4d", "c4f", "c4p"];
const OPENCLONK_GROUPS: [&str; 5] = ["ocg", "ocs", "ocd", "ocf", "ocp"];

/// How a text file's characters are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8, which includes ASCII.
    #[default]
    Utf8,
    /// UTF-16, low byte first: Notepad's "Unicode".
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
    /// Windows-1252, the encoding of LegacyClonk.
    Windows1252,
}

impl Encoding {
    pub(crate) const ALL: [Self; 4] = [Self::Utf8, Self::Utf16Le, Self::Utf16Be, Self::Windows1252];

    /// The encoding of `file` unless it has a byte order mark. It is Windows-1252 for LegacyClonk's
    /// files: `.c4m` files, its groups, and the `.txt` and `.c` files in them. All others are UTF-8.
    pub fn of(file: &Path) -> Self {
        let is_legacy = |path: &Path| has_extension(path, &LEGACY_GROUPS);
        let is_in_legacy_group = || {
            let is_group = |path: &&Path| is_legacy(path) || has_extension(path, &OPENCLONK_GROUPS);
            paths::absolute(file).ancestors().find(is_group).is_some_and(is_legacy)
        };
        if has_extension(file, &["c4m"])
            || is_legacy(file)
            || has_extension(file, &["txt", "c"]) && is_in_legacy_group()
        {
            Self::Windows1252
        } else {
            Self::Utf8
        }
    }

    /// The bytes of `text`. Fails, naming `file`, for a character that this encoding lacks.
    pub fn encode<'a>(self, text: &'a str, file: &Path) -> Result<Cow<'a, [u8]>, Diagnostic> {
        match self {
            Self::Utf16Le => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            _ => match self.codec().encode(text) {
                (bytes, _, false) => Ok(bytes),
                _ => {
                    let is_unfit = |c: &char| self.codec().encode(c.encode_utf8(&mut [0; 4])).2;
                    let unfit = text.chars().find(is_unfit).unwrap_or_default();
                    let cause = format!("this file is in {self}, which has no `{unfit}`");
                    Err(Diagnostic::new(&UNFIT_CHARACTER, file, cause)
                        .remedy("write it without that character"))
                }
            },
        }
    }

    pub(crate) fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 => encoding_rs::UTF_8,
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
            Self::Windows1252 => encoding_rs::WINDOWS_1252,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Windows1252 { "Windows-1252" } else { self.codec().name() })
    }
}
