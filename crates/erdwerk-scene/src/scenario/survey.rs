//! The maps of several seeds: their pictures, and how much of each material they have.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_landscape::Layer;
use erdwerk_paint::{Palette, RgbaImage, Textures, map_picture, palette_colours};
use erdwerk_source::Diagnostic;

use super::{MapMaker, ScenarioMap};
use crate::Counts;

/// Looks at one scenario's map, seed after seed.
#[derive(Debug)]
pub struct MapSurvey {
    maker: MapMaker,
    textures: Textures,
    /// By their tables' fingerprints. A generator may add to the table, but mostly adds the same for each seed.
    palettes: BTreeMap<u64, Palette>,
}

/// What one seed's map holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapSample {
    /// Its seed.
    pub seed: u64,
    /// Its width and height, in cells.
    pub size: [u32; 2],
    /// See [`ScenarioMap::counts`].
    pub cells: Counts,
    /// The warnings from making it.
    pub warnings: Vec<Diagnostic>,
    /// What its scripts gave to `Log`.
    pub log: Vec<String>,
}

/// How much of several maps one material takes, in percent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MaterialShare {
    /// The material, or `Sky`.
    pub name: String,
    /// In the map that has the least of it.
    pub least: f64,
    /// Over all maps.
    pub mean: f64,
    /// In the map that has the most of it.
    pub most: f64,
    /// The seeds whose maps have none of it.
    pub missing_in: Vec<u64>,
}

impl MapSurvey {
    /// The pictures take their colours from `textures`.
    pub fn new(maker: MapMaker, textures: Textures) -> Self {
        Self { maker, textures, palettes: BTreeMap::new() }
    }

    /// The map of `seed`, and a picture of it with no side over `longest`. Fails as [`MapMaker::make`] does.
    pub fn sample(
        &mut self,
        seed: u64,
        longest: u32,
    ) -> Result<(MapSample, RgbaImage), Diagnostic> {
        let made = self.maker.make(seed)?;
        let (cells, ScenarioMap { map, table, warnings, log }) = (made.counts(), made);
        let palette = self
            .palettes
            .entry(table.fingerprint())
            .or_insert_with(|| palette_colours(&table, &self.textures));
        let sample = MapSample { seed, size: [map.width(), map.height()], cells, warnings, log };
        Ok((sample, map_picture(&map, Layer::Foreground, palette, longest)))
    }
}

impl MapSample {
    /// The percentage of its cells that a material has.
    pub fn share(&self, name: &str) -> f64 {
        let all = f64::from(self.size[0]) * f64::from(self.size[1]);
        self.cells.get(name).map_or(0.0, |&cells| 100.0 * cells as f64 / all)
    }
}

impl MaterialShare {
    /// One for each material that any of `samples` has, the commonest first.
    pub fn of_all(samples: &[MapSample]) -> Vec<Self> {
        let share = |name: &String| {
            let shares = || samples.iter().map(|sample| sample.share(name));
            let without = samples.iter().filter(|sample| !sample.cells.contains_key(name));
            Self {
                name: name.clone(),
                least: shares().fold(100.0, f64::min),
                mean: shares().sum::<f64>() / samples.len() as f64,
                most: shares().fold(0.0, f64::max),
                missing_in: without.map(|sample| sample.seed).collect(),
            }
        };
        let names: BTreeSet<_> = samples.iter().flat_map(|sample| sample.cells.keys()).collect();
        let mut shares: Vec<_> = names.into_iter().map(share).collect();
        shares.sort_by(|one, other| other.mean.total_cmp(&one.mean));
        shares
    }
}
