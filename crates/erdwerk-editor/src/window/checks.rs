//! Runs the checks of `erdwerk check` in the background, each part again when its files change.

use std::path::{Path, PathBuf};

use erdwerk_object::DefinitionKind;
use erdwerk_ocm::{Game, is_material_file};
use erdwerk_project::check::{Lookup, check_assets, check_materials};
use erdwerk_project::simulation::{SceneLoader, is_scene_file};
use erdwerk_render::Cast;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use crate::jobs::Latest;
use crate::shell::Session;

/// A part of the checks.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Objects,
    Materials,
    Scenes,
    Assets,
}

const PARTS: [(Part, &str); 4] = [
    (Part::Objects, "Checking objects"),
    (Part::Materials, "Checking materials and scenarios"),
    (Part::Scenes, "Checking scenes"),
    (Part::Assets, "Checking meshes"),
];

impl Part {
    fn depends_on(self, file: &Path) -> bool {
        match self {
            Self::Objects | Self::Scenes => true,
            Self::Materials => !has_extension(file, &["toml"]),
            Self::Assets => {
                DefinitionKind::of(file).is_none()
                    && !is_scene_file(file)
                    && !is_material_file(file)
            }
        }
    }

    /// The work of checking the project as it is now.
    fn prepare(self, session: &Session) -> impl FnOnce() -> (u64, Vec<Diagnostic>) + use<> {
        let (project, catalogue) = (&session.project, session.catalogue().cloned());
        let (vfs, root, revision) =
            (project.vfs().frozen(), project.root().to_owned(), project.revision());
        let (mut lookup, game) = (Lookup::default(), session.game_materials.clone());
        lookup.assets.clone_from(&session.assets);
        lookup.game = session.game;
        move || {
            let problems = match self {
                Self::Objects => catalogue
                    .map(|catalogue| {
                        [catalogue.check(), Cast::new(&catalogue).check_limits()].concat()
                    })
                    .unwrap_or_default(),
                Self::Materials => {
                    lookup.materials.extend(game);
                    check_materials(&vfs, &root, &lookup).diagnostics
                }
                Self::Scenes => check_scenes(&vfs, &root, &lookup),
                Self::Assets => check_assets(&vfs, &root, &lookup),
            };
            (revision, problems)
        }
    }
}

fn check_scenes(vfs: &Vfs, root: &Path, lookup: &Lookup) -> Vec<Diagnostic> {
    let scenes = vfs.walk(root).0.into_iter().filter(|file| is_scene_file(file));
    let mut loader = SceneLoader::new(vfs, lookup);
    scenes.flat_map(|file| loader.check(&file)).collect()
}

#[derive(Default)]
pub(crate) struct Checks {
    /// In the order of [`PARTS`]. Each gives the revision that it checked, and its problems.
    runs: [Latest<(u64, Vec<Diagnostic>)>; PARTS.len()],
    /// The game, and its materials, that they were checked for.
    game: (Option<Game>, Option<PathBuf>),
}

impl Checks {
    pub(crate) fn update(&mut self, session: &mut Session) {
        let game = (session.game, session.game_materials.clone());
        let has_other_game = std::mem::replace(&mut self.game, game) != self.game;
        let is_dragging = session.context.input(|input| input.pointer.any_down());
        for ((part, label), run) in PARTS.into_iter().zip(&mut self.runs) {
            if has_other_game || session.changed().iter().any(|file| part.depends_on(file)) {
                run.mark_stale();
            }
            // Starting every scene is too slow to repeat all through a drag.
            let must_wait = session.is_awaiting_world
                || (part == Part::Scenes && is_dragging)
                || (part == Part::Objects && session.catalogue().is_none());
            if !must_wait
                && let Some((revision, found)) =
                    run.update(&session.jobs, label, || part.prepare(session))
            {
                session.problems.publish(label, revision, found);
            }
        }
        session.problems.is_complete = self.runs.iter().all(Latest::is_current);
    }
}
