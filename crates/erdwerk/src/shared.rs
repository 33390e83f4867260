//! What every command takes, and the loading that depends on it.

use crate::output::Failure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use erdwerk_ocm::Game;
use erdwerk_ogre::Library;
use erdwerk_project::check::Lookup;
use erdwerk_project::objects::Catalogue;
use erdwerk_project::{Libraries, project_root};
use erdwerk_source::{Overwrite, Vfs};
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub(crate) struct Shared {
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// A further folder, zip, packed group or resources.cfg with meshes and textures (repeatable)
    #[arg(long, global = true, value_name = "PATH", display_order = 100)]
    pub assets: Vec<PathBuf>,
    /// The game whose rules apply, in place of the one that the content names or implies
    #[arg(long, global = true, display_order = 100, ignore_case = true, value_parser = game_parser())]
    pub game: Option<Game>,
    #[arg(skip)]
    pub vfs: Vfs,
    #[arg(skip)]
    libraries: RefCell<Option<Libraries>>,
}

fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::WORDS).map(|word| Game::from_word(&word).unwrap_or_default())
}

impl Shared {
    /// Fails unless every path that the user gave exists.
    pub(crate) fn require(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), Failure> {
        Ok(paths.into_iter().try_for_each(|path| self.vfs.require(path.as_ref()))?)
    }

    pub(crate) fn lookup(&self, materials: &[PathBuf]) -> Lookup {
        let mut lookup = Lookup::default();
        lookup.assets.clone_from(&self.assets);
        lookup.materials = materials.to_vec();
        lookup.game = self.game;
        lookup
    }

    /// The objects and guns of the project that `file` lies in.
    pub(crate) fn catalogue(&self, file: &Path) -> Catalogue {
        Catalogue::load(&self.vfs, &project_root(&self.vfs, file), &self.assets)
    }

    /// The meshes, scripts and textures that `file` can refer to.
    pub(crate) fn library(&self, file: &Path) -> Arc<Library> {
        let mut libraries = self.libraries.borrow_mut();
        libraries.get_or_insert_with(|| Libraries::new(&self.vfs, &self.assets)).for_file(file)
    }
}

/// The flag of the commands that write pictures, snapshots and exports.
#[derive(clap::Args)]
pub(crate) struct Force {
    /// Replace a file even if Erdwerk did not write it, or it was edited since
    #[arg(long)]
    force: bool,
}

impl Force {
    pub(crate) fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Anything } else { Overwrite::Outputs }
    }
}
