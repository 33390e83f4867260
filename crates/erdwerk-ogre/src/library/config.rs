//! A game's `resources.cfg`: where it lies, and which folders and zips it lists.

use std::ops::Range;
use std::path::{Path, PathBuf};

use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Severity, Vfs};

use super::search::{MEDIA_FOLDERS, folder_of, is_called, subfolders, upwards};
use crate::codes;
use crate::script::Notes;

/// The second is Ogre-Next's, and the third that of debug builds.
pub(super) const FILE_NAMES: [&str; 4] =
    ["resources.cfg", "resources2.cfg", "resources_d.cfg", "Resources.cfg"];

/// The folders in which a game keeps its program, at times with one more level for each build.
const PROGRAM_FOLDERS: [&str; 3] = ["bin", "build", "dist"];

pub(super) struct Config {
    pub path: PathBuf,
    /// Those that exist, in order.
    pub locations: Vec<PathBuf>,
    pub problems: Vec<Diagnostic>,
}

/// A `FileSystem=` or `Zip=` line.
struct Entry<'a> {
    value: &'a str,
    span: Range<usize>,
}

impl Config {
    pub(super) fn read(vfs: &Vfs, path: &Path) -> Self {
        let mut config = Self { path: path.into(), locations: Vec::new(), problems: Vec::new() };
        let Ok(text) = vfs.read_text(path).map_err(|problem| config.problems.push(problem)) else {
            return config;
        };
        let entries = entries(&text);
        let mut notes = Notes::default();
        for (entry, found) in entries.iter().zip(find_all(vfs, folder_of(path), &entries)) {
            let name = unquoted(entry.value);
            let Some(found) = found else {
                notes.add(|| {
                    let message = format!("the location {name:?} does not exist");
                    Diagnostic::new(&codes::ASSET_NOT_FOUND, path, message)
                        .severity(Severity::Warning)
                        .at(&text, entry.span.clone())
                        .remedy("correct or remove the line")
                });
                continue;
            };
            if is_misspelled(name, &found) {
                notes.add(|| {
                    let message = format!(
                        "Ogre on Linux does not find the location {name:?}, which is {}",
                        found.display()
                    );
                    Diagnostic::new(&codes::NAME_FORGIVEN, path, message)
                        .at(&text, entry.span.clone())
                        .remedy("write it with `/`, and in the folders' own letter case")
                });
            }
            config.locations.push(found);
        }
        config.problems = notes.into_listed();
        config
    }

    /// The list of the game whose folder is `game`. It lies there, or beside the game's program or
    /// settings further down.
    pub(super) fn of_game(vfs: &Vfs, game: &Path) -> Option<Self> {
        let in_folder = |folder: &Path| {
            let path =
                FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| vfs.is_file(path))?;
            Some(Self::read(vfs, &path)).filter(|config| !config.locations.is_empty())
        };
        let below = |inner: PathBuf| {
            let holds_program = is_called(&inner, &PROGRAM_FOLDERS);
            let builds = if holds_program { subfolders(vfs, &inner) } else { Vec::new() };
            // A list that stays within its own folder is that of another game.
            let is_games = |location: &PathBuf| {
                let location = absolute(location);
                location.starts_with(absolute(game))
                    && (holds_program || !location.starts_with(absolute(&inner)))
            };
            let mut configs =
                std::iter::once(&inner).chain(&builds).filter_map(|folder| in_folder(folder));
            configs.find(|config| config.locations.iter().any(is_games))
        };
        in_folder(game).or_else(|| subfolders(vfs, game).into_iter().find_map(below))
    }

    /// Whether Ogre sees the files of `folder`: it is listed, or lies in a listed pack.
    pub(super) fn lists(&self, vfs: &Vfs, folder: &Path) -> bool {
        let folder = absolute(folder);
        self.locations.iter().any(|location| {
            let full = absolute(location);
            folder == full || folder.starts_with(&full) && is_pack(vfs, location)
        })
    }
}

/// Whether `location` is a pack, or a folder in one.
pub(super) fn is_pack(vfs: &Vfs, location: &Path) -> bool {
    vfs.is_packed(&location.join(FILE_NAMES[0]))
}

fn entries(text: &str) -> Vec<Entry<'_>> {
    let mut line_start = 0;
    let mut entries = Vec::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let span = line_start..line_start + line.trim_end().len();
        line_start += line.len();
        let Some((kind, value)) = line.trim_start().split_once(['=', ':', '\t']) else { continue };
        if ["FileSystem", "Zip"].iter().any(|known| known.eq_ignore_ascii_case(kind.trim())) {
            entries.push(Entry { value: value.trim_start_matches(['=', '\t']), span });
        }
    }
    entries
}

fn unquoted(value: &str) -> &str {
    value.trim().trim_matches(['"', '\''])
}

/// Listed paths count from wherever the game runs, or from its media. That is taken to be the list's
/// own `folder`, unless most of them are missing from there and more exist from one nearby.
fn find_all(vfs: &Vfs, folder: &Path, entries: &[Entry]) -> Vec<Option<PathBuf>> {
    let from = |base: &Path| -> Vec<_> {
        let find = |entry: &Entry| {
            // `#` and `;` may be part of a name, so a comment is only the second guess.
            let uncommented = entry.value.split(['#', ';']).next().unwrap_or(entry.value);
            find_listed(vfs, base, unquoted(entry.value))
                .or_else(|| find_listed(vfs, base, unquoted(uncommented)))
        };
        entries.iter().map(find).collect()
    };
    let count = |found: &[Option<PathBuf>]| found.iter().flatten().count();
    let mut best = from(folder);
    if 2 * count(&best) < entries.len() {
        for above in upwards(folder).take(3) {
            let media = subfolders(vfs, &above)
                .into_iter()
                .filter(|inner| is_called(inner, &MEDIA_FOLDERS));
            for found in media.chain([above]).map(|base| from(&base)) {
                if count(&found) > count(&best) {
                    best = found;
                }
            }
        }
    }
    best
}

/// A path that does not exist from `base` may be one from its author's machine, so its longest end
/// that does is taken.
fn find_listed(vfs: &Vfs, base: &Path, name: &str) -> Option<PathBuf> {
    if Path::new(name).is_absolute() && vfs.is_group(Path::new(name)) {
        return Some(name.into());
    }
    let ends = name.match_indices(['/', '\\']).map(|(at, _)| &name[at + 1..]);
    let ends = std::iter::once(name).chain(ends.filter(|end| !end.is_empty()));
    ends.take(32).find_map(|end| vfs.find(base, end).filter(|found| vfs.is_group(found)))
}

fn is_misspelled(name: &str, found: &Path) -> bool {
    let found = absolute(found);
    let mut pairs = name.rsplit('/').filter(|part| !part.is_empty()).zip(found.iter().rev());
    name.contains('\\') || pairs.any(|(part, own)| part != own && own.eq_ignore_ascii_case(part))
}
