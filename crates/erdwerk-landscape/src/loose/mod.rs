//! Loose pixels.
//!
//! Each frame they pass through up to three stages, each dearer and rarer than the last:
//!
//! 1. [`flight`] moves all of them in vector lanes, and keeps the result where the path is clear.
//! 2. [`travel`] walks the others cell by cell, and [`collision`] lets them splash and slide.
//! 3. [`arrival`] lets those that change the landscape do so, in a fixed order.
//!
//! The first two only read the landscape, so [`sweep`] shares them out among threads as it likes.

mod arrival;
mod collision;
mod flight;
mod obstructed;
mod prefetch;
mod store;
mod sweep;
mod travel;

pub(crate) use arrival::Arrival;
pub(crate) use store::{Block, Loose};

use crate::{Landscape, MaterialId, fixed};

/// How far above the landscape a loose pixel can rise. There it stops, and falls back.
const HEADROOM: i32 = Landscape::MAX_SIDE as i32;

/// A pixel that is not part of the grid, as a viewer sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoosePixel {
    /// Well-mixed bits that stay the same while it is loose; good for choosing a sprite.
    pub id: u32,
    /// What it is made of.
    pub material: MaterialId,
    /// In cells. It is in the cell nearest to this.
    pub position: [f32; 2],
    /// In cells a frame.
    pub velocity: [f32; 2],
}

/// A pixel on the move, in 16.16 fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub id: u32,
    pub material: MaterialId,
    pub position: [i32; 2],
    pub velocity: [i32; 2],
}

impl Pixel {
    /// The cells that a coordinate may name: all landscapes, and a frame's travel around them.
    pub(crate) const RANGE: std::ops::RangeInclusive<i32> =
        -HEADROOM - 1024..=Landscape::MAX_SIDE as i32 + 1024;

    #[inline(always)]
    pub(crate) fn cell(self) -> [i32; 2] {
        [fixed::to_cell(self.position[0]), fixed::to_cell(self.position[1])]
    }

    /// The same in another cell. On an axis on which it is there already, it keeps its fraction.
    #[inline(always)]
    pub(crate) fn moved_to(self, [x, y]: [i32; 2]) -> Self {
        let moved = |position, cell: i32| {
            if fixed::to_cell(position) == cell { position } else { cell * fixed::ONE }
        };
        Self { position: [moved(self.position[0], x), moved(self.position[1], y)], ..self }
    }
}

impl Landscape {
    /// All loose pixels.
    pub fn loose(&self) -> impl Iterator<Item = LoosePixel> {
        let real = |value: i32| value as f32 / fixed::ONE as f32;
        self.state.loose.pixels().map(move |pixel| LoosePixel {
            id: pixel.id,
            material: pixel.material,
            position: pixel.position.map(real),
            velocity: pixel.velocity.map(real),
        })
    }

    /// The number of loose pixels of one material.
    pub fn loose_count(&self, material: MaterialId) -> u64 {
        self.state.loose.count(material)
    }

    /// The number of loose pixels.
    pub fn loose_total(&self) -> u64 {
        self.physics.table.ids().map(|material| self.loose_count(material)).sum()
    }

    /// Whether a loose pixel can live in a cell.
    #[inline(always)]
    pub(crate) fn is_in_play(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.grid.width).contains(&x) & (-HEADROOM..self.grid.height).contains(&y)
    }

    /// Lets a pixel that has been taken from the grid fall.
    pub(crate) fn loosen(&mut self, material: MaterialId, x: i32, y: i32) {
        let pixel = self.state.new_pixel(material, x, y, [0, 0]);
        self.state.loose.push(pixel);
    }
}
