//! Node roles and seats, and which of them a configuration asks for.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Gun, Object};

/// The function of a node, by which game logic knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NodeRole {
    /// The main part.
    Body,
    /// Where a turret is installed.
    Turret(u32),
    /// Where robots board and leave.
    Entrance,
    /// The driver's seat.
    Driver,
    /// Where the driver looks out.
    Hatch,
    /// A passenger's seat.
    Passenger(u32),
    /// A part that is aimed.
    Gun(u32),
    /// A part above a gun that takes its horizontal turn.
    Mount(u32),
    /// Where a gun's shots leave.
    Muzzle(u32),
    /// Turns with the distance covered.
    Wheel(u32),
    /// Scrolls with the distance covered.
    Track(u32),
}

/// A place for one robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_enums, reason = "whoever does not drive is a passenger")]
pub enum Seat {
    /// `driver`.
    Driver,
    /// `passenger:N`.
    Passenger(u32),
}

/// Who a gun needs: `none`, or whoever is in a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operator(Option<Seat>);

/// A word that is not what was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWord(String);

impl UnknownWord {
    pub(crate) fn new(word: &str, expected: &str) -> Self {
        Self(format!("`{word}` is not {expected}"))
    }
}

impl fmt::Display for UnknownWord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownWord {}

impl NodeRole {
    /// The word before the colon, and the slot after it.
    pub fn parts(self) -> (&'static str, Option<u32>) {
        match self {
            Self::Body => ("body", None),
            Self::Entrance => ("entrance", None),
            Self::Driver => ("driver", None),
            Self::Hatch => ("hatch", None),
            Self::Passenger(slot) => ("passenger", Some(slot)),
            Self::Gun(slot) => ("gun", Some(slot)),
            Self::Mount(slot) => ("mount", Some(slot)),
            Self::Muzzle(slot) => ("muzzle", Some(slot)),
            Self::Turret(slot) => ("turret", Some(slot)),
            Self::Wheel(slot) => ("wheel", Some(slot)),
            Self::Track(slot) => ("track", Some(slot)),
        }
    }

    pub(crate) fn is_like(self, other: Self) -> bool {
        self.parts().0 == other.parts().0
    }

    /// The configuration field that unlocks the role.
    pub(crate) fn unlocked_by(self) -> &'static str {
        match self {
            Self::Body => "type",
            Self::Entrance => "has_entrance",
            Self::Driver => "has_driver",
            Self::Hatch => "driver_looks_out",
            Self::Passenger(_) => "num_passengers",
            Self::Gun(_) | Self::Mount(_) => "num_guns",
            Self::Muzzle(_) => "gun_mapping",
            Self::Turret(_) => "num_turrets",
            Self::Wheel(_) => "num_wheels",
            Self::Track(_) => "num_tank_tracks",
        }
    }
}

impl fmt::Display for NodeRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.parts() {
            (word, Some(slot)) => write!(f, "{word}:{slot}"),
            (word, None) => f.write_str(word),
        }
    }
}

impl FromStr for NodeRole {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        use NodeRole::*;
        let slot = text.split_once(':').and_then(|(_, slot)| slot.parse().ok()).unwrap_or(0);
        let numbered = [Passenger, Gun, Mount, Muzzle, Turret, Wheel, Track].map(|role| role(slot));
        let mut roles = [Body, Entrance, Driver, Hatch].into_iter().chain(numbered);
        roles
            .find(|role| role.to_string() == text)
            .ok_or_else(|| UnknownWord::new(text, "a node role"))
    }
}

impl Seat {
    /// The role of the seat's node.
    pub fn role(self) -> NodeRole {
        match self {
            Self::Driver => NodeRole::Driver,
            Self::Passenger(slot) => NodeRole::Passenger(slot),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.role().fmt(f)
    }
}

impl FromStr for Seat {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        match text.parse() {
            Ok(NodeRole::Driver) => Ok(Self::Driver),
            Ok(NodeRole::Passenger(slot)) => Ok(Self::Passenger(slot)),
            _ => Err(UnknownWord::new(text, "a seat: write driver or passenger:N")),
        }
    }
}

impl Operator {
    /// The seat that must be taken, if any.
    pub fn seat(self) -> Option<Seat> {
        self.0
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(seat) => seat.fmt(f),
            None => f.write_str("none"),
        }
    }
}

impl FromStr for Operator {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        if text == "none" { Ok(Self(None)) } else { text.parse().map(|seat| Self(Some(seat))) }
    }
}

macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
serde_as_text!(NodeRole, Seat);

/// The node roles that a configuration unlocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roles {
    /// Each of these needs a node.
    pub required: Vec<NodeRole>,
    /// Each of these may have one.
    pub optional: Vec<NodeRole>,
    /// The required ones that no node fills.
    pub missing: Vec<NodeRole>,
}

impl Roles {
    /// A gun that `gun` does not know allows a muzzle without requiring one, so that one typo is one error.
    pub(crate) fn new<'a>(object: &Object, gun: impl Fn(&str) -> Option<&'a Gun>) -> Self {
        let (mut required, mut optional) = (vec![NodeRole::Body], Vec::new());
        required.extend((0..object.num_turrets).map(NodeRole::Turret));
        required.extend(object.has_entrance.then_some(NodeRole::Entrance));
        required.extend(object.seats().map(Seat::role));
        optional.extend(object.driver_looks_out.then_some(NodeRole::Hatch));
        for slot in 0..object.num_guns {
            required.push(NodeRole::Gun(slot));
            optional.push(NodeRole::Mount(slot));
            let guns = || object.gun_rows(slot).map(|row| gun(&row.gun));
            if guns().flatten().any(|gun| !gun.exit_point) {
                required.push(NodeRole::Muzzle(slot));
            } else if guns().any(|gun| gun.is_none()) {
                optional.push(NodeRole::Muzzle(slot));
            }
        }
        required.extend((0..object.num_wheels).map(NodeRole::Wheel));
        required.extend((0..object.num_tank_tracks).map(NodeRole::Track));
        let missing = required
            .iter()
            .copied()
            .filter(|role| object.node_with_role(*role).is_none())
            .collect();
        Self { required, optional, missing }
    }

    /// The required roles, then the optional ones.
    pub fn unlocked(&self) -> impl Iterator<Item = NodeRole> {
        self.required.iter().chain(&self.optional).copied()
    }
}
