//! Writing a file for another program: asking where, working in the background, and reporting.

use std::path::{Path, PathBuf};

use erdwerk_source::Diagnostic;

use super::{Job, Session};
use crate::widgets::{Answer, PathKind, PathPrompt};

/// The warnings of an export that worked, or why it did not.
pub type ExportResult = Result<Vec<Diagnostic>, Diagnostic>;
type Writer = Box<dyn FnOnce(&Path) -> ExportResult + Send>;

/// One export, from its dialog to its report.
pub struct Export {
    prompt: PathPrompt,
    /// Taken when the work starts.
    write: Option<Writer>,
    /// The existing file that the user has been warned about.
    replacing: Option<PathBuf>,
    job: Option<Job<(PathBuf, ExportResult)>>,
}

impl Export {
    pub fn new(title: String, suggestion: &Path, write: Writer) -> Self {
        let prompt = PathPrompt::new(title, "Export", PathKind::NewFile, suggestion);
        Self { prompt, write: Some(write), replacing: None, job: None }
    }

    /// Returns whether it is still under way.
    pub fn advance(&mut self, session: &mut Session) -> bool {
        if self.write.is_none() {
            if let Some((path, result)) = Job::finished(&mut self.job) {
                report(&path, result, session);
            }
            return self.job.is_some();
        }
        match self.prompt.show(&session.context, &session.jobs) {
            Some(Answer::Cancelled) => return false,
            Some(Answer::Accepted(path))
                if path.exists() && self.replacing.as_ref() != Some(&path) =>
            {
                self.prompt.refuse("This exists already. Export again to replace it.".to_owned());
                self.replacing = Some(path);
            }
            Some(Answer::Accepted(path)) => {
                self.job = self.write.take().map(|write| {
                    session.jobs.spawn("Exporting", move || {
                        let result = write(&path);
                        (path, result)
                    })
                });
            }
            None => {}
        }
        true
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
        Err(problem) => session.notices.report(&problem),
    }
}

/// The last export's warnings stay among the problems until a file changes.
pub(super) const PROBLEM_SOURCE: &str = "export";
