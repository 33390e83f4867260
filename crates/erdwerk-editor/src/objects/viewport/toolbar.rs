//! The controls around and over the viewport's picture.

use egui::{Align2, Frame, Key, Modifiers, Panel, Rect, Sense, Slider, Ui, UiBuilder, vec2};
use erdwerk_object::{Node, Object, ObjectType};
use erdwerk_project::objects::Assembly;
use glam::Vec3;

use super::handles::{Handles, LOCAL, SNAP, TOOLS};
use super::overlays;
use crate::objects::browser::NEW_OBJECT;
use crate::objects::message::{Message, Output, Question};
use crate::objects::parts;
use crate::objects::preview::{Playback, Preview};
use crate::objects::reshape::resize;
use crate::objects::view::View;
use crate::shell::{command_buttons, command_items, run_command};
use crate::theme::Colours;
use crate::widgets::{
    self, Icon, Number, Picker, Screen, announce, bar, from_right, icon, paragraph,
};

pub(crate) const FRAME: &str = "Frame the selection";
pub(crate) const ORTHOGRAPHIC: &str = "Orthographic view";
pub(crate) const PLAY: &str = "Play or pause the preview";
/// Title, yaw, pitch and keys, which are those of Blender's and Godot's number pad.
pub(crate) const AXIS_VIEWS: [(&str, f32, f32, Modifiers, Key); 6] = [
    ("Front view", 180.0, 0.0, Modifiers::NONE, Key::Num1),
    ("Back view", 0.0, 0.0, Modifiers::ALT, Key::Num1),
    ("Right view", 90.0, 0.0, Modifiers::NONE, Key::Num3),
    ("Left view", -90.0, 0.0, Modifiers::ALT, Key::Num3),
    ("Top view", 0.0, 90.0, Modifiers::NONE, Key::Num7),
    ("Bottom view", 0.0, -90.0, Modifiers::ALT, Key::Num7),
];
pub(crate) const USUAL_VIEW: &str = "Three-quarter view";

pub(crate) fn top(ui: &mut Ui, handles: &mut Handles) {
    bar(ui, Panel::top("tools"), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        command_buttons(ui, &TOOLS.map(|tool| tool.1));
        ui.separator();
        command_buttons(ui, &[LOCAL, SNAP]);
        let (step, unit) = handles.snap_step();
        *step = Number::new("Snap step", *step)
            .unit(unit)
            .range(0.001..=1000.0)
            .width(58.0)
            .show(ui)
            .unwrap_or(*step);
        from_right(ui, |ui| {
            let button = egui::Button::new((icon(Icon::Video), icon(Icon::ChevronDown).size(11.0)))
                .gap(2.0)
                .frame_when_inactive(false);
            let (button, _) =
                egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
                    command_items(ui, &AXIS_VIEWS.map(|view| view.0));
                    command_items(ui, &[USUAL_VIEW, ORTHOGRAPHIC]);
                });
            button.accessible_name("Camera views").on_hover_text("Camera views");
            command_buttons(ui, &[FRAME]);
            ui.separator();
            overlays::TITLES.iter().rev().for_each(|title| command_buttons(ui, &[title]));
        });
    });
}

/// The previewed state and its clock.
pub(crate) fn timeline(ui: &mut Ui, preview: &mut Preview, object: &Object, length: f32) {
    bar(ui, Panel::bottom("timeline"), |ui| {
        command_buttons(ui, &[PLAY]);
        if let Some(state) = Picker::new("Previewed state", preview.state())
            .width(104.0)
            .show(ui, || object.anim_states.clone())
        {
            preview.show_state(&state);
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 52.0).max(20.0);
        let slider = Slider::new(&mut preview.time, 0.0..=length)
            .show_value(false)
            .smart_aim(false)
            .clamping(egui::SliderClamping::Edits);
        if ui.add(slider).accessible_name("Preview time").changed() {
            preview.playback = Playback::Paused;
        }
        ui.weak(format!("{:.2} s", preview.time));
    });
}

/// The world's axes in a corner. Returns the title of the view that a click on one asks for.
pub(crate) fn compass(ui: &Ui, screen: &Screen) -> Option<&'static str> {
    const RADIUS: f32 = 26.0;
    let centre = screen.rect.right_top() + vec2(-RADIUS - 16.0, RADIUS + 16.0);
    let to_view = screen.camera.rotation().inverse();
    // In the order of `AXIS_VIEWS`: the side that each view looks from.
    let sides = [(2, -1.0), (2, 1.0), (0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
    let mut ends: Vec<_> = sides
        .into_iter()
        .zip(AXIS_VIEWS)
        .map(|((axis, sign), (title, ..)): ((usize, f32), _)| {
            (to_view * Vec3::AXES[axis] * sign, axis, sign, title)
        })
        .collect();
    ends.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
    let mut chosen = None;
    for (direction, axis, sign, title) in ends {
        let (at, colour) =
            (centre + vec2(direction.x, -direction.y) * RADIUS, screen.colours.axes[axis]);
        let end = ui.interact(
            Rect::from_center_size(at, vec2(16.0, 16.0)),
            egui::Id::unique(title),
            Sense::CLICK,
        );
        announce(&end, egui::Role::Button, &format!("Compass: {title}"));
        let outline = (1.0, if end.hovered() { screen.colours.strong } else { colour });
        if sign > 0.0 {
            screen.painter.line_segment([centre, at], (1.5, colour));
            screen.painter.circle(at, 7.5, colour, outline);
            screen.text(at, Align2::CENTER_CENTER, ["X", "Y", "Z"][axis], screen.colours.on_accent);
        } else {
            screen.painter.circle(at, 6.0, colour.gamma_multiply(0.25), outline);
        }
        if end.on_hover_text(title).clicked() {
            chosen = Some(title);
        }
    }
    chosen
}

/// A plate at the top left of the picture, clear of the compass.
pub(crate) fn banner<R>(ui: &mut Ui, picture: Rect, content: impl FnOnce(&mut Ui) -> R) {
    let area = Rect::from_min_max(picture.min + vec2(10.0, 10.0), picture.max - vec2(96.0, 0.0));
    let colours = Colours::of(ui);
    let frame = Frame::new()
        .fill(colours.raised)
        .stroke((1.0, colours.border))
        .corner_radius(6)
        .inner_margin(vec2(10.0, 7.0));
    frame.show(&mut ui.new_child(UiBuilder::new().id_salt("banner").max_rect(area)), content);
}

/// How to move the camera, and how large the object is. A lone mesh gets an offer to make nodes of
/// its parts, and one to scale it if its size is unlikely, since most games do not count in metres.
pub(crate) fn footnotes(
    ui: &mut Ui,
    view: &View,
    out: &mut Output,
    screen: &Screen,
    assembly: Option<&Assembly>,
) {
    let corners = screen.rect.shrink2(vec2(8.0, 6.0));
    let hint = "Drag to orbit  ·  Shift-drag to pan  ·  Ctrl-drag to select  ·  Scroll to zoom";
    screen.text(corners.left_bottom(), Align2::LEFT_BOTTOM, hint, screen.colours.weak);
    let Some((object, size)) =
        assembly.and_then(|assembly| Some((&assembly.object, assembly.layout.bounds()?.size())))
    else {
        return;
    };
    let measures = format!("{:.1} × {:.1} × {:.1} m", size.x, size.y, size.z);
    screen.text(corners.right_bottom(), Align2::RIGHT_BOTTOM, &measures, screen.colours.weak);

    let usual = match object.kind {
        ObjectType::Building => 10.0,
        ObjectType::Vehicle | ObjectType::Wreckage => 4.0,
        _ => 2.0,
    };
    let longest = size.max_element();
    let [node, others @ ..] = &object.nodes[..] else { return };
    // Its parts may have been made nodes already.
    let is_its_part =
        |other: &Node| other.parent.is_some() && (other.mesh.is_none() || other.mesh == node.mesh);
    // A robot's parts move by its skeleton, and the names in an Ogre mesh are mostly those of materials.
    let is_assembled = matches!(object.kind, ObjectType::Vehicle | ObjectType::Building);
    let model = assembly.and_then(|assembly| assembly.models[0].as_ref());
    let parts = model
        .filter(|it| others.is_empty() && is_assembled && !it.file().materials.is_empty())
        .map(|it| it.parts());
    if let Some(parts) = parts.filter(|parts| parts::can_unpack(node, parts)) {
        banner(ui, screen.rect, |ui| {
            ui.label(format!("This mesh has {} named parts.", parts.len()));
            if widgets::primary_button(ui, "Make a node of each").clicked() {
                parts::unpack_node(view, out, 0);
            }
        });
    } else if others.iter().all(is_its_part)
        && node.scale == glam::DVec3::ONE
        && longest > 0.0
        && !(usual / 8.0..usual * 3.0).contains(&longest)
    {
        banner(ui, screen.rect, |ui| {
            paragraph(ui, format!("This is {longest:.1} m across. Its mesh may use other units."));
            if widgets::primary_button(ui, &format!("Scale it to {usual} m")).clicked() {
                resize(view, out, std::slice::from_ref(&node.name), object, usual / longest);
            }
        });
    }
}

/// The way to a first object.
pub(crate) fn welcome(ui: &mut Ui, view: &View, out: &mut Output, picture: Rect) {
    banner(ui, picture, |ui| match view.state.mesh.clone() {
        Some((name, _)) => {
            paragraph(ui, widgets::strong(&name));
            if widgets::primary_button(ui, "Make an object of it").clicked() {
                out.send(Message::Ask(Question::NewObject(Some(name))));
            }
        }
        None => {
            ui.label(widgets::strong("This project has no objects yet."));
            paragraph(
                ui,
                "Click a mesh in the assets to see it, or drag it here to start an object.",
            );
            if widgets::primary_button(ui, "Create an object").clicked() {
                run_command(ui, NEW_OBJECT);
            }
        }
    });
}
