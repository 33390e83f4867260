//! Text in the encodings that people save it in, decoded so that it encodes to the same bytes.

use crate::TextEdit;
use encoding_rs::WINDOWS_1252;
use std::ops::{Deref, Range};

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
    /// Windows-1252, which gives every byte a meaning and so takes whatever is nothing else.
    Windows1252,
}

/// A decoded text file. It dereferences to its characters: line endings as they were, no BOM.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    content: String,
    encoding: Encoding,
    bom: bool,
}

const BOM: char = '\u{feff}';
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

impl Text {
    /// Decodes any bytes; [`Text::encode`] gives them back.
    pub fn decode(bytes: &[u8]) -> Self {
        Self::decode_utf16(bytes).unwrap_or_else(|| {
            let body = bytes.strip_prefix(UTF8_BOM);
            let (bom, body) = (body.is_some(), body.unwrap_or(bytes));
            let (content, encoding) = match std::str::from_utf8(body) {
                Ok(content) => (content.to_owned(), Encoding::Utf8),
                Err(_) => {
                    (WINDOWS_1252.decode_without_bom_handling(body).0.into(), Encoding::Windows1252)
                }
            };
            Self { content, encoding, bom }
        })
    }

    fn decode_utf16(bytes: &[u8]) -> Option<Self> {
        // Without a BOM, two leading ASCII characters give it away.
        let (encoding, unit): (_, fn([u8; 2]) -> u16) = match bytes {
            [0xff, 0xfe, ..] | [1..128, 0, 1..128, 0, ..] => {
                (Encoding::Utf16Le, u16::from_le_bytes)
            }
            [0xfe, 0xff, ..] | [0, 1..128, 0, 1..128, ..] => {
                (Encoding::Utf16Be, u16::from_be_bytes)
            }
            _ => return None,
        };
        let (pairs, []) = bytes.as_chunks() else { return None };
        let units = pairs.iter().copied().map(unit);
        let mut content = char::decode_utf16(units).collect::<Result<String, _>>().ok()?;
        let bom = content.starts_with(BOM);
        if bom {
            content.remove(0);
        }
        Some(Self { content, encoding, bom })
    }

    /// The file's bytes. Text that no longer fits Windows-1252 becomes UTF-8.
    pub fn encode(&self) -> Vec<u8> {
        let units = || self.bom.then_some(BOM as u16).into_iter().chain(self.encode_utf16());
        let marked = |body: &[u8]| [if self.bom { UTF8_BOM } else { &[] }, body].concat();
        match self.encoding {
            Encoding::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
            Encoding::Utf8 => marked(self.as_bytes()),
            Encoding::Windows1252 => match WINDOWS_1252.encode(self) {
                (bytes, _, false) => marked(&bytes),
                (_, _, true) => marked(self.as_bytes()),
            },
        }
    }

    /// The characters.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The encoding that the file had.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether the file began with a byte order mark.
    pub fn has_bom(&self) -> bool {
        self.bom
    }

    /// The first line's ending, which new lines should have too; else `"\n"`.
    pub fn newline(&self) -> &'static str {
        match self.find(['\r', '\n']).map(|at| &self.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    /// The line, from 1, that holds the byte at `offset`; the last one if the text is shorter.
    pub fn line_at(&self, offset: usize) -> usize {
        line_around(self, self.floor_char_boundary(offset)).0
    }

    /// The text after `edits`, whose ranges all refer to `self`. Insertions at one place keep
    /// their order. `None` if a range does not fit the text or overlaps another.
    pub fn edited(&self, edits: &[TextEdit]) -> Option<Self> {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut content = String::with_capacity(self.len());
        let mut done = 0;
        for edit in edits {
            self.get(edit.range.clone())?;
            content += self.get(done..edit.range.start)?;
            content += &edit.text;
            done = edit.range.end;
        }
        content += self.get(done..)?;
        Some(Self { content, ..*self })
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.content
    }
}

impl From<String> for Text {
    fn from(content: String) -> Self {
        Self { content, ..Self::default() }
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        content.to_owned().into()
    }
}

/// The number, from 1, and the extent of the line that holds `at`. LF, CRLF and CR end a line.
pub(crate) fn line_around(text: &str, at: usize) -> (usize, Range<usize>) {
    let splits_crlf = text[..at].ends_with('\r') && text[at..].starts_with('\n');
    let (before, after) = text.split_at(at - usize::from(splits_crlf));
    let count = |byte| before.bytes().filter(|&other| other == byte).count();
    let returns = count(b'\r');
    let lone_returns = if returns == 0 { 0 } else { returns - before.matches("\r\n").count() };
    let start = before.rfind(['\r', '\n']).map_or(0, |end| end + 1);
    let end = before.len() + after.find(['\r', '\n']).unwrap_or(after.len());
    (1 + count(b'\n') + lone_returns, start..end)
}
