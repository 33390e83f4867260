//! What the panels of the Objects workspace read, and how they make an edit of the open object.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_object::{
    DefinitionKind, Definitions, Draft, KeyPath, Object, SETTINGS_FILE, Settings, TomlDocument,
};
use erdwerk_project::objects::Catalogue;
use erdwerk_source::{Diagnostic, Edit};

use super::asset_index::AssetIndex;
use super::message::Output;
use super::state::{State, Subject};
use crate::shell::Session;

/// The object that is being edited, if its file can be read.
#[derive(Clone)]
pub(crate) struct Open {
    pub id: String,
    pub document: TomlDocument,
    pub object: Arc<Object>,
}

pub(crate) struct View<'a> {
    pub session: &'a Session,
    pub catalogue: &'a Catalogue,
    pub state: &'a State,
    pub index: &'a AssetIndex,
}

impl<'a> View<'a> {
    /// `None` while the project is being read.
    pub(crate) fn new(
        session: &'a Session,
        state: &'a State,
        index: &'a AssetIndex,
    ) -> Option<Self> {
        Some(Self { session, catalogue: session.catalogue()?, state, index })
    }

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
        match &self.state.subject {
            Subject::Object => Some((DefinitionKind::Object, self.session.object.clone()?)),
            Subject::Gun(id) => Some((DefinitionKind::Gun, id.clone())),
            Subject::Settings => None,
        }
    }

    pub(crate) fn subject_document(&self) -> Option<&'a TomlDocument> {
        if self.state.subject == Subject::Settings {
            return self.settings();
        }
        let (kind, id) = self.subject()?;
        self.definitions().find(kind, &id)
    }

    /// The problems of a file, each with the key at which it lies.
    pub(crate) fn problems(&self, document: &'a TomlDocument) -> Vec<(KeyPath, &'a Diagnostic)> {
        let all = self.session.problems.in_file(document.path());
        all.filter_map(|it| Some((document.path_at(it.span.as_ref()?.start), it))).collect()
    }

    /// The project's `erdwerk.toml`, if it has one.
    pub(crate) fn settings(&self) -> Option<&'a TomlDocument> {
        let file = self.settings_file();
        self.definitions().document(&file).filter(|_| self.session.project.vfs().is_file(&file))
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.session.project.root().join(SETTINGS_FILE)
    }

    /// The settings of a folder that has none yet, and the edit that creates them.
    pub(crate) fn new_settings(&self) -> (TomlDocument, Edit) {
        let blank = Settings::blank_document(self.session.project.root());
        let edit = Edit::new(format!("Create {SETTINGS_FILE}"))
            .create(blank.path(), blank.text().bytes().clone());
        (blank, edit)
    }

    /// Changes the open object in one undo step, and returns what `steps` does.
    pub(crate) fn edit<T>(
        &self,
        out: &mut Output,
        name: impl Into<String>,
        steps: impl FnOnce(&mut Draft) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let mut result = None;
        out.edit(self.edit_with_variants(&self.open()?.document, name, |draft| {
            steps(draft).map(|made| result = Some(made))
        }));
        result
    }

    /// Like [`edit_of`], and the object's variants follow the nodes that `steps` rename or remove.
    pub(crate) fn edit_with_variants(
        &self,
        document: &TomlDocument,
        name: impl Into<String>,
        steps: impl FnOnce(&mut Draft) -> Result<(), Diagnostic>,
    ) -> Result<Edit, Diagnostic> {
        let mut draft = document.draft()?;
        steps(&mut draft)?;
        self.definitions().finish(draft, name)
    }
}

/// The edit that makes `steps` in a definition.
pub(crate) fn edit_of(
    document: &TomlDocument,
    name: impl Into<String>,
    steps: impl FnOnce(&mut Draft) -> Result<(), Diagnostic>,
) -> Result<Edit, Diagnostic> {
    let mut draft = document.draft()?;
    steps(&mut draft)?;
    Ok(draft.finish(name))
}

/// What the history calls an edit of these nodes.
pub(crate) fn step_name(verb: &str, nodes: &[String]) -> String {
    match nodes {
        [node] => format!("{verb} {node}"),
        _ => format!("{verb} {} nodes", nodes.len()),
    }
}

/// The kind and id of the definition in this file.
pub(crate) fn definition_in(
    definitions: &Definitions,
    file: &Path,
) -> Option<(DefinitionKind, String)> {
    let objects =
        definitions.objects().map(|object| (DefinitionKind::Object, &object.id, &object.document));
    let guns = definitions.guns().map(|gun| (DefinitionKind::Gun, &gun.id, &gun.document));
    let (kind, id, _) = objects.chain(guns).find(|(_, _, document)| document.path() == file)?;
    Some((kind, id.clone()))
}
