//! One pixel's way through the cells, up to the first that it reacts with. Nothing here writes to the landscape.

use super::Pixel;
use super::flight::Air;
use crate::physics::{Cell, Contact, Properties, Reactivity};
use crate::{Landscape, MaterialId, Rect};

/// OpenClonk raises no move events while a path stays within blocks of this size that hold no matter.
const QUIET_BLOCK: [i32; 2] = [17, 15];

const MIN_LEAP: i32 = 1;

/// What the pixels of one material go by in one frame.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub landscape: &'a Landscape,
    pub air: Air,
    pub properties: Properties,
    pub reacts: &'a Reactivity,
}

/// A pixel on its way from one cell to another.
pub(super) struct Walk {
    pixel: Pixel,
    at: [i32; 2],
    to: [i32; 2],
    has_left: bool,
}

/// A cell that a pixel reacts with.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub place: [i32; 2],
    pub cell: Cell,
    pub contact: Contact,
}

impl Walk {
    /// The pixel at the end of its way.
    #[inline(always)]
    pub(crate) fn arrive(&self) -> Pixel {
        let Pixel { position: [x, y], velocity: [speed_x, speed_y], .. } = self.pixel;
        Pixel { position: [x + speed_x, y + speed_y], ..self.pixel }
    }

    /// The pixel as far as it has come.
    #[inline(always)]
    pub(crate) fn halt(&self) -> Pixel {
        self.pixel.moved_to(self.at)
    }

    /// Goes on through a cell that it has hit.
    pub(crate) fn pass(&mut self, hit: Hit) {
        self.at = hit.place;
    }
}

// These run for each obstructed pixel. Unless they are inlined, the pixel goes through memory
// between them, which doubles the time.
impl<'a> Mover<'a> {
    #[inline]
    pub(crate) fn new(landscape: &'a Landscape, air: Air, material: MaterialId) -> Self {
        let physics = &landscape.physics;
        Self {
            landscape,
            air,
            properties: physics.properties(material),
            reacts: physics.reactivity(material),
        }
    }

    #[inline(always)]
    pub(crate) fn start_path(&self, pixel: Pixel, velocity: [i32; 2]) -> Walk {
        let pixel = Pixel { velocity, ..pixel };
        let walk = Walk { pixel, at: pixel.cell(), to: [0, 0], has_left: false };
        Walk { to: walk.arrive().cell(), ..walk }
    }

    /// Goes diagonally and then straight, and stops before the first cell that the pixel reacts with.
    ///
    /// A pixel that stays in its cell meets that one.
    #[inline(always)]
    pub(crate) fn travel(&self, walk: &mut Walk) -> Option<Hit> {
        let ([mut x, mut y], [to_x, to_y]) = (walk.at, walk.to);
        let mut steps = (to_x - x).abs().max((to_y - y).abs()).max((!walk.has_left).into());
        walk.has_left = true;
        while steps > 0 {
            let place = [x + (to_x - x).signum(), y + (to_y - y).signum()];
            let cell = self.landscape.grid.get(place[0], place[1]);
            if let Some(contact) = self.reacts.contact(cell) {
                walk.at = [x, y];
                let is_air = cell < self.landscape.physics.classes.dense;
                return (!(is_air && self.is_quiet(walk.pixel.cell(), walk.to))).then_some(Hit {
                    place,
                    cell,
                    contact,
                });
            }
            ([x, y], steps) = (place, steps - 1);
            // Straight down, it passes a run of like cells in one go.
            if steps > MIN_LEAP && x == to_x && y < to_y && self.landscape.grid.contains(x, y) {
                y = to_y.min(self.landscape.grid.next_change(x, y) - 1);
                steps = to_y - y;
            }
        }
        None
    }

    #[cold]
    fn is_quiet(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let [from, to] = [from, to].map(|cell| cell[axis].max(0) / QUIET_BLOCK[axis]);
            (from.min(to) * QUIET_BLOCK[axis], ((to - from).abs() + 1) * QUIET_BLOCK[axis])
        });
        let (grid, dense) = (&self.landscape.grid, self.landscape.physics.classes.dense);
        let blocks = Rect::new(x, y, width, height).intersection(grid.bounds());
        grid.contains(to[0], to[1]) && !grid.any_heavy(blocks, dense)
    }
}
