//! What is drawn over the field: a tag on each unit, and the selected one's order.

use egui::{Align2, FontId, Rect, Sense, Ui, vec2};
use erdwerk_play::{Order, Unit};
use glam::DVec3;

use super::message::Output;
use super::orders::follow_clicks;
use super::trial::Trial;
use super::units_panel::{colour_of, health, health_colour};
use crate::widgets::{Screen, announce};

const BAR_HEIGHT: f32 = 3.0;

/// Name and hit points above each unit that stands alone. A tag takes clicks as its unit does,
/// so a unit that is tiny or has no mesh yet can still be used.
pub(crate) fn tags(ui: &Ui, screen: &Screen, trial: &Trial, out: &mut Output) {
    let shown = trial.units().filter(|(name, unit)| {
        // What digging yields lies about in heaps.
        unit.carrier().is_none() && (!name.contains('#') || trial.selected == Some(unit.id()))
    });
    for (name, unit) in shown {
        tag(ui, screen, name, &unit).inspect(|tag| follow_clicks(tag, trial, unit.id(), out));
    }
}

fn tag(ui: &Ui, screen: &Screen, name: &str, unit: &Unit) -> Option<egui::Response> {
    let top = unit.position() + DVec3::Y * unit.blueprint().geometry.shape.bounds().max.y;
    let foot =
        screen.project(top.as_vec3()).filter(|foot| screen.rect.contains(*foot))? - vec2(0.0, 12.0);
    let colours = screen.colours;
    let text =
        screen.painter.layout_no_wrap(name.to_owned(), FontId::proportional(10.5), colours.strong);
    let size = vec2((text.size().x + 18.0).max(44.0), text.size().y + BAR_HEIGHT + 3.0);
    let plate = Align2::CENTER_BOTTOM.anchor_size(foot, size);
    screen.painter.rect_filled(plate, 3, colours.panel.gamma_multiply(0.85));
    screen.painter.circle_filled(
        plate.min + vec2(7.0, text.size().y / 2.0 + 1.0),
        3.0,
        colour_of(unit),
    );
    screen.painter.galley(plate.min + vec2(13.0, 1.0), text, colours.strong);
    if let Some(share) = health(unit) {
        let bar = Rect::from_min_size(
            plate.left_bottom() - vec2(0.0, BAR_HEIGHT),
            vec2(size.x * share, BAR_HEIGHT),
        );
        screen.painter.rect_filled(bar, 1, health_colour(share, colours));
    }
    let response = ui.interact(plate, ui.make_persistent_id(unit.id()), Sense::CLICK);
    announce(&response, egui::Role::Button, &format!("Tag of {name}"));
    Some(response)
}

/// A line from the selected unit to where it goes, and one to what it fires at.
pub(crate) fn orders(screen: &Screen, trial: &Trial) {
    let Some(unit) = trial.selected_unit() else { return };
    let centre = |unit: Unit| unit.transform().point(unit.blueprint().geometry.shape.centre());
    let centre_of = |id| trial.simulation().world().unit(id).map(centre);
    let (goal, mark) = match unit.order() {
        Some(Order::Drive { to }) => (Some(to), None),
        Some(Order::Board { into, .. }) => (centre_of(into), None),
        Some(Order::Bombard { at }) => (None, Some(at)),
        _ => (None, None),
    };
    let lines = [
        (unit.position(), goal, screen.colours.good),
        (centre(unit), mark.or_else(|| centre_of(unit.target()?)), screen.colours.error),
    ];
    for (from, to, colour) in lines {
        let ends = to.map(|to| [from, to].map(|end| screen.project(end.as_vec3())));
        if let Some([Some(from), Some(to)]) = ends {
            let stroke = egui::Stroke::new(1.5, colour.gamma_multiply(0.8));
            screen.painter.extend(egui::Shape::dashed_line(&[from, to], stroke, 5.0, 4.0));
            screen.painter.circle_stroke(to, 5.0, stroke);
        }
    }
}
