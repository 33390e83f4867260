//! Gravity, drag and free flight: once for one pixel, and once for a block in vector lanes.
//!
//! The two must agree bit for bit. Switching vector code off runs the first alone, which is how
//! the tests compare them.

use std::ops::Range;

use erdwerk_material::Trigger;
use fearless_simd::prelude::*;

use super::Pixel;
use super::store::{Batch, Block, Field};
use super::travel::Mover;
use crate::Landscape;
use crate::fixed::{self, HALF, MAX_SPEED, SHIFT};
use crate::grid::{Clearance, Grid};
use crate::physics::{FULL_DRAG, Properties, SKY};
use crate::random::Purpose;

/// Drag works on speeds in 1/256 cell a frame, to stay within 32 bits.
const COARSE_SHIFT: u32 = 8;
const COARSE_HALF: i32 = 1 << (COARSE_SHIFT - 1);
const DRAG_SHIFT: u32 = FULL_DRAG.ilog2() - COARSE_SHIFT;
/// The air's speed varies by this much on each axis, in coarse units.
const TURBULENCE: i32 = 600;
/// The wind that moves the air by one cell a frame.
const WIND_A_CELL: i32 = 15;
const NOISE_FACTORS: [i32; 2] = [0x7FEB_352D, 0x846C_A68B_u32.cast_signed()];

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
    pub(crate) fn of(landscape: &Landscape) -> Self {
        let rules = landscape.rules();
        Self {
            gravity: fixed::speed(rules.gravity, 500),
            wind: (landscape.wind() << COARSE_SHIFT) / WIND_A_CELL,
            noise_key: landscape.state.rng(Purpose::Air, 0).next_u32().cast_signed(),
            limits_speed: rules.max_air_speed,
        }
    }

    fn speed_limit(self, properties: Properties) -> i32 {
        if self.limits_speed { properties.air_speed } else { MAX_SPEED }
    }
}

impl Mover<'_> {
    /// A pixel's velocity in this frame.
    #[inline(always)]
    pub(crate) fn accelerate(&self, pixel: Pixel) -> [i32; 2] {
        let (Self { air, properties, .. }, grid) = (self, &self.landscape.grid);
        let ([x, y], [mut speed_x, mut speed_y]) = (pixel.cell(), pixel.velocity);
        speed_y += air.gravity;
        if properties.drag != 0 && grid.get(x, y + 1) < properties.weight {
            let noise = (pixel.id.cast_signed() ^ air.noise_key).wrapping_mul(NOISE_FACTORS[0]);
            let noise = (noise ^ (noise >> 15)).wrapping_mul(NOISE_FACTORS[1]);
            let drag = |speed: i32, wind: i32, noise: i32| {
                let air = wind + ((noise * TURBULENCE + (1 << 14)) >> 15);
                ((air - ((speed + COARSE_HALF) >> COARSE_SHIFT)) * properties.drag) >> DRAG_SHIFT
            };
            let wind = if air.wind != 0 && grid.background(x, y) == SKY { air.wind } else { 0 };
            speed_x += drag(speed_x, wind, noise >> 16);
            speed_y += drag(speed_y, 0, (noise ^ (noise << 16)) >> 16);
        }
        let limit = air.speed_limit(*properties);
        [speed_x.min(limit).max(-limit), speed_y.min(limit).max(-limit)]
    }
}

/// Everything that the vector code needs for one material in one frame.
pub(super) struct VectorFlight<'a> {
    air: Air,
    properties: Properties,
    grid: &'a Grid,
    /// Whether a background other than sky makes a difference.
    needs_background: bool,
}

/// What [`VectorFlight::fly`] leaves behind for one batch.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct FlightRecord {
    old_velocity: [Field; 2],
    window: Field,
    /// The bits of that window which must be clear.
    path: Field,
}

/// The same for a block.
pub(super) struct FlightRecords([FlightRecord; Block::BATCHES]);

impl FlightRecords {
    pub(crate) fn new() -> Self {
        Self([FlightRecord::default(); Block::BATCHES])
    }

    /// The pixel as it was before it flew.
    #[inline(always)]
    pub(crate) fn recall(&self, block: &Block, slot: usize) -> Pixel {
        let pixel @ Pixel { position: [x, y], velocity: [speed_x, speed_y], .. } = block.get(slot);
        let (old, lane) = (&self.0[slot / Batch::LEN].old_velocity, slot % Batch::LEN);
        Pixel {
            position: [x - speed_x, y - speed_y],
            velocity: [old[0][lane], old[1][lane]],
            ..pixel
        }
    }
}

impl<'a> VectorFlight<'a> {
    /// `None` for a material that reacts with thin air, and so never flies freely.
    pub(crate) fn new(Mover { landscape, air, properties, reacts }: Mover<'a>) -> Option<Self> {
        let (physics, grid) = (&landscape.physics, &landscape.grid);
        let meets_air =
            |trigger| (SKY..physics.classes.dense).any(|cell| reacts.with(cell, trigger));
        let needs_background =
            (air.wind != 0 && properties.drag != 0) || meets_air(Trigger::Position);
        let is_free = !reacts.with(SKY, Trigger::Position) && !meets_air(Trigger::Move);
        is_free.then_some(Self { air, properties, grid, needs_background })
    }

    /// Moves every pixel as if the sky were empty, and notes what must be clear for that to be right.
    #[inline(always)]
    pub(crate) fn fly<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        next: Option<&Block>,
        records: &mut FlightRecords,
    ) {
        for (number, (batch, record)) in
            block.batches_mut().iter_mut().zip(&mut records.0).enumerate()
        {
            if let Some(next) = next {
                next.prefetch(simd, number);
            }
            for vector in 0..Batch::LEN / S::i32s::LEN {
                self.fly_lanes(
                    simd,
                    batch,
                    record,
                    vector * S::i32s::LEN..(vector + 1) * S::i32s::LEN,
                );
            }
        }
    }

    #[inline(always)]
    fn fly_lanes<S: Simd>(
        &self,
        simd: S,
        batch: &mut Batch,
        record: &mut FlightRecord,
        lanes: Range<usize>,
    ) {
        let all = |value: i32| S::i32s::splat(simd, value);
        let (limit, drag) = (self.air.speed_limit(self.properties), self.properties.drag);
        let columns = self.grid.clearance.columns() as i32;
        let never_clear = all(self.grid.clearance.windows().len() as i32 - 1);
        let background_bits = if self.needs_background { !0 } else { 0 };
        let last_step = Clearance::WINDOW as i32 - 1;

        let noise = (S::i32s::from_slice(simd, &batch.id[lanes.clone()]) ^ self.air.noise_key)
            * NOISE_FACTORS[0];
        let noise = (noise ^ (noise >> 15)) * NOISE_FACTORS[1];
        let noise = [noise >> 16, (noise ^ (noise << 16)) >> 16];

        let (mut first, mut steps, mut strays) = ([all(0); 2], [all(0); 2], all(0));
        for axis in 0..2 {
            let (pull, wind, side, beneath) = match axis {
                0 => (0, self.air.wind, self.grid.width, 0),
                _ => (self.air.gravity, 0, self.grid.height, 1),
            };
            let old_speed = S::i32s::from_slice(simd, &batch.velocity[axis][lanes.clone()]);
            let from = S::i32s::from_slice(simd, &batch.position[axis][lanes.clone()]);
            let speed = old_speed + pull;
            let air = ((noise[axis] * TURBULENCE + (1 << 14)) >> 15) + wind;
            let speed =
                speed + (((air - ((speed + COARSE_HALF) >> COARSE_SHIFT)) * drag) >> DRAG_SHIFT);
            let speed = speed.min(all(limit)).max(all(-limit));
            let to = from + speed;
            old_speed.store_slice(&mut record.old_velocity[axis][lanes.clone()]);
            speed.store_slice(&mut batch.velocity[axis][lanes.clone()]);
            to.store_slice(&mut batch.position[axis][lanes.clone()]);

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
        window.store_slice(&mut record.window[lanes.clone()]);
        (path | ((path << Clearance::BACKGROUND_SHIFT) & background_bits))
            .store_slice(&mut record.path[lanes]);
    }

    /// Lists the slots whose path is not known to be clear.
    pub(crate) fn find_obstructed(
        &self,
        len: usize,
        records: &FlightRecords,
        slots: &mut Vec<u16>,
    ) {
        let windows = self.grid.clearance.windows();
        let Some(last) = windows.len().checked_sub(1) else { return };
        for (batch, FlightRecord { window, path, .. }) in
            records.0[..len.div_ceil(Batch::LEN)].iter().enumerate()
        {
            let mut lanes = 0_u32;
            for (window, path) in window.iter().zip(path).rev() {
                let obstacles =
                    windows[window.cast_unsigned() as usize & last] & path.cast_unsigned();
                lanes = lanes * 2 + u32::from(obstacles != 0);
            }
            while lanes != 0 {
                slots.push((batch * Batch::LEN) as u16 + lanes.trailing_zeros() as u16);
                lanes &= lanes - 1;
            }
        }
        // The last batch may reach beyond the block's pixels.
        while slots.pop_if(|slot| usize::from(*slot) >= len).is_some() {}
    }
}
