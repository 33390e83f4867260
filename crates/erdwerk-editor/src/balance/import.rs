//! Taking a CSV file in: which file, then what it would change.

use egui::{RichText, ScrollArea, Ui};
use erdwerk_balance::{Import, edit_for, read_csv};
use erdwerk_source::wording::count;
use erdwerk_source::{Diagnostic, Edit, Problems};

use super::message::Output;
use crate::jobs::Job;
use crate::shell::Session;
use crate::theme::Colours;
use crate::widgets::{Answer, PathKind, PathPrompt, dialog, dialog_buttons, one_line, paragraph};

/// The changes, and the edit that makes them.
type Read = Result<(Import, Edit), Problems>;

pub(crate) struct ImportDialog {
    prompt: PathPrompt,
    reading: Option<Job<Read>>,
    read: Option<Read>,
}

impl ImportDialog {
    pub(crate) fn new(session: &Session) -> Self {
        let start = session.folder_outside().join("army.csv");
        let prompt = PathPrompt::new("Import a table", "Compare", PathKind::Existing, &start)
            .explain("A CSV file with the column id. You see what it would change before it does.");
        Self { prompt, reading: None, read: None }
    }

    /// Returns `None` while the dialog stays open.
    pub(crate) fn show(&mut self, session: &Session, out: &mut Output) -> Option<()> {
        self.read = Job::finished(&mut self.reading).or(self.read.take());
        match &self.read {
            None if self.reading.is_some() => None,
            None => {
                let Answer::Accepted(file) = self.prompt.show(&session.context, &session.jobs)?
                else {
                    return Some(());
                };
                let (vfs, definitions) =
                    (session.project.vfs().frozen(), session.definitions()?.clone());
                self.reading = Some(session.jobs.spawn("Comparing the table", move || {
                    let import = read_csv(&vfs, &file, &definitions)?;
                    let edit = edit_for(&definitions, &import.changes, "Import a table")?;
                    Ok((import, edit))
                }));
                None
            }
            Some(Err(errors)) => {
                let answer = dialog(&session.context, "The table cannot be imported", |ui| {
                    problems(ui, errors);
                    dialog_buttons(ui, [("Try again", ())], Some("Cancel"))
                })?;
                self.read = None;
                answer.accepted().is_none().then_some(())
            }
            Some(Ok((import, edit))) => {
                if let Answer::Accepted(()) =
                    dialog(&session.context, "What the table changes", |ui| changes(ui, import))?
                {
                    out.edit(Ok(edit.clone()));
                }
                Some(())
            }
        }
    }
}

fn changes(ui: &mut Ui, import: &Import) -> Option<Answer<()>> {
    problems(ui, &import.warnings);
    if import.changes.is_empty() {
        ui.label("The project has these values already.");
        return dialog_buttons(ui, [], Some("Close"));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = ui.text_style_height(&egui::TextStyle::Body);
        let area = ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]);
        area.show_rows(ui, height, import.changes.len(), |ui, rows| {
            import.changes[rows].iter().for_each(|change| drop(one_line(ui, change.to_string())));
        });
    });
    dialog_buttons(
        ui,
        [(&format!("Make {}", count(import.changes.len(), "change")), ())],
        Some("Cancel"),
    )
}

fn problems(ui: &mut Ui, problems: &[Diagnostic]) {
    ScrollArea::vertical().id_salt("problems").max_height(200.0).show(ui, |ui| {
        for problem in problems {
            let line = problem.line.map_or(String::new(), |line| format!("Line {line}: "));
            let remedy =
                problem.remedy.as_ref().map_or(String::new(), |remedy| format!("; {remedy}"));
            let text = RichText::new(format!("{line}{}{remedy}", problem.message));
            paragraph(ui, text.color(Colours::of(ui).severity(problem.severity)));
        }
    });
}
