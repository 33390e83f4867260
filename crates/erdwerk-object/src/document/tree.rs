//! A parsed TOML file: each value with its place in the text and the way it is written.

use std::ops::Range;

use serde_json::Value;

use super::path::{marked_position, position};

#[derive(Debug)]
pub(crate) struct Item {
    /// The item's key; empty at the value's start for an item of a list.
    pub key: Range<usize>,
    /// The value; of a section, its header.
    pub span: Range<usize>,
    pub form: Form,
    /// With their keys, which are empty in a list.
    pub children: Vec<(String, Item)>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Form {
    /// Null for what no field takes: nan, inf and dates.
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

/// Parses a whole file, or says where and why it is not TOML.
pub(crate) fn parse(text: &str) -> Result<Item, (Range<usize>, String)> {
    // Old Macs end lines with CR alone, which TOML lacks. Swapping it keeps every offset.
    let text = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
    match toml_edit::Document::parse(text) {
        Ok(document) => {
            Ok(Item { span: 0..0, form: Form::Section, ..from_table(document.as_table()) })
        }
        Err(error) => {
            Err((error.span().unwrap_or_default(), error.message().trim().replace('\n', "; ")))
        }
    }
}

fn item(span: Option<Range<usize>>, form: Form, children: Vec<(String, Item)>) -> Item {
    let span = span.unwrap_or_default();
    Item { key: span.start..span.start, span, form, children }
}

fn entries(table: &dyn toml_edit::TableLike) -> Vec<(String, Item)> {
    let entry = |(name, child): (&str, &toml_edit::Item)| {
        let child = match child {
            toml_edit::Item::Value(value) => from_value(value),
            toml_edit::Item::Table(table) => from_table(table),
            toml_edit::Item::ArrayOfTables(tables) => item(
                tables.span(),
                Form::Sections,
                tables.iter().map(|table| (String::new(), from_table(table))).collect(),
            ),
            toml_edit::Item::None => return None,
        };
        Some((name.to_owned(), Item { key: table.key(name)?.span()?, ..child }))
    };
    table.iter().filter_map(entry).collect()
}

fn from_table(table: &toml_edit::Table) -> Item {
    let form = if table.is_dotted() || table.is_implicit() { Form::Implied } else { Form::Section };
    item(table.span(), form, entries(table))
}

fn from_value(value: &toml_edit::Value) -> Item {
    use toml_edit::Value as Toml;
    let plain = |plain: Value| (Form::Plain(plain), Vec::new());
    let (form, children) = match value {
        Toml::String(text) => plain(text.value().as_str().into()),
        Toml::Integer(number) => plain((*number.value()).into()),
        Toml::Float(number) => plain((*number.value()).into()),
        Toml::Boolean(flag) => plain((*flag.value()).into()),
        Toml::Datetime(_) => plain(Value::Null),
        Toml::Array(items) => {
            (Form::List, items.iter().map(|item| (String::new(), from_value(item))).collect())
        }
        Toml::InlineTable(table) => {
            (if table.is_dotted() { Form::Implied } else { Form::Inline }, entries(table))
        }
    };
    item(value.span(), form, children)
}

impl Item {
    pub(crate) fn is_list(&self) -> bool {
        matches!(self.form, Form::List | Form::Sections)
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.form, Form::Inline | Form::Section | Form::Implied)
    }

    /// Whether `span` is the whole value.
    pub(crate) fn is_one_piece(&self) -> bool {
        matches!(self.form, Form::Plain(_) | Form::List | Form::Inline)
    }

    pub(crate) fn items(&self) -> impl DoubleEndedIterator<Item = &Item> {
        self.children.iter().map(|(_, item)| item)
    }

    /// The `name` of a node.
    pub(crate) fn name(&self) -> Option<&str> {
        match &self.children.iter().find(|(key, _)| key == "name")?.1.form {
            Form::Plain(name) => name.as_str(),
            _ => None,
        }
    }

    pub(crate) fn position(&self, key: &str) -> Option<usize> {
        if self.is_list() {
            let named = || self.items().position(|item| item.name() == Some(key));
            let index = marked_position(key).or_else(named).or_else(|| position(key));
            index.filter(|index| *index < self.children.len())
        } else {
            self.children.iter().position(|(name, _)| name == key)
        }
    }

    /// The items from this one towards `keys`, as far as they exist.
    pub(crate) fn trail(&self, keys: &[String]) -> Vec<&Item> {
        let mut keys = keys.iter();
        std::iter::successors(Some(self), |item| {
            Some(&item.children[item.position(keys.next()?)?].1)
        })
        .collect()
    }

    pub(crate) fn find(&self, keys: &[String]) -> Option<&Item> {
        self.trail(keys).get(keys.len()).copied()
    }

    pub(crate) fn value(&self) -> Value {
        match &self.form {
            Form::Plain(value) => value.clone(),
            Form::List | Form::Sections => self.items().map(Item::value).collect(),
            _ => Value::Object(
                self.children.iter().map(|(key, item)| (key.clone(), item.value())).collect(),
            ),
        }
    }
}
