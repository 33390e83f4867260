//! Damage, repair, death and wrecks.

use erdwerk_object::{Interval, NodeRole, ObjectType};

use crate::body::Body;
use crate::order::ensure;
use crate::random::Purpose;
use crate::{EventKind, Refusal, UnitId, World};

/// Hit points this near to a whole number are that number, so that a beam's shares add up to its damage.
const ROUNDING: f64 = 1e-6;

impl World {
    /// Deals damage, which the unit's armour for that type multiplies. One that is not vulnerable takes none.
    ///
    /// Fails if the unit is gone, or if `amount` is negative or not finite.
    pub fn damage(
        &mut self,
        unit: UnitId,
        amount: f64,
        damage_type: Option<&str>,
    ) -> Result<(), Refusal> {
        self.state.units.get(unit).ok_or(Refusal::Gone)?;
        ensure(amount >= 0.0 && amount.is_finite(), Refusal::BadNumber("the amount"))?;
        self.hurt(unit, amount.min(Interval::LARGEST * Interval::LARGEST), damage_type);
        Ok(())
    }

    pub(super) fn hurt(
        &mut self,
        unit: UnitId,
        amount: f64,
        damage_type: Option<&str>,
    ) -> Option<()> {
        let frame = self.state.frame;
        let body = self
            .state
            .units
            .get_mut(unit)
            .filter(|body| body.blueprint.object.vulnerable && body.is_working())?;
        let armour = damage_type
            .and_then(|kind| body.blueprint.object.armor_mapping.get(kind))
            .unwrap_or(&1.0);
        let amount = Some((amount * armour).min(body.hit_points)).filter(|amount| *amount > 0.0)?;
        let left = body.hit_points - amount;
        let left = if (left - left.round()).abs() <= ROUNDING { left.round() } else { left };
        (body.hit_points, body.hit_until) = (left, frame + body.blueprint.frames("hit"));
        let is_destructible = body.blueprint.object.destructible;
        self.report(unit, EventKind::Damaged { amount, left });
        if left == 0.0 && is_destructible {
            self.destroy(unit);
        } else if left == 0.0 {
            self.report(unit, EventKind::Disabled);
        }
        Some(())
    }

    fn destroy(&mut self, unit: UnitId) -> Option<()> {
        self.report(unit, EventKind::Destroyed);
        self.shed_riders(unit, |role| !matches!(role, NodeRole::Turret(_)));
        if self.state.units.get(unit)?.seat().is_some() {
            self.eject(unit);
        }
        let body = self.state.units.get_mut(unit)?;
        // At least a frame, in which its attackers see that it is finished.
        body.dies_at = Some(self.state.frame + body.blueprint.frames("die").max(2));
        (body.errand, body.duty) = (None, None);
        Some(())
    }

    pub(super) fn heal(&mut self, unit: UnitId, amount: f64) -> Option<()> {
        let body = self
            .state
            .units
            .get_mut(unit)
            .filter(|body| body.is_hurt() && body.dies_at.is_none())?;
        let object = &body.blueprint.object;
        body.hit_points =
            (body.hit_points + amount * object.repair_multiplier).min(object.hit_points.into());
        body.repair_until = self.state.frame + 1;
        if !body.is_hurt() {
            self.report(unit, EventKind::Repaired);
        }
        Some(())
    }

    /// Ends what ends with time: a dying unit becomes a wreck, and an effect or a decal goes.
    pub(crate) fn age(&mut self, unit: UnitId) -> Option<()> {
        let (body, frame) = (self.state.units.get(unit)?, self.state.frame);
        let ends_at =
            if body.blueprint.is_fleeting() { Some(body.new_until) } else { body.dies_at };
        if ends_at.is_none_or(|end| frame < end) {
            return Some(());
        }
        let wreckages = &body.blueprint.object.wreckages;
        let picked = wreckages
            .get((self.roll(unit.index(), Purpose::Wreckage) * wreckages.len() as f64) as usize);
        let wreckage = picked
            .and_then(|id| self.blueprints.get(id))
            .filter(|wreckage| wreckage.object.kind == ObjectType::Wreckage);
        let Some(wreckage) = wreckage.cloned() else {
            self.remove(unit);
            return None;
        };
        self.shed_riders(unit, |_| true);
        self.report(unit, EventKind::Wrecked { wreckage: wreckage.id.clone() });
        let body = self.state.units.get_mut(unit)?;
        *body = Body { ride: body.ride, ..Body::new(wreckage, body.pose, body.team, frame) };
        self.reindex(unit);
        self.claim_room(unit)
    }
}
