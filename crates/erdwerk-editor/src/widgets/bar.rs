//! A strip of controls along the edge of a panel.

use egui::{Frame, Margin, Panel, Ui};

/// Lays `content` out in one row of `panel`.
pub(crate) fn bar(ui: &mut Ui, panel: Panel, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(6, 4));
    panel.frame(frame).show_separator_line(false).show(ui, |ui| ui.horizontal(content));
}
