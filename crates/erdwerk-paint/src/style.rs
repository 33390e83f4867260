//! How a landscape is shown, apart from its materials.

use std::sync::Arc;

use image::RgbaImage;

/// The settings of a picture that a scenario, not a material, decides.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// What shows behind the landscape.
    pub sky: Sky,
    /// How many texels of an `.ocm`'s texture make one pixel (`MaterialZoom`).
    pub material_zoom: u32,
    /// How dark it is where no ambient light reaches: 0 as by day, 1 black as in the game.
    pub darkness: f32,
}

impl Default for Style {
    fn default() -> Self {
        Self { sky: Sky::default(), material_zoom: 4, darkness: 0.3 }
    }
}

/// What shows behind the landscape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sky {
    /// A gradient over the landscape's height.
    Fade {
        /// Red, green and blue at the top edge.
        top: [u8; 3],
        /// Red, green and blue at the bottom edge.
        bottom: [u8; 3],
    },
    /// A picture, repeated from the top left.
    Picture(Arc<RgbaImage>),
}

impl Default for Sky {
    /// OpenClonk's own blue.
    fn default() -> Self {
        Self::Fade { top: [0x1c, 0x40, 0x99], bottom: [0xc2, 0xc6, 0xff] }
    }
}

impl Sky {
    /// Paints a row from `x` on, in a landscape of this `height`.
    pub(crate) fn paint_row(&self, x: usize, y: usize, height: usize, row: &mut [[u8; 4]]) {
        match self {
            Self::Fade { top, bottom } => {
                let mix = |c: usize| {
                    ((usize::from(top[c]) * (height - y) + usize::from(bottom[c]) * y) / height)
                        as u8
                };
                row.fill([mix(0), mix(1), mix(2), 255]);
            }
            Self::Picture(picture) if picture.is_empty() => row.fill([0, 0, 0, 255]),
            Self::Picture(picture) => {
                let (width, height) = (picture.width() as usize, picture.height() as usize);
                let texels = &picture.as_chunks::<4>().0[y % height * width..][..width];
                let repeated = texels[x % width..].iter().chain(texels.iter().cycle());
                for (pixel, &[red, green, blue, _]) in row.iter_mut().zip(repeated) {
                    *pixel = [red, green, blue, 255];
                }
            }
        }
    }
}
