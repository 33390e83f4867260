//! Puts units on the field, with their crews and turrets. All of it is recorded as steps.

use erdwerk_object::{NodeRole, ObjectType};
use erdwerk_play::{Seat, Unit};
use erdwerk_project::simulation::Run;
use erdwerk_scene::{Action, Simulation};
use erdwerk_source::Diagnostic;
use glam::DVec3;

pub(crate) const OWN_TEAM: i32 = 0;
pub(crate) const OPPOSING_TEAM: i32 = 1;

/// The sides start this many lengths of the larger unit apart, but no less than so many metres.
const GAP_IN_LENGTHS: f64 = 4.0;
const LEAST_GAP: f64 = 14.0;

/// One unit to add.
pub(crate) struct NewUnit {
    pub object: String,
    pub position: DVec3,
    pub team: i32,
    pub has_crew: bool,
}

impl NewUnit {
    /// Spawns it, facing the other team's side, and gives its name.
    pub(crate) fn spawn(&self, run: &mut Run) -> Result<String, Diagnostic> {
        let name = free_name(run.simulation(), &self.object);
        run.act(Action::Spawn {
            object: self.object.clone(),
            name: name.clone(),
            position: rounded(self.position),
            heading: if self.team == OWN_TEAM { -90.0 } else { 90.0 },
            team: self.team,
        })?;
        if self.has_crew {
            add_crew(run, &name)?;
        }
        Ok(name)
    }
}

/// Rounds to the centimetre, so that a saved scene reads well.
pub(crate) fn rounded(point: DVec3) -> [f64; 3] {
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
            run.act(Action::Install {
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
                NewUnit { object: robot.into(), position, team, has_crew: false }.spawn(run)?;
            run.act(Action::Board { unit, into: name.into(), seat })?;
        }
    }
    Ok(())
}

fn door(unit: &Unit) -> Option<DVec3> {
    let place = unit.blueprint().geometry.places.get(&NodeRole::Entrance)?;
    Some(unit.transform().point(place.position).with_y(unit.position().y))
}

/// The length and the height of an object.
fn extent(simulation: &Simulation, object: &str) -> [f64; 2] {
    let size = simulation
        .world()
        .blueprints()
        .get(object)
        .map_or(DVec3::ONE, |it| it.geometry.shape.bounds().size());
    [size.x.max(size.z), size.y]
}

/// Where `own` and each of `count` opponents start: facing each other along X.
pub(crate) fn line_up(
    simulation: &Simulation,
    own: &str,
    opponent: &str,
    count: u32,
) -> (DVec3, Vec<DVec3>) {
    let [[own_length, own_height], [length, height]] =
        [own, opponent].map(|object| extent(simulation, object));
    let half_gap = (own_length.max(length) * GAP_IN_LENGTHS).max(LEAST_GAP) / 2.0;
    let spacing = length * 1.6 + 1.0;
    let rival = |number: u32| {
        let abreast = (f64::from(number) - f64::from(count - 1) / 2.0) * spacing;
        standing_place(simulation, half_gap + f64::from(number) * spacing, height)
            .unwrap_or(DVec3::new(half_gap, 0.0, abreast))
    };
    let own = standing_place(simulation, -half_gap, own_height).unwrap_or(DVec3::NEG_X * half_gap);
    (own, (0..count).map(rival).collect())
}

/// The highest dry floor with room above it, as near as there is one to `offset` metres from the
/// landscape's middle. None on flat ground.
fn standing_place(simulation: &Simulation, offset: f64, height: f64) -> Option<DVec3> {
    let (landscape, scale) = simulation.landscape().zip(simulation.scale())?;
    let (bounds, room) = (landscape.bounds(), (height * scale.pixels_per_metre()).ceil() as i32);
    let wish = (f64::from(bounds.width) / 2.0 + offset * scale.pixels_per_metre()) as i32;
    let wish = wish.clamp(0, bounds.width - 1);
    let floor_in = |x: i32| {
        let mut free = 0;
        (0..=bounds.height).find(|&y| {
            let is_floor = landscape.is_solid(x, y) && free >= room;
            free = if landscape.is_solid(x, y) || landscape.is_liquid(x, y) { 0 } else { free + 1 };
            is_floor
        })
    };
    let columns = (0..bounds.width).step_by(4).flat_map(|away| [wish - away, wish + away]);
    let found =
        columns.filter(|x| (0..bounds.width).contains(x)).find_map(|x| Some([x, floor_in(x)? - 1]));
    Some(scale.point(found.unwrap_or([wish, 0])))
}
