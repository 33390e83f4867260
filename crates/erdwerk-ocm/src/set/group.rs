//! The files of one material group.

use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Vfs, has_extension};

use super::texts;
use crate::document::read_text;
use crate::texmap::{self, TexMap};
use crate::{Document, is_material_file};

pub(crate) const PICTURE_EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "bmp"];

/// A folder or pack of materials, textures and scripts, each in order of the lower-case names.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub path: PathBuf,
    pub documents: Vec<Document>,
    pub texmap: Option<TexMap>,
    pub pictures: Vec<PathBuf>,
    pub scripts: Vec<PathBuf>,
    /// Why files could not be read.
    pub problems: Vec<Diagnostic>,
}

impl Group {
    /// A single file counts as a group that holds nothing else.
    pub(crate) fn read(vfs: &Vfs, path: &Path) -> Self {
        let mut group = Self { path: path.to_owned(), ..Self::default() };
        let files = if is_material_file(path) && vfs.is_file(path) {
            Ok(vec![path.to_owned()])
        } else {
            files(vfs, path)
        };
        match files {
            Ok(files) => group.add(vfs, files),
            Err(problem) => group.problems.push(problem),
        }
        group
    }

    fn add(&mut self, vfs: &Vfs, files: Vec<PathBuf>) {
        let mut materials = Vec::new();
        for file in files {
            if is_material_file(&file) {
                materials.push(file);
            } else if is_texmap(&file) && self.texmap.is_none() {
                match read_text(vfs, &file) {
                    Ok(text) => self.texmap = Some(TexMap::parse(&file, text)),
                    Err(problem) => self.problems.push(problem),
                }
            } else if has_extension(&file, &PICTURE_EXTENSIONS) {
                self.pictures.push(file);
            } else if is_script(&file) {
                self.scripts.push(file);
            }
        }
        let texts = texts::read_all(vfs, &materials, &mut self.problems).into_iter();
        self.documents = texts.map(|(file, text)| Document::parse(file.to_owned(), text)).collect();
    }

    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.texmap.as_ref().is_some_and(|texmap| texmap.has_flag(flag))
    }
}

/// The files directly in `group`, but for the `._` companions that macOS leaves in zips.
pub(crate) fn files(vfs: &Vfs, group: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = vfs.list(group)?.into_iter();
    Ok(entries
        .filter(|entry| !entry.is_group && !entry.name.starts_with("._"))
        .map(|entry| entry.path)
        .collect())
}

pub(crate) fn is_texmap(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(texmap::FILE_NAME))
}

pub(crate) fn is_script(file: &Path) -> bool {
    has_extension(file, &["c"])
}
