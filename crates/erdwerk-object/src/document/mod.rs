//! Lossless TOML documents: the text is kept as it is, and values are a view on it.

mod change;
pub(crate) mod format;
mod keywords;
mod lines;
mod path;
mod splice;
mod tree;

pub use path::KeyPath;
pub(crate) use path::position;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::{Diagnostic, Text, stray_bytes};
use serde_json::Value;

use crate::check::codes;
use crate::model::FORMAT;
use crate::{DefinitionKind, Kind};
use keywords::Keywords;
use tree::Item;

/// No definition file is larger.
const MOST_BYTES: usize = 4 << 20;
/// No list or table is longer. This is also the limit on nodes.
pub(crate) const MOST_ITEMS: usize = 4096;

/// A definition file with every byte of it. Cheap to clone. [`Document::draft`] starts a change.
#[derive(Clone, Debug)]
pub struct Document(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    path: PathBuf,
    text: Text,
    root: Result<Item, Diagnostic>,
}

impl Document {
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
        self.item(path).map(Item::value)
    }

    /// Where in the text the value at `path` is, or else its key or header.
    pub fn span(&self, path: &KeyPath) -> Option<Range<usize>> {
        let item = self.item(path)?;
        if item.is_one_piece() { Some(item.span.clone()) } else { self.key_span(path) }
    }

    /// The path of the innermost key or value at `offset`, such as a diagnostic's. Empty if none is there.
    pub fn path_at(&self, offset: usize) -> KeyPath {
        self.root()
            .ok()
            .and_then(|root| path_within(root, &KeyPath::default(), offset))
            .unwrap_or_default()
    }

    /// Where the key of `path` is. A list item has none, and gives its value or header.
    pub(crate) fn key_span(&self, path: &KeyPath) -> Option<Range<usize>> {
        self.item(path)
            .map(|item| if item.key.is_empty() { item.span.clone() } else { item.key.clone() })
    }

    /// How many of `path`'s keys lead to something.
    pub(crate) fn depth(&self, path: &KeyPath) -> usize {
        self.root().map_or(0, |root| root.trail(path.keys()).len() - 1)
    }

    /// Everything that is written, or why it cannot be read.
    pub(crate) fn written(&self) -> Result<Value, Diagnostic> {
        self.root().map(Item::value)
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
    pub(crate) fn obstacle(&self) -> Option<Diagnostic> {
        obstacle_in(self.root().ok()?, self.path(), self.text())
    }

    fn root(&self) -> Result<&Item, Diagnostic> {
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
    let mut root = tree::parse(text).map_err(|(span, cause)| {
        let line = &text[lines::start(text, text.floor_char_boundary(span.start))..];
        let remedy = syntax_remedy(line.lines().next().unwrap_or_default());
        Diagnostic::new(&codes::TOML_SYNTAX, path, format!("this is not valid TOML: {cause}"))
            .at(text, span)
            .remedy(remedy)
    })?;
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

fn obstacle_in(item: &Item, path: &Path, text: &str) -> Option<Diagnostic> {
    let count = item.children.len();
    if count > MOST_ITEMS {
        let cause = format!("there are {count} items here; the limit is {MOST_ITEMS}");
        let problem = Diagnostic::new(&codes::INVALID_VALUE, path, cause);
        return Some(problem.at(text, item.key.clone()).remedy("split the object"));
    }
    let is_plain = matches!(item.form, tree::Form::Plain(_));
    stray_bytes(path, text, item.key.clone())
        .or_else(|| stray_bytes(path, text, is_plain.then(|| item.span.clone())?))
        .or_else(|| item.items().find_map(|child| obstacle_in(child, path, text)))
}

fn syntax_remedy(line: &str) -> &'static str {
    let has_decimal_comma = line
        .as_bytes()
        .windows(3)
        .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
    if line.starts_with("```") {
        "remove the lines of backticks around the text"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "use straight quotes"
    } else if line.contains('\u{a0}') {
        "replace the no-break space by a plain one"
    } else if line.contains('\\') {
        "write / in paths, or put them in single quotes"
    } else if has_decimal_comma {
        "write decimals with a point: 1.5"
    } else {
        "write `key = value` once for each key, with words in quotes and flags as true or false"
    }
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
        || item.span.contains(&offset) && item.form != tree::Form::Sections;
    inner.or_else(|| is_here.then(|| path.clone()))
}
