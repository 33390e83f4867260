//! Finds what a scene is played with: its map, materials, scripts and objects.
//!
//! ```
//! use erdwerk_project::{Project, check::Lookup, simulation::Setup};
//!
//! let project = Project::starter();
//! let file = project.root().join("scenes/Showcase.ocs");
//! let mut simulation = Setup::load(project.vfs(), &file, &Lookup::default())?.start()?;
//! simulation.step();
//! assert!(simulation.sample().landscape["Water"] > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erdwerk_object::DefinitionKind;
use erdwerk_ocm::{MaterialSet, is_material_file, material_group};
use erdwerk_paint::{Painter, Style, Textures};
use erdwerk_scene::scenario::Scenario;
use erdwerk_scene::{Content, Scene, Simulation, Start};
use erdwerk_source::{Diagnostic, Problems, Vfs, has_extension, paths};

use crate::check::Lookup;
use crate::codes::NO_GAME_MATERIALS;
use crate::objects::Catalogue;
use crate::project::ROOT_IN_MEMORY;
use crate::root::{has_settings, project_root};

const STARTER_GROUP: &str = "Material.ocg";

/// A scene with all that it needs to start. Loading one can run on any thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The scene. Its seed and its steps may still be changed, but its map has been read.
    pub scene: Scene,
    /// The materials, with their textures and scripts; none for flat ground.
    pub materials: MaterialSet,
    /// The project's objects and settings, if it has any that matter to the scene.
    pub catalogue: Option<Catalogue>,
    /// What is wrong in the files that the scene uses, and does not keep it from running.
    pub problems: Vec<Diagnostic>,
    scenario: Option<Scenario>,
    vfs: Vfs,
}

impl Setup {
    /// Reads a scene file or a scenario, and what it needs from its project.
    ///
    /// Fails if the scene or its map cannot be read. Other faults are in [`problems`](Self::problems).
    pub fn load(vfs: &Vfs, path: &Path, lookup: &Lookup) -> Result<Self, Problems> {
        let scene = Scene::read(vfs, path)?;
        Self::new(vfs, scene, &project_root(vfs, path), lookup).map_err(Problems::from)
    }

    /// Reads what `scene` needs from the project at `root`. Fails if its map cannot be read.
    pub fn new(vfs: &Vfs, scene: Scene, root: &Path, lookup: &Lookup) -> Result<Self, Diagnostic> {
        let catalogue =
            has_objects(vfs, root, &scene).then(|| Catalogue::load(vfs, root, &lookup.assets));
        Self::with_catalogue(vfs, scene, root, lookup, catalogue)
    }

    /// Like [`new`](Self::new), for a caller that has the project's objects already.
    pub fn with_catalogue(
        vfs: &Vfs,
        scene: Scene,
        root: &Path,
        lookup: &Lookup,
        catalogue: Option<Catalogue>,
    ) -> Result<Self, Diagnostic> {
        let scenario = match &scene.start {
            Start::Map { path, zoom } => {
                Some(zoom.iter().copied().fold(Scenario::load(vfs, path)?, Scenario::with_zoom))
            }
            _ => None,
        };
        let mut setup = Self {
            materials: MaterialSet::overlay(vfs, &[]),
            catalogue,
            problems: scenario.iter().flat_map(Scenario::warnings).cloned().collect(),
            vfs: vfs.clone(),
            scene,
            scenario,
        };
        setup.reload_materials(vfs, root, lookup);
        setup.problems.extend_from_slice(setup.materials.diagnostics());
        setup.problems.extend(setup.materials.doubts());
        setup.problems.extend(
            setup.catalogue.iter().flat_map(|catalogue| object_errors(catalogue, &setup.scene)),
        );
        Ok(setup)
    }

    /// Reads the materials again, after an edit. A running simulation then takes [`content`](Self::content).
    ///
    /// They are those of `lookup`, else the project's, else the starter's. A scenario puts its own
    /// groups on top, and prefers the game above it to the project.
    pub fn reload_materials(&mut self, vfs: &Vfs, root: &Path, lookup: &Lookup) {
        self.vfs = vfs.clone();
        if self.scene.start == Start::Flat {
            return;
        }
        let scenario = self.scenario.as_ref().filter(|scenario| !scenario.is_bare_map());
        let scenario = scenario.map(Scenario::path);
        let mut game = lookup.materials.clone();
        let mut starter = None;
        if game.is_empty() && !scenario.is_some_and(|scenario| has_game_above(vfs, scenario)) {
            game = material_groups(vfs, root);
            game.retain(|group| scenario.is_none_or(|scenario| !group.starts_with(scenario)));
            if game.is_empty() {
                self.vfs = vfs.frozen();
                starter = Some(add_starter_materials(&self.vfs));
                game.extend(starter.clone());
            }
        }
        let Some(scenario) = scenario else {
            self.materials = MaterialSet::overlay(&self.vfs, &game);
            return;
        };
        self.materials = MaterialSet::for_scenario(&self.vfs, scenario, &game);
        self.problems.retain(|problem| problem.code != NO_GAME_MATERIALS.id);
        if self.materials.groups().any(|group| Some(group) == starter.as_deref()) {
            let message =
                "there is no Material.ocg above this scenario, so the starter's stands in";
            self.problems.push(
                Diagnostic::new(&NO_GAME_MATERIALS, scenario, message)
                    .remedy("name the game's own with `--materials`"),
            );
        }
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

    /// The simulation at frame 0. Doubts about the map join [`problems`](Self::problems).
    ///
    /// Fails if the map is too large, or if the scene names what does not exist.
    pub fn start(&mut self) -> Result<Simulation, Problems> {
        let Some(scenario) = &self.scenario else {
            return Simulation::new(self.scene.clone(), self.content());
        };
        let (landscape, mut warnings) =
            scenario.landscape(&self.vfs, &self.materials, self.scene.effective_seed())?;
        warnings.retain(|warning| !self.problems.contains(warning));
        self.problems.extend(warnings);
        Simulation::on_landscape(self.scene.clone(), self.content(), landscape)
    }

    /// The files that the materials were read from: the project's, and the starter's if they stand in.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// A painter with the materials' textures and the scenario's sky, and what could not be read.
    pub fn painter(&self) -> (Painter, Vec<Diagnostic>) {
        let (style, mut problems) = match &self.scenario {
            Some(scenario) => {
                scenario.style(&self.vfs, &self.materials, self.scene.effective_seed())
            }
            None => (Style::default(), Vec::new()),
        };
        let mut textures = Textures::default();
        problems.extend(textures.load(&self.vfs, &self.materials));
        (Painter::new(textures, style), problems)
    }
}

/// What keeps a scene file from starting. Its materials and objects have checks of their own.
pub fn check_scene(vfs: &Vfs, file: &Path, lookup: &Lookup) -> Vec<Diagnostic> {
    Setup::load(vfs, file, lookup)
        .and_then(|mut setup| setup.start())
        .map_or_else(Vec::from, |_| Vec::new())
}

/// Whether a project takes the file at `path` for a scene, by the end of its name.
pub fn is_scene_file(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(Scene::SUFFIX)
}

/// The folders and packs that hold a project's own materials, the base first.
///
/// With an `erdwerk.toml` they may lie anywhere outside scenarios. Without one, `root` may be any
/// folder that a scene was saved in, so only itself and groups right in it count.
pub fn material_groups(vfs: &Vfs, root: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if has_settings(vfs, root) {
        files = vfs.walk(root).0;
    } else {
        for entry in vfs.list(root).unwrap_or_default() {
            if has_extension(&entry.path, &["ocg", "c4g"])
                || entry.name.eq_ignore_ascii_case("materials")
            {
                files.extend(vfs.list(&entry.path).into_iter().flatten().map(|entry| entry.path));
            }
            files.push(entry.path);
        }
    }
    let folders: BTreeSet<_> = files
        .iter()
        .filter(|file| is_material_file(file))
        .filter_map(|file| file.parent())
        .collect();
    let is_in_scenario = |folder: &Path| {
        let mut between = folder.ancestors().take_while(|&above| above != root);
        between
            .any(|above| has_extension(above, &["ocf", "c4f"]) || Scenario::is_scenario(vfs, above))
    };
    let mut groups: Vec<_> =
        folders.into_iter().filter(|folder| !is_in_scenario(folder)).map(Path::to_owned).collect();
    let main = material_group(vfs, root);
    groups.sort_by_key(|group| Some(group) != main.as_ref());
    groups
}

/// Whether a folder above `scenario`, other than a folder of scenarios, has a material group.
fn has_game_above(vfs: &Vfs, scenario: &Path) -> bool {
    let absolute = paths::absolute(scenario);
    let mut above = scenario.ancestors().skip(1).chain(absolute.ancestors().skip(1));
    above.any(|folder| {
        !has_extension(folder, &["ocf", "c4f"]) && material_group(vfs, folder).is_some()
    })
}

/// Puts the starter's material group into `vfs`, and says where.
fn add_starter_materials(vfs: &Vfs) -> PathBuf {
    let root = Path::new(ROOT_IN_MEMORY);
    for (path, bytes) in
        erdwerk_starter::files().filter(|(path, _)| path.starts_with(STARTER_GROUP))
    {
        vfs.insert(root.join(path), bytes);
    }
    root.join(STARTER_GROUP)
}

/// Searching a folder for objects takes time, and without these signs it may be anyone's home folder.
fn has_objects(vfs: &Vfs, root: &Path, scene: &Scene) -> bool {
    scene.objects().next().is_some()
        || vfs.list(root).unwrap_or_default().iter().any(|entry| {
            DefinitionKind::of(&entry.path).is_some() || entry.name.eq_ignore_ascii_case("objects")
        })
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
