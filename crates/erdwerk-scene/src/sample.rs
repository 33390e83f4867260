//! What a run shows at one frame.

use std::collections::BTreeMap;

use erdwerk_landscape::{Landscape, MaterialId};
use erdwerk_play::Unit;
use serde::Serialize;

use crate::Simulation;
use crate::action::rect;

/// Amounts by name. A name that is missing has none.
pub type Counts = BTreeMap<String, u64>;

/// The state after some frames, before the steps of the next. As JSON, it is what `simulate` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many frames were played.
    pub frame: u64,
    /// Pixels in the landscape, by material.
    pub landscape: Counts,
    /// Loose pixels, by material.
    pub loose: Counts,
    /// What digging and blasting have yielded so far, by object id.
    pub objects: Counts,
    /// Pixels in the landscape, by probe and material.
    pub probes: BTreeMap<String, Counts>,
    /// [`Simulation::hash`] in hexadecimal.
    pub hash: String,
    /// The units that have a name.
    pub units: BTreeMap<String, UnitSample>,
    /// How many flames burn.
    pub flames: usize,
}

/// One unit in a [`Sample`]. One that is gone keeps its name, with all values empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnitSample {
    /// The id of its object; after its destruction, of its wreckage.
    pub object: Option<String>,
    /// That object's role.
    pub role: Option<String>,
    /// The hit points that it has left.
    pub hit_points: f64,
    /// In metres.
    pub position: Option<[f64; 3]>,
    /// The states that hold, most urgent first.
    pub states: Vec<String>,
    /// In degrees about Y: 0 faces -Z.
    pub heading: f64,
    /// Whose side it is on.
    pub team: i32,
    /// Whether it is on fire.
    pub burning: bool,
    /// False once it is removed.
    pub exists: bool,
}

impl UnitSample {
    fn of(unit: Unit<'_>) -> Self {
        Self {
            object: Some(unit.object().to_owned()),
            role: unit.role().map(str::to_owned),
            hit_points: unit.hit_points(),
            position: Some(unit.position().to_array()),
            states: unit.states().into_iter().map(str::to_owned).collect(),
            heading: unit.heading(),
            team: unit.team(),
            burning: unit.is_burning(),
            exists: true,
        }
    }
}

fn counts(landscape: &Landscape, count: impl Fn(MaterialId) -> u64) -> Counts {
    let present = landscape.table().iter().map(|(id, material)| (material, count(id)));
    present
        .filter(|&(_, count)| count > 0)
        .map(|(material, count)| (material.name.clone(), count))
        .collect()
}

impl Simulation {
    /// Counts pixels and describes units, as they are now.
    pub fn sample(&self) -> Sample {
        let describe = |id| self.world().unit(id).map(UnitSample::of).unwrap_or_default();
        let mut sample = Sample {
            frame: self.frame(),
            objects: self.yielded().clone(),
            hash: format!("{:016x}", self.hash()),
            units: self.named_units().map(|(name, id)| (name.to_owned(), describe(id))).collect(),
            flames: self.world().flames().count(),
            ..Sample::default()
        };
        if let Some(landscape) = self.landscape() {
            sample.landscape = counts(landscape, |id| landscape.count(id));
            sample.loose = counts(landscape, |id| landscape.loose_count(id));
            for probe in &self.scene().probes {
                let found = landscape.count_in(rect(probe.rect));
                sample.probes.insert(probe.name.clone(), counts(landscape, |id| found[id.index()]));
            }
        }
        sample
    }
}
