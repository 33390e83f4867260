//! Nothing moves until it is disturbed. Then it flows, or crumbles if it stands alone.

use crate::grid::CellKinds;
use crate::physics::{Properties, Response};
use crate::{Landscape, Rect};

/// How many cells far one disturbance makes things crumble.
const CRUMBLING_REACH: u32 = 10;

pub(crate) const SIDES: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, -1], [0, 1]];

impl Landscape {
    /// Lets everything unstable in `rect` flow if it can.
    pub fn wake(&mut self, rect: Rect) {
        self.wake_outlines(rect, |_| true);
    }

    /// Wakes the cells of the chosen materials that have another material beside or beneath them.
    pub(crate) fn wake_outlines(&mut self, rect: Rect, is_chosen: impl Fn(Properties) -> bool) {
        let physics = self.physics.clone();
        let unstable = physics.table.iter().filter(|(_, material)| material.instable);
        for properties in unstable
            .map(|(id, _)| physics.properties(id))
            .filter(|&properties| is_chosen(properties))
        {
            let kinds = CellKinds::of([properties.cells]);
            for tile in 0..self.grid.tiles.len() {
                if !self.grid.tile_may_hold(tile, kinds) {
                    continue;
                }
                for [x, y] in self.grid.tiles.rect(tile).intersection(rect).cells() {
                    let is_body = |x, y| properties.cells.contains(self.grid.get(x, y));
                    if is_body(x, y)
                        && !(is_body(x - 1, y) && is_body(x + 1, y) && is_body(x, y + 1))
                    {
                        self.grid.wake(x, y);
                    }
                }
            }
        }
    }

    /// Wakes a cell if it can flow. It does not crumble.
    #[inline]
    pub(crate) fn wake_flow(&mut self, x: i32, y: i32) {
        if self.physics.info(self.grid.get(x, y)).response == Response::Flows {
            self.grid.wake(x, y);
        }
    }

    /// Wakes a cell that has been changed where it lies, if it now outweighs what is beneath it.
    pub(crate) fn wake_if_unsupported(&mut self, x: i32, y: i32) {
        let weight =
            self.material_at(x, y).map(|material| self.physics.properties(material).weight);
        if weight.is_some_and(|weight| self.grid.get(x, y + 1) < weight) {
            self.wake_flow(x, y);
        }
    }

    /// Disturbs a cell that has changed or, if it does not respond, what it may have held up.
    #[inline(always)]
    pub(crate) fn wake_around(&mut self, x: i32, y: i32) {
        let respond = |cell| {
            let response = self.physics.info(cell).response;
            (response == Response::Flows, response == Response::Crumbles)
        };
        if respond(self.grid.get(x, y)) == (false, false)
            && self.grid.wake_neighbours(x, y, respond)
        {
            self.mark_for_levelling(x, y + 1);
        } else {
            self.disturb_one_by_one(x, y);
        }
    }

    #[inline(never)]
    fn disturb_one_by_one(&mut self, x: i32, y: i32) {
        if !self.disturb(x, y, 0) {
            self.disturb(x, y - 1, 0);
            self.disturb(x, y - 2, 0);
            self.disturb(x - 1, y, 0);
            self.disturb(x + 1, y, 0);
            self.mark_for_levelling(x, y + 1);
        }
    }

    /// Returns whether the cell responded.
    #[inline(always)]
    fn disturb(&mut self, x: i32, y: i32, distance: u32) -> bool {
        match self.physics.info(self.grid.get(x, y)).response {
            Response::None => false,
            Response::Flows => {
                self.grid.wake(x, y);
                true
            }
            Response::Crumbles => self.crumble(x, y, distance),
        }
    }

    fn crumble(&mut self, x: i32, y: i32, distance: u32) -> bool {
        let solid_sides =
            SIDES.iter().filter(|[dx, dy]| self.grid.is_solid(x + dx, y + dy)).count();
        if solid_sides > 1 || distance >= CRUMBLING_REACH {
            return false;
        }
        if let Some(material) = self.uncover(x, y) {
            self.loosen(material, x, y);
        }
        for [dx, dy] in SIDES {
            self.disturb(x + dx, y + dy, distance + 1);
        }
        true
    }
}
