//! Changes to one definition that other files must follow: renames, and a material's texture.

mod materials;
mod objects;
mod scenes;

pub use materials::{propagate_material_edit, rename_material};
pub use objects::rename_definition;

use std::ops::Range;
use std::path::{Path, PathBuf};

use erdwerk_source::paths::is_within;
use erdwerk_source::{Diagnostic, Edit, Text, TextEdit, Vfs};

use crate::codes::USE_NOT_REACHED;

/// A change together with those that it needs in other files. Nothing is applied yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Refactoring {
    /// All that can be changed.
    pub edit: Edit,
    /// The uses that `edit` leaves as they are. Show them to the user before applying it.
    pub unreachable: Vec<Diagnostic>,
}

impl From<Edit> for Refactoring {
    fn from(edit: Edit) -> Self {
        Self { edit, unreachable: Vec::new() }
    }
}

/// Collects the uses of a name, file by file.
struct Search<'a> {
    vfs: &'a Vfs,
    root: &'a Path,
    name: &'a str,
    changes: Edit,
    unreachable: Vec<Diagnostic>,
}

/// Places in a file that are left as they are, and the reason.
type Unreached = (Vec<Range<usize>>, &'static str);

/// A text file of the project.
struct File {
    path: PathBuf,
    text: Text,
}

impl<'a> Search<'a> {
    fn new(vfs: &'a Vfs, root: &'a Path, name: &'a str) -> Self {
        Self { vfs, root, name, changes: Edit::new(""), unreachable: Vec::new() }
    }

    /// Reads the wanted files below the root, and `more`. What cannot be read may hide a use.
    fn read(&mut self, more: &[&Path], is_wanted: impl Fn(&Path) -> bool) -> Vec<File> {
        let (mut paths, mut unreadable) = self.vfs.walk(self.root);
        paths.extend(more.iter().filter(|path| !is_within(path, self.root)).map(PathBuf::from));
        paths.retain(|path| is_wanted(path) && self.vfs.is_file(path));
        let read = |path: PathBuf| {
            let text = self.vfs.read_text(&path).map_err(|problem| unreadable.push(problem));
            Some(File { path, text: text.ok()? })
        };
        let files = paths.into_iter().filter_map(read).collect();
        self.unreachable.extend(unreadable.iter().map(|problem| {
            let cause = format!("this may use `{}`, but {}", self.name, problem.message);
            Diagnostic::new(&USE_NOT_REACHED, &problem.file, cause)
        }));
        files
    }

    /// Why a file cannot be changed, if that is so.
    fn obstacle(&self, path: &Path) -> Option<&'static str> {
        if self.vfs.is_packed(path) {
            Some("it lies in a pack")
        } else if !is_within(path, self.root) {
            Some("it lies outside the project")
        } else {
            let is_read_only = path.metadata().is_ok_and(|file| file.permissions().readonly());
            is_read_only.then_some("its file is read-only")
        }
    }

    /// Makes `edits`, or lists them if the file cannot be changed.
    fn change(&mut self, file: &File, edits: Vec<TextEdit>) {
        match self.obstacle(&file.path) {
            Some(obstacle) => self.list(file, edits.into_iter().map(|edit| edit.range), obstacle),
            None if edits.is_empty() => {}
            None => {
                let change =
                    Edit::new("").based_on(&file.path, &file.text).change(&file.path, edits);
                self.changes = std::mem::replace(&mut self.changes, Edit::new("")).then(change);
            }
        }
    }

    fn list(&mut self, file: &File, spans: impl IntoIterator<Item = Range<usize>>, reason: &str) {
        let cause = format!("this `{}` is not changed, because {reason}", self.name);
        let problem = Diagnostic::new(&USE_NOT_REACHED, &file.path, cause);
        self.unreachable.extend(spans.into_iter().map(|span| problem.clone().at(&file.text, span)));
    }

    fn finish(self, edit: Edit) -> Refactoring {
        Refactoring { edit: edit.then(self.changes), unreachable: self.unreachable }
    }
}

/// Where `word` stands in `text` as a whole word, in any letter case.
fn occurrences(text: &str, word: &str) -> Vec<Range<usize>> {
    let (text, word) = (text.to_ascii_lowercase(), word.to_ascii_lowercase());
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let spans = text.match_indices(&word).map(|(start, _)| start..start + word.len());
    spans
        .filter(|at| {
            !text[..at.start].ends_with(is_letter) && !text[at.end..].starts_with(is_letter)
        })
        .collect()
}

fn replacing(spans: Vec<Range<usize>>, word: &str) -> Vec<TextEdit> {
    spans.into_iter().map(|span| TextEdit::replace(span, word)).collect()
}
