//! Going between the world and the screen, and drawing lines over the picture.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Ui, pos2, vec2};
use erdwerk_render::{Camera, Ray};
use glam::Vec3;

use crate::theme::Colours;

/// The segments of a whole circle.
const ARC_STEPS: f32 = 72.0;

/// The texture coordinates of all of a picture.
pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A 3D picture on the screen, as it is seen in this frame.
pub(crate) struct Screen {
    pub camera: Camera,
    pub rect: Rect,
    pub painter: Painter,
    pub colours: &'static Colours,
}

impl Screen {
    pub(crate) fn new(ui: &Ui, rect: Rect, camera: Camera) -> Self {
        Self { camera, rect, painter: ui.painter().clone(), colours: Colours::of(ui) }
    }

    /// `None` behind the camera, and so far outside that a line to it would be drawn badly.
    pub(crate) fn project(&self, point: Vec3) -> Option<Pos2> {
        let place = self.camera.project(point, self.rect.aspect_ratio())?;
        (place.abs().max_element() < 50.0).then(|| self.rect.lerp_inside(vec2(place.x, place.y)))
    }

    pub(crate) fn ray(&self, pointer: Pos2) -> Ray {
        let place = (pointer - self.rect.min) / self.rect.size();
        self.camera.ray(glam::vec2(place.x, place.y), self.rect.aspect_ratio())
    }

    /// A line through `points`, broken where it leaves the view.
    pub(crate) fn path(
        &self,
        points: impl IntoIterator<Item = Vec3>,
        (width, colour): (f32, Color32),
    ) {
        let projected: Vec<_> = points.into_iter().map(|point| self.project(point)).collect();
        for run in projected.split(Option::is_none).filter(|run| run.len() > 1) {
            self.painter.line(run.iter().flatten().copied().collect(), Stroke::new(width, colour));
        }
    }

    pub(crate) fn text(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        self.painter.text(at, anchor, text, FontId::proportional(10.5), colour);
    }

    /// A name on a plate, legible against any picture.
    pub(crate) fn label(&self, at: Pos2, text: &str, colour: Color32) {
        let text = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.0), colour);
        let rect = Align2::LEFT_CENTER.anchor_size(at + vec2(16.0, 0.0), text.size());
        self.painter.rect_filled(
            rect.expand2(vec2(4.0, 1.0)),
            3,
            self.colours.panel.gamma_multiply(0.85),
        );
        self.painter.galley(rect.min, text, colour);
    }
}

/// The points of an arc about `centre`: from `start` towards `quarter`, between two angles in degrees.
pub(crate) fn arc(
    centre: Vec3,
    start: Vec3,
    quarter: Vec3,
    [from, to]: [f32; 2],
) -> impl Iterator<Item = Vec3> + Clone {
    let steps = ((to - from).abs() / 360.0 * ARC_STEPS).ceil().max(1.0);
    (0..=steps as u32).map(move |step| {
        let (sine, cosine) = (from + (to - from) * step as f32 / steps).to_radians().sin_cos();
        centre + start * cosine + quarter * sine
    })
}

/// The largest rectangle with the proportions of `size` in the middle of `room`.
pub(crate) fn fitted(room: Rect, size: egui::Vec2) -> Rect {
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem())
}
