//! The problems that the checks have found.

use std::collections::BTreeMap;
use std::path::Path;

use egui::Ui;
use erdwerk_source::{Diagnostic, Severity};

use crate::theme::Colours;
use crate::widgets::{Icon, severity_icon};

pub(crate) const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

/// All problems, the gravest first.
#[derive(Default)]
pub(crate) struct Problems {
    /// With the revision of the project that was checked.
    by_source: BTreeMap<&'static str, (u64, Vec<Diagnostic>)>,
    all: Vec<Diagnostic>,
    /// Whether every check has seen the latest edit.
    pub is_complete: bool,
}

impl Problems {
    /// The source of the last export's problems, which stay in the list until a file changes.
    pub(crate) const OF_EXPORT: &str = "export";

    /// Replaces the problems that were last published under the name `source`.
    /// `revision` is the project's when the check began.
    pub(crate) fn publish(
        &mut self,
        source: &'static str,
        revision: u64,
        problems: Vec<Diagnostic>,
    ) {
        self.by_source.insert(source, (revision, problems));
        self.merge();
    }

    pub(crate) fn withdraw(&mut self, source: &str) {
        if self.by_source.remove(source).is_some() {
            self.merge();
        }
    }

    fn merge(&mut self) {
        let mut all: Vec<_> = self.by_source.values().flat_map(|(_, list)| list.clone()).collect();
        fn order(problem: &Diagnostic) -> impl Ord {
            (problem.severity, &problem.file, problem.line, &problem.message)
        }
        all.sort_by(|a, b| order(a).cmp(&order(b)));
        all.dedup_by(|a, b| order(a) == order(b));
        self.all = all;
    }

    pub(crate) fn all(&self) -> &[Diagnostic] {
        &self.all
    }

    pub(crate) fn in_file<'a>(&'a self, file: &'a Path) -> impl Iterator<Item = &'a Diagnostic> {
        self.all.iter().filter(move |problem| problem.file == file)
    }

    /// The oldest revision at which one of this file's problems was found.
    pub(super) fn found_at(&self, file: &Path) -> Option<u64> {
        let sources = self.by_source.values();
        let concerned = sources.filter(|(_, list)| list.iter().any(|problem| problem.file == file));
        concerned.map(|(revision, _)| *revision).min()
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.all.iter().filter(|problem| problem.severity == severity).count()
    }
}

/// The mark of the first of these problems, for a row of a list.
pub(crate) fn badge<'a>(
    ui: &Ui,
    mut problems: impl Iterator<Item = &'a Diagnostic>,
) -> Option<(Icon, egui::Color32)> {
    let severity = problems.next()?.severity;
    Some((severity_icon(severity), Colours::of(ui).severity(severity)))
}
