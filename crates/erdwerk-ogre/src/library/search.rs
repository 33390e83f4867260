//! Which locations a library searches: those that it is given, and those around a file.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::paths::absolute;
use erdwerk_source::{Vfs, has_extension};

use super::cache::Cache;
use super::config::{Config, is_pack};

const CLONK_GROUPS: [&str; 7] = ["ocd", "ocf", "ocs", "ocg", "c4d", "c4f", "c4s"];

/// How many folders above a file's own its game's folder may lie.
const REACH: usize = 5;

/// What games call the folder with all their assets.
pub(super) const MEDIA_FOLDERS: [&str; 6] =
    ["media", "data", "resources", "assets", "content", "res"];

/// What they call the folders for each kind.
const ASSET_FOLDERS: [&str; 13] = [
    "models",
    "model",
    "meshes",
    "mesh",
    "skeletons",
    "materials",
    "material",
    "scripts",
    "textures",
    "texture",
    "particles",
    "particle",
    "packs",
];

/// The locations of a [`Library`](super::Library). Files with equal searches can share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Search {
    /// Folders, packs and `resources.cfg` files, in order.
    pub(super) given: Vec<PathBuf>,
    /// Folders that probably belong to the game. They come last, and count as one location.
    pub(super) inferred: Vec<PathBuf>,
}

impl Search {
    /// `locations` in order, and no others.
    pub fn new(locations: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { given: locations.into_iter().map(Into::into).collect(), inferred: Vec::new() }
    }

    /// Adds folders that are searched last, and only for files that no `resources.cfg` lists.
    #[must_use]
    pub fn with_inferred(mut self, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let lies_in = |inner: &Path, outer: &Path| absolute(inner).starts_with(absolute(outer));
        for folder in folders {
            if !self.given.iter().chain(&self.inferred).any(|known| lies_in(&folder, known)) {
                self.inferred.retain(|known| !lies_in(known, &folder));
                self.inferred.push(folder);
            }
        }
        self.inferred.sort();
        self
    }
}

/// Finds out which game a folder belongs to. It remembers the `resources.cfg` files that it has met.
pub struct GameFinder {
    vfs: Vfs,
    configs: Cache<PathBuf, Option<Arc<Config>>>,
}

impl GameFinder {
    /// For folders in `vfs`.
    pub fn new(vfs: Vfs) -> Self {
        Self { vfs, configs: Cache::default() }
    }

    /// `search`, and after it what the files of `folder` need: the Clonk group around it, or else
    /// what its game's `resources.cfg` lists, or else the folder and the usual ones near it.
    pub fn add_to(&self, mut search: Search, folder: &Path) -> Search {
        let vfs = &self.vfs;
        if let Some(group) = upwards(folder).filter(|above| is_clonk_group(&absolute(above))).last()
        {
            return search.with_inferred([group]);
        }
        let with_config = |game: PathBuf| {
            Some((
                self.configs.get(game.clone(), || Config::of_game(vfs, &game).map(Arc::new))?,
                game,
            ))
        };
        let mut games = upwards(folder).take(1 + REACH).filter_map(with_config);
        let Some(nearest) = games.next() else {
            return search
                .with_inferred([folder.to_owned()].into_iter().chain(usual_folders(vfs, folder)));
        };
        let lists_folder = |(config, _): &(Arc<Config>, PathBuf)| config.lists(vfs, folder);
        let outer = if lists_folder(&nearest) { None } else { games.find(lists_folder) };
        let (config, game) = outer.unwrap_or(nearest);
        // The list says where the folder comes, and that its subfolders do not count.
        search.given.retain(|location| location != folder);
        search.given.push(config.path.clone());
        search.with_inferred((!config.lists(vfs, folder)).then_some(game))
    }
}

impl fmt::Debug for GameFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surroundings").finish_non_exhaustive()
    }
}

/// The folders for other kinds of asset, if `folder` lies in a layout such as `models` beside
/// `materials`; or a whole folder such as `media`.
fn usual_folders(vfs: &Vfs, folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for (inner, outer) in upwards(folder).zip(upwards(folder).skip(1)).take(REACH) {
        let is_media = is_called(&outer, &MEDIA_FOLDERS);
        if is_media || is_called(&inner, &ASSET_FOLDERS) {
            let mut usual = subfolders(vfs, &outer);
            usual.retain(|sibling| is_called(sibling, &ASSET_FOLDERS));
            if is_media && usual.iter().any(|sibling| is_called(sibling, &["materials"])) {
                found.push(outer);
                break;
            }
            if is_called(&inner, &ASSET_FOLDERS) {
                found.extend(usual);
            }
        }
    }
    found
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn is_clonk_group(path: &Path) -> bool {
    has_extension(path, &CLONK_GROUPS)
}

/// Whether `file` is Clonk's, which looks beside a file first and ignores letter case.
pub(super) fn is_clonks(file: &Path) -> bool {
    absolute(file).ancestors().any(is_clonk_group)
}

/// `folder` and those above it but for the disk's root, spelled as it is.
pub(super) fn upwards(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let above = |folder: &PathBuf| match folder.file_name() {
        Some(_) => folder.parent().map(Path::to_owned),
        None => Some(folder.join("..")),
    };
    std::iter::successors(Some(folder.to_owned()), above)
        .take(absolute(folder).ancestors().skip(1).count())
}

/// Without packs, which would have to be opened, and without hidden ones.
pub(super) fn subfolders(vfs: &Vfs, folder: &Path) -> Vec<PathBuf> {
    let entries = vfs.list(folder).unwrap_or_default().into_iter();
    let folders = entries.filter(|entry| entry.is_group && !entry.name.starts_with('.'));
    let is_packed = is_pack(vfs, folder);
    folders.map(|entry| entry.path).filter(|inner| is_packed || !is_pack(vfs, inner)).collect()
}

pub(super) fn is_called(folder: &Path, names: &[&str]) -> bool {
    absolute(folder)
        .file_name()
        .is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
}
