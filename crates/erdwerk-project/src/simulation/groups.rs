//! Which material groups a scene is played with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erdwerk_ocm::{Game, MaterialSet, is_material_file, material_group, scenario_of_section};
use erdwerk_scene::scenario::Scenario;
use erdwerk_scene::{Scene, StepAction};
use erdwerk_source::{Diagnostic, Vfs, has_extension, paths, wording};

use crate::check::Lookup;
use crate::codes::WHICH_MATERIALS;
use crate::project::ROOT_IN_MEMORY;
use crate::root::{has_settings, project_root};

const STARTER_GROUP: &str = "Material.ocg";
const SCENARIO_FOLDERS: [&str; 2] = ["ocf", "c4f"];

/// Where to look for a scene's materials. The first of these that has any decides:
/// [`named`](Self::named), [`group`](Self::group), the project, and the starter.
///
/// A scenario puts its own groups on top, and prefers the game above it to the project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MaterialSearch {
    /// The project's folder.
    pub root: PathBuf,
    /// Groups that the user named; each overlays those before it.
    pub named: Vec<PathBuf>,
    /// One group, with all that it inherits.
    pub group: Option<PathBuf>,
    /// The game's group, if the project builds on it and lies outside the game's folder.
    pub game: Option<PathBuf>,
    /// The game that the user chose, in place of the [inferred](crate::target_game) one.
    pub target: Option<Game>,
    /// The project's [`material_groups`], if they are known and no file will change.
    pub(super) known_groups: Option<Vec<PathBuf>>,
}

impl MaterialSearch {
    /// The materials of the project at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), ..Self::default() }
    }

    /// The materials of the scene or scenario at `path`, with what the user has named.
    pub fn for_path(vfs: &Vfs, path: &Path, lookup: &Lookup) -> Self {
        let (named, target) = (lookup.materials.clone(), lookup.game);
        Self { named, target, ..Self::new(project_root(vfs, path)) }
    }

    /// The game whose rules `scene` plays by.
    pub(super) fn game_of(&self, vfs: &Vfs, scene: &Scene) -> Game {
        crate::game::infer(vfs, &self.root, Some(scene), &scene.file, self.target)
    }

    /// The materials, and the tree that they were read from, which has the starter's if need be.
    ///
    /// Fails where it is unclear which of the user's folders a scene file means.
    pub(super) fn load(
        &self,
        vfs: &Vfs,
        scene: &Scene,
        scenario: Option<&Path>,
    ) -> Result<(MaterialSet, Vfs), Diagnostic> {
        let owner = scenario.and_then(|section| scenario_of_section(vfs, section));
        let (mut vfs, scenario) = (vfs.clone(), owner.as_deref().or(scenario));
        let mut base = self.base(&vfs, scenario);
        if base.is_empty() && !scenario.is_some_and(|scenario| has_game_above(&vfs, scenario)) {
            let is_loose_scene =
                scenario.is_none() && vfs.is_file(&scene.file) && !has_settings(&vfs, &self.root);
            let own = is_loose_scene.then(|| folder_beside(&vfs, &self.root, scene));
            base.push(own.transpose()?.flatten().unwrap_or_else(|| {
                vfs = vfs.frozen();
                add_starter_materials(&vfs)
            }));
        }
        let loader = MaterialSet::loader(self.game_of(&vfs, scene));
        let materials = match scenario {
            Some(scenario) => loader.for_scenario(&vfs, scenario, &base),
            None => loader.overlay(&vfs, &base),
        };
        Ok((materials, vfs))
    }

    /// Whether the materials that a scene file names decide which folder it plays with.
    pub(super) fn depends_on_steps(&self, vfs: &Vfs) -> bool {
        !has_settings(vfs, &self.root) && self.base(vfs, None).is_empty()
    }

    /// The groups to overlay; for a scenario, those below its own.
    fn base(&self, vfs: &Vfs, scenario: Option<&Path>) -> Vec<PathBuf> {
        let game = self.game.as_slice();
        let search = || material_groups(vfs, &self.root);
        let own = || self.known_groups.clone().unwrap_or_else(search).into_iter();
        match (&self.group, scenario) {
            _ if !self.named.is_empty() => self.named.clone(),
            (Some(group), _) => {
                MaterialSet::for_group(vfs, group, game).groups().map(Path::to_owned).collect()
            }
            (None, Some(path)) if !game.is_empty() || has_game_above(vfs, path) => game.to_vec(),
            (None, Some(path)) => own().filter(|group| !paths::is_within(group, path)).collect(),
            (None, None) => game.iter().cloned().chain(own()).collect(),
        }
    }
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
        folder.ancestors().take_while(|&above| above != root).any(|above| has_scenarios(vfs, above))
    };
    let mut groups: Vec<_> =
        folders.into_iter().filter(|folder| !is_in_scenario(folder)).map(Path::to_owned).collect();
    let main = material_group(vfs, root);
    groups.sort_by_key(|group| Some(group) != main.as_ref());
    groups
}

/// Whether `path` is the starter's, which stands in for a project's or a game's materials.
pub(super) fn is_starter_group(path: &Path) -> bool {
    path == Path::new(ROOT_IN_MEMORY).join(STARTER_GROUP)
}

fn has_scenarios(vfs: &Vfs, folder: &Path) -> bool {
    has_extension(folder, &SCENARIO_FOLDERS) || Scenario::is_scenario(vfs, folder)
}

/// Whether a folder above `scenario`, other than a folder of scenarios, has a material group.
fn has_game_above(vfs: &Vfs, scenario: &Path) -> bool {
    // Not as it is spelled: `scenes/..` would count as lying below itself.
    paths::absolute(scenario).ancestors().skip(1).any(|folder| {
        !has_extension(folder, &SCENARIO_FOLDERS) && material_group(vfs, folder).is_some()
    })
}

/// The one folder in `root` whose materials the starter's would otherwise displace.
///
/// Fails if there are several, or if such a folder lies deeper or above, where it may be meant
/// for something else.
fn folder_beside(vfs: &Vfs, root: &Path, scene: &Scene) -> Result<Option<PathBuf>, Diagnostic> {
    let folders_in = |folder: &Path| {
        let entries = vfs.list(folder).unwrap_or_default().into_iter();
        let visible = entries.filter(|entry| entry.is_group && !entry.name.starts_with('.'));
        let folders = visible.map(|entry| entry.path);
        folders.filter(|path| !has_settings(vfs, path) && !has_scenarios(vfs, path))
    };
    let names = names_in_use(scene);
    let matters = |folder: &PathBuf| {
        let files = vfs.list(folder).unwrap_or_default();
        files.iter().any(|file| is_material_file(&file.path)) && {
            let set = MaterialSet::overlay(vfs, std::slice::from_ref(folder));
            names.iter().any(|name| set.table().find(name).is_some())
        }
    };
    let beside: Vec<_> = folders_in(root).collect();
    let mut found: Vec<_> = beside.iter().filter(|folder| matters(folder)).cloned().collect();
    if found.len() == 1 {
        return Ok(found.pop());
    } else if found.is_empty() {
        let above = material_group(vfs, &root.join(".."));
        found.extend(beside.iter().flat_map(|folder| folders_in(folder)).chain(above));
        found.retain(matters);
    }
    let Some(first) = found.first() else { return Ok(None) };
    let folders = wording::list(found.iter().map(|folder| format!("`{}`", folder.display())));
    let message = format!("it is unclear whether this scene means the materials in {folders}");
    Err(Diagnostic::new(&WHICH_MATERIALS, &scene.file, message)
        .remedy(format!("name the folder to play, as in `--materials {}`", first.display())))
}

/// The materials that a scene's steps name, and the starter's, which they may turn into.
fn names_in_use(scene: &Scene) -> BTreeSet<&str> {
    let named = scene.steps.iter().filter_map(|step| match &step.action {
        StepAction::Fill { material, .. }
        | StepAction::Paint { material, .. }
        | StepAction::Cast { material, .. } => material.split('-').next(),
        _ => None,
    });
    let starter = erdwerk_starter::files()
        .filter_map(|(path, _)| path.strip_prefix(STARTER_GROUP)?.strip_suffix(".ocm")?.get(1..));
    named.chain(starter.collect::<Vec<_>>()).collect()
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
