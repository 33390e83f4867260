//! Finds a scenario's sky.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_ocm::MaterialSet;
use erdwerk_paint::{Sky, decode_picture};
use erdwerk_source::{Diagnostic, Vfs, paths};

use super::codes::SKY_NOT_FOUND;
use super::settings::Settings;

const EXTENSIONS: [&str; 4] = ["png", "bmp", "jpeg", "jpg"];
const GRAPHICS_GROUPS: [&str; 2] = ["Graphics.ocg", "Graphics.c4g"];

/// The scenario's own picture named `Sky`, else one of those that it lists, else a fade.
pub(super) fn choose(
    vfs: &Vfs,
    scenario: &Path,
    settings: &Settings,
    materials: &MaterialSet,
    seed: u64,
) -> Result<Sky, Diagnostic> {
    let names = &settings.sky_names;
    let listed = names.get((seed % names.len().max(1) as u64) as usize);
    let file = match (picture_in(vfs, scenario, "Sky"), listed) {
        (Some(own), _) => own,
        (None, Some(name)) if !name.eq_ignore_ascii_case("Default") => {
            find_listed(vfs, scenario, materials, name)?
        }
        (None, _) => return Ok(settings.fade()),
    };
    Ok(Sky::Picture(Arc::new(decode_picture(&file, &vfs.read(&file)?)?)))
}

/// The listed pictures that are missing. Without the game's graphics there is no telling.
pub(super) fn check(
    vfs: &Vfs,
    scenario: &Path,
    settings: &Settings,
    materials: &MaterialSet,
) -> Vec<Diagnostic> {
    if picture_in(vfs, scenario, "Sky").is_some() || graphics(vfs, scenario, materials).is_empty() {
        return Vec::new();
    }
    let names = settings.sky_names.iter().filter(|name| !name.eq_ignore_ascii_case("Default"));
    names.filter_map(|name| find_listed(vfs, scenario, materials, name).err()).collect()
}

/// The groups of graphics, the nearest first. The game's lies beside its materials.
fn graphics(vfs: &Vfs, scenario: &Path, materials: &MaterialSet) -> Vec<PathBuf> {
    let absolute = paths::absolute(scenario);
    let folders = absolute.ancestors().chain(materials.groups().rev().filter_map(Path::parent));
    folders
        .flat_map(|folder| GRAPHICS_GROUPS.iter().filter_map(|group| vfs.find(folder, group)))
        .collect()
}

fn find_listed(
    vfs: &Vfs,
    scenario: &Path,
    materials: &MaterialSet,
    name: &str,
) -> Result<PathBuf, Diagnostic> {
    let mut groups = graphics(vfs, scenario, materials).into_iter();
    let found = picture_in(vfs, scenario, name)
        .or_else(|| groups.find_map(|group| picture_in(vfs, &group, name)));
    found.ok_or_else(|| {
        Diagnostic::new(
            &SKY_NOT_FOUND,
            scenario,
            format!("there is no picture for the sky `{name}`"),
        )
        .remedy(format!("put `{name}.jpg` or `Sky.jpg` in the scenario"))
    })
}

pub(super) fn picture_in(vfs: &Vfs, group: &Path, name: &str) -> Option<PathBuf> {
    EXTENSIONS.iter().find_map(|extension| vfs.find(group, &format!("{name}.{extension}")))
}
