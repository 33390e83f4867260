//! Moving, turning and scaling the selected nodes with a gizmo.

use egui::{Key, PointerButton, Pos2, Response, Ui};
use erdwerk_object::NodeTransform;
use glam::{DQuat, DVec3};

use super::scene::Scene;
use crate::objects::message::Output;
use crate::objects::view::{View, step_name};
use crate::shell::{Command, Commands};
use crate::widgets::{Gizmo, GizmoMode, Handle, Icon, Motion, Screen};

pub(crate) const LOCAL: &str = "Use the node's own axes";
pub(crate) const SNAP: &str = "Snap";

/// Each tool with its title, icon and key, which are Godot's.
pub(crate) const TOOLS: [(Option<GizmoMode>, &str, Icon, Key); 4] = [
    (None, "Select", Icon::MousePointer2, Key::Q),
    (Some(GizmoMode::Move), "Move", Icon::Move, Key::W),
    (Some(GizmoMode::Rotate), "Rotate", Icon::RotateCw, Key::E),
    (Some(GizmoMode::Scale), "Scale", Icon::Scaling, Key::R),
];

pub(crate) struct Handles {
    mode: Option<GizmoMode>,
    local: bool,
    snap: bool,
    /// Metres, degrees and a factor.
    snap_steps: [f64; 3],
    drag: Option<Drag>,
}

/// The gizmo and the nodes as they were when the drag began, because the scene lags behind the edits.
struct Drag {
    gizmo: Gizmo,
    handle: Handle,
    from: Pos2,
    nodes: Vec<DraggedNode>,
}

struct DraggedNode {
    name: String,
    /// What the node's own transform is relative to.
    frame: NodeTransform,
    /// Its place in the object at rest.
    start: NodeTransform,
    /// Where it is seen, which differs while it is animated or aimed.
    seen: DVec3,
}

impl Default for Handles {
    fn default() -> Self {
        Self {
            mode: Some(GizmoMode::Move),
            local: false,
            snap: false,
            snap_steps: [0.1, 15.0, 0.1],
            drag: None,
        }
    }
}

impl Handles {
    pub(crate) fn commands(&mut self, commands: &mut Commands) {
        commands.menu("Node/Tool");
        for (mode, title, icon, key) in TOOLS {
            if commands.offer(Command::new(title).icon(icon).key(key).checked(self.mode == mode))
                && !self.is_dragging()
            {
                self.mode = mode;
            }
        }
        commands.menu("Node/Tool");
        commands.switch(Command::new(LOCAL).icon(Icon::Axis3d).key(Key::T), &mut self.local);
        commands.switch(Command::new(SNAP).icon(Icon::Magnet).key(Key::Y), &mut self.snap);
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// What the present tool snaps to, and its unit.
    pub(crate) fn snap_step(&mut self) -> (&mut f64, &'static str) {
        let tool = self.mode.unwrap_or(GizmoMode::Move) as usize;
        (&mut self.snap_steps[tool], ["m", "°", "×"][tool])
    }

    /// Draws the handles and follows a drag on them. Returns whether the pointer is theirs.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        screen: &Screen,
        view: &View,
        out: &mut Output,
        scene: &Scene,
    ) -> bool {
        let (pointer, inverts_snap) =
            ui.input(|input| (input.pointer.clone(), input.modifiers.command));
        let step = Some(*self.snap_step().0).filter(|_| self.snap != inverts_snap);
        if let Some(drag) = &self.drag {
            let ends = [drag.from, pointer.latest_pos().unwrap_or(drag.from)];
            if let Some(motion) = drag.gizmo.drag(screen, drag.handle, ends, step) {
                drag.gizmo.paint_drag(screen, drag.handle, ends, motion);
                if response.dragged() || response.drag_stopped() {
                    drag.write(view, out, motion);
                }
            }
            if !pointer.primary_down() {
                self.drag = None;
                ui.request_repaint();
            }
            return true;
        }
        let nodes = selected(view, scene);
        let Some(gizmo) = self.gizmo_for(&nodes) else { return false };
        let is_pressed = pointer.button_pressed(PointerButton::Primary) && pointer.primary_down();
        // A quick hand has moved on by the frame in which its press arrives.
        let at = pointer.press_origin().filter(|_| is_pressed).or(pointer.latest_pos());
        let hovered =
            at.filter(|_| response.contains_pointer()).and_then(|at| gizmo.handle_at(screen, at));
        gizmo.paint(screen, hovered);
        if is_pressed && scene.is_current(view) {
            self.drag = hovered.zip(at).map(|(handle, from)| Drag { gizmo, handle, from, nodes });
        }
        hovered.is_some()
    }

    fn gizmo_for(&self, nodes: &[DraggedNode]) -> Option<Gizmo> {
        let (mode, last) = (self.mode?, nodes.last()?);
        let middle = nodes.iter().map(|node| node.seen).sum::<DVec3>() / nodes.len() as f64;
        // Ogre's nodes scale along their own axes only.
        let is_local = self.local || mode == GizmoMode::Scale;
        let orientation = if is_local { last.start.orientation } else { DQuat::IDENTITY };
        Some(Gizmo { mode, origin: middle.as_vec3(), orientation })
    }
}

impl Drag {
    fn write(&self, view: &View, out: &mut Output, motion: Motion) {
        let verb = TOOLS
            .iter()
            .find(|(mode, ..)| *mode == Some(self.gizmo.mode))
            .map_or("", |(_, title, ..)| title);
        let names: Vec<_> = self.nodes.iter().map(|node| node.name.clone()).collect();
        view.edit(out, step_name(verb, &names), |draft| {
            (self.nodes.iter())
                .try_for_each(|node| draft.set_transform(&node.name, &self.moved(node, motion)))
        });
    }

    /// The node's own transform after `motion`.
    fn moved(&self, node: &DraggedNode, motion: Motion) -> NodeTransform {
        let mut world = node.start;
        match motion {
            Motion::Shift(shift) => world.position += shift,
            Motion::Turn(axis, degrees) => {
                let turn = DQuat::from_axis_angle(axis, degrees.to_radians());
                let arm = node.seen - self.gizmo.origin.as_dvec3();
                world.position += turn * arm - arm;
                world.orientation = turn * world.orientation;
            }
            Motion::Scale(factors) => {
                let (factors, axes) = ((factors * 1000.0).round() / 1000.0, self.gizmo.orientation);
                let arm = node.seen - self.gizmo.origin.as_dvec3();
                world.position += axes * (factors * (axes.inverse() * arm)) - arm;
                world.scale *= factors;
            }
        }
        let (old, mut new) = (node.frame.local_of(&node.start), node.frame.local_of(&world));
        // Whole millimetres of the world keep the file readable.
        let per_unit = 10_f64.powf((1000.0 * node.frame.scale.abs().max_element()).log10().ceil());
        new.position = old.position + ((new.position - old.position) * per_unit).round() / per_unit;
        new
    }
}

fn selected(view: &View, scene: &Scene) -> Vec<DraggedNode> {
    let Some(assembly) = scene.assembly() else { return Vec::new() };
    let hold = |index: usize| {
        let placed = &assembly.layout.nodes()[index];
        Some(DraggedNode {
            name: assembly.object.nodes[index].name.clone(),
            frame: placed.frame,
            start: placed.world,
            seen: scene.node_transform(index)?.translation.as_dvec3(),
        })
    };
    view.state.selected_roots(&assembly.object).into_iter().filter_map(hold).collect()
}
