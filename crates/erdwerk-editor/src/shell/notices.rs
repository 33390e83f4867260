//! Short messages in the corner of the window.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Context, Frame, Id, Order};
use erdwerk_source::{Diagnostic, Severity};

use crate::theme::Colours;
use crate::widgets::{Icon, icon, icon_button, paragraph, severity_icon};

const MOST_SHOWN: usize = 4;

/// A problem's cause and remedy as one text.
pub(crate) fn describe(problem: &Diagnostic) -> String {
    match &problem.remedy {
        Some(remedy) => format!("{}\n{}", capitalised(&problem.message), capitalised(remedy)),
        None => capitalised(&problem.message),
    }
}

/// The same, after the name of its file.
fn describe_in_file(problem: &Diagnostic) -> String {
    format!("{}: {}", problem.file.file_name().unwrap_or_default().display(), describe(problem))
}

/// The uses that a rename cannot reach, if there are any.
pub(crate) fn describe_unreachable(uses: &[Diagnostic]) -> Option<String> {
    const MOST_LISTED: usize = 12;
    let line = |found: &Diagnostic| {
        let file = found.file.file_name().unwrap_or_default().display();
        let line = found.line.map_or(String::new(), |line| format!(":{line}"));
        format!("{file}{line}: {}\n", found.message)
    };
    let mut list: String = uses.iter().take(MOST_LISTED).map(line).collect();
    if uses.len() > MOST_LISTED {
        list += &format!("… and {} more\n", uses.len() - MOST_LISTED);
    }
    (!uses.is_empty()).then(|| format!("{list}\nConfirm again to rename everything else."))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[derive(Default)]
pub(crate) struct Notices {
    shown: Vec<Notice>,
}

struct Notice {
    text: String,
    /// `None` for good news.
    severity: Option<Severity>,
    until: Instant,
}

impl Notices {
    /// Confirms that something worked.
    pub(crate) fn done(&mut self, text: impl Into<String>) {
        self.push(text.into(), None);
    }

    /// Says why something did not happen, or what to look out for.
    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.push(text.into(), Some(Severity::Warning));
    }

    /// Shows a problem with its file, cause and remedy.
    pub(crate) fn report(&mut self, problem: &Diagnostic) {
        self.push(describe_in_file(problem), Some(problem.severity));
    }

    fn push(&mut self, text: String, severity: Option<Severity>) {
        let seconds = if severity.is_some() { 12 } else { 3 };
        self.shown.retain(|notice| notice.text != text);
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN - 1));
        self.shown.push(Notice {
            text,
            severity,
            until: Instant::now() + Duration::from_secs(seconds),
        });
    }

    pub(crate) fn show(&mut self, context: &Context) {
        let now = Instant::now();
        self.shown.retain(|notice| notice.until > now);
        let Some(next) = self.shown.iter().map(|notice| notice.until).min() else { return };
        context.request_repaint_after(next - now);
        let area = Area::new(Id::unique("notices")).order(Order::Foreground);
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -34.0]).show(context, |ui| {
            let colours = Colours::of(ui);
            self.shown.retain(|notice| {
                let (symbol, colour) = match notice.severity {
                    Some(severity) => (severity_icon(severity), colours.severity(severity)),
                    None => (Icon::CircleCheck, colours.good),
                };
                let shown = Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
                    ui.set_width(420.0);
                    let sides = egui::Sides::new().shrink_left().wrap();
                    let message = |ui: &mut egui::Ui| {
                        ui.label(icon(symbol).color(colour));
                        paragraph(ui, &notice.text);
                    };
                    sides.show(ui, message, |ui| icon_button(ui, Icon::X, "Dismiss").clicked()).1
                });
                !shown.inner
            });
        });
    }
}
