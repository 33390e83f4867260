//! What lies beyond the landscape: sky where a border is open, and a wall where it is closed.

use super::stack::GUARD_ROWS;
use super::{Grid, WORD, line_of};
use crate::physics::{Cell, SKY, WALL};

/// One of the four borders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "a rectangle has four sides")]
pub enum Edge {
    /// Left of column 0.
    Left,
    /// Right of the last column.
    Right,
    /// Above row 0.
    Top,
    /// Beneath the last row.
    Bottom,
}

impl Edge {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];
}

/// Whether each cell along each [`Edge`] is open.
pub(crate) type Borders = [Vec<bool>; 4];

impl Grid {
    pub(crate) fn border_length(&self, edge: Edge) -> i32 {
        match edge {
            Edge::Left | Edge::Right => self.height,
            Edge::Top | Edge::Bottom => self.width,
        }
    }

    /// Whether all of the top is open.
    pub(crate) fn is_top_open(&self) -> bool {
        self.is_top_open
    }

    pub(crate) fn borders(&self) -> Borders {
        Edge::ALL.map(|edge| {
            let beyond = |along| match edge {
                Edge::Left => self.get(-1, along),
                Edge::Right => self.get(self.width, along),
                Edge::Top => self.get(along, -1),
                Edge::Bottom => self.get(along, self.height),
            };
            (0..self.border_length(edge)).map(|along| beyond(along) == SKY).collect()
        })
    }

    pub(crate) fn set_borders(&mut self, borders: &Borders) {
        for (edge, open) in Edge::ALL.into_iter().zip(borders) {
            self.set_border(edge, |along| open[along as usize]);
        }
    }

    pub(crate) fn set_border(&mut self, edge: Edge, is_open: impl Fn(i32) -> bool) {
        let beyond = |along| if is_open(along) { SKY } else { WALL };
        self.forget_drops();
        let columns = match edge {
            Edge::Left => -(WORD as i32)..0,
            Edge::Right => self.width..self.x_of(self.stacks.len(), 0),
            Edge::Top | Edge::Bottom => {
                let y = if edge == Edge::Top { -1 } else { self.height };
                (0..self.width).for_each(|x| self.store_beyond(x, y, beyond(x)));
                self.is_top_open = (0..self.width).all(|x| self.get(x, -1) == SKY);
                return;
            }
        };
        // The sides own the corners.
        for y in -1..=self.height {
            let cell = beyond(y.clamp(0, self.height - 1));
            if self.get(columns.start, y) != cell {
                columns.clone().for_each(|x| self.store_beyond(x, y, cell));
            }
        }
    }

    fn store_beyond(&mut self, x: i32, y: i32, cell: Cell) {
        let ((word, lane), thresholds, line) = (self.locate(x), self.thresholds(), line_of(y));
        let stack = &mut self.stacks[word];
        stack.store(line, lane, cell, thresholds);
        // An outermost line repeats the one beside it. It has no bits, and is read by the cell only.
        if y < 0 {
            stack.foreground[0][lane] = cell;
        } else if y == self.height {
            stack.foreground[line + GUARD_ROWS - 1][lane] = cell;
        }
    }
}
