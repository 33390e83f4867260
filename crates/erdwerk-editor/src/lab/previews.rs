//! Small pictures of each material, made in the background.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{ColorImage, TextureHandle, TextureOptions};
use erdwerk_ocm::{Material, MaterialId, MaterialTable};
use erdwerk_paint::{Textures, loose_preview, swatch};
use erdwerk_picture::{RgbaImage, fit, shrink};

use super::experiment::Experiment;
use crate::jobs::Latest;
use crate::shell::{Session, egui_image};

const SIDE: u32 = 64;

/// A material as it is painted, its texture, and its sheet of sprites.
pub(crate) struct Preview<Picture = TextureHandle> {
    pub swatch: Picture,
    pub texture: Option<Picture>,
    pub sprites: Option<Picture>,
    shows: Subject,
}

/// All that a preview depends on: the material, its texture's name, and where the pixels of its two pictures lie.
type Subject = (Material, String, [Option<usize>; 2]);

#[derive(Default)]
pub(crate) struct Previews {
    by_name: BTreeMap<String, Preview>,
    making: Latest<Vec<Preview<ColorImage>>>,
    revision: u64,
}

impl Previews {
    pub(crate) fn get(&self, name: &str) -> Option<&Preview> {
        self.by_name.get(name)
    }

    pub(crate) fn update(&mut self, session: &Session, experiment: &Experiment) {
        if std::mem::replace(&mut self.revision, experiment.revision) != experiment.revision {
            self.making.mark_stale();
        }
        let made = self.making.update(&session.jobs, "Painting swatches", || {
            let (table, textures) =
                (experiment.setup().edited().table().clone(), experiment.textures.clone());
            let is_known = |id| {
                self.by_name
                    .get(&table[id].name)
                    .is_some_and(|known| known.shows == subject(&table, &textures, id))
            };
            let stale: Vec<_> = table.ids().filter(|&id| !is_known(id)).collect();
            move || stale.into_iter().map(|id| make(&table, &textures, id)).collect()
        });
        for Preview { swatch, texture, sprites, shows } in made.into_iter().flatten() {
            let load =
                |picture| session.context.load_texture("material", picture, TextureOptions::LINEAR);
            let preview = Preview {
                swatch: load(swatch),
                texture: texture.map(load),
                sprites: sprites.map(load),
                shows,
            };
            self.by_name.insert(preview.shows.0.name.clone(), preview);
        }
    }
}

fn subject(table: &MaterialTable, textures: &Textures, id: MaterialId) -> Subject {
    let texture = table
        .entry(table.default_index(id))
        .map(|entry| entry.textures[0].clone())
        .unwrap_or_default();
    let places = [&texture, &table[id].pxs_gfx]
        .map(|name| textures.get(name).map(|picture| picture.as_ptr().addr()));
    (table[id].clone(), texture, places)
}

fn make(table: &Arc<MaterialTable>, textures: &Textures, id: MaterialId) -> Preview<ColorImage> {
    let shows = subject(table, textures, id);
    let small = |picture: &RgbaImage| {
        egui_image(&shrink(picture, fit(picture.dimensions().into(), 2 * SIDE)))
    };
    Preview {
        swatch: egui_image(&swatch(table, textures, id, [SIDE; 2])),
        texture: textures.get(&shows.1).map(small),
        sprites: loose_preview(&table[id], textures).as_ref().map(small),
        shows,
    }
}
