//! A landscape as RGBA pixels.

mod file;

pub use file::{Gif, PictureError, encode_png};
pub use image::RgbaImage;
