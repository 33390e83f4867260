//! The names that steps and yields have given to units.

use std::collections::BTreeMap;

use erdwerk_play::UnitId;
use serde::{Deserialize, Serialize, Serializer};

use super::Simulation;

impl Simulation {
    /// The name that a unit was given, by which steps know it.
    pub fn name_of(&self, unit: UnitId) -> Option<&str> {
        self.records.names.of(unit)
    }
}

/// Can be looked up both ways, and is stored by name.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "BTreeMap<String, UnitId>")]
pub(super) struct UnitNames {
    units: BTreeMap<String, UnitId>,
    names: BTreeMap<UnitId, String>,
}

impl UnitNames {
    /// A name that is taken stays with its unit.
    pub(super) fn give(&mut self, name: String, unit: UnitId) {
        if !self.units.contains_key(&name) {
            self.names.insert(unit, name.clone());
            self.units.insert(name, unit);
        }
    }

    pub(super) fn by_name(&self) -> &BTreeMap<String, UnitId> {
        &self.units
    }

    pub(super) fn of(&self, unit: UnitId) -> Option<&str> {
        self.names.get(&unit).map(String::as_str)
    }
}

impl From<BTreeMap<String, UnitId>> for UnitNames {
    fn from(units: BTreeMap<String, UnitId>) -> Self {
        Self { names: units.iter().map(|(name, unit)| (*unit, name.clone())).collect(), units }
    }
}

impl Serialize for UnitNames {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.units.serialize(serializer)
    }
}
