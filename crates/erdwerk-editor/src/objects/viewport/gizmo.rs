//! The handles that move, turn and scale the selected nodes.

use egui::{Key, PointerButton, Response, Ui};
use erdwerk_object::Transform;
use glam::{DQuat, DVec3};
use transform_gizmo::{
    Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoVisuals, math,
};

use super::scene::Scene;
use crate::objects::desk::Desk;
use crate::objects::node_commands::step_name;
use crate::shell::{Command, Commands};
use crate::widgets::{Icon, View};

pub(crate) const LOCAL: &str = "Use the node's own axes";
pub(crate) const SNAP: &str = "Snap";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    Move,
    Rotate,
    Scale,
}

/// Each tool with its title, icon and key, which are Godot's.
pub(crate) const TOOLS: [(Tool, &str, Icon, Key); 4] = [
    (Tool::Select, "Select", Icon::MousePointer2, Key::Q),
    (Tool::Move, "Move", Icon::Move, Key::W),
    (Tool::Rotate, "Rotate", Icon::RotateCw, Key::E),
    (Tool::Scale, "Scale", Icon::Scaling, Key::R),
];

pub(crate) struct Handles {
    pub tool: Tool,
    local: bool,
    snap: bool,
    /// Metres, degrees and a factor.
    pub snap_steps: [f64; 3],
    gizmo: Gizmo,
    /// The nodes in hand. They are tracked here, because the scene lags behind the edits.
    held: Vec<Held>,
}

struct Held {
    name: String,
    /// What the node's own transform is relative to.
    frame: Transform,
    /// Its place in the object at rest, when it was taken.
    start: Transform,
    /// From there to where it is seen, in an animation or aimed.
    offset: DVec3,
    handle: math::Transform,
}

impl Default for Handles {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            local: false,
            snap: false,
            snap_steps: [0.1, 15.0, 0.1],
            gizmo: Gizmo::default(),
            held: Vec::new(),
        }
    }
}

impl Handles {
    pub(crate) fn commands(&mut self, commands: &mut Commands) {
        commands.menu("Node/Tool");
        for (tool, title, icon, key) in TOOLS {
            if commands.offer(Command::new(title).icon(icon).key(key).checked(self.tool == tool)) {
                self.tool = tool;
            }
        }
        commands.menu("Node/Tool");
        commands.switch(Command::new(LOCAL).icon(Icon::Axis3d).key(Key::T), &mut self.local);
        commands.switch(Command::new(SNAP).icon(Icon::Magnet).key(Key::Y), &mut self.snap);
    }

    pub(crate) fn is_held(&self) -> bool {
        !self.held.is_empty()
    }

    /// Draws the handles and follows a drag on them. Returns whether the pointer is theirs.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: &View,
        desk: &mut Desk,
        scene: &Scene,
    ) -> bool {
        let (pressed, down, pointer) = ui.input(|input| {
            let pointer = &input.pointer;
            let pressed = pointer.button_pressed(PointerButton::Primary);
            // A quick hand has moved on by the frame in which its press arrives.
            (
                pressed,
                pointer.primary_down(),
                pointer.press_origin().filter(|_| pressed).or(pointer.latest_pos()),
            )
        });
        let was_held = self.is_held();
        let mut nodes =
            if was_held { std::mem::take(&mut self.held) } else { selected(desk, scene) };
        if nodes.is_empty() || self.tool == Tool::Select {
            return false;
        }
        self.gizmo.update_config(self.config(ui, view));
        let pointer = pointer.unwrap_or(egui::Pos2::ZERO);
        let taken = pressed && response.contains_pointer() && scene.is_current(desk);
        let interaction = GizmoInteraction {
            cursor_pos: (pointer.x, pointer.y),
            hovered: response.contains_pointer(),
            drag_started: taken,
            dragging: was_held || (taken && down),
        };
        let handles: Vec<_> = nodes.iter().map(|node| node.handle).collect();
        let moved = self.gizmo.update(interaction, &handles).map(|(_, moved)| moved);
        if let Some(moved) = moved.filter(|_| was_held) {
            nodes.iter_mut().zip(moved).for_each(|(node, handle)| node.handle = handle);
            if response.dragged() || response.drag_stopped() {
                self.write(desk, &nodes);
            }
        }
        let is_focused = self.gizmo.is_focused();
        if down && (was_held || (taken && is_focused)) {
            self.held = nodes;
        } else if was_held {
            ui.request_repaint();
        }
        self.paint(view);
        was_held || is_focused
    }

    fn config(&self, ui: &Ui, view: &View) -> GizmoConfig {
        let colour = |colour: egui::Color32| {
            transform_gizmo::Color32::from_rgb(colour.r(), colour.g(), colour.b())
        };
        let [x_color, y_color, z_color] = view.colours.axes.map(colour);
        let corner = |corner: egui::Pos2| math::Pos2::new(corner.x, corner.y);
        // Ogre's nodes scale along their own axes only.
        let is_local = self.local || self.tool == Tool::Scale;
        GizmoConfig {
            view_matrix: view.camera.view().as_dmat4().into(),
            projection_matrix: view.camera.projection(view.rect.aspect_ratio()).as_dmat4().into(),
            viewport: math::Rect::from_min_max(corner(view.rect.min), corner(view.rect.max)),
            modes: match self.tool {
                Tool::Select | Tool::Move => GizmoMode::all_translate(),
                Tool::Rotate => GizmoMode::all_rotate(),
                Tool::Scale => {
                    GizmoMode::ScaleX
                        | GizmoMode::ScaleY
                        | GizmoMode::ScaleZ
                        | GizmoMode::ScaleUniform
                }
            },
            orientation: if is_local { GizmoOrientation::Local } else { GizmoOrientation::Global },
            snapping: self.snap != ui.input(|input| input.modifiers.command),
            snap_distance: self.snap_steps[0] as f32,
            snap_angle: self.snap_steps[1].to_radians() as f32,
            snap_scale: self.snap_steps[2] as f32,
            visuals: GizmoVisuals {
                x_color,
                y_color,
                z_color,
                s_color: transform_gizmo::Color32::WHITE,
                inactive_alpha: 1.0,
                gizmo_size: 92.0,
                highlight_color: Some(colour(view.colours.accent)),
                stroke_width: 3.0,
                ..GizmoVisuals::default()
            },
            pixels_per_point: ui.pixels_per_point(),
            ..GizmoConfig::default()
        }
    }

    fn write(&self, desk: &mut Desk, nodes: &[Held]) {
        let verb =
            TOOLS.iter().find(|(tool, ..)| *tool == self.tool).map_or("", |(_, title, ..)| title);
        let names: Vec<_> = nodes.iter().map(|node| node.name.clone()).collect();
        desk.edit(step_name(verb, &names), |draft| {
            nodes.iter().try_for_each(|node| {
                let factor = DVec3::from(node.handle.scale).max(DVec3::splat(0.001));
                let world = Transform {
                    position: DVec3::from(node.handle.translation) - node.offset,
                    orientation: DQuat::from(node.handle.rotation),
                    scale: node.start.scale * ((factor * 1000.0).round() / 1000.0),
                };
                let (old, mut new) =
                    (node.frame.local_of(&node.start), node.frame.local_of(&world));
                // Whole millimetres of the world keep the file readable.
                let per_unit =
                    10_f64.powf((1000.0 * node.frame.scale.abs().max_element()).log10().ceil());
                new.position =
                    old.position + ((new.position - old.position) * per_unit).round() / per_unit;
                draft.set_transform(&node.name, &new)
            })
        });
    }

    fn paint(&self, view: &View) {
        let drawn = self.gizmo.draw();
        let mut mesh = egui::Mesh::default();
        for (position, [red, green, blue, alpha]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(
                position.into(),
                egui::Rgba::from_rgba_premultiplied(red, green, blue, alpha).into(),
            );
        }
        mesh.indices = drawn.indices;
        // A dark rim keeps a handle visible on a part of its own colour.
        for offset in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
            let mut rim = mesh.clone();
            rim.translate(offset.into());
            for vertex in &mut rim.vertices {
                vertex.color = egui::Color32::from_black_alpha(vertex.color.a() / 2);
            }
            view.painter.add(rim);
        }
        view.painter.add(mesh);
    }
}

fn selected(desk: &Desk, scene: &Scene) -> Vec<Held> {
    let Some(assembly) = scene.assembly() else { return Vec::new() };
    let hold = |index: usize| {
        let placed = &assembly.layout.nodes()[index];
        let seen = scene.node_transform(index)?.translation.as_dvec3();
        Some(Held {
            name: assembly.object.nodes[index].name.clone(),
            frame: placed.frame,
            start: placed.world,
            offset: seen - placed.world.position,
            handle: math::Transform::from_scale_rotation_translation(
                DVec3::ONE,
                placed.world.orientation,
                seen,
            ),
        })
    };
    desk.selected_roots(&assembly.object).into_iter().filter_map(hold).collect()
}
