//! What the user is looking at in the lab.

use std::path::{Path, PathBuf};

use erdwerk_ocm::{MaterialSet, Section};

/// The key that a problem led to.
#[derive(Clone, Copy)]
pub(crate) struct Highlight {
    pub section: Section,
    pub key: &'static str,
    /// Cleared once the key has been scrolled to.
    pub is_new: bool,
}

/// It outlives the loaded world.
#[derive(Default)]
pub(crate) struct Selection {
    /// The selected material's name and file; either may change under it.
    material: String,
    file: PathBuf,
    /// What the Source panel shows in place of the selected material's file.
    pub other_text: Option<PathBuf>,
    pub highlight: Option<Highlight>,
}

impl Selection {
    /// Selects a material, which may only exist from the next frame on.
    pub(crate) fn select(&mut self, name: &str) {
        (self.material, self.other_text, self.highlight) = (name.to_owned(), None, None);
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
