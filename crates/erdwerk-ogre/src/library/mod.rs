//! Finds assets by name in a list of locations, and caches them.

mod cache;
mod index;
mod load;
mod locations;
mod lookup;
mod particle_script;
mod scripts;
mod skeletons;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{MeshMaterial, Model, ParticleSystem, TextureData};
use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use crate::{Skeleton, texture};
use cache::Cache;
use index::Index;
use locations::folder_of;
pub use particle_script::ParticleScript;
use scripts::Scripts;

/// The assets in some folders, zips and packed groups. Nothing is read until it is asked for.
///
/// Asking again gives the same [`Arc`] until [`Library::invalidate`] is told of a change that
/// concerns it.
pub struct Library {
    vfs: Vfs,
    locations: Vec<PathBuf>,
    /// How many of `locations` are the project's. Those after them only surround a bare mesh.
    given_locations: usize,
    index: Cache<(), Arc<Index>>,
    scripts: Cache<(), Arc<Scripts>>,
    models: Cache<PathBuf, Loaded<Model>>,
    skeletons: Cache<PathBuf, Loaded<Skeleton>>,
    /// By one file, or by six for a cube map.
    textures: Cache<Vec<PathBuf>, Loaded<TextureData>>,
    /// By script, name and a submesh's texture aliases.
    materials: Cache<(Definition, Aliases), Loaded<MeshMaterial>>,
    particle_systems: Cache<Definition, Loaded<ParticleSystem>>,
}

type Loaded<T> = Result<Arc<T>, Diagnostic>;

/// A script, and a name in it.
type Definition = (PathBuf, String);

type Aliases = Vec<(String, String)>;

/// What can be looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AssetKind {
    /// `.mesh` or `.mesh.xml`.
    Mesh,
    /// `.skeleton` or `.skeleton.xml`.
    Skeleton,
    /// A picture.
    Texture,
    /// A definition in a `.material` or `.material.json` script.
    Material,
    /// A definition in a `.particle` script.
    ParticleSystem,
}

/// An entry in a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asset {
    /// The shortest name that [`Library::locate`] leads back to it.
    pub name: String,
    /// Its file or script.
    pub path: PathBuf,
}

impl AssetKind {
    /// What a file holds, going by its name.
    pub fn of_file(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let endings = [
            (".mesh", Self::Mesh),
            (".mesh.xml", Self::Mesh),
            (".skeleton", Self::Skeleton),
            (".skeleton.xml", Self::Skeleton),
            (".material", Self::Material),
            (".material.json", Self::Material),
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
    /// Searches `locations` in order, with all that lies below them. Each is a folder, a zip, a
    /// packed group or a `resources.cfg`.
    pub fn new(vfs: Vfs, locations: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let locations: Vec<PathBuf> = locations.into_iter().map(Into::into).collect();
        Self {
            vfs,
            given_locations: locations.len(),
            locations,
            index: Cache::default(),
            scripts: Cache::default(),
            models: Cache::default(),
            skeletons: Cache::default(),
            textures: Cache::default(),
            materials: Cache::default(),
            particle_systems: Cache::default(),
        }
    }

    /// For looking at one mesh: searches `locations`, then the file's folder. Materials and
    /// textures are also sought in the Clonk group around the file, and through a `resources.cfg`
    /// above it that lists its folder.
    pub fn for_file(
        vfs: Vfs,
        file: &Path,
        locations: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Self {
        let mut library = Self::new(
            vfs,
            locations.into_iter().map(Into::into).chain([folder_of(file).to_owned()]),
        );
        library.locations.extend(locations::surroundings(&library.vfs, file));
        library
    }

    /// The files that it reads.
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// The locations, and the folders and packs that those of them list which are a `resources.cfg`.
    pub fn locations(&self) -> Vec<PathBuf> {
        let listed = |location: &PathBuf| locations::expand(&self.vfs, location, &mut Vec::new());
        self.locations.iter().cloned().chain(self.locations.iter().flat_map(listed)).collect()
    }

    /// Problems with the locations themselves, and with the syntax of their scripts.
    pub fn script_problems(&self) -> Vec<Diagnostic> {
        self.index().problems.iter().chain(&self.scripts().problems).cloned().collect()
    }

    /// Forgets what depends on a file or folder that has changed, appeared or gone.
    pub fn invalidate(&self, path: &Path) {
        let (changed, kind) = (absolute(path), AssetKind::of_file(path));
        let index = self.index.peek(&());
        let indexed = || index.iter().flat_map(|index| &index.files);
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

        let is_script = self.scripts.peek(&()).is_some_and(|scripts| scripts.includes(path));
        let came_or_went = kind.is_some()
            && indexed().any(|file| file.full_path == changed) != self.vfs.is_file(path);
        if came_or_went {
            self.index.clear();
        }
        if is_script || (came_or_went && kind.is_some_and(AssetKind::is_scripted)) {
            self.forget_scripts();
        }
        match kind {
            Some(AssetKind::Mesh) => self.models.retain(|file, _| absolute(file) != changed),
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
        self.index.clear();
        self.forget_scripts();
        self.models.clear();
        self.skeletons.clear();
        self.textures.clear();
    }

    fn forget_scripts(&self) {
        self.scripts.clear();
        self.materials.clear();
        self.particle_systems.clear();
    }

    fn index(&self) -> Arc<Index> {
        self.index.get((), || Arc::new(Index::build(&self.vfs, &self.locations)))
    }

    fn scripts(&self) -> Arc<Scripts> {
        let is_script = |path: &Path| AssetKind::of_file(path).is_some_and(AssetKind::is_scripted);
        self.scripts.get((), || Arc::new(Scripts::read(&self.vfs, self.index(), is_script)))
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").field("locations", &self.locations).finish_non_exhaustive()
    }
}
