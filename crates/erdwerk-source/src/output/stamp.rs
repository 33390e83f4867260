//! The comment by which an output is known again.
//!
//! It reads `Erdwerk output`, then the checksums of the files that belong to the output, then that
//! of all the output's other bytes. So a file that was edited no longer counts as an output.

use std::borrow::Cow;
use std::collections::BTreeSet;

use flate2::Crc;

const WORDS: &str = "Erdwerk output";
const PNG: &[u8] = b"\x89PNG";
/// The closing chunk, which has no data.
const PNG_END: usize = 12;
/// A packed group is a gzip stream with two other first bytes.
const GROUP: &[u8] = b"\x1e\x8c";
const GZIP_HEADER: usize = 10;
const GZIP_FLAGS: usize = 3;
const GZIP_HAS_COMMENT: u8 = 0x10;
pub(super) const FOLDER_NOTE: &[u8] =
    b"# The next export into this folder may replace these files:\n";

/// The checksums of the files that belong to an output.
pub(super) type Listing = BTreeSet<u32>;

pub(super) fn checksum(parts: &[&[u8]]) -> u32 {
    let mut crc = Crc::new();
    parts.iter().for_each(|part| crc.update(part));
    crc.sum()
}

/// `bytes` with a stamp where their format has room for a comment.
pub(super) fn add<'a>(bytes: &'a [u8], listing: &Listing) -> Cow<'a, [u8]> {
    let length = WORDS.len() + (listing.len() + 1) * " 01234567".len();
    let cut = |from_end: usize| bytes.split_at(bytes.len().saturating_sub(from_end));
    let (before, after) = if bytes.starts_with(PNG) {
        let (image, end) = cut(PNG_END);
        let size = (length + "Software\0".len()) as u32;
        ([image, &size.to_be_bytes(), b"tEXtSoftware\0"].concat(), [&[0; 4], end].concat())
    } else if bytes.starts_with(b"GIF") {
        ([cut(1).0, &[0x21, 0xfe, length as u8]].concat(), b"\0;".to_vec())
    } else if bytes.starts_with(GROUP) && bytes.len() > GZIP_HEADER {
        let mut header = bytes[..GZIP_HEADER].to_vec();
        header[GZIP_FLAGS] |= GZIP_HAS_COMMENT;
        (header, [&[0], &bytes[GZIP_HEADER..]].concat())
    } else if bytes.starts_with(b"<?xml") {
        ([bytes, b"<!-- "].concat(), b" -->\n".to_vec())
    } else if let Some(entries) = bytes.strip_suffix(b"\n}\n") {
        ([entries, b",\n  \"$comment\": \""].concat(), b"\"\n}\n".to_vec())
    } else if bytes == FOLDER_NOTE {
        (bytes.to_vec(), b"\n".to_vec())
    } else {
        return bytes.into();
    };
    let sums = listing.iter().copied().chain([checksum_around(&before, &after)]);
    let stamp = sums.fold(WORDS.to_owned(), |stamp, sum| stamp + &format!(" {sum:08x}"));
    let mut stamped = [&before, stamp.as_bytes(), &after].concat();
    if bytes.starts_with(PNG) {
        let (start, end) = (before.len() - "tEXtSoftware\0".len(), before.len() + length);
        let sum = checksum(&[&stamped[start..end]]);
        stamped[end..end + 4].copy_from_slice(&sum.to_be_bytes());
    }
    stamped.into()
}

/// What the stamp in `bytes` lists. None unless they are an output as it was written.
pub(super) fn read(bytes: &[u8]) -> Option<Listing> {
    if names_its_writer(bytes) {
        return Some(Listing::new());
    }
    let start = match bytes.starts_with(GROUP) {
        true => GZIP_HEADER,
        false => memchr::memmem::rfind(bytes, WORDS.as_bytes())?,
    };
    let (before, rest) = bytes.split_at_checked(start)?;
    let (mut rest, mut sums) = (rest.strip_prefix(WORDS.as_bytes())?, Vec::new());
    while let Some(([b' ', digits @ ..], further)) = rest.split_first_chunk::<9>()
        && let Ok(Ok(sum)) = str::from_utf8(digits).map(|digits| u32::from_str_radix(digits, 16))
    {
        sums.push(sum);
        rest = further;
    }
    (sums.pop()? == checksum_around(before, rest)).then(|| sums.into_iter().collect())
}

/// In a PNG, the checksum of the stamp's chunk follows, which depends on the stamp.
fn checksum_around(before: &[u8], after: &[u8]) -> u32 {
    let skipped = if before.starts_with(PNG) { 4 } else { 0 };
    checksum(&[before, after.get(skipped..).unwrap_or_default()])
}

/// Nothing else writes snapshots, and a program that saves glTF puts in its own name.
fn names_its_writer(bytes: &[u8]) -> bool {
    let is_our_gltf = || memchr::memmem::find(bytes, br#""generator":"Erdwerk "#).is_some();
    bytes.starts_with(b"ERDWSNAP") || bytes.starts_with(b"glTF") && is_our_gltf()
}
