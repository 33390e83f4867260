//! Finds assets by name in a list of locations, and caches them.

mod cache;
mod check;
mod config;
mod imported;
mod index;
mod load;
mod lookup;
mod particle_script;
mod references;
mod scripts;
mod search;
mod skeletons;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{MeshMaterial, Model};
use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use crate::script::Tree;
use crate::{Skeleton, Texture, texture};
use cache::Cache;
pub use check::LinkCheck;
use index::{Index, Walks};
pub use particle_script::ParticleScript;
use scripts::Scripts;
use search::folder_of;
pub use search::{GameFinder, Search};

/// The assets in some folders, zips and packed groups. Nothing is read until it is asked for.
///
/// Asking again gives the same [`Arc`] until [`Library::invalidate`] is told of a change that
/// concerns it.
pub struct Library {
    vfs: Vfs,
    search: Search,
    shared: Arc<Shared>,
    index: Cache<(), Arc<Index>>,
    scripts: Cache<(), Arc<Scripts>>,
    models: Cache<PathBuf, Loaded<Model>>,
    skeletons: Cache<PathBuf, Loaded<Skeleton>>,
    /// By one file, or by six for a cube map.
    textures: Cache<Vec<PathBuf>, Result<Texture, Diagnostic>>,
    built_in: Cache<String, Arc<MeshMaterial>>,
}

type Loaded<T> = Result<Arc<T>, Diagnostic>;

/// What does not depend on the search, and is shared by libraries that were made from one another.
#[derive(Default)]
struct Shared {
    walks: Walks,
    /// The parsed scripts.
    trees: Cache<PathBuf, Arc<Tree>>,
}

/// What can be looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AssetKind {
    /// `.mesh`, `.mesh.xml`, `.gltf`, `.glb` or `.obj`.
    Mesh,
    /// `.skeleton` or `.skeleton.xml`.
    Skeleton,
    /// A picture.
    Texture,
    /// A definition in a `.material`, `.material.json` or `.os` script.
    Material,
    /// A definition in a `.particle` script.
    ParticleSystem,
}

/// An entry in a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asset {
    /// A name that [`Library::locate`] leads back to it, with as much of its path as tells it
    /// from the other files of its location.
    pub name: String,
    /// The folders between its location and its file, with `/` between them.
    pub folder: String,
    /// Its file or script.
    pub path: PathBuf,
}

impl AssetKind {
    /// What a file holds, going by its name.
    pub fn of_file(path: &Path) -> Option<Self> {
        if erdwerk_import::takes(path) {
            return Some(Self::Mesh);
        }
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let endings = [
            (".mesh", Self::Mesh),
            (".mesh.xml", Self::Mesh),
            (".skeleton", Self::Skeleton),
            (".skeleton.xml", Self::Skeleton),
            (".material", Self::Material),
            (".material.json", Self::Material),
            (".os", Self::Material),
            (".particle", Self::ParticleSystem),
        ];
        let by_ending =
            endings.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, kind)| kind);
        by_ending.or(texture::is_texture_name(&name).then_some(Self::Texture))
    }

    /// Whether it is defined in a script, rather than being a file.
    fn is_scripted(self) -> bool {
        matches!(self, Self::Material | Self::ParticleSystem)
    }
}

impl fmt::Display for AssetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mesh => "mesh",
            Self::Skeleton => "skeleton",
            Self::Texture => "texture",
            Self::Material => "material",
            Self::ParticleSystem => "particle system",
        })
    }
}

impl Library {
    /// Searches `locations` in order. Each is a folder, a zip, a packed group or a `resources.cfg`.
    /// All that lies below a folder counts, unless it is that of a game with a `resources.cfg`.
    pub fn new(vfs: Vfs, locations: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self::of_search(vfs, Search::new(locations))
    }

    /// For looking at one mesh: searches `locations`, then what lies [around](GameFinder) the
    /// file.
    pub fn for_file(
        vfs: Vfs,
        file: &Path,
        locations: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        let search = GameFinder::new(vfs.clone()).add_to(Search::new(locations), folder_of(file));
        Self::of_search(vfs, search)
    }

    /// Searches what `search` says.
    pub fn of_search(vfs: Vfs, search: Search) -> Self {
        Self {
            vfs,
            search,
            shared: Arc::default(),
            index: Cache::default(),
            scripts: Cache::default(),
            models: Cache::default(),
            skeletons: Cache::default(),
            textures: Cache::default(),
            built_in: Cache::default(),
        }
    }

    /// A library with another search, which lists no folder and parses no script that this one has.
    pub fn with_search(&self, search: Search) -> Self {
        Self { shared: self.shared.clone(), ..Self::of_search(self.vfs.clone(), search) }
    }

    /// The files that it reads.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// The folders and packs that it searches, and the `resources.cfg` files that list them.
    pub fn locations(&self) -> Vec<PathBuf> {
        let (locations, _) = index::locations(&self.vfs, &self.search);
        let all = locations.into_iter().flat_map(|location| [location.source, location.root]);
        let all: BTreeSet<_> = all.chain(self.search.given.iter().cloned()).collect();
        all.into_iter().collect()
    }

    /// Problems with the locations themselves, and with the syntax of their scripts.
    pub fn script_problems(&self) -> Vec<Diagnostic> {
        self.index().problems.iter().chain(&self.scripts().problems).cloned().collect()
    }

    /// Forgets what depends on a file or folder that has changed, appeared or gone.
    pub fn invalidate(&self, path: &Path) {
        let (changed, kind) = (absolute(path), AssetKind::of_file(path));
        let index = self.index.peek(&());
        // Without an index, any path may be a folder that has gone.
        let held_files = || {
            let is_below = |file: &Path| file != changed && file.starts_with(&changed);
            index.as_ref().map_or_else(
                || !self.vfs.is_file(path),
                |index| index.files.iter().any(|file| is_below(&file.full_path)),
            )
        };
        if kind.is_none()
            && (has_extension(path, &["cfg"]) || self.vfs.is_group(path) || held_files())
        {
            return self.invalidate_all();
        }

        let is_script =
            self.scripts.peek(&()).is_some_and(|scripts| scripts.number_of(path).is_some());
        let came_or_went = (kind.is_some() || is_script_name(path))
            && index.as_ref().is_some_and(|index| index.number_of(path).is_some())
                != self.vfs.is_file(path);
        self.shared.trees.retain(|file, _| absolute(file) != changed);
        if came_or_went || index.is_none() {
            self.shared.walks.clear();
            self.index.clear();
        }
        if is_script || (came_or_went && is_script_name(path)) {
            self.scripts.clear();
        }
        self.models.retain(|file, model| {
            let needs =
                |it: &Arc<Model>| it.file().companions.iter().any(|it| absolute(it) == changed);
            // What could not be imported may have lacked this very file.
            absolute(file) != changed && !model.as_ref().map_or(erdwerk_import::takes(file), needs)
        });
        let is_in_lost_mesh = |picture: &PathBuf| {
            let mesh = folder_of(picture);
            erdwerk_import::takes(mesh) && self.models.peek(&mesh.into()).is_none()
        };
        self.textures.retain(|files, _| !files.iter().any(is_in_lost_mesh));
        match kind {
            Some(AssetKind::Texture) => {
                self.textures.retain(|files, _| files.iter().all(|file| absolute(file) != changed))
            }
            Some(AssetKind::Skeleton) => {
                self.skeletons.clear();
                self.models.retain(|_, model| {
                    model.as_ref().is_ok_and(|model| model.file().skeleton_name.is_none())
                });
            }
            _ => {}
        }
    }

    /// Forgets everything.
    fn invalidate_all(&self) {
        self.shared.walks.clear();
        self.shared.trees.clear();
        self.index.clear();
        self.scripts.clear();
        self.models.clear();
        self.skeletons.clear();
        self.textures.clear();
    }

    fn index(&self) -> Arc<Index> {
        self.index.get((), || Arc::new(Index::build(&self.vfs, &self.search, &self.shared.walks)))
    }

    fn scripts(&self) -> Arc<Scripts> {
        self.scripts.get((), || Arc::new(Scripts::read(self, is_script_name)))
    }
}

/// Ogre takes every kind of definition from each of these.
fn is_script_name(path: &Path) -> bool {
    AssetKind::of_file(path).is_some_and(AssetKind::is_scripted)
        || has_extension(path, &["program", "compositor"])
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").field("search", &self.search).finish_non_exhaustive()
    }
}
