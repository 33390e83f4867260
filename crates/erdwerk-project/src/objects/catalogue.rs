//! Loading a project's objects, and keeping them current.

use super::locations::search;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use erdwerk_object::{
    Assets, Definition, DefinitionKind, Definitions, Geometry, Object, TomlDocument,
};
use erdwerk_ogre::{Library, Search};
use erdwerk_play::Blueprints;
use erdwerk_source::paths::real;
use erdwerk_source::{Diagnostic, Vfs};

use super::Assembly;
use super::assets::LibraryAssets;
use crate::codes::NOT_AN_OBJECT;

/// A project's definitions and assets. Cheap to clone. Assets are read when they are first needed.
#[derive(Clone, Debug)]
pub struct Catalogue {
    definitions: Definitions,
    extra_assets: Vec<PathBuf>,
    search: Search,
    assets: Arc<LibraryAssets>,
    assemblies: Arc<Mutex<BTreeMap<PathBuf, Arc<Assembly>>>>,
    blueprints: Arc<OnceLock<Arc<Blueprints>>>,
}

impl Catalogue {
    /// Reads the definitions below `root`. Assets are sought there, then in the `assets` of `erdwerk.toml`, then in
    /// `extra_assets`. Without an `erdwerk.toml`, the game around `root` is searched too.
    pub fn load(vfs: &Vfs, root: &Path, extra_assets: &[PathBuf]) -> Self {
        let definitions = Definitions::load(vfs, root);
        let search = search(vfs, &definitions, extra_assets);
        Self {
            assets: LibraryAssets::new(Library::of_search(vfs.clone(), search.clone())).into(),
            definitions,
            extra_assets: extra_assets.into(),
            search,
            assemblies: Arc::default(),
            blueprints: Arc::default(),
        }
    }

    /// Takes in files or folders that have changed, appeared or gone.
    pub fn refresh(&mut self, vfs: &Vfs, changed: &[PathBuf]) {
        if changed.is_empty() {
            return;
        }
        self.definitions.refresh(vfs, changed);
        self.blueprints = Arc::default();
        let search = search(vfs, &self.definitions, &self.extra_assets);
        if search == self.search {
            let others = changed.iter().filter(|path| DefinitionKind::of(path).is_none());
            others.for_each(|path| self.library().invalidate(path));
        } else {
            self.assets =
                LibraryAssets::new(Library::of_search(vfs.clone(), search.clone())).into();
            self.search = search;
        }
    }

    /// The objects, guns and settings.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// The meshes, textures and scripts.
    pub fn library(&self) -> &Arc<Library> {
        &self.assets.library
    }

    /// The assets, as commands and checks take them.
    pub fn assets(&self) -> &dyn Assets {
        &*self.assets
    }

    /// The object called `id`, assembled. It is the same `Arc` until the object or one of its meshes changes.
    ///
    /// Fails if there is no such object, or its file cannot be read.
    pub fn assembly(&self, id: &str) -> Result<Arc<Assembly>, Diagnostic> {
        self.assembly_of(self.definitions.require(DefinitionKind::Object, id)?.path())
    }

    /// The object in the file at `path`, as [`assembly`](Self::assembly) gives it.
    pub fn assembly_of(&self, path: &Path) -> Result<Arc<Assembly>, Diagnostic> {
        let file = self.object_file(path)?;
        let (path, object) = (file.document.path(), file.require()?);
        let cache = || self.assemblies.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(path).cloned();
        let assembly = self.assets.assemble(&file.id, object, known);
        cache().insert(path.into(), assembly.clone());
        Ok(assembly)
    }

    /// What a [`World`](erdwerk_play::World) needs of every object that can be read.
    pub fn blueprints(&self) -> Arc<Blueprints> {
        let geometry = |id: &str, object: &Object| {
            self.assembly(id).map_or_else(
                |_| Geometry::new(object, self.assets()),
                |assembly| assembly.geometry(),
            )
        };
        self.blueprints.get_or_init(|| Blueprints::new(&self.definitions, geometry).into()).clone()
    }

    pub(super) fn object_file(&self, path: &Path) -> Result<&Definition<Object>, Diagnostic> {
        self.definitions.object_at(&self.own_path(path)).ok_or_else(|| {
            let not_an_object =
                Diagnostic::new(&NOT_AN_OBJECT, path, "this is not an object of the project");
            self.library()
                .vfs()
                .require(path)
                .err()
                .unwrap_or(not_an_object.remedy("name a file that ends in .object.toml"))
        })
    }

    /// How the catalogue spells the path of a definition, which a user may have typed in another way.
    pub(super) fn own_path(&self, path: &Path) -> PathBuf {
        let same_name: Vec<_> = self.definitions.namesakes(path).map(TomlDocument::path).collect();
        if same_name.contains(&path) {
            return path.into();
        }
        same_name.into_iter().find(|own| real(own) == real(path)).unwrap_or(path).into()
    }
}
