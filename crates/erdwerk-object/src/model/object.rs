//! An object's configuration.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use erdwerk_fields::{keywords, record};

use super::{FORMAT_FIELD, GENERAL, usual_duration};
use crate::ObjectType::{Building, Driver, Passenger, Robot, Wreckage};
use crate::{Field, Kind, Names, Node, NodeRole, ObjectType, Seat, VectorKind};
use erdwerk_fields::Condition::{Counted, Is};
use erdwerk_fields::Kind::{Flag, Index, List, Map, Name, Record, Vector};

const HEALTH: Field =
    Field::group("Health").only_if(Is("type", &["building", "vehicle", "robot", "wreckage"]));
const REPAIR: Field = Field::group("Repair").only_if(Is("type", &["building", "vehicle", "robot"]));
const MOVEMENT: Field = Field::group("Movement").only_if(Is("type", &["vehicle", "robot"]));
const ENTRANCE: Field = Field::group("Entrance").only_if(Is("type", &["building", "vehicle"]));
const DRIVER: Field = Field::group("Driver").only_if(Is("type", &["vehicle"]));
const PASSENGERS: Field = Field::group("Passengers").only_if(Is("type", &["building", "vehicle"]));
const GUNS: Field = Field::group("Guns").only_if(Is("type", &["building", "vehicle", "robot"]));
const TURRETS: Field = Field::group("Turrets").only_if(Is("type", &["building", "vehicle"]));

const ROBOTS: Kind = List(&Name(Names::Objects(&[Robot])));
const SLOTS: Kind = Kind::integer(0, 256);

record! {
    /// A `*.object.toml` file: a configuration and a node tree.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Object: Names {
        /// What the object is. The type decides which fields and states it can have. A variant may inherit it.
        pub kind as "type": ObjectType = Building => GENERAL.of(Name(Names::OneOf(ObjectType::WORDS))).required(),
        /// How a game or an order picks out this kind of unit.
        pub role: Option<String> = None => GENERAL.of(Name(Names::Role)),
        /// What shots hit and other units keep out of.
        pub bounding_shape: BoundingShape = BoundingShape::default() => GENERAL.of(Record(BoundingShape::FIELDS)),
        /// The states that nodes may map. Left out, all of the type's; `idle` always exists.
        pub anim_states: Vec<String> = Vec::new() => GENERAL.of(List(&Name(Names::TypeState))),
        /// How long states that end by themselves last, where the usual time does not fit.
        pub state_durations: BTreeMap<String, f64> = BTreeMap::new()
            => GENERAL.of(Map { key: Names::TimedState, value: &Kind::NOT_NEGATIVE }).unit("s"),

        /// Whether it takes damage.
        pub vulnerable: bool = false => HEALTH.of(Flag),
        /// The damage that it can take. Below half of them it is `damaged`.
        pub hit_points: u32 = 100 => HEALTH.of(Kind::Integer { min: 1, max: 1_000_000_000 }).with_flag("vulnerable"),
        /// What damage of each type is multiplied by; 1 without an entry.
        pub armor_mapping: BTreeMap<String, f64> = BTreeMap::new()
            => HEALTH.of(Map { key: Names::DamageType, value: &Kind::NOT_NEGATIVE }).with_flag("vulnerable"),
        /// Whether it dies at 0 hit points. Otherwise it is disabled until repaired.
        pub destructible: bool = false => HEALTH.of(Flag).with_flag("vulnerable"),
        /// What it may become when it dies, picked at random. Without any, it is removed.
        pub wreckages: Vec<String> = Vec::new()
            => HEALTH.of(List(&Name(Names::Objects(&[Wreckage])))).with_flag("destructible"),

        /// Whether repair devices heal it.
        pub repairable: bool = false => REPAIR.of(Flag).with_flag("vulnerable"),
        /// What a repair device's speed is multiplied by.
        pub repair_multiplier: f64 = 1.0 => REPAIR.of(Kind::NOT_NEGATIVE).with_flag("repairable"),
        /// How near a repair device must come.
        pub repair_distance: f64 = 10.0 => REPAIR.of(Kind::NOT_NEGATIVE).unit("m").with_flag("repairable"),

        /// Whether it can drive or walk.
        pub movable: bool = false => MOVEMENT.of(Flag),
        /// Its top speed.
        pub move_speed: f64 = 5.0 => MOVEMENT.of(Kind::NOT_NEGATIVE).unit("m/s").with_flag("movable"),
        /// How fast it turns.
        pub turn_speed: f64 = 180.0 => MOVEMENT.of(Kind::NOT_NEGATIVE).unit("°/s").with_flag("movable"),
        /// How fast it gains and loses speed.
        pub acceleration: f64 = 10.0 => MOVEMENT.of(Kind::NOT_NEGATIVE).unit("m/s²").with_flag("movable"),
        /// How many wheels it has. Each needs a `wheel:N` node, which turns with the distance covered.
        pub num_wheels: u32 = 0 => MOVEMENT.of(SLOTS).with_flag("movable"),
        /// How many tracks it has. Each needs a `track:N` node, which scrolls with the distance covered.
        pub num_tank_tracks: u32 = 0 => MOVEMENT.of(SLOTS).with_flag("movable"),

        /// Whether robots can board and leave. It needs an `entrance` node.
        pub has_entrance: bool = false => ENTRANCE.of(Flag),

        /// Whether it has a driver's seat, and moves only while that is taken. It needs a `driver` node.
        pub has_driver: bool = false => DRIVER.of(Flag),
        /// The robots that may drive. Left out, any may.
        pub allowed_drivers: Option<Vec<String>> = None => DRIVER.of(ROBOTS).with_flag("has_driver"),
        /// The driver object that is shown in the seat for each robot.
        pub driver_mapping: BTreeMap<String, String> = BTreeMap::new()
            => DRIVER.of(Map { key: Names::AllowedDriver, value: &Name(Names::Objects(&[Driver])) })
                .with_flag("has_driver"),
        /// Whether the driver looks out now and then. It allows a `hatch` node.
        pub driver_looks_out: bool = false => DRIVER.of(Flag).with_flag("has_driver"),
        /// For each driver object, the chance in each second that it looks out; 10 without an entry.
        pub look_out_probability: BTreeMap<String, f64> = BTreeMap::new()
            => DRIVER.of(Map { key: Names::MappedDriver, value: &Kind::between(0.0, 100.0) })
                .unit("%").with_flag("driver_looks_out"),

        /// How many passengers it seats. Each needs a `passenger:N` node.
        pub num_passengers: u32 = 0 => PASSENGERS.of(SLOTS),
        /// The robots that may ride. Left out, any may.
        pub allowed_passengers: Option<Vec<String>> = None => PASSENGERS.of(ROBOTS).needs(Counted("num_passengers")),
        /// The passenger object that is shown in the seat for each robot.
        pub passenger_mapping: BTreeMap<String, String> = BTreeMap::new()
            => PASSENGERS.of(Map { key: Names::AllowedPassenger, value: &Name(Names::Objects(&[Passenger])) })
                .needs(Counted("num_passengers")),

        /// How many guns are a fixed part of it. Each needs a `gun:N` node and allows a `mount:N` above that.
        pub num_guns: u32 = 0 => GUNS.of(SLOTS),
        /// Which gun is in which slot. The robot in the controlling seat picks the row.
        pub gun_mapping: Vec<GunRow> = Vec::new() => GUNS.of(List(&Record(GunRow::FIELDS))).needs(Counted("num_guns")),

        /// How many turrets can be installed during play. Each needs a `turret:N` node.
        pub num_turrets: u32 = 0 => TURRETS.of(SLOTS),
        /// Which turret may be installed in which slot.
        pub turret_mapping: Vec<TurretRow> = Vec::new()
            => TURRETS.of(List(&Record(TurretRow::FIELDS))).needs(Counted("num_turrets")),

        /// The version of the file format.
        pub format: u32 = 1 => FORMAT_FIELD,
        /// The object's parts in space, each in a `[[node]]` table.
        pub nodes as "node": Vec<Node> = Vec::new() => Field::group("Nodes").of(List(&Record(Node::FIELDS))),
    }
}

record! {
    /// A row of `gun_mapping`.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct GunRow: Names {
        /// The gun.
        pub gun: String = String::new() => GENERAL.of(Name(Names::Gun)).required(),
        /// Its slot.
        pub slot: u32 = 0 => GENERAL.of(Index(Names::GunSlot)),
        /// The robot that gets this gun. A row without one is the fallback.
        pub robot: Option<String> = None => GENERAL.of(Name(Names::Crew)),
    }
}

record! {
    /// A row of `turret_mapping`.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct TurretRow: Names {
        /// The turret.
        pub turret: String = String::new() => GENERAL.of(Name(Names::Turret)).required(),
        /// A slot that it may be installed in.
        pub slot: u32 = 0 => GENERAL.of(Index(Names::TurretSlot)),
    }
}

record! {
    /// A bounding shape as it is written. [`Geometry`](crate::Geometry) has it fitted.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct BoundingShape: Names {
        /// The form. `auto` is the box around the assembled meshes, and `hull` their convex hull.
        pub kind: ShapeKind = ShapeKind::Auto => GENERAL.of(Name(Names::OneOf(ShapeKind::WORDS))),
        /// The box's width, height and length. Left out, it is fitted to the meshes.
        pub size: Option<DVec3> = None => GENERAL.of(Vector(VectorKind::Size)).unit("m").needs(Is("kind", &["box"])),
        /// The radius. Left out, it is fitted to the meshes.
        pub radius: Option<f64> = None
            => GENERAL.of(Kind::POSITIVE).unit("m").needs(Is("kind", &["sphere", "capsule", "cylinder"])),
        /// The whole height, along Y. Left out, it is fitted to the meshes.
        pub height: Option<f64> = None => GENERAL.of(Kind::POSITIVE).unit("m").needs(Is("kind", &["capsule", "cylinder"])),
        /// Moves the shape's centre from the object's origin, or from the meshes' centre if it is wholly fitted.
        pub offset: DVec3 = DVec3::ZERO => GENERAL.of(Vector(VectorKind::Point)).unit("m"),
    }
}

keywords! {
    /// The `kind` of a bounding shape.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum ShapeKind {
        /// The box around the meshes.
        Auto = "auto",
        /// A box.
        Box = "box",
        /// A sphere.
        Sphere = "sphere",
        /// An upright cylinder with round ends.
        Capsule = "capsule",
        /// An upright cylinder.
        Cylinder = "cylinder",
        /// The convex hull of the meshes.
        Hull = "hull",
    }
}

impl Object {
    /// The index of the node called `name`.
    pub fn node(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The index of the node that fills `role`.
    pub fn node_with_role(&self, role: NodeRole) -> Option<usize> {
        self.nodes.iter().position(|node| node.role == Some(role))
    }

    /// What [`node`](Self::node) gives for each name.
    pub(crate) fn nodes_by_name(&self) -> BTreeMap<&str, usize> {
        self.nodes
            .iter()
            .enumerate()
            .rev()
            .map(|(index, node)| (node.name.as_str(), index))
            .collect()
    }

    /// The index of each node's parent, if that exists.
    pub(crate) fn parents(&self) -> Vec<Option<usize>> {
        let by_name = self.nodes_by_name();
        self.nodes.iter().map(|node| by_name.get(node.parent.as_deref()?).copied()).collect()
    }

    /// Whether `node` is `ancestor` or hangs below it.
    ///
    /// # Panics
    /// If `node` is no index of [`nodes`](Self::nodes).
    pub fn is_within(&self, node: usize, ancestor: usize) -> bool {
        // Parents may form a cycle.
        let parents = self.parents();
        let chain = std::iter::successors(Some(node), |&node| parents[node]);
        chain.take(self.nodes.len()).any(|node| node == ancestor)
    }

    /// The indices of a node and of all that hang below it.
    ///
    /// # Panics
    /// If `top` is no index of [`nodes`](Self::nodes).
    pub fn branch(&self, top: usize) -> BTreeSet<usize> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (child, parent) in self.parents().into_iter().enumerate() {
            parent.into_iter().for_each(|parent| children[parent].push(child));
        }
        let (mut branch, mut open) = (BTreeSet::new(), vec![top]);
        while let Some(node) = open.pop() {
            branch.insert(node);
            open.append(&mut children[node]);
        }
        branch
    }

    /// How many seconds a state lasts, if it ends by itself.
    pub fn duration(&self, state: &str) -> Option<f64> {
        usual_duration(self.kind, state)
            .map(|usual| self.state_durations.get(state).copied().unwrap_or(usual))
    }

    /// The driver's seat, if there is one, then the passengers'.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.has_driver
            .then_some(Seat::Driver)
            .into_iter()
            .chain((0..self.num_passengers).map(Seat::Passenger))
    }

    /// Whether `robot` may take `seat`.
    pub fn allows(&self, seat: Seat, robot: &str) -> bool {
        self.seating(seat).0.is_none_or(|allowed| allowed.iter().any(|id| id == robot))
    }

    /// The object that is shown in `seat` in place of `robot`.
    pub fn seat_object(&self, seat: Seat, robot: &str) -> Option<&str> {
        self.seating(seat).1.get(robot).map(String::as_str)
    }

    /// Who is allowed in a seat, and what is shown for them.
    pub(crate) fn seating(&self, seat: Seat) -> (Option<&Vec<String>>, &BTreeMap<String, String>) {
        match seat {
            Seat::Driver => (self.allowed_drivers.as_ref(), &self.driver_mapping),
            Seat::Passenger(_) => (self.allowed_passengers.as_ref(), &self.passenger_mapping),
        }
    }

    /// The percent chance in each second that this driver object looks out.
    pub fn look_out_chance(&self, driver: &str) -> f64 {
        if self.driver_looks_out {
            self.look_out_probability.get(driver).copied().unwrap_or(10.0)
        } else {
            0.0
        }
    }

    /// The rows of `gun_mapping` for one slot.
    pub fn gun_rows(&self, slot: u32) -> impl Iterator<Item = &GunRow> {
        self.gun_mapping.iter().filter(move |row| row.slot == slot)
    }

    /// The gun in `slot` while `robot` is in its controlling seat: that robot's row, else the fallback.
    /// An empty seat has the fallback, else the slot's first gun.
    pub fn gun_in(&self, slot: u32, robot: Option<&str>) -> Option<&str> {
        let row_for =
            |robot: Option<&str>| self.gun_rows(slot).find(|row| row.robot.as_deref() == robot);
        let last_resort =
            || if robot.is_some() { row_for(None) } else { self.gun_rows(slot).next() };
        row_for(robot).or_else(last_resort).map(|row| row.gun.as_str())
    }

    /// Whether it can be installed in a turret slot.
    pub fn is_turret(&self) -> bool {
        self.kind == Building && self.num_guns > 0
    }
}
