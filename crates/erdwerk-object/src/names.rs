//! What the names in a definition refer to.

use erdwerk_fields::{NameForm, NameKind};

use crate::{NodeAssetKind, NodeRole, ObjectType, Operator};

/// The declaration of one key of an object, a gun or the settings.
pub type Field = erdwerk_fields::Field<Names>;
/// The type and range of such a key.
pub type Kind = erdwerk_fields::Kind<Names>;

/// What a word or an index refers to. [`Definitions::choices`](crate::Definitions::choices) lists the legal words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Names {
    /// Nothing: any word will do.
    Free,
    /// One of fixed words.
    OneOf(&'static [&'static str]),
    /// One of the project's `roles`.
    Role,
    /// One of the project's `damage_types`.
    DamageType,
    /// A built-in projectile type, or one of the project's `projectile_types`.
    ProjectileType,
    /// A state that the object's type has.
    TypeState,
    /// A state in the object's `anim_states`.
    State,
    /// A state of the object's type that ends by itself.
    TimedState,
    /// An object of any type.
    Object,
    /// An object of one of these types.
    Objects(&'static [ObjectType]),
    /// A building with at least one gun.
    Turret,
    /// A robot that may drive the object.
    AllowedDriver,
    /// A robot that may ride in the object.
    AllowedPassenger,
    /// A robot that may take any seat of the object.
    Crew,
    /// A driver object that `driver_mapping` names.
    MappedDriver,
    /// A gun.
    Gun,
    /// `none`, `driver` or `passenger:N`.
    Operator,
    /// A role that the configuration unlocks.
    NodeRole,
    /// Another node of the object.
    Node,
    /// A bone of the parent node's mesh.
    Bone,
    /// An animation of the node's mesh.
    Animation,
    /// A mesh, texture, material or particle system.
    Asset(NodeAssetKind),
    /// An index below `num_guns`.
    GunSlot,
    /// An index below `num_turrets`.
    TurretSlot,
    /// An index below the number of submeshes of the node's mesh.
    Submesh,
}

impl NameKind for Names {
    type Extra = ();
    const NO_EXTRA: () = ();

    fn describe(self) -> String {
        self.to_string()
    }

    fn form(self) -> NameForm {
        match self {
            Self::OneOf(words) => NameForm::OneOf(words),
            Self::Operator => NameForm::Pattern("^(none|driver|passenger:[0-9]+)$", |word| {
                word.parse::<Operator>().is_ok()
            }),
            Self::NodeRole => NameForm::Pattern(
                "^(body|entrance|driver|hatch|(passenger|gun|mount|muzzle|turret|wheel|track):[0-9]+)$",
                |word| word.parse::<NodeRole>().is_ok(),
            ),
            _ => NameForm::Any,
        }
    }
}

impl std::fmt::Display for Names {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Names::Free => "a name",
            Names::OneOf(words) => return write!(f, "one of {}", words.join(", ")),
            Names::Role => "a role",
            Names::DamageType => "a damage type",
            Names::ProjectileType => "a projectile type",
            Names::TypeState | Names::State => "a state",
            Names::TimedState => "a state that ends by itself",
            Names::Object => "an object",
            Names::Objects(types) => {
                let names: Vec<_> = types.iter().map(|kind| kind.with_article()).collect();
                return f.write_str(&names.join(" or "));
            }
            Names::Turret => "a turret (a building with a gun)",
            Names::AllowedDriver | Names::AllowedPassenger | Names::Crew => "a robot",
            Names::MappedDriver => "a driver",
            Names::Gun => "a gun",
            Names::Operator => "none, driver or passenger:N",
            Names::NodeRole => "a node role such as body or gun:0",
            Names::Node => "a node",
            Names::Bone => "a bone",
            Names::Animation => "an animation",
            Names::GunSlot | Names::TurretSlot => "a slot",
            Names::Submesh => "a submesh",
            Names::Asset(kind) => return write!(f, "a {kind}"),
        })
    }
}
