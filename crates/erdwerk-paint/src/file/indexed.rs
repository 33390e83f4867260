//! Pictures whose pixels are numbers instead of colours.

use std::io::Cursor;
use std::path::Path;

use erdwerk_landscape::Landscape;
use erdwerk_source::Diagnostic;
use png::{BitDepth, ColorType};

use crate::codes::UNREADABLE_MAP;

const SAVE_AS_INDEXED: &str = "save it with a palette, as an uncompressed 8-bit BMP or as a PNG";
const RESTORE: &str = "restore the file from a good copy";
/// Deflate packs no more than this many bytes into one.
const BEST_PNG_RATIO: usize = 1032;

/// The palette indices of a BMP or PNG file, such as a map. The palette itself is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IndexedPicture {
    width: u32,
    height: u32,
    indices: Vec<u8>,
}

struct Refusal {
    offset: usize,
    cause: String,
    remedy: &'static str,
}

fn refuse<T>(offset: usize, cause: impl ToString, remedy: &'static str) -> Result<T, Refusal> {
    Err(Refusal { offset, cause: cause.to_string(), remedy })
}

impl IndexedPicture {
    /// Reads the bytes of a file. `file` names it in the diagnostic.
    pub fn decode(file: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let picture = match bytes {
            [b'B', b'M', ..] => Self::from_bmp(bytes),
            [0x89, b'P', b'N', b'G', ..] => Self::from_png(bytes),
            _ => refuse(0, "it is neither a BMP nor a PNG file", SAVE_AS_INDEXED),
        };
        picture.map_err(|Refusal { offset, cause, remedy }| {
            Diagnostic::new(&UNREADABLE_MAP, file, format!("the map cannot be read: {cause}"))
                .at_offset(offset as u64)
                .remedy(remedy)
        })
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The indices, row by row from the top.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    fn from_bmp(bytes: &[u8]) -> Result<Self, Refusal> {
        let field = |offset: usize| match bytes.get(offset..).and_then(<[u8]>::first_chunk) {
            Some(field) => Ok(u32::from_le_bytes(*field)),
            None => refuse(bytes.len(), "the file ends inside its header", RESTORE),
        };
        if field(14)? < 40 {
            return refuse(14, "it has the header of an OS/2 bitmap", SAVE_AS_INDEXED);
        }
        match (field(28)? as u16, field(30)?) {
            (8, 0) => {}
            (8, _) => return refuse(30, "it is compressed", SAVE_AS_INDEXED),
            (bits, _) => {
                return refuse(28, format!("it has {bits} bits a pixel, not 8"), SAVE_AS_INDEXED);
            }
        }
        let (width, signed_height) = (field(18)?, field(22)? as i32);
        let height = signed_height.unsigned_abs();
        check_size(18, width, height)?;

        let (start, columns, rows) = (field(10)? as usize, width as usize, height as usize);
        let stride = columns.next_multiple_of(4);
        // Some programs leave out the padding of the last row.
        let end = start.saturating_add(stride * (rows - 1) + columns);
        let Some(pixels) = bytes.get(start..end) else {
            let cause = format!("the file ends early: {width}x{height} pixels need {end} bytes");
            return refuse(bytes.len(), cause, RESTORE);
        };
        let mut lines: Vec<&[u8]> = pixels.chunks(stride).map(|line| &line[..columns]).collect();
        if signed_height > 0 {
            lines.reverse();
        }
        Ok(Self { width, height, indices: lines.concat() })
    }

    fn from_png(bytes: &[u8]) -> Result<Self, Refusal> {
        let mut cursor = Cursor::new(bytes);
        let picture = Self::read_png(&mut cursor, bytes.len());
        picture.unwrap_or_else(|cause| {
            refuse(
                cursor.position() as usize,
                erdwerk_source::wording::without_dumps(cause),
                RESTORE,
            )
        })
    }

    /// The outer error is the decoder's, the inner one ours.
    fn read_png(
        cursor: &mut Cursor<&[u8]>,
        file_size: usize,
    ) -> Result<Result<Self, Refusal>, png::DecodingError> {
        let mut reader = png::Decoder::new(cursor).read_info()?;
        let (width, height) = reader.info().size();
        let bits = match reader.output_color_type() {
            (ColorType::Indexed, depth) | (ColorType::Grayscale, depth @ BitDepth::Eight) => {
                depth as usize
            }
            _ => return Ok(refuse(25, "it holds colours, not indices", SAVE_AS_INDEXED)),
        };
        if let Err(refusal) = check_size(16, width, height) {
            return Ok(Err(refusal));
        }
        let packed_size = (width as usize * bits).div_ceil(8) * height as usize;
        if packed_size / BEST_PNG_RATIO > file_size {
            let cause = format!("the file is too short for {width}x{height} pixels");
            return Ok(refuse(file_size, cause, RESTORE));
        }
        let mut packed = vec![0; packed_size];
        let line_size = reader.next_frame(&mut packed)?.line_size;
        let index = |line: &[u8], x: usize| (line[x * bits / 8] << (x * bits % 8)) >> (8 - bits);
        // The first frame of an animated PNG may be smaller than the picture.
        if line_size * height as usize != packed_size {
            return Ok(refuse(0, "it is an animation", SAVE_AS_INDEXED));
        }
        let lines = packed.chunks(line_size);
        let indices = lines.flat_map(|line| (0..width as usize).map(move |x| index(line, x)));
        Ok(Ok(Self { width, height, indices: indices.collect() }))
    }
}

fn check_size(offset: usize, width: u32, height: u32) -> Result<(), Refusal> {
    if width == 0 || height == 0 {
        return refuse(offset, "it has no pixels", RESTORE);
    }
    Landscape::check_size(width.into(), height.into())
        .or_else(|cause| refuse(offset, cause, "make the map smaller"))
}
