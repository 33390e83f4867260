//! The pixels of one block that may not have flown freely.
//!
//! Most of them lie or creep on the ground, and whether one touches something is as good as random.
//! So the cells around each are noted without a branch, and vector code does the rest.

use super::store::Block;
use super::travel::Mover;
use crate::physics::SKY;

// The state of a slot, which is 0 if it is not listed.
const IN_THE_OPEN: i32 = 1;
/// It is in front of a background, where there is no wind.
pub(super) const SHELTERED: i32 = 2;

const SPARE_SLOTS: usize = 8;

pub(super) struct Obstructed {
    /// By slot.
    pub state: [i32; Block::CAPACITY],
    /// By row and slot, the [cells around](crate::grid::Grid::cells_around) each that is listed.
    pub around: [[i32; Block::CAPACITY]; 3],
    /// By axis and slot, the velocity in this frame.
    pub velocity: [[i32; Block::CAPACITY]; 2],
    slots: [u16; Block::CAPACITY + SPARE_SLOTS],
    len: usize,
}

impl Obstructed {
    pub(super) fn new() -> Self {
        Self {
            state: [0; Block::CAPACITY],
            around: [[0; Block::CAPACITY]; 3],
            velocity: [[0; Block::CAPACITY]; 2],
            slots: [0; Block::CAPACITY + SPARE_SLOTS],
            len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// In rising order.
    #[inline(always)]
    pub(super) fn slots(&self) -> &[u16] {
        &self.slots[..self.len]
    }

    #[inline(always)]
    pub(super) fn new_velocity(&self, slot: usize) -> [i32; 2] {
        [self.velocity[0][slot % Block::CAPACITY], self.velocity[1][slot % Block::CAPACITY]]
    }

    #[inline(always)]
    fn set_velocity(&mut self, slot: usize, velocity: [i32; 2]) {
        [self.velocity[0][slot % Block::CAPACITY], self.velocity[1][slot % Block::CAPACITY]] =
            velocity;
    }

    /// Adds a slot for each bit of `lanes`, counted from `first`.
    #[inline(always)]
    pub(super) fn add(&mut self, first: usize, mut lanes: u64) {
        let start = self.len;
        self.len += lanes.count_ones() as usize;
        // Writing a few slots too many costs less than guessing wrong where the loop ends.
        for chunk in self.slots[start..].as_chunks_mut::<SPARE_SLOTS>().0 {
            for slot in chunk {
                *slot = first as u16 + lanes.trailing_zeros() as u16;
                lanes &= lanes.wrapping_sub(1);
            }
            if lanes == 0 {
                break;
            }
        }
    }

    /// The last batch may reach beyond a block's pixels.
    #[inline(always)]
    pub(super) fn cut_to(&mut self, pixels: usize) {
        while self.slots().last().is_some_and(|&slot| usize::from(slot) >= pixels) {
            self.len -= 1;
        }
    }

    /// Lists every pixel of a block that has not flown.
    #[inline(never)]
    pub(super) fn accelerate_each(&mut self, mover: &Mover<'_>, block: &Block) {
        self.len = block.len();
        for slot in 0..block.len() {
            self.slots[slot] = slot as u16;
            self.set_velocity(slot, mover.accelerate(block.get(slot)));
        }
    }

    /// Notes what is around each listed pixel.
    #[inline(never)]
    pub(super) fn look_around(&mut self, mover: &Mover<'_>, block: &Block) {
        let (grid, has_wind) = (&mover.landscape.grid, mover.air.wind != 0);
        for slot in self.slots[..self.len].iter().map(|&slot| usize::from(slot) % Block::CAPACITY) {
            let [x, y] = block.get(slot).cell();
            [self.around[0][slot], self.around[1][slot], self.around[2][slot]] =
                grid.cells_around(x, y).map(u32::cast_signed);
            let is_sheltered = has_wind && grid.background(x, y) != SKY;
            self.state[slot] = if is_sheltered { SHELTERED } else { IN_THE_OPEN };
        }
    }
}
