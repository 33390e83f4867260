//! Gravity, drag and free flight: once for one pixel, and once for a block in vector lanes.
//!
//! The two must agree bit for bit. Switching vector code off runs the first alone, which is how
//! the tests compare them.

use std::ops::Range;

use erdwerk_material::Trigger;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::obstructed::{Obstructed, SHELTERED};
use super::store::{Batch, Block, Field};
use super::travel::Mover;
use super::{HEADROOM, Pixel};
use crate::Landscape;
use crate::fixed::{self, HALF, MAX_SPEED, ONE, SHIFT};
use crate::grid::{Clearance, Grid};
use crate::physics::{FULL_DRAG, Properties, Reactivity, SKY};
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
    pub wind: i32,
    noise_key: i32,
    /// With a pixel's identity, it seeds the chances of a collision.
    pub contact_key: u64,
    limits_speed: bool,
}

impl Air {
    pub(crate) fn of(landscape: &Landscape) -> Self {
        let rules = landscape.rules();
        Self {
            gravity: fixed::speed(rules.gravity, 500),
            wind: (landscape.wind() << COARSE_SHIFT) / WIND_A_CELL,
            noise_key: landscape.state.rng(Purpose::Air, 0).next_u32().cast_signed(),
            contact_key: landscape.state.rng(Purpose::Contact, 0).next_u64(),
            limits_speed: rules.max_air_speed,
        }
    }

    #[inline(always)]
    pub(super) fn speed_limit(self, properties: Properties) -> i32 {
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

/// As many pixels as a vector holds.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    simd: S,
    id: S::i32s,
    position: [S::i32s; 2],
    velocity: [S::i32s; 2],
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn load(simd: S, Batch { id, position, velocity }: &Batch, first: usize) -> Self {
        let load = |field: &Field| S::i32s::from_slice(simd, &field[first..first + S::i32s::LEN]);
        let (position, velocity) =
            ([load(&position[0]), load(&position[1])], [load(&velocity[0]), load(&velocity[1])]);
        Self { simd, id: load(id), position, velocity }
    }

    #[inline(always)]
    fn store(self, batch: &mut Batch, first: usize) {
        for axis in 0..2 {
            self.position[axis].store_slice(&mut batch.position[axis][first..first + S::i32s::LEN]);
            self.velocity[axis].store_slice(&mut batch.velocity[axis][first..first + S::i32s::LEN]);
        }
    }

    #[inline(always)]
    fn cell(self) -> [S::i32s; 2] {
        [(self.position[0] + HALF) >> SHIFT, (self.position[1] + HALF) >> SHIFT]
    }

    /// These pixels in the lanes of `is_kept`, and `others` in the rest.
    #[inline(always)]
    fn or_else(mut self, is_kept: S::mask32s, others: Self) -> Self {
        for axis in 0..2 {
            self.position[axis] = is_kept.select(self.position[axis], others.position[axis]);
            self.velocity[axis] = is_kept.select(self.velocity[axis], others.velocity[axis]);
        }
        self
    }

    /// A frame later, if nothing is in the way.
    #[inline(always)]
    fn flown(mut self, air: Air, properties: Properties, wind: S::i32s, drag: S::i32s) -> Self {
        let simd = self.simd;
        let (all, limit) = (|value: i32| S::i32s::splat(simd, value), air.speed_limit(properties));
        let noise = (self.id ^ air.noise_key) * NOISE_FACTORS[0];
        let noise = (noise ^ (noise >> 15)) * NOISE_FACTORS[1];
        let noise = [noise >> 16, (noise ^ (noise << 16)) >> 16];
        for axis in 0..2 {
            let speed = self.velocity[axis] + [0, air.gravity][axis];
            let air = ((noise[axis] * TURBULENCE + (1 << 14)) >> 15) + [wind, all(0)][axis];
            let speed =
                speed + (((air - ((speed + COARSE_HALF) >> COARSE_SHIFT)) * drag) >> DRAG_SHIFT);
            self.velocity[axis] = speed.min(all(limit)).max(all(-limit));
            self.position[axis] += self.velocity[axis];
        }
        self
    }
}

/// Everything that the vector code needs for one material in one frame.
pub(super) struct VectorFlight<'a> {
    level: Level,
    air: Air,
    properties: Properties,
    reacts: &'a Reactivity,
    grid: &'a Grid,
    clearance: &'a Clearance,
    /// The rows in which there is nothing to look up.
    open_sky: Range<i32>,
    /// Whether a background other than sky makes a difference.
    needs_background: bool,
    /// Whether a contact puts a pixel in the middle of its cell.
    is_centred: bool,
}

impl<'a> VectorFlight<'a> {
    /// `None` if vector code is off, and for a material that reacts with thin air, and so never flies freely.
    pub(crate) fn new(Mover { landscape, air, properties, reacts }: Mover<'a>) -> Option<Self> {
        let (physics, grid) = (&landscape.physics, &landscape.grid);
        let meets_air =
            |trigger| (SKY..physics.classes.dense).any(|cell| reacts.with(cell, trigger));
        let needs_background =
            (air.wind != 0 && properties.drag != 0) || meets_air(Trigger::Position);
        let is_free = !reacts.with(SKY, Trigger::Position) && !meets_air(Trigger::Move);
        let clearance = &landscape.clearance;
        let open_sky =
            if grid.is_top_open() { -HEADROOM } else { 0 }..clearance.skyline().min(grid.height);
        is_free.then_some(Self {
            level: landscape.workers.simd?,
            air,
            properties,
            reacts,
            grid,
            clearance,
            open_sky,
            needs_background,
            is_centred: physics.game.contact_centres_pixel,
        })
    }

    /// Moves the pixels whose path the clearance map shows to be clear, and lists the others.
    #[inline(never)]
    pub(crate) fn fly(&self, block: &mut Block, next: Option<&Block>, obstructed: &mut Obstructed) {
        dispatch!(self.level, simd => self.fly_in_lanes(simd, block, next, obstructed));
    }

    #[inline(always)]
    fn fly_in_lanes<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        next: Option<&Block>,
        obstructed: &mut Obstructed,
    ) {
        obstructed.clear();
        let all = |value: i32| S::i32s::splat(simd, value);
        let (air, properties) = (self.air, self.properties);
        let (last_column, open_sky) = (self.grid.width - 1, self.open_sky.clone());
        for (number, batch) in block.batches_mut().iter_mut().enumerate() {
            if let Some(next) = next {
                next.prefetch(simd, number);
            }
            for first in (0..Batch::LEN).step_by(S::i32s::LEN) {
                let before = Lanes::load(simd, batch, first);
                let mut after = before.flown(air, properties, all(air.wind), all(properties.drag));
                // The path matters, and so does the cell beneath its start.
                let ([x, y], [to_x, to_y]) = (before.cell(), after.cell());
                let (low, high) = ([x.min(to_x), y.min(to_y)], [x.max(to_x), (y + 1).max(to_y)]);
                // Negative in the lanes that are not in the open sky.
                let beside = low[0] | (all(last_column) - high[0]);
                let outside =
                    beside | (low[1] - open_sky.start) | (all(open_sky.end - 1) - high[1]);
                if outside.simd_lt(all(0)).any_true() {
                    let is_obstructed = outside.simd_lt(all(0)) & self.look_up(simd, low, high);
                    after = before.or_else(is_obstructed, after);
                    obstructed.add(number * Batch::LEN + first, is_obstructed.to_bitmask());
                }
                after.store(batch, first);
            }
        }
        obstructed.cut_to(block.len());
    }

    /// Moves those of the listed pixels that go at most one cell, and meet nothing or slip down a wall.
    ///
    /// The others stay listed, with their new velocity.
    #[inline(never)]
    pub(crate) fn creep(&self, block: &mut Block, obstructed: &mut Obstructed) {
        dispatch!(self.level, simd => self.creep_in_lanes(simd, block, obstructed));
    }

    #[inline(always)]
    fn creep_in_lanes<S: Simd>(&self, simd: S, block: &mut Block, obstructed: &mut Obstructed) {
        obstructed.clear();
        let all = |value: i32| S::i32s::splat(simd, value);
        let (first_met, first_wall) =
            (all(self.reacts.first_met.into()), all(self.reacts.first_wall));
        let fastest_without_bounce = if self.properties.splash_rate == 0 { MAX_SPEED } else { ONE };
        let (air, properties) = (self.air, self.properties);
        for (number, batch) in block.batches_mut().iter_mut().enumerate() {
            for first in (0..Batch::LEN).step_by(S::i32s::LEN) {
                let slots = number * Batch::LEN + first..number * Batch::LEN + first + S::i32s::LEN;
                let state = S::i32s::from_slice(simd, &obstructed.state[slots.clone()]);
                let is_free = state.simd_eq(all(0));
                if is_free.all_true() {
                    continue;
                }
                all(0).store_slice(&mut obstructed.state[slots.clone()]);
                let load =
                    |row: usize| S::i32s::from_slice(simd, &obstructed.around[row][slots.clone()]);
                let rows = [load(0), load(1), load(2)];
                let (own, beneath) = ((rows[1] >> 8) & 0xFF, (rows[2] >> 8) & 0xFF);
                let wind = state.simd_eq(all(SHELTERED)).select(all(0), all(air.wind));
                let is_borne = beneath.simd_ge(all(properties.weight.into()));
                let before = Lanes::load(simd, batch, first);
                let after = before.flown(
                    air,
                    properties,
                    wind,
                    is_borne.select(all(0), all(properties.drag)),
                );

                let ([x, y], [to_x, to_y]) = (before.cell(), after.cell());
                let (column, row) = (to_x - x + 1, to_y - y + 1);
                let is_far = (column | row | (all(2) - column) | (all(2) - row)).simd_lt(all(0));
                let level_or_lower = row.simd_eq(all(1)).select(rows[1], rows[2]);
                let three = row.simd_eq(all(0)).select(rows[0], level_or_lower);
                let target = (three >> ((column & 3) << 3)) & 0xFF;
                let is_stopped = is_free | is_far | own.max(target).simd_ge(first_met);
                let slips = !(is_free | is_far)
                    & target.simd_ge(first_wall)
                    & own.max(beneath).simd_lt(first_met)
                    & after.velocity[1].simd_le(all(fastest_without_bounce));
                let stays = is_stopped & !slips;
                let moved = self.slipped(before).or_else(slips, after);
                before.or_else(stays, moved).store(batch, first);
                after.velocity[0].store_slice(&mut obstructed.velocity[0][slots.clone()]);
                after.velocity[1].store_slice(&mut obstructed.velocity[1][slots.clone()]);
                obstructed.add(slots.start, (stays & !is_free).to_bitmask());
            }
        }
    }

    /// After a contact with nothing beneath, a pixel is one cell lower and has stopped.
    #[inline(always)]
    fn slipped<S: Simd>(&self, pixels: Lanes<S>) -> Lanes<S> {
        let (all, [x, y]) = (|value: i32| S::i32s::splat(pixels.simd, value), pixels.cell());
        let (column, stopped) = match self.is_centred {
            true => (x << SHIFT, 0),
            false => (pixels.position[0], -self.air.gravity),
        };
        Lanes { position: [column, (y + 1) << SHIFT], velocity: [all(0), all(stopped)], ..pixels }
    }

    /// The lanes whose box of cells the clearance map does not show to be clear.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, low: [S::i32s; 2], high: [S::i32s; 2]) -> S::mask32s {
        let all = |value: i32| S::i32s::splat(simd, value);
        let (windows, last_step) = (self.clearance.windows(), Clearance::WINDOW as i32 - 1);
        let Some(never_clear) = windows.len().checked_sub(1) else { return all(0).simd_eq(all(0)) };
        let (mut first, mut steps, mut strays) = ([all(0); 2], [all(0); 2], all(0));
        for (axis, side) in [self.grid.width, self.grid.height].into_iter().enumerate() {
            let (low, high) = (low[axis], high[axis]);
            first[axis] = low >> Clearance::BLOCK_SHIFT;
            steps[axis] = (high >> Clearance::BLOCK_SHIFT) - first[axis];
            // Negative if it leaves the landscape or the window.
            strays = strays | low | (all(side - 1) - high) | (all(last_step) - steps[axis]);
        }
        let window = first[1] * self.clearance.columns() as i32 + first[0];
        let window = strays.simd_lt(all(0)).select(all(never_clear as i32), window);
        let across = (all(2) << (steps[0] & last_step)) - 1;
        let down = ((all(0x10) << ((steps[1] & last_step) << 2)) - 1) & 0x1111;
        let path = across * down;
        let path =
            if self.needs_background { path | (path << Clearance::BACKGROUND_SHIFT) } else { path };
        let mut entries = Field::default();
        window.store_slice(&mut entries[..S::i32s::LEN]);
        for entry in &mut entries[..S::i32s::LEN] {
            *entry = windows[entry.cast_unsigned() as usize & never_clear].cast_signed();
        }
        !(S::i32s::from_slice(simd, &entries[..S::i32s::LEN]) & path).simd_eq(all(0))
    }
}
