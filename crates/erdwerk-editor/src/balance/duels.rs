//! The Duels panel: who beats whom, fought in the background.

use std::sync::Arc;
use std::time::Duration;

use egui::{Align2, FontId, Label, ProgressBar, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use erdwerk_balance::{Arena, Duel, MOST_SEEDS, Matrix, Score, USUAL_SEEDS};
use erdwerk_object::DefinitionKind;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::Problems;

use super::message::{Message, Output};
use super::state::State;
use crate::jobs::Job;
use crate::shell::Session;
use crate::theme::{Colours, ROUNDING, strong_font};
use crate::widgets::{self, Icon, Number, announce};

const CELL: egui::Vec2 = vec2(50.0, 36.0);
const NAME_WIDTH: f32 = 92.0;
const HEADER_HEIGHT: f32 = 62.0;
/// How steeply the columns' names rise.
const SLANT: f32 = -0.6;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct Duels {
    seeds: u32,
    only_selected: bool,
    /// What the matrix was begun for: the seeds, and the objects if the user has chosen them. None if it is stale.
    begun: Option<(u32, Option<Vec<String>>)>,
    matrix: Arc<Matrix>,
    filling: Option<Job<Result<(), Problems>>>,
    /// What the objects lack for a fair fight, or why none could be fought.
    notes: Vec<String>,
}

impl Default for Duels {
    fn default() -> Self {
        let (only_selected, begun, filling, notes) = Default::default();
        Self {
            seeds: USUAL_SEEDS,
            only_selected,
            begun,
            matrix: Matrix::new(Vec::new(), 1).into(),
            filling,
            notes,
        }
    }
}

impl Drop for Duels {
    fn drop(&mut self) {
        self.matrix.cancel();
    }
}

impl Duels {
    pub(crate) fn mark_stale(&mut self) {
        self.matrix.cancel();
        self.begun = None;
    }

    pub(crate) fn update(&mut self, session: &Session, catalogue: &Catalogue, state: &State) {
        if let Some(Err(problems)) = Job::finished(&mut self.filling) {
            self.notes.push(problems.to_string());
        }
        let selected =
            self.only_selected.then(|| state.selected(DefinitionKind::Object).cloned().collect());
        let wanted = (self.seeds, selected);
        // A drag makes an edit in every frame.
        if self.begun.as_ref() == Some(&wanted)
            || session.context.input(|input| input.pointer.any_down())
        {
            return;
        }
        let definitions = catalogue.definitions();
        let objects = wanted.1.clone().unwrap_or_else(|| Arena::armed(definitions));
        self.notes = Arena::caveats(definitions, &objects);
        self.matrix.cancel();
        (self.matrix, self.begun) = (Matrix::new(objects, self.seeds).into(), Some(wanted));

        let (matrix, vfs, catalogue) =
            (self.matrix.clone(), session.project.vfs().frozen(), catalogue.clone());
        // One core stays with the window.
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        self.filling =
            Some(session.jobs.spawn("Fighting duels", move || {
                matrix.fill(&Arena::new(&vfs, catalogue)?, threads)
            }));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, out: &mut Output) {
        widgets::bar(ui, egui::Panel::top("duel tools"), |ui| self.toolbar(ui));
        if self.matrix.objects().is_empty() {
            let text = if self.only_selected {
                "Select objects in the table."
            } else {
                "Objects that have a gun fight each other here."
            };
            return widgets::empty_state(ui, Icon::Swords, text);
        }
        ScrollArea::both().auto_shrink(false).content_margin(8).show(ui, |ui| {
            ui.weak("How often the row beats the column, and how fast. Click to watch.");
            grid(ui, &self.matrix, out);
            for note in &self.notes {
                ui.add(Label::new(RichText::new(note).small().color(Colours::of(ui).warning)));
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.label("Seeds");
        let seeds =
            Number::new("Seeds", self.seeds.into()).integer().range(1.0..=MOST_SEEDS.into());
        self.seeds = seeds.width(48.0).show(ui).map_or(self.seeds, |seeds| seeds as u32);
        ui.checkbox(&mut self.only_selected, "Only the selected");
        if self.filling.is_some() {
            let (fought, all) = self.matrix.progress();
            let bar = ProgressBar::new(fought as f32 / all.max(1) as f32).text(
                RichText::new(format!("{fought} of {all} duels")).color(Colours::of(ui).strong),
            );
            ui.add(bar).accessible_name("Duels fought");
            ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        }
    }
}

/// Only what is in view is drawn, since the cells are as many as the objects squared.
fn grid(ui: &mut Ui, matrix: &Matrix, out: &mut Output) {
    let (ids, colours) = (matrix.objects(), Colours::of(ui));
    let margin = vec2(NAME_WIDTH, HEADER_HEIGHT);
    let corner =
        ui.allocate_space(margin + CELL * ids.len() as f32 + vec2(CELL.x / 2.0, 0.0)).1.min
            + margin;
    let in_view = |axis: usize| {
        let at =
            |edge: f32| (((edge - corner[axis]) / CELL[axis]).max(0.0) as usize).min(ids.len());
        at(ui.clip_rect().min[axis])..at(ui.clip_rect().max[axis] + CELL[axis])
    };
    let (columns, rows) = (in_view(0), in_view(1));
    let name = |ui: &Ui, at: usize| {
        let mut job = egui::text::LayoutJob::simple_singleline(
            ids[at].clone(),
            FontId::proportional(11.5),
            colours.text,
        );
        job.wrap = egui::text::TextWrapping::truncate_at_width(NAME_WIDTH - 6.0);
        ui.painter().layout_job(job)
    };
    for column in columns.clone() {
        let foot = corner + vec2(CELL.x * (column as f32 + 0.25), -15.0);
        ui.painter().add(
            egui::epaint::TextShape::new(foot, name(ui, column), colours.text).with_angle(SLANT),
        );
    }
    for row in rows {
        let (top, label) = (corner.y + CELL.y * row as f32, name(ui, row));
        let place = pos2(corner.x - 6.0 - label.size().x, top + (CELL.y - label.size().y) / 2.0);
        ui.painter().galley(place, label, colours.text);
        for column in columns.clone() {
            let area =
                Rect::from_min_size(pos2(corner.x + CELL.x * column as f32, top), CELL).shrink(1.0);
            ui.painter().rect_filled(area, ROUNDING, colours.sunken);
            if let Some(seed) = matrix
                .score(row, column)
                .and_then(|score| cell(ui, area, [&ids[row], &ids[column]], &score))
            {
                out.send(Message::Replay(Duel::new(&ids[row], &ids[column], seed)));
            }
        }
    }
}

/// Returns the seed of the duel that the user wants to see.
fn cell(ui: &Ui, area: Rect, [own, other]: [&str; 2], score: &Score) -> Option<u32> {
    let (colours, name) = (Colours::of(ui), format!("{own} against {other}"));
    let response = ui.interact(area, ui.make_persistent_id(&name), Sense::click());
    announce(&response, egui::Role::Button, &name);
    let lead =
        (score.count(Some(0)) as f32 - score.count(Some(1)) as f32) / score.outcomes.len() as f32;
    let fill =
        if lead > 0.0 { colours.good } else { colours.error }.gamma_multiply(0.4 * lead.abs());
    let outline = (f32::from(response.hovered() || response.has_focus()), colours.accent);
    let painter = ui.painter();
    painter.rect(area, ROUNDING, colours.control.blend(fill), outline, egui::StrokeKind::Inside);
    let share = format!("{:.0} %", score.win_share() * 100.0);
    painter.text(
        area.center() - vec2(0.0, 7.0),
        Align2::CENTER_CENTER,
        share,
        strong_font(12.0),
        colours.strong,
    );
    let draws = if score.count(None) > score.count(Some(1)) { "draw" } else { "" };
    let time = score.time_to_kill().map_or(draws.to_owned(), |seconds| format!("{seconds:.1} s"));
    painter.text(
        area.center() + vec2(0.0, 8.0),
        Align2::CENTER_CENTER,
        time,
        FontId::proportional(10.5),
        colours.text,
    );

    let mut chosen = response.clicked().then(|| score.typical_seed());
    response.context_menu(|ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for (seed, outcome) in (1..).zip(&score.outcomes) {
                let ending = outcome.winner.map_or("a draw", |side| ["won", "lost"][side]);
                if ui
                    .button(format!("Seed {seed}: {ending} after {:.1} s", outcome.seconds))
                    .clicked()
                {
                    chosen = Some(seed);
                }
            }
        });
    });
    response.on_hover_text(format!("{name}: {score}\nA right click lists every duel."));
    chosen
}
