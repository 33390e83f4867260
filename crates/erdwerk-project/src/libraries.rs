//! Where a mesh or script that is named on its own finds what it refers to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_ogre::{GameFinder, Library, Search};
use erdwerk_source::Vfs;

use crate::objects::Catalogue;
use crate::project_root;
use crate::root::has_settings;

/// The libraries of one run over files that do not change. All files of a project or a game share
/// one.
#[derive(Debug)]
pub struct Libraries {
    assets: Vec<PathBuf>,
    finder: GameFinder,
    /// Searches nothing. The others are made from it, and so share what they read.
    origin: Library,
    by_search: BTreeMap<Search, Arc<Library>>,
    by_project: BTreeMap<PathBuf, Arc<Library>>,
    by_folder: BTreeMap<(PathBuf, Option<PathBuf>), Arc<Library>>,
}

impl Libraries {
    /// `assets` are the further locations that the user gave.
    pub fn new(vfs: &Vfs, assets: &[PathBuf]) -> Self {
        Self {
            assets: assets.into(),
            finder: GameFinder::new(vfs.clone()),
            origin: Library::of_search(vfs.clone(), Search::default()),
            by_search: BTreeMap::new(),
            by_project: BTreeMap::new(),
            by_folder: BTreeMap::new(),
        }
    }

    /// That of the file's project if this has an `erdwerk.toml`. Otherwise it searches the assets,
    /// and then what lies [around](GameFinder) the file.
    pub fn for_file(&mut self, file: &Path) -> Arc<Library> {
        self.for_file_in(file, None)
    }

    /// The same for a file that was found below the folder that the user `named`, which is searched
    /// last.
    pub(crate) fn for_file_in(&mut self, file: &Path, named: Option<&Path>) -> Arc<Library> {
        let (folder, vfs) = (file.parent().unwrap_or(file), self.origin.vfs());
        let choose = || {
            let root = project_root(vfs, file);
            if has_settings(vfs, &root) {
                let load =
                    |root: &PathBuf| Catalogue::load(vfs, root, &self.assets).library().clone();
                return self.by_project.entry(root).or_insert_with_key(load).clone();
            }
            let search = self.finder.add_to(Search::new(&self.assets), folder);
            let open = |search: &Search| self.origin.with_search(search.clone()).into();
            self.by_search
                .entry(search.with_inferred(named.map(Path::to_owned)))
                .or_insert_with_key(open)
                .clone()
        };
        self.by_folder
            .entry((folder.into(), named.map(Path::to_owned)))
            .or_insert_with(choose)
            .clone()
    }
}
