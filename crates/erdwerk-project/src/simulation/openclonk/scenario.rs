//! A scene or scenario, with its materials, as the files that OpenClonk starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use erdwerk_landscape::Landscape;
use erdwerk_object::Settings;
use erdwerk_ocm::{Game, MaterialSet, material_group};
use erdwerk_scene::scenario::{MapChoices, Scenario};
use erdwerk_scene::{Scene, SceneRules, Start, StepAction};
use erdwerk_source::{
    Bytes, Diagnostic, Overwrite, Problems, Severity, Vfs, has_extension, pack_group, paths,
};

use super::{Files, file, landscape, steps};
use crate::check::Lookup;
use crate::codes::NOT_FOR_OPENCLONK;
use crate::simulation::groups::is_starter_group;
use crate::simulation::{MaterialSearch, Setup};

const HEAD: &[u8] = b"[Head]";

/// A scenario for OpenClonk that is yet to be written, with the folders around it.
#[derive(Clone, Debug)]
pub struct GameScenario {
    /// Where the scenario lies among the files.
    path: PathBuf,
    files: Files,
    /// The originals of the files that were copied.
    copied: BTreeSet<PathBuf>,
    game: Game,
    seed: u64,
    pub(super) choices: MapChoices,
    warnings: Vec<Diagnostic>,
}

impl GameScenario {
    /// Reads the scene file or scenario at `path`; see [`new`](Self::new).
    pub fn load(vfs: &Vfs, path: &Path, lookup: &Lookup) -> Result<Self, Problems> {
        Self::new(vfs, &Scene::read(vfs, path)?, &MaterialSearch::for_path(vfs, path, lookup))
    }

    /// A scenario is copied, and any other landscape is given one. The materials are exported
    /// into it, and an object carries out the scene's steps.
    ///
    /// Fails if the scene or its materials have errors, or the game cannot do what they mean.
    pub fn new(vfs: &Vfs, scene: &Scene, search: &MaterialSearch) -> Result<Self, Problems> {
        let original = original_of(vfs, scene)?;
        let (materials, read_from) = search.load(vfs, scene, original.as_deref())?;
        if let Some(original) = original.as_ref().filter(|_| !scene.choices.parameters.is_empty()) {
            Scenario::load(vfs, original)?.with_choices(&scene.choices)?;
        }
        let (game, table) = (materials.game(), materials.table());
        // With no game's folder in sight, the installed game has the materials that it means.
        let keeps_materials = original.is_some()
            && game == Game::OpenClonk
            && materials.groups().any(is_starter_group);

        let mut carried = scene.clone();
        carried.steps.retain(|step| steps::statement(&step.action, table).is_some());
        (carried.probes, carried.expects) = Default::default();
        let start = || Setup::new(vfs, carried.clone(), search.clone(), None)?.start();
        let mut scenario = match &original {
            // The game can start maps that Erdwerk cannot, so only steps are a reason to try.
            Some(original) if carried.steps.is_empty() || keeps_materials => {
                Self::copy(vfs, original, game, keeps_materials)?
            }
            Some(original) => start().and_then(|_| Ok(Self::copy(vfs, original, game, false)?))?,
            None => Self::around(start()?.landscape(), scene, game)?,
        };
        (scenario.seed, scenario.choices) = (scene.effective_seed(), scene.choices.clone());
        if !keeps_materials {
            scenario.add_materials(&read_from, &materials)?;
        }
        let steps = steps::all(&carried);
        if !steps.is_empty() {
            scenario.add(steps::files(&steps, table).map_err(|cause| refusal(scene, cause))?);
        }
        let warn = |cause| refusal(scene, cause).severity(Severity::Warning);
        let settings = Settings::load(vfs, &search.root);
        scenario.warnings.extend(left_out(scene, &settings, original.is_some()).map(warn));
        Ok(scenario)
    }

    /// The game that the scene and its materials were meant for.
    pub fn game(&self) -> Game {
        self.game
    }

    /// What will be different in OpenClonk.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Writes it into `folder`, and gives the scenario's path there.
    pub fn write(&self, folder: &Path, overwrite: Overwrite) -> Result<PathBuf, Diagnostic> {
        let mut by_folder = BTreeMap::<_, Vec<_>>::new();
        for (file, bytes) in &self.files {
            let file = folder.join(file);
            by_folder.entry(file.with_file_name("")).or_default().push((file, &**bytes));
        }
        by_folder.iter().try_for_each(|(group, files)| overwrite.check_folder(group, files))?;
        for (group, files) in &by_folder {
            overwrite.write_folder(group, files, |_| false)?;
        }
        Ok(folder.join(&self.path))
    }

    /// The same for a trial: it has the preview's seed, and needs no password or further players.
    /// Such a scenario cannot be hosted for others.
    pub(super) fn seeded(&self) -> Self {
        // The game heeds `RandomSeed` only where it takes the scenario for one that a host has sent.
        let keys = format!(
            "\nNetworkGame=1\nRandomSeed={}\nMissionAccess=\nMinPlayer=1\n",
            self.seed as i32
        );
        let mut seeded = self.clone();
        let is_settings = |file: &Path| {
            file.parent() == Some(&self.path)
                && file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Scenario.txt"))
        };
        for (_, bytes) in seeded.files.iter_mut().filter(|(file, _)| is_settings(file)) {
            // Of two equal keys, the first counts.
            let (before, after) = match bytes.windows(HEAD.len()).position(|word| word == HEAD) {
                Some(at) => (bytes[..at].to_vec(), &bytes[at + HEAD.len()..]),
                None => ([bytes, &b"\n"[..]].concat(), &b""[..]),
            };
            *bytes = [&before, HEAD, keys.as_bytes(), after].concat().into();
        }
        seeded
    }

    fn empty(path: PathBuf, game: Game) -> Self {
        let (files, copied, seed, choices, warnings) = Default::default();
        Self { path, files, copied, game, seed, choices, warnings }
    }

    /// The scenario at `original`, and what the game takes from the folders of scenarios around it.
    fn copy(
        vfs: &Vfs,
        original: &Path,
        game: Game,
        keeps_materials: bool,
    ) -> Result<Self, Diagnostic> {
        let whole = paths::absolute(original);
        let folders =
            whole.ancestors().skip(1).take_while(|folder| has_extension(folder, &["ocf"]));
        let names = folders.clone().filter_map(Path::file_name).collect::<Vec<_>>();
        let mut path: PathBuf = names.into_iter().rev().collect();
        path.push(whole.file_name().unwrap_or_default());
        if !has_extension(&path, &["ocs"]) {
            path.add_extension("ocs");
        }

        let (mut files, mut copied) = (Files::new(), BTreeSet::new());
        // The path as it was given is the one under which unsaved edits lie.
        for (group, place) in [original].into_iter().chain(folders).zip(path.ancestors()) {
            let materials = material_group(vfs, group).filter(|_| !keeps_materials);
            for entry in vfs.list(group)? {
                let is_other_scenario =
                    has_extension(&entry.path, &["ocs", "ocf"]) || entry.path == whole;
                if is_other_scenario
                    || entry.name.starts_with('.')
                    || Some(&entry.path) == materials.as_ref()
                {
                    continue;
                }
                let (found, problems) = vfs.walk(&entry.path);
                problems.into_iter().next().map_or(Ok(()), Err)?;
                for file in found {
                    files.push((paths::rebased(&file, group, place), vfs.read(&file)?));
                    copied.insert(paths::absolute(&file));
                }
            }
        }
        Ok(Self { files, copied, ..Self::empty(path, game) })
    }

    /// A new scenario that starts with `landscape`.
    fn around(
        landscape: Option<&Landscape>,
        scene: &Scene,
        game: Game,
    ) -> Result<Self, Diagnostic> {
        let landscape = landscape.ok_or_else(|| {
            refusal(scene, "this scene has no landscape, and OpenClonk has none of its units")
                .remedy("play a scene that has a `size` or a `map`")
        })?;
        let name = scene.file.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.split('.').next().unwrap_or_default();
        let title: String = stem
            .chars()
            .filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter))
            .collect();
        let title = if title.is_empty() { "Scene" } else { &title };
        let path = PathBuf::from(format!("{title}.ocs"));
        let mut scenario = Self::empty(path, game);
        scenario.add(landscape::files(landscape, title).map_err(|cause| refusal(scene, cause))?);
        Ok(scenario)
    }

    fn add_materials(&mut self, vfs: &Vfs, materials: &MaterialSet) -> Result<(), Problems> {
        let mut export = materials.export_files(vfs, Game::OpenClonk)?;
        // The game is to load what the preview ran, and what came with the scenario only once.
        let ran = materials.script_files();
        let is_wanted = |source: &PathBuf| {
            ran.contains(source) && !self.copied.contains(&paths::absolute(source))
        };
        let (sources, needs_packing) = (export.script_sources().to_vec(), export.needs_packing());
        export
            .warnings
            .retain(|warning| !sources.contains(&warning.file) || is_wanted(&warning.file));
        let scripts =
            export.scripts.into_iter().zip(&sources).filter(|(_, source)| is_wanted(source));
        let scripts = scripts.map(|(script, _)| script).collect();
        if needs_packing {
            let pack = pack_group(std::mem::take(&mut export.materials));
            self.add([file("Material.ocg", pack)]);
        }
        for (group, files) in [("Material.ocg", export.materials), ("System.ocg", scripts)] {
            self.add(files.into_iter().map(|(name, bytes)| (Path::new(group).join(name), bytes)));
        }
        self.warnings.extend(export.warnings);
        Ok(())
    }

    /// Adds files to the scenario itself.
    fn add(&mut self, files: impl IntoIterator<Item = (PathBuf, Bytes)>) {
        self.files.extend(files.into_iter().map(|(name, bytes)| (self.path.join(name), bytes)));
    }
}

fn refusal(scene: &Scene, cause: impl ToString) -> Diagnostic {
    Diagnostic::new(&NOT_FOR_OPENCLONK, &scene.file, cause.to_string())
}

/// The folder or pack of the scenario that `scene` starts from, if it does.
fn original_of(vfs: &Vfs, scene: &Scene) -> Result<Option<PathBuf>, Diagnostic> {
    let path = match &scene.start {
        Start::Map { path, .. } if Scenario::is_scenario(vfs, path) => path,
        _ => return Ok(None),
    };
    vfs.require(path)?;
    let folder =
        if vfs.is_file(path) { paths::or_here(path.parent().unwrap_or(path)) } else { path };
    if has_extension(folder, &["c4s"]) {
        return Err(refusal(scene, "OpenClonk cannot start a scenario of LegacyClonk's")
            .remedy("export its materials as a `.c4g`, and start LegacyClonk yourself"));
    }
    Ok(Some(folder.to_owned()))
}

/// What the scene asks for, and the game will not do.
fn left_out(
    scene: &Scene,
    settings: &Settings,
    is_scenario: bool,
) -> impl Iterator<Item = &'static str> + use<> {
    let later = scene.steps.iter().filter_map(|step| match step.action {
        StepAction::Rules(rules) => Some(rules),
        _ => None,
    });
    let is_ever = |rule: fn(&SceneRules) -> Option<bool>, at_first: bool| {
        rule(&scene.rules).unwrap_or(at_first)
            || later.clone().any(|rules| rule(&rules) == Some(true))
    };
    let has_zoom = matches!(scene.start, Start::Map { zoom: Some(_), .. });
    let causes = [
        (scene.objects().next().is_some(), "the scene's units are left out"),
        (
            is_ever(|rules| rules.pressure, settings.rules.pressure),
            "OpenClonk has no pressure, so connected liquids will not level",
        ),
        (
            is_ever(|rules| rules.max_air_speed, settings.rules.max_air_speed),
            "OpenClonk ignores `MaxAirSpeed`",
        ),
        (
            is_ever(|rules| rules.flames.map(|is_on| !is_on), false),
            "in OpenClonk, flames cannot be switched off",
        ),
        (has_zoom && is_scenario, "the scenario keeps its own zoom"),
        (
            is_scenario && i32::try_from(scene.effective_seed()).is_err(),
            "OpenClonk has no seed above 2,147,483,647, so its map will be another",
        ),
    ];
    causes.into_iter().filter_map(|(applies, cause)| applies.then_some(cause))
}
