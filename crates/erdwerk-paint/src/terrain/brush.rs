//! The colour of one pixel of terrain.

use glam::{Vec2, Vec3A};

use super::ambient::{Ambient, Light};
use super::relief::Relief;
use super::{Area, Layers};
use crate::Style;
use crate::look::{Look, Looks, Tile};

/// How much of an inner corner of a staircase is filled with the higher material.
const CORNER_FILL: f32 = 0.4;

/// A look at the moment being painted.
struct Paint<'a> {
    look: &'a Look,
    /// Before sky and underground.
    tiles: [std::sync::OnceLock<&'a Tile>; 2],
}

pub(super) struct Brush<'a> {
    layers: &'a Layers,
    ambient: &'a Ambient,
    style: &'a Style,
    frame: u64,
    paints: [Option<Paint<'a>>; 256],
    placements: [u8; 256],
}

/// Where a pixel is and what falls on it.
struct Spot {
    x: usize,
    y: usize,
    is_underground: bool,
    light: Light,
}

impl<'a> Brush<'a> {
    pub(crate) fn new(
        layers: &'a Layers,
        ambient: &'a Ambient,
        looks: &'a Looks,
        style: &'a Style,
        frame: u64,
    ) -> Self {
        let look = |index: usize| looks.get(index as u8);
        let paints = std::array::from_fn(|index| {
            look(index).map(|look| Paint { look, tiles: Default::default() })
        });
        let placements = std::array::from_fn(|index| look(index).map_or(0, Look::placement));
        Self { layers, ambient, style, frame, paints, placements }
    }

    /// Paints an area into `band`, which holds the whole rows of that area.
    pub(crate) fn paint(&self, area: &Area, band: &mut [[u8; 4]]) {
        let [width, height] = self.layers.size;
        let relief = Relief::new(self.layers, &self.placements, area);
        for (y, row) in area.y.clone().zip(band.chunks_mut(width)) {
            let pixels = &mut row[area.x.clone()];
            self.style.sky.paint_row(area.x.start, y, height, pixels);
            let [foreground, background] = self.layers.row(y);
            let [above, below] =
                [y.saturating_sub(1), (y + 1).min(height - 1)].map(|y| self.layers.row(y)[0]);
            for (x, pixel) in area.x.clone().zip(pixels) {
                let (front, back) = (foreground[x], background[x]);
                let beside = [foreground[x.saturating_sub(1)], foreground[(x + 1).min(width - 1)]];
                let corner = [above[x], below[x]].into_iter().find(|&index| {
                    self.placements[usize::from(index)] > self.placements[usize::from(front)]
                        && beside.contains(&index)
                });
                if front == 0 && corner.is_none() {
                    continue;
                }
                let spot = Spot { x, y, is_underground: back != 0, light: self.ambient.at(x, y) };
                let shade = |index: u8| {
                    self.shade(
                        index,
                        &spot,
                        relief.slope(x, y, self.placements[usize::from(index)]),
                    )
                };
                let mut colour = Vec3A::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
                let (own, opacity) = shade(front);
                if opacity < 1.0 && front != 0 && back != front {
                    let (behind, opacity) = self.shade(back, &spot, Vec2::ZERO);
                    colour = colour.lerp(behind, opacity);
                }
                colour = colour.lerp(own, opacity);
                if let Some((higher, opacity)) = corner.map(shade) {
                    colour = colour.lerp(higher, opacity * CORNER_FILL);
                }
                colour += 0.5;
                *pixel = [colour.x as u8, colour.y as u8, colour.z as u8, 255];
            }
        }
    }

    /// The lit colour, from 0 to 255, and its opacity, from 0 to 1.
    fn shade(&self, index: u8, spot: &Spot, slope: Vec2) -> (Vec3A, f32) {
        let Some(Paint { look, tiles }) = &self.paints[usize::from(index)] else {
            return (Vec3A::ZERO, 0.0);
        };
        let tile = tiles[usize::from(spot.is_underground)]
            .get_or_init(|| look.tile(self.frame, spot.is_underground));
        let texel = tile.texel(spot.x as u32, spot.y as u32);
        let light =
            if look.gives_light() { Vec3A::ONE } else { spot.light.tinted(self.style.darkness) };
        let factor = look.shading.factor(slope, texel.normal(), light, spot.light.daylight);
        let [red, green, blue, alpha] = texel.colour.map(f32::from);
        ((Vec3A::new(red, green, blue) * factor).min(Vec3A::splat(255.0)), alpha / 255.0)
    }
}
