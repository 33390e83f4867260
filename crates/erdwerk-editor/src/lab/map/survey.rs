//! The maps of several seeds, made in the background.

use std::collections::BTreeMap;

use egui::{ColorImage, TextureHandle, TextureOptions};
use erdwerk_paint::{Palette, Textures, palette_colours};
use erdwerk_scene::scenario::{MapLayer, Scenario, ScenarioMap};
use erdwerk_source::Diagnostic;

use super::cells::picture_of;
use crate::jobs::Latest;
use crate::lab::experiment::Experiment;
use crate::shell::Session;

/// So many seeds in a row are looked at, and the played one is among them.
const SEEDS: u64 = 12;
const LONGEST_THUMBNAIL_SIDE: u32 = 256;

/// The map of one seed.
pub(super) struct Sample<Picture = TextureHandle> {
    pub seed: u64,
    pub picture: Result<Picture, Diagnostic>,
    /// For each material that it has, the percentage of its cells.
    pub shares: BTreeMap<String, f64>,
}

#[derive(Default)]
pub(super) struct Survey {
    samples: Vec<Sample>,
    making: Latest<Vec<Sample<ColorImage>>>,
    /// Whether a panel showed it in the last frame.
    is_wanted: bool,
}

impl Survey {
    pub(super) fn mark_stale(&mut self) {
        self.making.mark_stale();
    }

    /// The last samples. Asking keeps them up to date.
    pub(super) fn wanted(&mut self) -> &[Sample] {
        self.is_wanted = true;
        &self.samples
    }

    pub(super) fn update(
        &mut self,
        session: &Session,
        experiment: &Experiment,
        scenario: &Scenario,
    ) {
        let setup = experiment.setup();
        let is_wanted = std::mem::take(&mut self.is_wanted)
            && experiment.failed_restart.is_none()
            && experiment.stands_in.is_none();
        if !is_wanted || self.making.is_current() {
            return;
        }
        let Ok(scenario) = scenario.clone().with_choices(&setup.scene.choices) else { return };
        let made = self.making.update(&session.jobs, "Trying other seeds", || {
            let vfs = setup.vfs().frozen();
            let (materials, textures) = (setup.materials.clone(), experiment.textures.clone());
            let played = setup.scene.effective_seed();
            let first = (played.saturating_sub(1) / SEEDS * SEEDS + 1).min(played);
            let seeds = match scenario.generator() {
                Some(_) => first..=first.saturating_add(SEEDS - 1),
                None => played..=played,
            };
            move || {
                let (maker, mut palettes) = (scenario.map_maker(&vfs, &materials), BTreeMap::new());
                seeds.map(|seed| sample(seed, maker.make(seed), &textures, &mut palettes)).collect()
            }
        });
        let load = |picture| session.context.load_texture("seed", picture, TextureOptions::LINEAR);
        if let Some(made) = made {
            let loaded = |Sample { seed, picture, shares }| Sample {
                seed,
                picture: Result::map(picture, load),
                shares,
            };
            self.samples = made.into_iter().map(loaded).collect();
        }
    }
}

/// `palettes` are kept by the fingerprints of their tables, since a generator can add to those.
fn sample(
    seed: u64,
    made: Result<ScenarioMap, Diagnostic>,
    textures: &Textures,
    palettes: &mut BTreeMap<u64, Palette>,
) -> Sample<ColorImage> {
    let made = match made {
        Ok(made) => made,
        Err(problem) => return Sample { seed, picture: Err(problem), shares: BTreeMap::new() },
    };
    let (map, table) = (&made.map, &made.table);
    let palette =
        palettes.entry(table.fingerprint()).or_insert_with(|| palette_colours(table, textures));
    let cells = f64::from(map.width()) * f64::from(map.height());
    let share = |(id, count): (Option<_>, u64)| {
        (id.map_or("Sky", |id| &table[id].name).to_owned(), 100.0 * count as f64 / cells)
    };
    Sample {
        seed,
        picture: Ok(picture_of(map, MapLayer::Foreground, palette, LONGEST_THUMBNAIL_SIDE)),
        shares: made.counts().into_iter().filter(|&(_, count)| count > 0).map(share).collect(),
    }
}
