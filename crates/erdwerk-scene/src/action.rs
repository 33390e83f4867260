//! What a step of a scene does.

use erdwerk_fields::{FieldValue, Kind, Value, variants};
use erdwerk_landscape::{Circle, Landscape, Rect};
use erdwerk_play::Seat;

use crate::SceneRules;
use crate::file::keys::{
    AREA, CIRCLE, FAR, FLAG, GRAVITY, MATERIAL, OBJECT, POINT, POLYGON, POSITION, SceneName, UNIT,
    WEATHER, key, name,
};

/// A part of the landscape, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepArea {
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

impl From<StepArea> for erdwerk_landscape::Area {
    fn from(area: StepArea) -> Self {
        match area {
            StepArea::Rect(numbers) => rect(numbers).into(),
            StepArea::Circle(numbers) => circle(numbers).into(),
        }
    }
}

impl FieldValue<SceneName> for StepArea {
    fn to_value(&self) -> Value {
        let (key, numbers) = match self {
            Self::Rect(numbers) => ("rect", &numbers[..]),
            Self::Circle(numbers) => ("circle", &numbers[..]),
        };
        Value::Table(vec![(
            key.into(),
            numbers.iter().map(FieldValue::<SceneName>::to_value).collect(),
        )])
    }

    fn from_value(table: &Value) -> Option<Self> {
        let rect = FieldValue::<SceneName>::from_value(&table["rect"]).map(Self::Rect);
        rect.or_else(|| FieldValue::<SceneName>::from_value(&table["circle"]).map(Self::Circle))
    }
}

variants! {
    /// The `do` of a step with its keys. Places on the landscape are pixels; those of units, metres.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub enum StepAction: SceneName, by "do" {
        /// Draws a material with sky behind it, and wakes its edge.
        Fill as "fill" {
            /// `Water`, `Earth-earth` or `Sky`.
            material: String => MATERIAL,
            /// Where.
            area: StepArea => AREA,
        },
        /// Like `fill`, but keeps the background, which `Sky` uncovers.
        Paint as "paint" {
            /// `Water`, `Earth-earth` or `Sky`.
            material: String => MATERIAL,
            /// Where.
            area: StepArea => AREA,
        },
        /// Removes what is `DigFree`.
        Dig as "dig" {
            /// Where.
            area: StepArea => AREA,
            /// Whether materials with `Dig2ObjectRequest` yield their objects too.
            request: bool = false => FLAG,
        },
        /// Turns what is `DigFree` into loose pixels.
        Shake as "shake" {
            /// Where.
            circle: [i32; 3] => CIRCLE,
        },
        /// Removes what is `BlastFree`.
        Blast as "blast" {
            /// Where.
            circle: [i32; 3] => CIRCLE,
            /// Denser materials are spared.
            max_density: Option<i32> = None => key(Kind::integer(0, 1000)),
        },
        /// Throws loose pixels in all directions.
        Cast as "cast" {
            /// What they are made of.
            material: String => MATERIAL,
            /// Where they start.
            at: [i32; 2] => POINT,
            /// How many.
            count: u32 => key(Kind::integer(0, Landscape::MAX_CAST as i64)),
            /// How fast they fly at most.
            speed: i32 = 0 => key(Kind::integer(0, 10_000)).unit("0.1 px a frame"),
        },
        /// Moves a game's body, which is a polygon of a material, and pushes liquids and sand aside.
        Stamp as "stamp" {
            /// What the body is made of: a stable solid with `KeepSinglePixels`.
            material: String => MATERIAL,
            /// Its corners so far; none for a new body.
            from: Vec<[i32; 2]> = Vec::new() => POLYGON,
            /// Its corners from now on; none to take it out.
            to: Vec<[i32; 2]> = Vec::new() => POLYGON,
        },
        /// Sets the temperature, which then stays.
        Temperature as "temperature" {
            /// The temperature.
            value: i32 => WEATHER,
        },
        /// Sets the wind, which then stays.
        Wind as "wind" {
            /// The wind, which blows to the right if it is positive.
            value: i32 => WEATHER,
        },
        /// Sets the gravity on a landscape.
        Gravity as "gravity" {
            /// The gravity.
            value: i32 => GRAVITY,
        },
        /// Switches the rules that are given.
        Rules as "rules" (rules: SceneRules),
        /// Adds a unit.
        Spawn as "spawn" {
            /// What it is.
            object: String => OBJECT,
            /// What steps and samples call it.
            name: String => name("a new name"),
            /// Where it appears.
            position: [f64; 3] => POSITION,
            /// Its turn about Y: 0 faces -Z, and 90 faces -X.
            heading: f64 = 0.0 => key(Kind::between(-FAR as f64, FAR as f64)).unit("°"),
            /// Whose side it is on.
            team: i32 = 0 => key(Kind::integer(i32::MIN as i64, i32::MAX as i64)),
        },
        /// Sends a robot into a seat.
        Board as "board" {
            /// The robot.
            unit: String => UNIT,
            /// The carrier.
            into: String => UNIT,
            /// The seat.
            seat: Seat => key(Kind::Name(SceneName::Seat)),
        },
        /// Gets a robot out of its seat.
        Leave as "leave" {
            /// The robot.
            unit: String => UNIT,
        },
        /// Sends a unit straight to a place.
        Drive as "drive" {
            /// The unit.
            unit: String => UNIT,
            /// The place.
            to: [f64; 3] => POSITION,
        },
        /// Puts a turret into a slot.
        Install as "install" {
            /// The carrier.
            unit: String => UNIT,
            /// What the turret is.
            turret: String => OBJECT,
            /// The slot, counted from 0.
            slot: u32 => key(Kind::integer(0, FAR)),
            /// What steps and samples call the turret, if they need to.
            name: Option<String> = None => name("a new name"),
        },
        /// Has a unit fire at another whenever that is in range.
        Attack as "attack" {
            /// Who fires.
            unit: String => UNIT,
            /// At whom.
            target: String => UNIT,
        },
        /// Has a unit fire at a place until its next order.
        Bombard as "bombard" {
            /// Who fires.
            unit: String => UNIT,
            /// At what place.
            at: [f64; 3] => POSITION,
        },
        /// Has a unit heal another whenever that is in range.
        Repair as "repair" {
            /// Who heals.
            unit: String => UNIT,
            /// Whom.
            target: String => UNIT,
        },
        /// Hurts a unit.
        Damage as "damage" {
            /// The unit.
            unit: String => UNIT,
            /// Hit points, before armour.
            amount: f64 => key(Kind::NOT_NEGATIVE),
            /// Which entry of its armour applies.
            damage_type: Option<String> = None => name("a damage type"),
        },
        /// Has a unit fire at the nearest one of another team.
        Guard as "guard" {
            /// The unit.
            unit: String => UNIT,
            /// It fires only at units with one of these roles; with none, at any.
            roles: Vec<String> = Vec::new() => key(Kind::List(&Kind::Name(SceneName::Of("a role")))),
        },
        /// Takes a unit's orders back.
        Stop as "stop" {
            /// The unit.
            unit: String => UNIT,
        },
        /// Sets or clears one of the project's own animation states.
        State as "state" {
            /// The unit.
            unit: String => UNIT,
            /// The state.
            state: String => name("an animation state"),
            /// Whether it holds from now on.
            on: bool = true => FLAG,
        },
        /// Takes a unit out of the world, leaving no wreck.
        Remove as "remove" {
            /// The unit.
            unit: String => UNIT,
        },
    }
}

impl StepAction {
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
