//! Which definition extends which.

use std::collections::BTreeMap;
use std::sync::Arc;

use erdwerk_source::Diagnostic;
use erdwerk_source::wording::hint;

use crate::check::{Finding, codes};
use crate::definitions::FilesById;
use crate::model::EXTENDS;
use crate::{Definition, DefinitionKind, Definitions, KeyPath, NoAssets, Settings, TomlDocument};

/// No definition has more ancestors.
const MOST_ANCESTORS: usize = 32;

impl Definitions {
    /// `document`, which may be another version of one of these files, with what it inherits.
    pub fn with_inherited(&self, document: &TomlDocument) -> TomlDocument {
        let (Some(kind), Some(parent)) =
            (DefinitionKind::of(document.path()), document.parent_id())
        else {
            return document.own();
        };
        let ids = || self.ids(kind).cloned().collect();
        let mut ancestry = Ancestry::new(kind, |id| self.find(kind, id), &ids);
        match (ancestry.depth(document), self.find(kind, parent)) {
            (Err(cause), _) => document.orphaned(cause),
            (_, Some(parent)) => document.inheriting(parent, self.shared_settings()),
            (_, None) => document.own(),
        }
    }

    /// The definitions that extend `id`, directly or not, each after its parent.
    pub fn variants(&self, kind: DefinitionKind, id: &str) -> Vec<&TomlDocument> {
        let mut by_parent: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (_, document) in self.documents().filter(|(own, _)| *own == kind) {
            by_parent.entry(document.parent_id()).or_default().push(document);
        }
        let mut found = by_parent.remove(&Some(id)).unwrap_or_default();
        let mut done = 0;
        while let Some(&variant) = found.get(done) {
            found.extend(by_parent.remove(&Some(variant.id())).unwrap_or_default());
            done += 1;
        }
        found
    }
}

/// Reads those variants anew whose ancestors have changed.
pub(crate) fn link_variants<T>(
    files: &mut FilesById<T>,
    kind: DefinitionKind,
    settings: &Arc<Settings>,
    read: impl Fn(TomlDocument) -> Definition<T>,
) {
    let ids = || files.keys().cloned().collect();
    let mut ancestry = Ancestry::new(kind, |id| Some(&files.get(id)?.first()?.document), &ids);
    let mut variants = Vec::new();
    for (at, file) in files.values().flat_map(|same_id| same_id.iter().enumerate()) {
        if file.document.parent_id().is_some() {
            variants.push((ancestry.depth(&file.document), at, file.clone()));
        }
    }
    variants.sort_by_key(|(depth, ..)| depth.as_ref().ok().copied());
    for (depth, at, file) in variants {
        let parent = file.document.parent_id().and_then(|id| files.get(id)?.first());
        let document = match (depth, parent.map(|parent| &parent.document)) {
            (Err(cause), _) => file.document.orphaned(cause),
            (_, Some(parent)) if !file.document.inherits_from(parent) => {
                file.document.inheriting(parent, settings)
            }
            _ => continue,
        };
        if let Some(same_id) = Arc::make_mut(files).get_mut(&file.id) {
            same_id[at] = Arc::new(read(document));
        }
    }
}

/// Follows `extends` from file to file.
struct Ancestry<'a, F> {
    kind: DefinitionKind,
    find: F,
    ids: &'a dyn Fn() -> Vec<String>,
    /// The remedy for each missing id, since finding a similar one reads all others.
    remedies: BTreeMap<String, String>,
}

impl<'a, F: Fn(&str) -> Option<&'a TomlDocument>> Ancestry<'a, F> {
    fn new(kind: DefinitionKind, find: F, ids: &'a dyn Fn() -> Vec<String>) -> Self {
        Self { kind, find, ids, remedies: BTreeMap::new() }
    }

    /// How many ancestors a file has. All files that suffer from one fault get the same error.
    fn depth(&mut self, document: &'a TomlDocument) -> Result<usize, Diagnostic> {
        let (kind, mut chain) = (self.kind, vec![document]);
        while let Some((child, id)) = chain.last().and_then(|last| Some((*last, last.parent_id()?)))
        {
            if let Some(start) = chain.iter().position(|member| member.id() == id) {
                return Err(circle(&mut chain[start..], kind));
            }
            if chain.len() > MOST_ANCESTORS {
                let cause =
                    format!("it has more than {MOST_ANCESTORS} ancestors: {} → …", arrows(&chain));
                return Err(at_extends(
                    document,
                    &codes::INVALID_VALUE,
                    cause,
                    "extend an earlier one",
                ));
            }
            chain.push((self.find)(id).ok_or_else(|| self.missing(child, id))?);
        }
        Ok(chain.len() - 1)
    }

    fn missing(&mut self, child: &TomlDocument, id: &str) -> Diagnostic {
        let (kind, ids) = (self.kind, self.ids);
        let remedy = (self.remedies.entry(id.into())).or_insert_with(|| {
            hint(id, &ids()).unwrap_or_else(|| format!("create {id}{}", kind.ending()))
        });
        let cause = format!("there is no {kind} `{id}` to extend: {} → {id}", child.id());
        at_extends(child, &codes::UNKNOWN_REFERENCE, cause, remedy)
    }
}

/// It is reported at the member that comes first by id.
fn circle(members: &mut [&TomlDocument], kind: DefinitionKind) -> Diagnostic {
    let first = (0..members.len()).min_by_key(|at| members[*at].id()).unwrap_or(0);
    members.rotate_left(first);
    let cause = format!(
        "these {kind}s extend each other in a circle: {} → {}",
        arrows(members),
        members[0].id()
    );
    at_extends(members[0], &codes::CYCLE, cause, "take one `extends` out")
}

fn arrows(chain: &[&TomlDocument]) -> String {
    chain.iter().map(|document| document.id()).collect::<Vec<_>>().join(" → ")
}

fn at_extends(
    document: &TomlDocument,
    code: &'static erdwerk_source::Code,
    cause: String,
    remedy: &str,
) -> Diagnostic {
    Finding::on_value(code, &KeyPath::new([EXTENDS]), cause)
        .remedy(remedy)
        .place(&document.own(), &NoAssets)
}
