//! A project, through the public API.

#![allow(clippy::unwrap_used)]

mod checking;
mod editing;
mod games;
mod maps;
mod objects;
mod ogre_game;
mod recovery;
mod renaming;
mod saving;
mod schema;
mod starter;
mod watching;

use erdwerk_project::Project;
use erdwerk_source::Edit;
use std::fs;
use tempfile::TempDir;

/// A project in a fresh folder, with the files `a` and `b`.
fn on_disk() -> (TempDir, Project) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a", "b"] {
        fs::write(folder.path().join(name), format!("saved {name}")).unwrap();
    }
    let project = Project::open(folder.path()).unwrap();
    (folder, project)
}

fn writing(project: &Project, name: &str, text: &str) -> Edit {
    Edit::new(format!("Write {name}")).write(project.root().join(name), text.to_owned())
}

fn write(project: &mut Project, name: &str, text: &str) {
    project.apply(writing(project, name, text)).unwrap();
}

fn shown(project: &Project, name: &str) -> String {
    project.vfs().read_text(&project.root().join(name)).unwrap().as_str().into()
}

fn stored(project: &Project, name: &str) -> String {
    fs::read_to_string(project.root().join(name)).unwrap()
}
