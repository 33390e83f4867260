//! Lossless TOML documents: the text is kept as it is, and values are a view on it.

mod change;
pub(crate) mod format;
mod keywords;
mod lines;
mod splice;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::{Diagnostic, Text};
use erdwerk_toml::{Item, KeyPath, Notation, to_json};
use serde_json::Value;

use crate::check::codes;
use crate::model::FORMAT;
use crate::{DefinitionKind, Kind};
use keywords::Keywords;

/// No definition file is larger.
const MOST_BYTES: usize = 4 << 20;
/// No list or table is longer. This is also the limit on nodes.
const MOST_ITEMS: usize = 4096;

/// A definition file with every byte of it. Cheap to clone. [`TomlDocument::draft`] starts a change.
#[derive(Clone, Debug)]
pub struct TomlDocument(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    path: PathBuf,
    text: Text,
    root: Result<Item, Diagnostic>,
}

impl TomlDocument {
    /// Parses any text. One that is not TOML, or has a newer `format`, has no values and cannot be changed.
    pub fn parse(path: impl Into<PathBuf>, text: Text) -> Self {
        let path = path.into();
        let root = parse_supported(&path, &text);
        Self(Arc::new(Parsed { path, text, root }))
    }

    pub(crate) fn unreadable(path: PathBuf, cause: Diagnostic) -> Self {
        Self(Arc::new(Parsed { path, text: Text::default(), root: Err(cause) }))
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The file's text.
    pub fn text(&self) -> &Text {
        &self.0.text
    }

    /// The value at `path` as it is written, without defaults. NaN and infinity are null.
    pub fn get(&self, path: &KeyPath) -> Option<Value> {
        self.item(path).map(json)
    }

    /// Where in the text the value at `path` is, or else its key or header.
    pub fn span(&self, path: &KeyPath) -> Option<Range<usize>> {
        self.item(path).map(|_| self.span_near(path, false))
    }

    /// The path of the innermost key or value at `offset`, such as a diagnostic's. Empty if none is there.
    pub fn path_at(&self, offset: usize) -> KeyPath {
        self.root()
            .ok()
            .and_then(|root| path_within(root, &KeyPath::default(), offset))
            .unwrap_or_default()
    }

    /// Where a message about `path` points: see [`Item::span_near`].
    pub(crate) fn span_near(&self, path: &KeyPath, on_key: bool) -> Range<usize> {
        self.root().map_or(0..0, |root| root.span_near(path, on_key))
    }

    /// How many of `path`'s keys lead to something.
    pub(crate) fn depth(&self, path: &KeyPath) -> usize {
        self.root().map_or(0, |root| root.trail(path.keys()).len() - 1)
    }

    /// Everything that is written, or why it cannot be read.
    pub(crate) fn written(&self) -> Result<Value, Diagnostic> {
        self.root().map(json)
    }

    /// Why a command cannot be carried out on this file.
    pub(crate) fn refuse(&self, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&codes::REFUSED_CHANGE, self.path(), cause)
    }

    pub(crate) fn keywords(&self) -> Keywords {
        self.root().map(Keywords::of).unwrap_or_default()
    }

    /// The first key or value with stray bytes, or list beyond the limit. Either leaves the file's
    /// meaning incomplete, though it can still be changed.
    pub(crate) fn fatal_problem(&self) -> Option<Diagnostic> {
        let (root, path, text) = (self.root().ok()?, self.path(), self.text());
        root.stray_bytes(path, text).or_else(|| too_many_items(root, path, text))
    }

    pub(crate) fn root(&self) -> Result<&Item, Diagnostic> {
        self.0.root.as_ref().map_err(Clone::clone)
    }

    fn item(&self, path: &KeyPath) -> Option<&Item> {
        self.0.root.as_ref().ok()?.find(path.keys())
    }
}

fn parse_supported(path: &Path, text: &str) -> Result<Item, Diagnostic> {
    if text.len() > MOST_BYTES {
        let cause = format!(
            "the file has {} bytes; the limit for a definition is {MOST_BYTES}",
            text.len()
        );
        return Err(Diagnostic::new(&codes::TOML_SYNTAX, path, cause)
            .remedy("split it into several objects"));
    }
    let mut root = erdwerk_toml::parse(path, text, &codes::TOML_SYNTAX)?;
    if let Some(kind) = DefinitionKind::of(path) {
        Keywords::of(&root).in_item(Kind::Record(kind.fields()), &mut root);
    }
    let format = root
        .find(&["format".into()])
        .and_then(|item| Some((item.value().as_f64()?, item.span.clone())));
    match format {
        Some((format, span)) if format > f64::from(FORMAT) => {
            let cause = format!(
                "the file has format {format}, which is newer than the {FORMAT} that this Erdwerk reads"
            );
            Err(Diagnostic::new(&codes::NEWER_FORMAT, path, cause)
                .at(text, span)
                .remedy("update Erdwerk"))
        }
        _ => Ok(root),
    }
}

fn too_many_items(item: &Item, path: &Path, text: &str) -> Option<Diagnostic> {
    let count = item.children.len();
    if count <= MOST_ITEMS {
        return item.items().find_map(|child| too_many_items(child, path, text));
    }
    let cause = format!("there are {count} items here; the limit is {MOST_ITEMS}");
    let problem = Diagnostic::new(&codes::INVALID_VALUE, path, cause);
    Some(problem.at(text, item.key.clone()).remedy("split the object"))
}

/// All that is written in `item`.
fn json(item: &Item) -> Value {
    to_json(&item.value())
}

fn path_within(item: &Item, path: &KeyPath, offset: usize) -> Option<KeyPath> {
    let inner = item.children.iter().enumerate().find_map(|(index, (key, child))| {
        let key = match child.name() {
            _ if !item.is_list() => key.clone(),
            Some(name) if item.position(name) == Some(index) => name.to_owned(),
            _ => index.to_string(),
        };
        path_within(child, &path.join(key), offset)
    });
    let is_here = item.key.contains(&offset)
        || item.span.contains(&offset) && item.notation != Notation::Sections;
    inner.or_else(|| is_here.then(|| path.clone()))
}
