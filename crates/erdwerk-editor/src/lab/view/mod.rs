//! The Landscape panel: the running world, the tools on it and its timeline.

mod lens;
mod screen;

use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Key, Layout, Panel, PointerButton, Pos2, Rect,
    Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
use erdwerk_landscape::Landscape;
use glam::IVec2;

use self::lens::Lens;
use self::screen::Screen;
use super::desk::Desk;
use super::exports::{GIF, SCENE};
use crate::playing::{Clock, Tool, Tools};
use crate::shell::{Command, Commands};
use crate::theme::Colours;
use crate::widgets::{Icon, bar, zoom_factor};

const COMPARE: &str = "Compare with saved";
const SOIL: &str = "Show soil";
const FIT: &str = "Show the whole landscape";
/// Between the two sides of a comparison, in points.
const GAP: f32 = 4.0;
/// Looking through more loose pixels for the hovered one would slow the window down.
const MOST_LOOSE_SOUGHT: usize = 100_000;

#[derive(Default)]
pub(crate) struct View {
    clock: Clock,
    tools: Tools,
    /// `None` shows the whole landscape.
    lens: Option<Lens>,
    /// Of the edited run, and of the saved one.
    screens: [Screen; 2],
    shows_soil: bool,
}

impl View {
    /// Another world has been loaded.
    pub(crate) fn reset(&mut self) {
        (self.lens, self.screens) = Default::default();
    }

    /// What is seen of the landscape: x, y, width and height.
    pub(crate) fn seen(&self, desk: &Desk) -> [u32; 4] {
        let whole = || {
            desk.bench
                .run
                .landscape()
                .map_or([0, 0, 1, 1], |landscape| [0, 0, landscape.width(), landscape.height()])
        };
        self.lens.map_or_else(whole, |lens| lens.seen())
    }

    /// Plays the frames that are due. The world waits while a dialog covers it.
    pub(crate) fn update(&mut self, desk: &mut Desk) {
        if desk.session.context.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        let pouring = self.tools.each_frame(desk.focus.name());
        self.clock.advance(&desk.session.context, || {
            desk.bench.step();
            // The press that started it has already reported why it cannot be done.
            pouring.iter().for_each(|action| _ = desk.bench.act(action));
        });
    }

    pub(crate) fn commands(&mut self, commands: &mut Commands, desk: &mut Desk) {
        commands.menu("Simulation");
        if let Some(frame) = self.clock.commands(commands, desk.bench.frame()) {
            desk.bench.seek(frame);
        }
        commands.menu("Simulation");
        self.tools.commands(commands);
        commands.menu("Simulation");
        let is_comparing = desk.bench.is_comparing();
        if commands
            .offer(Command::new(COMPARE).icon(Icon::Columns2).key(Key::C).checked(is_comparing))
        {
            desk.bench.set_comparing(desk.session, !is_comparing);
            self.screens[1] = Screen::default();
        }
        super::world::commands(commands, desk);
        commands.menu("View");
        commands.switch(Command::new(SOIL).icon(Icon::Sprout), &mut self.shows_soil);
        if commands.offer(Command::new(FIT).icon(Icon::Scan).key(Key::F)) {
            self.lens = None;
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, commands: &mut Commands) {
        bar(ui, Panel::top("landscape tools"), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.tools.toolbar(ui, commands);
            ui.add_space(6.0);
            ui.label(
                RichText::new(self.tools.describe(desk.focus.name())).color(Colours::of(ui).weak),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                [GIF, SCENE].iter().for_each(|title| commands.tool(ui, title));
                ui.separator();
                [FIT, SOIL, COMPARE].iter().for_each(|title| commands.tool(ui, title));
            });
        });
        bar(ui, Panel::bottom("landscape timeline"), |ui| {
            if let Some(frame) =
                self.clock.bar(ui, commands, desk.bench.frame(), desk.bench.run.timeline.range())
            {
                desk.bench.seek(frame);
            }
        });

        let Some(size) = desk
            .bench
            .run
            .landscape()
            .map(|landscape| vec2(landscape.width() as f32, landscape.height() as f32))
        else {
            return;
        };
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Landscape view"));
        let places = if desk.bench.saved.is_some() { halves(area).to_vec() } else { vec![area] };
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let side = pointer
            .and_then(|pointer| places.iter().position(|place| place.contains(pointer)))
            .unwrap_or(0);
        let mut lens = self.lens.unwrap_or(Lens::whole(places[side], size)).within(places[side]);
        self.navigate(ui, &response, &mut lens);
        self.lens = Some(lens);

        let pixel = pointer.and_then(|pointer| lens.pixel(pointer));
        self.use_tool(ui, desk, &response, pixel);
        for (number, place) in places.iter().enumerate() {
            self.paint(ui, desk, number, lens.within(*place), pixel.filter(|_| number == side));
        }
        if let Some(pointer) = pointer.filter(|_| pixel.is_some()) {
            self.paint_cursor(ui, lens, pointer);
        }
    }

    /// The wheel zooms; the right or middle button pans, and the left with the Pick tool.
    fn navigate(&self, ui: &Ui, response: &Response, lens: &mut Lens) {
        if response.dragged()
            && (self.tools.tool == Tool::Pick || !response.dragged_by(PointerButton::Primary))
        {
            lens.pan(response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = zoom_factor(ui);
            if factor != 1.0 {
                lens.zoom(factor, pointer);
            }
        }
    }

    fn use_tool(&mut self, ui: &Ui, desk: &mut Desk, response: &Response, pixel: Option<IVec2>) {
        // A quick click may go down and up within one frame.
        let is_held =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        for action in
            self.tools.stroke(desk.focus.name(), pixel.filter(|_| is_held || response.clicked()))
        {
            desk.act(&action);
        }
        let picks =
            response.secondary_clicked() || response.clicked() && self.tools.tool == Tool::Pick;
        if picks
            && let Some((pixel, landscape)) = pixel.zip(desk.bench.run.landscape())
            && let Some(id) = landscape.material_at(pixel.x, pixel.y)
        {
            desk.focus.select(&landscape.table()[id].name);
        }
    }

    fn paint(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
        number: usize,
        lens: Lens,
        hovered: Option<IVec2>,
    ) {
        let is_comparing = desk.bench.saved.is_some();
        let run = desk.bench.saved.as_mut().filter(|_| number == 1).unwrap_or(&mut desk.bench.run);
        let screen = &mut self.screens[number];
        let failure =
            desk.session.gpu.as_mut().and_then(|gpu| screen.paint(ui, gpu, run, lens).err());
        let Some(landscape) = run.landscape() else { return };
        if self.shows_soil {
            screen.soil.paint(&ui.painter_at(lens.rect), lens.extent(), landscape);
        }

        if is_comparing {
            chip(
                ui,
                lens.rect,
                Align2::LEFT_TOP,
                if number == 1 { "Saved" } else { "Edited" },
                Color32::WHITE,
            );
        }
        if let Some(pixel) = hovered {
            chip(ui, lens.rect, Align2::LEFT_BOTTOM, &describe(landscape, pixel), Color32::WHITE);
        }
        let held = desk
            .bench
            .definitions
            .held
            .first()
            .filter(|_| number == 0)
            .and_then(|file| file.file_name());
        let held =
            held.map(|name| format!("{} is broken; its last good version runs", name.display()));
        if let Some(trouble) = failure.map(|error| error.to_string()).or(held) {
            chip(ui, lens.rect, Align2::RIGHT_TOP, &trouble, Color32::from_rgb(255, 170, 160));
        }
    }

    fn paint_cursor(&self, ui: &Ui, lens: Lens, pointer: Pos2) {
        ui.set_cursor_icon(CursorIcon::Crosshair);
        if !matches!(self.tools.tool, Tool::Pick | Tool::Pour) {
            let (painter, radius) =
                (ui.painter_at(lens.rect), self.tools.radius as f32 * lens.scale());
            painter.circle_stroke(pointer, radius, (3.0, Color32::from_black_alpha(90)));
            painter.circle_stroke(pointer, radius, (1.0, Color32::WHITE));
        }
    }
}

/// The place of the edited run on the right, and that of the saved one on the left.
fn halves(area: Rect) -> [Rect; 2] {
    let width = ((area.width() - GAP) / 2.0).floor();
    [area.with_min_x(area.right() - width), area.with_max_x(area.left() + width)]
}

/// A line of text on a dark ground, in a corner of the picture.
fn chip(ui: &mut Ui, picture: Rect, corner: Align2, text: &str, colour: Color32) {
    let painter = ui.painter_at(picture);
    let galley =
        painter.layout(text.to_owned(), FontId::proportional(11.5), colour, picture.width() - 28.0);
    let padding = vec2(7.0, 3.0);
    let rect = corner.align_size_within_rect(galley.size() + 2.0 * padding, picture.shrink(6.0));
    painter.rect_filled(rect, 4, Color32::from_black_alpha(185));
    painter.galley(rect.min + padding, galley, colour);
    ui.interact(rect, ui.make_persistent_id(("chip", text)), Sense::empty())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Such as "120, 45 · Earth-earth · solid, density 50 · before Tunnel".
fn describe(landscape: &Landscape, IVec2 { x, y }: IVec2) -> String {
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
