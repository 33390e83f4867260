//! The painter's own copy of the cells, which tells exactly what changed inside a tile.

use erdwerk_landscape::{Landscape, Layer, Rect};

use super::Area;
use crate::look::IndexSet;

#[derive(Default)]
pub(super) struct Layers {
    pub size: [usize; 2],
    foreground: Vec<u8>,
    background: Vec<u8>,
}

impl Layers {
    pub(crate) fn new(size: [usize; 2]) -> Self {
        Self {
            size,
            foreground: vec![0; size[0] * size[1]],
            background: vec![0; size[0] * size[1]],
        }
    }

    /// The foreground and background of a row.
    pub(crate) fn row(&self, y: usize) -> [&[u8]; 2] {
        [&self.foreground, &self.background].map(|layer| &layer[y * self.size[0]..][..self.size[0]])
    }

    /// Copies a tile from the landscape, and returns the smallest area around what differed.
    pub(crate) fn copy(&mut self, landscape: &Landscape, tile: Rect) -> Option<Area> {
        let [width, height] = self.size;
        let (left, top) = (tile.x as usize, tile.y as usize);
        let mut fresh = vec![0; (tile.width as usize).min(width - left)];
        let mut changed: Option<Area> = None;
        for (layer, cells) in
            [(Layer::Foreground, &mut self.foreground), (Layer::Background, &mut self.background)]
        {
            for y in top..(top + tile.height as usize).min(height) {
                landscape.read_row(layer, tile.x, y as i32, &mut fresh);
                let known = &mut cells[y * width + left..][..fresh.len()];
                if *known == fresh {
                    continue;
                }
                let differs = |(known, fresh): (&u8, &u8)| known != fresh;
                let start = left + known.iter().zip(&fresh).position(differs).unwrap_or(0);
                let end = left + known.iter().zip(&fresh).rposition(differs).unwrap_or(0) + 1;
                let area = changed.get_or_insert(Area { x: start..end, y: y..y + 1 });
                area.x = area.x.start.min(start)..area.x.end.max(end);
                area.y = area.y.start.min(y)..area.y.end.max(y + 1);
                known.copy_from_slice(&fresh);
            }
        }
        changed
    }

    pub(crate) fn indices_in(&self, area: &Area) -> IndexSet {
        let columns = area.x.start..area.x.end.min(self.size[0]);
        let rows = (area.y.start..area.y.end.min(self.size[1])).flat_map(|y| self.row(y));
        rows.flat_map(|row| row[columns.clone()].chunk_by(u8::eq).map(|run| run[0])).collect()
    }
}
