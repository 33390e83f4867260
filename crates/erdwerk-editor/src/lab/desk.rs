//! What every panel of the lab works with.

use std::path::{Path, PathBuf};

use erdwerk_ocm::{Document, MaterialId, MaterialSet, Section};
use erdwerk_scene::Action;

use super::bench::Bench;
use super::origin::Origin;
use super::previews::Previews;
use super::prompts::Prompt;
use crate::shell::Session;

/// The key that a problem led to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub section: Section,
    pub key: &'static str,
    /// Cleared once the key has been scrolled to.
    pub fresh: bool,
}

/// What the user is looking at. It outlives the loaded world.
#[derive(Default)]
pub(crate) struct Focus {
    /// The selected material's name and file; either may change under it.
    material: String,
    file: PathBuf,
    /// What the Source panel shows in place of the selected material's file.
    pub other_text: Option<PathBuf>,
    pub mark: Option<Mark>,
    pub prompt: Option<Prompt>,
    /// Another world to load.
    pub wanted: Option<Origin>,
}

impl Focus {
    /// Selects a material, which may only exist from the next frame on.
    pub(crate) fn select(&mut self, name: &str) {
        (self.material, self.other_text, self.mark) = (name.to_owned(), None, None);
    }

    /// Keeps the selection on its material through renaming and undo, or else picks a liquid to pour.
    pub(crate) fn follow(&mut self, set: &MaterialSet) {
        let table = set.table();
        if table.find(&self.material).is_none() && set.files().any(|file| file == self.file) {
            let same_file = table.ids().find(|&id| set.document(id).path() == self.file);
            // Without a name the file defines nothing for now, and stays open.
            self.material = same_file.map(|id| table[id].name.clone()).unwrap_or_default();
            return;
        }
        let liquid = || {
            table
                .iter()
                .filter(|(_, material)| material.is_liquid())
                .max_by_key(|(_, material)| material.extinguisher)
        };
        if let Some(id) =
            table.find(&self.material).or_else(|| liquid().map(|(id, _)| id)).or(table.ids().next())
        {
            (self.material, self.file) =
                (table[id].name.clone(), set.document(id).path().to_owned());
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.material
    }

    /// The file that the Source panel shows.
    pub(crate) fn text_file(&self) -> &Path {
        self.other_text.as_ref().unwrap_or(&self.file)
    }
}

pub(crate) struct Desk<'a> {
    pub session: &'a mut Session,
    pub bench: &'a mut Bench,
    pub focus: &'a mut Focus,
    pub previews: &'a Previews,
}

impl Desk<'_> {
    /// The materials as they are edited.
    pub(crate) fn set(&self) -> &MaterialSet {
        &self.bench.definitions.edited
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.bench.definitions.origin
    }

    pub(crate) fn selected(&self) -> Option<MaterialId> {
        self.set().table().find(self.focus.name())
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

    /// Acts on the world, or tells the user why not.
    pub(crate) fn act(&mut self, action: &Action) {
        if let Err(problem) = self.bench.act(action) {
            self.session.notices.report(&problem);
        }
        self.session.context.request_repaint();
    }
}
