//! A rectangle that is dragged over the picture.

use egui::{PointerButton, Pos2, Rect, Response, StrokeKind};

use crate::widgets::Screen;

#[derive(Default)]
pub(crate) struct Marquee {
    from: Option<Pos2>,
}

impl Marquee {
    /// Follows a drag of the left button, if that `may_begin` one, and returns its rectangle. That
    /// is for the last time in the frame in which the drag stops.
    pub(crate) fn follow(&mut self, response: &Response, may_begin: bool) -> Option<Rect> {
        let pointer = response.ctx.input(|input| input.pointer.clone());
        if may_begin && response.drag_started_by(PointerButton::Primary) {
            self.from = pointer.press_origin();
        }
        let from = if response.dragged() { self.from } else { self.from.take() };
        Some(Rect::from_two_pos(from?, pointer.latest_pos()?))
    }
}

pub(crate) fn paint(screen: &Screen, area: Rect) {
    let accent = screen.colours.accent;
    screen.painter.rect(area, 0, accent.gamma_multiply(0.1), (1.0, accent), StrokeKind::Inside);
}
