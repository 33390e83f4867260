//! The chunk stream that binary meshes and skeletons share.
//!
//! Most real files state wrong chunk lengths, so chunks are parsed by content, and a parent ends at
//! the first id that cannot be its child.

use std::fmt::Display;
use std::path::Path;

use erdwerk_source::Diagnostic;
use glam::{Quat, Vec3};

use crate::codes;

/// An id and a length.
pub(crate) const HEADER_LEN: usize = 6;

/// A kind of chunk: its id, and its name for messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Chunk(pub u16, pub &'static str);

const FILE_HEADER: Chunk = Chunk(0x1000, "file header");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// The order that the first two bytes of a binary file announce.
    pub(crate) fn of_file(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x00, 0x10, ..] => Some(Self::Little),
            [0x10, 0x00, ..] => Some(Self::Big),
            _ => None,
        }
    }

    /// The `index`th value of `N` bytes, turned little-endian. The caller has checked the length.
    #[inline]
    pub(crate) fn value<const N: usize>(self, bytes: &[u8], index: usize) -> [u8; N] {
        let mut value = bytes.as_chunks::<N>().0[index];
        if self == Self::Big {
            value.reverse();
        }
        value
    }

    #[inline]
    pub(crate) fn floats<const N: usize>(self, bytes: &[u8]) -> [f32; N] {
        let bytes = &bytes[..N * 4];
        std::array::from_fn(|index| f32::from_le_bytes(self.value(bytes, index)))
    }
}

/// The moment of an animation that another one's keys are relative to.
#[derive(Clone, Debug)]
pub(crate) struct BaseKey {
    /// Empty for the animation itself.
    pub animation: String,
    pub time: f32,
}

/// A cursor that checks every read against the bytes left, and knows which chunk it is in.
pub(crate) struct Reader<'a> {
    file: &'a Path,
    file_len: usize,
    rest: &'a [u8],
    pub order: ByteOrder,
    chunk: Chunk,
    chunk_start: usize,
    stated_len: usize,
}

impl<'a> Reader<'a> {
    /// Reads the file header, and returns the version line too.
    pub(crate) fn open(
        bytes: &'a [u8],
        order: ByteOrder,
        file: &'a Path,
    ) -> Result<(Self, String), Diagnostic> {
        let mut reader = Self {
            file,
            file_len: bytes.len(),
            rest: bytes,
            order,
            chunk: FILE_HEADER,
            chunk_start: 0,
            stated_len: 0,
        };
        reader.u16()?;
        let version = reader.string()?.chars().take(60).collect();
        Ok((reader, version))
    }

    pub(crate) fn file(&self) -> &'a Path {
        self.file
    }

    pub(crate) fn offset(&self) -> usize {
        self.file_len - self.rest.len()
    }

    pub(crate) fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// The length that the current chunk claims, header included.
    pub(crate) fn stated_len(&self) -> usize {
        self.stated_len
    }

    /// The id of the chunk that follows.
    #[inline]
    pub(crate) fn peek(&self) -> Option<u16> {
        (self.rest.len() >= 2).then(|| u16::from_le_bytes(self.order.value(self.rest, 0)))
    }

    /// Enters the next chunk if it is one of `kinds`.
    #[inline]
    pub(crate) fn enter_any(&mut self, kinds: &[Chunk]) -> Result<Option<Chunk>, Diagnostic> {
        let id = self.peek();
        let Some(&chunk) = kinds.iter().find(|kind| Some(kind.0) == id) else { return Ok(None) };
        self.chunk = chunk;
        self.chunk_start = self.offset();
        let header = self.take(HEADER_LEN)?;
        self.stated_len = u32::from_le_bytes(self.order.value(&header[2..], 0)) as usize;
        Ok(Some(chunk))
    }

    /// Enters the next chunk if it is a `kind`.
    #[inline]
    pub(crate) fn enter(&mut self, kind: Chunk) -> Result<bool, Diagnostic> {
        Ok(self.enter_any(&[kind])?.is_some())
    }

    /// Enters the next chunk, which has to be a `kind`.
    pub(crate) fn expect(&mut self, kind: Chunk) -> Result<(), Diagnostic> {
        if self.enter(kind)? {
            Ok(())
        } else {
            Err(self.unexpected(format_args!("the {} chunk", kind.1)))
        }
    }

    /// The error for finding something else where `wanted` belongs.
    pub(crate) fn unexpected(&self, wanted: impl Display) -> Diagnostic {
        match self.peek() {
            Some(id) => {
                self.error(format_args!("{wanted} should follow, but the next id is {id:#06x}"))
            }
            None => self.error(format_args!("the file ends where {wanted} should follow")),
        }
    }

    #[cold]
    pub(crate) fn error(&self, cause: impl Display) -> Diagnostic {
        let Chunk(id, name) = self.chunk;
        let message = format!("{name} chunk ({id:#06x}) at byte {}: {cause}", self.chunk_start);
        Diagnostic::new(&codes::DAMAGED_OGRE_FILE, self.file, message)
            .at_offset(self.offset() as u64)
            .remedy("the file is cut short or garbled; restore it, or export it again")
    }

    #[inline]
    pub(crate) fn take(&mut self, len: usize) -> Result<&'a [u8], Diagnostic> {
        let Some((taken, rest)) = self.rest.split_at_checked(len) else {
            return Err(self.error(format_args!(
                "{len} bytes are needed, but the file ends after {}",
                self.rest.len()
            )));
        };
        self.rest = rest;
        Ok(taken)
    }

    /// The bytes of `count` items. Whatever is allocated for them is thus bounded by the file's
    /// size.
    pub(crate) fn items(
        &mut self,
        count: usize,
        size: usize,
        what: &str,
    ) -> Result<&'a [u8], Diagnostic> {
        match count.checked_mul(size) {
            Some(len) if len <= self.rest.len() => self.take(len),
            _ => Err(self.error(format_args!(
                "{count} {what} of {size} bytes each are announced, but the file ends after {} bytes",
                self.rest.len()
            ))),
        }
    }

    #[inline]
    pub(crate) fn u8(&mut self) -> Result<u8, Diagnostic> {
        Ok(self.take(1)?[0])
    }

    #[inline]
    pub(crate) fn bool(&mut self) -> Result<bool, Diagnostic> {
        Ok(self.u8()? != 0)
    }

    #[inline]
    pub(crate) fn u16(&mut self) -> Result<u16, Diagnostic> {
        Ok(u16::from_le_bytes(self.order.value(self.take(2)?, 0)))
    }

    #[inline]
    pub(crate) fn u32(&mut self) -> Result<u32, Diagnostic> {
        Ok(u32::from_le_bytes(self.order.value(self.take(4)?, 0)))
    }

    /// A 32-bit count.
    #[inline]
    pub(crate) fn count(&mut self) -> Result<usize, Diagnostic> {
        Ok(self.u32()? as usize)
    }

    #[inline]
    pub(crate) fn f32(&mut self) -> Result<f32, Diagnostic> {
        Ok(f32::from_bits(self.u32()?))
    }

    #[inline]
    pub(crate) fn vec3(&mut self) -> Result<Vec3, Diagnostic> {
        Ok(Vec3::from_array(self.order.floats(self.take(12)?)))
    }

    #[inline]
    pub(crate) fn quat(&mut self) -> Result<Quat, Diagnostic> {
        Ok(Quat::from_array(self.order.floats(self.take(16)?)))
    }

    /// A string up to its newline. Stray bytes read as they do in scripts, so that names match.
    pub(crate) fn string(&mut self) -> Result<String, Diagnostic> {
        let len = memchr::memchr(b'\n', self.rest)
            .ok_or_else(|| self.error("the file ends inside a name"))?;
        let line = &self.take(len + 1)?[..len];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        Ok(String::from_utf8_lossy(line).into_owned())
    }

    /// An animation's base keyframe, if the next chunk is its `kind`.
    pub(crate) fn base_key(&mut self, kind: Chunk) -> Result<Option<BaseKey>, Diagnostic> {
        if !self.enter(kind)? {
            return Ok(None);
        }
        Ok(Some(BaseKey { animation: self.string()?, time: self.f32()? }))
    }

    /// `count` indices of 32 bits if `wide`, else of 16.
    pub(crate) fn indices(&mut self, count: usize, wide: bool) -> Result<Vec<u32>, Diagnostic> {
        let bytes = self.index_bytes(count, wide)?;
        let (shorts, longs) = (bytes.as_chunks::<2>().0.iter(), bytes.as_chunks::<4>().0.iter());
        Ok(match (wide, self.order) {
            (false, ByteOrder::Little) => {
                shorts.map(|&index| u16::from_le_bytes(index).into()).collect()
            }
            (false, ByteOrder::Big) => {
                shorts.map(|&index| u16::from_be_bytes(index).into()).collect()
            }
            (true, ByteOrder::Little) => longs.map(|&index| u32::from_le_bytes(index)).collect(),
            (true, ByteOrder::Big) => longs.map(|&index| u32::from_be_bytes(index)).collect(),
        })
    }

    pub(crate) fn index_bytes(&mut self, count: usize, wide: bool) -> Result<&'a [u8], Diagnostic> {
        self.items(count, if wide { 4 } else { 2 }, "indices")
    }
}

/// The error for a file that is neither a binary nor an XML `kind`.
pub(crate) fn foreign_file(bytes: &[u8], file: &Path, kind: &str) -> Diagnostic {
    let (cause, remedy) = if bytes.len() < 2 {
        ("the file ends before its header chunk (0x1000)", "restore the file, or export it again")
    } else if bytes.starts_with(b"version https://git-lfs") {
        ("it is a Git LFS pointer", "run `git lfs pull` to get the real file")
    } else {
        (
            "it starts with neither the file header chunk (0x1000) nor XML",
            "check which program wrote it",
        )
    };
    Diagnostic::new(&codes::NOT_AN_OGRE_FILE, file, format!("not an Ogre {kind}: {cause}"))
        .at_offset(0)
        .remedy(remedy)
}

/// The error for a version line that is not known for a `kind`.
pub(crate) fn unknown_version(version: &str, file: &Path, kind: &str, known: &str) -> Diagnostic {
    let message =
        format!("file header chunk (0x1000): {version:?} is not a {kind} version that can be read");
    Diagnostic::new(&codes::NOT_AN_OGRE_FILE, file, message)
        .at_offset(2)
        .remedy(format!("export it as {known}"))
}

/// Builds a little-endian file whose chunk lengths are true.
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub(crate) fn new(version: &str) -> Self {
        let mut writer = Self(Vec::new());
        writer.u16(FILE_HEADER.0).string(version);
        writer
    }

    pub(crate) fn chunk(&mut self, kind: Chunk, contents: impl FnOnce(&mut Self)) {
        self.short_chunk(kind, 0, contents);
    }

    /// A chunk whose stated length leaves out `uncounted` bytes.
    pub(crate) fn short_chunk(
        &mut self,
        kind: Chunk,
        uncounted: usize,
        contents: impl FnOnce(&mut Self),
    ) {
        let start = self.0.len();
        contents(self.u16(kind.0).u32(0));
        let len = (self.0.len() - start - uncounted) as u32;
        self.0[start + 2..start + HEADER_LEN].copy_from_slice(&len.to_le_bytes());
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    pub(crate) fn bool(&mut self, value: bool) -> &mut Self {
        self.bytes(&[value.into()])
    }

    pub(crate) fn u16(&mut self, value: u16) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    pub(crate) fn u32(&mut self, value: u32) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    pub(crate) fn floats(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        self.0.extend(values.into_iter().flat_map(f32::to_le_bytes));
        self
    }

    pub(crate) fn string(&mut self, text: &str) -> &mut Self {
        self.bytes(text.replace('\n', " ").as_bytes()).bytes(b"\n")
    }
}
