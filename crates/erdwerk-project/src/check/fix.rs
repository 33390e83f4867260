//! Applying many fixes at once: the safe ones for `check --fix`, or all that are offered.

use super::{Lookup, Report, check};
use crate::Project;
use erdwerk_source::paths::is_within;
use erdwerk_source::{Change, Diagnostic, Edit, Encoding, Fix, Text, TextEdit, Vfs};
use std::collections::{BTreeMap, BTreeSet};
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
    fix_where(project, paths, lookup, |fix| fix.safe)
}

/// Like [`fix`], and also applies what is only suggested, such as removing a field or taking a similar name.
pub fn fix_all(
    project: &mut Project,
    paths: &[PathBuf],
    lookup: &Lookup,
) -> (Vec<AppliedFix>, Report) {
    fix_where(project, paths, lookup, |_| true)
}

/// One edit with the fix of every problem that `check` finds, and then finds in what the fixes leave, with their
/// number. `check` gets the files as they are by then, and those that have changed since its last call.
pub fn all_fixes(
    vfs: &Vfs,
    mut check: impl FnMut(&Vfs, &[PathBuf]) -> Vec<Diagnostic>,
) -> (Edit, usize) {
    let (vfs, mut all) = (vfs.frozen(), Edit::new("Fix all"));
    let apply = |edit: Edit| {
        let is_applied = vfs.apply(&edit).is_ok();
        if is_applied {
            all = std::mem::replace(&mut all, Edit::new("")).then(edit);
        }
        is_applied
    };
    let count = in_rounds(&vfs, |changed| check(&vfs, changed), apply).len();
    (all, count)
}

/// Whether [`fix`] on `paths` mends this problem.
pub fn is_fixable(vfs: &Vfs, found: &Diagnostic, paths: &[PathBuf]) -> bool {
    found.fix.as_ref().is_some_and(|fix| fix.safe) && is_changeable(vfs, found, paths)
}

fn is_changeable(vfs: &Vfs, found: &Diagnostic, paths: &[PathBuf]) -> bool {
    paths.iter().any(|path| is_within(&found.file, path)) && !vfs.is_packed(&found.file)
}

fn fix_where(
    project: &mut Project,
    paths: &[PathBuf],
    lookup: &Lookup,
    is_wanted: fn(&Fix) -> bool,
) -> (Vec<AppliedFix>, Report) {
    let (vfs, mut report) = (project.vfs().clone(), Report::default());
    let wanted_problems = |_: &[PathBuf]| {
        report = check(&vfs, paths, lookup);
        let is_wanted = |found: &&Diagnostic| {
            found.fix.as_ref().is_some_and(is_wanted) && is_changeable(&vfs, found, paths)
        };
        report.diagnostics.iter().filter(is_wanted).cloned().collect()
    };
    (in_rounds(&vfs, wanted_problems, |edit| project.apply(edit).is_ok()), report)
}

/// Checks and fixes by turns, since a fix fits only the text that it was made for. The last turn is a check.
fn in_rounds(
    vfs: &Vfs,
    mut check: impl FnMut(&[PathBuf]) -> Vec<Diagnostic>,
    mut apply: impl FnMut(Edit) -> bool,
) -> Vec<AppliedFix> {
    let (mut applied, mut problems) = (Vec::new(), check(&[]));
    // Two suggestions may undo each other, which shows as a text that has been there before.
    let mut seen = BTreeSet::new();
    for _ in 0..MAX_ROUNDS {
        let mut by_file: BTreeMap<&Path, Vec<_>> = BTreeMap::new();
        // A safe fix adds what is missing, which a suggestion may make needless.
        problems.sort_by_key(|found| found.fix.as_ref().map(|fix| fix.safe));
        for found in &problems {
            by_file
                .entry(&found.file)
                .or_default()
                .extend(found.fix.as_ref().map(|fix| (found, &fix.edit)));
        }
        let mut changed = Vec::new();
        for (file, fixes) in by_file {
            let Some((edit, mended)) = compatible(file, &fixes) else { continue };
            let described: Vec<_> = mended.into_iter().filter_map(|it| describe(vfs, it)).collect();
            let is_new = seen.insert((file.to_owned(), vfs.read(file).ok()));
            if !described.is_empty() && is_new && apply(edit) {
                applied.extend(described);
                changed.push(file.to_owned());
            }
        }
        if changed.is_empty() {
            break;
        }
        problems = check(&changed);
    }
    applied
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
