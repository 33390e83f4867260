//! `check --fix`: the safe remedies, and nothing else.

use super::{Lookup, Report, check};
use crate::Project;
use erdwerk_source::paths::real;
use erdwerk_source::{Change, Diagnostic, Edit};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Only a fix that fails to remove its problem gets near this.
const MAX_ROUNDS: usize = 1000;

/// Applies every safe fix in or below `paths` as unsaved edits. Gives the number applied, and
/// what is still wrong afterwards. Files inside packs stay as they are.
pub fn fix(project: &mut Project, paths: &[PathBuf], lookup: &Lookup) -> (usize, Report) {
    let named: Vec<_> = paths.iter().map(|path| real(path)).collect();
    let mut applied = 0;
    let mut report = check(project.vfs(), paths, lookup);
    for _ in 0..MAX_ROUNDS {
        let mut by_file: BTreeMap<&Path, Vec<&Edit>> = BTreeMap::new();
        for found in &report.diagnostics {
            by_file.entry(&found.file).or_default().extend(safe_edit(found));
        }
        by_file.retain(|file, _| {
            let file = real(file);
            named.iter().any(|path| file.starts_with(path))
        });
        let before = applied;
        for (file, edits) in by_file {
            let Some((edit, count)) = compatible(file, &edits) else { continue };
            let revision = project.revision();
            if project.apply(edit).is_ok() && project.revision() != revision {
                applied += count;
            }
        }
        if applied == before {
            break;
        }
        report = check(project.vfs(), paths, lookup);
    }
    (applied, report)
}

fn safe_edit(found: &Diagnostic) -> Option<&Edit> {
    found.fix.as_ref().filter(|fix| fix.safe).map(|fix| &fix.edit)
}

/// The fixes that can go in together, as one edit, and their number. Rewrites of separate
/// lines of a material can; any other fix may change what the next one should be.
fn compatible(file: &Path, edits: &[&Edit]) -> Option<(Edit, usize)> {
    let mut rewrites: Vec<erdwerk_source::TextEdit> = Vec::new();
    for edit in edits {
        if let [Change::Text(path, changes)] = &edit.changes[..]
            && let [change] = &changes[..]
            && path == file
            && erdwerk_ocm::is_material_file(file)
            && !change.range.is_empty()
            && rewrites.last().is_none_or(|last| last.range.end < change.range.start)
        {
            rewrites.push(change.clone());
        }
    }
    match rewrites.len() {
        0 => Some((Edit::clone(edits.first()?), 1)),
        count => Some((Edit::new("Fix").change(file, rewrites), count)),
    }
}
