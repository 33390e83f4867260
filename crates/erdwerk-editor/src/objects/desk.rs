//! What the panels of the Objects workspace share: the open object, the selection, and editing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_object::{
    DefinitionKind, Definitions, Document, Draft, KeyPath, Node, Object, SETTINGS_FILE, Settings,
};
use erdwerk_project::objects::Catalogue;
use erdwerk_source::{Diagnostic, Edit};

use super::assets::Index;
use super::preview::Preview;
use super::prompts::Prompt;
use super::viewport::Picking;
use super::{CONFIGURATION, NODE};
use crate::shell::Session;

/// Which file the Configuration and Text panels show.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Subject {
    #[default]
    Object,
    Gun(String),
    Settings,
}

/// A field that a problem or a link has led to.
pub(crate) struct Mark {
    pub file: PathBuf,
    pub path: KeyPath,
    /// Cleared once the field has been scrolled to.
    pub fresh: bool,
}

/// The state that more than one panel needs. None of it is saved or undone.
#[derive(Default)]
pub(crate) struct Work {
    pub subject: Subject,
    /// The object that the selection, the hidden nodes and the preview belong to.
    object: Option<String>,
    /// Names of nodes. The last is the one that the inspector shows.
    pub selection: Vec<String>,
    pub hidden: BTreeSet<String>,
    pub mark: Option<Mark>,
    pub picking: Option<Picking>,
    /// Asks the viewport to bring the whole object into view, once it shows the latest edit.
    pub reframe: bool,
    /// Asks the viewport to switch on the overlay of the bounding shape, which has just been edited.
    pub show_shape: bool,
    pub preview: Preview,
    pub prompt: Option<Prompt>,
    pub index: Index,
    /// The name and file of a mesh that the viewport shows while no object is open.
    pub mesh: Option<(String, PathBuf)>,
    /// A file other than the subject's for the Text panel.
    pub other_text: Option<PathBuf>,
}

/// The object that is being edited, if its file can be read.
#[derive(Clone)]
pub(crate) struct Open {
    pub id: String,
    pub document: Document,
    pub object: Arc<Object>,
}

/// Everything that a panel works with during one frame.
pub(crate) struct Desk<'a> {
    pub session: &'a mut Session,
    pub work: &'a mut Work,
    /// As it was when the panel began.
    pub catalogue: &'a Catalogue,
}

impl<'a> Desk<'a> {
    pub(crate) fn definitions(&self) -> &'a Definitions {
        self.catalogue.definitions()
    }

    pub(crate) fn open(&self) -> Option<Open> {
        let id = self.session.object.clone()?;
        let document = self.definitions().find(DefinitionKind::Object, &id)?.clone();
        Some(Open { object: self.definitions().object(&id)?.clone(), document, id })
    }

    /// The kind and id of the object or gun that is being configured.
    pub(crate) fn subject(&self) -> Option<(DefinitionKind, String)> {
        match &self.work.subject {
            Subject::Object => Some((DefinitionKind::Object, self.session.object.clone()?)),
            Subject::Gun(id) => Some((DefinitionKind::Gun, id.clone())),
            Subject::Settings => None,
        }
    }

    pub(crate) fn subject_document(&self) -> Option<&'a Document> {
        if self.work.subject == Subject::Settings {
            return self.settings();
        }
        let (kind, id) = self.subject()?;
        self.definitions().find(kind, &id)
    }

    /// The project's `erdwerk.toml`, if it has one.
    pub(crate) fn settings(&self) -> Option<&'a Document> {
        let file = self.settings_file();
        self.definitions().document(&file).filter(|_| self.session.project.vfs().is_file(&file))
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.session.project.root().join(SETTINGS_FILE)
    }

    /// The settings of a folder that has none yet, and the edit that creates them.
    pub(crate) fn new_settings(&self) -> (Document, Edit) {
        let blank = Settings::blank_document(self.session.project.root());
        let edit = Edit::new(format!("Create {SETTINGS_FILE}"))
            .create(blank.path(), blank.text().bytes().clone());
        (blank, edit)
    }

    /// Opens an object, or a gun together with an object that carries it.
    pub(crate) fn show(&mut self, kind: DefinitionKind, id: &str) {
        self.work.other_text = None;
        self.work.mark = None;
        self.work.subject = match kind {
            DefinitionKind::Object => {
                self.switch_object(id);
                Subject::Object
            }
            DefinitionKind::Gun => {
                let carries = |object: &Object| object.gun_mapping.iter().any(|row| row.gun == id);
                let mut objects = self.definitions().objects();
                if !self.open().is_some_and(|open| carries(&open.object))
                    && let Some(carrier) =
                        objects.find(|object| object.value.as_deref().is_some_and(carries))
                {
                    self.switch_object(&carrier.id);
                }
                Subject::Gun(id.to_owned())
            }
            _ => Subject::Settings,
        };
        self.session.raise(CONFIGURATION);
    }

    fn switch_object(&mut self, id: &str) {
        self.session.object = Some(id.to_owned());
        self.follow_object();
    }

    /// Forgets what belonged to the last object, once any workspace has opened another.
    pub(crate) fn follow_object(&mut self) {
        if self.work.object != self.session.object {
            self.work.object.clone_from(&self.session.object);
            self.work.selection.clear();
            self.work.hidden.clear();
            self.work.picking = None;
            self.work.preview.reset();
        }
    }

    /// Selects these nodes alone, and shows them in the inspector.
    pub(crate) fn select(&mut self, nodes: impl IntoIterator<Item = String>) {
        self.work.selection = nodes.into_iter().collect();
        self.work.mark = None;
        if !self.work.selection.is_empty() {
            self.work.subject = Subject::Object;
            self.session.raise(NODE);
        }
    }

    /// Adds the node to the selection, or takes it out.
    pub(crate) fn toggle_selected(&mut self, node: &str) {
        let was_selected = self.is_selected(node);
        let others = self.work.selection.iter().filter(|name| *name != node).cloned();
        self.select(others.chain((!was_selected).then(|| node.to_owned())).collect::<Vec<_>>());
    }

    pub(crate) fn is_selected(&self, node: &str) -> bool {
        self.work.selection.iter().any(|name| name == node)
    }

    /// The node that the inspector shows, and its index.
    pub(crate) fn active<'o>(&self, object: &'o Object) -> Option<(usize, &'o Node)> {
        let index = object.node(self.work.selection.last()?)?;
        Some((index, &object.nodes[index]))
    }

    /// The selected nodes that are not below another selected one, which takes them along.
    pub(crate) fn selected_roots(&self, object: &Object) -> Vec<usize> {
        let selected: Vec<_> =
            self.work.selection.iter().filter_map(|name| object.node(name)).collect();
        let is_root = |&node: &usize| {
            !selected.iter().any(|&other| other != node && object.is_within(node, other))
        };
        selected.iter().copied().filter(is_root).collect()
    }

    /// Changes the open object in one undo step. Returns `None` if that failed and the user was told.
    pub(crate) fn edit<T>(
        &mut self,
        name: impl Into<String>,
        steps: impl FnOnce(&mut Draft) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let file = self.open()?.document.path().to_owned();
        self.edit_file(&file, name, steps)
    }

    /// Like [`Self::edit`], for any definition.
    pub(crate) fn edit_file<T>(
        &mut self,
        file: &Path,
        name: impl Into<String>,
        steps: impl FnOnce(&mut Draft) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        // The session's catalogue has the edits that were made earlier in this frame.
        let draft = self.session.catalogue()?.definitions().document(file)?.draft();
        let mut result = None;
        let edit = draft.and_then(|mut draft| {
            result = Some(steps(&mut draft)?);
            Ok(draft.finish(name))
        });
        self.session.try_apply(edit).then_some(result).flatten()
    }
}

/// A point as a field's value, rounded to a tenth of a millimetre so that the file stays readable.
pub(crate) fn point_value(point: glam::DVec3) -> serde_json::Value {
    // Adding zero turns -0 into 0.
    ((point * 1e4).round() / 1e4 + 0.0).to_array().to_vec().into()
}
