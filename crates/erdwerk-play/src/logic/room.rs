//! Units keep out of each other.

use glam::{DVec2, DVec3};

use crate::body::Body;
use crate::space::{Contact, Pose, level, lifted};
use crate::{Ground, UnitId, World};

/// A unit that is in the way.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub id: UnitId,
    pub body: &'a Body,
    pub contact: Contact,
}

impl World {
    /// The unit that `body` would sink into deepest at `pose`.
    pub(super) fn obstacle(&self, unit: UnitId, body: &Body, pose: &Pose) -> Option<Obstacle<'_>> {
        let footprint = &body.blueprint.footprint;
        let mut deepest: Option<Obstacle> = None;
        self.space.along([level(pose.position); 2], footprint.reach, None, |index, _| {
            let Some((id, other)) =
                self.state.units.at(index).filter(|(id, other)| *id != unit && other.is_obstacle())
            else {
                return;
            };
            let Some(contact) = footprint.contact(pose, &other.blueprint.footprint, &other.pose)
            else {
                return;
            };
            if deepest.is_none_or(|old| (contact.depth, id) > (old.contact.depth, old.id)) {
                deepest = Some(Obstacle { id, body: other, contact });
            }
        });
        deepest.filter(|_| body.is_obstacle())
    }

    /// `pose`, moved out of `other` by the shortest way that the ground allows.
    pub(super) fn pushed_out(&self, body: &Body, pose: &Pose, other: &Body) -> Pose {
        let (own, theirs) = (&body.blueprint.footprint, &other.blueprint.footprint);
        match own.contact(pose, theirs, &other.pose) {
            Some(_) if self.state.is_side_on => {
                pose.moved(lifted(own.contact_along(DVec2::X, pose, theirs, &other.pose).push()))
            }
            Some(contact) => pose.moved(lifted(contact.push())),
            None => *pose,
        }
    }

    /// `pose` if it is free, or else a free one that a few pushes lead to.
    pub(super) fn nudged(
        &self,
        unit: UnitId,
        body: &Body,
        mut pose: Pose,
        pushes: u32,
    ) -> Option<Pose> {
        for _ in 0..=pushes {
            match self.obstacle(unit, body, &pose) {
                Some(obstacle) => pose = self.pushed_out(body, &pose, obstacle.body),
                None => return Some(pose),
            }
        }
        None
    }

    /// For a unit that has changed its shape: whoever can move makes way for it, and it makes way for the others.
    pub(super) fn claim_room(&mut self, unit: UnitId) -> Option<()> {
        let body = self.state.units.get(unit)?;
        let own = &body.blueprint.footprint;
        let near = self
            .space
            .list(level(body.pose.position), own.reach)
            .into_iter()
            .filter_map(|index| self.state.units.at(index));
        let touched = near.filter(|(id, other)| {
            *id != unit
                && own.contact(&body.pose, &other.blueprint.footprint, &other.pose).is_some()
        });
        let yielding: Vec<_> = touched
            .map(|(id, other)| if other.blueprint.object.movable { id } else { unit })
            .collect();
        for id in yielding {
            self.state.units.get_mut(id)?.is_unsettled = true;
        }
        Some(())
    }

    /// Moves a unit that was put somewhere, not driven there, to the nearest free place.
    pub(crate) fn settle(&mut self, unit: UnitId, ground: &dyn Ground) -> Option<()> {
        self.state.units.get(unit).filter(|body| body.is_unsettled)?;
        self.state.units.get_mut(unit)?.is_unsettled = false;
        let body = self
            .state
            .units
            .get(unit)
            .filter(|body| body.ride.is_none() && !body.blueprint.is_fleeting())?;
        let start = between_sides(body, body.pose, ground);
        let pose = if self.state.is_side_on {
            self.nearest_beside(unit, body, start, ground)
                .unwrap_or_else(|| self.stacked(unit, body, self.unburied(body, start, ground)))
        } else {
            let spacing = body.blueprint.footprint.reach.max(0.05);
            let further_off = rings().map(|offset| start.moved(offset * spacing));
            let places = self.nudged(unit, body, start, 4).into_iter().chain(further_off);
            places
                .map(|pose| between_sides(body, pose, ground))
                .find(|pose| self.obstacle(unit, body, pose).is_none())?
        };
        self.put(unit, pose)
    }

    /// On a landscape: the nearest free place at `start`, or to its left or right.
    fn nearest_beside(
        &self,
        unit: UnitId,
        body: &Body,
        start: Pose,
        ground: &dyn Ground,
    ) -> Option<Pose> {
        let footprint = &body.blueprint.footprint;
        let distance = |pose: &Pose| (pose.position.x - start.position.x).abs();
        // Two searches go outwards past one unit after the other, and the nearer has the next turn.
        let mut searches = vec![(DVec2::X, start), (DVec2::NEG_X, start)];
        loop {
            searches.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
            let (way, pose) = searches.first_mut()?;
            let mut place = *pose;
            let obstacle = self.obstacle(unit, body, &place).or_else(|| {
                place = self.unburied(body, place, ground);
                self.obstacle(unit, body, &place)
            });
            let Some(Obstacle { body: other, .. }) = obstacle else { return Some(place) };
            let far_end = other.blueprint.footprint.span(&other.pose, *way).end;
            let depth = far_end - footprint.span(pose, *way).start;
            *pose = pose.moved(lifted(Contact { normal: *way, depth }.push()));
            if between_sides(body, *pose, ground) != *pose {
                searches.remove(0);
            }
        }
    }

    /// `pose`, lifted onto the highest of the units that are above or below it.
    fn stacked(&self, unit: UnitId, body: &Body, pose: Pose) -> Pose {
        let own = &body.blueprint.footprint;
        let near = self.space.list(level(pose.position), own.reach).into_iter();
        let others = near
            .filter_map(|index| self.state.units.at(index))
            .filter(|(id, other)| *id != unit && other.is_obstacle());
        let depths = others.filter_map(|(_, other)| {
            let theirs = &other.blueprint.footprint;
            let overlaps = own.contact_along(DVec2::X, &pose, theirs, &other.pose).depth > 0.0;
            overlaps.then(|| theirs.heights(&other.pose).end - own.heights(&pose).start)
        });
        pose.moved(DVec3::Y * (depths.fold(0.0, f64::max) + 1e-6))
    }
}

/// `pose`, moved in if the unit would stick out at a side of the ground.
fn between_sides(body: &Body, pose: Pose, ground: &dyn Ground) -> Pose {
    let Some((min, max)) = ground.extent() else { return pose };
    let span = body.blueprint.footprint.span(&pose, DVec2::X);
    pose.moved(DVec3::X * ((min.x - span.start).max(0.0) + (max.x - span.end).min(0.0)))
}

/// Offsets that lead ever further out, fast enough to leave any crowd behind.
fn rings() -> impl Iterator<Item = DVec3> {
    let radii = std::iter::successors(Some(1.0), |radius| Some(radius * 1.05 + 0.5)).take(500);
    let spokes = 24;
    let direction =
        move |spoke| lifted(Pose::new(DVec3::ZERO, f64::from(spoke * 360 / spokes - 90)).forward());
    radii.flat_map(move |radius| (0..spokes).map(move |spoke| direction(spoke) * radius))
}
