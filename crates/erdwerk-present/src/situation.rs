//! All that the presentation knows of a unit: plain names and numbers.

use std::collections::BTreeMap;

use erdwerk_object::{NodeRole, Object, urgency};
use glam::Vec3;

use crate::team_colour;

/// What an object is doing. Game logic fills it in during play, and the editor for a preview.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Situation {
    /// The states that hold, in any order. `idle` holds beneath them all.
    pub states: Vec<String>,
    /// What tint maps show.
    pub team_colour: Vec3,
    /// Metres covered so far, forwards positive. Wheels and tracks follow it.
    pub travelled: f32,
    /// Degrees turned so far, left positive. It moves the two sides against each other.
    pub turned: f32,
    /// By slot. A gun without an entry is shown at rest.
    pub guns: Vec<GunPose>,
    /// Who sits in its seats, and the turrets on it.
    pub crew: Vec<CrewMember>,
    /// A mesh animation to loop on each node that has it, whatever the states say.
    pub animation: Option<String>,
}

/// How a gun is aimed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GunPose {
    /// Degrees from rest, left positive.
    pub yaw: f32,
    /// Degrees from rest, up positive.
    pub pitch: f32,
    /// Whether the gun's node and those below it are shown.
    pub visible: bool,
}

/// An object that is shown on a node of another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrewMember {
    /// The seat or turret slot.
    pub role: NodeRole,
    /// The id of the driver, passenger or turret object.
    pub object: String,
    /// What it is doing.
    pub situation: Situation,
}

impl Default for Situation {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            team_colour: team_colour(0),
            travelled: 0.0,
            turned: 0.0,
            guns: Vec::new(),
            crew: Vec::new(),
            animation: None,
        }
    }
}

impl Situation {
    /// One state, and nothing else.
    pub fn in_state(state: &str) -> Self {
        Self { states: vec![state.to_owned()], ..Self::default() }
    }

    /// Fills each seat and turret slot of `object` with the first object that may go there.
    /// They take on its team colour and states.
    pub fn fill_crew(&mut self, object: &Object) {
        let situation =
            Self { states: self.states.clone(), team_colour: self.team_colour, ..Self::default() };
        let roles = object.nodes.iter().filter_map(|node| node.role);
        self.crew = roles
            .filter_map(|role| {
                Some(CrewMember::new(role, first_allowed(object, role)?, situation.clone()))
            })
            .collect();
    }

    pub(super) fn holds(&self, state: &str) -> bool {
        state == "idle" || self.states.iter().any(|held| held == state)
    }

    /// The most urgent state for which `mapped` has something.
    pub(super) fn most_urgent<T>(&self, mapped: impl Fn(&str) -> Option<T>) -> Option<(&str, T)> {
        let states = self.states.iter().map(String::as_str).chain(["idle"]);
        let mapped = states.filter_map(|state| Some((state, mapped(state)?)));
        mapped.min_by_key(|(state, _)| std::cmp::Reverse(urgency(state)))
    }

    pub(super) fn gun(&self, slot: u32) -> GunPose {
        self.guns.get(slot as usize).copied().unwrap_or_default()
    }
}

fn first_allowed(object: &Object, role: NodeRole) -> Option<&str> {
    fn seated<'a>(
        robots: &Option<Vec<String>>,
        forms: &'a BTreeMap<String, String>,
    ) -> Option<&'a str> {
        let first = robots.iter().flatten().find_map(|robot| forms.get(robot));
        first.or(forms.values().next()).map(String::as_str)
    }
    match role {
        NodeRole::Driver => seated(&object.allowed_drivers, &object.driver_mapping),
        NodeRole::Passenger(_) => seated(&object.allowed_passengers, &object.passenger_mapping),
        NodeRole::Turret(slot) => {
            object.turret_mapping.iter().find(|row| row.slot == slot).map(|row| row.turret.as_str())
        }
        _ => None,
    }
}

impl Default for GunPose {
    fn default() -> Self {
        Self::aimed(0.0, 0.0)
    }
}

impl GunPose {
    /// A gun that is shown.
    pub fn aimed(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch, visible: true }
    }
}

impl CrewMember {
    /// The object `object` on the node that has `role`.
    pub fn new(role: NodeRole, object: &str, situation: Situation) -> Self {
        Self { role, object: object.to_owned(), situation }
    }
}
