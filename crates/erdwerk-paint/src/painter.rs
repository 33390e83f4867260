//! The painter: terrain and overlay of one landscape.

use std::sync::Arc;

use erdwerk_landscape::{Event, Landscape};
use erdwerk_ocm::MaterialTable;
use image::RgbaImage;

use crate::look::{IndexSet, Looks};
use crate::overlay::{Atlas, Overlay, Sprite};
use crate::terrain::{Region, Terrain};
use crate::{Style, Textures};

/// Keeps a picture of a landscape, at one pixel for each of its pixels.
///
/// It notices by itself when the landscape is another one, was rewound or has other materials.
/// Animations follow the landscape's frame, so the same state always gives the same terrain.
pub struct Painter {
    textures: Textures,
    style: Style,
    /// The table that `looks` were made from, if they are still good.
    table: Option<Arc<MaterialTable>>,
    looks: Looks,
    terrain: Terrain,
    repainted: Vec<Region>,
    overlay: Overlay,
}

impl Painter {
    /// A painter that has seen no landscape yet.
    pub fn new(textures: Textures, style: Style) -> Self {
        Self {
            textures,
            style,
            table: None,
            looks: Looks::default(),
            terrain: Terrain::default(),
            repainted: Vec::new(),
            overlay: Overlay::default(),
        }
    }

    /// Uses other textures from the next update on. Only what shows a changed one is repainted.
    pub fn set_textures(&mut self, textures: Textures) {
        self.textures = textures;
        self.table = None;
    }

    /// Brings [`terrain`](Self::terrain) up to date, and returns the parts that were repainted.
    pub fn update(&mut self, landscape: &Landscape) -> &[Region] {
        let table = landscape.table();
        let mut restyled = IndexSet::default();
        if !self.table.as_ref().is_some_and(|known| Arc::ptr_eq(known, table)) {
            restyled = self.looks.follow(table, &self.textures, self.style.material_zoom);
            self.overlay.atlas = Atlas::new(table, &self.textures);
            self.table = Some(Arc::clone(table));
        }
        self.repainted = self.terrain.update(landscape, &self.looks, restyled, &self.style);
        &self.repainted
    }

    /// Sky, background and materials as of the last update. It is opaque and has no loose pixels.
    pub fn terrain(&self) -> &RgbaImage {
        &self.terrain.picture
    }

    /// Turns the smoke among a step's events into puffs. Call it after every step.
    pub fn notice(&mut self, landscape: &Landscape, events: &[Event]) {
        self.overlay.smoke.notice(landscape, events);
    }

    /// Says where flames stand now.
    pub fn set_flames(&mut self, feet: impl IntoIterator<Item = [i32; 2]>) {
        self.overlay.flames = feet.into_iter().collect();
    }

    /// Loose pixels, flames and smoke, from back to front. Call [`update`](Self::update) first.
    pub fn overlay(&mut self, landscape: &Landscape) -> &[Sprite] {
        self.overlay.arrange(landscape, &self.looks, &self.terrain.ambient, self.style.darkness);
        &self.overlay.sprites
    }

    /// The picture that sprites are cut from. An update replaces it when materials change.
    pub fn atlas(&self) -> &Arc<RgbaImage> {
        &self.overlay.atlas.picture
    }

    /// The whole picture: the updated terrain with the overlay drawn on it.
    pub fn picture(&mut self, landscape: &Landscape) -> RgbaImage {
        self.update(landscape);
        self.overlay(landscape);
        let mut picture = self.terrain().clone();
        for sprite in &self.overlay.sprites {
            sprite.draw(self.atlas(), &mut picture);
        }
        picture
    }
}

impl std::fmt::Debug for Painter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let size = self.terrain().dimensions();
        formatter.debug_struct("Painter").field("size", &size).finish_non_exhaustive()
    }
}
