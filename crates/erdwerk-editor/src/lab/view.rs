//! What the panels of the lab read.

use erdwerk_landscape::Landscape;
use erdwerk_ocm::{Document, MaterialId, MaterialSet};
use erdwerk_project::simulation::Setup;

use super::experiment::Experiment;
use super::origin::Origin;
use super::previews::Previews;
use super::selection::Selection;
use crate::shell::Session;

pub(crate) struct View<'a> {
    pub session: &'a Session,
    pub experiment: &'a Experiment,
    pub selection: &'a Selection,
    pub previews: &'a Previews,
}

impl View<'_> {
    /// The materials as they are edited.
    pub(crate) fn set(&self) -> &MaterialSet {
        self.setup().edited()
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.experiment.setup()
    }

    /// The materials and their files just as they are now, with no last good version in place of a
    /// broken one. Edits and exports are made from this.
    pub(crate) fn read_files(&self) -> Setup {
        self.setup().as_in(&self.session.project.vfs().frozen())
    }

    pub(crate) fn landscape(&self) -> Option<&Landscape> {
        self.experiment.edited.landscape()
    }

    pub(crate) fn landscape_size(&self) -> Option<egui::Vec2> {
        self.landscape().map(|it| egui::vec2(it.width() as f32, it.height() as f32))
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.experiment.origin
    }

    pub(crate) fn selected(&self) -> Option<MaterialId> {
        self.set().table().find(self.selection.name())
    }

    pub(crate) fn document(&self) -> Option<&Document> {
        self.selected().map(|id| self.set().document(id))
    }

    /// The names of all materials, in alphabetical order.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.set().table().iter().map(|(_, material)| material.name.clone()).collect();
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    /// The textures that a material can have, which leaves out normal maps and shapes.
    pub(crate) fn textures(&self) -> Vec<String> {
        let is_companion = |name: &str| {
            ["_nrm", "_shape"].iter().any(|ending| name.to_lowercase().ends_with(ending))
        };
        self.set()
            .textures()
            .map(|(name, _)| name.to_owned())
            .filter(|name| !is_companion(name))
            .collect()
    }
}
