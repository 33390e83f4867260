//! The panels with a run's figures: amounts over time, the ledger, and the phases' times.

use egui::{Color32, Frame, Grid, Sense, Ui, vec2};
use egui_plot::{AxisHints, Line, LineStyle, Plot, PlotPoints, VLine};
use erdwerk_landscape::Cause;
use erdwerk_play::FRAME_SECONDS;

use super::experiment::Experiment;
use super::measured_run::MeasuredRun;
use super::view::View;
use crate::theme::Colours;
use crate::widgets::{Icon, cell, empty_state, faint, scroll, strong};

/// One for each plotted material, so this is also how many are plotted.
const LINE_COLOURS: [Color32; 6] = [
    Color32::from_rgb(240, 150, 60),
    Color32::from_rgb(74, 163, 240),
    Color32::from_rgb(110, 190, 90),
    Color32::from_rgb(190, 130, 240),
    Color32::from_rgb(235, 100, 110),
    Color32::from_rgb(60, 190, 185),
];

/// The selected material and those that change most, as changes since the first frame.
pub(crate) fn amounts(ui: &mut Ui, view: &View) {
    let (run, frame) = (&view.experiment.edited, view.experiment.edited.run.frame() as f64);
    let largest_change = |samples: &[[f64; 2]]| {
        samples.iter().map(|sample| (sample[1] - samples[0][1]).abs() as u64).max()
    };
    let Some(landscape) = run.landscape() else { return };
    let table = landscape.table();
    // Background only mirrors what is dug and filled.
    let is_matter = |name: &str| table.find(name).is_some_and(|id| table[id].density > 0);
    let all = run.amounts.iter();
    let mut plotted: Vec<_> = all
        .filter(|(name, samples)| {
            *name == view.selection.name() || is_matter(name) && largest_change(samples) > Some(0)
        })
        .collect();
    plotted.sort_by_cached_key(|(name, samples)| {
        std::cmp::Reverse((*name == view.selection.name(), largest_change(samples)))
    });
    plotted.truncate(LINE_COLOURS.len());
    plotted.sort_by_key(|(name, _)| (*name != view.selection.name(), *name));

    Frame::new().inner_margin(8).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            Grid::new("amounts")
                .spacing(vec2(10.0, 0.0))
                .min_row_height(17.0)
                .min_col_width(46.0)
                .show(ui, |ui| {
                    ["Pixels", "now", "change"]
                        .iter()
                        .for_each(|title| _ = ui.label(faint(*title)));
                    ui.end_row();
                    for ((name, samples), colour) in plotted.iter().zip(LINE_COLOURS) {
                        let now = table
                            .find(name)
                            .map_or(0, |id| landscape.count(id) + landscape.loose_count(id))
                            as f64;
                        ui.label(strong(name.as_str()).color(colour));
                        ui.label(now.to_string());
                        ui.label(format!("{:+}", now - samples[0][1]));
                        ui.end_row();
                    }
                });
            let marker = Colours::of(ui).weak;
            let plot = Plot::new("amounts over time")
                .allow_drag(false)
                .allow_zoom(false)
                .allow_scroll(false)
                .allow_boxed_zoom(false);
            let plot = plot
                .allow_axis_zoom_drag(false)
                .show_background(false)
                .show_grid([false, true])
                .include_y(0.0)
                .include_y(10.0)
                .include_x(0.0)
                .custom_y_axes(vec![
                    AxisHints::new_y().min_thickness(44.0).label_spacing(9.0..=12.0),
                ]);
            let shown =
                plot.x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(ui, |plot| {
                    for ((name, _), colour) in plotted.iter().zip(LINE_COLOURS) {
                        plot.line(
                            Line::new(name.as_str(), changes(run, name)).color(colour).width(1.5),
                        );
                        let Experiment { comparison, compared, .. } = view.experiment;
                        if let Some((comparison, compared)) = comparison.zip(compared.as_ref()) {
                            plot.line(
                                Line::new(
                                    format!("{name}, {}", comparison.title()),
                                    changes(compared, name),
                                )
                                .color(colour)
                                .style(LineStyle::dashed_dense()),
                            );
                        }
                    }
                    plot.vline(VLine::new("", frame * FRAME_SECONDS).color(marker));
                });
            shown.response.accessible_name("Change of amounts over time");
        });
    });
}

fn changes(run: &MeasuredRun, name: &str) -> PlotPoints<'static> {
    let samples = run.amounts.get(name).map_or(&[][..], Vec::as_slice);
    samples.iter().map(|&[frame, amount]| [frame * FRAME_SECONDS, amount - samples[0][1]]).collect()
}

/// Where the selected material came from, and where it went.
pub(crate) fn ledger(ui: &mut Ui, view: &View) {
    let name = view.selection.name();
    let Some((landscape, id)) =
        view.landscape().and_then(|landscape| Some((landscape, landscape.table().find(name)?)))
    else {
        return empty_state(ui, Icon::BookOpen, "Select a material to see where it went.");
    };
    let (ledger, colours) = (landscape.ledger(), Colours::of(ui));
    let entries = Cause::ALL.iter().flat_map(|&cause| {
        [(cause, '+', ledger.made(id, cause)), (cause, '−', ledger.removed(id, cause))]
    });
    let entries: Vec<_> = entries.filter(|entry| entry.2 > 0).collect();
    let largest = entries.iter().map(|entry| entry.2).max().unwrap_or(1);
    scroll(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(strong(format!(
            "{name}: {} pixels in the landscape, {} loose",
            landscape.count(id),
            landscape.loose_count(id)
        )));
        ui.add_space(4.0);
        for (cause, sign, pixels) in entries {
            let colour = if sign == '+' { colours.good } else { colours.error };
            meter(
                ui,
                cause.label(),
                &format!("{sign}{pixels}"),
                pixels as f32 / largest as f32,
                colour,
            );
        }
    });
}

/// What each phase of a frame costs.
pub(crate) fn timers(ui: &mut Ui, view: &View) {
    let run = &view.experiment.edited;
    let Some(landscape) = run.landscape() else { return };
    let (total, colour): (f64, _) =
        (run.phases.iter().map(|(_, time)| time).sum(), Colours::of(ui).accent);
    scroll(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (loose, flowing, megabytes) =
            (landscape.loose_total(), landscape.flow_points(), run.run.past_bytes() as f64 / 1e6);
        ui.label(strong(format!(
            "{total:.3} ms a frame · {loose} loose · {flowing} flowing · \
             {megabytes:.1} MB to rewind"
        )));
        ui.add_space(4.0);
        for (phase, time) in &run.phases {
            meter(ui, phase, &format!("{time:.3} ms"), (time / total.max(1e-9)) as f32, colour);
        }
    });
}

/// A name, a figure, and a bar as long as its `share` of the rest of the row.
fn meter(ui: &mut Ui, name: &str, figure: &str, share: f32, colour: Color32) {
    ui.horizontal(|ui| {
        cell(ui, 170.0, |ui| ui.label(name));
        cell(ui, 76.0, |ui| ui.label(figure));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
        ui.painter().rect_filled(
            rect.with_max_x(rect.left() + (rect.width() * share).max(2.0)),
            2,
            colour,
        );
    });
}
