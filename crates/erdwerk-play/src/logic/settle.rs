//! A unit that was put somewhere, not driven there, finds the nearest free place.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::room::Obstacle;
use crate::body::Body;
use crate::space::{Contact, Pose, lifted};
use crate::{Ground, UnitId, World};

/// So many searches are remembered, for crowds of several objects or on several spots.
const MOST_SEARCHES: usize = 32;
/// The widest ring of a search, in the unit's own reaches. It lies beyond any crowd.
const WIDEST_RING: f64 = 1e12;

/// How far the search for room around one spot has got. The next unit of the object that is put
/// there goes on from here, and does not pass all the earlier ones again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    object: String,
    start: Pose,
    /// On flat ground: the ring's radius in the unit's reaches, and the next place on it.
    ring: (f64, u32),
    /// On a landscape: the ways that have not ended at a side yet, each with whether it leads
    /// right, and its next place.
    ways: Vec<(bool, Pose)>,
    /// Once both have, the next place on top of the others.
    top: Option<Pose>,
}

impl World {
    pub(crate) fn settle(&mut self, unit: UnitId, ground: &dyn Ground) -> Option<()> {
        self.state.units.get(unit).filter(|body| body.is_unsettled)?;
        self.state.units.get_mut(unit)?.is_unsettled = false;
        let body = self
            .state
            .units
            .get(unit)
            .filter(|body| body.ride.is_none() && !body.blueprint.is_fleeting())?;
        let start = between_sides(body, body.pose, ground);
        if let Some(pose) = self.room_at(unit, body, start, ground) {
            return self.put(unit, pose);
        }

        let (object, searches) = (&body.blueprint.id, &mut self.state.searches);
        let known = searches.iter().position(|old| old.start == start && old.object == *object);
        let mut search = known.map(|at| searches.remove(at)).unwrap_or_else(|| Search {
            object: object.clone(),
            start,
            ring: (1.0, 0),
            ways: vec![(true, start), (false, start)],
            top: None,
        });
        let pose = if self.state.is_side_on {
            self.room_beside(unit, body, &mut search, ground)
                .unwrap_or_else(|| self.room_above(unit, body, &mut search, ground))
        } else {
            self.room_around(unit, body, &mut search, ground)?
        };
        self.state.searches.truncate(MOST_SEARCHES - 1);
        self.state.searches.insert(0, search);
        self.put(unit, pose)
    }

    /// `start` if it is free, or what a small correction makes of it.
    fn room_at(&self, unit: UnitId, body: &Body, start: Pose, ground: &dyn Ground) -> Option<Pose> {
        if self.state.is_side_on {
            return self.standing_room(unit, body, start, ground).ok();
        }
        let pose = between_sides(body, self.nudged(unit, body, start, 4)?, ground);
        self.obstacle(unit, body, &pose).is_none().then_some(pose)
    }

    /// `pose`, lifted out of the ground, unless a unit is in the way before or after.
    fn standing_room(
        &self,
        unit: UnitId,
        body: &Body,
        pose: Pose,
        ground: &dyn Ground,
    ) -> Result<Pose, Obstacle<'_>> {
        let free = |pose: Pose| self.obstacle(unit, body, &pose).map_or(Ok(pose), Err);
        free(self.unburied(body, free(pose)?, ground))
    }

    /// On flat ground: the first free place on rings that grow fast enough to leave any crowd behind.
    fn room_around(
        &self,
        unit: UnitId,
        body: &Body,
        search: &mut Search,
        ground: &dyn Ground,
    ) -> Option<Pose> {
        let (reach, (radius, place)) = (body.blueprint.footprint.reach.max(0.05), &mut search.ring);
        while (1.0..WIDEST_RING).contains(radius) {
            // About one for each unit that fits on the ring.
            let places = (*radius * 3.0).clamp(24.0, 3600.0) as u32;
            while *place < places {
                let heading = f64::from(*place) * 360.0 / f64::from(places) - 90.0;
                let offset = lifted(Pose::new(DVec3::ZERO, heading).forward()) * *radius * reach;
                let pose = between_sides(body, search.start.moved(offset), ground);
                *place += 1;
                if self.obstacle(unit, body, &pose).is_none() {
                    return Some(pose);
                }
            }
            (*radius, *place) = (*radius * 1.05 + 0.5, 0);
        }
        None
    }

    /// On a landscape: the nearest free place to the left or right.
    fn room_beside(
        &self,
        unit: UnitId,
        body: &Body,
        search: &mut Search,
        ground: &dyn Ground,
    ) -> Option<Pose> {
        let (footprint, Search { start, ways, .. }) = (&body.blueprint.footprint, search);
        let distance = |pose: &Pose| (pose.position.x - start.position.x).abs();
        // Both ways go outwards past one unit after the other, and the nearer has the next turn.
        loop {
            ways.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
            let (leads_right, pose) = ways.first_mut()?;
            let other = match self.standing_room(unit, body, *pose, ground) {
                Ok(place) => return Some(place),
                Err(obstacle) => obstacle.body,
            };
            let way = if *leads_right { DVec2::X } else { DVec2::NEG_X };
            let far_end = other.blueprint.footprint.span(&other.pose, way).end;
            let depth = far_end - footprint.span(pose, way).start;
            *pose = pose.moved(lifted(Contact { normal: way, depth }.push()));
            if between_sides(body, *pose, ground) != *pose {
                ways.remove(0);
            }
        }
    }

    /// On a landscape: the lowest free place on top of the others.
    fn room_above(
        &self,
        unit: UnitId,
        body: &Body,
        search: &mut Search,
        ground: &dyn Ground,
    ) -> Pose {
        let pose = search.top.get_or_insert_with(|| self.unburied(body, search.start, ground));
        while let Some(Obstacle { body: other, .. }) = self.obstacle(unit, body, pose) {
            let top = other.blueprint.footprint.heights(&other.pose).end;
            let depth = top - body.blueprint.footprint.heights(pose).start;
            *pose = pose.moved(DVec3::Y * (depth + 1e-6));
        }
        *pose
    }
}

/// `pose`, moved in if the unit would stick out at a side of the ground.
fn between_sides(body: &Body, pose: Pose, ground: &dyn Ground) -> Pose {
    let Some((min, max)) = ground.extent() else { return pose };
    let span = body.blueprint.footprint.span(&pose, DVec2::X);
    pose.moved(DVec3::X * ((min.x - span.start).max(0.0) + (max.x - span.end).min(0.0)))
}
