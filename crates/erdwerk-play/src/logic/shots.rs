//! Shots on their way, and what they do where they strike.

use erdwerk_object::{Flight, ObjectType};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::guns::Discharge;
use crate::body::Body;
use crate::space::{Pose, bearing, level};
use crate::{EventKind, FRAME_SECONDS, Ground, UnitId, World};

/// A shell that has struck nothing after this many seconds is gone.
const LONGEST_FLIGHT: f64 = 120.0;
/// A decal lies on the ground this far below a hit, in metres.
const DECAL_DROP: f64 = 20.0;

/// A shell or a rocket in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Projectile {
    /// Shell or rocket.
    pub flight: Flight,
    /// Where it is.
    pub position: DVec3,
    /// In m/s.
    pub velocity: DVec3,
}

/// The line of a bullet or a beam in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// Bullet or beam.
    pub flight: Flight,
    /// Whether it comes from a repair device.
    pub repairs: bool,
    /// Where it left.
    pub from: DVec3,
    /// Where it ended.
    pub to: DVec3,
    /// The shooter's team.
    pub team: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Missile {
    pub projectile: Projectile,
    seconds_left: f64,
    shot: Shot,
}

/// What a shot does, fixed when it leaves: its gun may be gone by the time it strikes.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Shot {
    shooter: UnitId,
    team: i32,
    damage: f64,
    damage_type: Option<String>,
    blast_radius: f64,
    hit_effect: Option<String>,
    /// False for a beam's later frames, which only do damage.
    is_first_frame: bool,
}

impl World {
    pub(super) fn shoot(
        &mut self,
        shooter: UnitId,
        discharge: &Discharge,
        ground: &mut dyn Ground,
    ) {
        let Discharge { weapon, mark, team, from, direction, begins, share } = *discharge;
        let (gun, flight) = (&weapon.gun, weapon.flight);
        let (reach, speed) = (gun.range.max(from.distance(mark.point)), gun.projectile_speed);
        let shot = Shot {
            shooter,
            team,
            damage: gun.damage * share,
            damage_type: gun.damage_type.clone(),
            blast_radius: gun.blast_radius,
            hit_effect: gun.hit_effect.clone(),
            is_first_frame: begins,
        };
        if let Flight::Bullet | Flight::Beam = flight {
            let end = from + direction * reach;
            let to = self.strike(&shot, from, end, ground).unwrap_or(end);
            self.state.traces.push(Trace { flight, repairs: false, from, to, team });
        } else {
            let seconds_left =
                if flight == Flight::Shell { LONGEST_FLIGHT } else { (reach / speed).min(1e9) };
            let projectile = Projectile { flight, position: from, velocity: direction * speed };
            self.state.missiles.push(Missile { projectile, seconds_left, shot });
        }
    }

    pub(crate) fn fly_missiles(&mut self, ground: &mut dyn Ground) {
        let bottom = ground.extent().map_or(f64::MIN, |(min, _)| min.y);
        let mut missiles = std::mem::take(&mut self.state.missiles);
        missiles.retain_mut(|Missile { projectile, seconds_left, shot }| {
            let (from, seconds) = (projectile.position, seconds_left.min(FRAME_SECONDS));
            let pull = if projectile.flight == Flight::Shell {
                DVec3::NEG_Y * self.state.gravity * seconds
            } else {
                DVec3::ZERO
            };
            projectile.position += (projectile.velocity + pull / 2.0) * seconds;
            projectile.velocity += pull;
            *seconds_left -= FRAME_SECONDS;
            self.strike(shot, from, projectile.position, ground).is_none()
                && *seconds_left > 0.0
                && from.y >= bottom
        });
        self.state.missiles = missiles;
    }

    /// Strikes the ground or the first unit of another team on the segment, and returns where.
    fn strike(
        &mut self,
        shot: &Shot,
        from: DVec3,
        to: DVec3,
        ground: &mut dyn Ground,
    ) -> Option<DVec3> {
        let mut first: Option<(f64, UnitId)> = None;
        self.space.along([level(from), level(to)], 0.0, Some(shot.team), |index, _| {
            let Some((id, body)) = self.state.units.at(index) else {
                return;
            };
            let hit = body
                .blueprint
                .solid
                .cast(body.pose.local(from), body.pose.local(to))
                .map(|along| (along, id));
            if hit.is_some() && (first.is_none() || hit < first) {
                first = hit;
            }
        });
        let end = first.map_or(to, |(along, _)| from.lerp(to, along));
        let (at, victim) =
            ground.cast(from, end).map(|at| (at, None)).or(first.map(|(_, id)| (end, Some(id))))?;
        if shot.is_first_frame {
            self.report(
                shot.shooter,
                EventKind::Hit { at, victim, blast_radius: shot.blast_radius },
            );
            if shot.blast_radius > 0.0 {
                ground.blast(at, shot.blast_radius);
            }
            self.leave_effect(shot, Pose::new(at, bearing(to - from)), ground);
        }
        for unit in self.caught_in_blast(at, shot.blast_radius, victim).into_iter().chain(victim) {
            self.hurt(unit, shot.damage, shot.damage_type.as_deref());
        }
        Some(at)
    }

    fn caught_in_blast(&self, at: DVec3, radius: f64, but: Option<UnitId>) -> Vec<UnitId> {
        let near = if radius > 0.0 { self.space.list(level(at), radius) } else { Vec::new() };
        let near = near.into_iter().filter_map(|index| self.state.units.at(index));
        near.filter(|(id, body)| Some(*id) != but && body.distance_to(at) <= radius)
            .map(|(id, _)| id)
            .collect()
    }

    fn leave_effect(&mut self, shot: &Shot, mut pose: Pose, ground: &dyn Ground) -> Option<UnitId> {
        let effect = self
            .blueprints
            .get(shot.hit_effect.as_deref()?)
            .filter(|effect| effect.is_fleeting())?
            .clone();
        if effect.object.kind == ObjectType::Decal {
            pose.position = ground
                .cast(pose.position, pose.position - DVec3::Y * DECAL_DROP)
                .unwrap_or(pose.position);
        }
        Some(self.add(Body::new(effect, pose, shot.team, self.state.frame)))
    }
}
