//! Decodes textures to RGBA.

mod dds;

use std::io::Cursor;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use erdwerk_model::TextureData;
use erdwerk_source::Diagnostic;
use image::{ImageFormat, ImageReader};

use crate::codes;

/// In order of preference, for a name whose own extension matches no file.
pub(crate) const EXTENSIONS: [&str; 7] = ["png", "dds", "jpg", "jpeg", "tga", "bmp", "gif"];

const MAX_SIDE: u32 = 16_384;

/// Of all faces together: 8192 by 8192.
const MAX_TEXELS: u64 = 1 << 26;

/// A picture file. It dereferences to its [`TextureData`].
#[derive(Clone, Debug)]
pub struct Texture(pub(crate) Arc<TextureData>);

impl Deref for Texture {
    type Target = TextureData;

    fn deref(&self) -> &TextureData {
        &self.0
    }
}

impl Texture {
    /// Decodes a PNG, JPEG, BMP, TGA, GIF or DDS file, going by its content. `file` is only for
    /// messages. Fails if it is none of these, is damaged or is past a limit.
    pub fn read(bytes: &[u8], file: &Path) -> Result<Self, Diagnostic> {
        let decoded =
            if bytes.starts_with(dds::MAGIC) { dds::decode(bytes) } else { decode_picture(bytes) };
        let (width, height, faces) = decoded.map_err(|failure| match failure {
            Failure::Damaged(cause) => Diagnostic::new(
                &codes::BAD_TEXTURE,
                file,
                format!("the texture cannot be decoded: {cause}"),
            )
            .remedy("save it again as PNG, JPEG, BMP, TGA, GIF or DDS"),
            Failure::TooLarge(width, height) => {
                let message =
                    format!("{width} by {height} is past {MAX_SIDE} a side or {MAX_TEXELS} texels");
                Diagnostic::new(&codes::ASSET_TOO_LARGE, file, message).remedy("scale it down")
            }
        })?;
        Ok(Self(TextureData::new(file, width, height, faces).into()))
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

fn decode_picture(bytes: &[u8]) -> Decoded {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga};
    // TGA has no signature, and its first bytes can look like an icon's.
    let format = image::guess_format(bytes)
        .ok()
        .filter(|format| matches!(format, Png | Jpeg | Bmp | Gif))
        .unwrap_or(Tga);
    let cause = |error| match format {
        Tga => format!("it has no known signature, and as TGA: {error}"),
        _ => format!("{error}"),
    };
    let reader = || ImageReader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions().map_err(cause)?;
    check_size(width, height, 1)?;
    let mut texels = reader().decode().map_err(cause)?.into_rgba8().into_raw();
    // Many programs write 32 bits a texel and leave the spare byte at zero.
    if matches!(format, Tga | Bmp) && texels.iter().skip(3).step_by(4).all(|&alpha| alpha == 0) {
        texels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
    }
    Ok((width, height, vec![texels]))
}

/// Joins six pictures, which have to be equal squares.
pub(crate) fn cube(faces: &[Arc<TextureData>]) -> Result<TextureData, Diagnostic> {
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
    let faces = faces.iter().map(|face| face.texels().to_vec()).collect();
    Ok(TextureData::new(first.path(), first.width(), first.height(), faces))
}
