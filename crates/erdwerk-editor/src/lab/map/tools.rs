//! What the mouse does to a bitmap map.

use egui::{Align2, Color32, CursorIcon, Rect, Response, Ui, Vec2, vec2};
use erdwerk_landscape::Layer;
use erdwerk_ocm::MaterialTable;
use erdwerk_scene::scenario::{MapShape, MapStroke};

use super::cells::Bitmap;
use crate::lab::landscape::Camera2d;
use crate::lab::message::{Message, Output};
use crate::lab::view::View;
use crate::shell::{Command, Commands, command_buttons};
use crate::widgets::{Icon, Number, Picker, chip, from_right};

const SKY: &str = "Sky";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Picker,
}

const TOOLS: [(Tool, &str, Icon); 5] = [
    (Tool::Brush, "Map brush", Icon::Paintbrush),
    (Tool::Line, "Map line", Icon::Slash),
    (Tool::Rectangle, "Map rectangle", Icon::Square),
    (Tool::Fill, "Map fill", Icon::PaintBucket),
    (Tool::Picker, "Map picker", Icon::Pipette),
];
const LAYERS: [(Layer, &str); 2] =
    [(Layer::Foreground, "Foreground"), (Layer::Background, "Background")];

/// The chosen tool, what it paints, and the stroke that is being made with it.
pub(super) struct Tools {
    pub layer: Layer,
    tool: Tool,
    /// In cells.
    width: u32,
    /// Sky or a `Material-texture`, which holds for as long as this material is selected.
    chosen: Option<(String, String)>,
    /// Where the button went down, and where the pointer was last.
    drag: Option<[[i32; 2]; 2]>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { layer: Layer::Foreground, tool: Tool::Brush, width: 3, chosen: None, drag: None }
    }
}

impl Tools {
    pub(super) fn commands(&mut self, commands: &mut Commands, has_bitmap: bool) {
        for (tool, title, icon) in TOOLS {
            let command = Command::new(title).icon(icon).checked(self.tool == tool);
            if commands.offer(command.enabled(has_bitmap)) {
                self.tool = tool;
            }
        }
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        ui.spacing_mut().item_spacing.x = 2.0;
        command_buttons(ui, &TOOLS.map(|tool| tool.1));
        let width = Number::new("Brush width", self.width.into()).integer().range(1.0..=100.0);
        let width = width.speed(0.1).unit("cells").width(62.0).show(ui);
        self.width = width.map_or(self.width, |width| width as u32);
        ui.add_space(6.0);

        let table = view.set().table();
        let indices = || [0].into_iter().chain(table.palette().map(|(index, _)| index));
        let current = name_of(table, self.index(view));
        let picker = Picker::new("Paint with", &current).width(170.0);
        if let Some(index) = picker.among(ui, || indices().collect(), |&it| name_of(table, it)) {
            self.choose(view, out, index);
        }
        from_right(ui, |ui| {
            for (layer, title) in LAYERS.into_iter().rev() {
                ui.selectable_value(&mut self.layer, layer, title);
            }
        });
    }

    /// What is painted: the chosen entry, or else the selected material's usual one.
    fn index(&self, view: &View) -> u8 {
        let table = view.set().table();
        let chosen = self.chosen.as_ref().filter(|(_, selected)| selected == view.selection.name());
        let listed =
            |(name, _): &(String, _)| (0..=u8::MAX).find(|&index| name_of(table, index) == *name);
        chosen.and_then(listed).or(view.selected().map(|id| table.default_index(id))).unwrap_or(0)
    }

    fn choose(&mut self, view: &View, out: &mut Output, index: u8) {
        let table = view.set().table();
        let material = table.material_at(index).map_or(view.selection.name(), |id| &table[id].name);
        self.chosen = Some((name_of(table, index), material.to_owned()));
        out.send(Message::Select(material.to_owned()));
    }

    /// Follows the pointer over `bitmap`, and returns what is to be painted now.
    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        view: &View,
        out: &mut Output,
        response: &Response,
        camera: Camera2d,
        bitmap: &Bitmap,
    ) -> Option<MapStroke> {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let hovered = pointer.and_then(|pointer| camera.pixel(pointer)).map(<[i32; 2]>::from);
        // A stroke may leave the map, so that it can reach the very edge.
        let cell_at = |point| <[f32; 2]>::from(camera.unproject(point).floor()).map(|at| at as i32);
        let index = self.index(view);
        self.paint_pointer(ui, view, camera, bitmap, hovered);
        let picks = response.secondary_clicked() || response.clicked() && self.tool == Tool::Picker;
        if let Some(cell) = hovered.filter(|_| picks) {
            self.choose(view, out, bitmap.map.cell(cell[0], cell[1])[self.layer as usize]);
        }

        let is_held =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        // A quick click may go down and up within one frame.
        let begins = self.drag.is_none()
            && (response.clicked() || is_held && ui.input(|input| input.pointer.primary_pressed()));
        let origin = ui.input(|input| input.pointer.press_origin()).or(pointer);
        let first = origin.filter(|&at| begins && camera.rect.contains(at)).map(cell_at);
        let [start, last] = self.drag.take().or(first.map(|cell| [cell; 2]))?;
        let now = pointer.map_or(last, cell_at);
        self.drag = is_held.then_some([start, now]);
        let shape = match self.tool {
            Tool::Brush if begins || now != last => MapShape::Line([last, now], self.width),
            Tool::Line if !is_held => MapShape::Line([start, now], self.width),
            Tool::Rectangle if !is_held => MapShape::Rectangle([start, now]),
            Tool::Fill if begins => MapShape::Region(start),
            _ => return None,
        };
        Some(MapStroke { shape, layer: self.layer, index })
    }

    /// The line or rectangle that is being drawn, the brush's outline, and what is under it.
    fn paint_pointer(
        &self,
        ui: &Ui,
        view: &View,
        camera: Camera2d,
        bitmap: &Bitmap,
        hovered: Option<[i32; 2]>,
    ) {
        let painter = ui.painter_at(camera.rect.intersect(camera.extent()));
        let [red, green, blue] = bitmap.palette[usize::from(self.index(view))];
        let (colour, scale) = (Color32::from_rgb(red, green, blue), camera.scale());
        let corner = |[x, y]: [i32; 2]| camera.extent().min + vec2(x as f32, y as f32) * scale;
        let square = |cell| Rect::from_min_size(corner(cell), Vec2::splat(scale));
        let middle = |cell| {
            if self.width.is_multiple_of(2) { square(cell).max } else { square(cell).center() }
        };
        let width = self.width as f32 * scale;
        match (self.tool, self.drag) {
            (Tool::Line, Some(ends)) => _ = painter.line_segment(ends.map(middle), (width, colour)),
            (Tool::Rectangle, Some([from, to])) => {
                _ = painter.rect_filled(square(from).union(square(to)), 0, colour)
            }
            _ => {}
        }
        let title = format!("Map, {} by {} cells", bitmap.map.width(), bitmap.map.height());
        chip(ui, camera.rect, Align2::LEFT_TOP, &title);
        let Some(cell @ [x, y]) = hovered else { return };
        ui.set_cursor_icon(CursorIcon::Crosshair);
        if matches!(self.tool, Tool::Brush | Tool::Line) {
            painter.circle_stroke(middle(cell), width / 2.0, (1.0, Color32::WHITE));
        }
        let [front, back] = bitmap.map.cell(x, y).map(|index| name_of(view.set().table(), index));
        chip(ui, camera.rect, Align2::LEFT_BOTTOM, &format!("{x}, {y} · {front} · before {back}"));
    }
}

fn name_of(table: &MaterialTable, index: u8) -> String {
    match table.entry(index) {
        Some(entry) => format!("{}-{}", table[entry.material].name, entry.textures[0]),
        None => SKY.to_owned(),
    }
}
