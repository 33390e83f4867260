//! Installing turrets.

use erdwerk_object::{NodeRole, ObjectType};

use crate::body::{Body, Ride};
use crate::order::ensure;
use crate::{EventKind, Refusal, UnitId, World};

/// Turrets on turrets stack no higher.
pub(crate) const DEEPEST_RIDE: usize = 16;

impl World {
    /// Installs a turret in a slot that is free or holds a wreck. The turret is a unit of its own, of the same team.
    ///
    /// Fails if the carrier is destroyed, if the slot is taken, or if `turret_mapping` does not allow this.
    pub fn install(&mut self, unit: UnitId, turret: &str, slot: u32) -> Result<UnitId, Refusal> {
        let (carrier, blueprint, role) =
            (self.intact(unit)?, self.blueprint(turret)?, NodeRole::Turret(slot));
        let object = &carrier.blueprint.object;
        ensure(slot < object.num_turrets, Refusal::NoSuchSlot(slot))?;
        let is_mapped =
            object.turret_mapping.iter().any(|row| row.turret == turret && row.slot == slot);
        let mut below =
            std::iter::successors(carrier.ride, |ride| self.state.units.get(ride.carrier)?.ride);
        let fits =
            is_mapped && blueprint.object.is_turret() && below.nth(DEEPEST_RIDE - 1).is_none();
        ensure(fits, Refusal::WrongTurret(turret.into(), slot))?;
        let old = carrier.rider(role);
        let is_wreck =
            |old| self.state.units.get(old).is_some_and(|old| old.is(ObjectType::Wreckage));
        ensure(old.is_none_or(is_wreck), Refusal::SlotTaken(slot))?;

        let pose = carrier.pose.of_node(&carrier.blueprint.geometry.place(role));
        let body = Body {
            ride: Some(Ride::new(unit, role)),
            ..Body::new(blueprint, pose, carrier.team, self.state.frame)
        };
        old.into_iter().for_each(|old| self.remove(old));
        let turret = self.add(body);
        self.state.units.get_mut(unit).ok_or(Refusal::Gone)?.riders.push((role, turret));
        self.report(unit, EventKind::Installed { turret, slot });
        Ok(turret)
    }
}
