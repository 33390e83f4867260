//! The checklist of the nodes that the configuration asks for.

use egui::{Button, Label, RichText, Ui};
use erdwerk_object::{KeyPath, NodeRole, Object};

use super::message::{Message, Output};
use super::view::View;
use crate::theme::Colours;
use crate::widgets::{self, Icon, icon};

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output) {
    let Some(open) = view.open() else {
        return widgets::empty_state(
            ui,
            Icon::ListChecks,
            "An object's configuration decides which nodes it needs.",
        );
    };
    let (object, colours) = (&*open.object, Colours::of(ui));
    let roles = view.definitions().roles(object);
    widgets::scroll(ui, |ui| {
        ui.horizontal(|ui| {
            let (missing, required) = (roles.missing.len(), roles.required.len());
            if missing == 0 {
                ui.label(RichText::new("All required nodes are placed.").color(colours.good));
                return;
            }
            ui.label(
                RichText::new(format!("{missing} of {required} are missing."))
                    .color(colours.warning),
            );
            if missing > 1 && widgets::primary_button(ui, "Add all missing").clicked() {
                add(view, out, &roles.missing);
            }
        });
        let surplus = object.nodes.iter().filter_map(|node| Some((node, node.role?)));
        for (node, role) in
            surplus.filter(|(_, role)| !roles.unlocked().any(|unlocked| unlocked == *role))
        {
            surplus_row(ui, view, out, &node.name, role);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 5.0;
            let mut chips: Vec<_> = roles.unlocked().collect();
            chips.sort_by_key(|role| !roles.missing.contains(role));
            for role in chips {
                chip(ui, view, out, object, role, roles.required.contains(&role));
            }
        });
    });
}

fn chip(
    ui: &mut Ui,
    view: &View,
    out: &mut Output,
    object: &Object,
    role: NodeRole,
    required: bool,
) {
    let colours = Colours::of(ui);
    let node = object.node_with_role(role).map(|index| &object.nodes[index].name);
    let (symbol, verb) = if node.is_some() { (Icon::Check, "Select") } else { (Icon::Plus, "Add") };
    let (colour, tip) = match node {
        Some(node) => (colours.good, format!("Filled by the node {node}")),
        None if required => (colours.warning, "Required. Click to add it.".into()),
        None => (colours.weak, "Optional. Click to add it.".into()),
    };
    let text = RichText::new(role.to_string()).size(11.5);
    let text = if node.is_some() { text } else { text.color(colour) };
    let button = Button::new((icon(symbol).size(12.0).color(colour), text))
        .gap(3.0)
        .wrap_mode(egui::TextWrapMode::Extend);
    let button = if node.is_some() {
        button
    } else {
        button.fill(colours.panel).stroke((1.0, colour.gamma_multiply(0.6)))
    };
    if ui.add(button).accessible_name(format!("{verb} {role}")).on_hover_text(tip).clicked() {
        match node {
            Some(node) => out.send(Message::Select(vec![node.clone()])),
            None => add(view, out, &[role]),
        }
    }
}

fn add(view: &View, out: &mut Output, roles: &[NodeRole]) {
    let assets = view.catalogue.assets();
    let name = if let [role] = roles {
        format!("Add the node {role}")
    } else {
        "Add the missing nodes".to_owned()
    };
    let added = view
        .edit(out, name, |draft| roles.iter().map(|&role| draft.add_role(role, assets)).collect());
    let added: Vec<String> = added.unwrap_or_default();
    out.send(Message::Select(added.into_iter().take(1).collect()));
}

/// A node whose role a lowered count or a flag has locked again. It stays until the user decides.
fn surplus_row(ui: &mut Ui, view: &View, out: &mut Output, node: &str, role: NodeRole) {
    ui.horizontal_wrapped(|ui| {
        ui.add(Label::new(
            RichText::new(format!("{role} is no longer needed.")).color(Colours::of(ui).error),
        ));
        let keep = ui.button("Keep").accessible_name(format!("Keep {node} as decoration"));
        if keep.on_hover_text(format!("Keeps {node} as decoration, without a role.")).clicked() {
            view.edit(out, format!("Keep {node} as decoration"), |draft| {
                draft.unset(&KeyPath::node(node).join("role"))
            });
        }
        if ui.button("Delete").accessible_name(format!("Delete {node}")).clicked() {
            view.edit(out, format!("Delete {node}"), |draft| draft.remove_node(node));
        }
    });
}
