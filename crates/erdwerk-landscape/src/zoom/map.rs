//! Two layers of TexMap indices.

use std::ops::Range;
use std::sync::Arc;

use erdwerk_material::MaterialTable;

use crate::{Landscape, SizeError};

/// A grid of cells, each with a foreground and a background TexMap index. 0 is sky.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u32,
    height: u32,
    foreground: Vec<u8>,
    background: Vec<u8>,
}

impl Map {
    /// Asks `cell` for the foreground and background at each x and y.
    ///
    /// Fails if no landscape can have this size.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut cell: impl FnMut(u32, u32) -> [u8; 2],
    ) -> Result<Self, SizeError> {
        Landscape::check_size(width.into(), height.into())?;
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let (foreground, background) = places.map(|(x, y)| cell(x, y).into()).unzip();
        Ok(Self { width, height, foreground, background })
    }

    pub(super) fn sky(width: u64, height: u64) -> Result<Self, SizeError> {
        Landscape::check_size(width, height)?;
        let (width, height) = (width as u32, height as u32);
        let layer = || vec![0; width as usize * height as usize];
        Ok(Self { width, height, foreground: layer(), background: layer() })
    }

    /// In cells.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In cells.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The foreground and background of a cell. Outside the map both are sky.
    pub fn cell(&self, x: i32, y: i32) -> [u8; 2] {
        if x as u32 >= self.width || y as u32 >= self.height {
            return [0, 0];
        }
        let at = y as usize * self.width as usize + x as usize;
        [self.foreground[at], self.background[at]]
    }

    /// A landscape with one pixel for each cell.
    pub fn to_landscape(&self, table: Arc<MaterialTable>) -> Landscape {
        Landscape::from_layers(table, self.width, self.height, &self.foreground, &self.background)
            .expect("a map's size is checked when it is made")
    }

    pub(super) fn used_indices(&self) -> [bool; 256] {
        let mut used = [false; 256];
        self.foreground.iter().for_each(|&index| used[usize::from(index)] = true);
        used
    }

    /// The cells with this foreground: x, y and background.
    pub(super) fn cells_of(&self, index: u8) -> impl Iterator<Item = (i32, i32, u8)> {
        let width = self.width as usize;
        let matches = self.foreground.iter().enumerate().filter(move |(_, found)| **found == index);
        matches.map(move |(at, _)| ((at % width) as i32, (at / width) as i32, self.background[at]))
    }

    /// Sets part of a row, cut to the map.
    pub(super) fn fill_row(&mut self, y: i32, columns: Range<i32>, cell: [u8; 2]) {
        let (start, end) = (columns.start.max(0), columns.end.min(self.width as i32));
        if (y as u32) < self.height && start < end {
            let row = y as usize * self.width as usize;
            let span = row + start as usize..row + end as usize;
            self.foreground[span.clone()].fill(cell[0]);
            self.background[span].fill(cell[1]);
        }
    }
}
