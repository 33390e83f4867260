//! Marks where plants can grow.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use erdwerk_landscape::{Landscape, Revision};

/// The overlay samples the landscape at no more than this many places a side.
const LARGEST_SIDE: u32 = 640;
const TINT: Color32 = Color32::from_rgba_premultiplied(40, 130, 40, 140);

/// A green veil over all that has `Soil`.
#[derive(Default)]
pub struct SoilOverlay {
    texture: Option<TextureHandle>,
    seen: Revision,
}

impl SoilOverlay {
    /// `rect` is where the whole landscape lies on the screen.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, landscape: &Landscape) {
        if landscape.changed_since(self.seen).next().is_some() {
            self.texture = Some(painter.ctx().load_texture(
                "soil",
                sample(landscape),
                TextureOptions::NEAREST,
            ));
            self.seen = landscape.revision();
        }
        if let Some(texture) = &self.texture {
            painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
}

fn sample(landscape: &Landscape) -> ColorImage {
    let stride = landscape.width().max(landscape.height()).div_ceil(LARGEST_SIDE) as usize;
    let [columns, rows] =
        [landscape.width(), landscape.height()].map(|side| (0..side as i32).step_by(stride));
    let size = [columns.len(), rows.len()];
    let cells = rows.flat_map(|y| columns.clone().map(move |x| landscape.is_soil(x, y)));
    ColorImage::new(
        size,
        cells.map(|is_soil| if is_soil { TINT } else { Color32::TRANSPARENT }).collect(),
    )
}
