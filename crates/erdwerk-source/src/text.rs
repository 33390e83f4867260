//! A text file's characters, beside the bytes that they came from.

use crate::codes::{STALE_EDIT, STRAY_BYTES};
use crate::{Bytes, Diagnostic, Encoding, TextEdit};
use std::ops::{Deref, Range};
use std::path::Path;

/// What bytes decode to that are no character in their file's encoding.
pub(crate) const STRAY: char = char::REPLACEMENT_CHARACTER;

/// A decoded text file. It dereferences to its characters: line endings as they were, no BOM.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    content: String,
    bytes: Bytes,
    encoding: Encoding,
}

impl Text {
    /// Decodes `bytes` as UTF-8, or as their byte order mark says.
    pub fn decode(bytes: &[u8]) -> Self {
        Self::new(bytes.to_vec().into(), Encoding::Utf8)
    }

    /// Decodes `bytes` as `encoding`, or as their byte order mark says.
    ///
    /// Stray bytes, which are no character in that encoding, read as U+FFFD.
    pub fn new(bytes: Bytes, encoding: Encoding) -> Self {
        let (content, codec, _) = encoding.codec().decode(&bytes);
        let encoding = Encoding::ALL.into_iter().find(|own| own.codec() == codec);
        Self { content: content.into_owned(), encoding: encoding.unwrap_or_default(), bytes }
    }

    /// The file's bytes.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// The characters.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The encoding that the file has.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// How many bytes its byte order mark has; 0 without one.
    pub fn bom_len(&self) -> usize {
        encoding_rs::Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length)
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
    /// their order. All other bytes stay, and so do stray bytes that the edits take out and put back.
    ///
    /// Fails, naming `file`, if a range does not fit the text or overlaps another, or if the
    /// encoding lacks a new character.
    pub fn edited(&self, edits: &[TextEdit], file: &Path) -> Result<Self, Diagnostic> {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let piece = |range: Range<usize>| {
            self.get(range).ok_or_else(|| {
                Diagnostic::new(&STALE_EDIT, file, "the change does not fit this file")
                    .remedy("try again")
            })
        };

        let (mut kept, mut strays) = (Vec::new(), Vec::new());
        let (mut done, mut at) = (0, self.bom_len());
        let mut kept_from = 0;
        for edit in &edits {
            at = piece(done..edit.range.start)?.chars().fold(at, |at, c| self.end_of(c, at));
            kept.push(&self.bytes[kept_from..at]);
            for character in piece(edit.range.clone())?.chars() {
                let end = self.end_of(character, at);
                strays.extend((character == STRAY).then(|| &self.bytes[at..end]));
                at = end;
            }
            (done, kept_from) = (edit.range.end, at);
        }

        let (mut bytes, mut strays) = (Vec::with_capacity(self.bytes.len()), strays.into_iter());
        for (before, edit) in kept.into_iter().zip(edits) {
            bytes.extend_from_slice(before);
            for part in edit.text.split_inclusive(STRAY) {
                let restored =
                    part.strip_suffix(STRAY).and_then(|rest| Some((rest, strays.next()?)));
                let (characters, stray) = restored.unwrap_or((part, &[]));
                bytes.extend_from_slice(&self.encoding.encode(characters, file)?);
                bytes.extend_from_slice(stray);
            }
        }
        bytes.extend_from_slice(&self.bytes[kept_from..]);
        Ok(Self::new(bytes.into(), self.encoding))
    }

    /// Where the bytes of `character` end, which start at `start`.
    fn end_of(&self, character: char, start: usize) -> usize {
        let stray_len = || {
            let next = &self.bytes[start..self.bytes.len().min(start + 4)];
            let chunk = next.utf8_chunks().next().filter(|chunk| chunk.valid().is_empty())?;
            Some(chunk.invalid().len())
        };
        let length = match self.encoding {
            Encoding::Windows1252 => 1,
            Encoding::Utf16Le | Encoding::Utf16Be => 2 * character.len_utf16(),
            Encoding::Utf8 if character == STRAY => stray_len().unwrap_or(STRAY.len_utf8()),
            Encoding::Utf8 => character.len_utf8(),
        };
        self.bytes.len().min(start + length)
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
        Self::new(content.into(), Encoding::Utf8)
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        content.to_owned().into()
    }
}

/// The error for stray bytes in the key or value at `span` of a decoded `text`, if there are any.
pub fn stray_bytes(file: &Path, text: &str, span: Range<usize>) -> Option<Diagnostic> {
    let start = span.start + text.get(span)?.find(STRAY)?;
    let problem = Diagnostic::new(&STRAY_BYTES, file, "this value has bytes that are not UTF-8");
    let problem = problem.at(text, start..start + STRAY.len_utf8());
    Some(problem.remedy("save the file as UTF-8; it is probably in Windows-1252"))
}

/// The number, from 1, and the extent of the line that holds `at`. LF, CRLF and CR end a line.
pub(crate) fn line_around(text: &str, at: usize) -> (usize, Range<usize>) {
    let splits_crlf = text[..at].ends_with('\r') && text[at..].starts_with('\n');
    let (before, after) = text.split_at(at - usize::from(splits_crlf));
    let count = |byte| memchr::memchr_iter(byte, before.as_bytes()).count();
    let returns = count(b'\r');
    let lone_returns = if returns == 0 {
        0
    } else {
        returns - memchr::memmem::find_iter(before.as_bytes(), "\r\n").count()
    };
    let start = before.rfind(['\r', '\n']).map_or(0, |end| end + 1);
    let end = before.len() + after.find(['\r', '\n']).unwrap_or(after.len());
    (1 + count(b'\n') + lone_returns, start..end)
}
