//! Which groups a set consists of, and what each of them gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::{Diagnostic, Vfs, has_extension, paths};

use super::group::{self, Group};
use crate::is_material_file;
use crate::texmap::{OVERLOAD_MATERIALS, OVERLOAD_TEXTURES};

const MATERIAL_GROUPS: [&str; 2] = ["Material.ocg", "Material.c4g"];
const SYSTEM_GROUPS: [&str; 2] = ["System.ocg", "System.c4g"];
const SCENARIO_EXTENSIONS: [&str; 2] = ["ocs", "c4s"];
const FOLDER_EXTENSIONS: [&str; 2] = ["ocf", "c4f"];

/// What a search still looks for, or what a group contributes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts {
    pub materials: bool,
    pub textures: bool,
    pub palette: bool,
}

impl Parts {
    const ALL: Self = Self { materials: true, textures: true, palette: true };

    fn any(self) -> bool {
        self.materials || self.textures
    }
}

/// A group's place in a set.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub group: Arc<Group>,
    pub gives: Parts,
}

/// The outcome of a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stack {
    /// The base first.
    pub layers: Vec<Layer>,
    /// Script files outside the groups; later ones override earlier ones.
    pub scripts: Vec<PathBuf>,
    /// Why groups of such scripts could not be read.
    pub script_problems: Vec<Diagnostic>,
    /// The groups ask for a game's materials, and there is no game.
    pub lacks_game: bool,
    /// How many of the last layers were found as the engine finds them, not laid over each other.
    pub searched: usize,
    /// The set is that of a folder, to which each of its scenarios adds scripts.
    pub is_shared: bool,
    /// Groups that are there but are not read, since they have no TexMap.
    pub unread: Vec<PathBuf>,
}

impl Stack {
    pub(crate) fn overlay(vfs: &Vfs, groups: &[PathBuf]) -> Self {
        Self { layers: overlays(vfs, groups, Parts::ALL), ..Self::default() }
    }

    pub(crate) fn for_scenario(vfs: &Vfs, scenario: &Path, game: &[PathBuf]) -> Self {
        let mut places = vec![scenario.to_owned()];
        let mut above = folders_above(scenario).into_iter().peekable();
        places.extend(std::iter::from_fn(|| {
            above.next_if(|folder| has_extension(folder, &FOLDER_EXTENSIONS))
        }));

        let nearest = game
            .is_empty()
            .then(|| above.find_map(|folder| material_group(vfs, &folder)))
            .flatten();
        let groups = places.iter().filter_map(|place| material_group(vfs, place));
        let groups = groups.map(|group| Group::read(vfs, &group));
        let mut stack =
            Self::inherit(vfs, groups, if game.is_empty() { nearest.as_slice() } else { game });
        for place in places.iter().rev() {
            stack.scripts.extend(scripts_of(vfs, place, &mut stack.script_problems));
        }
        Self { is_shared: has_extension(scenario, &FOLDER_EXTENSIONS), ..stack }
    }

    pub(crate) fn for_group(vfs: &Vfs, path: &Path, game: &[PathBuf]) -> Self {
        let path = &group_in(vfs, path);
        if game.iter().any(|base| is_same_place(&group_in(vfs, base), path)) {
            return Self::overlay(vfs, game);
        }
        let above = folders_above(path);
        let is_it = |group: &PathBuf| is_same_place(group, path);
        if let Some(owner) = above.first().filter(|owner| owns_materials(vfs, owner))
            && material_group(vfs, owner).as_ref().is_some_and(is_it)
        {
            return Self::for_scenario(vfs, owner, game);
        }

        let others = || {
            above
                .iter()
                .filter_map(|folder| material_group(vfs, folder))
                .find(|group| !is_it(group))
        };
        let nearest = game.is_empty().then(others).flatten();
        let game = if game.is_empty() { nearest.as_slice() } else { game };
        let group = Group::read(vfs, path);
        if group.texmap.is_some() {
            return Self::inherit(vfs, [group].into_iter(), game);
        }
        let mut stack = Self::overlay(vfs, game);
        stack.layers.push(Layer { group: Arc::new(group), gives: Parts::ALL });
        stack
    }

    /// The engine's search: through `groups`, then into the game, as far as each group lets it pass.
    fn inherit(vfs: &Vfs, groups: impl Iterator<Item = Group>, game: &[PathBuf]) -> Self {
        let mut stack = Self::default();
        let mut wanted = Parts::ALL;
        for group in groups {
            if group.texmap.is_none() && !stack.layers.is_empty() {
                stack.unread.push(group.path);
                return stack;
            }
            stack.searched += 1;
            let gives = wanted;
            wanted.palette = false;
            wanted.materials &= group.documents.is_empty() || group.has_flag(OVERLOAD_MATERIALS);
            wanted.textures &= group.pictures.is_empty() || group.has_flag(OVERLOAD_TEXTURES);
            stack.layers.insert(0, Layer { group: Arc::new(group), gives });
            if !wanted.any() {
                return stack;
            }
        }
        stack.lacks_game = game.is_empty() && (wanted.materials || stack.says(OVERLOAD_TEXTURES));
        stack.layers.splice(0..0, overlays(vfs, game, wanted));
        stack
    }

    /// Whether the search for materials or textures ended at a group for lack of `flag`.
    pub(crate) fn stops_inheriting(&self, flag: &str) -> bool {
        let ends_search = |layer: &Layer| {
            let group = &layer.group;
            let has_own = match flag {
                OVERLOAD_MATERIALS => !group.documents.is_empty(),
                _ => !group.pictures.is_empty(),
            };
            has_own && !group.has_flag(flag)
        };
        self.layers[self.layers.len() - self.searched..].iter().any(ends_search)
    }

    fn says(&self, flag: &str) -> bool {
        self.layers.iter().any(|layer| layer.group.has_flag(flag))
    }
}

fn overlays(vfs: &Vfs, groups: &[PathBuf], gives: Parts) -> Vec<Layer> {
    groups
        .iter()
        .map(|path| Layer { group: Arc::new(Group::read(vfs, &group_in(vfs, path))), gives })
        .collect()
}

/// `path` itself, unless it has no materials but a material group, as a game's folder does.
fn group_in(vfs: &Vfs, path: &Path) -> PathBuf {
    let has_materials = || {
        group::files(vfs, path).is_ok_and(|files| files.iter().any(|file| is_material_file(file)))
    };
    material_group(vfs, path).filter(|_| !has_materials()).unwrap_or_else(|| path.to_owned())
}

/// The `Material.ocg` or `Material.c4g` in `folder`, in any letter case.
pub fn material_group(vfs: &Vfs, folder: &Path) -> Option<PathBuf> {
    MATERIAL_GROUPS.iter().find_map(|name| vfs.find(folder, name))
}

/// Whether `folder` is a scenario, or a folder of scenarios.
pub(crate) fn owns_materials(vfs: &Vfs, folder: &Path) -> bool {
    has_extension(folder, &SCENARIO_EXTENSIONS)
        || has_extension(folder, &FOLDER_EXTENSIONS)
        || vfs.find(folder, "Scenario.txt").is_some()
}

fn scripts_of(vfs: &Vfs, place: &Path, problems: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let mut scripts = Vec::from_iter(vfs.find(place, "Script.c"));
    for system in SYSTEM_GROUPS.iter().filter_map(|name| vfs.find(place, name)) {
        match group::files(vfs, &system) {
            Ok(files) => scripts.extend(files.into_iter().filter(|file| group::is_script(file))),
            Err(problem) => problems.push(problem),
        }
    }
    scripts
}

/// The folders that hold `path`, the nearest first, and spelled as `path` is for as long as possible.
pub(crate) fn folders_above(path: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut current = path;
    while let (Some(_), Some(parent)) = (current.file_name(), current.parent()) {
        current = paths::or_here(parent);
        folders.push(current.to_owned());
    }
    // `.` and `..` do not say what they are called, or what lies above them.
    if let Ok(real) = current.canonicalize() {
        folders.extend(real.ancestors().skip(1).map(Path::to_owned));
    }
    folders
}

fn is_same_place(one: &Path, other: &Path) -> bool {
    one == other || paths::real(one) == paths::real(other)
}

/// Whether `group` has the name under which the engine looks for materials.
pub(crate) fn is_material_group(group: &Path) -> bool {
    group
        .file_name()
        .is_some_and(|name| MATERIAL_GROUPS.iter().any(|own| name.eq_ignore_ascii_case(own)))
}
