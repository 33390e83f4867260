//! Which part of a landscape is seen, and where its pixels lie on the screen.

use egui::{PointerButton, Pos2, Rect, Response, Ui, Vec2};
use erdwerk_render::Camera;
use glam::IVec2;

use crate::widgets::zoom_factor;

/// In points for each pixel.
const CLOSEST: f32 = 32.0;

/// A landscape of `size` seen in `rect`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Camera2d {
    pub rect: Rect,
    size: Vec2,
    /// The pixel in the middle.
    centre: Pos2,
    /// 1 shows the whole landscape.
    closeness: f32,
}

impl Camera2d {
    pub(crate) fn whole(rect: Rect, size: Vec2) -> Self {
        Self { rect, size, centre: (size / 2.0).to_pos2(), closeness: 1.0 }
    }

    /// The same view in another place on the screen.
    pub(crate) fn within(self, rect: Rect) -> Self {
        Self { rect, ..self }.kept_inside()
    }

    /// The same view of a landscape of another size, such as the map that this one is zoomed from.
    pub(crate) fn resized(self, size: Vec2) -> Self {
        Self { size, centre: (self.centre.to_vec2() * size / self.size).to_pos2(), ..self }
    }

    /// Points for each pixel.
    pub(crate) fn scale(&self) -> f32 {
        (self.rect.size() / self.size).min_elem().max(1e-4) * self.closeness
    }

    /// Where the whole landscape lies on the screen.
    pub(crate) fn extent(&self) -> Rect {
        Rect::from_min_size(
            self.rect.center() - self.centre.to_vec2() * self.scale(),
            self.size * self.scale(),
        )
    }

    /// The place in the landscape, or beyond its edges, at a point of the screen.
    pub(crate) fn unproject(&self, point: Pos2) -> Pos2 {
        self.centre + (point - self.rect.center()) / self.scale()
    }

    /// The pixel at a point of the screen, if there is one.
    pub(crate) fn pixel(&self, point: Pos2) -> Option<IVec2> {
        let Pos2 { x, y } = self.unproject(point);
        let is_inside = self.rect.contains(point)
            && (0.0..self.size.x).contains(&x)
            && (0.0..self.size.y).contains(&y);
        is_inside.then_some(IVec2::new(x as i32, y as i32))
    }

    /// The x, y, width and height of what is seen, in pixels.
    pub(crate) fn seen(&self) -> [u32; 4] {
        let (from, to) = (
            self.unproject(self.rect.min).max(Pos2::ZERO).round(),
            self.unproject(self.rect.max).min(self.size.to_pos2()).round(),
        );
        [from.x, from.y, (to.x - from.x).max(1.0), (to.y - from.y).max(1.0)]
            .map(|number| number as u32)
    }

    /// The wheel zooms. Dragging pans, unless it is with the left button and that `has_other_use`.
    pub(crate) fn navigate(&mut self, ui: &Ui, response: &Response, has_other_use: bool) {
        if response.dragged() && !(has_other_use && response.dragged_by(PointerButton::Primary)) {
            self.pan(response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos().filter(|_| zoom_factor(ui) != 1.0) {
            self.zoom(zoom_factor(ui), pointer);
        }
    }

    fn pan(&mut self, points: Vec2) {
        *self = Self { centre: self.centre - points / self.scale(), ..*self }.kept_inside();
    }

    /// Keeps the pixel at `anchor` in its place.
    fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let before = self.unproject(anchor);
        self.closeness =
            (self.closeness * factor).min(self.closeness * CLOSEST / self.scale()).max(1.0);
        self.pan((self.unproject(anchor) - before) * self.scale());
    }

    fn kept_inside(self) -> Self {
        let half = (self.rect.size() / (2.0 * self.scale())).min(self.size / 2.0);
        Self { centre: self.centre.max(half.to_pos2()).min((self.size - half).to_pos2()), ..self }
    }

    /// The renderer's camera, for a landscape with one pixel to the metre.
    pub(crate) fn side_on(&self) -> Camera {
        Camera::side_on(
            glam::vec2(self.centre.x, self.size.y - self.centre.y),
            self.rect.height() / self.scale(),
        )
    }
}
