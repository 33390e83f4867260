//! What is open and selected in the Objects workspace. None of it is saved or undone.

use std::collections::BTreeSet;
use std::path::PathBuf;

use erdwerk_object::{KeyPath, Node, Object};

use super::picking::Picking;
use super::preview::Preview;

/// Which file the Configuration and Text panels show.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Subject {
    #[default]
    Object,
    Gun(String),
    Settings,
}

/// A field that a problem or a link has led to.
pub(crate) struct Highlight {
    pub file: PathBuf,
    pub path: KeyPath,
    /// Cleared once the field has been scrolled to.
    pub is_new: bool,
}

#[derive(Default)]
pub(crate) struct State {
    pub subject: Subject,
    /// The object that the selection, the hidden nodes and the preview belong to.
    object: Option<String>,
    /// Names of nodes. The last is the one that the inspector shows.
    pub selection: Vec<String>,
    pub hidden: BTreeSet<String>,
    pub highlight: Option<Highlight>,
    pub picking: Option<Picking>,
    pub preview: Preview,
    /// The name and file of a mesh that the viewport shows while no object is open.
    pub mesh: Option<(String, PathBuf)>,
    /// The particle system that is being tuned.
    pub particles: Option<String>,
    /// A file other than the subject's for the Text panel.
    pub other_text: Option<PathBuf>,
}

impl State {
    /// Forgets what belonged to the last object, if `open` is another.
    pub(crate) fn follow_object(&mut self, open: &Option<String>) {
        if self.object != *open {
            self.object.clone_from(open);
            (self.selection, self.hidden, self.picking) = Default::default();
            self.preview.reset();
        }
    }

    pub(crate) fn is_selected(&self, node: &str) -> bool {
        self.selection.iter().any(|name| name == node)
    }

    /// The selection with `node` added, or taken out if it is in it.
    pub(crate) fn toggled(&self, node: &str) -> Vec<String> {
        let others = self.selection.iter().filter(|name| *name != node).cloned();
        others.chain((!self.is_selected(node)).then(|| node.to_owned())).collect()
    }

    /// The node that the inspector shows, and its index.
    pub(crate) fn active<'o>(&self, object: &'o Object) -> Option<(usize, &'o Node)> {
        let index = object.node(self.selection.last()?)?;
        Some((index, &object.nodes[index]))
    }

    pub(crate) fn selected_roots(&self, object: &Object) -> Vec<usize> {
        roots_among(object, &self.selection)
    }

    /// Hiding a node hides all below it.
    pub(crate) fn is_hidden(&self, object: &Object, node: usize) -> bool {
        let mut hidden = self.hidden.iter().filter_map(|name| object.node(name));
        hidden.any(|hidden| object.is_within(node, hidden))
    }
}

/// Those of `nodes` that are not below another of them, which takes them along.
pub(crate) fn roots_among(object: &Object, nodes: &[String]) -> Vec<usize> {
    let nodes: Vec<_> = nodes.iter().filter_map(|name| object.node(name)).collect();
    let is_root =
        |&node: &usize| !nodes.iter().any(|&other| other != node && object.is_within(node, other));
    nodes.iter().copied().filter(is_root).collect()
}
