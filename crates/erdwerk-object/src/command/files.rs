//! Commands on whole definitions.

use std::path::{Path, PathBuf};

use erdwerk_source::wording::hint;
use erdwerk_source::{Diagnostic, Edit, is_plain_name};

use crate::check::codes;
use crate::model::WITHOUT;
use crate::references::{Reference, references};
use crate::{DefinitionKind, Definitions, KeyPath, Kind, ObjectType, TomlDocument};

/// A place that names an object or a gun.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Use {
    /// The file.
    pub file: PathBuf,
    /// The value or key there.
    pub path: KeyPath,
    /// Its line, from 1.
    pub line: usize,
}

impl Definitions {
    /// Makes `id.object.toml` in `folder`, with a `body` node.
    ///
    /// Here and in all commands that take a new id, it is refused if it cannot be a file's name, or is taken in any
    /// letter case.
    pub fn create_object(
        &self,
        folder: &Path,
        id: &str,
        kind: ObjectType,
    ) -> Result<Edit, Diagnostic> {
        let text = format!("type = \"{kind}\"\n\n[[node]]\nname = \"body\"\nrole = \"body\"\n");
        let path = self.new_path(folder, DefinitionKind::Object, id)?;
        Ok(Edit::new(format!("Create {id}")).create(path, text.into_bytes()))
    }

    /// Makes `id.gun.toml` in `folder`, with the defaults.
    pub fn create_gun(&self, folder: &Path, id: &str) -> Result<Edit, Diagnostic> {
        let path = self.new_path(folder, DefinitionKind::Gun, id)?;
        Ok(Edit::new(format!("Create {id}"))
            .create(path, b"projectile_type = \"bullet\"\n".to_vec()))
    }

    /// Copies a definition's file under a new id. Fails if there is no such definition, or it cannot be read.
    pub fn duplicate(
        &self,
        kind: DefinitionKind,
        id: &str,
        new_id: &str,
    ) -> Result<Edit, Diagnostic> {
        let (document, path) = self.beside(kind, id, new_id)?;
        document.written()?;
        Ok(Edit::new(format!("Duplicate {id}")).create(path, document.text().bytes().clone()))
    }

    /// Renames a definition's file, and the id wherever a definition names it, even in fields that are switched off.
    ///
    /// Fails if a file that mentions `id` cannot be read. `erdwerk_project::rename_definition` also reaches scenes.
    pub fn rename(&self, kind: DefinitionKind, id: &str, new_id: &str) -> Result<Edit, Diagnostic> {
        let (renamed, path) = self.beside(kind, id, new_id)?;
        let mut edit = Edit::new(format!("Rename {id} to {new_id}"));
        for (file_kind, document) in self.documents() {
            let written = match document.written() {
                Ok(written) => written,
                Err(cause) if document.text().contains(id) && document.path() != renamed.path() => {
                    return Err(cause.remedy(format!(
                        "mend this file first: it mentions `{id}`, which is being renamed"
                    )));
                }
                Err(_) => continue,
            };
            let mut draft = document.own().draft()?;
            let mentions = references(file_kind.fields(), &written);
            let (keys, values): (Vec<_>, Vec<_>) =
                mentions.iter().filter(|word| names(word, kind, id)).partition(|word| word.is_key);
            // A value is changed before the key that leads to it, and an inner key before an outer.
            draft.document.put_word(values.iter().map(|value| value.path.clone()), new_id)?;
            for key in keys.iter().rev() {
                draft.document.rename_key(&key.path, new_id)?;
            }
            for (index, left_out) in document.without().iter().enumerate() {
                if let Some(renamed) = with_id_renamed(file_kind, left_out, kind, id, new_id) {
                    draft
                        .document
                        .put(&KeyPath::new([WITHOUT]).item(index), &renamed.to_string().into())?;
                }
            }
            edit = edit.then(draft.finish(""));
        }
        Ok(edit.rename(renamed.path(), path))
    }

    /// Deletes a definition's file. Its variants stay what they are: they take over what it had, and extend its
    /// parent. What else [uses](Self::users) it is then reported by the checks.
    pub fn delete(&self, kind: DefinitionKind, id: &str) -> Result<Edit, Diagnostic> {
        let (deleted, mut edit) = (self.require(kind, id)?, Edit::new(format!("Delete {id}")));
        let is_child = |variant: &&TomlDocument| variant.inherits_from(deleted);
        for variant in self.variants(kind, id).into_iter().filter(is_child) {
            let mut draft = variant.draft()?;
            draft
                .document
                .rebase(deleted.parent().map(|parent| (parent, self.shared_settings())))?;
            edit = edit.then(draft.finish(""));
        }
        Ok(edit.delete(deleted.path()))
    }

    /// Every place in a definition that names an object or a gun.
    pub fn users(&self, kind: DefinitionKind, id: &str) -> Vec<Use> {
        let mut uses = Vec::new();
        for (file_kind, document) in self.documents() {
            let written = document.written().unwrap_or_default();
            for mention in
                references(file_kind.fields(), &written).iter().filter(|word| names(word, kind, id))
            {
                let start = document.own().span_near(&mention.path, true).start;
                let line = document.text().line_at(start);
                uses.push(Use {
                    file: document.path().into(),
                    path: document.path_at(start),
                    line,
                });
            }
        }
        uses
    }

    /// The file that defines `id`, or an error that suggests a similar id.
    pub fn require(&self, kind: DefinitionKind, id: &str) -> Result<&TomlDocument, Diagnostic> {
        self.find(kind, id).ok_or_else(|| {
            let remedy =
                hint(id, self.ids(kind)).unwrap_or_else(|| format!("create {id}{}", kind.ending()));
            Diagnostic::new(
                &codes::UNKNOWN_REFERENCE,
                self.root(),
                format!("there is no {kind} `{id}`"),
            )
            .remedy(remedy)
        })
    }

    pub(super) fn beside(
        &self,
        kind: DefinitionKind,
        id: &str,
        new_id: &str,
    ) -> Result<(&TomlDocument, PathBuf), Diagnostic> {
        let document = self.require(kind, id)?;
        Ok((
            document,
            self.new_path(document.path().parent().unwrap_or(self.root()), kind, new_id)?,
        ))
    }

    fn new_path(
        &self,
        folder: &Path,
        kind: DefinitionKind,
        id: &str,
    ) -> Result<PathBuf, Diagnostic> {
        let name = format!("{id}{}", kind.ending());
        let refuse = |cause: String, remedy| {
            Err(Diagnostic::new(&codes::REFUSED_CHANGE, folder, cause).remedy(remedy))
        };
        if id.trim() != id
            || !is_plain_name(&name)
            || DefinitionKind::identify(Path::new(&name)) != Some((kind, id))
        {
            return refuse(
                format!("`{id}` cannot be a file's name"),
                "use letters, digits, blanks, - and _",
            );
        }
        // Ids that differ only in case would be one file on Windows and macOS.
        let mut ids =
            self.documents().filter_map(|(_, document)| DefinitionKind::identify(document.path()));
        match ids.find(|(other_kind, other)| {
            *other_kind == kind && other.to_lowercase() == id.to_lowercase()
        }) {
            Some((_, other)) => {
                refuse(format!("the {kind} `{other}` exists already"), "choose another id")
            }
            None => Ok(folder.join(name)),
        }
    }
}

fn names(reference: &Reference, kind: DefinitionKind, id: &str) -> bool {
    reference.word == id && reference.names.definition_kind() == Some(kind)
}

/// `path` of a file of `file_kind` with `new_id` for `id`, if it has that as a key, as `driver_mapping.Scout` has.
fn with_id_renamed(
    file_kind: DefinitionKind,
    path: &KeyPath,
    kind: DefinitionKind,
    id: &str,
    new_id: &str,
) -> Option<KeyPath> {
    let [field, key] = path.keys() else { return None };
    let Kind::Map { key: names, .. } = Kind::Record(file_kind.fields()).child(field)? else {
        return None;
    };
    (key == id && names.definition_kind() == Some(kind)).then(|| KeyPath::new([field, new_id]))
}
