//! The parts that panels are laid out with: labelled rows, sections and cards.

use egui::collapsing_header::CollapsingState;
use egui::{
    Align, Align2, Frame, Label, Layout, Margin, Response, RichText, Role, ScrollArea, Sense, Ui,
    Vec2, WidgetInfo, WidgetText, vec2,
};
use erdwerk_source::Diagnostic;
use lucide_icons::Icon;

use super::buttons::{icon, icon_button, severity_icon};
use crate::theme::{Colours, ROUNDING, ROW_HEIGHT, TEXT_SIZE, icon_font, strong_font};

/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.42;
const WIDEST_LABEL: f32 = 190.0;

/// Semibold text.
pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(strong_font(TEXT_SIZE))
}

/// A label with a control beside or below it, and a button that resets the value.
#[must_use]
pub(crate) struct Row<'a> {
    label: &'a str,
    help: &'a str,
    resettable: bool,
    stacked: bool,
    highlighted: bool,
}

/// What happened in a [`Row`].
pub(crate) struct RowResponse<R> {
    pub inner: R,
    /// Whether the user asked for the default value.
    pub reset: bool,
    pub response: Response,
}

impl<'a> Row<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self { label, help: "", resettable: false, stacked: false, highlighted: false }
    }

    /// Shown while the pointer rests on the label.
    pub(crate) fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    /// Whether the value is written in the file, and so can go back to its default.
    pub(crate) fn resettable(self, resettable: bool) -> Self {
        Self { resettable, ..self }
    }

    /// Puts the control below the label, for tables and others that need the whole width.
    pub(crate) fn stacked(self, stacked: bool) -> Self {
        Self { stacked, ..self }
    }

    /// Highlights the row, as the place that a problem led to.
    pub(crate) fn highlighted(self, highlighted: bool) -> Self {
        Self { highlighted, ..self }
    }

    pub(crate) fn show<R>(self, ui: &mut Ui, control: impl FnOnce(&mut Ui) -> R) -> RowResponse<R> {
        let background = ui.painter().add(egui::Shape::Noop);
        let width = ui.available_width();
        let usable = width - ROW_HEIGHT - ui.spacing().item_spacing.x;
        let mut reset = false;
        let shown = ui.push_id(self.label, |ui| {
            if self.stacked {
                ui.horizontal_top(|ui| {
                    self.label(ui, usable);
                    reset = self.reset_button(ui);
                });
                return ui.vertical(control).inner;
            }
            let row = ui.horizontal_top(|ui| {
                let label_width = (usable * LABEL_SHARE).min(WIDEST_LABEL).round();
                self.label(ui, label_width);
                let inner = cell(ui, usable - label_width - ui.spacing().item_spacing.x, control);
                reset = self.reset_button(ui);
                inner
            });
            row.inner
        });
        if self.highlighted {
            let area = shown.response.rect.expand2(vec2(4.0, 2.0));
            let fill = Colours::of(ui).selection;
            ui.painter().set(background, egui::Shape::rect_filled(area, ROUNDING, fill));
        }
        RowResponse { inner: shown.inner, reset, response: shown.response }
    }

    fn label(&self, ui: &mut Ui, width: f32) {
        let size = vec2(width, ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
            ui.set_min_size(size);
            ui.add_space(3.0);
            let label = paragraph(ui, self.label);
            if !self.help.is_empty() {
                label.on_hover_text(self.help);
            }
        });
    }

    fn reset_button(&self, ui: &mut Ui) -> bool {
        if !self.resettable {
            ui.allocate_space(vec2(ROW_HEIGHT, ROW_HEIGHT));
            return false;
        }
        ui.visuals_mut().widgets.inactive.fg_stroke.color =
            Colours::of(ui).weak.gamma_multiply(0.7);
        icon_button(ui, Icon::RotateCcw, &format!("Reset {}", self.label)).clicked()
    }
}

/// Lays `content` out in a row of exactly this width.
pub(crate) fn cell<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width.max(0.0), ROW_HEIGHT);
    let shown = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        content(ui)
    });
    shown.inner
}

/// A heading that folds its content away. `force_open` unfolds it.
pub(crate) fn section(ui: &mut Ui, title: &str, force_open: bool, content: impl FnOnce(&mut Ui)) {
    let colours = Colours::of(ui);
    let id = ui.make_persistent_id(("section", title));
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, true);
    let size = vec2(ui.available_width(), ROW_HEIGHT + 2.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    announce(&response, Role::DisclosureTriangle, &format!("{title} section"));
    if response.clicked() {
        state.toggle(ui);
    }
    if force_open {
        state.set_open(true);
    }
    let painter = ui.painter();
    let fill =
        if response.hovered() { colours.control } else { colours.control.gamma_multiply(0.5) };
    painter.rect_filled(rect, ROUNDING, fill);
    let arrow = if state.is_open() { Icon::ChevronDown } else { Icon::ChevronRight };
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    painter.text(at(4.0), Align2::LEFT_CENTER, arrow.unicode(), icon_font(13.0), colours.weak);
    painter.text(at(21.0), Align2::LEFT_CENTER, title, strong_font(12.0), colours.strong);
    if state.is_open() {
        Frame::new()
            .inner_margin(Margin { left: 4, right: 0, top: 0, bottom: 4 })
            .show(ui, content);
    }
    state.store(ui.ctx());
}

/// A raised box as wide as the panel.
pub(crate) fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let colours = Colours::of(ui);
    let frame = Frame::new().fill(colours.raised).stroke((1.0, colours.border)).corner_radius(6);
    let shown = frame.inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        content(ui)
    });
    shown.inner
}

/// Fills the rest of the panel, scrolls, and keeps the usual margin.
pub(crate) fn scroll<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().auto_shrink(false).content_margin(8).show(ui, content).inner
}

/// What a panel shows instead of content, and what to do about it.
pub(crate) fn empty_state(ui: &mut Ui, symbol: Icon, text: &str) {
    let weak = Colours::of(ui).weak;
    Frame::new().inner_margin(8).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() * 0.5 - 50.0).clamp(0.0, 160.0));
            ui.label(icon(symbol).size(24.0).color(weak.gamma_multiply(0.7)));
            paragraph(ui, RichText::new(text).color(weak));
        });
    });
}

/// A problem in small type, for below the field that it is about.
pub(crate) fn problem_line(ui: &mut Ui, problem: &Diagnostic) {
    let colour = Colours::of(ui).severity(problem.severity);
    ui.horizontal_top(|ui| {
        ui.label(icon(severity_icon(problem.severity)).size(13.0).color(colour));
        let line = paragraph(ui, RichText::new(&problem.message).small().color(colour));
        if let Some(remedy) = &problem.remedy {
            line.on_hover_text(remedy);
        }
    });
}

/// Text that goes on in further lines, even in a row.
pub(crate) fn paragraph(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).wrap())
}

/// Text that is cut at the end of its line.
pub(crate) fn one_line(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Small, weak text.
pub(crate) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// Tells screen readers and tests what a widget is that is painted by hand.
pub(crate) fn announce(response: &Response, role: Role, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
}

/// An area of this size that takes clicks and drags, for a picture.
pub(crate) fn picture_area(ui: &mut Ui, size: Vec2, name: &str) -> Response {
    let response = ui.allocate_response(size, Sense::CLICK | Sense::DRAG);
    announce(&response, Role::Button, name);
    response
}
