//! The textures of glTF and OBJ files, which lie inside them or are named by their paths.

use std::path::{Path, PathBuf};

use erdwerk_model::EmbeddedPicture;
use erdwerk_source::{Bytes, Diagnostic};

use super::Library;
use super::search::folder_of;
use crate::Texture;

impl Library {
    /// The picture that the glTF or OBJ file `mesh` calls `name`, if it is where that name leads.
    /// One inside the file has a path below it, as if that were a folder.
    pub(super) fn imported_texture(&self, name: &str, mesh: &Path) -> Option<PathBuf> {
        let (inside, beside) = (mesh.join(name), folder_of(mesh).join(name));
        match self.embedded(&inside) {
            Some(_) => Some(inside),
            None => (Path::new(name).is_relative() && self.vfs.is_file(&beside)).then_some(beside),
        }
    }

    fn embedded(&self, path: &Path) -> Option<EmbeddedPicture> {
        let model = self.model_at(path.parent().filter(|it| erdwerk_import::takes(it))?).ok()?;
        model.file().pictures.iter().find(|picture| path.ends_with(&picture.name)).cloned()
    }

    /// The bytes of the picture at `path`, which may lie inside a mesh's file. Fails if it cannot be read.
    pub fn picture_bytes(&self, path: &Path) -> Result<Bytes, Diagnostic> {
        self.embedded(path).map_or_else(|| self.vfs.read(path), |picture| Ok(picture.bytes))
    }

    /// Decodes the picture at `path`, and does not keep it.
    pub(super) fn read_texture(&self, path: &Path) -> Result<Texture, Diagnostic> {
        match self.embedded(path) {
            Some(picture) => Texture::embedded(&picture, path),
            None => Texture::read(&self.vfs.read(path)?, path),
        }
    }
}
