//! The lists of all assets, gathered in the background.

use std::sync::Arc;

use erdwerk_ogre::{Asset, AssetKind};
use erdwerk_project::objects::Catalogue;

use super::KINDS;
use crate::shell::{Latest, Session};

type Lists = [(AssetKind, Arc<[Asset]>); KINDS.len()];

#[derive(Default)]
pub(crate) struct Index {
    lists: Option<Lists>,
    next: Latest<Lists>,
    /// Grows whenever the assets may have changed.
    generation: u64,
}

impl Index {
    pub(crate) fn mark_stale(&mut self) {
        self.next.mark_stale();
    }

    pub(crate) fn update(&mut self, session: &Session, catalogue: &Catalogue) {
        let lists = self.next.update(&session.jobs, "Looking for assets", || {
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
    pub(crate) fn names(&self, kind: erdwerk_object::AssetKind) -> Vec<String> {
        let assets = self.of(match kind {
            erdwerk_object::AssetKind::Texture => AssetKind::Texture,
            erdwerk_object::AssetKind::Material => AssetKind::Material,
            erdwerk_object::AssetKind::ParticleSystem => AssetKind::ParticleSystem,
            _ => AssetKind::Mesh,
        });
        assets.iter().flat_map(|assets| assets.iter()).map(|asset| asset.name.clone()).collect()
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation
    }
}
