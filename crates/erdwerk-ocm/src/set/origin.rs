//! The folders that `Origin` in `Scenario.txt` names. A saved or copied scenario goes on using them.

use std::path::{Path, PathBuf};

use erdwerk_source::Vfs;

use super::places::{GroupKind, SETTINGS_FILE, folders_above};
use crate::document::read_text;
use crate::ini::section_values;

/// The folders of scenarios around the place that `scenario` says it comes from, the nearest first.
/// `None` if it does not say.
///
/// They are sought above the scenario and beside the `base` groups, and are left out if they are not there.
pub(super) fn origin_folders(vfs: &Vfs, scenario: &Path, base: &[PathBuf]) -> Option<Vec<PathBuf>> {
    let text = read_text(vfs, &vfs.find(scenario, SETTINGS_FILE)?).ok()?;
    let origin = text[section_values(&text, "Head").remove("Origin")?].replace('\\', "/");
    let is_folder = |path: &&Path| GroupKind::Folder.fits(path, None);
    let origin = Some(Path::new(&origin)).filter(|origin| origin.file_name().is_some())?;
    let names: Vec<_> =
        origin.ancestors().skip(usize::from(!is_folder(&origin))).take_while(is_folder).collect();

    let beside_base = base.iter().flat_map(|group| folders_above(group).into_iter().next());
    let mut homes =
        folders_above(scenario).into_iter().chain(base.iter().cloned()).chain(beside_base);
    let found_in =
        |home: PathBuf| names.iter().map(|name| vfs.find(&home, name.to_str()?)).collect();
    Some(homes.find_map(found_in).unwrap_or_default())
}
