//! The Nodes panel: the open object's node tree.

use std::collections::BTreeSet;

use egui::{
    DragAndDrop, Frame, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, vec2,
};
use erdwerk_object::{KeyPath, Object};
use erdwerk_ogre::AssetKind;

use super::message::{Message, Output};
use super::node_commands::{ADD, COPY, DELETE, DUPLICATE, FLIP, HIDE, MIRROR, PASTE, RENAME};
use super::placing::{Dragged, assign, place_mesh};
use super::view::{Open, View, step_name};
use crate::shell::{badge, command_buttons, command_items, run_command};
use crate::theme::{Colours, ROUNDING, ROW_HEIGHT};
use crate::widgets::{self, Icon, ListRow, announce, symbols};

const INDENT: f32 = 12.0;
/// Deeper nodes are indented no further, so that their names stay readable.
const DEEPEST_INDENT: usize = 8;

/// The selected nodes are being dragged.
struct DraggedNodes;

#[derive(Default)]
pub(crate) struct Tree {
    folded: BTreeSet<String>,
    /// The node that was active in the last frame, so that the tree scrolls when that changes.
    followed: Option<String>,
}

struct Line {
    node: usize,
    depth: usize,
    has_children: bool,
}

impl Tree {
    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        let Some(open) = view.open() else {
            return widgets::empty_state(
                ui,
                Icon::ListTree,
                "The open object's parts are listed here.",
            );
        };
        Frame::new().inner_margin(vec2(6.0, 4.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                command_buttons(ui, &[ADD, DUPLICATE, MIRROR, COPY, PASTE, DELETE]);
            });
        });
        let active = view.state.selection.last().cloned();
        let follow = std::mem::replace(&mut self.followed, active.clone()) != active;
        if follow && let Some((active, _)) = view.state.active(&open.object) {
            let object = &open.object;
            self.folded.retain(|name| {
                object
                    .node(name)
                    .is_some_and(|node| node == active || !object.is_within(active, node))
            });
        }
        let lines = self.lines(&open.object);
        let problems = view.problems(&open.document);

        ui.add_space(-4.0);
        ScrollArea::vertical().auto_shrink(false).content_margin(vec2(6.0, 0.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for line in &lines {
                let name = &open.object.nodes[line.node].name;
                let node = KeyPath::node(name);
                let own = problems.iter().filter(|(path, _)| path.keys().starts_with(node.keys()));
                let badge = badge(ui, own.map(|(_, problem)| *problem));
                let row = ui
                    .push_id(line.node, |ui| self.row(ui, view, out, &open.object, line, badge))
                    .inner;
                if follow && active.as_ref() == Some(name) {
                    row.scroll_to_me(None);
                }
                click(&row, view, out, &open.object, &lines, line.node);
                drop_on(ui, &row, view, out, &open, Some(line.node));
            }
            let rest = vec2(ui.available_width(), ui.available_height().max(ROW_HEIGHT));
            let rest = ui.allocate_response(rest, Sense::click());
            announce(&rest, egui::Role::Button, "Top level");
            if rest.clicked() {
                out.send(Message::Select(Vec::new()));
            }
            drop_on(ui, &rest, view, out, &open, None);
        });
    }

    /// The unfolded nodes, each below its parent.
    fn lines(&self, object: &Object) -> Vec<Line> {
        let count = object.nodes.len();
        let mut children = vec![Vec::new(); count];
        let mut roots = Vec::new();
        for (index, node) in object.nodes.iter().enumerate() {
            // Nodes in a cycle of parents are listed at the top, where they can be dragged out of it.
            match node.parent.as_ref().and_then(|name| object.node(name)) {
                Some(parent) if !object.is_within(parent, index) => children[parent].push(index),
                _ => roots.push(index),
            }
        }
        let mut waiting: Vec<_> = roots.into_iter().rev().map(|node| (node, 0)).collect();
        let mut lines = Vec::new();
        while let Some((node, depth)) = waiting.pop() {
            lines.push(Line { node, depth, has_children: !children[node].is_empty() });
            if !self.folded.contains(&object.nodes[node].name) {
                waiting.extend(children[node].iter().rev().map(|&child| (child, depth + 1)));
            }
        }
        lines
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        view: &View,
        out: &mut Output,
        object: &Object,
        line: &Line,
        badge: Option<(Icon, egui::Color32)>,
    ) -> Response {
        let node = &object.nodes[line.node];
        let hidden = view.state.hidden.contains(&node.name);
        let role = node
            .role
            .map(|role| role.to_string())
            .filter(|role| *role != node.name)
            .unwrap_or_default();
        let indent = line.depth.min(DEEPEST_INDENT) as f32 * INDENT;
        let row = ListRow::new(&node.name)
            .name(&format!("Node {}", node.name))
            .icon(symbols::of_node(node))
            .detail(&role)
            .badge(badge)
            .selected(view.state.is_selected(&node.name))
            .dimmed(hidden)
            .margins(indent + 11.0, 17.0)
            .draggable()
            .show(ui);

        let mut switch = |x: f32, symbol: Icon, verb: &str, faint: bool| {
            let area =
                Rect::from_center_size(egui::pos2(x, row.rect.center().y), vec2(16.0, ROW_HEIGHT));
            let colour = Colours::of(ui).weak.gamma_multiply(if faint { 0.35 } else { 1.0 });
            let button =
                egui::Button::new(widgets::icon(symbol).size(13.0).color(colour)).frame(false);
            let mut inside = ui.new_child(UiBuilder::new().max_rect(area).id_salt(x.to_bits()));
            inside.add(button).accessible_name(format!("{verb} {}", node.name)).clicked()
        };
        let flipped = |set: &BTreeSet<String>| set ^ &BTreeSet::from([node.name.clone()]);
        let (symbol, verb) = if self.folded.contains(&node.name) {
            (Icon::ChevronRight, "Unfold")
        } else {
            (Icon::ChevronDown, "Fold")
        };
        if line.has_children && switch(row.rect.left() + indent + 10.0, symbol, verb, false) {
            self.folded = flipped(&self.folded);
        }
        let (symbol, verb) = if hidden { (Icon::EyeOff, "Unhide") } else { (Icon::Eye, "Hide") };
        if switch(row.rect.right() - 11.0, symbol, verb, !hidden && !row.contains_pointer()) {
            out.send(Message::Hide(flipped(&view.state.hidden)));
        }
        row
    }
}

fn click(
    row: &Response,
    view: &View,
    out: &mut Output,
    object: &Object,
    lines: &[Line],
    node: usize,
) {
    let name = &object.nodes[node].name;
    let modifiers = widgets::click_modifiers(&row.ctx);
    let line_of = |node: usize| lines.iter().position(|line| line.node == node);
    let anchor = view.state.selection.first().and_then(|first| line_of(object.node(first)?));
    if row.double_clicked() && modifiers.is_none() && view.state.is_selected(name) {
        run_command(&row.ctx, RENAME);
    } else if row.clicked() && modifiers.command {
        out.send(Message::Select(view.state.toggled(name)));
    } else if row.clicked()
        && modifiers.shift
        && let (Some(from), Some(to)) = (anchor, line_of(node))
    {
        let mut run: Vec<_> = lines[from.min(to)..=from.max(to)]
            .iter()
            .map(|line| object.nodes[line.node].name.clone())
            .collect();
        if to < from {
            run.reverse();
        }
        out.send(Message::Select(run));
    } else if row.clicked()
        || (!view.state.is_selected(name) && (row.secondary_clicked() || row.drag_started()))
    {
        out.send(Message::Select(vec![name.clone()]));
    }
    row.dnd_set_drag_payload(DraggedNodes);
    row.context_menu(|ui| {
        command_items(ui, &[ADD, RENAME, DUPLICATE, MIRROR, FLIP, COPY, PASTE, HIDE, DELETE])
    });
}

/// Takes nodes or an asset that are dropped on a node, or on the top level.
fn drop_on(
    ui: &Ui,
    target: &Response,
    view: &View,
    out: &mut Output,
    open: &Open,
    node: Option<usize>,
) {
    if !target.contains_pointer() {
        return;
    }
    let object = &open.object;
    let moved = view.state.selected_roots(object);
    let would_loop =
        node.is_some_and(|node| moved.iter().any(|&root| object.is_within(node, root)));
    let takes_nodes = DragAndDrop::has_payload_of_type::<DraggedNodes>(ui) && !would_loop;
    let asset = DragAndDrop::payload::<Dragged>(ui)
        .filter(|asset| node.is_some() || asset.kind == AssetKind::Mesh);
    if !takes_nodes && asset.is_none() {
        return;
    }
    let outline = target.rect.with_max_y(target.rect.top() + ROW_HEIGHT);
    ui.painter().rect_stroke(outline, ROUNDING, (1.0, Colours::of(ui).accent), StrokeKind::Inside);
    if !ui.input(|input| input.pointer.any_released()) {
        return;
    }
    let parent = node.map(|node| object.nodes[node].name.as_str());
    match (asset, parent) {
        (Some(asset), Some(node)) => assign(view, out, &asset, &[node]),
        (Some(asset), None) => {
            place_mesh(view, out, &asset.asset, None);
        }
        (None, _) => {
            let names: Vec<_> = moved.iter().map(|&node| object.nodes[node].name.clone()).collect();
            let assets = view.catalogue.assets();
            view.edit(out, step_name("Reparent", &names), |draft| {
                names.iter().try_for_each(|name| draft.reparent(name, parent, None, assets))
            });
        }
    }
}
