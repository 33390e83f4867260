//! Puts a unit on the field, with its crew and turrets. All of it is recorded as steps.

use erdwerk_object::glam::DVec3;
use erdwerk_object::{NodeRole, ObjectType};
use erdwerk_play::{Seat, Unit};
use erdwerk_scene::{Simulation, StepAction};
use erdwerk_source::Diagnostic;

use super::Run;

/// One unit to add to a [`Run`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NewUnit {
    /// The id of its object.
    pub object: String,
    /// In metres.
    pub position: DVec3,
    /// In degrees about Y: 90 faces -X.
    pub heading: f64,
    /// Its team, and that of its crew.
    pub team: i32,
    /// Whether its turret slots are filled, and a robot is sent to each seat that one may take.
    pub has_crew: bool,
}

impl NewUnit {
    /// With crew. Team 0 faces right, along X, and all others left.
    pub fn new(object: &str, position: DVec3, team: i32) -> Self {
        let heading = if team == 0 { -90.0 } else { 90.0 };
        Self { object: object.into(), position, heading, team, has_crew: true }
    }

    /// Spawns it, and gives its name: the object's id, with a number if that is taken.
    pub fn spawn(&self, run: &mut Run) -> Result<String, Diagnostic> {
        let name = free_name(run.simulation(), &self.object);
        run.act(StepAction::Spawn {
            object: self.object.clone(),
            name: name.clone(),
            position: rounded(self.position),
            heading: self.heading,
            team: self.team,
        })?;
        if self.has_crew {
            add_crew(run, &name)?;
        }
        Ok(name)
    }
}

/// Rounds to the centimetre, so that a saved scene reads well.
pub fn rounded(point: DVec3) -> [f64; 3] {
    point.to_array().map(|metres| (metres * 100.0).round() / 100.0 + 0.0)
}

/// The object's id, with a number after it if that is taken.
fn free_name(simulation: &Simulation, object: &str) -> String {
    let numbered = (2..).map(|number: u32| format!("{object} {number}"));
    let mut names = [object.to_owned()].into_iter().chain(numbered);
    names.find(|name| simulation.is_name_free(name)).unwrap_or_default()
}

/// Fills the turret slots, and sends a robot to each seat that one may take.
fn add_crew(run: &mut Run, name: &str) -> Result<(), Diagnostic> {
    let simulation = run.simulation();
    let Some(unit) = simulation.unit(name).and_then(|id| simulation.world().unit(id)) else {
        return Ok(());
    };
    let (object, team, door) = (unit.blueprint().object.clone(), unit.team(), door(&unit));
    for slot in 0..object.num_turrets {
        // Slots that allow the same turrets get different ones.
        let rows: Vec<_> = object.turret_mapping.iter().filter(|row| row.slot == slot).collect();
        if let Some(row) = rows.get(slot as usize % rows.len().max(1)) {
            let (unit, turret) = (name.into(), row.turret.clone());
            run.act(StepAction::Install {
                unit,
                name: Some(free_name(run.simulation(), &turret)),
                turret,
                slot,
            })?;
        }
    }
    let Some(position) = door else { return Ok(()) };
    for seat in object.seats() {
        let blueprints = run.simulation().world().blueprints().clone();
        let fits = |id: &&str, seat: Seat| {
            blueprints.get(id).is_some_and(|it| it.object.kind == ObjectType::Robot)
                && object.allows(seat, id)
        };
        if let Some(robot) = blueprints.ids().find(|id| fits(id, seat)) {
            let unit =
                NewUnit { has_crew: false, ..NewUnit::new(robot, position, team) }.spawn(run)?;
            run.act(StepAction::Board { unit, into: name.into(), seat })?;
        }
    }
    Ok(())
}

fn door(unit: &Unit) -> Option<DVec3> {
    let place = unit.blueprint().geometry.places.get(&NodeRole::Entrance)?;
    Some(unit.transform().point(place.position).with_y(unit.position().y))
}
