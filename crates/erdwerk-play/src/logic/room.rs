//! Units keep out of each other.

use glam::DVec2;

use crate::body::Body;
use crate::space::{Contact, Pose, level, lifted};
use crate::{UnitId, World};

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
        self.space.around(body, pose, |index| {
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
}
