//! Decodes textures to RGBA.

mod dds;
mod psd;

use std::io::{Cursor, ErrorKind};
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use erdwerk_model::{EmbeddedPicture, TextureData};
use erdwerk_picture::{ImageError, ImageFormat, guess_format};
use erdwerk_source::{Diagnostic, has_extension};
use memchr::memmem;

use crate::codes;

/// In order of preference, for a name whose own extension matches no file.
pub(crate) const EXTENSIONS: [&str; 11] =
    ["png", "dds", "jpg", "jpeg", "tga", "bmp", "gif", "psd", "hdr", "ppm", "pgm"];

const MAX_SIDE: u32 = 16_384;
/// Of all faces together: 8192 by 8192.
const MAX_TEXELS: u64 = 1 << 26;

const CUT_SHORT: &str = "it ends too early";

/// A picture file. It dereferences to its [`TextureData`].
#[derive(Clone, Debug)]
pub struct Texture {
    pub(crate) data: Arc<TextureData>,
    /// The ending of its format, unless Ogre cannot decode it under any name.
    ending: Option<&'static str>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Deref for Texture {
    type Target = TextureData;

    fn deref(&self) -> &TextureData {
        &self.data
    }
}

impl Texture {
    /// Decodes a PNG, JPEG, BMP, TGA, GIF, PSD, HDR, PPM, PGM or DDS file, going by its content.
    /// `file` is only for messages. Fails if it is none of these, is damaged or is past a limit.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Diagnostic> {
        let (ending, decoded) = decode(bytes);
        let (width, height, faces) = decoded.map_err(|failure| match failure {
            Failure::Damaged(cause) => Diagnostic::new(
                &codes::BAD_TEXTURE,
                file,
                format!("the texture cannot be decoded: {cause}"),
            )
            .remedy("restore it, or save it again as PNG"),
            Failure::TooLarge(width, height) => {
                let message =
                    format!("{width} by {height} is past {MAX_SIDE} a side or {MAX_TEXELS} texels");
                Diagnostic::new(&codes::ASSET_TOO_LARGE, file, message).remedy("scale it down")
            }
        })?;
        let flaw = flaw_for_ogre(bytes, ending);
        // One of Ogre's decoders is for DDS, and the other tells all the rest by their content.
        let is_misnamed =
            (ending == "dds") != has_extension(file, &["dds"]) || !has_extension(file, &EXTENSIONS);
        let warning = match flaw {
            Some(flaw) => {
                Some((flaw.into(), "save it again as PNG, or as DDS with DXT1 or DXT5".into()))
            }
            None => is_misnamed.then(|| {
                let cause =
                    format!("it is a {} file, and Ogre goes by the ending", ending.to_uppercase());
                (cause, format!("end its name in .{ending}, here and in the scripts"))
            }),
        };
        let warning = warning.map(|(cause, remedy): (String, String)| {
            Diagnostic::new(
                &codes::TEXTURE_REFUSED,
                file,
                format!("Ogre cannot load this texture: {cause}"),
            )
            .remedy(remedy)
        });
        Ok(Self {
            data: TextureData::new(file, width, height, faces).into(),
            ending: flaw.is_none().then_some(ending),
            warnings: warning.into_iter().collect(),
        })
    }

    /// Decodes a picture from inside a mesh's file, which Ogre never sees as it is.
    pub(crate) fn embedded(picture: &EmbeddedPicture, path: &Path) -> Result<Self, Diagnostic> {
        let plain = Self { warnings: Vec::new(), ..Self::read(&picture.bytes, path)? };
        if picture.factor == glam::Vec3::ONE {
            return Ok(plain);
        }
        let factors = picture.factor.extend(1.0).to_array().into_iter().cycle();
        let texels = plain.texels().iter().zip(factors);
        let texels = texels.map(|(&byte, factor)| (f32::from(byte) * factor).round() as u8);
        let data = TextureData::new(path, plain.width(), plain.height(), vec![texels.collect()]);
        Ok(Self { data: data.into(), ending: None, ..plain })
    }

    /// The ending under which Ogre loads the file as it is, if there is one.
    pub fn ending_for_ogre(&self) -> Option<&'static str> {
        self.ending
    }

    /// Why Ogre would not load it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

pub(crate) fn is_texture_name(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(own)))
}

/// Width, height and faces.
type Decoded = Result<(u32, u32, Vec<Vec<u8>>), Failure>;

enum Failure {
    Damaged(String),
    TooLarge(u32, u32),
}

impl<Cause: Into<String>> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Damaged(cause.into())
    }
}

fn check_size(width: u32, height: u32, faces: u64) -> Result<(), Failure> {
    if width.min(height) == 0 {
        return Err("it is empty".into());
    }
    let fits = width.max(height) <= MAX_SIDE && u64::from(width * height) * faces <= MAX_TEXELS;
    if fits { Ok(()) } else { Err(Failure::TooLarge(width, height)) }
}

/// The usual ending of the format that `bytes` are in, and their picture.
fn decode(bytes: &[u8]) -> (&'static str, Decoded) {
    use ImageFormat::{Bmp, Gif, Hdr, Jpeg, Png, Pnm, Tga};
    match guess_format(bytes) {
        _ if bytes.starts_with(dds::MAGIC) => ("dds", dds::decode(bytes)),
        _ if bytes.starts_with(psd::MAGIC) => ("psd", psd::decode(bytes)),
        Ok(Png) => ("png", decode_png(bytes)),
        Ok(Pnm) => ("ppm", decode_picture(bytes, Pnm)),
        Ok(format @ (Jpeg | Bmp | Gif | Hdr)) => {
            (format.extensions_str()[0], decode_picture(bytes, format))
        }
        // TGA has no signature, and its first bytes can look like an icon's.
        _ => ("tga", decode_picture(bytes, Tga)),
    }
}

/// What keeps Ogre from showing a picture that could be decoded here.
fn flaw_for_ogre(bytes: &[u8], ending: &str) -> Option<&'static str> {
    let last = |mark: &[u8]| memmem::rfind(bytes, mark);
    match ending {
        "dds" => dds::flaw_for_ogre(bytes),
        "png" => last(b"IEND").is_none().then_some(CUT_SHORT),
        // The mark of the picture's end has to follow that of its last scan.
        "jpg" => (last(b"\xff\xd9") < last(b"\xff\xda")).then_some(CUT_SHORT),
        "ppm" => {
            (!matches!(bytes.get(1), Some(b'5' | b'6'))).then_some("it is no binary PPM or PGM")
        }
        _ => None,
    }
}

/// Like Ogre, and unlike `image`, this ignores checksums.
fn decode_png(bytes: &[u8]) -> Decoded {
    use png::Transformations as To;
    let cause = |error| match error {
        png::DecodingError::IoError(_) => CUT_SHORT,
        _ => "its PNG data is damaged",
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.ignore_checksums(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(To::EXPAND | To::ALPHA | To::STRIP_16);
    let (width, height) = decoder.read_header_info().map_err(cause)?.size();
    check_size(width, height, 1)?;
    let mut reader = decoder.read_info().map_err(cause)?;
    let mut texels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    if reader.next_frame(&mut texels).map_err(cause)?.color_type == png::ColorType::GrayscaleAlpha {
        let pairs = texels.as_chunks().0.iter();
        texels = pairs.flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Ok((width, height, vec![texels]))
}

fn decode_picture(bytes: &[u8], format: ImageFormat) -> Decoded {
    use ImageFormat::{Bmp, Tga};
    // The decoders' own messages are written for programmers.
    let name = format.extensions_str()[0].to_uppercase();
    let cause = |error| match error {
        _ if bytes.is_empty() => "the file is empty".into(),
        _ if format == Tga => "it has no known signature, and is no whole TGA file".into(),
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.into(),
        ImageError::Unsupported(_) => format!("this kind of {name} file is not known"),
        _ => format!("its {name} data is damaged"),
    };
    let [width, height] = erdwerk_picture::size(bytes, Some(format)).map_err(cause)?;
    check_size(width, height, 1)?;
    let mut texels = erdwerk_picture::decode(bytes, Some(format)).map_err(cause)?.into_raw();
    // Many programs write 32 bits a texel and leave the spare byte at zero.
    if matches!(format, Tga | Bmp) && texels.iter().skip(3).step_by(4).all(|&alpha| alpha == 0) {
        texels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
    }
    Ok((width, height, vec![texels]))
}

/// Joins six pictures, which have to be equal squares.
pub(crate) fn cube(faces: &[Texture]) -> Result<Texture, Diagnostic> {
    let first = &faces[0];
    if let Some(odd) =
        faces.iter().find(|face| (face.width(), face.height()) != (first.width(), first.width()))
    {
        let message = format!(
            "this face of a cube map is {} by {}, but the first is {} wide",
            odd.width(),
            odd.height(),
            first.width()
        );
        return Err(Diagnostic::new(&codes::BAD_TEXTURE, odd.path(), message)
            .remedy("make all six squares of one size"));
    }
    let texels = faces.iter().map(|face| face.texels().to_vec()).collect();
    Ok(Texture {
        data: TextureData::new(first.path(), first.width(), first.height(), texels).into(),
        ending: None,
        warnings: faces.iter().flat_map(Texture::warnings).cloned().collect(),
    })
}
