//! The pixels of one block that may not have flown freely.
//!
//! Most of them lie or creep on the ground, and whether one touches something is as good as random.
//! So the cells around each are noted without a branch, and vector code does the rest.

use super::store::Block;
use super::travel::Mover;
use crate::physics::SKY;
use crate::workers::with_fast_bits;

// What is around a pixel. Bit `3 * row + column` is set if that one of the nine cells may stop it.
const ALL_CELLS: i32 = 0o777;
pub(super) const OWN_CELL: i32 = 0o020;
/// It lies on something, and so has no drag.
pub(super) const BORNE: i32 = 1 << 16;
/// It is in front of a background, where there is no wind.
pub(super) const SHELTERED: i32 = 1 << 17;
const IS_LISTED: i32 = 1 << 18;

const SPARE_SLOTS: usize = 8;

pub(super) struct Obstructed {
    /// By slot, the bits above; 0 for those that are not listed.
    pub around: [i32; Block::CAPACITY],
    /// By axis and slot, the velocity in this frame.
    pub velocity: [[i32; Block::CAPACITY]; 2],
    slots: [u16; Block::CAPACITY + SPARE_SLOTS],
    len: usize,
}

impl Obstructed {
    pub(super) fn new() -> Self {
        Self {
            around: [0; Block::CAPACITY],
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
        let (grid, weight, has_wind) =
            (&mover.landscape.grid, mover.properties.weight, mover.air.wind != 0);
        let unseen = if mover.reacts.meets_light_cells { ALL_CELLS } else { 0 };
        with_fast_bits(
            mover.landscape.workers.simd,
            #[inline(always)]
            |_| {
                for &slot in &self.slots[..self.len] {
                    let [x, y] = block.get(slot.into()).cell();
                    let mut around =
                        IS_LISTED | unseen | grid.semi_solid_around(x, y).unwrap_or(ALL_CELLS);
                    around |= i32::from(grid.get(x, y + 1) >= weight) * BORNE;
                    if has_wind {
                        around |= i32::from(grid.background(x, y) != SKY) * SHELTERED;
                    }
                    self.around[usize::from(slot) % Block::CAPACITY] = around;
                }
            },
        );
    }
}
