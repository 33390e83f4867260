//! Moving a camera with the mouse, and the keys that go with a click.

use egui::{Context, Event, Modifiers, PointerButton, Response, Ui};
use erdwerk_render::Camera;

const RADIANS_PER_POINT: f32 = 0.008;
/// Scrolling by this many points zooms by a factor of e.
const POINTS_PER_ZOOM: f32 = 350.0;

/// Dragging orbits, with Shift or the middle button it pans, and the wheel zooms.
pub(crate) fn navigate(ui: &Ui, view: &Response, camera: &mut Camera) {
    let delta = view.drag_delta();
    if view.dragged_by(PointerButton::Middle) || ui.input(|input| input.modifiers.shift) {
        camera.pan(glam::vec2(delta.x, delta.y) / view.rect.height());
    } else if delta != egui::Vec2::ZERO {
        camera.orbit(-delta.x * RADIANS_PER_POINT, delta.y * RADIANS_PER_POINT);
    }
    if view.contains_pointer() {
        let factor = zoom_factor(ui);
        if factor != 1.0 {
            camera.zoom(factor);
        }
    }
}

/// How many times as large this frame's scrolling and pinching make things.
pub(crate) fn zoom_factor(ui: &Ui) -> f32 {
    ui.input(|input| (input.smooth_scroll_delta().y / POINTS_PER_ZOOM).exp() * input.zoom_delta())
}

/// The keys that were held at this frame's click. A quick hand has let them go by the time it is drawn.
pub(crate) fn click_modifiers(context: &Context) -> Modifiers {
    context.input(|input| {
        let of_click = input.events.iter().rev().find_map(|event| match event {
            Event::PointerButton { modifiers, .. } => Some(*modifiers),
            _ => None,
        });
        of_click.unwrap_or(input.modifiers)
    })
}
