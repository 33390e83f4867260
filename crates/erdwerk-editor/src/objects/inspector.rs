//! The Node panel: the fields of the selected nodes.

use egui::Ui;
use erdwerk_object::{Field, KeyPath, Node};
use erdwerk_project::objects::Assembly;
use serde_json::Value;

use super::configuration::heading;

use super::form::{Change, Form, axes};
use super::layout::ANIMATIONS;
use super::message::{Message, Output};
use super::node_commands::{CENTRE_PIVOT, STAND, UNPACK};
use super::picking::Picking;
use super::view::{Open, View};
use super::{animations, placing, reshape};
use crate::shell::{Request, run_command};
use crate::widgets::{self, Icon, Row, symbols};

/// What is changed most, and so stands above the groups.
const FIRST: [&str; 3] = ["name", "role", "mesh"];
/// What differs from node to node, and so changes only in the active one of several.
const INDIVIDUAL: [&str; 3] = ["name", "role", "position"];

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, assembly: Option<&Assembly>) {
    let open = view.open();
    let Some((open, (index, node))) =
        open.as_ref().and_then(|open| Some((open, view.state.active(&open.object)?)))
    else {
        return widgets::empty_state(
            ui,
            Icon::MousePointerClick,
            "Click a part in the viewport or in the node tree.",
        );
    };
    widgets::scroll(ui, |ui| {
        let others = view.state.selection.len() - 1;
        let title =
            if others > 0 { format!("{} and {others} more", node.name) } else { node.name.clone() };
        heading(ui, symbols::of_node(node), &title, |ui| revert_button(ui, view, out, open, node));
        if others > 0 {
            ui.weak("Changes go to all, except name and role.");
        }
        let mut form = Form::new(view, &open.document);
        let controls = &mut form.controls;
        (controls.object, controls.node, controls.assembly) =
            (Some(&*open.object), Some(node), assembly);
        let table = form.table(KeyPath::node(&node.name), "", Node::FIELDS);
        let is_unknown = |key: &String| Field::find(Node::FIELDS, key).is_none();
        form.problems_where(ui, |path| {
            path.keys()
                .strip_prefix(table.path.keys())
                .is_some_and(|rest| rest.first().is_none_or(is_unknown))
        });
        ui.push_id((&open.id, index), |ui| {
            let is_in =
                |field: &Field, group: &str| field.group == group && !FIRST.contains(&field.name);
            form.rows(ui, &table, |field| FIRST.contains(&field.name));
            form.sections(ui, &table, |field| is_in(field, "Place"), &mut |ui, field| match field
                .name
            {
                "position" => {
                    shortcuts(ui, &[(Picking::Place.title(), "Place by clicking"), (STAND, STAND)])
                }
                "orientation" => quarter_turns(ui, view, out),
                _ => size(ui, view, out, assembly, index),
            });
            widgets::section(ui, "Attachment", false, |ui| {
                form.rows(ui, &table, |field| is_in(field, "General"));
                shortcuts(ui, &[(Picking::Bone.title(), "Pick a bone")]);
            });
            let is_rest = |field: &Field| {
                !matches!(field.group, "General" | "Place")
                    && is_in(field, field.group)
                    && !animations::edits(field.name)
            };
            form.sections(ui, &table, is_rest, &mut |ui, field| {
                if node.mesh.is_some() {
                    mesh_shortcuts(ui, field.name);
                }
            });
        });
        if let Some(change) = form.into_changes(out).pop() {
            apply(view, out, open, node, &change);
        }
        if widgets::button(ui, Icon::Clapperboard, "Animations, materials and particles").clicked()
        {
            out.request(Request::Raise(ANIMATIONS));
        }
    });
}

/// For a node that a variant inherits and has changed.
fn revert_button(ui: &mut Ui, view: &View, out: &mut Output, open: &Open, node: &Node) {
    let (document, path) = (&open.document, KeyPath::node(&node.name));
    let Some(parent) = document
        .parent()
        .filter(|_| document.inherited(&path).is_some() && document.decides(&path))
    else {
        return;
    };
    let button = widgets::button(ui, Icon::RotateCcw, "Revert");
    if button.on_hover_text(format!("Makes the node what it is in {}.", parent.id())).clicked() {
        view.edit(out, format!("Revert {}", node.name), |draft| draft.revert(&path));
    }
}

fn mesh_shortcuts(ui: &mut Ui, field: &str) {
    let (pick, split) = (Picking::Submeshes.title(), Picking::Split.title());
    let buttons: &[_] = match field {
        "submeshes" => {
            &[(pick, "Pick parts"), (split, "Split one off"), (UNPACK, "A node for each part")]
        }
        "cuts" => &[(Picking::Faces.title(), "Split by part or box")],
        "pivot" => &[(Picking::Pivot.title(), "Pick the pivot"), (CENTRE_PIVOT, "Centre it")],
        _ => return,
    };
    shortcuts(ui, buttons);
}

/// Small buttons that run commands, each given by its title and a shorter text.
fn shortcuts(ui: &mut Ui, buttons: &[(&str, &str)]) {
    ui.horizontal_wrapped(|ui| {
        for (title, text) in buttons {
            if ui.button(egui::RichText::new(*text).small()).on_hover_text(*title).clicked() {
                run_command(ui, title);
            }
        }
    });
}

/// Meshes from other games often face another way, or lie on their side.
fn quarter_turns(ui: &mut Ui, view: &View, out: &mut Output) {
    ui.horizontal(|ui| {
        for (name, axis) in ["X", "Y", "Z"].into_iter().zip(glam::DVec3::AXES) {
            let button = ui.button(egui::RichText::new(format!("Turn 90° about {name}")).small());
            if button.on_hover_text("About the world's axis").clicked() {
                reshape::turn(
                    view,
                    out,
                    glam::DQuat::from_axis_angle(axis, std::f64::consts::FRAC_PI_2),
                );
            }
        }
    });
}

/// The mesh's measures in the world. Changing one scales it evenly.
fn size(ui: &mut Ui, view: &View, out: &mut Output, assembly: Option<&Assembly>, node: usize) {
    let bounds = assembly.and_then(|assembly| assembly.layout.nodes().get(node)?.bounds);
    let Some(size) = bounds.map(|bounds| (bounds.max - bounds.min).to_array()) else { return };
    let row = Row::new("Size")
        .help("Its measures in the world. Changing one scales the node evenly.")
        .stacked(true);
    let changed = row
        .show(ui, |ui| axes(ui, "Size", size, |number| number.unit("m").range(0.001..=1e6)))
        .inner;
    let factors =
        changed.into_iter().flat_map(|new| new.into_iter().zip(size)).map(|(new, old)| new / old);
    if let (Some(factor), Some(assembly)) =
        (factors.into_iter().find(|factor| *factor != 1.0 && factor.is_finite()), assembly)
    {
        reshape::resize(view, out, &view.state.selection, &assembly.object, factor);
        if !ui.input(|input| input.pointer.any_down()) {
            out.send(Message::Reframe);
        }
    }
}

fn apply(view: &View, out: &mut Output, open: &Open, active: &Node, change: &Change) {
    let [_, _, field, rest @ ..] = change.path.keys() else { return };
    let position = change.value().and_then(|value| serde_json::from_value(value.clone()).ok());
    if let ("position", [_, _, ..], Some(position), Some(index)) =
        (field.as_str(), &view.state.selection[..], position, open.object.node(&active.name))
    {
        return reshape::move_along(view, out, index, position);
    }
    let nodes = if INDIVIDUAL.contains(&field.as_str()) {
        vec![active.name.clone()]
    } else {
        view.state.selection.clone()
    };
    let (assets, text) = (view.catalogue.assets(), change.value().and_then(Value::as_str));

    // Reverted, a parent or a bone is the inherited one, and not none.
    let is_inherited_again =
        change.is_revert() && open.document.inherited(&change.path.prefix(2)).is_some();

    view.edit(out, format!("{} of {}", change.name, active.name), |draft| {
        nodes.iter().try_for_each(|name| match field.as_str() {
            "mesh" if let Some(mesh) = text => {
                placing::give_mesh(draft, &open.object, name, mesh, assets)
            }
            // The part stays where it is.
            "parent" if !is_inherited_again => draft.reparent(name, text, None, assets),
            "bone" if !is_inherited_again => {
                let parent = open
                    .object
                    .node(name)
                    .and_then(|node| open.object.nodes[node].parent.as_deref());
                draft.reparent(name, parent, text, assets)
            }
            _ => change.make(
                draft,
                &KeyPath::new(
                    ["node", name, field].into_iter().chain(rest.iter().map(String::as_str)),
                ),
            ),
        })
    });
    if let ("name", Some(new), [others @ .., _]) = (field.as_str(), text, &view.state.selection[..])
    {
        out.send(Message::Select([others, &[new.to_owned()]].concat()));
    }
}
