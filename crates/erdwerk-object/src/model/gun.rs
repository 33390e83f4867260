//! Guns and repair devices.

use serde::{Deserialize, Serialize};

use super::FORMAT_FIELD;
use crate::Kind::{Flag, Name};
use crate::ObjectType::{Decal, Effect};
use crate::declare::record;
use crate::{Field, Kind, Names, Operator};

const AIM: Field = Field::group("Aim", &[]);
const SHOT: Field = Field::group("Shot", &[]);
const OPERATOR: Field = Field::group("Operator", &[]);
const REPAIR: Field = Field::group("Repair", &[]);

record! {
    /// A `*.gun.toml` file.
    pub struct Gun {
        /// How far it turns to either side.
        max_turn_horizontal: f64 = 180.0 => AIM.of(Kind::up_to(360.0)).unit("°"),
        /// How far it turns up and down.
        max_turn_vertical: f64 = 90.0 => AIM.of(Kind::up_to(180.0)).unit("°"),
        /// How far it reaches, from the gun to the centre of the target's bounding shape.
        range: f64 = 50.0 => AIM.of(Kind::NOT_NEGATIVE).unit("m"),
        /// Whether shots leave at the gun's node itself. Otherwise its slot needs a `muzzle:N` node.
        exit_point: bool = false => AIM.of(Flag),

        /// How a shot flies: `bullet` (instant), `beam`, `shell` (ballistic), `rocket` (straight), or a project's own.
        projectile_type: String = "bullet".into() => SHOT.of(Name(Names::ProjectileType)),
        /// How fast a shell or rocket leaves.
        projectile_speed: f64 = 50.0 => SHOT.of(Kind::POSITIVE).unit("m/s"),
        /// The time between the end of one shot and the next.
        shoot_delay: f64 = 1.0 => SHOT.of(Kind::NOT_NEGATIVE).unit("s"),
        /// How long one shot lasts. A beam spreads its damage over this time.
        shot_duration: f64 = 0.2 => SHOT.of(Kind::NOT_NEGATIVE).unit("s"),
        /// The hit points that one shot takes, before armour.
        damage: f64 = 10.0 => SHOT.of(Kind::NOT_NEGATIVE),
        /// Which entry of the target's `armor_mapping` applies.
        damage_type: Option<String> = None => SHOT.of(Name(Names::DamageType)),
        /// Everyone this near to a hit takes the damage, and a landscape gets a crater.
        blast_radius: f64 = 0.0 => SHOT.of(Kind::NOT_NEGATIVE).unit("m"),
        /// The effect or decal that appears where a shot hits.
        hit_effect: Option<String> = None => SHOT.of(Name(Names::Objects(&[Effect, Decal]))),

        /// The seat that must be taken for it to work, or `none`.
        controlled_by: Operator = Operator::default() => OPERATOR.of(Name(Names::Operator)),
        /// Whether it is shown while that seat is empty.
        visible_if_empty: bool = true => OPERATOR.of(Flag),

        /// Whether it repairs instead of shooting.
        repair_device: bool = false => REPAIR.of(Flag),
        /// The hit points that it restores in a second, times the target's `repair_multiplier`.
        repair_speed: f64 = 10.0 => REPAIR.of(Kind::NOT_NEGATIVE).unit("HP/s").with_flag("repair_device"),

        /// The version of the file format.
        format: u32 = 1 => FORMAT_FIELD,
    }
}

/// How a shot flies: the built-in projectile types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flight {
    /// Hits at once.
    Bullet,
    /// Hits for as long as the shot lasts.
    Beam,
    /// Flies in an arc.
    Shell,
    /// Flies straight.
    Rocket,
}

impl Flight {
    pub(crate) const ALL: [Self; 4] = [Self::Bullet, Self::Beam, Self::Shell, Self::Rocket];
    pub(crate) const NAMES: &[&str] = &["bullet", "beam", "shell", "rocket"];
}
