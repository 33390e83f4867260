//! The maps of several seeds, made in the background.

use egui::{TextureHandle, TextureOptions};
use erdwerk_paint::RgbaImage;
use erdwerk_scene::scenario::{MapSample, MapSurvey, Scenario};
use erdwerk_source::Diagnostic;

use crate::jobs::Latest;
use crate::lab::experiment::Experiment;
use crate::shell::{Session, egui_image};

/// So many seeds in a row are looked at, and the played one is among them.
const SEEDS: u64 = 12;
const LONGEST_THUMBNAIL_SIDE: u32 = 256;

/// A seed, and the picture of its map.
pub(super) type Thumbnail = (u64, Result<TextureHandle, Diagnostic>);
type Made = (u64, Result<(MapSample, RgbaImage), Diagnostic>);

/// What the last survey found.
#[derive(Default)]
pub(super) struct Seeds {
    pub thumbnails: Vec<Thumbnail>,
    /// Without the seeds whose maps fail.
    pub samples: Vec<MapSample>,
}

#[derive(Default)]
pub(super) struct Survey {
    seeds: Seeds,
    making: Latest<Vec<Made>>,
    /// Whether a panel showed it in the last frame.
    is_wanted: bool,
}

impl Survey {
    pub(super) fn mark_stale(&mut self) {
        self.making.mark_stale();
    }

    /// The last samples. Asking keeps them up to date.
    pub(super) fn wanted(&mut self) -> &Seeds {
        self.is_wanted = true;
        &self.seeds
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
                let mut survey = MapSurvey::new(scenario.map_maker(&vfs, &materials), textures);
                seeds.map(|seed| (seed, survey.sample(seed, LONGEST_THUMBNAIL_SIDE))).collect()
            }
        });
        let Some(made) = made else { return };
        self.seeds = Seeds::default();
        for (seed, made) in made {
            let thumbnail = made.map(|(sample, picture)| {
                self.seeds.samples.push(sample);
                session.context.load_texture("seed", egui_image(&picture), TextureOptions::LINEAR)
            });
            self.seeds.thumbnails.push((seed, thumbnail));
        }
    }
}
