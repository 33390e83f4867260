//! A variant's values: its parent's, less what it leaves out, under its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use erdwerk_source::Diagnostic;
use erdwerk_toml::{Item, Notation};
use serde_json::Value;

use super::{Parsed, TomlDocument, json};
use crate::model::{EXTENDS, WITHOUT};
use crate::unfit::unfit_paths;
use crate::{DefinitionKind, KeyPath, Kind, Settings};

/// What a variant has from its parent.
#[derive(Debug)]
pub(super) struct Inheritance {
    pub parent: TomlDocument,
    /// They say which states a type has.
    pub settings: Arc<Settings>,
    /// All its values. Their spans lie in several files, and so mean nothing.
    pub resolved: Item,
    /// For each resolved node, which `[[node]]` of the variant's own file is about it.
    own_nodes: Vec<Option<usize>>,
}

impl TomlDocument {
    /// The id that the file's `extends` names.
    pub fn parent_id(&self) -> Option<&str> {
        let is_definition = DefinitionKind::of(self.path())? != DefinitionKind::Settings;
        text_of(self.parsed.root.as_ref().ok().filter(|_| is_definition)?, EXTENDS)
    }

    /// The file that it inherits from. A document knows it only if it comes from
    /// [`Definitions`](crate::Definitions).
    pub fn parent(&self) -> Option<&Self> {
        self.inheritance().map(|inheritance| &inheritance.parent)
    }

    /// Whether this very file writes something at or below `path`, or leaves it out of what it inherits.
    pub fn decides(&self, path: &KeyPath) -> bool {
        let named = self.named(path);
        self.writes(path) || self.without().iter().any(|gone| gone.keys().starts_with(named.keys()))
    }

    /// What its parent has at `path`.
    pub fn inherited(&self, path: &KeyPath) -> Option<Value> {
        self.inherited_item(path).map(json)
    }

    /// What its `without` lists. An entry that is no path is the empty one.
    pub fn without(&self) -> Vec<KeyPath> {
        let root = self.parsed.root.as_ref().ok();
        let list = root.and_then(|root| child(root, WITHOUT)).filter(|list| list.is_list());
        let fields = DefinitionKind::of(self.path()).map_or(&[][..], DefinitionKind::fields);
        let path = |entry: &Item| {
            let path = entry.value().as_str().and_then(|text| text.parse().ok());
            self.keywords().in_path(Kind::Record(fields), &path.unwrap_or_default())
        };
        list.into_iter().flat_map(Item::items).map(path).collect()
    }

    /// The file alone, as if it had no parent.
    pub(crate) fn own(&self) -> Self {
        Self { parsed: self.parsed.clone(), link: None }
    }

    /// The file as a variant that cannot inherit, for this reason.
    pub(crate) fn orphaned(&self, cause: Diagnostic) -> Self {
        Self { parsed: self.parsed.clone(), link: Some(Err(cause)) }
    }

    /// Why it cannot inherit. The problem may lie in the file of an ancestor.
    pub(crate) fn broken_link(&self) -> Option<&Diagnostic> {
        self.link.as_ref()?.as_ref().err()
    }

    /// The file as a variant of `parent`.
    pub(crate) fn inheriting(&self, parent: &Self, settings: &Arc<Settings>) -> Self {
        let inherited = match parent.whole_values() {
            Ok(inherited) => inherited,
            Err(cause) => return self.orphaned(cause),
        };
        // Which words are states depends on a type that the file may not have itself.
        let variant = if self.parsed.inherited_keywords == parent.keywords() {
            self.own()
        } else {
            let parsed = Parsed::new(self.path().into(), self.text().clone(), parent.keywords());
            Self { parsed: Arc::new(parsed), link: None }
        };
        let (Ok(own), Some(kind)) = (variant.root(), DefinitionKind::of(self.path())) else {
            return variant;
        };
        let (mut resolved, own_nodes) = resolve(inherited, own, &variant.without());
        for path in unfit_paths(kind, &resolved.value(), settings, true).iter().rev() {
            if own_path(path, &resolved, &own_nodes).is_none_or(|at| own.find(at.keys()).is_none())
            {
                take(&mut resolved, path.keys());
            }
        }
        let (parent, settings) = (parent.clone(), settings.clone());
        let inheritance = Inheritance { parent, settings, resolved, own_nodes };
        Self { link: Some(Ok(Arc::new(inheritance))), ..variant }
    }

    /// Whether it inherits from this very version of `parent`.
    pub(crate) fn inherits_from(&self, parent: &Self) -> bool {
        let link = |document: &Self| document.inheritance().map(std::ptr::from_ref);
        self.parent().is_some_and(|own| {
            Arc::ptr_eq(&own.parsed, &parent.parsed) && link(own) == link(parent)
        })
    }

    /// Whether this very file has something at `path`.
    pub(crate) fn writes(&self, path: &KeyPath) -> bool {
        self.own_item(path).is_some()
    }

    /// `path` with its node's name in place of a position, so that it means the same in every file.
    pub(crate) fn named(&self, path: &KeyPath) -> KeyPath {
        match path.keys() {
            [list, _, rest @ ..] if list == "node" => {
                let name = self.item(&path.prefix(2)).and_then(Item::name);
                name.map_or(path.clone(), |name| joined(KeyPath::node(name), rest))
            }
            _ => path.clone(),
        }
    }

    pub(super) fn inheritance(&self) -> Option<&Inheritance> {
        self.link.as_ref()?.as_deref().ok()
    }

    pub(super) fn inherited_item(&self, path: &KeyPath) -> Option<&Item> {
        let (parent, named) = (self.parent()?, self.named(path));
        // A name that is a number must not be taken for a position.
        parent.item(&named).filter(|_| parent.named(&named) == named)
    }

    pub(super) fn own_item(&self, path: &KeyPath) -> Option<&Item> {
        self.parsed.root.as_ref().ok()?.find(self.own_path(path)?.keys())
    }

    /// Where the value at `path` is, or would be, in this very file. None for a node that it has no table for.
    pub(super) fn own_path(&self, path: &KeyPath) -> Option<KeyPath> {
        match self.inheritance() {
            Some(inheritance) => own_path(path, &inheritance.resolved, &inheritance.own_nodes),
            None => Some(path.clone()),
        }
    }
}

fn own_path(path: &KeyPath, resolved: &Item, own_nodes: &[Option<usize>]) -> Option<KeyPath> {
    match path.keys() {
        [list, node, rest @ ..] if list == "node" => {
            let own = (*own_nodes.get(child(resolved, list)?.position(node)?)?)?;
            Some(joined(KeyPath::new([list]).item(own), rest))
        }
        _ => Some(path.clone()),
    }
}

fn joined(start: KeyPath, rest: &[String]) -> KeyPath {
    KeyPath::new(start.keys().iter().chain(rest))
}

fn child<'a>(table: &'a Item, key: &str) -> Option<&'a Item> {
    table.children.iter().find(|(own, _)| own == key).map(|(_, item)| item)
}

pub(super) fn text_of<'a>(table: &'a Item, key: &str) -> Option<&'a str> {
    match &child(table, key)?.notation {
        Notation::Plain(value) => value.as_str(),
        _ => None,
    }
}

fn take(item: &mut Item, keys: &[String]) -> Option<Item> {
    let (key, rest) = keys.split_first()?;
    let at = item.position(key)?;
    if rest.is_empty() {
        Some(item.children.remove(at).1)
    } else {
        take(&mut item.children[at].1, rest)
    }
}

/// Tables are merged key by key, and anything else is replaced.
fn merge(inherited: &mut Item, own: &Item) {
    if !(inherited.is_table() && own.is_table()) {
        return inherited.clone_from(own);
    }
    for (key, item) in &own.children {
        match inherited.position(key) {
            Some(at) => merge(&mut inherited.children[at].1, item),
            None => inherited.children.push((key.clone(), item.clone())),
        }
    }
}

fn resolve(parent: &Item, own: &Item, without: &[KeyPath]) -> (Item, Vec<Option<usize>>) {
    let mut resolved = parent.clone();
    resolved.children.retain(|(key, _)| ![EXTENDS, WITHOUT, "format"].contains(&key.as_str()));
    let mut removed = Vec::new();
    for path in without {
        let taken = take(&mut resolved, path.keys());
        if matches!(path.keys(), [list, _] if list == "node") {
            removed.extend(taken.as_ref().and_then(Item::name).map(String::from));
        }
    }
    let nodes = take(&mut resolved, &["node".into()]);
    merge(&mut resolved, own);
    let own_list = child(own, "node");
    let Some(mut nodes) = nodes.filter(|it| it.is_list() && own_list.is_none_or(Item::is_list))
    else {
        return (resolved, (0..own_list.map_or(0, |list| list.children.len())).map(Some).collect());
    };
    let own_nodes: Vec<_> = own_list.into_iter().flat_map(Item::items).collect();
    remove_children(&mut nodes, removed, &own_nodes);
    let places = merge_nodes(&mut nodes, &own_nodes);
    take(&mut resolved, &["node".into()]);
    resolved.children.push(("node".into(), nodes));
    (resolved, places)
}

/// What hangs below a removed node goes with it, unless the variant has a table for it.
fn remove_children(nodes: &mut Item, mut removed: Vec<String>, own: &[&Item]) {
    let kept: BTreeSet<_> = own.iter().filter_map(|node| node.name()).collect();
    let mut children: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, parent) in nodes.items().filter_map(|node| node.name().zip(text_of(node, "parent")))
    {
        children.entry(parent).or_default().extend((!kept.contains(name)).then(|| name.to_owned()));
    }
    let mut gone = BTreeSet::new();
    while let Some(name) = removed.pop() {
        removed.extend(children.remove(name.as_str()).unwrap_or_default());
        gone.insert(name);
    }
    nodes.children.retain(|(_, node)| node.name().is_none_or(|name| !gone.contains(name)));
}

/// Lays each of `own` over the inherited node of its name, or adds it. Returns which of them each node has got.
fn merge_nodes(nodes: &mut Item, own: &[&Item]) -> Vec<Option<usize>> {
    let named =
        nodes.items().enumerate().filter_map(|(at, node)| Some((node.name()?.to_owned(), at)));
    let mut untouched: BTreeMap<_, _> = named.collect();
    let mut places = vec![None; nodes.children.len()];
    for (index, node) in own.iter().enumerate() {
        match node.name().and_then(|name| untouched.remove(name)) {
            Some(at) => {
                merge(&mut nodes.children[at].1, node);
                places[at] = Some(index);
            }
            None => {
                nodes.children.push((String::new(), Item::clone(node)));
                places.push(Some(index));
            }
        }
    }
    places
}
