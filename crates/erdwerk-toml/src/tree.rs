//! A parsed TOML file: each value with its place in the text and the way it is written.

use std::ops::Range;
use std::path::Path;

use erdwerk_fields::Value;
use erdwerk_source::{Code, Diagnostic, stray_bytes};

use crate::path::marked_position;
use crate::{KeyPath, Mismatch, MismatchKind};

/// A value of a TOML file, or the whole file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// Where its key stands; empty at the value's start for an item of a list.
    pub key: Range<usize>,
    /// Where the value stands; of a section, its header.
    pub span: Range<usize>,
    /// How it is written.
    pub notation: Notation,
    /// What it holds, with the keys, which are empty in a list.
    pub children: Vec<(String, Item)>,
}

/// The ways in which TOML writes a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notation {
    /// A string, number or flag. It is `None` for what no field takes: nan, inf and dates.
    Plain(Value),
    /// `[1, 2]`
    List,
    /// `{ a = 1 }`
    Inline,
    /// The file's top, `[a]`, or one `[[a]]`.
    Section,
    /// All `[[a]]` together.
    Sections,
    /// The `a` of `a.b = 1` or of `[a.b]`, which has no text of its own.
    Implied,
}

/// Parses the decoded `text` of `file`, or says under `code` where and why it is not TOML.
pub fn parse(file: &Path, text: &str, code: &Code) -> Result<Item, Diagnostic> {
    // Old Macs end lines with CR alone, which TOML lacks. Swapping it keeps every offset.
    let mended = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
    match toml_edit::Document::parse(mended.as_str()) {
        Ok(document) => {
            Ok(Item { span: 0..0, notation: Notation::Section, ..from_table(document.as_table()) })
        }
        Err(error) => {
            let span = error.span().unwrap_or_default();
            let start = mended[..mended.floor_char_boundary(span.start)].rfind('\n');
            let line = mended[start.map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
            let cause = error.message().trim().replace('\n', "; ");
            let problem = Diagnostic::new(code, file, format!("this is not valid TOML: {cause}"));
            Err(problem.at(text, span).remedy(syntax_remedy(line)))
        }
    }
}

/// Reads one TOML value.
pub fn parse_value(text: &str) -> Option<Value> {
    let document = toml_edit::Document::parse(format!("value = {text}\n")).ok()?;
    match entries(document.as_table()).as_slice() {
        [(_, only)] => Some(only.value()),
        _ => None,
    }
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
    } else if line.contains(|c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{200b}')) {
        "replace the no-break or invisible space in this line by a plain one"
    } else if line.contains('\\') {
        "write / in paths, or put them in single quotes"
    } else if has_decimal_comma {
        "write decimals with a point: 1.5"
    } else {
        "write `key = value` once for each key, with words in quotes and flags as true or false"
    }
}

fn item(span: Option<Range<usize>>, notation: Notation, children: Vec<(String, Item)>) -> Item {
    let span = span.unwrap_or_default();
    Item { key: span.start..span.start, span, notation, children }
}

fn entries(table: &dyn toml_edit::TableLike) -> Vec<(String, Item)> {
    let entry = |(name, child): (&str, &toml_edit::Item)| {
        let child = match child {
            toml_edit::Item::Value(value) => from_value(value),
            toml_edit::Item::Table(table) => from_table(table),
            toml_edit::Item::ArrayOfTables(tables) => item(
                tables.span(),
                Notation::Sections,
                tables.iter().map(|table| (String::new(), from_table(table))).collect(),
            ),
            toml_edit::Item::None => return None,
        };
        Some((name.to_owned(), Item { key: table.key(name)?.span()?, ..child }))
    };
    table.iter().filter_map(entry).collect()
}

fn from_table(table: &toml_edit::Table) -> Item {
    let notation = if table.is_dotted() || table.is_implicit() {
        Notation::Implied
    } else {
        Notation::Section
    };
    item(table.span(), notation, entries(table))
}

fn from_value(value: &toml_edit::Value) -> Item {
    use toml_edit::Value as Toml;
    let plain = |plain: Value| (Notation::Plain(plain), Vec::new());
    let (notation, children) = match value {
        Toml::String(text) => plain(text.value().as_str().into()),
        Toml::Integer(number) => plain(Value::Integer(*number.value())),
        Toml::Float(number) if number.value().is_finite() => plain(Value::Real(*number.value())),
        Toml::Boolean(flag) => plain(Value::Flag(*flag.value())),
        Toml::Float(_) | Toml::Datetime(_) => plain(Value::None),
        Toml::Array(items) => {
            (Notation::List, items.iter().map(|item| (String::new(), from_value(item))).collect())
        }
        Toml::InlineTable(table) => {
            (if table.is_dotted() { Notation::Implied } else { Notation::Inline }, entries(table))
        }
    };
    item(value.span(), notation, children)
}

impl Item {
    /// Whether it is a list, however that is written.
    pub fn is_list(&self) -> bool {
        matches!(self.notation, Notation::List | Notation::Sections)
    }

    /// Whether it is a table, however that is written.
    pub fn is_table(&self) -> bool {
        matches!(self.notation, Notation::Inline | Notation::Section | Notation::Implied)
    }

    /// Whether `span` is the whole value.
    pub fn is_one_piece(&self) -> bool {
        matches!(self.notation, Notation::Plain(_) | Notation::List | Notation::Inline)
    }

    /// What it holds, without the keys.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &Item> {
        self.children.iter().map(|(_, item)| item)
    }

    /// The `name` by which a path knows it in a list.
    pub fn name(&self) -> Option<&str> {
        match &self.children.iter().find(|(key, _)| key == "name")?.1.notation {
            Notation::Plain(name) => name.as_str(),
            _ => None,
        }
    }

    /// Which of its children `key` leads to.
    pub fn position(&self, key: &str) -> Option<usize> {
        if self.is_list() {
            let named = || self.items().position(|item| item.name() == Some(key));
            let index = marked_position(key).or_else(named).or_else(|| key.parse().ok());
            index.filter(|index| *index < self.children.len())
        } else {
            self.children.iter().position(|(name, _)| name == key)
        }
    }

    /// The items from this one towards `keys`, as far as they exist.
    pub fn trail(&self, keys: &[String]) -> Vec<&Item> {
        let mut keys = keys.iter();
        std::iter::successors(Some(self), |item| {
            Some(&item.children[item.position(keys.next()?)?].1)
        })
        .collect()
    }

    /// The item that `keys` lead to.
    pub fn find(&self, keys: &[String]) -> Option<&Item> {
        self.trail(keys).get(keys.len()).copied()
    }

    /// Where a message about the value at `path` points: at the value, or else at its key or
    /// header. A key that is left out is shown at its table.
    pub fn span_near(&self, path: &KeyPath, on_key: bool) -> Range<usize> {
        let item = self.trail(path.keys()).pop().unwrap_or(self);
        let is_on_value = item.key.is_empty() || item.is_one_piece() && !on_key;
        if is_on_value { item.span.clone() } else { item.key.clone() }
    }

    /// A `mismatch` in this file as a diagnostic. `text` is what the file was parsed from.
    pub fn diagnostic(
        &self,
        file: &Path,
        text: &str,
        code: &Code,
        mismatch: Mismatch,
    ) -> Diagnostic {
        let span = self.span_near(&mismatch.path, mismatch.kind != MismatchKind::InvalidValue);
        let mut problem = Diagnostic::new(code, file, mismatch.message).at(text, span);
        problem.remedy = mismatch.remedy;
        problem
    }

    /// The error for the first key or value that has stray bytes. Those in comments do no harm.
    pub fn stray_bytes(&self, file: &Path, text: &str) -> Option<Diagnostic> {
        let value = matches!(self.notation, Notation::Plain(_)).then(|| self.span.clone());
        stray_bytes(file, text, self.key.clone())
            .or_else(|| stray_bytes(file, text, value?))
            .or_else(|| self.items().find_map(|child| child.stray_bytes(file, text)))
    }

    /// All that is written in it.
    pub fn value(&self) -> Value {
        match &self.notation {
            Notation::Plain(value) => value.clone(),
            Notation::List | Notation::Sections => self.items().map(Item::value).collect(),
            _ => Value::Table(
                self.children.iter().map(|(key, item)| (key.clone(), item.value())).collect(),
            ),
        }
    }
}
