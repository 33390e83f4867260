//! Guns and repair devices.

use serde::{Deserialize, Serialize};

use erdwerk_fields::{keywords, record};

use super::FORMAT_FIELD;
use crate::ObjectType::{Decal, Effect};
use crate::{Field, Kind, Names, Operator};
use erdwerk_fields::Kind::{Flag, Name};

const AIM: Field = Field::group("Aim");
const SHOT: Field = Field::group("Shot");
const OPERATOR: Field = Field::group("Operator");
const REPAIR: Field = Field::group("Repair");

record! {
    /// A `*.gun.toml` file.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Gun: Names {
        /// How far it turns to either side.
        pub max_turn_horizontal: f64 = 180.0 => AIM.of(Kind::between(0.0, 360.0)).unit("°"),
        /// How far it turns up and down.
        pub max_turn_vertical: f64 = 90.0 => AIM.of(Kind::between(0.0, 180.0)).unit("°"),
        /// How far it reaches, from the gun to the centre of the target's bounding shape.
        pub range: f64 = 50.0 => AIM.of(Kind::NOT_NEGATIVE).unit("m"),
        /// Whether shots leave at the gun's node itself. Otherwise its slot needs a `muzzle:N` node.
        pub exit_point: bool = false => AIM.of(Flag),

        /// How a shot flies: `bullet` (instant), `beam`, `shell` (ballistic), `rocket` (straight), or a project's own.
        pub projectile_type: String = "bullet".into() => SHOT.of(Name(Names::ProjectileType)),
        /// How fast a shell or rocket leaves.
        pub projectile_speed: f64 = 50.0 => SHOT.of(Kind::POSITIVE).unit("m/s"),
        /// The time between the end of one shot and the next.
        pub shoot_delay: f64 = 1.0 => SHOT.of(Kind::NOT_NEGATIVE).unit("s"),
        /// How long one shot lasts. A beam spreads its damage over this time.
        pub shot_duration: f64 = 0.2 => SHOT.of(Kind::NOT_NEGATIVE).unit("s"),
        /// The hit points that one shot takes, before armour.
        pub damage: f64 = 10.0 => SHOT.of(Kind::NOT_NEGATIVE),
        /// Which entry of the target's `armor_mapping` applies.
        pub damage_type: Option<String> = None => SHOT.of(Name(Names::DamageType)),
        /// Everyone this near to a hit takes the damage, and a landscape gets a crater.
        pub blast_radius: f64 = 0.0 => SHOT.of(Kind::NOT_NEGATIVE).unit("m"),
        /// The effect or decal that appears where a shot hits.
        pub hit_effect: Option<String> = None => SHOT.of(Name(Names::Objects(&[Effect, Decal]))),

        /// The seat that must be taken for it to work, or `none`.
        pub controlled_by: Operator = Operator::default() => OPERATOR.of(Name(Names::Operator)),
        /// Whether it is shown while that seat is empty.
        pub visible_if_empty: bool = true => OPERATOR.of(Flag),

        /// Whether it repairs instead of shooting.
        pub repair_device: bool = false => REPAIR.of(Flag),
        /// The hit points that it restores in a second, times the target's `repair_multiplier`.
        pub repair_speed: f64 = 10.0 => REPAIR.of(Kind::NOT_NEGATIVE).unit("HP/s").with_flag("repair_device"),

        /// The version of the file format.
        pub format: u32 = 1 => FORMAT_FIELD,
    }
}

keywords! {
    /// How a shot flies: the built-in projectile types.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Flight {
        /// Hits at once.
        Bullet = "bullet",
        /// Hits for as long as the shot lasts.
        Beam = "beam",
        /// Flies in an arc.
        Shell = "shell",
        /// Flies straight.
        Rocket = "rocket",
    }
}
