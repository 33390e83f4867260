//! Saving, restoring and hashing a world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::logic::DEEPEST_RIDE;
use crate::units::Units;
use crate::world::State;
use crate::{Blueprint, Blueprints, World};

const FORMAT: u32 = 1;

/// A world without its blueprints, for serde. With JSON, turn on serde_json's `float_roundtrip`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedWorld {
    format: u32,
    state: State,
}

/// Why a [`SavedWorld`] cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// A later version wrote it.
    #[error("the units were saved in format {0}, and this version reads {FORMAT}")]
    Format(u32),
    /// It has a unit of an object that the blueprints lack.
    #[error("there is a unit of `{0}`, but no such object")]
    UnknownObject(String),
    /// It has a unit whose object now has another number of guns.
    #[error("the object `{0}` has changed since it was saved")]
    ChangedObject(String),
    /// No run can have led to it.
    #[error("the saved units are damaged: {0}")]
    Damaged(&'static str),
}

impl World {
    /// The whole state.
    pub fn save(&self) -> SavedWorld {
        SavedWorld { format: FORMAT, state: self.state.clone() }
    }

    /// The world that was saved, which goes on exactly as that would have.
    ///
    /// Fails if it is damaged, or does not fit `blueprints`.
    pub fn restore(saved: SavedWorld, blueprints: Arc<Blueprints>) -> Result<Self, RestoreError> {
        let SavedWorld { format, mut state } = saved;
        if format != FORMAT {
            return Err(RestoreError::Format(format));
        }
        for body in state.units.bodies_mut() {
            let id = body.blueprint.id.clone();
            body.blueprint =
                blueprints.get(&id).ok_or_else(|| RestoreError::UnknownObject(id.clone()))?.clone();
            if body.guns.len() != body.blueprint.slots.len() {
                return Err(RestoreError::ChangedObject(id));
            }
            body.hit_points = body.hit_points.min(body.blueprint.object.hit_points.into());
        }
        let is_in_range = state.frame < 1 << 60
            && serde_json::to_value(&state).is_ok_and(|value| is_modest(&value));
        let checks = [
            (is_in_range, "a number is out of range"),
            (state.units.is_consistent(), "the list of free places is wrong"),
            (rides_match(&state.units), "carriers and those on board do not match"),
        ];
        match checks.into_iter().find(|(holds, _)| !holds) {
            Some((_, fault)) => Err(RestoreError::Damaged(fault)),
            None => Ok(Self::of_state(state, blueprints)),
        }
    }

    /// A digest of the whole state, the same on every machine.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(&self.state).unwrap_or_default())
    }
}

impl Blueprints {
    /// Each id with a digest of all that logic reads of it, by which a snapshot notices edits.
    pub fn fingerprints(&self) -> impl Iterator<Item = (&str, u64)> {
        self.all().map(|blueprint| (blueprint.id.as_str(), fingerprint(blueprint)))
    }
}

fn fingerprint(blueprint: &Blueprint) -> u64 {
    // Of nodes and the written shape, logic sees only the geometry.
    let mut object = without_defaults(&*blueprint.object);
    object.retain(|(key, _)| key != "node" && key != "bounding_shape");
    let weapons: Vec<_> = blueprint
        .weapons
        .iter()
        .map(|weapon| (without_defaults(&*weapon.gun), weapon.flight))
        .collect();
    let all = json!([object, weapons, blueprint.geometry.shape, blueprint.geometry.places]);
    xxhash_rust::xxh3::xxh3_64(all.to_string().as_bytes())
}

/// A definition's fields, but for those at their default: a field that is added later changes no digest.
fn without_defaults<T: Serialize + Default>(definition: &T) -> Vec<(String, Value)> {
    let (Value::Object(fields), defaults) = (json!(definition), json!(T::default())) else {
        return Vec::new();
    };
    fields.into_iter().filter(|(key, value)| defaults[key] != *value).collect()
}

/// Whether no number is so large that a few steps of arithmetic could overflow.
fn is_modest(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.abs() < 1e40),
        Value::Array(items) => items.iter().all(is_modest),
        Value::Object(entries) => entries.values().all(is_modest),
        _ => true,
    }
}

fn rides_match(units: &Units) -> bool {
    units.iter().all(|(unit, body)| {
        let ride_of = |rider| units.get(rider)?.ride.map(|ride| (ride.carrier, ride.role));
        let mut carriers =
            std::iter::successors(Some(unit), |unit| ride_of(*unit).map(|(carrier, _)| carrier));
        let is_carried = |(carrier, role)| {
            units.get(carrier).and_then(|carrier| carrier.rider(role)) == Some(unit)
        };
        let is_listed_once =
            |rider| body.riders.iter().filter(|(_, other)| *other == rider).count() == 1;
        body.riders
            .iter()
            .all(|&(role, rider)| ride_of(rider) == Some((unit, role)) && is_listed_once(rider))
            && ride_of(unit).is_none_or(is_carried)
            && carriers.nth(DEEPEST_RIDE + 2).is_none()
    })
}
