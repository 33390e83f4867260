//! Lossless TOML documents: the text is kept as it is, and values are a view on it.

mod change;
pub(crate) mod format;
mod inheritance;
mod keywords;
mod lines;
mod overrides;
mod splice;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::{Diagnostic, Text};
use erdwerk_toml::{Item, KeyPath, Notation, to_json};
use serde_json::Value;

use crate::check::codes;
use crate::model::{EXTENDS, FORMAT};
use crate::{DefinitionKind, Kind};
use inheritance::Inheritance;
use keywords::Keywords;

/// No definition file is larger.
const MOST_BYTES: usize = 4 << 20;
/// No list or table is longer. This is also the limit on nodes.
const MOST_ITEMS: usize = 4096;

/// A definition file with every byte of it. Cheap to clone. [`TomlDocument::draft`] starts a change.
///
/// The values of a variant include those that it inherits, while its text is that of its own file.
#[derive(Clone, Debug)]
pub struct TomlDocument {
    parsed: Arc<Parsed>,
    /// What a variant inherits, or why it cannot.
    link: Option<Result<Arc<Inheritance>, Diagnostic>>,
}

#[derive(Debug)]
struct Parsed {
    path: PathBuf,
    text: Text,
    root: Result<Item, Diagnostic>,
    inherited_keywords: Keywords,
}

impl Parsed {
    fn new(path: PathBuf, text: Text, inherited_keywords: Keywords) -> Self {
        let root = parse_supported(&path, &text, inherited_keywords);
        Self { path, text, root, inherited_keywords }
    }
}

impl TomlDocument {
    /// Parses any text. One that is not TOML, or has a newer `format`, has no values and cannot be changed.
    pub fn parse(path: impl Into<PathBuf>, text: Text) -> Self {
        Self { parsed: Arc::new(Parsed::new(path.into(), text, Keywords::default())), link: None }
    }

    pub(crate) fn unreadable(path: PathBuf, cause: Diagnostic) -> Self {
        let (text, inherited_keywords) = Default::default();
        Self {
            parsed: Arc::new(Parsed { path, text, root: Err(cause), inherited_keywords }),
            link: None,
        }
    }

    fn with_text(&self, text: Text) -> Self {
        let parsed = Parsed::new(self.path().into(), text, self.parsed.inherited_keywords);
        Self { parsed: Arc::new(parsed), link: None }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.parsed.path
    }

    /// The id that the file's name gives its object or gun.
    pub fn id(&self) -> &str {
        DefinitionKind::identify(self.path()).map_or("", |(_, id)| id)
    }

    /// The file's text.
    pub fn text(&self) -> &Text {
        &self.parsed.text
    }

    /// The value at `path` as it is written or inherited, without defaults. NaN and infinity are null.
    pub fn get(&self, path: &KeyPath) -> Option<Value> {
        self.item(path).map(json)
    }

    /// Where in the text the value at `path` is, or else its key or header. An inherited value is nowhere.
    pub fn span(&self, path: &KeyPath) -> Option<Range<usize>> {
        self.own_item(path).map(|_| self.span_near(path, false))
    }

    /// The path of the innermost key or value at `offset`, such as a diagnostic's. Empty if none is there.
    pub fn path_at(&self, offset: usize) -> KeyPath {
        self.root()
            .ok()
            .and_then(|root| path_within(root, &KeyPath::default(), offset))
            .unwrap_or_default()
    }

    /// Where a message about `path` points: see [`Item::span_near`]. One about what a variant has only from its
    /// parent points at `extends`.
    pub(crate) fn span_near(&self, path: &KeyPath, on_key: bool) -> Range<usize> {
        let Ok(root) = self.root() else { return 0..0 };
        let own = self
            .own_path(path)
            .filter(|own| self.parent().is_none() || root.trail(own.keys()).len() > 1);
        root.span_near(&own.unwrap_or_else(|| KeyPath::new([EXTENDS])), on_key)
    }

    /// How many of `path`'s keys lead to something.
    pub(crate) fn depth(&self, path: &KeyPath) -> usize {
        self.values().map_or(0, |root| root.trail(path.keys()).len() - 1)
    }

    /// The nodes as they are written or inherited.
    pub(crate) fn nodes(&self) -> Vec<Value> {
        match self.get(&KeyPath::new(["node"])) {
            Some(Value::Array(nodes)) => nodes,
            _ => Vec::new(),
        }
    }

    /// Everything that this very file has, or why it cannot be read.
    pub(crate) fn written(&self) -> Result<Value, Diagnostic> {
        self.root().map(json)
    }

    /// Why a command cannot be carried out on this file.
    pub(crate) fn refuse(&self, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&codes::REFUSED_CHANGE, self.path(), cause)
    }

    pub(crate) fn keywords(&self) -> Keywords {
        let inherited = self.parsed.inherited_keywords;
        self.root().map_or(inherited, |root| Keywords::of(root, inherited))
    }

    /// The first key or value with stray bytes, or list beyond the limit. Either leaves the file's
    /// meaning incomplete, though it can still be changed.
    pub(crate) fn fatal_problem(&self) -> Option<Diagnostic> {
        let (root, path, text) = (self.root().ok()?, self.path(), self.text());
        let with_inherited = || {
            let problem = too_many_items(&self.inheritance()?.resolved, path, text)?;
            Some(problem.at(text, self.span_near(&KeyPath::new([EXTENDS]), true)))
        };
        root.stray_bytes(path, text)
            .or_else(|| too_many_items(root, path, text))
            .or_else(with_inherited)
    }

    /// All its values, or why some are missing.
    pub(crate) fn whole_values(&self) -> Result<&Item, Diagnostic> {
        let unlinked = || {
            let parent = self.parent_id().filter(|_| self.parent().is_none())?;
            Some(self.refuse(format!("it extends `{parent}`, which has not been read with it")))
        };
        let problem =
            self.fatal_problem().or_else(|| self.broken_link().cloned()).or_else(unlinked);
        problem.map_or_else(|| self.values(), Err)
    }

    /// What is written or inherited.
    fn values(&self) -> Result<&Item, Diagnostic> {
        self.inheritance().map_or_else(|| self.root(), |inheritance| Ok(&inheritance.resolved))
    }

    /// What this very file has.
    fn root(&self) -> Result<&Item, Diagnostic> {
        self.parsed.root.as_ref().map_err(Clone::clone)
    }

    fn item(&self, path: &KeyPath) -> Option<&Item> {
        self.values().ok()?.find(path.keys())
    }
}

fn parse_supported(path: &Path, text: &str, inherited: Keywords) -> Result<Item, Diagnostic> {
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
        Keywords::of(&root, inherited).in_item(Kind::Record(kind.fields()), &mut root);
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
