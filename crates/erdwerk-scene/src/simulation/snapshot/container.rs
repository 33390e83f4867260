//! The header and the compression around a snapshot's body.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `ERDWSNAP` |
//! | 4 | The format, little-endian like all numbers |
//! | 8 | The length of the compressed part |
//! | 4 | The CRC-32 of the compressed part |
//! | rest | The body, compressed by DEFLATE |

use std::io::{Read, Write};
use std::path::Path;

use erdwerk_source::Diagnostic;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::codes::DAMAGED_SNAPSHOT;

const MAGIC: &[u8; 8] = b"ERDWSNAP";
const FORMAT: u32 = 1;
const HEADER_BYTES: usize = 24;
/// A small file must not unpack to fill the memory, so a larger body is stored as it is.
const MAX_COMPRESSED_BODY: u64 = if cfg!(test) { 1 << 16 } else { 1 << 30 };

/// The file whose body is these parts, one after the other.
pub(super) fn pack(parts: &[&[u8]]) -> Vec<u8> {
    let size: u64 = parts.iter().map(|part| part.len() as u64).sum();
    let level = if size > MAX_COMPRESSED_BODY { Compression::none() } else { Compression::new(2) };
    let mut encoder = DeflateEncoder::new(Vec::new(), level);
    let packed = parts
        .iter()
        .try_for_each(|part| encoder.write_all(part))
        .and_then(|()| encoder.finish())
        .expect("writing to memory does not fail");
    let (length, checksum) = (packed.len() as u64, crc32fast::hash(&packed));
    [MAGIC, &FORMAT.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), &packed]
        .concat()
}

/// The error for a body that unpacks, but cannot be read.
pub(super) fn bad_body(file: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    damaged(file, HEADER_BYTES, format!("is damaged: {cause}"))
}

fn damaged(file: &Path, offset: usize, what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(&DAMAGED_SNAPSHOT, file, format!("this snapshot {what}"))
        .at_offset(offset as u64)
        .remedy("use another copy, or run the scene from the start and `--save` again")
}

/// Checks the header, and gives what follows it uncompressed.
pub(super) fn unpack(file: &Path, bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Diagnostic::new(&DAMAGED_SNAPSHOT, file, "this is not a snapshot")
            .at_offset(0)
            .remedy("name a file that `simulate --save` wrote"));
    }
    let Some((header, packed)) = bytes.split_at_checked(HEADER_BYTES) else {
        return Err(damaged(file, bytes.len(), "is cut short within its header"));
    };
    let number =
        |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    let [format, length, checksum] = [8..12, 12..20, 20..24].map(|field| number(&header[field]));
    if format != u64::from(FORMAT) {
        return Err(damaged(
            file,
            8,
            format!("has format version {format}; this Erdwerk reads {FORMAT}"),
        )
        .remedy("update Erdwerk, or run the scene from the start"));
    }
    if length > packed.len() as u64 {
        let missing = length - packed.len() as u64;
        return Err(damaged(
            file,
            bytes.len(),
            format!("is cut short: {missing} bytes are missing"),
        ));
    }
    if length != packed.len() as u64 || checksum != u64::from(crc32fast::hash(packed)) {
        return Err(damaged(file, 20, "is damaged: its checksum does not match"));
    }
    let (mut body, most) = (Vec::new(), MAX_COMPRESSED_BODY.max(length));
    match DeflateDecoder::new(packed).take(most + 1).read_to_end(&mut body) {
        Ok(length) if length as u64 <= most => Ok(body),
        Ok(_) => Err(damaged(file, HEADER_BYTES, "unpacks to more than 1 GiB and its own size")),
        Err(cause) => Err(damaged(file, HEADER_BYTES, format!("cannot be unpacked: {cause}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_of_any_size_comes_back() {
        for size in [0, MAX_COMPRESSED_BODY, MAX_COMPRESSED_BODY + 1, MAX_COMPRESSED_BODY * 9] {
            let body = vec![7; size as usize];
            assert!(unpack(Path::new("a"), &pack(&[&body])) == Ok(body), "{size} bytes");
        }
    }
}
