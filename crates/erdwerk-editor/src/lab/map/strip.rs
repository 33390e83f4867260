//! Small pictures of the maps of other seeds. A click plays one.

use egui::{Align2, Color32, FontId, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::survey::{Seeds, Thumbnail};
use crate::lab::message::{Message, Output};
use crate::lab::origin::Origin;
use crate::lab::view::View;
use crate::shell::describe;
use crate::theme::{Colours, ROUNDING};

const HEIGHT: f32 = 58.0;

pub(super) fn show(ui: &mut Ui, view: &View, out: &mut Output, seeds: &Seeds) {
    ui.set_min_height(HEIGHT);
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.style_mut().always_scroll_the_only_direction = true;
    ScrollArea::horizontal().show(ui, |ui| {
        for shown @ (seed, _) in &seeds.thumbnails {
            if thumbnail(ui, shown, *seed == view.setup().scene.effective_seed()) {
                play_seed(view, out, *seed);
            }
        }
    });
}

pub(super) fn play_seed(view: &View, out: &mut Output, seed: u64) {
    out.send(Message::Load(Origin { seed: Some(seed), ..view.origin().clone() }));
}

/// Returns whether it was clicked.
fn thumbnail(ui: &mut Ui, (seed, picture): &Thumbnail, is_played: bool) -> bool {
    let (colours, name) = (Colours::of(ui), format!("Seed {seed}"));
    let aspect = picture.as_ref().map_or(1.5, |picture| picture.aspect_ratio().clamp(0.4, 4.0));
    let (rect, response) = ui.allocate_exact_size(vec2(HEIGHT * aspect, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_played, &name));
    let (painter, font) = (ui.painter(), FontId::proportional(11.0));
    match picture {
        Ok(picture) => egui::Image::new(picture).corner_radius(ROUNDING).paint_at(ui, rect),
        Err(_) => {
            painter.rect_filled(rect, ROUNDING, colours.error.gamma_multiply(0.2));
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                "fails",
                font.clone(),
                colours.error,
            );
        }
    }
    let number = painter.layout_no_wrap(seed.to_string(), font, Color32::WHITE);
    let plate =
        Align2::LEFT_TOP.align_size_within_rect(number.size() + vec2(6.0, 0.0), rect.shrink(3.0));
    if ui.clip_rect().contains_rect(plate) {
        painter.rect_filled(plate, 3, Color32::from_black_alpha(150));
        painter.galley(plate.min + vec2(3.0, 0.0), number, Color32::WHITE);
    }
    if is_played || response.hovered() {
        let colour = if is_played { colours.accent } else { colours.weak };
        painter.rect_stroke(rect, ROUNDING, (2.0, colour), StrokeKind::Inside);
    }
    response.on_hover_text(picture.as_ref().map_or_else(describe, |_| name.clone())).clicked()
}
