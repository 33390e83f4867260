//! A script file, and the part that it plays in its game.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use erdwerk_source::{Code, Diagnostic};

use crate::compile::outline::Outline;

#[derive(Debug)]
struct File {
    path: PathBuf,
    text: String,
    outline: OnceLock<Outline>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Other,
    Definition(String),
    Scenario,
    Map,
}

/// A script file. Its clones share the text and what is known of it.
#[derive(Clone, Debug)]
pub struct Source {
    file: Arc<File>,
    pub(crate) role: Role,
    pub(crate) is_stock: bool,
}

impl Source {
    /// The decoded `text` of the file at `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let file = File { path: path.into(), text: text.into(), outline: OnceLock::new() };
        Self { file: Arc::new(file), role: Role::Other, is_stock: false }
    }

    /// Marks it as one of the game's own. It overrides no built-in function, and what cannot be
    /// run in it is reported where the user's scripts call it.
    #[must_use]
    pub fn stock(self) -> Self {
        Self { is_stock: true, ..self }
    }

    /// Marks it as the script of the definition with this `id`, by which other scripts name it.
    #[must_use]
    pub fn definition(self, id: impl Into<String>) -> Self {
        Self { role: Role::Definition(id.into()), ..self }
    }

    /// Marks it as a scenario's `Script.c`, which other scripts know as `Scenario`.
    #[must_use]
    pub fn scenario(self) -> Self {
        Self { role: Role::Scenario, ..self }
    }

    /// Marks it as a scenario's `Map.c`, which gets an [`Embedder`](crate::Embedder)'s methods.
    #[must_use]
    pub fn map(self) -> Self {
        Self { role: Role::Map, ..self }
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.file.outline.get_or_init(|| Outline::of(self.text()))
    }

    /// A problem at a stretch of its text.
    pub fn problem(
        &self,
        code: &Code,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(code, self.path(), message).at(self.text(), span)
    }
}
