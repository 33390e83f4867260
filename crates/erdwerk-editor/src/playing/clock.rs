//! Playing a simulation in step with real time, and the bar that pauses and rewinds it.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use egui::{Context, Key, Slider, Ui};
use erdwerk_play::FRAME_SECONDS;

use crate::shell::{Command, Commands, command_buttons};
use crate::widgets::{Icon, Picker, cell, faint, from_right};

const PLAY: &str = "Play";
const PAUSE: &str = "Pause";
const STEP: &str = "Step one frame";
const BACK: &str = "Back one frame";
const START: &str = "Back to the start";

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// A simulation that needs more than this of each picture runs slower instead of stalling the window.
const BUDGET: Duration = Duration::from_millis(30);
/// Time that the window spent elsewhere is not caught up with.
const LONGEST_GAP: f64 = 0.1;

/// Whether and how fast a simulation plays.
pub(crate) struct Clock {
    pub is_running: bool,
    speed: f64,
    /// Frames that are due and not yet played.
    owed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { is_running: true, speed: 1.0, owed: 0.0 }
    }
}

impl Clock {
    /// Offers play, pause, step and rewind in the present menu. Returns a frame to seek.
    pub(crate) fn commands(&mut self, commands: &mut Commands, frame: u64) -> Option<u64> {
        let (title, icon) = if self.is_running { (PAUSE, Icon::Pause) } else { (PLAY, Icon::Play) };
        self.is_running ^= commands.offer(Command::new(title).icon(icon).key(Key::Space));
        if commands.offer(Command::new(STEP).icon(Icon::StepForward).key(Key::Period)) {
            (self.is_running, self.owed) = (false, 1.0);
        }
        let back = commands.offer(Command::new(BACK).icon(Icon::StepBack).key(Key::Comma));
        self.is_running &= !back;
        let start = commands.offer(Command::new(START).icon(Icon::SkipBack).key(Key::Home));
        start.then_some(0).or(back.then(|| frame.saturating_sub(1)))
    }

    /// Calls `step` for each frame that is due, and wakes the window for the next.
    pub(crate) fn advance(&mut self, context: &Context, mut step: impl FnMut()) {
        if self.is_running {
            let passed = f64::from(context.input(|input| input.unstable_dt)).min(LONGEST_GAP);
            self.owed += passed * self.speed / FRAME_SECONDS;
        }
        let start = Instant::now();
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            step();
            if start.elapsed() >= BUDGET {
                break;
            }
        }
        self.owed = self.owed.fract();
        if self.is_running {
            context.request_repaint_after_secs(
                ((1.0 - self.owed) * FRAME_SECONDS / self.speed) as f32,
            );
        }
    }

    /// Draws the buttons, the timeline and the speed in a row. Returns a frame to seek.
    pub(crate) fn bar(
        &mut self,
        ui: &mut Ui,
        frame: u64,
        past: RangeInclusive<u64>,
    ) -> Option<u64> {
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
        // Only one of the two is on offer, but which may have changed in this frame.
        command_buttons(ui, &[START, BACK, PLAY, PAUSE, STEP]);
        ui.spacing_mut().item_spacing.x = gap;

        let mut wanted = frame;
        from_right(ui, |ui| {
            let label = |speed: &f64| format!("{speed}×");
            let chosen = Picker::new("Speed", &label(&self.speed)).width(64.0).among(
                ui,
                || SPEEDS.into(),
                label,
            );
            self.speed = chosen.unwrap_or(self.speed);
            let time = format!("Frame {frame}, {:.1} s", frame as f64 * FRAME_SECONDS);
            cell(ui, 122.0, |ui| ui.label(faint(time)));
            ui.spacing_mut().slider_width = (ui.available_width() - gap).max(20.0);
            let slider = Slider::new(&mut wanted, past)
                .show_value(false)
                .trailing_fill(true)
                .smart_aim(false);
            let slider = ui.add(slider).accessible_name("Timeline").on_hover_text("Drag to rewind");
            self.is_running &= !slider.is_pointer_button_down_on() && !slider.changed();
        });
        (wanted != frame).then_some(wanted)
    }
}
