//! The rules that span several fields or files. A single value's rules are in its declaration.

pub(crate) mod codes;
mod crew;
mod cycles;
mod finding;
mod nodes;
mod roles;
mod slots;
mod variants;
mod words;

pub use codes::CODES;
pub(crate) use finding::{Finding, Repair};

use std::collections::BTreeSet;

use erdwerk_source::Diagnostic;

use crate::definitions::FilesById;
use crate::{Assets, Definition, DefinitionKind, Definitions, Gun, Object, TomlDocument};

/// A file reports no more problems, the gravest first.
const MOST_PROBLEMS: usize = 500;
/// Each repair parses its file again, so only the first problems of a file get one.
const MOST_REPAIRS: usize = 50;

/// The object that a rule looks at.
struct CheckedObject<'a> {
    id: &'a str,
    object: &'a Object,
    definitions: &'a Definitions,
    assets: &'a dyn Assets,
}

impl Definitions {
    /// Every problem of every definition, file by file and line by line. One that variants inherit comes once.
    pub fn check(&self, assets: &dyn Assets) -> Vec<Diagnostic> {
        let own_problems = |(_, document): (_, &TomlDocument)| {
            let mut problems = self.check_file(document.path(), assets);
            problems.retain(|problem| problem.file == document.path());
            problems
        };
        self.documents().flat_map(own_problems).collect()
    }

    /// The problems of the definition at `path`. One that it inherits lies in the file that causes it.
    pub fn check_file(&self, path: &std::path::Path, assets: &dyn Assets) -> Vec<Diagnostic> {
        match DefinitionKind::identify(path) {
            Some((DefinitionKind::Object, id)) => {
                check_definition(&self.objects, id, path, assets, &|file, object| {
                    let checked = CheckedObject { id: &file.id, object, definitions: self, assets };
                    let mut findings =
                        words::check(self, Object::FIELDS, &file.accepted, Some(object), assets);
                    for rule in
                        [nodes::check, roles::check, slots::check, crew::check, cycles::check]
                    {
                        rule(&checked, &mut findings);
                    }
                    findings
                })
            }
            Some((DefinitionKind::Gun, id)) => {
                check_definition(&self.guns, id, path, assets, &|file, _| {
                    words::check(self, Gun::FIELDS, &file.accepted, None, assets)
                })
            }
            _ if path == self.settings_file.document.path() => {
                place(&self.settings_file.document, self.settings_file.findings.clone(), assets)
            }
            _ => Vec::new(),
        }
    }
}

type Rules<'a, T> = &'a dyn Fn(&Definition<T>, &T) -> Vec<Finding>;

fn check_definition<T>(
    by_id: &FilesById<T>,
    id: &str,
    path: &std::path::Path,
    assets: &dyn Assets,
    rules: Rules<T>,
) -> Vec<Diagnostic> {
    let same_id = by_id.get(id).map_or(&[][..], Vec::as_slice);
    let Some(file) = same_id.iter().find(|file| file.document.path() == path) else {
        return Vec::new();
    };
    let mut diagnostics = place_in_ancestry(by_id, file, findings(file, rules), assets, rules);
    let first = same_id[0].document.path();
    if first != path {
        let cause = format!("the id `{id}` is already taken by {}", first.display());
        let duplicate =
            Diagnostic::new(&codes::DUPLICATE_ID, path, cause).at(file.document.text(), 0..0);
        diagnostics.insert(0, duplicate.remedy("rename one of the two files"));
    }
    diagnostics
}

fn findings<T>(file: &Definition<T>, rules: Rules<T>) -> Vec<Finding> {
    let by_rules = file.value.iter().flat_map(|value| rules(file, value));
    file.findings.iter().cloned().chain(by_rules).chain(variants::check(&file.document)).collect()
}

/// Places each finding in `file`, unless it is about an inherited value and the parent has it too.
fn place_in_ancestry<T>(
    by_id: &FilesById<T>,
    file: &Definition<T>,
    found: Vec<Finding>,
    assets: &dyn Assets,
    rules: Rules<T>,
) -> Vec<Diagnostic> {
    let document = &file.document;
    let parent = document.parent().and_then(|parent| by_id.get(parent.id())?.first());
    let Some(parent) = parent.filter(|_| !found.is_empty()) else {
        return place(document, found, assets);
    };
    let identity = |document: &TomlDocument, finding: &Finding| {
        (finding.code.id, document.named(&finding.path), finding.message.clone())
    };
    let mut of_parent = findings(parent, rules);
    let known: BTreeSet<_> = of_parent.iter().map(|it| identity(&parent.document, it)).collect();
    let (inherited, own): (Vec<_>, Vec<_>) = found
        .into_iter()
        .partition(|it| !document.writes(&it.path) && known.contains(&identity(document, it)));
    let inherited: BTreeSet<_> = inherited.iter().map(|it| identity(document, it)).collect();
    of_parent.retain(|it| inherited.contains(&identity(&parent.document, it)));

    let own = own.into_iter().map(|finding| finding.naming_origin(document)).collect();
    [place(document, own, assets), place_in_ancestry(by_id, parent, of_parent, assets, rules)]
        .concat()
}

fn place(
    document: &TomlDocument,
    mut findings: Vec<Finding>,
    assets: &dyn Assets,
) -> Vec<Diagnostic> {
    findings.sort_by_key(|finding| finding.code.severity);
    // The rest could hold an error, so one takes their place.
    let surplus = (findings.len() > MOST_PROBLEMS).then(|| {
        let cause = format!("the check ends after {MOST_PROBLEMS} problems");
        Diagnostic::new(&codes::INVALID_VALUE, document.path(), cause).remedy("mend those first")
    });
    findings.truncate(MOST_PROBLEMS);
    let findings = findings
        .into_iter()
        .enumerate()
        .map(|(i, found)| if i < MOST_REPAIRS { found } else { found.without_repair() });
    let mut diagnostics: Vec<_> = document
        .whole_values()
        .err()
        .into_iter()
        .chain(surplus)
        .chain(findings.map(|found| found.place(document, assets)))
        .collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.line);
    diagnostics
}
