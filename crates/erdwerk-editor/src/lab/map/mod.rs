//! The Map panel: a bitmap to paint, or the seeds of a generated map, beside the running world.

mod cells;
mod choices;
pub(super) mod prompts;
mod shares;
mod strip;
mod survey;
mod tools;

use std::path::Path;

use egui::{Align2, Panel, Rect, Ui, Vec2, vec2};
use erdwerk_project::maps::turn_into_bitmap;
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::Diagnostic;

use self::cells::Cells;
use self::survey::Survey;
use self::tools::Tools;
use super::experiment::Experiment;
use super::groups::{is_writable, top_group};
use super::landscape::{Camera2d, LandscapePanel};
use super::layout::{MAP, SOURCE};
use super::message::{Message, Output, Question};
use super::view::View;
use crate::shell::{
    Command, Commands, Request, Session, command_button, command_buttons, describe,
};
use crate::widgets::{Icon, bar, chip, empty_state, from_right, picture_area, warning_chip};

const NEW_SCENARIO: &str = "New scenario…";
const ADD_TEXTURE: &str = "Add a texture…";
const EDIT_SCRIPT: &str = "Edit the map's script";
const TO_BITMAP: &str = "Turn the map into a bitmap";
/// Between the bitmap and the world, in points.
const GAP: f32 = 4.0;

#[derive(Default)]
pub(crate) struct MapPanel {
    /// The map's files as they are now, and the revision of the project that this was read at.
    files: Option<(u64, Result<Scenario, Diagnostic>)>,
    survey: Survey,
    cells: Cells,
    tools: Tools,
    /// In the world's pixels. `None` shows the whole map.
    camera: Option<Camera2d>,
    /// The last pass in which the panel was drawn.
    shown_in: Option<u64>,
}

impl MapPanel {
    /// The world has started anew, from the same map or from another.
    pub(crate) fn reset(&mut self, is_same_map: bool) {
        if !is_same_map {
            *self = Self { tools: std::mem::take(&mut self.tools), ..Self::default() };
        }
        self.files = None;
    }

    /// Other seeds wait while the played one loads, so that they do not hold it up.
    pub(crate) fn update(&mut self, session: &Session, experiment: &Experiment) {
        let revision = session.project.revision();
        if self.files.as_ref().is_none_or(|(read_at, _)| *read_at != revision) {
            let read = |path| (revision, Scenario::load(session.project.vfs(), path));
            self.files = experiment.map.as_deref().map(read);
            self.survey.mark_stale();
        }
        if let Some((_, Ok(scenario))) = self.files.as_ref().filter(|_| !session.is_awaiting_world)
        {
            self.survey.update(session, experiment, scenario);
        }
    }

    fn scenario(&self) -> Option<&Scenario> {
        self.files.as_ref()?.1.as_ref().ok()
    }

    /// The text that the map is generated from.
    fn generator(&self) -> Option<&Path> {
        self.scenario()?.generator()
    }

    pub(crate) fn commands(&mut self, commands: &mut Commands, view: &View, out: &mut Output) {
        let (group, is_generated) = (top_group(view.setup()), self.generator().is_some());
        commands.menu("Map");
        if commands.offer(Command::new(NEW_SCENARIO).icon(Icon::MapPlus)) {
            out.send(Message::Ask(Question::NewScenario));
        }
        if commands.offer(Command::new(ADD_TEXTURE).icon(Icon::ImagePlus).enabled(group.is_some()))
        {
            out.send(Message::Ask(Question::Picture));
        }
        commands.menu("Map");
        if commands.offer(Command::new(EDIT_SCRIPT).icon(Icon::FileCode).enabled(is_generated)) {
            self.show_script(out);
            out.request(Request::Raise(MAP));
        }
        if commands.offer(Command::new(TO_BITMAP).icon(Icon::Grid3x3).enabled(is_generated))
            && let Some((scenario, group)) = self.scenario().zip(group)
            && may_change(view, scenario.path(), out)
        {
            let (files, textures) = (view.read_files(), &view.experiment.textures);
            let seed = files.scene.effective_seed();
            let chosen = scenario.clone().with_choices(&files.scene.choices);
            out.edit(chosen.and_then(|chosen| {
                turn_into_bitmap(files.vfs(), &chosen, files.edited(), &group, textures, seed)
            }));
            out.send(Message::ShowText(None));
        }
        commands.menu("Map");
        self.tools.commands(commands, self.scenario().is_some_and(Scenario::has_bitmap));
    }

    fn show_script(&self, out: &mut Output) {
        if let Some(file) = self.generator() {
            out.send(Message::ShowText(Some(file.to_owned())));
            out.request(Request::Raise(SOURCE));
        }
    }

    pub(crate) fn show_shares(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        shares::show(ui, view, out, self.survey.wanted());
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        out: &mut Output,
        world: &mut LandscapePanel,
    ) {
        let pass = ui.ctx().cumulative_pass_nr();
        if self.shown_in.replace(pass).is_none_or(|last| last + 1 < pass) {
            self.show_script(out);
        }
        let (revision, scenario) = match &self.files {
            Some((revision, Ok(scenario))) => (*revision, scenario),
            Some((_, Err(problem))) => return empty_state(ui, Icon::FileX, &describe(problem)),
            None => return offer_scenario(ui),
        };
        let stands_in = view.experiment.stands_in.is_some();
        let samples = self.survey.wanted();
        if scenario.generator().is_some() && !stands_in {
            bar(ui, Panel::top("map choices"), |ui| {
                choices::show(ui, view, out, scenario);
                from_right(ui, |ui| {
                    command_buttons(ui, &[TO_BITMAP, EDIT_SCRIPT]);
                });
            });
            bar(ui, Panel::bottom("map seeds"), |ui| strip::show(ui, view, out, samples));
        }
        let bitmap = self.cells.follow(view, scenario, revision, self.tools.layer);
        if bitmap.is_some() {
            bar(ui, Panel::top("map tools"), |ui| self.tools.toolbar(ui, view, out));
        }

        let Some(size) = view.landscape_size() else { return };
        let response = picture_area(ui, ui.available_size(), "Map view");
        let area = response.rect;
        let [map_place, world_place] =
            if bitmap.is_some() { halves(area, size) } else { [area; 2] };
        let is_on_map = response.hover_pos().is_none_or(|pointer| map_place.contains(pointer));
        let place = if is_on_map { map_place } else { world_place };
        let mut camera =
            self.camera.unwrap_or(Camera2d::whole(place, size)).resized(size).within(place);
        let origin = ui.input(|input| input.pointer.press_origin());
        let began_on_bitmap = bitmap.is_some() && origin.is_some_and(|at| map_place.contains(at));
        camera.navigate(ui, &response, began_on_bitmap);
        self.camera = Some(camera);

        if !stands_in {
            world.paint_beside_map(ui, view, camera.within(world_place));
        }
        if let Some(bitmap) = bitmap {
            let camera = camera.within(map_place).resized(bitmap.size());
            bitmap.paint(ui, camera);
            if let Some(stroke) = self.tools.follow(ui, view, out, &response, camera, bitmap)
                && may_change(view, &bitmap.file, out)
            {
                out.edit(bitmap.edit(view, scenario, stroke));
            }
            chip(ui, world_place, Align2::LEFT_TOP, "Landscape");
        }
        warning_chip(ui, world_place, &Vec::from_iter(failure(view)));
    }
}

fn offer_scenario(ui: &mut Ui) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.35);
        ui.weak("This world has no map. Choose a scenario in the World panel, or make one.");
        ui.add_space(6.0);
        command_button(ui, Icon::MapPlus, NEW_SCENARIO, NEW_SCENARIO);
    });
}

/// Tells the user what to do about a map that is packed, or belongs to the game.
fn may_change(view: &View, path: &Path, out: &mut Output) -> bool {
    let may = is_writable(view.setup(), path);
    if !may && path.starts_with(&view.origin().root) {
        out.request(Request::CopyOut(view.setup().scenario().unwrap_or(path).to_owned()));
    } else if !may {
        out.request(Request::Warn("This map lies outside the project, so it is read-only.".into()));
    }
    may
}

/// Side by side, or one above the other, whichever shows a map of `size` larger.
fn halves(area: Rect, size: Vec2) -> [Rect; 2] {
    let half = ((area.size() - Vec2::splat(GAP)) / 2.0).floor();
    let (beside, above) = (vec2(half.x, area.height()), vec2(area.width(), half.y));
    let part = if (beside / size).min_elem() >= (above / size).min_elem() { beside } else { above };
    [Rect::from_min_size(area.min, part), Rect::from_min_size(area.max - part, part)]
}

/// Why the map that is shown is not the one that the files describe.
fn failure(view: &View) -> Option<String> {
    let Experiment { stands_in, failed_restart, .. } = view.experiment;
    let problem = failed_restart.as_ref().or(stands_in.as_ref())?;
    let file = problem.file.file_name().unwrap_or_default().display();
    let line = problem.line.map_or(String::new(), |line| format!(", line {line}"));
    let kept = if stands_in.is_none() { "\nThis is the last good map." } else { "" };
    Some(format!("{file}{line}: {}{kept}", describe(problem)))
}
