//! Which world the lab plays, and where its materials come from.

use std::path::{Path, PathBuf};

use erdwerk_ocm::{Game, is_material_file, material_group};
use erdwerk_project::simulation::{MaterialSearch, Setup, is_scene_file, material_groups};
use erdwerk_project::target_game;
use erdwerk_scene::scenario::{MapChoices, Scenario};
use erdwerk_scene::{Scene, Start};
use erdwerk_source::paths::slashed;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use crate::shell::{Relocation, Session};

const BLANK_SIZE: [u32; 2] = [480, 300];

/// What to load.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The project's folder.
    pub root: PathBuf,
    /// A scene file or scenario; `None` is a blank world.
    pub world: Option<PathBuf>,
    /// For a blank world: a group to play with all that it inherits, in place of the project's materials.
    pub group: Option<PathBuf>,
    /// The game's materials, where the project does not lie in the game's folder.
    pub game: Option<PathBuf>,
    /// The game whose rules the user has chosen.
    pub target: Option<Game>,
    /// The seed that the user has chosen for this world.
    pub seed: Option<u64>,
    /// Likewise the players and parameters.
    pub choices: Option<MapChoices>,
}

impl Origin {
    /// What a project opens with: itself if it is a scenario, else its first one in `scenes`.
    pub(crate) fn first(session: &Session) -> Self {
        let (vfs, root) = (session.project.vfs(), session.project.root());
        let listed = vfs
            .find(root, "scenes")
            .and_then(|folder| vfs.list(&folder).ok())
            .into_iter()
            .flatten();
        let mut candidates = [root.to_owned()].into_iter().chain(listed.map(|entry| entry.path));
        let world = candidates.find(|path| Scenario::is_scenario(vfs, path));
        // A scenario that was copied out of the game still has the game among its assets.
        let near_assets = session.assets.iter().flat_map(|asset| asset.ancestors());
        let is_game =
            |folder: &&Path| !Scenario::is_scenario(vfs, folder) && folder.extension().is_none();
        let game = near_assets.filter(is_game).find_map(|folder| material_group(vfs, folder));
        let has_own = world.as_deref() != Some(root) && !material_groups(vfs, root).is_empty();
        let game = game.filter(|_| !has_own);
        Self { root: root.to_owned(), world, game, target: session.game, ..Self::default() }
    }

    /// Another scene or scenario, or with `None` a blank world.
    pub(crate) fn with_world(&self, world: Option<PathBuf>) -> Self {
        match world == self.world {
            true => Self { group: None, ..self.clone() },
            false => Self { world, group: None, seed: None, choices: None, ..self.clone() },
        }
    }

    /// Whether the two differ in no more than seed, players and parameters.
    pub(crate) fn is_same_world(&self, other: &Self) -> bool {
        *self == Self { seed: self.seed, choices: self.choices.clone(), ..other.clone() }
    }

    /// The world's scenario or map file, even if that does not load.
    pub(crate) fn map(&self, vfs: &Vfs) -> Option<PathBuf> {
        map_of(&Scene::read(vfs, self.world.as_ref()?).ok()?)
    }

    /// The origin in which the files of `group` count: its scenario, or else a blank world.
    pub(crate) fn around(&self, vfs: &Vfs, group: &Path) -> Self {
        let scenario = group.ancestors().take(2).find(|folder| Scenario::is_scenario(vfs, folder));
        let is_projects = material_groups(vfs, &self.root).iter().any(|own| own == group);
        let group = (scenario.is_none() && !is_projects).then(|| group.to_owned());
        Self { group, ..self.with_world(scenario.map(Path::to_owned)) }
    }

    pub(crate) fn relocate(&mut self, relocation: &Relocation) {
        let paths = [&mut self.world, &mut self.group, &mut self.game].into_iter().flatten();
        paths.chain([&mut self.root]).for_each(|path| relocation.carry(path));
    }

    /// A blank world with the materials of this one, for a scenario whose map cannot be loaded.
    pub(crate) fn without_map(&self, vfs: &Vfs) -> Self {
        let scenario = self.world.as_ref().filter(|world| Scenario::is_scenario(vfs, world));
        Self {
            group: scenario.and_then(|scenario| material_group(vfs, scenario)),
            ..self.with_world(None)
        }
    }

    pub(crate) fn title(&self) -> String {
        match &self.world {
            Some(world) => self.shown(world),
            None => "Blank world".to_owned(),
        }
    }

    /// `path` as seen from the project, or its last three parts if it lies elsewhere.
    pub(crate) fn shown(&self, path: &Path) -> String {
        let outer = || {
            path.ancestors()
                .nth(if path == self.root { 1 } else { 3 })
                .and_then(|above| path.strip_prefix(above).ok())
        };
        let inside =
            path.strip_prefix(&self.root).ok().filter(|inside| !inside.as_os_str().is_empty());
        slashed(inside.or_else(outer).unwrap_or(path))
    }

    pub(crate) fn setup(&self, vfs: &Vfs) -> Result<Setup, Vec<Diagnostic>> {
        let mut scene = match &self.world {
            Some(world) => Scene::read(vfs, world)?,
            None => Scene::flat(),
        };
        if scene.start == Start::Flat {
            let [width, height] = BLANK_SIZE;
            scene.start = Start::Blank { width, height };
        }
        // A blank world is of the game that its materials are of. The scene holds the game, so
        // that it plays the same once it is saved.
        let of_materials = || {
            let place = self.group.as_ref().unwrap_or(&self.root);
            Some(target_game(vfs, place, None))
                .filter(|&game| self.world.is_none() && game != Game::default())
        };
        scene.game = self.target.or(scene.game).or_else(of_materials);
        scene.seed = self.seed.or(scene.seed);
        scene.choices = self.choices.clone().unwrap_or(scene.choices);
        let mut search = MaterialSearch::new(&self.root);
        (search.group, search.game) = (self.group.clone(), self.game.clone());
        let catalogue = Setup::catalogue_for(vfs, &scene, &self.root, &[]);
        Setup::new(vfs, scene, search, catalogue).map_err(|problem| vec![problem])
    }
}

/// The scenario or map file that a scene starts from.
pub(crate) fn map_of(scene: &Scene) -> Option<PathBuf> {
    if let Start::Map { path, .. } = &scene.start { Some(path.clone()) } else { None }
}

/// The material group in `folder`, whether or not it exists yet.
pub(crate) fn own_group(vfs: &Vfs, folder: &Path) -> PathBuf {
    let name = if has_extension(folder, &["c4s"]) { "Material.c4g" } else { "Material.ocg" };
    material_group(vfs, folder).unwrap_or_else(|| folder.join(name))
}

/// Whether a material file lies right in `group`.
pub(crate) fn holds_materials(vfs: &Vfs, group: &Path) -> bool {
    vfs.list(group).is_ok_and(|entries| entries.iter().any(|entry| is_material_file(&entry.path)))
}

/// The scene or scenario that `path` is, or is the settings of.
pub(crate) fn world_of(vfs: &Vfs, path: &Path) -> Option<PathBuf> {
    if !is_scene_file(path) && !Scenario::is_scenario(vfs, path) {
        return None;
    }
    let is_settings =
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Scenario.txt"));
    if is_settings { path.parent() } else { Some(path) }.map(Path::to_owned)
}
