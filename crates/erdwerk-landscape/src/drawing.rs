//! Writing cells directly.

use crate::geometry::Span;
use crate::physics::{Cell, SKY};
use crate::{Area, Cause, Landscape, MaterialId};

impl Landscape {
    /// Fills an area with a palette index in front of sky, and wakes what is unstable along its edge.
    pub fn fill(&mut self, area: impl Into<Area>, index: u8) {
        let (spans, cell) = (area.into().spans(self.bounds()), self.physics.cell(index));
        for [x, y] in spans.iter().flat_map(|span| span.cells()) {
            self.grid.set_background(x, y, SKY);
            self.replace(x, y, cell, Cause::Drawn);
        }
        self.wake_edge(&spans);
    }

    /// Like [`fill`](Self::fill), but keeps the background. Index 0 uncovers it.
    pub fn paint(&mut self, area: impl Into<Area>, index: u8) {
        let (spans, cell) = (area.into().spans(self.bounds()), self.physics.cell(index));
        for [x, y] in spans.iter().flat_map(|span| span.cells()) {
            self.replace(
                x,
                y,
                if cell == SKY { self.grid.background(x, y) } else { cell },
                Cause::Drawn,
            );
        }
        self.wake_edge(&spans);
    }

    /// Only cells along the cut can have gained a way to move. There is one span a row, from the top.
    fn wake_edge(&mut self, spans: &[Span]) {
        for (row, span) in spans.iter().enumerate() {
            for x in [span.left - 1, span.left, span.right, span.right + 1] {
                self.wake_flow(x, span.y);
            }
            let (above, below) = (row.checked_sub(1).map(|row| spans[row]), spans.get(row + 1));
            for [x, y] in span.cells() {
                if !above.is_some_and(|above| above.covers(x)) {
                    self.wake_flow(x, y - 1);
                }
                if !below.is_some_and(|below| below.covers(x)) {
                    self.wake_flow(x, y);
                    self.mark_for_levelling(x, y + 1);
                }
            }
        }
    }

    /// Turns a cell into another, and books both to `cause`.
    #[inline]
    pub(crate) fn replace(&mut self, x: i32, y: i32, cell: Cell, cause: Cause) {
        if self.grid.get(x, y) != cell {
            let old = self.grid.set(x, y, cell);
            self.state.ledger.change(
                self.physics.material(old),
                self.physics.material(cell),
                cause,
            );
        }
    }

    /// Takes a cell's material, which the caller must book or put elsewhere, and shows its background.
    #[inline(always)]
    pub(crate) fn uncover(&mut self, x: i32, y: i32) -> Option<MaterialId> {
        let background = self.grid.background(x, y);
        self.state.ledger.make(self.physics.material(background), Cause::Background);
        self.physics.material(self.grid.set(x, y, background))
    }
}
