//! A strip of controls along the edge of a panel.

use egui::{Align, Frame, Layout, Margin, Panel, Ui};

/// Lays `content` out in one row of `panel`.
pub(crate) fn bar(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(6, 4));
    panel.frame(frame).show_separator_line(false).show(ui, |ui| ui.horizontal(content));
}

/// Lays `content` out from the right end of the present row.
pub(crate) fn from_right(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), content);
}

/// Likewise, in a new row of this height.
pub(crate) fn row_from_right(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) {
    let size = egui::vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), content);
}
