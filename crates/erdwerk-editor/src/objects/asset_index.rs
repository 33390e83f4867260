//! The lists of all assets, gathered in the background.

use std::sync::Arc;

use erdwerk_ogre::{Asset, AssetKind};
use erdwerk_project::objects::Catalogue;

use crate::jobs::{Jobs, Latest};

/// The kinds that are listed, with their titles.
pub(crate) const KINDS: [(AssetKind, &str); 4] = [
    (AssetKind::Mesh, "Meshes"),
    (AssetKind::Texture, "Textures"),
    (AssetKind::Material, "Materials"),
    (AssetKind::ParticleSystem, "Particles"),
];

/// What tells an asset from its neighbours: `Clonk` for `Clonk.ocd/Graphics.mesh`, `Hull` for `Hull.mesh`.
pub(crate) fn short_name(name: &str) -> &str {
    let mut stems = name.rsplit('/').map(|part| part.split('.').next().unwrap_or(part));
    stems.find(|stem| !stem.is_empty() && !stem.eq_ignore_ascii_case("graphics")).unwrap_or(name)
}

type Lists = [(AssetKind, Arc<[Asset]>); KINDS.len()];

#[derive(Default)]
pub(crate) struct AssetIndex {
    lists: Option<Lists>,
    next: Latest<Lists>,
    /// Grows whenever the assets may have changed.
    generation: u64,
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

    /// What a field of this kind may name.
    pub(crate) fn names(&self, kind: erdwerk_object::NodeAssetKind) -> Vec<String> {
        let assets = self.of(match kind {
            erdwerk_object::NodeAssetKind::Texture => AssetKind::Texture,
            erdwerk_object::NodeAssetKind::Material => AssetKind::Material,
            erdwerk_object::NodeAssetKind::ParticleSystem => AssetKind::ParticleSystem,
            _ => AssetKind::Mesh,
        });
        assets.iter().flat_map(|assets| assets.iter()).map(|asset| asset.name.clone()).collect()
    }

    pub(crate) fn generation(&self) -> u64 {
        self.generation
    }
}
