//! Freezing and melting: a few columns a frame, sweeping from one side to the other.
//!
//! Each vertical run of a material changes from one of its ends, by `TempConvStrength` + 1 cells a
//! visit. Two rules keep the front between old and new material level:
//!
//! - A cell waits until the one behind it is no longer the old material.
//! - Where the front begins, it goes less deep by as much as the body's surface stands out further
//!   ahead. So a bump changes before the flat ground around it.

use std::ops::Range;

use crate::grid::{CellKinds, Grid};
use crate::physics::{Cell, CellRange};
use crate::{Cause, Landscape, MaterialId};

const DOWNWARDS: i32 = 1;
const UPWARDS: i32 = -1;
/// A surface is followed through dips of `TempConvStrength` cells, and of this many at least.
const MIN_DIP: i32 = 5;

/// A change that the present temperature calls for.
#[derive(Clone, Copy)]
struct Conversion {
    cells: CellRange,
    result: Cell,
    /// [`DOWNWARDS`] from the top of a run, or [`UPWARDS`] from its bottom.
    direction: i32,
    /// How many cells follow the first in one visit.
    strength: i32,
}

/// The end of a run from which it changes. Heights count from there, out of the body, and
/// columns with the sweep.
#[derive(Clone, Copy)]
struct RunEnd {
    origin: [i32; 2],
    /// 1 if the sweep goes to the right, and else -1.
    ahead: i32,
    conversion: Conversion,
}

impl RunEnd {
    fn cell(self, columns: i32, height: i32) -> [i32; 2] {
        [self.origin[0] + columns * self.ahead, self.origin[1] - height * self.conversion.direction]
    }

    fn is_body(self, grid: &Grid, columns: i32, height: i32) -> bool {
        let [x, y] = self.cell(columns, height);
        self.conversion.cells.contains(grid.get(x, y))
    }

    /// Whether the cell at `height` is still to change, and need not wait for the one behind it.
    fn is_due(self, grid: &Grid, height: i32) -> bool {
        self.is_body(grid, 0, height) && !self.is_body(grid, -1, height)
    }

    /// Follows the body's surface ahead, and gives each height to which it steps up.
    fn steps_up(self, grid: &Grid) -> impl Iterator<Item = i32> {
        let reach = self.conversion.strength.max(MIN_DIP);
        let columns = (1..).scan(0, move |surface, columns| {
            let is_body = |&height: &i32| self.is_body(grid, columns, height);
            let foot = (-reach..=*surface).rev().find(is_body)?;
            *surface = (foot + 1..=reach).take_while(is_body).last().unwrap_or(foot);
            Some(foot + 1..=*surface)
        });
        columns.flatten()
    }

    /// How many cells change in this visit, if the front begins here.
    fn first_depth(self, grid: &Grid) -> i32 {
        let full = self.conversion.strength + 1;
        // Each step takes away the distance between this end and the free cell on top of the step.
        let shorten = |depth: i32, height: i32| {
            Some(depth.min(full - (height + 1).abs())).filter(|&depth| depth > 0)
        };
        self.steps_up(grid).try_fold(full, shorten).unwrap_or(0)
    }
}

impl Landscape {
    pub(crate) fn convert_by_temperature(&mut self) {
        if self.state.rules.no_scan {
            return;
        }
        let mut due = Vec::new();
        self.physics
            .convertible
            .iter()
            .for_each(|&material| self.find_conversions(material, &mut due));
        if due.is_empty() {
            return;
        }
        let kinds = CellKinds::of(due.iter().map(|conversion| conversion.cells));
        for _ in 0..(self.grid.width / 500).clamp(2, 15) {
            let done = self.state.scan_column;
            let x = if self.sweeping_side() < 0 { done } else { self.grid.width - 1 - done };
            self.scan_column(x, &due, kinds);
            self.state.scan_column = (done + 1) % self.grid.width;
        }
    }

    fn find_conversions(&self, id: MaterialId, due: &mut Vec<Conversion>) {
        let (material, links) = (&self.physics.table[id], self.physics.table.links(id));
        let temperature = self.temperature();
        let above =
            links.above_temp_convert_to.filter(|_| temperature > material.above_temp_convert);
        let below =
            links.below_temp_convert_to.filter(|_| temperature < material.below_temp_convert);
        if above.or(below).is_none() || self.count(id) == 0 {
            return;
        }
        for (key, direction) in [(0, DOWNWARDS), (1, UPWARDS)] {
            let above = above.filter(|_| material.above_temp_convert_dir == key);
            let below = below.filter(|_| material.below_temp_convert_dir == key);
            due.extend(above.or(below).map(|index| Conversion {
                cells: self.physics.properties(id).cells,
                result: self.physics.cell(index),
                direction,
                strength: material.temp_conv_strength.clamp(-1, self.grid.height),
            }));
        }
    }

    fn scan_column(&mut self, x: i32, due: &[Conversion], kinds: CellKinds) {
        let Range { start: mut y, end } = self.grid.rows_that_may_hold(x, kinds);
        while y < end {
            let (top, cell) = (y, self.grid.get(x, y));
            y = self.grid.next_change(x, y);
            let mut fitting =
                due.iter().filter(|conversion| conversion.cells.contains(cell)).peekable();
            let Some(first) = fitting.peek() else { continue };
            while first.cells.contains(self.grid.get(x, y)) {
                y = self.grid.next_change(x, y);
            }
            let has_underside = y < self.grid.height || self.physics.game.converts_at_bottom_edge;
            for &conversion in fitting.filter(|it| has_underside || it.direction == DOWNWARDS) {
                let end = if conversion.direction == DOWNWARDS { top } else { y - 1 };
                self.advance_front(RunEnd {
                    origin: [x, end],
                    ahead: -self.sweeping_side(),
                    conversion,
                });
            }
        }
    }

    fn advance_front(&mut self, end: RunEnd) {
        let (Conversion { result, strength, .. }, [x, y]) = (end.conversion, end.cell(-1, 0));
        if !end.is_due(&self.grid, 0) {
            return;
        }
        let continues_front =
            self.grid.contains(x, y) && self.material_at(x, y) == self.physics.material(result);
        let depth = if continues_front { strength + 1 } else { end.first_depth(&self.grid) };
        let mut height = 0;
        // Asked afresh for each cell, since what melts can make the next one crumble.
        while -height < depth && end.is_due(&self.grid, height) {
            let [x, y] = end.cell(0, height);
            self.replace(x, y, result, Cause::Temperature);
            if result < self.physics.classes.solid || self.physics.game.frost_disturbs {
                self.wake_around(x, y);
            }
            height -= 1;
        }
    }
}
