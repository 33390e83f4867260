//! What follows a material's name and texture.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use erdwerk_ocm::{Document, MaterialId, MaterialSet, is_material_file};
use erdwerk_scene::scenario::Scenario;
use erdwerk_script::{Mention, material_mentions};
use erdwerk_source::paths::{or_here, real};
use erdwerk_source::{Diagnostic, Edit, TextEdit, Vfs, has_extension};

use super::{File, Refactoring, Search, Unreached, occurrences, replacing, scenes};
use crate::check::Lookup;
use crate::root::has_settings;
use crate::simulation::{SceneLoader, is_scene_file};

/// Files of the game's map generators and saved games, which name materials.
const GENERATOR_FILES: [&str; 3] = ["Scenario.txt", "Landscape.txt", "MatMap.txt"];
/// The keys of a `Scenario.txt` that do.
const GENERATOR_KEYS: [&str; 3] = ["Material", "Liquid", "Layers"];

/// Renames a material, its file and its uses: see [`propagate_material_edit`].
///
/// Fails if `name` is taken or unusable.
pub fn rename_material(
    vfs: &Vfs,
    root: &Path,
    materials: &MaterialSet,
    id: MaterialId,
    name: &str,
) -> Result<Refactoring, Diagnostic> {
    let edit = materials.rename(id, name)?;
    propagate_material_edit(vfs, root, materials, materials.document(id), edit)
}

/// Adds to an `edit` of `document` what must follow in the project at `root`.
///
/// A new `Name` reaches materials, TexMaps, scripts and scene files, and a new `TextureOverlay`
/// the TexMap lines that had the old one. Files for which the name means another material stay as
/// they are. Fails if `edit` does not apply.
pub fn propagate_material_edit(
    vfs: &Vfs,
    root: &Path,
    materials: &MaterialSet,
    document: &Document,
    edit: Edit,
) -> Result<Refactoring, Diagnostic> {
    let (edited, old) = (vfs.frozen(), document.material());
    let mut written = edited.apply(&edit)?.into_iter();
    let new = written.find_map(|file| Some(Document::from_bytes(&file.path, &file.after?)));
    let new = new.as_ref().map_or(old, Document::material);
    let name = Some(new.name.as_str()).filter(|name| !name.is_empty() && *name != old.name);
    let texture = Some(new.texture_overlay.as_str())
        .filter(|texture| !texture.is_empty() && *texture != old.texture_overlay);

    let own_file = real(document.path());
    let is_own = |other: &Document| real(other.path()) == own_file;
    let id = materials.table().find(&old.name).filter(|&id| {
        // After a rename, a material that this one overrides comes into view and keeps the uses.
        let is_alone = || materials.overridden(id).into_iter().all(is_own);
        is_own(materials.document(id))
            && if name.is_some() { is_alone() } else { texture.is_some() }
    });
    let Some(id) = id else { return Ok(edit.into()) };

    let mut search = Search::new(&edited, root, &old.name);
    let lookup = Lookup::default();
    let scenes = SceneLoader::new(vfs, &lookup);
    let mut scopes = NameScopes { vfs, root, materials, id, scenes, by_place: BTreeMap::new() };
    let files = search.read(&materials.files().collect::<Vec<_>>(), |file| {
        is_named(file, &["TexMap.txt"]) || name.is_some() && may_name_materials(file)
    });
    let scripts: Vec<_> = files
        .iter()
        .map(|file| if is_script(&file.path) { file.text.as_str() } else { "" })
        .collect();
    let in_scripts = material_mentions(&scripts, &old.name);

    for (index, file) in files.iter().enumerate() {
        let (path, text) = (&file.path, &file.text);
        let in_script = in_scripts.iter().filter(|mention| mention.script == index);
        let (mut edits, unsure) =
            name.map(|name| rename_in(file, materials, id, name, in_script)).unwrap_or_default();
        // A TexMap that cannot be changed is still valid with the old texture.
        if let Some(texture) = texture.filter(|_| search.obstacle(path).is_none()) {
            edits.extend(replacing(materials.texture_mentions(id, texture, path, text), texture));
        }
        if edits.is_empty() && unsure.iter().all(|(spans, _)| spans.is_empty()) {
            continue;
        }
        match scopes.refers_to_it(path) {
            Some(true) => search.change(file, edits),
            Some(false) => continue,
            None if name.is_none() => {}
            None => {
                let spans = edits.into_iter().map(|edit| edit.range);
                search.list(file, spans, "it may mean another game's material");
            }
        }
        unsure.into_iter().for_each(|(spans, reason)| search.list(file, spans, reason));
    }
    if name.is_none() {
        search.unreachable.clear();
    }
    Ok(search.finish(edit))
}

/// The edits that give a material another `name` in one file, and the uses that they leave.
fn rename_in<'a>(
    file: &File,
    materials: &MaterialSet,
    id: MaterialId,
    name: &str,
    in_script: impl Iterator<Item = &'a Mention>,
) -> (Vec<TextEdit>, Vec<Unreached>) {
    let old = &materials.table()[id].name;
    if is_scene_file(&file.path) {
        let (edits, left) = scenes::rename_material(file, old, name);
        return (edits, vec![left]);
    }
    let (mut certain, mut unsure) = (materials.mentions(id, &file.path, &file.text), Vec::new());
    for mention in in_script {
        let spans = if mention.is_certain { &mut certain } else { &mut unsure };
        spans.push(mention.span.clone());
    }
    let left = vec![
        (unsure, "the script may mean something else by it"),
        (in_generator(file, old), "Erdwerk does not read this setting"),
    ];
    (replacing(certain, name), left)
}

/// Which material a name means in each part of a project.
struct NameScopes<'a> {
    vfs: &'a Vfs,
    root: &'a Path,
    materials: &'a MaterialSet,
    id: MaterialId,
    scenes: SceneLoader<'a>,
    by_place: BTreeMap<PathBuf, Option<bool>>,
}

impl NameScopes<'_> {
    /// Whether the material's name means that material in `file`; `None` if there is no telling.
    fn refers_to_it(&mut self, file: &Path) -> Option<bool> {
        let (vfs, own) = (self.vfs, self.materials.document(self.id));
        let mut folders = file.ancestors().skip(1).map(or_here);
        let scenario = folders.clone().find(|folder| Scenario::is_scenario(vfs, folder));
        let place = if is_scene_file(file) { file } else { scenario.or(folders.next())? };
        let look_up = || {
            let set = if is_scene_file(file) {
                &self.scenes.load(file).ok()?.materials
            } else if scenario.is_some() {
                &MaterialSet::for_scenario(vfs, place, &[])
            } else {
                &MaterialSet::for_group(vfs, place, &[])
            };
            let found = set.document(set.table().find(&own.material().name)?);
            Some(real(found.path()) == real(own.path()))
        };
        let found = *self.by_place.entry(place.to_owned()).or_insert_with(look_up);
        // A folder without settings may hold anything, so only its set's files surely belong.
        let belongs = || {
            has_settings(vfs, self.root)
                || self.materials.files().any(|own| real(own) == real(file))
        };
        found.or_else(|| belongs().then_some(true))
    }
}

fn is_named(file: &Path, names: &[&str]) -> bool {
    file.file_name().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

fn is_script(file: &Path) -> bool {
    has_extension(file, &["c"])
}

fn may_name_materials(file: &Path) -> bool {
    is_material_file(file)
        || is_script(file)
        || is_scene_file(file)
        || is_named(file, &GENERATOR_FILES)
}

fn in_generator(File { path, text }: &File, name: &str) -> Vec<Range<usize>> {
    if !is_named(path, &GENERATOR_FILES) {
        return Vec::new();
    }
    let mut spans = occurrences(text, name);
    spans.retain(|span| {
        let line = text[..span.start].rsplit(['\n', '\r']).next().unwrap_or_default();
        let key = line.split_once('=').map(|(key, _)| key.trim());
        !is_named(path, &["Scenario.txt"]) || key.is_some_and(|key| GENERATOR_KEYS.contains(&key))
    });
    spans
}
