//! Setting and unsetting fields.

use erdwerk_source::wording::{self, hint};
use erdwerk_source::{Diagnostic, Edit, Severity};
use erdwerk_toml::{Mismatch, MismatchKind, accept_at, from_json, parse_value, to_json};
use serde_json::{Map, Value};

use crate::check::Finding;
use crate::{Applies, DefinitionKind, Field, KeyPath, Kind, TomlDocument};

/// Changes to one document, on their way to becoming one [`Edit`]. A step that fails changes nothing.
///
/// Besides the causes that each names, a step fails if a field or node that it is given does not exist. Those on nodes
/// need an object with a valid `type` and node list.
///
/// In a variant, every step works on the resolved values and writes only the difference.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(super) original: TomlDocument,
    pub(crate) document: TomlDocument,
    pub(super) kind: DefinitionKind,
    /// The old and the new name of each node that has been renamed, in order.
    pub(super) renamed: Vec<(String, String)>,
}

impl TomlDocument {
    /// Starts a change. A file that is not TOML or has a newer `format` is refused.
    pub fn draft(&self) -> Result<Draft, Diagnostic> {
        self.written()?;
        let unnamed = || self.refuse("this is not an object, a gun or erdwerk.toml");
        let kind = DefinitionKind::of(self.path()).ok_or_else(unnamed)?;
        Ok(Draft { original: self.clone(), document: self.clone(), kind, renamed: Vec::new() })
    }
}

impl Draft {
    /// The document with the changes so far.
    pub fn document(&self) -> &TomlDocument {
        &self.document
    }

    /// Gives a field, a table's entry or a list's item a value. Null unsets it, and the item after a list's last
    /// appends. A value that the field's declaration does not allow is refused. Setting a node's `name` renames it.
    pub fn set(&mut self, path: &KeyPath, value: impl Into<Value>) -> Result<(), Diagnostic> {
        let value = value.into();
        match (path.keys(), &value) {
            (_, Value::Null) => return self.unset(path),
            ([list, node, key], Value::String(name)) if list == "node" && key == "name" => {
                return self.rename_node(node, name);
            }
            _ => {}
        }
        let kinds = self.kinds_along(path)?;
        let (accepted, mismatches) = accept_at(kinds[path.keys().len()], &from_json(&value), path);
        // What is merely switched off is written all the same.
        let accepted = accepted.filter(|_| mismatches.is_empty());
        if let Some(fault) = mismatches.into_iter().find(|it| it.kind != MismatchKind::Ignored) {
            return Err(self.refusal(fault));
        }
        let mut value = accepted.as_ref().map_or(value, to_json);
        // What does not exist yet is written whole, from the first missing key on.
        let missing = (self.document.depth(path) + 1).min(path.keys().len());
        for (key, kind) in path.keys().iter().zip(&kinds).skip(missing).rev() {
            value = match kind {
                Kind::List(_) => Value::Array(vec![value]),
                _ => Map::from_iter([(key.clone(), value)]).into(),
            };
        }
        self.atomically(|draft| draft.document.put(&path.prefix(missing), &value))
    }

    /// Removes a key, so that its default holds, or an entry or item. A variant lists it in `without` if its parent has
    /// it; see [`revert`](Self::revert). One that loses `extends` gets a copy of all that it inherited.
    pub fn unset(&mut self, path: &KeyPath) -> Result<(), Diagnostic> {
        if self.document.get(path).is_none() {
            // Nothing to do, unless the path is mistyped.
            return self.kinds_along(path).map(drop);
        }
        let holder = self.kinds_along(&path.parent()).ok().and_then(|mut kinds| kinds.pop());
        match (path.keys(), holder) {
            ([list, node], _) if list == "node" && self.node_index(node).is_ok() => {
                self.remove_node(node)
            }
            (_, Some(Kind::Record(fields)))
                if Field::find(fields, path.last()).is_some_and(|field| field.required) =>
            {
                Err(self
                    .document
                    .refuse(format!("`{}` is required, and cannot be unset", path.last())))
            }
            _ => self.atomically(|draft| draft.document.remove(path)),
        }
    }

    /// Carries out `KEY=VALUE` as typed on a command line: words need no quotes, lists no brackets, and no value
    /// unsets. In a variant, that reverts a field and removes a node or a list's item.
    pub fn assign(&mut self, assignment: &str) -> Result<(), Diagnostic> {
        let mut is_quoted = false;
        let split = assignment.split_once(|letter| {
            is_quoted ^= letter == '"';
            letter == '=' && !is_quoted
        });
        let (key, text) = split.ok_or_else(|| {
            self.document
                .refuse(format!("`{assignment}` has no value"))
                .remedy("write KEY=VALUE, as in hit_points=400")
        })?;
        let path: KeyPath =
            key.parse().map_err(|cause| self.document.refuse(format!("{cause}")))?;
        let path = self.document.keywords().in_path(Kind::Record(self.kind.fields()), &path);
        match text.trim() {
            "" if self.document.get(&path.parent()).is_some_and(|it| it.is_array()) => {
                self.unset(&path)
            }
            "" => self.revert(&path),
            text => {
                let kind = self.kinds_along(&path)?[path.keys().len()];
                self.set(&path, typed(kind, text))
            }
        }
    }

    /// The changes so far as one edit with this name. It has no steps if the text is as it was.
    ///
    /// [`Definitions::finish`](crate::Definitions::finish) also reaches the object's variants.
    pub fn finish(self, name: impl Into<String>) -> Edit {
        let (path, old, new) = (self.original.path(), self.original.text(), self.document.text());
        if old == new {
            return Edit::new(name);
        }
        Edit::new(name).based_on(path, old).write(path, new.bytes().clone())
    }

    pub(super) fn atomically<T>(
        &mut self,
        steps: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let before = self.clone();
        steps(self).inspect_err(|_| *self = before)
    }

    /// The kind of the whole file, and of what each key of `path` leads to.
    fn kinds_along(&self, path: &KeyPath) -> Result<Vec<Kind>, Diagnostic> {
        let mut kinds = vec![Kind::Record(self.kind.fields())];
        for (depth, key) in path.keys().iter().enumerate() {
            let (kind, holder, own) = (kinds[depth], path.prefix(depth), path.prefix(depth + 1));
            let written = self.document.get(&holder);
            match (kind, &written) {
                (Kind::Record(fields), None | Some(Value::Object(_))) => {
                    let unknown = || Mismatch::unknown_key(fields, &Default::default(), &own);
                    let field = Field::find(fields, key).ok_or_else(|| self.refusal(unknown()))?;
                    let table = written.as_ref().unwrap_or_default();
                    if let Applies::Excluded(condition) =
                        field.applies(fields, &|key| from_json(&table[key]))
                    {
                        let excluded = Mismatch::excluded(condition, &from_json(table), &own);
                        return Err(self.refusal(excluded));
                    }
                }
                (Kind::Map { .. }, None | Some(Value::Object(_))) => {}
                (Kind::List(_), None | Some(Value::Array(_))) => {
                    let items =
                        written.as_ref().and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
                    if self.document.depth(&own) <= depth
                        && KeyPath::position(key) != Some(items.len())
                    {
                        return Err(self.no_item(&holder, key, items));
                    }
                }
                _ => {
                    let refusal = self.document.refuse(format!("`{holder}` has no part `{key}`"));
                    return Err(refusal.remedy(format!("set all of `{holder}`: {kind}")));
                }
            }
            kinds.extend(kind.child(key));
        }
        Ok(kinds)
    }

    pub(super) fn no_item(&self, list: &KeyPath, key: &str, items: &[Value]) -> Diagnostic {
        if list.keys() != ["node"] {
            return self
                .document
                .refuse(format!("`{list}` has no item `{key}`: its length is {}", items.len()));
        }
        let names: Vec<_> = items.iter().filter_map(|node| node["name"].as_str()).collect();
        let dotted = names.iter().find(|name| name.starts_with(&format!("{key}.")));
        let remedy = match (dotted, hint(key, names.iter().copied())) {
            (Some(name), _) => format!("quote a name that holds a dot: {}", KeyPath::node(name)),
            (_, Some(hint)) => hint,
            _ if names.is_empty() => "the object has no nodes yet".into(),
            _ => format!("its nodes are {}", wording::list(&names)),
        };
        self.document.refuse(format!("there is no node `{key}`")).remedy(remedy)
    }

    fn refusal(&self, mismatch: Mismatch) -> Diagnostic {
        let finding = Finding::from(mismatch);
        let mut refusal = Diagnostic::new(finding.code, self.document.path(), finding.message)
            .severity(Severity::Error);
        refusal.remedy = finding.remedy;
        refusal
    }
}

fn typed(kind: Kind, text: &str) -> Value {
    match (kind, parse_value(text).as_ref().map(to_json).filter(|value| !value.is_null())) {
        (Kind::Name(_), Some(quoted @ Value::String(_))) => quoted,
        (Kind::Name(_), _) => text.into(),
        (
            Kind::List(_) | Kind::Vector(_) | Kind::Quaternion | Kind::Tuple(_),
            Some(list @ Value::Array(_)),
        ) => list,
        (Kind::List(Kind::Record(_)), Some(row)) => Value::Array(vec![row]),
        (Kind::List(_) | Kind::Vector(_) | Kind::Quaternion | Kind::Tuple(_), _) => {
            let item = kind.child("0").unwrap_or(Kind::POSITIVE);
            text.trim_matches(['[', ']']).split(',').map(|text| typed(item, text.trim())).collect()
        }
        (_, value) => value.unwrap_or_else(|| text.into()),
    }
}
