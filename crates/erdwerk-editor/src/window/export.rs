//! Writing a file for another program: asking where, working in the background, and reporting.

use std::path::{Path, PathBuf};

use egui::Label;
use erdwerk_source::{Diagnostic, Overwrite};

use crate::jobs::Job;
use crate::shell::{Export, ExportResult, PROBLEMS_PANEL, Problems, Request, Session};
use crate::widgets::{Answer, PathKind, PathPrompt, dialog, dialog_buttons};

const WOULD_OVERWRITE: &str = "would-overwrite";

/// One export, from its dialog to its report.
pub(crate) struct RunningExport {
    export: Export,
    prompt: PathPrompt,
    path: PathBuf,
    job: Option<Job<ExportResult>>,
    /// A file of the user's that the export would replace, while they are asked about it.
    in_the_way: Option<PathBuf>,
}

impl RunningExport {
    pub(crate) fn new(export: Export, session: &Session) -> Self {
        let path = session.folder_outside().join(&export.file_name);
        let prompt = PathPrompt::new(&export.title, "Export", PathKind::NewFile, &path);
        Self { export, prompt, path, job: None, in_the_way: None }
    }

    /// Returns whether it is still under way.
    pub(crate) fn advance(&mut self, session: &mut Session) -> bool {
        if self.job.is_some() {
            match Job::finished(&mut self.job) {
                Some(Err(problems))
                    if problems.iter().any(|problem| problem.code == WOULD_OVERWRITE) =>
                {
                    let refusal = problems.iter().find(|problem| problem.code == WOULD_OVERWRITE);
                    self.in_the_way = refusal.map(|refusal| refusal.file.clone());
                    return true;
                }
                Some(result) => report(&self.path, result, session),
                None => {}
            }
            return self.job.is_some();
        }
        if let Some(file) = &self.in_the_way {
            let Some(answer) = ask_about_replacing(session, file) else { return true };
            self.in_the_way = None;
            if answer.accepted() == Some(true) {
                self.write(session, Overwrite::Anything);
            }
            return true;
        }
        match self.prompt.show(&session.context, &session.jobs) {
            Some(Answer::Cancelled) => return false,
            Some(Answer::Accepted(path)) => {
                self.path = path;
                self.write(session, Overwrite::Outputs);
            }
            None => {}
        }
        true
    }

    fn write(&mut self, session: &Session, overwrite: Overwrite) {
        let (write, path) = (self.export.write.clone(), self.path.clone());
        self.job = Some(session.jobs.spawn("Exporting", move || write(&path, overwrite)));
    }
}

impl Drop for RunningExport {
    /// Quitting would end the thread, and leave no file or half a folder.
    fn drop(&mut self) {
        self.job.take().and_then(Job::wait);
    }
}

/// Enter takes the safe choice, so that pressing it twice replaces nothing.
fn ask_about_replacing(session: &Session, file: &Path) -> Option<Answer<bool>> {
    dialog(&session.context, "Replace your file?", |ui| {
        let text = format!(
            "{} is in the way. Erdwerk did not write it, or it was edited since. Replacing loses \
             it, and any other file that has the name of one in this export.",
            file.display()
        );
        ui.add(Label::new(text).wrap());
        dialog_buttons(ui, [("Choose another name", false), ("Replace", true)], None)
    })
}

fn report(path: &Path, result: ExportResult, session: &mut Session) {
    match &result {
        Ok(warnings) if warnings.is_empty() => {
            return session.notices.done(format!("Exported {}", path.display()));
        }
        Ok(_) => session
            .notices
            .warn(format!("Exported {}, with warnings: see Problems.", path.display())),
        Err(problems) => {
            let gravest = problems.iter().min_by_key(|problem| problem.severity);
            gravest.into_iter().for_each(|problem| session.notices.report(problem));
        }
    }
    let problems: Vec<Diagnostic> = result.unwrap_or_else(|problems| problems);
    session.problems.publish(Problems::OF_EXPORT, session.project.revision(), problems);
    session.request(Request::Raise(PROBLEMS_PANEL));
}
