//! The picture of everything that lies still, kept up to date block by block.

mod ambient;
mod brush;
mod layers;
mod relief;

use std::ops::Range;

use erdwerk_landscape::{Landscape, Revision};
use image::RgbaImage;
use rayon::prelude::*;

use crate::Style;
use crate::look::{IndexSet, Looks};
pub(crate) use ambient::Ambient;
use brush::Brush;
use layers::Layers;

/// The side of the squares that are repainted as a whole.
const BLOCK: usize = 32;

/// A rectangle of pixels inside a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// At least 1.
    pub width: u32,
    /// At least 1.
    pub height: u32,
}

/// Columns and rows of pixels, or of larger squares.
#[derive(Clone)]
struct Area {
    x: Range<usize>,
    y: Range<usize>,
}

impl Area {
    fn grown(&self, margin: usize) -> Self {
        let grow = |range: &Range<usize>| range.start.saturating_sub(margin)..range.end + margin;
        Self { x: grow(&self.x), y: grow(&self.y) }
    }

    /// The squares with this `side` that it touches, in a grid of so many columns and rows.
    fn squares(
        &self,
        side: usize,
        [columns, rows]: [usize; 2],
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let touched = |range: &Range<usize>, count: usize| {
            range.start / side..range.end.div_ceil(side).min(count)
        };
        let across = touched(&self.x, columns);
        touched(&self.y, rows).flat_map(move |y| across.clone().map(move |x| (x, y)))
    }

    fn square(x: usize, y: usize, side: usize) -> Self {
        Self { x: x * side..(x + 1) * side, y: y * side..(y + 1) * side }
    }
}

#[derive(Clone, Default)]
struct Block {
    is_painted: bool,
    /// What its pixels were painted from.
    shown: IndexSet,
}

#[derive(Default)]
pub(crate) struct Terrain {
    pub picture: RgbaImage,
    pub ambient: Ambient,
    layers: Layers,
    blocks: Vec<Block>,
    /// Columns and rows of blocks.
    grid: [usize; 2],
    revision: Revision,
    frame: u64,
}

impl Terrain {
    /// Repaints what changed in the landscape, and what shows one of the `restyled` indices.
    pub(crate) fn update(
        &mut self,
        landscape: &Landscape,
        looks: &Looks,
        restyled: IndexSet,
        style: &Style,
    ) -> Vec<Region> {
        if self.picture.dimensions() != (landscape.width(), landscape.height()) {
            *self = Self::new(landscape.width(), landscape.height());
        }
        let mut changes = Vec::new();
        for tile in landscape.changed_since(self.revision) {
            changes.extend(self.layers.copy(landscape, tile));
        }
        let animated = looks.animated_between(self.frame, landscape.frame());
        (self.revision, self.frame) = (landscape.revision(), landscape.frame());
        if !(restyled.is_empty() && animated.is_empty()) {
            for (at, block) in self.blocks.iter_mut().enumerate() {
                block.is_painted &= !block.shown.overlaps(&animated);
                if block.shown.overlaps(&restyled) {
                    changes.push(Area::square(at % self.grid[0], at / self.grid[0], BLOCK));
                }
            }
        }
        let relit = self.ambient.update(&self.layers, looks, &changes);
        for area in changes.iter().map(|area| area.grown(relief::REACH)).chain(relit) {
            for (x, y) in area.squares(BLOCK, self.grid) {
                self.blocks[y * self.grid[0] + x].is_painted = false;
            }
        }
        self.repaint(looks, style)
    }

    fn new(width: u32, height: u32) -> Self {
        let size = [width as usize, height as usize];
        let grid = size.map(|side| side.div_ceil(BLOCK));
        Self {
            picture: RgbaImage::new(width, height),
            ambient: Ambient::new(size),
            layers: Layers::new(size),
            blocks: vec![Block::default(); grid[0] * grid[1]],
            grid,
            ..Self::default()
        }
    }

    /// Paints each row of blocks on its own thread, neighbours in one go.
    fn repaint(&mut self, looks: &Looks, style: &Style) -> Vec<Region> {
        if self.blocks.iter().all(|block| block.is_painted) {
            return Vec::new();
        }
        let brush = Brush::new(&self.layers, &self.ambient, looks, style, self.frame);
        let [width, height] = self.layers.size;
        let bands = self.picture.as_chunks_mut::<4>().0.par_chunks_mut(width * BLOCK);
        let paint_band = |(row, (band, blocks)): (usize, (&mut [[u8; 4]], &mut [Block]))| {
            let (mut regions, mut column) = (Vec::new(), 0);
            for run in blocks.chunk_by_mut(|a, b| a.is_painted == b.is_painted) {
                let area = Area {
                    x: column * BLOCK..((column + run.len()) * BLOCK).min(width),
                    y: row * BLOCK..((row + 1) * BLOCK).min(height),
                };
                if !run[0].is_painted {
                    brush.paint(&area, band);
                    for (column, block) in (column..).zip(run.iter_mut()) {
                        // Smoothed edges borrow colour from the next pixel.
                        let shown =
                            self.layers.indices_in(&Area::square(column, row, BLOCK).grown(1));
                        *block = Block { is_painted: true, shown };
                    }
                    let [x, y, width, height] =
                        [area.x.start, area.y.start, area.x.len(), area.y.len()].map(|n| n as u32);
                    regions.push(Region { x, y, width, height });
                }
                column += run.len();
            }
            regions
        };
        bands
            .zip(self.blocks.par_chunks_mut(self.grid[0]))
            .enumerate()
            .flat_map_iter(paint_band)
            .collect()
    }
}
