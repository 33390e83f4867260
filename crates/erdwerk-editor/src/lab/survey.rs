//! Checks the project's materials, scripts and scenes in the background, and lists its worlds.

use std::path::{Path, PathBuf};

use erdwerk_project::check::Lookup;
use erdwerk_project::simulation::{check_scene, is_scene_file};
use erdwerk_scene::{Scene, Start};
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use super::places::world_of;
use crate::shell::{Latest, Session};

#[derive(Default)]
pub(crate) struct Survey {
    /// Scenarios, and scenes with a landscape.
    pub worlds: Vec<PathBuf>,
    materials: Latest<(u64, Vec<Diagnostic>)>,
    scenes: Latest<(u64, Vec<Diagnostic>, Vec<PathBuf>)>,
    game: Option<PathBuf>,
}

impl Survey {
    pub(crate) fn update(&mut self, session: &mut Session, game: Option<&PathBuf>) {
        let has_other_game = self.game.as_ref() != game;
        self.game = game.cloned();
        let is_toml = |file: &PathBuf| has_extension(file, &["toml"]);
        if has_other_game || !session.changed().iter().all(is_toml) {
            self.materials.mark_stale();
        }
        if !session.changed().is_empty() {
            self.scenes.mark_stale();
        }
        // Starting every scene is too slow to repeat all through a drag.
        let is_dragging = session.context.input(|input| input.pointer.any_down());

        let (project, revision) = (&session.project, session.project.revision());
        let snapshot = || (project.vfs().frozen(), project.root().to_owned());
        let materials = self.materials.update(&session.jobs, "Checking materials", || {
            let ((vfs, root), game) = (snapshot(), self.game.clone());
            move || (revision, erdwerk_ocm::check_path(&vfs, &root, game.as_slice()).diagnostics)
        });
        let scenes = (!is_dragging).then(|| {
            self.scenes.update(&session.jobs, "Checking scenes", || {
                let ((vfs, root), mut lookup) = (snapshot(), Lookup::default());
                lookup.assets.clone_from(&session.assets);
                move || {
                    let files = vfs.walk(&root).0;
                    let scenes = files.iter().filter(|file| is_scene_file(file));
                    let problems =
                        scenes.flat_map(|file| check_scene(&vfs, file, &lookup)).collect();
                    let worlds = files.iter().filter_map(|file| playable_world(&vfs, file));
                    (revision, problems, worlds.collect())
                }
            })
        });
        if let Some((revision, problems)) = materials {
            session.problems.publish("materials", revision, problems);
        }
        if let Some((revision, problems, worlds)) = scenes.flatten() {
            session.problems.publish("scenes", revision, problems);
            self.worlds = worlds;
        }
    }
}

/// The world that `file` stands for, if that has a landscape.
fn playable_world(vfs: &Vfs, file: &Path) -> Option<PathBuf> {
    let has_landscape = || Scene::read(vfs, file).is_ok_and(|scene| scene.start != Start::Flat);
    world_of(vfs, file).filter(|_| !is_scene_file(file) || has_landscape())
}
