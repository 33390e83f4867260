//! The Shares panel: how much of the map each material takes, and how that varies with the seed.

use egui::{Grid, Rect, RichText, Sense, Ui, vec2};
use erdwerk_scene::scenario::MaterialShare;

use super::strip::play_seed;
use super::survey::Seeds;
use crate::lab::message::Output;
use crate::lab::view::View;
use crate::theme::Colours;
use crate::widgets::{Icon, empty_state, faint, scroll, strong};

const BAR_WIDTH: f32 = 110.0;

pub(super) fn show(ui: &mut Ui, view: &View, out: &mut Output, seeds: &Seeds) {
    if view.experiment.map.is_none() {
        return empty_state(ui, Icon::Map, "This world has no map.");
    }
    let made = &seeds.samples;
    let mut spreads = MaterialShare::of_all(made);
    // What some seed lacks comes first, and then what is rare.
    spreads.sort_by(|a, b| {
        a.missing_in.is_empty().cmp(&b.missing_in.is_empty()).then(a.mean.total_cmp(&b.mean))
    });
    let played = made.iter().find(|sample| sample.seed == view.setup().scene.effective_seed());
    let has_seeds = seeds.thumbnails.len() > 1;
    let over_seeds = format!("over {} seeds", made.len());
    let titles = ["Share of the map", "this map", "mean", "least", "most", &over_seeds];
    scroll(ui, |ui| {
        let grid = Grid::new("shares").spacing(vec2(14.0, 0.0)).min_row_height(17.0);
        grid.show(ui, |ui| {
            for title in &titles[..if has_seeds { titles.len() } else { 2 }] {
                ui.label(faint(*title));
            }
            ui.end_row();
            for spread in &spreads {
                let share = played.map(|played| played.share(&spread.name));
                ui.label(strong(&spread.name));
                ui.label(share.map(percent).unwrap_or_default());
                if has_seeds {
                    for share in [spread.mean, spread.least, spread.most] {
                        ui.label(percent(share));
                    }
                    range_bar(ui, spread, share);
                    missing_seeds(ui, view, out, spread);
                }
                ui.end_row();
            }
        });
    });
}

/// A single cell still shows as more than nothing.
fn percent(share: f64) -> String {
    match share {
        0.0 => "none".to_owned(),
        ..0.01 => "< 0.01 %".to_owned(),
        ..10.0 => format!("{share:.2} %"),
        _ => format!("{share:.1} %"),
    }
}

/// From nothing to the most that any seed has, with the seeds' range and a mark for this map.
fn range_bar(ui: &mut Ui, spread: &MaterialShare, played: Option<f64>) {
    let (rect, colours) =
        (ui.allocate_exact_size(vec2(BAR_WIDTH, 6.0), Sense::hover()).0, Colours::of(ui));
    let at = |share: f64| rect.left() + (rect.width() - 2.0) * (share / spread.most) as f32;
    ui.painter().rect_filled(rect, 2, colours.control);
    ui.painter().rect_filled(
        rect.with_min_x(at(spread.least)),
        2,
        colours.accent.gamma_multiply(0.6),
    );
    if let Some(x) = played.map(at) {
        let mark = Rect::from_x_y_ranges(x..=x + 2.0, rect.y_range().expand(2.0));
        ui.painter().rect_filled(mark, 1, colours.strong);
    }
}

fn missing_seeds(ui: &mut Ui, view: &View, out: &mut Output, spread: &MaterialShare) {
    let text = match spread.missing_in.as_slice() {
        [] => return,
        [seed] => format!("none in seed {seed}"),
        [seed, more @ ..] => format!("none in seed {seed} and {} more", more.len()),
    };
    let link = ui.link(RichText::new(text).color(Colours::of(ui).warning));
    if link.on_hover_text("Play this seed").clicked() {
        play_seed(view, out, spread.missing_in[0]);
    }
}
