//! Carries out actions.

use erdwerk_landscape::Digger;
use erdwerk_play::{Order, Refusal, Spawn, UnitId};
use erdwerk_source::{Code, wording};

use super::check::material_named;
use super::{Simulation, pixels_per_metre};
use crate::action::circle;
use crate::codes::{LIMIT, REFUSED};
use crate::ground::on_ground;
use crate::{SceneRules, StepAction};

/// Casting stops short of this many loose pixels, which take about 1 GB.
const MAX_LOOSE: u64 = 32_000_000;

/// Why an action was not carried out. The state is then as it was.
enum Cause {
    Refused(String),
    Limit(String),
}

impl From<Refusal> for Cause {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.to_string())
    }
}

impl Simulation {
    /// Runs those of this frame's steps that have not had their turn.
    pub(super) fn run_due_steps(&mut self) {
        let frame = self.frame();
        while let Some(number) = self.schedule.take_turn(&self.scene.steps, frame) {
            let action = self.scene.steps[number].action.clone();
            if let Err((code, cause)) = self.perform(&action) {
                self.report(code, Some(number), cause);
            }
            self.replayed.extend((number >= self.first_recorded).then_some(number));
            self.handle_events(Some(number));
        }
        self.next_step = self.scene.steps.len();
    }

    /// Carries out an action, or says why not.
    pub(super) fn perform(&mut self, action: &StepAction) -> Result<(), (&'static Code, String)> {
        let outcome = if action.is_for_units() {
            self.command(action)
        } else {
            self.change_landscape(action)
        };
        outcome.map_err(|cause| {
            let (code, cause) = match cause {
                Cause::Refused(cause) => (&REFUSED, cause),
                Cause::Limit(cause) => (&LIMIT, cause),
            };
            let verb = action.word();
            let message = match action.unit() {
                Some(unit) => format!("`{verb}` fails for `{unit}`: {cause}"),
                None => format!("`{verb}` is skipped: {cause}"),
            };
            (code, message)
        })
    }

    /// Carries out an action that changes a setting.
    pub(super) fn adjust(&mut self, action: &StepAction) {
        let Some(landscape) = &mut self.landscape else { return };
        let mut rules = landscape.rules();
        match *action {
            StepAction::Temperature { value } => {
                landscape.set_seasons(None);
                landscape.set_temperature(value);
            }
            StepAction::Wind { value } => {
                landscape.set_gusts(None);
                landscape.set_wind(value);
            }
            StepAction::Gravity { value } => rules.gravity = value,
            StepAction::Rules(SceneRules { max_air_speed, pressure, flames }) => {
                rules.max_air_speed = max_air_speed.unwrap_or(rules.max_air_speed);
                rules.pressure = pressure.unwrap_or(rules.pressure);
                self.records.has_flames = flames.or(self.records.has_flames);
            }
            _ => {}
        }
        landscape.set_rules(rules);
    }

    /// Carries out an action on the landscape.
    fn change_landscape(&mut self, action: &StepAction) -> Result<(), Cause> {
        let landscape = self
            .landscape
            .as_mut()
            .ok_or_else(|| Cause::Refused("there is no landscape".into()))?;
        // Checked at the start, but it may have been edited away since.
        let gone = |material| Cause::Refused(format!("there is no material `{material}` any more"));
        let index =
            |material| self.content.materials.index_of(material).ok_or_else(|| gone(material));
        match action {
            StepAction::Fill { material, area } => landscape.fill(*area, index(material)?),
            StepAction::Paint { material, area } => landscape.paint(*area, index(material)?),
            &StepAction::Dig { area, request } => {
                landscape.dig_as(area, Digger::default().requesting(request));
            }
            &StepAction::Shake { circle: numbers } => {
                landscape.shake(circle(numbers));
            }
            &StepAction::Blast { circle: numbers, max_density } => {
                landscape.blast_up_to(circle(numbers), max_density.unwrap_or(i32::MAX));
            }
            &StepAction::Cast { ref material, at: [x, y], count, speed } => {
                let id =
                    material_named(landscape.table(), material).ok_or_else(|| gone(material))?;
                if landscape.loose_total() + u64::from(count) > MAX_LOOSE {
                    return Err(Cause::Limit(format!(
                        "more than {MAX_LOOSE} pixels would be loose"
                    )));
                }
                landscape.cast(id, x, y, count, speed);
            }
            StepAction::Stamp { material, from, to } => {
                let id =
                    material_named(landscape.table(), material).ok_or_else(|| gone(material))?;
                landscape.stamp(id, from, to).map_err(|cause| Cause::Refused(cause.to_string()))?;
            }
            setting => self.adjust(setting),
        }
        Ok(())
    }

    /// Carries out an action on units.
    fn command(&mut self, action: &StepAction) -> Result<(), Cause> {
        if let Some(name) = action.new_name().filter(|name| self.unit(name).is_some()) {
            return Err(Cause::Refused(format!("there is already a unit `{name}`")));
        }
        if let &StepAction::Spawn { ref object, ref name, position, heading, team } = action {
            let unit = self.spawn(object, Spawn::at(position).heading(heading).team(team))?;
            self.records.names.give(name.clone(), unit);
            self.warn_if_outside(name, position);
            return Ok(());
        }
        let unit = self.find(action.unit().unwrap_or_default())?;
        let order = match action {
            StepAction::Board { into, seat, .. } => {
                Order::Board { into: self.find(into)?, seat: *seat }
            }
            StepAction::Leave { .. } => Order::Leave,
            &StepAction::Drive { to, .. } => Order::Drive { to: to.into() },
            StepAction::Attack { target, .. } => Order::Attack { target: self.find(target)? },
            &StepAction::Bombard { at, .. } => Order::Bombard { at: at.into() },
            StepAction::Repair { target, .. } => Order::Repair { target: self.find(target)? },
            StepAction::Guard { roles, .. } => Order::Guard { roles: roles.clone() },
            StepAction::Stop { .. } => Order::Stop,
            _ => return Ok(self.change_unit(unit, action)?),
        };
        Ok(self.world.order(unit, order)?)
    }

    /// Carries out what is done to a unit, rather than by it.
    fn change_unit(&mut self, unit: UnitId, action: &StepAction) -> Result<(), Refusal> {
        match action {
            StepAction::Install { turret, slot, name, .. } => {
                let turret = self.world.install(unit, turret, *slot)?;
                name.iter().for_each(|name| self.records.names.give(name.clone(), turret));
            }
            StepAction::Damage { amount, damage_type, .. } => {
                self.world.damage(unit, *amount, damage_type.as_deref())?;
            }
            StepAction::State { state, on, .. } => self.world.set_state(unit, state, *on)?,
            StepAction::Remove { .. } => self.world.remove(unit),
            _ => {}
        }
        Ok(())
    }

    /// A place far outside the landscape is mostly one that was given in pixels.
    fn warn_if_outside(&mut self, name: &str, position: [f64; 3]) {
        let Some((landscape, scale)) = self.landscape.as_ref().zip(self.scale()) else { return };
        let ([x, y], bounds) = (scale.pixel(position.into()), landscape.bounds());
        if !(0..=bounds.width).contains(&x) || !(-bounds.height..=bounds.height).contains(&y) {
            let [width, height] = [bounds.width, bounds.height]
                .map(|side| f64::from(side) / scale.pixels_per_metre());
            let step = self.schedule.last_about(name);
            let size = format!("{width:.1} by {height:.1} metres");
            self.report(
                &REFUSED,
                step,
                format!("`{name}` is spawned outside the landscape, which is {size}"),
            );
        }
    }

    pub(super) fn spawn(&mut self, object: &str, spawn: Spawn) -> Result<UnitId, Refusal> {
        let scale = pixels_per_metre(&self.scene, &self.content);
        on_ground(self.landscape.as_mut(), scale, |ground| self.world.spawn(object, spawn, ground))
    }

    fn find(&self, name: &str) -> Result<UnitId, Cause> {
        self.unit(name).ok_or_else(|| {
            let choice = wording::choose(name, self.records.names.by_name().keys());
            Cause::Refused(format!("no unit `{name}` has been spawned; {choice}"))
        })
    }
}
