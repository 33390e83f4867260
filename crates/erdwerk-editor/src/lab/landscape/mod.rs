//! The Landscape panel: the running world, the tools on it and its timeline.

mod camera;
mod picture;

use egui::{Align2, Color32, Context, CursorIcon, Key, Panel, Pos2, Rect, Response, RichText, Ui};
use erdwerk_landscape::Landscape;
use glam::IVec2;

pub(crate) use self::camera::Camera2d;
use self::picture::{Picture, Viewer};
use super::comparison::Comparison;
use super::experiment::Experiment;
use super::exports::{GIF, SCENE};
use super::message::{Message, Output};
use super::real_game::PLAY;
use super::view::View;
use crate::playing::{Clock, Tool, Tools, caveats};
use crate::shell::{Command, Commands, Gpu, command_buttons, describe};
use crate::theme::Colours;
use crate::widgets::{Icon, bar, chip, from_right, picture_area, warning_chip};

const COMPARE: &str = "Compare with saved";
const SOIL: &str = "Show soil";
const FIT: &str = "Show the whole landscape";
/// Between the two sides of a comparison, in points.
const GAP: f32 = 4.0;
/// Looking through more loose pixels for the hovered one would slow the window down.
const MOST_LOOSE_SOUGHT: usize = 100_000;

#[derive(Default)]
pub(crate) struct LandscapePanel {
    clock: Clock,
    tools: Tools,
    /// `None` shows the whole landscape.
    camera: Option<Camera2d>,
    /// Of the edited run, and of the one that it is compared with.
    pictures: [Picture; 2],
    shows_soil: bool,
}

impl LandscapePanel {
    /// Another world has been loaded.
    pub(crate) fn reset(&mut self) {
        (self.camera, self.pictures) = Default::default();
    }

    /// Another run is being compared with.
    pub(crate) fn reset_compared(&mut self) {
        self.pictures[1] = Picture::default();
    }

    /// What is seen of the landscape: x, y, width and height.
    pub(crate) fn seen(&self, view: &View) -> [u32; 4] {
        let whole = || view.landscape().map_or([0, 0, 1, 1], |it| [0, 0, it.width(), it.height()]);
        self.camera.map_or_else(whole, |camera| camera.seen())
    }

    /// Plays the frames that are due. The world waits while a dialog covers it.
    pub(crate) fn play(&mut self, context: &Context, experiment: &mut Experiment, material: &str) {
        if context.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        let pouring = self.tools.each_frame(material);
        self.clock.advance(context, || {
            experiment.step();
            // The press that started it has already reported why it cannot be done.
            pouring.iter().for_each(|action| _ = experiment.act(action));
        });
    }

    /// Sends what has changed in the runs' pictures to the graphics device.
    pub(crate) fn upload(&mut self, gpu: &Gpu, experiment: &mut Experiment) {
        self.pictures
            .iter_mut()
            .zip(experiment.runs())
            .for_each(|(picture, run)| picture.upload(gpu, run));
    }

    /// Draws the edited run for the Map panel.
    pub(crate) fn paint_beside_map(&mut self, ui: &Ui, view: &View, camera: Camera2d) {
        view.session
            .gpu
            .iter()
            .for_each(|gpu| self.pictures[0].paint(ui, gpu, camera, Viewer::Map));
    }

    pub(crate) fn commands(&mut self, commands: &mut Commands, view: &View, out: &mut Output) {
        commands.menu("Simulation");
        if let Some(frame) = self.clock.commands(commands, view.experiment.edited.run.frame()) {
            out.send(Message::Seek(frame));
        }
        commands.menu("Simulation");
        self.tools.commands(commands);
        commands.menu("Simulation");
        for comparison in Comparison::all(view.setup().game()) {
            let command = match comparison {
                Comparison::Saved => Command::new(COMPARE).key(Key::C),
                Comparison::Game(game) => Command::new(format!("Compare with {}", game.title())),
            };
            let is_on = view.experiment.comparison == Some(comparison);
            if commands.offer(command.icon(Icon::Columns2).checked(is_on)) {
                out.send(Message::Compare((!is_on).then_some(comparison)));
            }
        }

        commands.menu("View");
        commands.switch(Command::new(SOIL).icon(Icon::Sprout), &mut self.shows_soil);
        if commands.offer(Command::new(FIT).icon(Icon::Scan).key(Key::F)) {
            self.camera = None;
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        bar(ui, Panel::top("landscape tools"), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.tools.toolbar(ui);
            ui.add_space(6.0);
            ui.label(
                RichText::new(self.tools.describe(view.selection.name()))
                    .color(Colours::of(ui).weak),
            );
            from_right(ui, |ui| {
                command_buttons(ui, &[PLAY, GIF, SCENE]);
                ui.separator();
                command_buttons(ui, &[FIT, SOIL, COMPARE]);
            });
        });
        bar(ui, Panel::bottom("landscape timeline"), |ui| {
            let run = &view.experiment.edited.run;
            if let Some(frame) = self.clock.bar(ui, run.frame(), run.past()) {
                out.send(Message::Seek(frame));
            }
        });

        let Some(size) = view.landscape_size() else { return };
        let response = picture_area(ui, ui.available_size(), "Landscape view");
        let area = response.rect;
        let places =
            if view.experiment.compared.is_some() { halves(area).to_vec() } else { vec![area] };
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let side = pointer
            .and_then(|pointer| places.iter().position(|place| place.contains(pointer)))
            .unwrap_or(0);
        let mut camera =
            self.camera.unwrap_or(Camera2d::whole(places[side], size)).within(places[side]);
        camera.navigate(ui, &response, self.tools.tool != Tool::Pick);
        self.camera = Some(camera);

        let pixel = pointer.and_then(|pointer| camera.pixel(pointer));
        self.use_tool(ui, view, out, &response, pixel);
        for (number, place) in places.iter().enumerate() {
            self.paint(ui, view, number, camera.within(*place), pixel.filter(|_| number == side));
        }
        if let Some(pointer) = pointer.filter(|_| pixel.is_some()) {
            self.paint_cursor(ui, camera, pointer);
        }
    }

    fn use_tool(
        &mut self,
        ui: &Ui,
        view: &View,
        out: &mut Output,
        response: &Response,
        pixel: Option<IVec2>,
    ) {
        // A quick click may go down and up within one frame.
        let is_held =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        for action in self
            .tools
            .stroke(view.selection.name(), pixel.filter(|_| is_held || response.clicked()))
        {
            out.send(Message::Act(action));
        }
        let picks =
            response.secondary_clicked() || response.clicked() && self.tools.tool == Tool::Pick;
        if picks
            && let Some((pixel, landscape)) = pixel.zip(view.landscape())
            && let Some(id) = landscape.material_at(pixel.x, pixel.y)
        {
            out.send(Message::Select(landscape.table()[id].name.clone()));
        }
    }

    fn paint(
        &mut self,
        ui: &mut Ui,
        view: &View,
        number: usize,
        camera: Camera2d,
        hovered: Option<IVec2>,
    ) {
        let Experiment { edited, compared, comparison, .. } = view.experiment;
        let run = compared.as_ref().filter(|_| number == 1).unwrap_or(edited);
        let picture = &mut self.pictures[number];
        view.session.gpu.iter().for_each(|gpu| picture.paint(ui, gpu, camera, Viewer::Landscape));
        let Some(landscape) = run.landscape() else { return };
        if self.shows_soil {
            picture.soil.paint(&ui.painter_at(camera.rect), camera.extent(), landscape);
        }

        if let Some(comparison) = comparison.filter(|_| compared.is_some()) {
            let titles = [comparison.other_title(view.setup().game()), comparison.title()];
            chip(ui, camera.rect, Align2::LEFT_TOP, titles[number]);
        }
        if let Some(pixel) = hovered {
            chip(ui, camera.rect, Align2::LEFT_BOTTOM, &describe_pixel(landscape, pixel));
        }
        let mut warnings = if number == 0 { warnings(view) } else { Vec::new() };
        warnings.extend(picture.failure.clone());
        warning_chip(ui, camera.rect, &warnings);
    }

    fn paint_cursor(&self, ui: &Ui, camera: Camera2d, pointer: Pos2) {
        ui.set_cursor_icon(CursorIcon::Crosshair);
        if !matches!(self.tools.tool, Tool::Pick | Tool::Pour) {
            let (painter, radius) =
                (ui.painter_at(camera.rect), self.tools.radius as f32 * camera.scale());
            painter.circle_stroke(pointer, radius, (3.0, Color32::from_black_alpha(90)));
            painter.circle_stroke(pointer, radius, (1.0, Color32::WHITE));
        }
    }
}

/// The place of the edited run on the right, and that of the compared one on the left.
fn halves(area: Rect) -> [Rect; 2] {
    let width = ((area.width() - GAP) / 2.0).floor();
    [area.with_min_x(area.right() - width), area.with_max_x(area.left() + width)]
}

fn warnings(view: &View) -> Vec<String> {
    let (run, stands_in) = (&view.experiment.edited.run, view.experiment.stands_in.as_ref());
    let mut warnings = caveats(run, view.session);
    warnings.extend(stands_in.map(|cause| {
        format!(
            "A blank world stands in for {}. {}",
            view.origin().shown(&cause.file),
            describe(cause)
        )
    }));
    if run.setup().scene.objects().next().is_some() {
        warnings.push("This scene's units act here, but only the proving ground shows them".into());
    }
    warnings
}

/// Such as "120, 45 · Earth-earth · solid, density 50 · before Tunnel".
fn describe_pixel(landscape: &Landscape, IVec2 { x, y }: IVec2) -> String {
    let table = landscape.table();
    let mut parts = vec![format!("{x}, {y}")];
    match table.entry(landscape.index_at(x, y)) {
        None => parts.push("Sky".to_owned()),
        Some(entry) => {
            let material = &table[entry.material];
            let state = if material.is_solid() {
                "solid"
            } else if material.is_liquid() {
                "liquid"
            } else {
                "background"
            };
            let soil = if material.soil { ", soil" } else { "" };
            parts.push(format!("{}-{}", material.name, entry.textures[0]));
            parts.push(format!("{state}, density {}{soil}", material.density));
            let behind = table
                .material_at(landscape.background_at(x, y))
                .map_or("Sky", |id| &table[id].name);
            parts.extend((behind != material.name).then(|| format!("before {behind}")));
        }
    }
    let is_here = |position: [f32; 2]| position.map(|along| along.round() as i32) == [x, y];
    let loose = landscape.loose().take(MOST_LOOSE_SOUGHT).find(|pixel| is_here(pixel.position));
    parts.extend(loose.map(|pixel| format!("loose {}", table[pixel.material].name)));
    parts.join(" · ")
}
