//! The panel that lists the project's problems.

use std::path::Path;

use egui::{Align, Button, Frame, Layout, ScrollArea, Sense, Ui, UiBuilder, vec2};
use erdwerk_project::check::{Lookup, all_fixes, check_materials};
use erdwerk_source::paths::relative;
use erdwerk_source::wording::count;
use erdwerk_source::{Diagnostic, Edit, Severity};

use crate::jobs::Job;
use crate::shell::{Output, Place, Problems, Request, SEVERITIES, Session};
use crate::theme::{Colours, ROUNDING, ROW_HEIGHT};
use crate::widgets::{self, Icon, announce, faint, icon, paragraph, row_from_right, severity_icon};

#[derive(Default)]
pub(crate) struct ProblemsPanel {
    filter: Filter,
    /// Gives the edit of "Fix all", and how many problems it mends.
    fixing: Option<Job<(Edit, usize)>>,
    /// The measured height of each row, so that only the visible ones need laying out.
    heights: Vec<f32>,
}

/// Which problems are listed.
#[derive(Clone, Default)]
struct Filter {
    search: String,
    hidden: Vec<Severity>,
}

impl ProblemsPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, session: &Session, out: &mut Output<()>) {
        if let Some((edit, mended)) = Job::finished(&mut self.fixing) {
            out.edit(Ok(edit));
            out.request(Request::Confirm(format!("Fixed {}.", count(mended, "problem"))));
        }
        let problems = &session.problems;
        if problems.all().is_empty() && !problems.is_complete {
            return widgets::empty_state(ui, Icon::Hourglass, "Checking…");
        } else if problems.all().is_empty() {
            return widgets::empty_state(ui, Icon::CircleCheck, "No problems found.");
        }
        let shown: Vec<_> =
            problems.all().iter().filter(|problem| self.filter.shows(problem)).collect();
        Frame::new().inner_margin(vec2(8.0, 5.0)).show(ui, |ui| {
            row_from_right(ui, ROW_HEIGHT, |ui| {
                self.fix_all_button(ui, session, &shown);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    self.filter.show(ui, problems)
                });
            });
        });
        self.heights.resize(shown.len(), 2.0 * ROW_HEIGHT);
        ScrollArea::vertical().auto_shrink(false).content_margin(vec2(6.0, 0.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, (problem, height)) in shown.iter().zip(&mut self.heights).enumerate() {
                let area = egui::Rect::from_min_size(ui.cursor().min, vec2(1.0, *height));
                if ui.is_rect_visible(area) {
                    *height = row(ui, index, problem, session.project.root(), out);
                } else {
                    ui.add_space(*height);
                }
            }
        });
    }

    fn fix_all_button(&mut self, ui: &mut Ui, session: &Session, shown: &[&Diagnostic]) {
        let fixable = || shown.iter().filter(|problem| problem.fix.is_some());
        let is_offered = self.fixing.is_none() && fixable().next().is_some();
        let button =
            ui.add_enabled_ui(is_offered, |ui| widgets::button(ui, Icon::Wrench, "Fix all")).inner;
        let tip = "Clicks Fix on every listed problem, as one undo step.";
        let Some(mut catalogue) =
            session.catalogue().filter(|_| button.on_hover_text(tip).clicked()).cloned()
        else {
            return;
        };
        let (vfs, root) = (session.project.vfs().frozen(), session.project.root().to_owned());
        let has_materials =
            fixable().any(|problem| erdwerk_object::DefinitionKind::of(&problem.file).is_none());
        let (mut lookup, filter) = (Lookup::default(), self.filter.clone());
        (lookup.materials, lookup.game) =
            (session.game_materials.iter().cloned().collect(), session.game);
        self.fixing = Some(session.jobs.spawn("Fixing", move || {
            all_fixes(&vfs, |vfs, changed| {
                catalogue.refresh(vfs, changed);
                let materials =
                    has_materials.then(|| check_materials(vfs, &root, &lookup).diagnostics);
                let found = catalogue.check().into_iter().chain(materials.unwrap_or_default());
                found
                    .filter(|problem| filter.shows(problem) && problem.file.starts_with(&root))
                    .collect()
            })
        }));
    }
}

impl Filter {
    fn shows(&self, problem: &Diagnostic) -> bool {
        let text = || format!("{} {} {}", problem.message, problem.file.display(), problem.code);
        !self.hidden.contains(&problem.severity)
            && (self.search.is_empty() || widgets::matches_search(&text(), &self.search))
    }

    fn show(&mut self, ui: &mut Ui, problems: &Problems) {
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
fn row(ui: &mut Ui, index: usize, problem: &Diagnostic, root: &Path, out: &mut Output<()>) -> f32 {
    let colours = Colours::of(ui);
    let background = ui.painter().add(egui::Shape::Noop);
    let builder = UiBuilder::new().scope_id(ui.make_persistent_id(index)).sense(Sense::click());
    let row = ui.scope_builder(builder, |ui| {
        Frame::new().inner_margin(4).show(ui, |ui| {
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
                fix_button(ui, problem, out);
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                    ui.label(
                        icon(severity_icon(problem.severity))
                            .color(colours.severity(problem.severity)),
                    );
                    ui.vertical(|ui| text(ui, problem, root));
                });
            });
        });
    });
    let row = row.response;
    announce(&row, egui::Role::Button, &format!("Go to: {}", problem.message));
    if row.contains_pointer() {
        let fill = colours.control.gamma_multiply(0.6);
        ui.painter().set(background, egui::Shape::rect_filled(row.rect, ROUNDING, fill));
    }
    if row.clicked() {
        out.request(Request::Reveal(Place::of(problem)));
    }
    row.rect.height()
}

fn text(ui: &mut Ui, problem: &Diagnostic, root: &Path) {
    ui.take_available_width();
    ui.spacing_mut().item_spacing.y = 1.0;
    paragraph(ui, &problem.message);
    let mut detail = relative(&problem.file, root);
    if let Some(line) = problem.line {
        detail += &format!(":{line}");
    }
    if let Some(remedy) = &problem.remedy {
        detail += &format!("  ·  {remedy}");
    }
    paragraph(ui, faint(detail));
}

fn fix_button(ui: &mut Ui, problem: &Diagnostic, out: &mut Output<()>) {
    let Some(fix) = &problem.fix else { return };
    let name = &fix.edit.name;
    let button = widgets::button(ui, Icon::Wrench, "Fix");
    if button.accessible_name(format!("Fix: {name}")).on_hover_text(name).clicked() {
        out.request(Request::Fix(problem.clone()));
    }
}
