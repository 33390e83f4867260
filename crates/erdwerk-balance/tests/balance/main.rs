//! The table, its way through a spreadsheet, and duels, on the starter project.

#![allow(clippy::unwrap_used)]

mod duels;
mod sheets;

use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::Edit;

/// The starter with further files.
fn starter_with(files: &[(&str, &str)]) -> Project {
    let mut project = Project::starter();
    for (name, text) in files {
        project
            .apply(Edit::new("Write").write(project.root().join(name), text.to_string()))
            .unwrap();
    }
    project
}

fn catalogue(project: &Project) -> Catalogue {
    Catalogue::load(project.vfs(), project.root(), &[])
}
