//! Shape textures, whose stones are painted whole or not at all.

use std::collections::BTreeMap;

use super::Map;

/// The stones of a shape texture, in a tile that repeats across the landscape.
#[derive(Clone, Debug)]
pub struct Stones {
    tile: [i32; 2],
    /// Each stone's pixels from the tile's corner. Those that wrap lie left of it or above it.
    stones: Vec<Vec<[i32; 2]>>,
}

/// Why a shape texture cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StonesError {
    /// It has more colours than [`Stones::MAX`].
    #[error("it has more than {} colours, and each colour is one stone", Stones::MAX)]
    TooMany,
    /// A side is 0, or beyond [`Stones::MAX_SIDE`].
    #[error("each side of its tile must be from 1 to {} pixels", Stones::MAX_SIDE)]
    Size,
}

impl Stones {
    /// As many as OpenClonk takes.
    pub const MAX: usize = 254;
    /// The greatest width and height of the tile, which bounds its memory.
    pub const MAX_SIDE: u32 = 512;

    /// Reads a tile of landscape pixels. Each `colour` is one stone, and `None` is none.
    pub fn from_fn(
        width: u32,
        height: u32,
        colour: impl Fn(u32, u32) -> Option<[u8; 3]>,
    ) -> Result<Self, StonesError> {
        if ![width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Err(StonesError::Size);
        }
        let tile = [width as i32, height as i32];
        let mut by_colour = BTreeMap::<_, Vec<_>>::new();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if let Some(colour) = colour(x, y) {
                by_colour.entry(colour).or_default().push([x as i32, y as i32]);
            }
            if by_colour.len() > Self::MAX {
                return Err(StonesError::TooMany);
            }
        }
        let mut stones: Vec<_> = by_colour.into_values().collect();
        for stone in &mut stones {
            (0..2).for_each(|axis| join_across_edge(stone, axis, tile[axis]));
        }
        Ok(Self { tile, stones })
    }

    /// Paints each stone of which the cells with `index` cover at least `min_overlap` percent.
    pub(super) fn paint(
        &self,
        canvas: &mut Map,
        map: &Map,
        factor: i32,
        index: u8,
        min_overlap: i32,
    ) {
        let cell_at = |x: i32, y: i32| map.cell(x.div_euclid(factor), y.div_euclid(factor));
        for [left, top] in self.tiles_near(canvas, map, factor, index) {
            for stone in &self.stones {
                let pixels = stone.iter().map(|[x, y]| (left + x, top + y));
                let covered = pixels.clone().map(|(x, y)| cell_at(x, y)).filter(|c| c[0] == index);
                let (count, cell) = covered.fold((0, [0; 2]), |(count, _), cell| (count + 1, cell));
                if count > 0 && count * 100 >= stone.len() as i64 * i64::from(min_overlap) {
                    pixels.for_each(|(x, y)| canvas.fill_row(y, x..x + 1, cell));
                }
            }
        }
    }

    /// The corners of the tiles whose stones can touch a cell with `index`.
    fn tiles_near(&self, canvas: &Map, map: &Map, factor: i32, index: u8) -> Vec<[i32; 2]> {
        let [width, height] = self.tile;
        let (columns, rows) =
            (canvas.width() as i32 / width + 2, canvas.height() as i32 / height + 2);
        let mut is_near = vec![false; columns as usize * rows as usize];
        let tiles =
            |cell: i32, side: i32| cell * factor / side..=((cell + 1) * factor + side / 2) / side;
        for (x, y, _) in map.cells_of(index) {
            for row in tiles(y, height) {
                tiles(x, width)
                    .for_each(|column| is_near[(row * columns + column) as usize] = true);
            }
        }
        let near = (0..).zip(is_near).filter(|(_, is_near)| *is_near);
        near.map(|(at, _)| [at % columns * width, at / columns * height]).collect()
    }
}

/// Moves the far half of a stone that touches both edges of the tile next to its near half.
fn join_across_edge(stone: &mut [[i32; 2]], axis: usize, side: i32) {
    let touches = |edge| stone.iter().any(|pixel| pixel[axis] == edge);
    if touches(0) && touches(side - 1) {
        stone
            .iter_mut()
            .filter(|pixel| 2 * pixel[axis] >= side)
            .for_each(|pixel| pixel[axis] -= side);
    }
}
