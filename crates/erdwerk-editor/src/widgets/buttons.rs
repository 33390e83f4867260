//! Icons, and buttons that carry them.

use egui::{Button, Color32, Painter, Pos2, Response, RichText, Stroke, Ui, Vec2, vec2};
use erdwerk_source::Severity;
use lucide_icons::Icon;

use crate::theme::{Colours, ROW_HEIGHT, TEXT_SIZE, icon_font, strong_font};

/// An icon as text, for a label or a button.
pub(crate) fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub(crate) fn severity_icon(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Note => Icon::Info,
    }
}

/// A button with an icon and a text.
pub(crate) fn button(ui: &mut Ui, symbol: Icon, text: &str) -> Response {
    ui.button((icon(symbol), text)).accessible_name(text)
}

/// The one button of a dialog or panel that most people want.
pub(crate) fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let colours = Colours::of(ui);
    let text = RichText::new(text).font(strong_font(TEXT_SIZE)).color(colours.on_accent);
    ui.add(Button::new(text).fill(colours.accent).stroke(Stroke::NONE))
}

/// A small square button; its name shows as a tooltip.
pub(crate) fn icon_button(ui: &mut Ui, symbol: Icon, name: &str) -> Response {
    toggle(ui, symbol, name, false)
}

/// An [`icon_button`] that is lit while `on`.
pub(crate) fn toggle(ui: &mut Ui, symbol: Icon, name: &str, on: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 3.0));
    let response = ui.add(Button::selectable(on, icon(symbol)).min_size(Vec2::splat(ROW_HEIGHT)));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

pub(crate) fn paint_icon(painter: &Painter, centre: Pos2, icon: Icon, size: f32, colour: Color32) {
    painter.text(centre, egui::Align2::CENTER_CENTER, icon.unicode(), icon_font(size), colour);
}

/// A large button for each of the named `choices`, four to a row.
pub(crate) fn choice_grid<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: impl Iterator<Item = (T, String, Button<'static>)>,
) {
    ui.horizontal_wrapped(|ui| {
        let width = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0 - 0.5;
        for (choice, name, button) in choices {
            let button = button.selected(*chosen == choice).min_size(vec2(width, 28.0));
            if ui.add(button).accessible_name(name).clicked() {
                *chosen = choice;
            }
        }
    });
}
