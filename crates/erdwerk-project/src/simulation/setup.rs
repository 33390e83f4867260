//! What a scene is played with: its map, materials, scripts and objects.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use erdwerk_object::DefinitionKind;
use erdwerk_ocm::{Game, MaterialSet, is_material_file};
use erdwerk_paint::{Style, Textures};
use erdwerk_scene::scenario::{MapMaker, Scenario};
use erdwerk_scene::{Content, Scene, Simulation, Start};
use erdwerk_source::{Bytes, Diagnostic, Problems, Vfs, has_extension};

use super::groups::{MaterialSearch, is_starter_group};
use crate::check::Lookup;
use crate::codes::{EMPTY_SCENE, NO_GAME_MATERIALS};
use crate::objects::Catalogue;

/// A scene with all that it needs to start. Loading one can run on any thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The scene. Its seed, its choices and its steps may still be changed, but its map has been read.
    pub scene: Scene,
    /// The materials that play, with their textures and scripts; none for flat ground.
    pub materials: MaterialSet,
    /// The project's objects and settings, if it has any that matter to the scene.
    pub catalogue: Option<Catalogue>,
    /// What was wrong in the files that the scene uses when it was loaded, and does not keep it
    /// from running.
    pub problems: Vec<Diagnostic>,
    search: MaterialSearch,
    scenario: Option<Scenario>,
    vfs: Vfs,
    /// The files behind `materials`, and how many errors they have.
    texts: BTreeMap<PathBuf, Bytes>,
    errors: usize,
    edited: MaterialSet,
    held: Vec<PathBuf>,
}

impl Setup {
    /// Reads a scene file or a scenario, and what it needs from its project.
    ///
    /// Fails if the scene is empty, or it or its map cannot be read. Other faults are in
    /// [`problems`](Self::problems).
    pub fn load(vfs: &Vfs, path: &Path, lookup: &Lookup) -> Result<Self, Problems> {
        let scene = read_playable(vfs, path)?;
        let search = MaterialSearch::for_path(vfs, path, lookup);
        let catalogue = Self::catalogue_for(vfs, &scene, &search.root, &lookup.assets);
        Ok(Self::new(vfs, scene, search, catalogue)?)
    }

    /// The objects of the project at `root`, unless there is no sign of any.
    ///
    /// Searching a folder takes time, and without such signs it may be anyone's home folder.
    pub fn catalogue_for(
        vfs: &Vfs,
        scene: &Scene,
        root: &Path,
        assets: &[PathBuf],
    ) -> Option<Catalogue> {
        let has_objects = scene.objects().next().is_some() || shows_objects(vfs, root);
        has_objects.then(|| Catalogue::load(vfs, root, assets))
    }

    /// Reads the map and the materials of `scene`.
    ///
    /// Fails if the map cannot be read, or if it is unclear which materials are meant.
    pub fn new(
        vfs: &Vfs,
        scene: Scene,
        search: MaterialSearch,
        catalogue: Option<Catalogue>,
    ) -> Result<Self, Diagnostic> {
        let scenario = match &scene.start {
            Start::Map { path, zoom } => {
                Some(zoom.iter().copied().fold(Scenario::load(vfs, path)?, Scenario::with_zoom))
            }
            _ => None,
        };
        let none = MaterialSet::loader(search.game_of(vfs, &scene)).overlay(vfs, &[]);
        let mut setup = Self {
            materials: none.clone(),
            edited: none,
            problems: scenario.iter().flat_map(Scenario::warnings).cloned().collect(),
            vfs: vfs.clone(),
            texts: BTreeMap::new(),
            errors: 0,
            held: Vec::new(),
            catalogue,
            search,
            scene,
            scenario,
        };
        let errors = setup.read_materials(vfs)?;
        setup.problems.extend(setup.first_problems(errors));
        Ok(setup)
    }

    /// Takes the materials as they are, and returns their errors.
    fn read_materials(&mut self, vfs: &Vfs) -> Result<Vec<Diagnostic>, Diagnostic> {
        if self.scene.start == Start::Flat {
            return Ok(Vec::new());
        }
        (self.materials, self.vfs) = self.search.load(vfs, &self.scene, self.scenario())?;
        let errors = self.materials.errors(&self.vfs);
        let files = self.materials.files().filter(|file| is_definition(file));
        self.texts =
            files.filter_map(|file| Some((file.to_owned(), self.vfs.read(file).ok()?))).collect();
        (self.errors, self.edited, self.held) = (errors.len(), self.materials.clone(), Vec::new());
        Ok(errors)
    }

    fn first_problems(&self, mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let place = |problem: &Diagnostic| (problem.file.clone(), problem.line, problem.code);
        let known: BTreeSet<_> = problems.iter().map(place).collect();
        let lesser = self.materials.diagnostics().iter().cloned().chain(self.materials.warnings());
        problems.extend(lesser.filter(|problem| !known.contains(&place(problem))));
        if let Some(scenario) = self.scenario().filter(|_| self.borrows_starter()) {
            let message =
                "there is no Material.ocg above this scenario, so the starter's stands in";
            problems.push(
                Diagnostic::new(&NO_GAME_MATERIALS, scenario, message)
                    .remedy("name the game's own with `--materials`"),
            );
        }
        problems.extend(self.catalogue.iter().flat_map(|all| object_errors(all, &self.scene)));
        problems
    }

    /// The same scene with the materials just as `vfs` has them, broken or not.
    #[must_use]
    pub fn as_in(&self, vfs: &Vfs) -> Self {
        let mut setup = self.clone();
        // A folder that appears beside a running scene does not stop it.
        setup.read_materials(vfs).ok();
        setup
    }

    /// Reads the materials again after an edit, and returns whether that changes what plays.
    ///
    /// A file that the edit has broken is [held](Self::held) at its last good version, so that a
    /// half-typed line does not take its material out of the world.
    pub fn reload(&mut self, vfs: &Vfs) -> bool {
        let mut next = self.clone();
        let errors = next.read_materials(vfs).unwrap_or_default();
        let is_changed = |&(file, good): &(&PathBuf, &Bytes)| {
            next.texts.get(file).is_some_and(|now| now != good)
        };
        let mut held: Vec<_> = self.texts.iter().filter(is_changed).collect();
        let is_broken = |(file, _): &(&PathBuf, _)| errors.iter().any(|error| error.file == **file);
        let is_complete = next.materials.require_complete().is_ok();
        if errors.len() <= self.errors && is_complete {
            held.clear();
        } else if held.iter().any(is_broken) {
            // Otherwise the edit broke other files, as when it took away a name that they use.
            held.retain(is_broken);
        }

        let edited = next.edited.clone();
        if !held.is_empty() {
            let mended = vfs.frozen();
            held.iter().for_each(|&(file, good)| mended.insert(file, good.clone()));
            next = self.as_in(&mended);
        }
        let held = held.into_iter().map(|(file, _)| file.clone()).collect();
        let is_other = (next.texts != self.texts
            || !next.materials.textures().eq(self.materials.textures()))
            && next.materials.require_complete().is_ok();
        if is_other {
            *self = next;
        }
        (self.edited, self.held) = (edited, held);
        is_other
    }

    /// The game whose rules it plays by.
    pub fn game(&self) -> Game {
        self.materials.game()
    }

    /// What the files say now, broken or not.
    pub fn edited(&self) -> &MaterialSet {
        &self.edited
    }

    /// The files whose last good version plays.
    pub fn held(&self) -> &[PathBuf] {
        &self.held
    }

    /// Its material groups and its map, which may lie outside the project.
    pub fn places_to_watch(&self) -> Vec<PathBuf> {
        let map = match &self.scene.start {
            Start::Map { path, .. } => Some(path.as_path()),
            _ => None,
        };
        self.edited.groups().chain(map).map(Path::to_owned).collect()
    }

    /// Where the materials are looked for.
    pub fn search(&self) -> &MaterialSearch {
        &self.search
    }

    /// Whether the starter's materials stand in for missing ones.
    pub fn borrows_starter(&self) -> bool {
        self.edited
            .groups()
            .any(|group| is_starter_group(group) && !group.starts_with(&self.search.root))
    }

    /// The scenario that the scene starts from.
    pub fn scenario(&self) -> Option<&Path> {
        self.scenario.as_ref().filter(|scenario| !scenario.is_bare_map()).map(Scenario::path)
    }

    /// The materials, scripts, objects and settings, as a simulation takes them.
    pub fn content(&self) -> Content {
        let mut content = Content::from_set(&self.materials);
        if let Some(catalogue) = &self.catalogue {
            let settings = catalogue.definitions().settings();
            content.blueprints = catalogue.blueprints();
            content.pixels_per_metre = settings.pixels_per_metre;
            content.roles = settings.roles.as_deref().map(Into::into);
            content.damage_types = settings.damage_types.as_deref().map(Into::into);
            content.rules.max_air_speed = Some(settings.rules.max_air_speed);
            content.rules.pressure = Some(settings.rules.pressure);
        }
        content
    }

    /// The simulation at frame 0. Warnings about the map join [`problems`](Self::problems).
    ///
    /// Fails if the map or the materials are past a limit, or if the scene names what does not exist.
    pub fn start(&mut self) -> Result<Simulation, Problems> {
        self.materials.require_complete()?;
        let Some(scenario) = self.chosen_scenario()? else {
            return Simulation::new(self.scene.clone(), self.content());
        };
        let (landscape, mut warnings) =
            scenario.landscape(&self.vfs, &self.materials, self.scene.effective_seed())?;
        warnings.retain(|warning| !self.problems.contains(warning));
        self.problems.extend(warnings);
        Simulation::on_landscape(self.scene.clone(), self.content(), landscape)
    }

    /// What makes the scene's map for any seed; `None` if it has no map.
    ///
    /// Fails if the materials are past a limit, or the scene sets a parameter that its scenario lacks.
    pub fn map_maker(&self) -> Result<Option<MapMaker>, Problems> {
        self.materials.require_complete()?;
        Ok(self.chosen_scenario()?.map(|scenario| scenario.map_maker(&self.vfs, &self.materials)))
    }

    /// The scene's map or scenario, with the scene's players and parameters.
    ///
    /// Fails if the scene sets a parameter that its scenario lacks.
    pub fn chosen_scenario(&self) -> Result<Option<Scenario>, Diagnostic> {
        self.scenario.clone().map(|scenario| scenario.with_choices(&self.scene.choices)).transpose()
    }

    /// The files that the materials were read from: the project's, and the starter's if they stand in.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// The scenario's sky and scale of textures, and what could not be read of them.
    pub fn style(&self) -> (Style, Vec<Diagnostic>) {
        match &self.scenario {
            Some(scenario) => {
                scenario.style(&self.vfs, &self.materials, self.scene.effective_seed())
            }
            None => (Style::default(), Vec::new()),
        }
    }

    /// The materials' textures, the scenario's sky, and what could not be read of them.
    pub fn look(&self) -> (Textures, Style, Vec<Diagnostic>) {
        let (style, mut problems) = self.style();
        let mut textures = Textures::default();
        problems.extend(textures.load(&self.vfs, &self.materials));
        (textures, style, problems)
    }
}

/// Reads a scene, and fails if it has nothing to play.
pub(super) fn read_playable(vfs: &Vfs, path: &Path) -> Result<Scene, Problems> {
    let scene = Scene::read(vfs, path)?;
    if scene.start == Start::Flat && scene.steps.is_empty() {
        let message = "this scene has no landscape and no steps, so there is nothing to play";
        let problem = Diagnostic::new(&EMPTY_SCENE, path, message);
        return Err(problem.remedy("add `size = [400, 300]` or a `map`, and a `[[step]]`").into());
    }
    Ok(scene)
}

/// Whether a definition, or a folder for them, lies right in `root`.
pub(super) fn shows_objects(vfs: &Vfs, root: &Path) -> bool {
    vfs.list(root).unwrap_or_default().iter().any(|entry| {
        DefinitionKind::of(&entry.path).is_some() || entry.name.eq_ignore_ascii_case("objects")
    })
}

/// Whether `path` is a material, TexMap or script file.
pub fn is_definition(path: &Path) -> bool {
    is_material_file(path)
        || has_extension(path, &["c"])
        || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("TexMap.txt"))
}

/// The errors in the settings, and in the objects that the scene names and their guns.
fn object_errors(catalogue: &Catalogue, scene: &Scene) -> Vec<Diagnostic> {
    let definitions = catalogue.definitions();
    let objects: BTreeSet<_> = scene.objects().collect();
    let rows = objects
        .iter()
        .filter_map(|id| definitions.object(id))
        .flat_map(|object| &object.gun_mapping);
    let guns: BTreeSet<_> = rows.map(|row| row.gun.as_str()).collect();
    let used = [(DefinitionKind::Settings, "")]
        .into_iter()
        .chain(objects.iter().map(|&id| (DefinitionKind::Object, id)))
        .chain(guns.into_iter().map(|id| (DefinitionKind::Gun, id)));
    used.filter_map(|(kind, id)| definitions.find(kind, id))
        .flat_map(|document| catalogue.check_file(document.path()))
        .filter(Diagnostic::is_error)
        .collect()
}
