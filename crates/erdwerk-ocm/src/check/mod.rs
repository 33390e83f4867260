//! The checker. Each module is one family of problems: its codes, their explanations and fixes.

mod conversions;
mod differences;
mod encoding;
mod functions;
mod groups;
mod keys;
mod limits;
mod locate;
mod misread;
mod pairs;
mod path;
mod pictures;
mod reactions;
mod references;
mod sections;
mod targets;
mod texmap;
mod unread;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

pub(crate) use differences::{acts_in, comes_loose, ignored_keys, never_lands, wider_mask};
pub(crate) use encoding::recoded;
use erdwerk_source::{Diagnostic, Severity, Vfs, has_extension};
pub(crate) use functions::missing_functions;
pub(crate) use groups::game_refusals;
pub(crate) use keys::unknown_key;
use limits::{MOST_OF_A_FAMILY, limited};
pub(crate) use limits::{palette_overflow, surplus_reaction};
pub(crate) use locate::SourceFile;
pub(crate) use misread::rewritten_for_game;
pub use path::{MaterialReport, check_path, check_path_for};
pub(crate) use sections::no_material;
pub(crate) use targets::{Class, WorkingForm};
pub(crate) use values::{bad_value, name_flaw, too_long};

use crate::codes::{DIFFERS, IGNORED_LINE, MISSING_MATERIAL};
use crate::set::PICTURE_EXTENSIONS;
use crate::set::search::Layer;
use crate::{Document, MaterialId, MaterialSet};

/// A document in its set.
#[derive(Clone, Copy)]
struct DocumentInSet<'a> {
    document: &'a Document,
    set: &'a MaterialSet,
    /// `None` if another definition of its name counts.
    id: Option<MaterialId>,
}

impl Document {
    /// The lines that are not taken as written: unknown sections and keys, duplicates and bad values.
    ///
    /// [`MaterialSet::check`] finds these too, and all that takes other files to see.
    pub fn check(&self) -> Vec<Diagnostic> {
        let is_nameless = self.material().name.is_empty();
        in_order(
            is_nameless.then(|| no_material(self)).into_iter().chain(check_lines(self)).collect(),
        )
    }
}

impl MaterialSet {
    /// Warnings for someone who plays the set: what [`Document::check`] finds, missing materials,
    /// TexMap lines that are dropped, and reactions that the game does not play as written.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for id in self.table().ids() {
            let document = self.document(id);
            let checked = DocumentInSet { document, set: self, id: Some(id) };
            let missing = references::check(checked);
            if self.game().rules().dialect.is_some() {
                warnings.extend(differences::dead_reactions(checked).take(MOST_OF_A_FAMILY));
            }
            warnings.extend(check_lines(document));
            warnings.extend(missing.filter(|problem| problem.code == MISSING_MATERIAL.id));
        }
        let lines = self.palette_files().flat_map(|file| limited(texmap::check(file, self, true)));
        warnings
            .extend(lines.filter(|problem| problem.is_error() || problem.code == IGNORED_LINE.id));
        warnings.extend(self.functions.problems.iter().filter(|found| !found.is_error()).cloned());
        warnings.retain(|warning| warning.severity != Severity::Note);
        in_order(warnings.into_iter().map(|warning| warning.severity(Severity::Warning)).collect())
    }

    /// A warning for each picture that is no texture of the set, because its game cannot load it.
    pub fn lost_textures(&self) -> Vec<Diagnostic> {
        let layers = self.stack.layers.iter().filter(|layer| layer.gives.textures);
        let lost = layers.flat_map(|layer| pictures::lost(self, &layer.group));
        lost.map(|problem| problem.severity(Severity::Warning)).collect()
    }

    /// Every problem in the set's files, by file and line; [`diagnostics`](Self::diagnostics) included.
    pub fn check(&self, vfs: &Vfs) -> Vec<Diagnostic> {
        in_order(self.check_files(vfs, &|_| true))
    }

    /// The errors in materials, TexMaps, scripts and the scenario's groups. Textures are left out, so this is quick.
    pub fn errors(&self, vfs: &Vfs) -> Vec<Diagnostic> {
        let mut problems = self.check_files(vfs, &|file| !has_extension(file, &PICTURE_EXTENSIONS));
        problems.extend(unread::in_place(vfs, self));
        problems.retain(Diagnostic::is_error);
        in_order(problems)
    }

    fn check_files(&self, vfs: &Vfs, is_wanted: &dyn Fn(&Path) -> bool) -> Vec<Diagnostic> {
        let mut problems = [self.diagnostics(), &self.functions.problems].concat();
        for layer in &self.stack.layers {
            self.check_layer(vfs, layer, is_wanted, &mut problems);
        }
        problems.extend(
            self.stack
                .layers
                .last()
                .into_iter()
                .flat_map(|nearest| groups::check(self, &nearest.group)),
        );
        if self.game().rules().dialect.is_none() {
            let differences = problems.iter_mut().filter(|problem| problem.code == DIFFERS.id);
            differences.for_each(|difference| difference.severity = Severity::Note);
        }
        // Asking may take a look at the disk, and a file can have hundreds of problems.
        let mut answers = BTreeMap::new();
        problems.retain(|problem| {
            *answers.entry(problem.file.clone()).or_insert_with(|| is_wanted(&problem.file))
        });
        problems
    }

    fn check_layer(
        &self,
        vfs: &Vfs,
        Layer { group, gives }: &Layer,
        is_wanted: &dyn Fn(&Path) -> bool,
        problems: &mut Vec<Diagnostic>,
    ) {
        let documents: Vec<_> = group
            .documents
            .iter()
            .filter(|document| gives.materials && is_wanted(document.path()))
            .collect();
        for &document in &documents {
            let id = self
                .table()
                .find(&document.material().name)
                .filter(|&id| std::ptr::eq(self.document(id), document));
            problems.extend(check_lines(document));
            problems.extend(check_meaning(vfs, DocumentInSet { document, set: self, id }));
        }
        problems.extend(ignored_keys(&documents, self.game()));
        problems.extend(groups::duplicates(group).chain(unread::foreign_group(self, group)));
        if gives.materials {
            problems.extend(unread::foreign_materials(self, group));
        }
        if gives.textures {
            problems.extend(pictures::check(vfs, self, group, is_wanted));
        }
        if let Some(texmap) = group.texmap.as_ref().filter(|texmap| is_wanted(&texmap.path)) {
            problems.extend(limited(texmap::check(texmap, self, gives.palette)));
        }
    }
}

fn check_lines(document: &Document) -> Vec<Diagnostic> {
    gather(&mut [
        &mut sections::check(document),
        &mut keys::check(document),
        &mut values::check(document),
    ])
}

fn check_meaning(vfs: &Vfs, checked: DocumentInSet) -> Vec<Diagnostic> {
    gather(&mut [
        // These are all warnings, and an export mends any number of them.
        &mut misread::check(checked.document).take(MOST_OF_A_FAMILY),
        &mut pairs::check(checked.document),
        &mut references::check(checked),
        &mut reactions::check(checked),
        &mut conversions::check(checked),
        &mut pictures::check_sprite(vfs, checked).into_iter(),
        &mut differences::check(checked),
    ])
}

fn gather(families: &mut [&mut dyn Iterator<Item = Diagnostic>]) -> Vec<Diagnostic> {
    families.iter_mut().flat_map(limited).collect()
}

/// Sorted by file and place, each problem once.
fn in_order(mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
    problems.sort_by_cached_key(|problem| {
        (
            problem.file.clone(),
            problem.line,
            problem.severity,
            problem.span.clone().map(|span| span.start),
            problem.message.clone(),
        )
    });
    problems.dedup();
    problems
}
