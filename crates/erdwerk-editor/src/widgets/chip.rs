//! Text over a picture.

use egui::{Align2, Color32, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};

/// Text on a dark ground, in a corner of the picture.
pub(crate) fn chip(ui: &Ui, picture: Rect, corner: Align2, text: &str) {
    coloured_chip(ui, picture, corner, text, Color32::WHITE);
}

fn coloured_chip(ui: &Ui, picture: Rect, corner: Align2, text: &str, colour: Color32) {
    let painter = ui.painter_at(picture);
    let galley =
        painter.layout(text.to_owned(), FontId::proportional(11.5), colour, picture.width() - 28.0);
    let padding = vec2(7.0, 3.0);
    let rect = corner.align_size_within_rect(galley.size() + 2.0 * padding, picture.shrink(6.0));
    painter.rect_filled(rect, 4, Color32::from_black_alpha(185));
    painter.galley(rect.min + padding, galley, colour);
    ui.interact(rect, ui.make_persistent_id(("chip", text)), Sense::empty())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Warnings in the top right corner of the picture, if there are any.
pub(crate) fn warning_chip(ui: &Ui, picture: Rect, lines: &[String]) {
    if !lines.is_empty() {
        let colour = Color32::from_rgb(255, 170, 160);
        coloured_chip(ui, picture, Align2::RIGHT_TOP, &lines.join("\n"), colour);
    }
}
