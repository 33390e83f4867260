//! Which folders and packs are searched.

use std::path::{Path, PathBuf};

use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Severity, Vfs, has_extension};

use crate::codes;
use crate::script::Notes;

const CLONK_GROUPS: [&str; 6] = ["ocd", "ocf", "ocs", "ocg", "c4d", "c4f"];

/// How many folders above a mesh its `resources.cfg` may lie.
const CONFIG_REACH: usize = 5;

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The folders and packs that `location` stands for: itself, or those that it lists if it is a
/// `.cfg` file.
pub(super) fn expand(vfs: &Vfs, location: &Path, problems: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    if !has_extension(location, &["cfg"]) {
        return vec![location.into()];
    }
    let Ok(text) = vfs.read_text(location).map_err(|problem| problems.push(problem)) else {
        return Vec::new();
    };
    let (mut listed, mut missing) = (Vec::new(), Notes::default());
    let mut line_start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let span = line_start..line_start + line.trim_end().len();
        line_start += line.len();
        let Some((kind, value)) = line.split_once('=') else { continue };
        let (kind, name) = (kind.trim(), unquoted(value));
        if !["FileSystem", "Zip"].iter().any(|known| known.eq_ignore_ascii_case(kind)) {
            continue;
        }
        // `#` and `;` may be part of a name, so a comment is only the second guess.
        let uncommented = unquoted(value.split(['#', ';']).next().unwrap_or(value));
        let find = |name| find_listed(vfs, folder_of(location), name);
        match find(name).or_else(|| find(uncommented)) {
            Some(found) => listed.push(found),
            None => missing.add(|| {
                Diagnostic::new(
                    &codes::ASSET_NOT_FOUND,
                    location,
                    format!("the location {name:?} does not exist"),
                )
                .severity(Severity::Warning)
                .at(&text, span)
                .remedy("correct or remove the line")
            }),
        }
    }
    problems.extend(missing.finish().unwrap_or_default());
    listed
}

fn unquoted(value: &str) -> &str {
    value.trim().trim_matches(['"', '\''])
}

/// A listed path is relative to wherever the game ran, or absolute on its author's machine. If it
/// does not exist from the file's folder, its longest end that does is taken.
fn find_listed(vfs: &Vfs, folder: &Path, name: &str) -> Option<PathBuf> {
    if Path::new(name).is_absolute() && vfs.is_group(Path::new(name)) {
        return Some(name.into());
    }
    let ends = std::iter::once(name).chain(
        name.match_indices(['/', '\\'])
            .map(|(at, _)| &name[at + 1..])
            .filter(|end| !end.is_empty()),
    );
    ends.take(32).find_map(|end| vfs.find(folder, end).filter(|found| vfs.is_group(found)))
}

/// What surrounds a file and may hold its materials and textures: the outermost Clonk group that it
/// lies in, and the nearest `resources.cfg` above it that lists its folder.
pub(super) fn surroundings(vfs: &Vfs, file: &Path) -> Vec<PathBuf> {
    let lists_file = |config: &PathBuf| {
        vfs.is_file(config)
            && expand(vfs, config, &mut Vec::new())
                .iter()
                .any(|listed| absolute(file).starts_with(absolute(listed)))
    };
    let group = file.ancestors().filter(|folder| has_extension(folder, &CLONK_GROUPS)).last();
    let config = file
        .ancestors()
        .skip(1)
        .take(CONFIG_REACH)
        .map(|folder| folder.join("resources.cfg"))
        .find(lists_file);
    group.map(PathBuf::from).into_iter().chain(config).collect()
}
