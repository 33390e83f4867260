//! Writing a file for another program: asking where, working in the background, and reporting.

use std::path::{Path, PathBuf};

use erdwerk_export::Exporter;
use erdwerk_source::{Diagnostic, Overwrite};

use super::notices::describe_in_file;
use super::session::Request;
use super::{Job, Session};
use crate::widgets::{Answer, PathKind, PathPrompt};

/// The warnings of an export that worked, or why it did not.
type ExportResult = Result<Vec<Diagnostic>, String>;
type Writer = Box<dyn FnOnce(&Path, Overwrite) -> ExportResult + Send>;

impl Session {
    /// Asks where to write `file_name`, runs `write` in the background, and reports how it went.
    /// On success, `write` returns its warnings.
    pub(crate) fn export(
        &mut self,
        title: impl Into<String>,
        file_name: &str,
        write: impl FnOnce(&Path, Overwrite) -> ExportResult + Send + 'static,
    ) {
        let export =
            Export::new(title.into(), &self.folder_outside().join(file_name), Box::new(write));
        self.request(Request::Export(Box::new(export)));
    }

    /// Exports an object, a mesh or a material group as `erdwerk export` does, with the unsaved edits.
    /// The ending of the chosen name decides the format; `as_folder` leaves a group unpacked.
    pub(crate) fn export_content(
        &mut self,
        title: impl Into<String>,
        source: &Path,
        file_name: &str,
        as_folder: bool,
    ) {
        let (vfs, source) = (self.project.vfs().frozen(), source.to_owned());
        let mut exporter = Exporter::default();
        exporter.root = Some(self.project.root().to_owned());
        exporter.lookup.assets.clone_from(&self.assets);
        exporter.folder = as_folder;
        self.export(title, file_name, move |out, overwrite| {
            exporter.overwrite = overwrite;
            let outcome = exporter.export(&vfs, &source, out);
            outcome
                .map(|exported| exported.warnings)
                .map_err(|error| gravest(error.into_problems()))
        });
    }
}

/// Why an export failed. The editor lists all the project's problems anyway, so one is enough.
pub(crate) fn gravest(problems: impl IntoIterator<Item = Diagnostic>) -> String {
    let gravest = problems.into_iter().min_by_key(|problem| problem.severity);
    gravest.as_ref().map_or("The export failed.".to_owned(), describe_in_file)
}

/// One export, from its dialog to its report.
pub(crate) struct Export {
    prompt: PathPrompt,
    /// Taken when the work starts.
    write: Option<Writer>,
    /// The existing file that the user has been warned about.
    replacing: Option<PathBuf>,
    job: Option<Job<(PathBuf, ExportResult)>>,
}

impl Export {
    fn new(title: String, suggestion: &Path, write: Writer) -> Self {
        let prompt = PathPrompt::new(title, "Export", PathKind::NewFile, suggestion);
        Self { prompt, write: Some(write), replacing: None, job: None }
    }

    /// Returns whether it is still under way.
    pub(crate) fn advance(&mut self, session: &mut Session) -> bool {
        if self.write.is_none() {
            if let Some((path, result)) = Job::finished(&mut self.job) {
                report(&path, result, session);
            }
            return self.job.is_some();
        }
        match self.prompt.show(&session.context, &session.jobs) {
            Some(Answer::Cancelled) => return false,
            Some(Answer::Accepted(path))
                if self.replacing.as_ref() != Some(&path)
                    && Overwrite::Outputs.check(&path).is_err() =>
            {
                self.prompt.refuse(
                    "This file is no earlier export. Export again to replace it.".to_owned(),
                );
                self.replacing = Some(path);
            }
            Some(Answer::Accepted(path)) => {
                let is_confirmed = self.replacing.as_ref() == Some(&path);
                let overwrite = if is_confirmed { Overwrite::Anything } else { Overwrite::Outputs };
                self.job = self.write.take().map(|write| {
                    session.jobs.spawn("Exporting", move || {
                        let result = write(&path, overwrite);
                        (path, result)
                    })
                });
            }
            None => {}
        }
        true
    }
}

impl Drop for Export {
    /// Quitting would end the thread, and leave no file or half a folder.
    fn drop(&mut self) {
        self.job.take().and_then(Job::wait);
    }
}

fn report(path: &Path, result: ExportResult, session: &mut Session) {
    match result {
        Ok(warnings) if warnings.is_empty() => {
            session.notices.done(format!("Exported {}", path.display()))
        }
        Ok(warnings) => {
            session
                .notices
                .warn(format!("Exported {}, with warnings: see Problems.", path.display()));
            session.problems.publish(PROBLEM_SOURCE, session.project.revision(), warnings);
            session.raise(super::PROBLEMS_PANEL);
        }
        Err(reason) => session.notices.fail(reason),
    }
}

/// The last export's warnings stay among the problems until a file changes.
pub(super) const PROBLEM_SOURCE: &str = "export";
