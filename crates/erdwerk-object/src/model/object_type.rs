//! The types of object.

use erdwerk_fields::keywords;
use serde::{Deserialize, Serialize};

keywords! {
    /// What an object is. The type decides which fields and states it can have.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum ObjectType {
        /// Stands still. With a gun it can be installed as a turret.
        Building = "building",
        /// Moves and has seats.
        Vehicle = "vehicle",
        /// Moves and takes seats.
        Robot = "robot",
        /// Is shown in a driver's seat in place of the robot.
        Driver = "driver",
        /// Is shown in a passenger's seat in place of the robot.
        Passenger = "passenger",
        /// What a destroyed object becomes.
        Wreckage = "wreckage",
        /// A mark that fades.
        Decal = "decal",
        /// Plays once and goes.
        Effect = "effect",
    }
}

impl ObjectType {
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
        f.write_str(self.word())
    }
}
