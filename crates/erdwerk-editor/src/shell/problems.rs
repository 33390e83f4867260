//! The problems that the workspaces have found, and the panel that lists them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use egui::{Align, Button, Frame, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};
use erdwerk_source::{Diagnostic, Severity};

use super::{Place, Session, relative};
use crate::theme::{Colours, ROUNDING, ROW_HEIGHT};
use crate::widgets::{self, Icon, icon, severity_icon};

pub(crate) const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

/// All problems, the gravest first. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Problems {
    /// With the revision of the project that was checked.
    by_source: BTreeMap<&'static str, (u64, Arc<[Diagnostic]>)>,
    all: Arc<[Diagnostic]>,
    /// Whether every check has seen the latest edit.
    pub is_complete: bool,
}

impl Problems {
    /// Replaces the problems that were last published under the name `source`.
    /// `revision` is the project's when the check began.
    pub(crate) fn publish(
        &mut self,
        source: &'static str,
        revision: u64,
        problems: Vec<Diagnostic>,
    ) {
        self.by_source.insert(source, (revision, problems.into()));
        self.merge();
    }

    pub(super) fn withdraw(&mut self, source: &str) {
        if self.by_source.remove(source).is_some() {
            self.merge();
        }
    }

    fn merge(&mut self) {
        let mut all: Vec<_> = self.by_source.values().flat_map(|(_, list)| list.to_vec()).collect();
        fn order(problem: &Diagnostic) -> impl Ord {
            (problem.severity, &problem.file, problem.line, &problem.message)
        }
        all.sort_by(|a, b| order(a).cmp(&order(b)));
        all.dedup_by(|a, b| order(a) == order(b));
        self.all = all.into();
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

#[derive(Default)]
pub(crate) struct ProblemsPanel {
    search: String,
    hidden: Vec<Severity>,
    /// The measured height of each row, so that only the visible ones need laying out.
    heights: Vec<f32>,
}

impl ProblemsPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let problems = session.problems.clone();
        if problems.all().is_empty() && !problems.is_complete {
            return widgets::empty_state(ui, Icon::Hourglass, "Checking…");
        } else if problems.all().is_empty() {
            return widgets::empty_state(ui, Icon::CircleCheck, "No problems found.");
        }
        Frame::new().inner_margin(vec2(8.0, 5.0)).show(ui, |ui| self.filters(ui, &problems));
        let shown: Vec<_> = problems.all().iter().filter(|problem| self.shows(problem)).collect();
        self.heights.resize(shown.len(), 2.0 * ROW_HEIGHT);
        ScrollArea::vertical().auto_shrink(false).content_margin(vec2(6.0, 0.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (problem, height)) in shown.iter().zip(&mut self.heights).enumerate() {
                let area = egui::Rect::from_min_size(ui.cursor().min, vec2(1.0, *height));
                if ui.is_rect_visible(area) {
                    *height = row(ui, index, problem, session);
                } else {
                    ui.add_space(*height);
                }
            }
        });
    }

    fn shows(&self, problem: &Diagnostic) -> bool {
        let text = || format!("{} {} {}", problem.message, problem.file.display(), problem.code);
        !self.hidden.contains(&problem.severity)
            && (self.search.is_empty() || widgets::matches_search(&text(), &self.search))
    }

    fn filters(&mut self, ui: &mut Ui, problems: &Problems) {
        ui.horizontal(|ui| {
            for (severity, name) in SEVERITIES.into_iter().zip(["errors", "warnings", "notes"]) {
                let on = !self.hidden.contains(&severity);
                let colours = Colours::of(ui);
                let colour = if on { colours.severity(severity) } else { colours.weak };
                let text = (
                    icon(severity_icon(severity)).color(colour),
                    problems.count(severity).to_string(),
                );
                let name = format!("{} {name}", if on { "Hide" } else { "Show" });
                let button = ui.add(Button::new(text).frame_when_inactive(on));
                if button.accessible_name(&name).on_hover_text(name).clicked() {
                    self.hidden.retain(|&hidden| hidden != severity);
                    self.hidden.extend(on.then_some(severity));
                }
            }
            widgets::search_field(ui, "Search problems", &mut self.search);
        });
    }
}

/// Returns the height of the row.
fn row(ui: &mut Ui, index: usize, problem: &Diagnostic, session: &mut Session) -> f32 {
    let colours = Colours::of(ui);
    let background = ui.painter().add(egui::Shape::Noop);
    let builder = UiBuilder::new().scope_id(ui.make_persistent_id(index)).sense(Sense::click());
    let row = ui.scope_builder(builder, |ui| {
        Frame::new().inner_margin(4).show(ui, |ui| {
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
                fix_button(ui, problem, session);
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    ui.label(
                        icon(severity_icon(problem.severity))
                            .color(colours.severity(problem.severity)),
                    );
                    ui.vertical(|ui| text(ui, problem, session.project.root()));
                });
            });
        });
    });
    let row = row.response;
    row.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Go to: {}", problem.message))
    });
    if row.contains_pointer() {
        let fill = colours.control.gamma_multiply(0.6);
        ui.painter().set(background, egui::Shape::rect_filled(row.rect, ROUNDING, fill));
    }
    if row.clicked() {
        session.reveal(Place::of(problem));
    }
    row.rect.height()
}

fn text(ui: &mut Ui, problem: &Diagnostic, root: &Path) {
    ui.take_available_width();
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(Label::new(&problem.message).wrap());
    let mut detail = relative(&problem.file, root);
    if let Some(line) = problem.line {
        detail += &format!(":{line}");
    }
    if let Some(remedy) = &problem.remedy {
        detail += &format!("  ·  {remedy}");
    }
    ui.add(Label::new(RichText::new(detail).small().weak()).wrap());
}

fn fix_button(ui: &mut Ui, problem: &Diagnostic, session: &mut Session) {
    let Some(fix) = &problem.fix else { return };
    let name = &fix.edit.name;
    let button = widgets::button(ui, Icon::Wrench, "Fix");
    if button.accessible_name(format!("Fix: {name}")).on_hover_text(name).clicked() {
        session.apply_fix(problem);
    }
}
