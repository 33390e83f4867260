//! The files of one material group.

use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Entry, Vfs, has_extension};

use super::texts;
use crate::document::read_text;
use crate::texmap::{self, TexMap};
use crate::{Dialect, Document, Game, PictureFault, is_material_file};

pub(crate) const PICTURE_EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "bmp"];

/// A folder or pack of materials, textures and scripts, each in the order in which a game finds them.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub path: PathBuf,
    /// The engine whose readers decide what loads. There is none for Erdwerk's own game, nor for
    /// a group of the other engine, which stands for what an export would make of it.
    pub engine: Option<Dialect>,
    pub documents: Vec<Document>,
    pub texmap: Option<TexMap>,
    pub pictures: Vec<PathBuf>,
    pub scripts: Vec<PathBuf>,
    /// Material files of the other engine, which this one passes over.
    pub foreign: Vec<Document>,
    /// Pictures that the engine cannot load.
    pub lost_pictures: Vec<(PathBuf, PictureFault)>,
    /// Why files could not be read.
    pub problems: Vec<Diagnostic>,
}

impl Group {
    /// A single file counts as a group that holds nothing else.
    pub(crate) fn read(vfs: &Vfs, path: &Path, game: Game) -> Self {
        let mut group = Self { path: path.to_owned(), ..Self::default() };
        let files = if is_material_file(path) && vfs.is_file(path) {
            Ok(vec![path.to_owned()])
        } else {
            files(vfs, path, game)
        };
        match files {
            Ok(files) => {
                let has_own = || files.iter().any(|file| Dialect::of(file) == game.rules().dialect);
                let is_its = Game::of(path).map_or_else(has_own, |owner| owner == game);
                group.engine = game.rules().dialect.filter(|_| is_its);
                group.add(vfs, files);
            }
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
                    Ok(text) => self.texmap = Some(TexMap::parse(&file, text, self.engine)),
                    Err(problem) => self.problems.push(problem),
                }
            } else if has_extension(&file, &PICTURE_EXTENSIONS) {
                self.add_picture(vfs, file);
            } else if is_script(&file) {
                self.scripts.push(file);
            }
        }
        if self.engine == Some(Dialect::C4m) {
            self.pictures.sort_by_key(|file| !has_extension(file, &["png"]));
        }
        let texts = texts::read_all(vfs, &materials, &mut self.problems).into_iter();
        let documents = texts.map(|(file, text)| Document::parse(file.to_owned(), text));
        (self.documents, self.foreign) = documents.partition(|document| {
            self.engine.is_none_or(|engine| document.material().dialect == engine)
        });
    }

    fn add_picture(&mut self, vfs: &Vfs, file: PathBuf) {
        let fault = |engine| PictureFault::of_texture(&file, &vfs.read(&file).ok()?, engine);
        match self.engine.and_then(fault) {
            Some(fault) => self.lost_pictures.push((file, fault)),
            None => self.pictures.push(file),
        }
    }

    /// What the picture `file` is called. For an engine, that ends at the first dot.
    pub(crate) fn texture_name<'a>(&self, file: &'a Path) -> &'a str {
        let stem = stem(file);
        stem.split_once('.').filter(|_| self.engine.is_some()).map_or(stem, |(name, _)| name)
    }

    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.texmap.as_ref().is_some_and(|texmap| texmap.has_flag(flag))
    }
}

/// What `group` holds, in the order in which `game` goes through it, but for the `._` companions
/// that macOS leaves in zips.
pub(crate) fn entries(vfs: &Vfs, group: &Path, game: Game) -> Result<Vec<Entry>, Diagnostic> {
    let mut entries =
        if game.rules().stored_order { vfs.list_as_stored(group)? } else { vfs.list(group)? };
    entries.retain(|entry| !entry.name.starts_with("._"));
    Ok(entries)
}

/// The files among the [`entries`].
pub(crate) fn files(vfs: &Vfs, group: &Path, game: Game) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = entries(vfs, group, game)?.into_iter();
    Ok(entries.filter(|entry| !entry.is_group).map(|entry| entry.path).collect())
}

pub(crate) fn stem(file: &Path) -> &str {
    file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

pub(crate) fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn is_texmap(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(texmap::FILE_NAME))
}

pub(crate) fn is_script(file: &Path) -> bool {
    has_extension(file, &["c"])
}
