//! `check --fix`: the safe remedies, and nothing else.

use super::{Lookup, Report, check};
use crate::Project;
use erdwerk_source::paths::is_within;
use erdwerk_source::{Change, Diagnostic, Edit, Encoding, Text, TextEdit, Vfs};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Only a fix that fails to remove its problem gets near this.
const MAX_ROUNDS: usize = 1000;

/// A fix that was applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AppliedFix {
    /// The problem that it mended.
    pub problem: Diagnostic,
    /// What it did, in a few words.
    pub name: String,
    /// The lines that it took out.
    pub removed: Vec<String>,
    /// The lines that it put in.
    pub added: Vec<String>,
    /// Whether the real game now plays the file differently.
    pub changes_game: bool,
}

/// Applies every safe fix in or below `paths` as unsaved edits. Gives those that were applied, and
/// what is still wrong afterwards. Files inside packs stay as they are.
pub fn fix(project: &mut Project, paths: &[PathBuf], lookup: &Lookup) -> (Vec<AppliedFix>, Report) {
    let mut applied = Vec::new();
    let mut report = check(project.vfs(), paths, lookup);
    for _ in 0..MAX_ROUNDS {
        let mut by_file: BTreeMap<&Path, Vec<_>> = BTreeMap::new();
        for found in &report.diagnostics {
            let edit = safe_edit(project.vfs(), found, paths);
            by_file.entry(&found.file).or_default().extend(edit.map(|edit| (found, edit)));
        }
        let before = applied.len();
        for (file, fixes) in by_file {
            let Some((edit, mended)) = compatible(file, &fixes) else { continue };
            let vfs = project.vfs();
            let described: Vec<_> = mended.into_iter().filter_map(|it| describe(vfs, it)).collect();
            if !described.is_empty() && project.apply(edit).is_ok() {
                applied.extend(described);
            }
        }
        if applied.len() == before {
            break;
        }
        report = check(project.vfs(), paths, lookup);
    }
    (applied, report)
}

/// Whether [`fix`] on `paths` mends this problem.
pub fn is_fixable(vfs: &Vfs, found: &Diagnostic, paths: &[PathBuf]) -> bool {
    safe_edit(vfs, found, paths).is_some()
}

fn safe_edit<'a>(vfs: &Vfs, found: &'a Diagnostic, paths: &[PathBuf]) -> Option<&'a Edit> {
    let fix = found.fix.as_ref().filter(|fix| fix.safe)?;
    let is_named = paths.iter().any(|path| is_within(&found.file, path));
    (is_named && !vfs.is_packed(&found.file)).then_some(&fix.edit)
}

/// The fixes that can go in together, as one edit, and their problems. Rewrites of separate
/// lines of a material can; any other fix may change what the next one should be.
fn compatible<'a>(
    file: &Path,
    fixes: &[(&'a Diagnostic, &Edit)],
) -> Option<(Edit, Vec<&'a Diagnostic>)> {
    let (mut rewrites, mut mended): (Vec<TextEdit>, _) = (Vec::new(), Vec::new());
    for (problem, edit) in fixes {
        if let [Change::Text(path, changes)] = &edit.changes[..]
            && let [change] = &changes[..]
            && path == file
            && erdwerk_ocm::is_material_file(file)
            && !change.range.is_empty()
            && rewrites.last().is_none_or(|last| last.range.end < change.range.start)
        {
            rewrites.push(change.clone());
            mended.push(*problem);
        }
    }
    let &(problem, first) = fixes.first()?;
    let mut edit = first.clone();
    if rewrites.is_empty() {
        return Some((edit, vec![problem]));
    }
    edit.changes = vec![Change::Text(file.into(), rewrites)];
    Some((edit, mended))
}

/// `None` if the problem's fix would change nothing.
fn describe(vfs: &Vfs, problem: &Diagnostic) -> Option<AppliedFix> {
    let fix = problem.fix.as_ref()?;
    let file = fix.edit.resolve(vfs).ok()?.pop()?;
    let [old, new] = [file.before, file.after]
        .map(|bytes| Text::new(bytes.unwrap_or_default(), Encoding::of(&file.path)));
    let [old, new] = [&old, &new].map(|text| -> Vec<_> {
        if text.contains('\n') { text.lines().collect() } else { text.split('\r').collect() }
    });
    let same = |(old, new): &(&&str, &&str)| old == new;
    let start = old.iter().zip(&new).take_while(same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    let [removed, added] = [old, new]
        .map(|lines| lines[start..lines.len() - end].iter().map(|&line| line.to_owned()).collect());
    let (name, changes_game) = (fix.edit.name.clone(), fix.changes_game);
    Some(AppliedFix { problem: problem.clone(), name, removed, added, changes_game })
}
