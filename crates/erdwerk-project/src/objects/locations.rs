//! The folders and packs that a project's `assets` name.

use super::Catalogue;
use crate::root::has_settings;
use erdwerk_object::{Definitions, KeyPath, SETTINGS_FILE, TomlDocument};
use erdwerk_ogre::{GameFinder, Search};
use erdwerk_source::paths::real;
use erdwerk_source::{Diagnostic, Edit, Vfs};
use serde_json::Value;
use std::path::{Path, PathBuf};

impl Catalogue {
    /// The folders and packs in which a change may concern it, also those that do not exist yet.
    pub fn places_to_watch(&self) -> Vec<PathBuf> {
        let (root, settings) = (self.definitions().root(), self.definitions().settings());
        let written = settings.assets.iter().map(|entry| root.join(entry.replace('\\', "/")));
        self.library().locations().into_iter().chain(written).collect()
    }
}

/// Where an entry of `assets` leads, if anywhere. It may be written with either slash, and in any case.
pub(super) fn asset_location(vfs: &Vfs, root: &Path, entry: &str) -> Option<PathBuf> {
    let as_written = root.join(entry.replace('\\', "/"));
    vfs.require(&as_written).ok().map(|()| as_written).or_else(|| vfs.find(root, entry))
}

pub(super) fn search(vfs: &Vfs, definitions: &Definitions, extra_assets: &[PathBuf]) -> Search {
    let root = definitions.root();
    let listed =
        definitions.settings().assets.iter().filter_map(|entry| asset_location(vfs, root, entry));
    let search = Search::new(
        [root.to_owned()].into_iter().chain(listed).chain(extra_assets.iter().cloned()),
    );
    if has_settings(vfs, root) { search } else { GameFinder::new(vfs.clone()).add_to(search, root) }
}

/// The edit, if one is needed, after which a project that was copied from `old_root` to `root`
/// finds the assets that lie outside it again.
pub(crate) fn keep_locations(
    vfs: &Vfs,
    old_root: &Path,
    root: &Path,
) -> Result<Option<Edit>, Diagnostic> {
    let (file, key) = (root.join(SETTINGS_FILE), KeyPath::new(["assets"]));
    if !vfs.is_file(&file) {
        return Ok(None);
    }
    let settings = TomlDocument::parse(&file, vfs.read_text(&file)?);
    let (Some(Value::Array(entries)), Ok(mut draft)) = (settings.get(&key), settings.draft())
    else {
        return Ok(None);
    };
    let lost = |entry: &str| {
        let old = real(&asset_location(vfs, old_root, entry)?);
        let new = asset_location(vfs, root, entry).map(|new| real(&new));
        (!old.starts_with(real(old_root)) && new.as_ref() != Some(&old)).then_some(old)
    };
    let kept = entries.iter().map(|entry| {
        entry.as_str().and_then(lost).map_or(entry.clone(), |old| old.to_string_lossy().into())
    });
    let kept: Vec<_> = kept.collect();
    if kept == entries {
        return Ok(None);
    }
    draft.set(&key, kept)?;
    Ok(Some(draft.finish("Keep the asset folders")))
}
