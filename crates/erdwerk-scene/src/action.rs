//! What a step of a scene does.

use erdwerk_landscape::{Circle, Rect};
use erdwerk_play::Seat;
use serde::Serialize;

use crate::Rules;

/// A part of the landscape, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Area {
    /// x, y, width and height.
    Rect([i32; 4]),
    /// x, y and radius.
    Circle([i32; 3]),
}

pub(crate) fn rect([x, y, width, height]: [i32; 4]) -> Rect {
    Rect::new(x, y, width, height)
}

pub(crate) fn circle([x, y, radius]: [i32; 3]) -> Circle {
    Circle::new(x, y, radius)
}

impl From<Area> for erdwerk_landscape::Area {
    fn from(area: Area) -> Self {
        match area {
            Area::Rect(numbers) => rect(numbers).into(),
            Area::Circle(numbers) => circle(numbers).into(),
        }
    }
}

/// The `do` of a step with its keys. Places on the landscape are pixels; those of units, metres.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Draws a material with sky behind it, and wakes its edge.
    Fill {
        /// `Water`, `Earth-earth` or `Sky`.
        material: String,
        /// Where.
        #[serde(flatten)]
        area: Area,
    },
    /// Like `Fill`, but keeps the background; `Sky` uncovers it.
    Paint {
        /// `Water`, `Earth-earth` or `Sky`.
        material: String,
        /// Where.
        #[serde(flatten)]
        area: Area,
    },
    /// Removes what is `DigFree`.
    Dig {
        /// Where.
        #[serde(flatten)]
        area: Area,
        /// Whether materials with `Dig2ObjectRequest` yield their objects too.
        #[serde(skip_serializing_if = "is_default")]
        request: bool,
    },
    /// Turns what is `DigFree` into loose pixels.
    Shake {
        /// x, y and radius.
        circle: [i32; 3],
    },
    /// Removes what is `BlastFree`.
    Blast {
        /// x, y and radius.
        circle: [i32; 3],
        /// Denser materials are spared.
        max_density: Option<i32>,
    },
    /// Throws loose pixels in all directions.
    Cast {
        /// Of what.
        material: String,
        /// From where.
        at: [i32; 2],
        /// How many.
        count: u32,
        /// In 0.1 pixel a frame.
        speed: i32,
    },
    /// Sets the temperature, which then stays.
    Temperature {
        /// From -100 to 100.
        value: i32,
    },
    /// Sets the wind, which then stays.
    Wind {
        /// From -100 to 100.
        value: i32,
    },
    /// Sets the gravity on a landscape.
    Gravity {
        /// In percent.
        value: i32,
    },
    /// Switches the rules that are given.
    Rules(Rules),
    /// Adds a unit.
    Spawn {
        /// The id of its object.
        object: String,
        /// What steps and samples call it.
        name: String,
        /// Where.
        position: [f64; 3],
        /// Degrees about Y: 0 faces -Z, 90 faces -X.
        heading: f64,
        /// Whose side it is on.
        #[serde(skip_serializing_if = "is_default")]
        team: i32,
    },
    /// Sends a robot into a seat.
    Board {
        /// The robot.
        unit: String,
        /// The carrier.
        into: String,
        /// The seat.
        seat: Seat,
    },
    /// Gets a robot out of its seat.
    Leave {
        /// The robot.
        unit: String,
    },
    /// Sends a unit straight to a place.
    Drive {
        /// The unit.
        unit: String,
        /// The place.
        to: [f64; 3],
    },
    /// Puts a turret into a slot.
    Install {
        /// The carrier.
        unit: String,
        /// The id of the turret's object.
        turret: String,
        /// The slot, from 0.
        slot: u32,
        /// What steps and samples call the turret, if they need to.
        name: Option<String>,
    },
    /// Has a unit fire at another.
    Attack {
        /// Who fires.
        unit: String,
        /// At whom.
        target: String,
    },
    /// Has a unit fire at a place until it is told otherwise.
    Bombard {
        /// Who fires.
        unit: String,
        /// At what place.
        at: [f64; 3],
    },
    /// Has a unit heal another.
    Repair {
        /// Who heals.
        unit: String,
        /// Whom.
        target: String,
    },
    /// Hurts a unit.
    Damage {
        /// The unit.
        unit: String,
        /// Hit points, before armour.
        amount: f64,
        /// Which entry of its armour applies.
        damage_type: Option<String>,
    },
    /// Has a unit fire at the nearest one of another team.
    Guard {
        /// The unit.
        unit: String,
        /// Only at units with one of these roles; with none, at any.
        #[serde(skip_serializing_if = "is_default")]
        roles: Vec<String>,
    },
    /// Takes a unit's orders back.
    Stop {
        /// The unit.
        unit: String,
    },
    /// Sets or clears one of the project's own animation states.
    State {
        /// The unit.
        unit: String,
        /// The state.
        state: String,
        /// Whether it holds from now on.
        on: bool,
    },
    /// Takes a unit out of the world, leaving no wreck.
    Remove {
        /// The unit.
        unit: String,
    },
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Action {
    /// The unit that is told to do something.
    pub(crate) fn unit(&self) -> Option<&str> {
        match self {
            Self::Board { unit, .. }
            | Self::Leave { unit }
            | Self::Drive { unit, .. }
            | Self::Install { unit, .. }
            | Self::Attack { unit, .. }
            | Self::Bombard { unit, .. }
            | Self::Repair { unit, .. }
            | Self::Damage { unit, .. }
            | Self::Guard { unit, .. }
            | Self::Stop { unit }
            | Self::State { unit, .. }
            | Self::Remove { unit } => Some(unit),
            _ => None,
        }
    }

    /// The name that this gives to a new unit.
    pub(crate) fn new_name(&self) -> Option<&str> {
        match self {
            Self::Spawn { name, .. } | Self::Install { name: Some(name), .. } => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is_for_units(&self) -> bool {
        self.unit().or(self.new_name()).is_some()
    }
}
