//! The cells of a map, and rectangles of them.

use std::ops::Range;

/// A foreground and a background index.
pub(crate) type Cell = [u8; 2];

/// A map's cells, each with a foreground and a background TexMap index. 0 is sky.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) cells: Vec<Cell>,
}

impl Grid {
    /// Asks `cell` for the foreground and background at each x and y.
    pub fn from_fn(width: u16, height: u16, mut cell: impl FnMut(i32, i32) -> [u8; 2]) -> Self {
        let (width, height) = (width.into(), height.into());
        Self {
            width,
            height,
            cells: Rect::sized(0, 0, width, height).cells().map(|[x, y]| cell(x, y)).collect(),
        }
    }

    pub(crate) fn filled(width: i32, height: i32, cell: Cell) -> Self {
        Self { width, height, cells: vec![cell; width as usize * height as usize] }
    }

    /// The width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    #[inline]
    pub(crate) fn position(&self, x: i32, y: i32) -> Option<usize> {
        ((x as u32) < self.width as u32 && (y as u32) < self.height as u32)
            .then(|| y as usize * self.width as usize + x as usize)
    }

    /// The foreground and background of a cell. Outside the map both are 0.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> [u8; 2] {
        self.position(x, y).map_or([0, 0], |at| self.cells[at])
    }

    #[inline]
    pub(crate) fn cell_mut(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        self.position(x, y).map(|at| &mut self.cells[at])
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::sized(0, 0, self.width, self.height)
    }

    /// The positions of each row of `rect`, which lies within the bounds.
    pub(crate) fn rows(&self, rect: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.width as usize;
        let rows = (rect.top..rect.bottom).filter(move |_| rect.left < rect.right);
        rows.map(move |y| {
            y as usize * width + rect.left as usize..y as usize * width + rect.right as usize
        })
    }
}

/// The right and bottom edges are outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub(crate) const EVERYWHERE: Self =
        Self { left: i32::MIN, top: i32::MIN, right: i32::MAX, bottom: i32::MAX };
    /// The union of this and any other is that other.
    pub(crate) const NOWHERE: Self =
        Self { left: i32::MAX, top: i32::MAX, right: i32::MIN, bottom: i32::MIN };

    pub(crate) fn sized(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    pub(crate) fn size(self) -> [i32; 2] {
        [self.right.saturating_sub(self.left).max(0), self.bottom.saturating_sub(self.top).max(0)]
    }

    pub(crate) fn area(self) -> u64 {
        self.size().map(|side| side as u64).iter().product()
    }

    #[inline]
    pub(crate) fn contains(self, x: i32, y: i32) -> bool {
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Moves the left and top edges by `near`, and the others by `far`. An edge at infinity stays.
    pub(crate) fn moved(self, near: [i32; 2], far: [i32; 2]) -> Self {
        let shift = |edge: i32, by: i32| {
            if matches!(edge, i32::MIN | i32::MAX) { edge } else { edge.saturating_add(by) }
        };
        Self {
            left: shift(self.left, near[0]),
            top: shift(self.top, near[1]),
            right: shift(self.right, far[0]),
            bottom: shift(self.bottom, far[1]),
        }
    }

    pub(crate) fn grown(self, by: [i32; 2]) -> Self {
        self.moved(by.map(i32::saturating_neg), by)
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = [i32; 2]> + Clone {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| [x, y]))
    }
}
