//! Lists the project's scenarios, and its scenes that have a landscape, in the background.

use std::path::{Path, PathBuf};

use erdwerk_project::simulation::is_scene_file;
use erdwerk_scene::{Scene, Start};
use erdwerk_source::Vfs;

use super::origin::world_of;
use crate::jobs::Latest;
use crate::shell::Session;

#[derive(Default)]
pub(crate) struct Worlds {
    pub paths: Vec<PathBuf>,
    listing: Latest<Vec<PathBuf>>,
}

impl Worlds {
    pub(crate) fn mark_stale(&mut self) {
        self.listing.mark_stale();
    }

    pub(crate) fn update(&mut self, session: &Session) {
        let listed = self.listing.update(&session.jobs, "Looking for scenes", || {
            let (vfs, root) = (session.project.vfs().frozen(), session.project.root().to_owned());
            move || vfs.walk(&root).0.iter().filter_map(|file| playable_world(&vfs, file)).collect()
        });
        if let Some(paths) = listed {
            self.paths = paths;
        }
    }
}

/// The world that `file` stands for, if that has a landscape.
fn playable_world(vfs: &Vfs, file: &Path) -> Option<PathBuf> {
    let has_landscape = || Scene::read(vfs, file).is_ok_and(|scene| scene.start != Start::Flat);
    world_of(vfs, file).filter(|_| !is_scene_file(file) || has_landscape())
}
