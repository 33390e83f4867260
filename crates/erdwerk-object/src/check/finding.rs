//! A problem with a value, before it has a place in the text.

use erdwerk_source::wording::{ask, choose, list, nearest};
use erdwerk_source::{Code, Diagnostic, Edit};
use erdwerk_toml::{Correction, Mismatch, MismatchKind, to_json};
use serde_json::Value;

use super::codes;
use crate::{Assets, KeyPath, NodeRole, TomlDocument};

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub code: &'static Code,
    pub message: String,
    pub remedy: Option<String>,
    pub path: KeyPath,
    is_on_key: bool,
    /// With whether it is safe to apply unasked.
    repair: Option<(Repair, bool)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Repair {
    Set(KeyPath, Value),
    Unset(KeyPath),
    RenameKey(KeyPath, String),
    AddRoles(Vec<NodeRole>),
    Reparent { node: String, parent: String },
}

impl From<Mismatch> for Finding {
    fn from(Mismatch { kind, path, message, remedy, correction, .. }: Mismatch) -> Self {
        let code = match kind {
            MismatchKind::UnknownKey => &codes::UNKNOWN_FIELD,
            MismatchKind::MissingKey => &codes::MISSING_FIELD,
            MismatchKind::InvalidValue => &codes::INVALID_VALUE,
            MismatchKind::Excluded => &codes::EXCLUDED_FIELD,
            MismatchKind::Ignored => &codes::IGNORED_FIELD,
        };
        let repair = correction.map(|correction| match correction {
            Correction::Set(value) => (Repair::Set(path.clone(), to_json(&value)), false),
            Correction::Unset => (Repair::Unset(path.clone()), false),
            Correction::RenameKey(key) => (Repair::RenameKey(path.clone(), key.into()), false),
            Correction::RespellKey(key) => (Repair::RenameKey(path.clone(), key.into()), true),
        });
        Self { code, message, remedy, path, is_on_key: kind != MismatchKind::InvalidValue, repair }
    }
}

impl Finding {
    pub(crate) fn on_value(code: &'static Code, path: &KeyPath, message: String) -> Self {
        Self { code, message, remedy: None, path: path.clone(), is_on_key: false, repair: None }
    }

    pub(crate) fn on_key(code: &'static Code, path: &KeyPath, message: String) -> Self {
        Self { is_on_key: true, ..Self::on_value(code, path, message) }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub(crate) fn fix(self, repair: Repair) -> Self {
        Self { repair: Some((repair, true)), ..self }
    }

    pub(crate) fn suggest(self, repair: Repair) -> Self {
        Self { repair: Some((repair, false)), ..self }
    }

    /// Suggests the legal word that is nearest to the one at fault, or else lists them.
    pub(crate) fn instead_of(self, word: &str, legal: &[String]) -> Self {
        let Some(intended) = nearest(word, legal) else {
            return match (legal.is_empty(), self.remedy.clone()) {
                (true, _) => self,
                (false, Some(otherwise)) => {
                    self.remedy(format!("{}, or {otherwise}", choose(word, legal)))
                }
                (false, None) => self.remedy(choose(word, legal)),
            };
        };
        let repair = match self.is_on_key {
            true => Repair::RenameKey(self.path.clone(), intended.into()),
            false => Repair::Set(self.path.clone(), intended.into()),
        };
        self.remedy(ask(intended)).suggest(repair)
    }

    pub(crate) fn place(self, document: &TomlDocument, assets: &dyn Assets) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(self.code, document.path(), self.message)
            .at(document.text(), document.span_near(&self.path, self.is_on_key));
        diagnostic.remedy = self.remedy;
        match self
            .repair
            .and_then(|(repair, is_safe)| Some((repair.edit(document, assets).ok()?, is_safe)))
        {
            Some((edit, true)) => diagnostic.fix(edit),
            Some((edit, false)) => diagnostic.suggest(edit),
            None => diagnostic,
        }
    }

    /// Says which inherited value it is about, since no line of the variant shows that.
    pub(crate) fn naming_origin(mut self, variant: &TomlDocument) -> Self {
        let is_inherited = !variant.writes(&self.path) && variant.inherited(&self.path).is_some();
        if let Some(parent) = variant.parent().filter(|_| is_inherited) {
            self.message +=
                &format!(" (`{}` comes from `{}`)", variant.named(&self.path), parent.id());
        }
        self
    }

    pub(crate) fn without_repair(self) -> Self {
        Self { repair: None, ..self }
    }
}

impl Repair {
    fn edit(self, document: &TomlDocument, assets: &dyn Assets) -> Result<Edit, Diagnostic> {
        let mut draft = document.draft()?;
        let name = match self {
            Self::Set(path, value) => {
                let name =
                    format!("Set {} to {}", path.label(), crate::document::format::value(&value));
                draft.set(&path, value).map(|()| name)?
            }
            Self::Unset(path) => {
                draft.document.remove(&path).map(|()| format!("Remove {}", path.label()))?
            }
            Self::RenameKey(path, key) => {
                draft.document.rename_key(&path, &key).map(|()| format!("Write {key}"))?
            }
            Self::AddRoles(roles) => {
                draft.add_roles(&roles, assets)?;
                format!("Add {}", list(&roles))
            }
            Self::Reparent { node, parent } => draft
                .reparent(&node, Some(&parent), None, assets)
                .map(|()| format!("Hang {node} below {parent}"))?,
        };
        Ok(draft.finish(name))
    }
}
