//! Definitions, boiled down to what each step needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use erdwerk_object::{
    Aabb, Definitions, Flight, Geometry, Gun, GunPlace, NoAssets, Object, ObjectType, Seat,
};
use glam::DVec3;

use crate::FRAME_SECONDS;
use crate::space::{Footprint, Solid, bearing, elevation};

/// The objects that can be spawned, by id.
#[derive(Clone, Debug, Default)]
pub struct Blueprints(BTreeMap<String, Arc<Blueprint>>);

/// One kind of unit.
#[derive(Debug)]
pub struct Blueprint {
    /// The object's id.
    pub id: String,
    /// Its definition. Logic reads the configuration, never the nodes.
    pub object: Arc<Object>,
    /// Its bounding shape and the places of its roles.
    pub geometry: Geometry,
    pub(crate) bounds: Aabb,
    pub(crate) centre: DVec3,
    pub(crate) footprint: Footprint,
    pub(crate) solid: Solid,
    pub(crate) slots: Vec<Slot>,
    pub(crate) weapons: Vec<Weapon>,
}

/// A gun slot.
#[derive(Debug)]
pub(crate) struct Slot {
    pub place: GunPlace,
    /// The heading and elevation of the gun at rest, in degrees.
    pub rest: (f64, f64),
    pub seat: Option<Seat>,
}

#[derive(Debug)]
pub(crate) struct Weapon {
    pub id: String,
    pub gun: Arc<Gun>,
    pub flight: Flight,
}

impl Blueprints {
    /// A blueprint for each object that can be read. `geometry` is asked once for each, with its id.
    pub fn new(
        definitions: &Definitions,
        mut geometry: impl FnMut(&str, &Object) -> Geometry,
    ) -> Self {
        let mut blueprints = BTreeMap::new();
        for id in definitions.objects().map(|file| &file.id) {
            let Some(object) = definitions.object(id) else { continue };
            let weapon = |id: &String| {
                let gun = definitions.gun(id)?.clone();
                let flight =
                    definitions.settings().flight(&gun.projectile_type).unwrap_or(Flight::Bullet);
                Some(Weapon { id: id.clone(), gun, flight })
            };
            let weapons = object.gun_mapping.iter().filter_map(|row| weapon(&row.gun)).collect();
            blueprints.insert(
                id.clone(),
                Arc::new(Blueprint::new(id, object.clone(), geometry(id, object), weapons)),
            );
        }
        Self(blueprints)
    }

    /// The blueprint of the object called `id`.
    pub fn get(&self, id: &str) -> Option<&Arc<Blueprint>> {
        self.0.get(id)
    }

    /// Every id, in order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Blueprint> {
        self.0.values().map(Arc::as_ref)
    }
}

impl Blueprint {
    fn new(id: &str, object: Arc<Object>, geometry: Geometry, weapons: Vec<Weapon>) -> Self {
        let slot = |slot| {
            let place = geometry.gun(slot);
            let first = object
                .gun_rows(slot)
                .find_map(|row| weapons.iter().find(|weapon| weapon.id == row.gun));
            let seat = first.and_then(|weapon| weapon.gun.controlled_by.seat());
            Slot { place, rest: (bearing(place.direction), elevation(place.direction)), seat }
        };
        Self {
            id: id.into(),
            bounds: geometry.shape.bounds(),
            centre: geometry.shape.centre(),
            footprint: Footprint::of(&geometry.shape),
            solid: Solid::of(&geometry.shape),
            slots: (0..object.num_guns).map(slot).collect(),
            weapons,
            object,
            geometry,
        }
    }

    /// Holds an id's place in a saved world until the real blueprint is known.
    pub(crate) fn stand_in(id: &str) -> Self {
        let object = Object::default();
        let geometry = Geometry::new(&object, &NoAssets);
        Self::new(id, object.into(), geometry, Vec::new())
    }

    /// Whether shots hit it and others keep out of it.
    pub(crate) fn is_tangible(&self) -> bool {
        use ObjectType::{Building, Robot, Vehicle, Wreckage};
        matches!(self.object.kind, Building | Vehicle | Robot | Wreckage)
    }

    /// Whether it is an effect or a decal, which stay where they appear and go by themselves.
    pub(crate) fn is_fleeting(&self) -> bool {
        matches!(self.object.kind, ObjectType::Effect | ObjectType::Decal)
    }

    /// The timed state that a new unit starts in.
    pub(crate) fn first_state(&self) -> Option<&'static str> {
        match self.object.kind {
            ObjectType::Building => Some("build"),
            ObjectType::Wreckage => Some("burn"),
            ObjectType::Decal => Some("fade"),
            ObjectType::Effect => Some("active"),
            _ => None,
        }
    }

    /// How many frames a timed state lasts.
    pub(crate) fn frames(&self, state: &str) -> u64 {
        let frames = self.object.duration(state).unwrap_or(0.0) / FRAME_SECONDS;
        if frames > 0.0 { (frames.round() as u64).max(1) } else { 0 }
    }

    /// The gun in `slot` while `robot` is in its seat.
    pub(crate) fn weapon(&self, slot: usize, robot: Option<&str>) -> Option<&Weapon> {
        let id = self.object.gun_in(slot as u32, robot)?;
        self.weapons.iter().find(|weapon| weapon.id == id)
    }

    /// How far below its origin it stands.
    pub(crate) fn foot(&self) -> f64 {
        self.bounds.min.y.min(0.0)
    }
}
