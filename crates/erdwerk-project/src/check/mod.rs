//! Every check on everything under a path, as `erdwerk check` runs them.

mod art;
mod fix;
mod materials;

pub use fix::{AppliedFix, all_fixes, fix, fix_all, is_fixable};
pub use materials::check_materials;

use crate::codes::NOT_CHECKED;
use crate::project_root;
use crate::root::has_settings;
use crate::simulation::{SceneLoader, is_scene_file};
use art::ArtCheck;
use erdwerk_object::{DefinitionKind, SETTINGS_FILE};
use erdwerk_ocm::Game;
use erdwerk_ogre::LinkCheck;
use erdwerk_source::paths::real;
use erdwerk_source::{Diagnostic, Severity, Vfs};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Where to look for what the checked files refer to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lookup {
    /// Further locations with meshes and textures.
    pub assets: Vec<PathBuf>,
    /// The material groups that the checked ones build on, the base first.
    pub materials: Vec<PathBuf>,
    /// The game that the user chose, in place of the [inferred](crate::target_game) one.
    pub game: Option<Game>,
}

/// How many definitions were checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DefinitionCounts {
    /// `.ocm` and `.c4m` files.
    pub materials: usize,
    /// `.object.toml` files.
    pub objects: usize,
    /// `.gun.toml` files.
    pub guns: usize,
}

/// What [`check`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// What there was to check.
    pub counts: DefinitionCounts,
    /// How many of Ogre's meshes, skeletons, scripts and pictures there were.
    pub ogre_files: usize,
    /// The games whose rules it was checked by.
    pub games: BTreeSet<Game>,
    /// By file and line, each once.
    pub diagnostics: Vec<Diagnostic>,
}

/// Checks the materials, objects, guns, scenes, scenarios and meshes in or below each path.
pub fn check(vfs: &Vfs, paths: &[PathBuf], lookup: &Lookup) -> Report {
    let mut report = Report::default();
    let mut art = ArtCheck::new(vfs, &lookup.assets);
    let mut scenes = SceneLoader::new(vfs, lookup);
    let places: Vec<_> = paths.iter().map(|path| real(path)).collect();
    let (named, mut done) =
        (places.iter().map(PathBuf::as_path).collect::<BTreeSet<_>>(), BTreeSet::new());
    for (path, place) in paths.iter().zip(&places) {
        if !place.ancestors().skip(1).any(|outer| named.contains(outer)) && done.insert(place) {
            report.add(vfs, path, lookup, &mut art, &mut scenes);
        }
    }
    report.ogre_files = art.files;
    report.diagnostics.extend(art.finish());
    let place = |found: &Diagnostic| (found.file.clone(), found.line, found.offset);
    report.diagnostics.sort_by_cached_key(|found| (place(found), found.severity));
    let mut seen = BTreeSet::new();
    report.diagnostics.retain(|found| seen.insert((place(found), found.message.clone())));
    report
}

/// The part of [`check`] that concerns no definition, scene or scenario: Ogre's files
/// in or below `path`, and what cannot be read there.
pub fn check_assets(vfs: &Vfs, path: &Path, lookup: &Lookup) -> Vec<Diagnostic> {
    let mut art = ArtCheck::new(vfs, &lookup.assets);
    let problems = asset_problems(vfs, path, lookup, &mut art);
    [problems, art.finish()].concat()
}

/// As [`check_assets`], but the problems of Ogre's files stay with `art`.
fn asset_problems(vfs: &Vfs, path: &Path, lookup: &Lookup, art: &mut ArtCheck) -> Vec<Diagnostic> {
    let (files, mut problems) = vfs.walk(path);
    art.add_path(path, &files);
    if files == [path] && DefinitionKind::of(path).is_none() && !is_scene_file(path) {
        problems.extend(other_problems(vfs, path, lookup));
    }
    problems
}

impl Report {
    fn add(
        &mut self,
        vfs: &Vfs,
        path: &Path,
        lookup: &Lookup,
        art: &mut ArtCheck,
        scenes: &mut SceneLoader,
    ) {
        self.diagnostics.extend(asset_problems(vfs, path, lookup, art));

        // Looking for materials lists the folder, and each of its thousand files may be named.
        let is_own_kind = DefinitionKind::of(path).is_some() || is_scene_file(path);
        let has_materials = !(is_own_kind && vfs.is_file(path));
        let materials =
            if has_materials { check_materials(vfs, path, lookup) } else { Default::default() };
        let fallback =
            materials.games.is_empty().then(|| crate::target_game(vfs, path, lookup.game));
        self.games.extend(materials.games.into_iter().chain(fallback));
        self.counts.materials += materials.materials;
        self.diagnostics.extend(materials.diagnostics);

        let mut projects: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for file in vfs.walk(path).0 {
            if let Some(kind) = DefinitionKind::of(&file) {
                self.counts.objects += usize::from(kind == DefinitionKind::Object);
                self.counts.guns += usize::from(kind == DefinitionKind::Gun);
                projects.entry(owning_project(vfs, &file, path)).or_default().push(file);
            } else if is_scene_file(&file) {
                self.diagnostics.extend(scenes.check(&file));
            }
        }
        for (root, files) in projects {
            let catalogue = scenes.catalogue(&root);
            // Broken settings change what is right in every definition.
            let settings = root.join(SETTINGS_FILE);
            for file in files.iter().chain(has_settings(vfs, &root).then_some(&settings)) {
                self.diagnostics.extend(catalogue.check_definition(file));
                art.add_definition(&catalogue, file);
            }
        }
    }

    /// How many diagnostics have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|found| found.severity == severity).count()
    }
}

/// Without an `erdwerk.toml`, the checked folder is one project, subfolders and all.
fn owning_project(vfs: &Vfs, file: &Path, checked: &Path) -> PathBuf {
    let root = project_root(vfs, file);
    if has_settings(vfs, &root) { root } else { project_root(vfs, checked) }
}

/// A file that the user named, and that a search of its folder would have passed over.
fn other_problems(vfs: &Vfs, file: &Path, lookup: &Lookup) -> Vec<Diagnostic> {
    let has = |extensions: &[&str]| erdwerk_source::has_extension(file, extensions);
    let is_texmap = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("TexMap.txt"));
    if LinkCheck::takes(file)
        || erdwerk_ocm::is_material_file(file)
        || is_texmap
        || has(&["c"])
        || materials::scenario_of(vfs, file).is_some()
    {
        Vec::new()
    } else if has(&["toml"]) {
        SceneLoader::new(vfs, lookup).check(file)
    } else {
        let unchecked = Diagnostic::new(&NOT_CHECKED, file, "there is no check for such a file");
        vec![unchecked.remedy("name a definition, a scene, one of Ogre's files or a folder")]
    }
}
