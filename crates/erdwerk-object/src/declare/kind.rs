//! What values a field takes.

use crate::{AssetKind, Field, ObjectType};

/// The type and range of a value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Integer {
        /// The smallest value.
        min: i64,
        /// The largest value.
        max: i64,
    },
    /// A finite number.
    Real(Bounds),
    /// A position in something that is counted from 0.
    Index(Indexed),
    /// `[x, y, z]`.
    Vector(VectorKind),
    /// `[w, x, y, z]`, not all zero.
    Quaternion,
    /// A word, which may refer to something.
    Name(Names),
    /// A list of values of one kind.
    List(&'static Kind),
    /// A table whose keys the author chooses.
    Map {
        /// What the keys refer to.
        key: Names,
        /// The kind of each value.
        value: &'static Kind,
    },
    /// A table with declared fields.
    Record(&'static [Field]),
}

/// The range of a number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The lower end.
    pub min: f64,
    /// The largest value.
    pub max: f64,
    /// Whether `min` itself is excluded.
    pub above_min: bool,
}

impl Bounds {
    /// No number is larger, so that products of several stay far from overflow.
    pub const LARGEST: f64 = 1e9;

    /// Whether `value` is in range.
    pub fn contains(&self, value: f64) -> bool {
        value <= self.max && if self.above_min { value > self.min } else { value >= self.min }
    }
}

impl std::fmt::Display for Bounds {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.above_min, self.max < Self::LARGEST) {
            (true, true) => write!(f, "a number above {} and at most {}", self.min, self.max),
            (true, false) => write!(f, "a number above {}", self.min),
            (false, true) => write!(f, "a number from {} to {}", self.min, self.max),
            (false, false) => write!(f, "a number, {} or more", self.min),
        }
    }
}

impl Kind {
    pub(crate) const POSITIVE: Kind = Kind::above_zero(Bounds::LARGEST);
    pub(crate) const NOT_NEGATIVE: Kind = Kind::up_to(Bounds::LARGEST);

    pub(crate) const fn up_to(max: f64) -> Kind {
        Kind::Real(Bounds { min: 0.0, max, above_min: false })
    }

    pub(crate) const fn above_zero(max: f64) -> Kind {
        Kind::Real(Bounds { min: 0.0, max, above_min: true })
    }

    pub(crate) const fn count(max: i64) -> Kind {
        Kind::Integer { min: 0, max }
    }

    /// The kind of what `key` leads to inside a value of this kind.
    pub fn child(&self, key: &str) -> Option<Kind> {
        match *self {
            Kind::List(item) | Kind::Map { value: item, .. } => Some(*item),
            Kind::Record(fields) => Field::find(fields, key).map(|field| field.kind),
            _ => None,
        }
    }
}

/// Says what is expected, as in "must be …".
impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Kind::Flag => f.write_str("true or false"),
            Kind::Integer { min, max } if *max as f64 >= Bounds::LARGEST => {
                write!(f, "a whole number, {min} or more")
            }
            Kind::Integer { min, max } => write!(f, "a whole number from {min} to {max}"),
            Kind::Real(bounds) => write!(f, "{bounds}"),
            Kind::Index(_) => f.write_str("a whole number, counted from 0"),
            Kind::Vector(VectorKind::Point) => f.write_str("three numbers [x, y, z]"),
            Kind::Vector(VectorKind::Scale) => {
                f.write_str("three numbers [x, y, z], none of them 0")
            }
            Kind::Vector(VectorKind::Size) => f.write_str("three numbers [x, y, z], each above 0"),
            Kind::Quaternion => f.write_str("four numbers [w, x, y, z], not all 0"),
            Kind::Name(names) => write!(f, "{names}"),
            Kind::List(Kind::Record(_)) => f.write_str("a list of tables"),
            Kind::List(item) => write!(f, "a list, each item {item}"),
            Kind::Map { key, value } => write!(f, "a table from {key} to {value}"),
            Kind::Record(fields) => {
                let names: Vec<_> = fields.iter().map(|field| field.name).collect();
                write!(f, "a table with {}", names.join(", "))
            }
        }
    }
}

/// What an index counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Indexed {
    /// Below `num_guns`.
    GunSlot,
    /// Below `num_turrets`.
    TurretSlot,
    /// Below the number of submeshes of the node's mesh.
    Submesh,
}

/// What a vector measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorKind {
    /// Any point or offset.
    Point,
    /// Factors: negative mirrors, zero is refused.
    Scale,
    /// Lengths above zero.
    Size,
}

/// What a word may refer to. [`Definitions::choices`](crate::Definitions::choices) lists the legal words.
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
    Asset(AssetKind),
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
            Names::Asset(kind) => return write!(f, "a {kind}"),
        })
    }
}
