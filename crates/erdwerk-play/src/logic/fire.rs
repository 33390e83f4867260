//! Fire and acid: what materials do to units, and flames that feed on materials.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::terrain::touched_points;
use crate::random::Purpose;
use crate::space::level;
use crate::world::require_position;
use crate::{EventKind, FRAME_SECONDS, Ground, UnitId, World};

/// Materials act on units every so many frames, as in Clonk.
const CONTACT_INTERVAL: u64 = 10;
/// Hit points per contact in a material with Corrosive=100, as in Clonk.
const ACID_DAMAGE: f64 = 100.0 / 15.0;
/// Hit points a second.
const FIRE_DAMAGE: f64 = 10.0;
/// How many frames a unit burns on after it has left the fire: 5 seconds.
const AFTERBURN: u64 = 180;

/// A flame takes a cell every so many frames.
const FEEDING_INTERVAL: u64 = 3;
/// It goes out after this many frames without fuel.
const STARVING: u64 = 36;
/// How far it reaches for fuel, in cells.
const FUEL_REACH: i32 = 3;
/// The chance that feeding lights another flame.
const SPREAD: f64 = 0.25;
/// In metres: how far flames keep apart, and how near they set units alight.
const FLAME_SIZE: f64 = 0.4;
const MOST_FLAMES: usize = 1024;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Flame {
    pub position: DVec3,
    until: u64,
}

impl World {
    /// Lights a flame. It feeds on inflammable ground, spreads, and sets units alight.
    ///
    /// Nothing happens if one burns there already, if 1,024 burn in all, or if `at` is out of range.
    pub fn ignite(&mut self, at: DVec3) {
        let flames = &mut self.state.flames;
        let is_clear = || {
            flames
                .iter()
                .all(|flame| flame.position.distance_squared(at) >= FLAME_SIZE * FLAME_SIZE)
        };
        if require_position(at).is_ok() && flames.len() < MOST_FLAMES && is_clear() {
            flames.push(Flame { position: at, until: self.state.frame + STARVING });
        }
    }

    pub(crate) fn suffer_ground(&mut self, unit: UnitId, ground: &dyn Ground) -> Option<()> {
        let frame =
            Some(self.state.frame).filter(|frame| frame.is_multiple_of(CONTACT_INTERVAL))?;
        let body = self.state.units.get(unit).filter(|body| body.is_exposed())?;
        let touched = touched_points(body, ground).map(|point| (point, ground.medium(point)));
        let corrosive = touched.iter().map(|(_, medium)| medium.corrosive).fold(0.0, f64::max);
        if touched.iter().any(|(_, medium)| medium.extinguisher) {
            if frame < std::mem::take(&mut self.state.units.get_mut(unit)?.alight_until) {
                self.report(unit, EventKind::Quenched);
            }
        } else if touched.iter().any(|(_, medium)| medium.incendiary) {
            self.set_alight(unit);
        }
        if frame < self.state.units.get(unit)?.alight_until {
            self.hurt(unit, FIRE_DAMAGE * FRAME_SECONDS * CONTACT_INTERVAL as f64, Some("fire"));
            touched
                .iter()
                .filter(|(_, medium)| medium.inflammable)
                .for_each(|(point, _)| self.ignite(*point));
        }
        self.hurt(unit, corrosive * ACID_DAMAGE, Some("acid"))
    }

    fn set_alight(&mut self, unit: UnitId) -> Option<()> {
        let frame = self.state.frame;
        if frame
            >= std::mem::replace(
                &mut self.state.units.get_mut(unit)?.alight_until,
                frame + AFTERBURN,
            )
        {
            self.report(unit, EventKind::Ignited);
        }
        Some(())
    }

    pub(crate) fn feed_flames(&mut self, ground: &mut dyn Ground) {
        let (frame, cell) = (self.state.frame, ground.cell_size().unwrap_or(0.1));
        if !frame.is_multiple_of(FEEDING_INTERVAL) {
            return;
        }
        for index in 0..self.state.flames.len() {
            let Flame { mut position, mut until } = self.state.flames[index];
            let side = if self.roll(index * 2, Purpose::Flame) < 0.5 { -cell } else { cell };
            let below = position - DVec3::Y * cell;
            if ground.medium(position).extinguisher {
                until = 0;
            } else if let Some(fuel) = around(position, side).find(|point| ground.burn(*point)) {
                (position, until) = (fuel, frame + STARVING);
                let beside = fuel + DVec3::X * side.signum() * FLAME_SIZE * 1.5;
                if self.roll(index * 2 + 1, Purpose::Flame) < SPREAD
                    && ground.medium(beside).inflammable
                {
                    self.ignite(beside);
                }
            } else if !ground.medium(below).solid {
                position = below;
            }
            self.state.flames[index] = Flame { position, until };
            self.light_units_at(position, ground);
        }
        self.state.flames.retain(|flame| frame < flame.until);
    }

    fn light_units_at(&mut self, flame: DVec3, ground: &dyn Ground) {
        for index in self.space.list(level(flame), FLAME_SIZE) {
            let Some((unit, body)) = self.state.units.at(index) else { continue };
            let is_wet = || {
                touched_points(body, ground).iter().any(|point| ground.medium(*point).extinguisher)
            };
            if body.distance_to(flame) <= FLAME_SIZE && !is_wet() {
                self.set_alight(unit);
            }
        }
    }
}

/// The cells around a point, nearest first. Upper ones go before lower ones, so that fire stays on the surface.
fn around(centre: DVec3, side: f64) -> impl Iterator<Item = DVec3> {
    let ring = move |ring: i32| {
        let cells =
            (-ring..=ring).flat_map(move |down| (-ring..=ring).map(move |aside| (aside, down)));
        let edge = cells.filter(move |(aside, down)| aside.abs().max(down.abs()) == ring);
        edge.map(move |(aside, down)| {
            centre + DVec3::new(f64::from(aside) * side, f64::from(-down) * side.abs(), 0.0)
        })
    };
    (0..=FUEL_REACH).flat_map(ring)
}
