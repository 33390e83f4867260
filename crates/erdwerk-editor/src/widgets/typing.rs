//! Keeps what is typed into a field from being lost.
//!
//! A field hands its text over in the frame in which it loses the keyboard. It must still be drawn
//! in that frame, and for the same object or material.

use egui::accesskit::Action;
use egui::{Context, Event, Id, Memory, Plugin, RawInput, Ui};

/// While a field has the keyboard, gives each press and each shortcut a frame of its own.
///
/// Otherwise the last letters, the press and its release may arrive together, and the click would
/// take the field away before it has handed them over.
#[derive(Default)]
pub(crate) struct TypingGuard {
    delayed: Vec<Event>,
}

impl Plugin for TypingGuard {
    fn debug_name(&self) -> &'static str {
        "typing guard"
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.delayed.drain(..));
        let is_screen_readers_click = |event: &Event| matches!(event, Event::AccessKitActionRequest(request) if request.action == Action::Click);
        let may_leave_the_field = |event: &Event| match event {
            Event::PointerButton { pressed, .. } => *pressed,
            Event::Key { pressed, modifiers, .. } => *pressed && modifiers.command,
            other => is_screen_readers_click(other),
        };
        let first = input.events.iter().position(may_leave_the_field);
        let Some(first) = first.filter(|_| context.text_edit_focused()) else { return };
        let now = if first == 0 && is_screen_readers_click(&input.events[0]) {
            // Unlike a press, it does not take the keyboard from the field by itself.
            context.memory_mut(Memory::stop_text_input);
            0
        } else {
            first.max(1)
        };
        self.delayed = input.events.split_off(now);
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.delayed.is_empty() {
            ui.request_repaint();
        }
    }
}

fn unanswered_id() -> Id {
    Id::unique("unanswered prompt")
}

/// Notes that a dialog or list holds typed text, which only the user can accept or cancel.
pub(super) fn note_unanswered(ui: &Ui) {
    let frame = ui.cumulative_frame_nr();
    ui.data_mut(|data| data.insert_temp(unanswered_id(), frame));
}

/// Whether a dialog or list that is drawn in this frame holds typed text.
pub(crate) fn has_unanswered_prompt(context: &Context) -> bool {
    context.data(|data| data.get_temp(unanswered_id())) == Some(context.cumulative_frame_nr())
}
