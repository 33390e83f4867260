//! The part of `check` that concerns Ogre's files.

use std::path::{Path, PathBuf};

use erdwerk_ogre::{AssetKind, LinkCheck};
use erdwerk_source::{Diagnostic, Vfs};

use crate::Libraries;
use crate::objects::Catalogue;

/// Gathers over a whole run, so that each cause is reported once.
pub(super) struct ArtCheck {
    libraries: Libraries,
    links: LinkCheck,
    /// How many files were named, or found in a folder.
    pub files: usize,
}

impl ArtCheck {
    pub(super) fn new(vfs: &Vfs, assets: &[PathBuf]) -> Self {
        Self { libraries: Libraries::new(vfs, assets), links: LinkCheck::default(), files: 0 }
    }

    /// Checks `path`, or the `files` below it.
    pub(super) fn add_path(&mut self, path: &Path, files: &[PathBuf]) {
        if files != [path] {
            for file in LinkCheck::among(files) {
                self.links.add(&self.libraries.for_file_in(file, Some(path)), file, false);
                self.files += 1;
            }
        } else if LinkCheck::takes(path) {
            let library = self.libraries.for_file(path);
            self.links.add(&library, path, true);
            self.files += 1;
            for listed in library.files_listed_by(path) {
                self.links.add(&library, &listed, false);
                self.files += 1;
            }
        }
    }

    /// Checks the art of the definition in `file`. If a piece cannot be loaded at all, the
    /// definition's own check says so.
    pub(super) fn add_definition(&mut self, catalogue: &Catalogue, file: &Path) {
        let (Ok(assembly), library) = (catalogue.assembly_of(file), catalogue.library()) else {
            return;
        };
        for model in assembly.models.iter().flatten() {
            self.links.add(library, model.path(), true);
        }
        for node in &assembly.object.nodes {
            let materials = node.material_mapping.values().map(|name| (AssetKind::Material, name));
            let particles =
                node.particle_mapping.values().map(|name| (AssetKind::ParticleSystem, name));
            let maps = [
                &node.colour_alpha_map,
                &node.normal_specular_map,
                &node.tint_map,
                &node.environment_map,
            ];
            let maps = maps.into_iter().flatten().map(|name| (AssetKind::Texture, name));
            for (kind, name) in materials.chain(particles).chain(maps) {
                self.links.add_named(library, kind, name, file);
            }
        }
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        self.links.finish()
    }
}
