//! Writing a file for another program: asking where, working in the background, and reporting.

use std::path::{Path, PathBuf};

use erdwerk_source::Overwrite;

use crate::jobs::Job;
use crate::shell::{Export, ExportResult, Session};
use crate::widgets::{Answer, PathKind, PathPrompt, dialog, dialog_buttons, paragraph};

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
                Some(Err(ref problems))
                    if let Some(refusal) =
                        problems.iter().find(|it| it.code == WOULD_OVERWRITE) =>
                {
                    self.in_the_way = Some(refusal.file.clone());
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
        paragraph(ui, text);
        dialog_buttons(ui, [("Choose another name", false), ("Replace", true)], None)
    })
}

fn report(path: &Path, result: ExportResult, session: &mut Session) {
    let path = path.display();
    match result {
        Ok(warnings) if warnings.is_empty() => session.notices.done(format!("Exported {path}")),
        Ok(warnings) => {
            session.notices.warn(format!("Exported {path}, with warnings: see Problems."));
            session.list_export_problems(warnings);
        }
        Err(problems) => session.report_failed_export(problems),
    }
}
