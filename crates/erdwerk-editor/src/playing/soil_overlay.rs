//! Tints the pixels of a landscape on which plants may be placed.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions};
use erdwerk_landscape::{Landscape, Revision};

use crate::widgets::WHOLE_TEXTURE;

const TINT: Color32 = Color32::from_rgba_premultiplied(20, 125, 40, 135);

/// A green tint over all that has `Soil`. Only tiles that changed are looked at again.
#[derive(Default)]
pub(crate) struct SoilOverlay {
    texture: Option<TextureHandle>,
    seen: Revision,
}

impl SoilOverlay {
    /// Paints over `rect`, which is where the whole landscape is on the screen.
    pub(crate) fn paint(&mut self, painter: &Painter, rect: Rect, landscape: &Landscape) {
        // A landscape beyond the largest texture is sampled. Powers of two divide its tiles evenly.
        let (bounds, most) =
            (landscape.bounds(), painter.ctx().input(|input| input.max_texture_side));
        let stride = (bounds.width.max(bounds.height) as usize).div_ceil(most).next_power_of_two();
        let texels = |pixels: i32| (pixels as usize).div_ceil(stride);
        let size = [bounds.width, bounds.height].map(texels);
        self.texture.take_if(|texture| texture.size() != size);
        let texture = self.texture.get_or_insert_with(|| {
            let clear = ColorImage::filled(size, Color32::TRANSPARENT);
            painter.ctx().load_texture("soil", clear, TextureOptions::NEAREST)
        });
        for tile in landscape.changed_since(self.seen) {
            let rows = (tile.y..tile.y + tile.height).step_by(stride);
            let cells = rows
                .flat_map(|y| (tile.x..tile.x + tile.width).step_by(stride).map(move |x| (x, y)));
            let pixels = cells
                .map(|(x, y)| if landscape.is_soil(x, y) { TINT } else { Color32::TRANSPARENT });
            let patch = ColorImage::new([tile.width, tile.height].map(texels), pixels.collect());
            texture.set_partial([tile.x, tile.y].map(texels), patch, TextureOptions::NEAREST);
        }
        self.seen = landscape.revision();
        painter.image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
    }
}
