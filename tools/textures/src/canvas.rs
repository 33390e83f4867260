//! Turns functions of a point into lit pictures and files.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use image::codecs::bmp::BmpEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageResult, RgbaImage};

/// Texels a side. At four texels a pixel, a texture repeats every 128 landscape pixels.
const SIDE: u32 = 512;
/// Where the game's daylight comes from: the upper right.
const LIGHT: Vec3 = vec3(0.45, -0.6, 0.66);

/// A generated file.
pub(crate) struct Picture {
    pub file_name: String,
    pub image: DynamicImage,
}

impl Picture {
    /// Samples a colour with alpha at the middle of each texel; the point runs from 0 to 1.
    pub(crate) fn new(
        file_name: &str,
        [width, height]: [u32; 2],
        colour: impl Fn(Vec2) -> Vec4,
    ) -> Self {
        let size = vec2(width as f32, height as f32);
        let image = RgbaImage::from_fn(width, height, |x, y| {
            to_bytes(colour((vec2(x as f32, y as f32) + 0.5) / size))
        });
        Self { file_name: file_name.to_owned(), image: image.into() }
    }

    /// An opaque texture, with the light and shadow of its surface's bumps painted in.
    pub(crate) fn lit(name: &str, surface: impl Fn(Vec2) -> Surface) -> Self {
        let point = |n: u32| (vec2((n % SIDE) as f32, (n / SIDE) as f32) + 0.5) / SIDE as f32;
        let texels: Vec<Surface> = (0..SIDE * SIDE).map(|n| surface(point(n))).collect();
        let texel = |x: u32, y: u32| &texels[(y % SIDE * SIDE + x % SIDE) as usize];
        let image = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let slope = vec2(
                texel(x + SIDE - 1, y).height - texel(x + 1, y).height,
                texel(x, y + SIDE - 1).height - texel(x, y + 1).height,
            );
            let light = (slope * 2.0).extend(1.0).normalize().dot(LIGHT) - LIGHT.z;
            // Warm light and cool shadow look less dusty than plain brightening.
            let tint = if light > 0.0 { vec3(1.1, 1.0, 0.85) } else { vec3(0.62, 0.6, 0.5) };
            to_bytes((texel(x, y).colour * (1.0 + tint * light)).extend(1.0))
        });
        Self { file_name: format!("{name}.jpg"), image: image.into() }
    }

    /// The bytes of the file, in the format that its name says.
    pub(crate) fn encode(&self) -> ImageResult<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.file_name.ends_with(".jpg") {
            self.image
                .to_rgb8()
                .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 82))?;
        } else if self.file_name.ends_with(".bmp") {
            self.image.write_with_encoder(BmpEncoder::new(&mut bytes))?;
        } else {
            let (effort, filter) = (CompressionType::Best, FilterType::Adaptive);
            self.image
                .write_with_encoder(PngEncoder::new_with_quality(&mut bytes, effort, filter))?;
        }
        Ok(bytes)
    }
}

/// One point of an unlit texture.
pub(crate) struct Surface {
    pub colour: Vec3,
    /// In landscape pixels.
    pub height: f32,
}

impl Surface {
    /// Lays something on top, which rises by `height` where it covers fully.
    pub(crate) fn with(self, coverage: f32, colour: Vec3, height: f32) -> Self {
        Self { colour: self.colour.lerp(colour, coverage), height: self.height + height * coverage }
    }
}

pub(crate) fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes().map(f32::from);
    vec3(red, green, blue) / 255.0
}

/// The colour at `t`, from 0 to 1, of a gradient through evenly spaced colours.
pub(crate) fn ramp(colours: &[u32], t: f32) -> Vec3 {
    let place = t.clamp(0.0, 0.9999) * (colours.len() - 1) as f32;
    rgb(colours[place as usize]).lerp(rgb(colours[place as usize + 1]), place.fract())
}

fn to_bytes(colour: Vec4) -> image::Rgba<u8> {
    colour.to_array().map(|channel| (channel * 255.0 + 0.5) as u8).into()
}
