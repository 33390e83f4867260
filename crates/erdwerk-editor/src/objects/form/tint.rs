//! The control for a node's tint.

use egui::{Button, Color32, Popup, PopupCloseBehavior, Ui, vec2};
use glam::DVec3;

use crate::theme::ROW_HEIGHT;
use crate::widgets::{Number, Row};

const PRESETS: [(&str, [f64; 3]); 8] = [
    ("none", [1.0, 1.0, 1.0]),
    ("sand", [1.0, 0.85, 0.55]),
    ("rust", [0.8, 0.45, 0.25]),
    ("red", [1.0, 0.35, 0.3]),
    ("olive", [0.6, 0.7, 0.35]),
    ("ice", [0.6, 0.85, 1.0]),
    ("violet", [0.75, 0.5, 1.0]),
    ("soot", [0.3, 0.27, 0.25]),
];

/// A swatch that opens presets and the three channels, and the brightest of those as a number to darken by.
pub(super) fn show(ui: &mut Ui, name: &str, old: DVec3) -> Option<[f64; 3]> {
    let button =
        ui.add(swatch(old).min_size(vec2(2.0 * ROW_HEIGHT, ROW_HEIGHT))).accessible_name(name);
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.width(220.0).show(|ui| pick(ui, name, old)).and_then(|shown| shown.inner);
    let hue = if old == DVec3::ZERO { DVec3::ONE } else { old / old.max_element() };
    let brightness = percent(ui, &format!("{name} brightness"), old.max_element());
    let new = brightness.map(|share| hue * share).or(picked)?;
    Some(((new * 1000.0).round() / 1000.0).to_array())
}

fn pick(ui: &mut Ui, name: &str, old: DVec3) -> Option<DVec3> {
    let mut new = old;
    ui.horizontal(|ui| {
        for (title, tint) in PRESETS {
            if ui
                .add(swatch(tint.into()))
                .accessible_name(format!("{name} {title}"))
                .on_hover_text(title)
                .clicked()
            {
                new = tint.into();
            }
        }
    });
    for (at, channel) in ["Red", "Green", "Blue"].into_iter().enumerate() {
        let row =
            Row::new(channel).show(ui, |ui| percent(ui, &format!("{channel} of {name}"), old[at]));
        new[at] = row.inner.unwrap_or(new[at]);
    }
    (new != old).then_some(new)
}

fn swatch(tint: DVec3) -> Button<'static> {
    let [red, green, blue] = tint.to_array().map(|share| (share * 255.0) as u8);
    Button::new("")
        .fill(Color32::from_rgb(red, green, blue))
        .min_size(egui::Vec2::splat(ROW_HEIGHT))
}

fn percent(ui: &mut Ui, name: &str, share: f64) -> Option<f64> {
    let number = Number::new(name, share * 100.0).integer().range(0.0..=100.0).unit("%").speed(0.5);
    number.show(ui).map(|percent| percent / 100.0)
}
