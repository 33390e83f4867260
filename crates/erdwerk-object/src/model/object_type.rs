//! The types of object.

use serde::{Deserialize, Serialize};

use crate::UnknownWord;

/// What an object is. The type decides which fields and states it can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObjectType {
    /// Stands still. With a gun it can be installed as a turret.
    Building,
    /// Moves and has seats.
    Vehicle,
    /// Moves and takes seats.
    Robot,
    /// Is shown in a driver's seat in place of the robot.
    Driver,
    /// Is shown in a passenger's seat in place of the robot.
    Passenger,
    /// What a destroyed object becomes.
    Wreckage,
    /// A mark that fades.
    Decal,
    /// Plays once and goes.
    Effect,
}

impl ObjectType {
    const ALL: [Self; 8] = [
        Self::Building,
        Self::Vehicle,
        Self::Robot,
        Self::Driver,
        Self::Passenger,
        Self::Wreckage,
        Self::Decal,
        Self::Effect,
    ];
    pub(crate) const NAMES: &[&str] =
        &["building", "vehicle", "robot", "driver", "passenger", "wreckage", "decal", "effect"];

    /// Every type.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// The word in the file.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// "a vehicle", "an effect".
    pub(crate) fn with_article(self) -> String {
        format!("{} {self}", if self == Self::Effect { "an" } else { "a" })
    }

    /// The built-in animation states.
    pub fn states(self) -> &'static [&'static str] {
        match self {
            Self::Building => {
                &["idle", "build", "active", "shoot", "hit", "damaged", "repair", "die"]
            }
            Self::Vehicle => &["idle", "move", "shoot", "hit", "damaged", "repair", "die"],
            Self::Robot => {
                &["idle", "move", "shoot", "hit", "damaged", "repair", "enter", "leave", "die"]
            }
            Self::Driver => &["idle", "move", "shoot", "look_out", "enter", "leave"],
            Self::Passenger => &["idle", "shoot", "enter", "leave"],
            Self::Wreckage => &["idle", "burn", "die"],
            Self::Decal => &["idle", "fade"],
            Self::Effect => &["idle", "active"],
        }
    }
}

impl std::fmt::Display for ObjectType {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl std::str::FromStr for ObjectType {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name() == word)
            .ok_or_else(|| UnknownWord::new(word, "an object type"))
    }
}
