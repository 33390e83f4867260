//! The lists of all assets and their pictures, gathered in the background.

use std::sync::Arc;

use egui::Ui;
use egui::load::SizedTexture;
use erdwerk_ogre::{Asset, AssetKind};
use erdwerk_project::objects::Catalogue;

use super::thumbnails::{Thumbnail, Thumbnails};
use crate::jobs::{Jobs, Latest};
use crate::shell::Session;
use crate::widgets::Picker;

/// The kinds that are listed, with their titles.
pub(crate) const KINDS: [(AssetKind, &str); 4] = [
    (AssetKind::Mesh, "Meshes"),
    (AssetKind::Texture, "Textures"),
    (AssetKind::Material, "Materials"),
    (AssetKind::ParticleSystem, "Particles"),
];

/// What tells an asset from its neighbours: `Hull` for `Hull.mesh`, `Clonk` for
/// `Clonk.ocd/Graphics.mesh`, and `Farmer` for the `GraphicsFarmer.mesh` beside that.
pub(crate) fn short_name(name: &str) -> &str {
    let stems = name.rsplit('/').map(|part| part.split('.').next().unwrap_or(part));
    let telling = stems.filter(|stem| !stem.is_empty() && !stem.eq_ignore_ascii_case("graphics"));
    let mut own = telling.filter_map(|stem| match stem.strip_prefix("Graphics") {
        Some(skin) => skin.contains(char::is_alphabetic).then_some(skin),
        None => Some(stem),
    });
    own.next().unwrap_or(name)
}

type Lists = [(AssetKind, Arc<[Asset]>); KINDS.len()];

#[derive(Default)]
pub(crate) struct AssetIndex {
    lists: Option<Lists>,
    next: Latest<Lists>,
    /// Grows whenever the assets may have changed.
    generation: u64,
    thumbnails: Thumbnails,
}

impl AssetIndex {
    pub(crate) fn mark_stale(&mut self) {
        self.next.mark_stale();
    }

    pub(crate) fn update(&mut self, jobs: &Jobs, catalogue: &Catalogue) {
        let lists = self.next.update(jobs, "Looking for assets", || {
            let library = catalogue.library().clone();
            move || KINDS.map(|(kind, _)| (kind, library.assets(kind).into()))
        });
        if lists.is_some() {
            self.lists = lists;
            self.generation += 1;
        }
    }

    /// `None` until the first search has ended.
    pub(crate) fn of(&self, kind: AssetKind) -> Option<Arc<[Asset]>> {
        self.lists
            .iter()
            .flatten()
            .find(|(listed, _)| *listed == kind)
            .map(|(_, assets)| assets.clone())
    }

    pub(crate) fn names(&self, kind: AssetKind) -> Vec<String> {
        self.of(kind).unwrap_or_default().iter().map(|asset| asset.name.clone()).collect()
    }

    /// Shows `picker` with the pictures of those assets for which `keep` holds, and returns the new choice.
    pub(crate) fn pick(
        &self,
        ui: &mut Ui,
        picker: Picker,
        kind: AssetKind,
        keep: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let picture = |name: &str| match self
            .thumbnail(kind, self.of(kind)?.iter().find(|it| it.name == name)?)?
        {
            Thumbnail::Ready(texture) => Some(SizedTexture::from_handle(texture)),
            Thumbnail::Broken(_) => None,
        };
        let names = || self.names(kind).into_iter().filter(|name| keep(name)).collect();
        picker.thumbnails(&picture).show(ui, names)
    }

    /// The picture of an asset that is in view, once [`Self::make_thumbnails`] has made it.
    pub(crate) fn thumbnail(&self, kind: AssetKind, asset: &Asset) -> Option<&Thumbnail> {
        self.thumbnails.get(kind, asset)
    }

    /// Call this after each panel.
    pub(crate) fn make_thumbnails(&mut self, ui: &Ui, session: &Session) {
        self.thumbnails.update(ui, session, self.generation);
    }
}
