//! Gravity, drag and free flight: once for one pixel, and once for a block in vector lanes.
//!
//! The two must agree bit for bit. Switching vector code off runs the first alone, which is how
//! the tests compare them.

use erdwerk_ocm::Event as Trigger;
use fearless_simd::prelude::*;

use super::Pixel;
use super::store::{Block, Field};
use super::travel::Traveller;
use crate::Landscape;
use crate::fixed::{self, HALF, MAX_SPEED, SHIFT};
use crate::grid::{Clearance, Grid};
use crate::physics::{FULL_DRAG, SKY, Traits};
use crate::random::Purpose;

/// Drag works on speeds in 1/256 cell a frame, to stay within 32 bits.
const COARSE_SHIFT: u32 = 8;
const COARSE_HALF: i32 = 1 << (COARSE_SHIFT - 1);
const DRAG_SHIFT: u32 = FULL_DRAG.ilog2() - COARSE_SHIFT;
/// The air's speed varies by this much on each axis, in coarse units.
const TURBULENCE: i32 = 600;
/// The wind that moves the air by one cell a frame.
const WIND_A_CELL: i32 = 15;
const STIR: [i32; 2] = [0x7FEB_352D, 0x846C_A68B_u32.cast_signed()];

/// What acts on every loose pixel in one frame.
#[derive(Clone, Copy)]
pub(super) struct Air {
    pub gravity: i32,
    /// In coarse units.
    wind: i32,
    noise_key: i32,
    limits_speed: bool,
}

impl Air {
    pub fn of(landscape: &Landscape) -> Self {
        let rules = landscape.rules();
        Self {
            gravity: fixed::speed(rules.gravity, 500),
            wind: (landscape.wind() << COARSE_SHIFT) / WIND_A_CELL,
            noise_key: landscape.state.dice(Purpose::Air, 0).bits().cast_signed(),
            limits_speed: rules.max_air_speed,
        }
    }

    fn speed_limit(self, traits: Traits) -> i32 {
        if self.limits_speed { traits.air_speed } else { MAX_SPEED }
    }
}

impl Traveller<'_> {
    /// A pixel's velocity in this frame.
    #[inline(always)]
    pub fn accelerate(&self, pixel: Pixel) -> [i32; 2] {
        let (Self { air, traits, .. }, grid) = (self, &self.landscape.grid);
        let ([x, y], [mut speed_x, mut speed_y]) = (pixel.cell(), pixel.velocity);
        speed_y += air.gravity;
        if traits.drag != 0 && grid.get(x, y + 1) < traits.weight {
            let noise = (pixel.id.cast_signed() ^ air.noise_key).wrapping_mul(STIR[0]);
            let noise = (noise ^ (noise >> 15)).wrapping_mul(STIR[1]);
            let drag = |speed: i32, wind: i32, noise: i32| {
                let air = wind + ((noise * TURBULENCE + (1 << 14)) >> 15);
                ((air - ((speed + COARSE_HALF) >> COARSE_SHIFT)) * traits.drag) >> DRAG_SHIFT
            };
            let wind = if air.wind != 0 && grid.background(x, y) == SKY { air.wind } else { 0 };
            speed_x += drag(speed_x, wind, noise >> 16);
            speed_y += drag(speed_y, 0, (noise ^ (noise << 16)) >> 16);
        }
        let limit = air.speed_limit(*traits);
        [speed_x.min(limit).max(-limit), speed_y.min(limit).max(-limit)]
    }
}

/// Everything that the vector code needs for one material in one frame.
pub(super) struct Course<'a> {
    air: Air,
    traits: Traits,
    grid: &'a Grid,
    /// Whether a background other than sky makes a difference.
    minds_shelter: bool,
}

/// What [`Course::fly`] leaves behind for each pixel of a block.
#[repr(C, align(64))]
pub(super) struct Wake {
    old_velocity: [Field; 2],
    window: Field,
    /// The bits of that window which must be clear.
    path: Field,
}

impl Wake {
    pub fn new() -> Self {
        let empty = [0; Block::CAPACITY];
        Self { old_velocity: [empty; 2], window: empty, path: empty }
    }

    /// The pixel as it was before it flew.
    #[inline(always)]
    pub fn recall(&self, block: &Block, slot: usize) -> Pixel {
        let pixel @ Pixel { position: [x, y], velocity: [speed_x, speed_y], .. } = block.get(slot);
        let velocity = [self.old_velocity[0][slot], self.old_velocity[1][slot]];
        Pixel { position: [x - speed_x, y - speed_y], velocity, ..pixel }
    }
}

impl<'a> Course<'a> {
    /// `None` for a material that reacts with thin air, and so never flies freely.
    pub fn new(Traveller { landscape, air, traits, reacts }: Traveller<'a>) -> Option<Self> {
        let (physics, grid) = (&landscape.physics, &landscape.grid);
        let meets_air =
            |trigger| (SKY..physics.classes.dense).any(|cell| reacts.with(cell, trigger));
        let minds_shelter = (air.wind != 0 && traits.drag != 0) || meets_air(Trigger::Position);
        let is_free = !reacts.with(SKY, Trigger::Position) && !meets_air(Trigger::Move);
        is_free.then_some(Self { air, traits, grid, minds_shelter })
    }

    /// Moves every pixel as if the sky were empty, and notes what must be clear for that to be right.
    #[inline(always)]
    pub fn fly<S: Simd>(&self, simd: S, block: &mut Block, wake: &mut Wake) {
        let all = |value: i32| S::i32s::splat(simd, value);
        let (limit, drag) = (self.air.speed_limit(self.traits), self.traits.drag);
        let columns = self.grid.clearance.columns() as i32;
        let never_clear = all(self.grid.clearance.windows().len() as i32 - 1);
        let shelter_bits = if self.minds_shelter { !0 } else { 0 };
        let last_step = Clearance::WINDOW as i32 - 1;

        for batch in 0..block.len().div_ceil(S::i32s::LEN).min(Block::CAPACITY / S::i32s::LEN) {
            let lanes = batch * S::i32s::LEN..(batch + 1) * S::i32s::LEN;
            let noise = (S::i32s::from_slice(simd, &block.id[lanes.clone()]) ^ self.air.noise_key)
                * STIR[0];
            let noise = (noise ^ (noise >> 15)) * STIR[1];
            let noise = [noise >> 16, (noise ^ (noise << 16)) >> 16];

            let (mut first, mut steps, mut strays) = ([all(0); 2], [all(0); 2], all(0));
            for axis in 0..2 {
                let (pull, wind, side, beneath) = match axis {
                    0 => (0, self.air.wind, self.grid.width, 0),
                    _ => (self.air.gravity, 0, self.grid.height, 1),
                };
                let old_speed = S::i32s::from_slice(simd, &block.velocity[axis][lanes.clone()]);
                let from = S::i32s::from_slice(simd, &block.position[axis][lanes.clone()]);
                let speed = old_speed + pull;
                let air = ((noise[axis] * TURBULENCE + (1 << 14)) >> 15) + wind;
                let speed = speed
                    + (((air - ((speed + COARSE_HALF) >> COARSE_SHIFT)) * drag) >> DRAG_SHIFT);
                let speed = speed.min(all(limit)).max(all(-limit));
                let to = from + speed;
                old_speed.store_slice(&mut wake.old_velocity[axis][lanes.clone()]);
                speed.store_slice(&mut block.velocity[axis][lanes.clone()]);
                to.store_slice(&mut block.position[axis][lanes.clone()]);

                // The box of cells that matter: the path, and the cell beneath its start.
                let (from, to) = ((from + HALF) >> SHIFT, (to + HALF) >> SHIFT);
                let (low, high) = (from.min(to), (from + beneath).max(to));
                first[axis] = low >> Clearance::BLOCK_SHIFT;
                steps[axis] = (high >> Clearance::BLOCK_SHIFT) - first[axis];
                // Negative if it leaves the landscape or the window.
                strays = strays | low | (all(side - 1) - high) | (all(last_step) - steps[axis]);
            }
            let window = strays.simd_lt(all(0)).select(never_clear, first[1] * columns + first[0]);
            let across = (all(2) << (steps[0] & last_step)) - 1;
            let down = ((all(0x10) << ((steps[1] & last_step) << 2)) - 1) & 0x1111;
            let path = across * down;
            window.store_slice(&mut wake.window[lanes.clone()]);
            (path | ((path << Clearance::SHELTER_SHIFT) & shelter_bits))
                .store_slice(&mut wake.path[lanes]);
        }
    }

    /// Lists the slots whose path is not known to be clear.
    pub fn find_hindered(&self, len: usize, wake: &Wake, slots: &mut Vec<u16>) {
        const GROUP: usize = 8;
        let windows = self.grid.clearance.windows();
        let Some(last) = windows.len().checked_sub(1) else { return };
        let groups =
            wake.window.as_chunks::<GROUP>().0.iter().zip(wake.path.as_chunks::<GROUP>().0);
        for (group, (window, path)) in groups.take(len.div_ceil(GROUP)).enumerate() {
            let obstacles = |lane: usize| {
                windows[window[lane].cast_unsigned() as usize & last] & path[lane].cast_unsigned()
            };
            // Asking once for a whole group saves branches.
            if (0..GROUP).fold(0, |any, lane| any | obstacles(lane)) != 0 {
                let mut lanes = (0..GROUP)
                    .fold(0_u32, |lanes, lane| lanes | u32::from(obstacles(lane) != 0) << lane);
                while lanes != 0 {
                    slots.push((group * GROUP) as u16 + lanes.trailing_zeros() as u16);
                    lanes &= lanes - 1;
                }
            }
        }
        // The last group may reach beyond the block's pixels.
        while slots.pop_if(|slot| usize::from(*slot) >= len).is_some() {}
    }
}
