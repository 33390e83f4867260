//! The dialogs of the Help menu.

use egui::{RichText, ScrollArea, Ui};

use crate::shell::{Gpu, offered_commands};
use crate::widgets::{Answer, Row, dialog_buttons, paragraph};

/// How long the editor has taken to answer input and describe each frame, since the project was
/// opened. Turning a frame into pixels is the graphics adapter's work, and is not counted.
#[derive(Default)]
pub(crate) struct FrameTimes {
    frames: u64,
    /// In seconds.
    total: f32,
    slowest: f32,
}

impl FrameTimes {
    pub(crate) fn record(&mut self, seconds: f32) {
        self.frames += 1;
        self.total += seconds;
        self.slowest = self.slowest.max(seconds);
    }
}

pub(crate) fn about(ui: &mut Ui, gpu: Option<&Gpu>, times: &FrameTimes) -> Option<Answer<()>> {
    let graphics = gpu.map(Gpu::adapter).map(|info| format!("{} ({})", info.name, info.backend));
    let mean = times.total / times.frames.max(1) as f32;
    for (label, text) in [
        ("Version", env!("CARGO_PKG_VERSION").to_owned()),
        ("Graphics", graphics.unwrap_or_default()),
        ("Frames drawn", times.frames.to_string()),
        (
            "Time for a frame",
            format!("{:.1} ms, at most {:.0} ms", mean * 1000.0, times.slowest * 1000.0),
        ),
    ] {
        Row::new(label).show(ui, |ui| paragraph(ui, text));
    }
    ui.weak("Set in Inter (SIL Open Font License), with icons by Lucide (ISC).");
    dialog_buttons(ui, [("Close", ())], None)
}

pub(crate) fn shortcuts(ui: &mut Ui) -> Option<Answer<()>> {
    ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for command in offered_commands(ui).iter().filter(|command| !command.shortcuts.is_empty()) {
            let keys: Vec<_> =
                command.shortcuts.iter().map(|keys| ui.format_shortcut(keys)).collect();
            let keys = RichText::new(keys.join("  or  ") + "   ").weak();
            egui::Sides::new().show(ui, |ui| ui.label(&command.title), |ui| ui.label(keys));
        }
    });
    dialog_buttons(ui, [("Close", ())], None)
}
