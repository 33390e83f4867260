//! Which pictures the two engines' own readers take. They are stricter than Erdwerk's.

use std::path::Path;

use erdwerk_picture::{ImageFormat, guess_format};
use erdwerk_source::has_extension;

use crate::Dialect;

/// Where the pixels of a bitmap with 256 colours start at the earliest.
const FULL_PALETTE_END: u64 = 1078;

/// Why an engine cannot load a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureFault {
    /// What is wrong with the file, as the end of a sentence.
    pub cause: String,
    /// What to do.
    pub remedy: String,
    /// The engine does not pass over the file, but crashes or hangs on it.
    pub is_fatal: bool,
}

impl PictureFault {
    fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into(), is_fatal: false }
    }

    /// Why the engines cannot read `bytes` as a map, if they cannot.
    pub fn of_map(bytes: &[u8]) -> Option<Self> {
        let fault = other_format(bytes, ImageFormat::Bmp).or_else(|| bitmap(bytes, true));
        let remedy = "save it as an uncompressed BMP with 256 colours, rows from the bottom up";
        fault.map(|fault| Self { remedy: remedy.into(), ..fault })
    }

    /// Why the engine of `dialect` cannot read `file` as a texture, if it cannot.
    pub(crate) fn of_texture(file: &Path, bytes: &[u8], dialect: Dialect) -> Option<Self> {
        let format = ImageFormat::from_path(file).ok()?;
        let is_legacy = dialect == Dialect::C4m;
        if is_legacy && !has_extension(file, &["png", "bmp"]) {
            return Some(Self::new("it takes only PNG and BMP files", "save it as PNG"));
        }
        other_format(bytes, format).or_else(|| match format {
            ImageFormat::Bmp => bitmap(bytes, is_legacy),
            ImageFormat::Jpeg => jpeg(bytes),
            _ => png(bytes),
        })
    }
}

/// The engines choose the decoder by the file's ending.
fn other_format(bytes: &[u8], named: ImageFormat) -> Option<PictureFault> {
    let real = guess_format(bytes).ok();
    let word = |format: ImageFormat| format!("{format:?}").to_uppercase();
    (real != Some(named)).then(|| match real {
        Some(real) => PictureFault::new(
            format!("it holds a {} picture, not a {}", word(real), word(named)),
            format!("save it again as {}", word(named)),
        ),
        None => PictureFault::new("it is no picture", format!("save it again as {}", word(named))),
    })
}

/// `needs_indices` is for the reader of maps, which LegacyClonk uses for textures too.
fn bitmap(bytes: &[u8], needs_indices: bool) -> Option<PictureFault> {
    let fault = |cause: String| Some(PictureFault::new(cause, "save it as PNG"));
    let field = |at: usize| Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let [Some(start), Some(width), Some(height), Some(bits), Some(compression)] =
        [10, 18, 22, 28, 30].map(field)
    else {
        return fault("it ends inside its header".into());
    };
    let (start, bits) = (u64::from(start as u32), u64::from(bits as u16));
    let row = (u64::from(width.unsigned_abs()) * bits / 8).next_multiple_of(4);
    if bits != 8 && (needs_indices || bits != 24) {
        fault(format!(
            "it has {bits} bits a pixel, not {}",
            if needs_indices { "8" } else { "8 or 24" }
        ))
    } else if height < 0 {
        fault("its rows run from the top down".into())
            .map(|fault| PictureFault { is_fatal: true, ..fault })
    } else if compression != 0 {
        fault("it is compressed".into())
    } else if needs_indices && start < FULL_PALETTE_END {
        fault("its palette has fewer than 256 colours".into())
    } else if (bytes.len() as u64) < start.saturating_add(row.saturating_mul(height as u64)) {
        fault("it ends before its last row does".into())
    } else {
        None
    }
}

fn png(bytes: &[u8]) -> Option<PictureFault> {
    let mut rest = &bytes[8..];
    // A chunk is its length, its kind, its data and a checksum.
    while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
        if kind == b"IEND" {
            return None;
        }
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        rest = after.get(length.saturating_add(4)..).unwrap_or_default();
    }
    Some(PictureFault::new("it is cut short", "restore it from a good copy"))
}

fn jpeg(bytes: &[u8]) -> Option<PictureFault> {
    const SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    let mut rest = &bytes[2..];
    // A segment is its marker, its length and its data. The pixels follow the one called scan.
    while let &[0xff, marker, high, low, ref data @ ..] = rest {
        match (marker, data.get(5)) {
            (SCAN, _) => break,
            (0xff, _) => rest = &rest[1..],
            (0xc0..=0xc2, Some(4)) => {
                return Some(PictureFault::new("its colours are CMYK", "save it as RGB"));
            }
            _ => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest = rest.get(2 + length..).unwrap_or_default();
            }
        }
    }
    let is_whole = rest.windows(2).rev().any(|pair| pair == END);
    (!is_whole).then(|| PictureFault {
        is_fatal: true,
        ..PictureFault::new("it is cut short", "restore it from a good copy")
    })
}
