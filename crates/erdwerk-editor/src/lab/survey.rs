//! Checks the project's materials, scripts and scenes in the background, and lists its worlds.

use std::path::{Path, PathBuf};

use erdwerk_project::check::Lookup;
use erdwerk_project::simulation::check_scene;
use erdwerk_scene::scenario::Scenario;
use erdwerk_scene::{Scene, Start};
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use super::origin::is_scene_file;
use crate::shell::{Latest, Session};

#[derive(Default)]
pub struct Survey {
    /// Scenarios, and scenes with a landscape.
    pub worlds: Vec<PathBuf>,
    materials: Latest<(u64, Vec<Diagnostic>)>,
    scenes: Latest<(u64, Vec<Diagnostic>, Vec<PathBuf>)>,
    game: Option<PathBuf>,
}

impl Survey {
    pub fn update(&mut self, session: &mut Session, game: Option<&PathBuf>) {
        let has_other_game = self.game.as_ref() != game;
        self.game = game.cloned();
        let is_toml = |file: &PathBuf| has_extension(file, &["toml"]);
        if has_other_game || !session.changed().iter().all(is_toml) {
            self.materials.mark_stale();
        }
        // Starting every scene is too slow to repeat all through a drag.
        if has_other_game || !session.changed().is_empty() {
            self.scenes.mark_stale();
        }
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
                    (
                        revision,
                        problems,
                        files.iter().filter_map(|file| world(&vfs, file)).collect(),
                    )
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

/// The world that `file` is, or is the settings of.
fn world(vfs: &Vfs, file: &Path) -> Option<PathBuf> {
    if is_scene_file(file) {
        return Scene::read(vfs, file)
            .is_ok_and(|scene| scene.start != Start::Flat)
            .then(|| file.to_owned());
    }
    let is_settings =
        file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Scenario.txt"));
    file.parent()
        .filter(|folder| is_settings && Scenario::is_scenario(vfs, folder))
        .map(Path::to_owned)
}
