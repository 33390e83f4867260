//! Commands that make variants, and that keep them in step with their parent's nodes.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_source::{Diagnostic, Edit};
use serde_json::Value;

use crate::document::format;
use crate::model::{EXTENDS, WITHOUT};
use crate::unfit::unfit_paths;
use crate::{DefinitionKind, Definitions, Draft, KeyPath, Settings, TomlDocument, from_json};

/// The new name of each node that has been renamed, and none for one that has been removed.
type NodeChanges = BTreeMap<String, Option<String>>;

impl Definitions {
    /// Makes a variant of `id` beside it, which differs in nothing yet. Fails if `id` cannot be read.
    pub fn create_variant(
        &self,
        kind: DefinitionKind,
        id: &str,
        new_id: &str,
    ) -> Result<Edit, Diagnostic> {
        let (parent, path) = self.beside(kind, id, new_id)?;
        parent.whole_values()?;
        let text = format!("{EXTENDS} = {}\n", format::value(&id.into()));
        Ok(Edit::new(format!("Make a variant of {id}")).create(path, text.into_bytes()))
    }

    /// Makes the drafted definition a variant of `parent`. What it writes stays. Fails if there is no such parent, or
    /// if that would close a circle.
    pub fn set_parent(&self, draft: &mut Draft, parent: &str) -> Result<(), Diagnostic> {
        draft.atomically(|draft| {
            draft.set(&KeyPath::new([EXTENDS]), parent)?;
            draft.document = self.with_inherited(&draft.document);
            draft.document.broken_link().cloned().map_or(Ok(()), Err)
        })
    }

    /// Like [`Draft::finish`], and the object's variants follow the nodes that it has renamed or removed.
    ///
    /// Fails if a variant has a node of its own under a new name.
    pub fn finish(&self, draft: Draft, name: impl Into<String>) -> Result<Edit, Diagnostic> {
        let (id, changes) = (draft.document.id().to_owned(), draft.node_changes());
        let mut edit = draft.finish(name);
        if changes.is_empty() {
            return Ok(edit);
        }
        let mut reaching = BTreeMap::from([(id.as_str(), changes)]);
        for variant in self.variants(DefinitionKind::Object, &id) {
            let changes = variant.parent().and_then(|parent| reaching.get(parent.id()));
            let mut draft = variant.own().draft()?;
            let passed_on =
                follow(&mut draft.document, variant, changes.cloned().unwrap_or_default())?;
            reaching.insert(variant.id(), passed_on);
            edit = edit.then(draft.finish(""));
        }
        Ok(edit)
    }
}

impl Draft {
    /// Takes back what the file itself says at `path`. A variant then has its parent's value, and any other the default.
    /// A part of a list is [unset](Self::unset), since a list is inherited whole or not at all.
    pub fn revert(&mut self, path: &KeyPath) -> Result<(), Diagnostic> {
        let is_part = self.document.list_around(path).is_some() || path.keys() == [EXTENDS];
        if is_part || self.document.inherited(path).is_none() {
            return self.unset(path);
        }
        self.atomically(|draft| draft.document.revert(path))
    }

    /// Removes what the object's type and configuration exclude, and returns that: fields, the roles of nodes, which
    /// stay as decoration, and entries for states. It is the second half of a change of type.
    pub fn drop_excluded(&mut self, settings: &Settings) -> Result<Vec<KeyPath>, Diagnostic> {
        let values = from_json(&self.document.get(&KeyPath::default()).unwrap_or_default());
        let paths = unfit_paths(self.kind, &values, settings, false);
        let named = paths.iter().map(|path| self.document.named(path)).collect();
        self.atomically(|draft| {
            paths.iter().rev().try_for_each(|path| draft.document.revert(path))
        })?;
        Ok(named)
    }

    fn node_changes(&self) -> NodeChanges {
        let names = |document: &TomlDocument| -> BTreeSet<String> {
            document
                .nodes()
                .iter()
                .filter_map(|node| node["name"].as_str().map(String::from))
                .collect()
        };
        let now = names(&self.document);
        let change = |old: String| {
            let new = self
                .renamed
                .iter()
                .fold(&old, |name, (from, to)| if from == name { to } else { name });
            let new = Some(new.clone()).filter(|new| now.contains(new));
            (new.as_ref() != Some(&old)).then_some((old, new))
        };
        names(&self.original).into_iter().filter_map(change).collect()
    }
}

/// Makes `changes` of its parent in the `file` of a `variant`, and returns those that reach its own variants.
fn follow(
    file: &mut TomlDocument,
    variant: &TomlDocument,
    mut changes: NodeChanges,
) -> Result<NodeChanges, Diagnostic> {
    let change_at = |path: &KeyPath| match path.keys() {
        [list, node, ..] if list == "node" => changes.get(node),
        _ => None,
    };
    file.retain_without(|path| change_at(path) != Some(&None))?;
    for (index, path) in file.without().iter().enumerate() {
        if let Some(Some(new)) = change_at(path) {
            let renamed = KeyPath::new(KeyPath::node(new).keys().iter().chain(&path.keys()[2..]));
            file.put(&KeyPath::new([WITHOUT]).item(index), &renamed.to_string().into())?;
        }
    }
    changes.retain(|old, _| variant.inherits_node(&KeyPath::node(old)));

    for (index, node) in file.nodes().iter().enumerate().rev() {
        let at = KeyPath::new(["node"]).item(index);
        let change = |key: &str| changes.get(node[key].as_str()?);
        if let Some(Some(parent)) = change("parent") {
            file.put(&at.join("parent"), &parent.as_str().into())?;
        }
        match change("name") {
            Some(Some(new)) => file.put(&at.join("name"), &new.as_str().into())?,
            Some(None) => file.remove(&at)?,
            None => refuse_clash(variant, &node["name"], &changes)?,
        }
    }
    Ok(changes)
}

fn refuse_clash(
    variant: &TomlDocument,
    own: &Value,
    changes: &NodeChanges,
) -> Result<(), Diagnostic> {
    match changes.values().flatten().find(|new| own == *new) {
        Some(new) => Err(variant
            .refuse(format!("the variant `{}` has a node `{new}` already", variant.id()))
            .remedy("choose another name")),
        None => Ok(()),
    }
}
