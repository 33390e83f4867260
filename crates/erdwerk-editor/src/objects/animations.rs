//! The Animations panel: what the selected node plays and looks like in each state.

use egui::{Panel, Ui};
use erdwerk_object::{AnimPhases, Field, KeyPath, Kind, Names, Node, NodeRole};
use serde_json::Value;

use super::form::{Controls, Form, Slot, control};
use super::message::{Message, Output};
use super::view::View;
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{self, Icon, ListRow, Picker, cell, faint, from_right, icon_button, one_line};

const ANIMATIONS: &str = "anim_mapping";
const SPEEDS: &str = "anim_speed";
/// The mappings that give each state one asset, with their labels.
const LOOKS: [(&str, &str); 2] =
    [("material_mapping", "Material"), ("particle_mapping", "Particles")];

const PHASE_COLUMN: f32 = 52.0;
const NUMBER_COLUMN: f32 = 58.0;

/// Whether this panel, and not the Node panel, edits this field of a node.
pub(crate) fn edits(field: &str) -> bool {
    [ANIMATIONS, SPEEDS].contains(&field) || LOOKS.iter().any(|(name, _)| *name == field)
}

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output) {
    let open = view.open();
    let node = open.as_ref().and_then(|open| {
        let body = || Some(&open.object.nodes[open.object.node_with_role(NodeRole::Body)?]);
        view.state.active(&open.object).map(|(_, node)| node).or_else(body)
    });
    let (Some(open), Some(node)) = (&open, node) else {
        return widgets::empty_state(
            ui,
            Icon::Clapperboard,
            "Select a node to map its animations.",
        );
    };
    let mut form = Form::new(view, &open.document);
    (form.controls.object, form.controls.node) = (Some(&*open.object), Some(node));
    let table = form.table(KeyPath::node(&node.name), "", Node::FIELDS);

    let side = Panel::left("states").exact_size(128.0).resizable(false).frame(egui::Frame::NONE);
    side.show(ui, |ui| states(ui, view, out, &open.object.anim_states, &table.value));
    let state = view.state.preview.state();
    ui.push_id((&node.name, state), |ui| {
        egui::ScrollArea::both().auto_shrink(false).content_margin(8).show(ui, |ui| {
            if phases(ui, &mut form.controls, &table, node, state) == Some(true) {
                out.send(Message::PlayState(state.to_owned()));
            }
            ui.add_space(2.0);
            looks(ui, &mut form.controls, &table, state);
            unused_speeds(ui, &mut form.controls, &table, node);
            form.problems_where(ui, |path| {
                path.keys()
                    .strip_prefix(table.path.keys())
                    .and_then(<[_]>::first)
                    .is_some_and(|field| edits(field))
            });
        });
    });
    form.finish(out);
}

/// The object's states, and any others that the node maps by mistake.
fn states(ui: &mut Ui, view: &View, out: &mut Output, states: &[String], node: &Value) {
    let fields = [ANIMATIONS, LOOKS[0].0, LOOKS[1].0];
    let mapped: Vec<_> = fields
        .iter()
        .filter_map(|field| node[field].as_object())
        .flat_map(|map| map.keys())
        .collect();
    let unknown: std::collections::BTreeSet<_> =
        mapped.iter().copied().filter(|state| !states.contains(state)).collect();
    egui::ScrollArea::vertical().auto_shrink(false).content_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for state in states.iter().chain(unknown) {
            let name = format!("State {state}");
            let row = ListRow::new(state)
                .name(&name)
                .badge(
                    mapped.contains(&state).then_some((Icon::Clapperboard, Colours::of(ui).accent)),
                )
                .selected(view.state.preview.state() == state);
            if row.show(ui).clicked() {
                out.send(Message::PlayState(state.clone()));
            }
        }
    });
}

/// One of the node's mappings, and the kind of its values.
fn mapping(table: &Slot, name: &str) -> Option<(Slot, Kind)> {
    let slot = table.field(Field::find(Node::FIELDS, name)?);
    let kind = slot.kind.child("")?;
    Some((slot, kind))
}

/// Returns whether an animation was added.
fn phases(
    ui: &mut Ui,
    controls: &mut Controls,
    table: &Slot,
    node: &Node,
    state: &str,
) -> Option<bool> {
    let mut was_added = false;
    let (all, kind) = mapping(table, ANIMATIONS)?;
    let of_state = Slot { name: state.to_owned(), ..all.child(state, state, kind) };
    let gaps = 6.0 * ui.spacing().item_spacing.x;
    let name_column =
        (ui.available_width() - PHASE_COLUMN - 3.0 * NUMBER_COLUMN - ROW_HEIGHT - gaps)
            .clamp(140.0, 320.0);
    ui.horizontal(|ui| {
        let title = widgets::strong(format!("{} while “{state}”", node.name));
        cell(ui, PHASE_COLUMN + name_column + ui.spacing().item_spacing.x, |ui| {
            one_line(ui, title)
        });
        for heading in ["Weight", "Chance", "Speed"] {
            cell(ui, NUMBER_COLUMN, |ui| ui.label(faint(heading)));
        }
    });
    for field in AnimPhases::FIELDS {
        let phase = of_state.field(field);
        let weights = phase.value.as_object().cloned().unwrap_or_default();
        let total: f64 = weights.values().filter_map(Value::as_f64).sum();
        let label = |ui: &mut Ui, shown: bool| {
            cell(ui, PHASE_COLUMN, |ui| {
                shown.then(|| ui.label(field.label()).on_hover_text(field.help))
            });
        };
        for (index, (animation, weight)) in weights.iter().enumerate() {
            let entry = phase.child(animation, animation, phase.kind.child("")?);
            ui.push_id((field.name, animation), |ui| {
                ui.horizontal(|ui| {
                    label(ui, index == 0);
                    cell(ui, name_column, |ui| {
                        if index + 1 == weights.len() {
                            from_right(ui, |ui| {
                                was_added |= add_button(ui, controls, &phase);
                                cell(ui, ui.available_width(), |ui| one_line(ui, animation));
                            });
                        } else {
                            one_line(ui, animation);
                        }
                    });
                    cell(ui, NUMBER_COLUMN, |ui| {
                        control(
                            ui,
                            controls,
                            &Slot { name: format!("Weight of {}", entry.name), ..entry.clone() },
                        )
                    });
                    let chance = if total > 0.0 {
                        100.0 * weight.as_f64().unwrap_or(0.0) / total
                    } else {
                        0.0
                    };
                    cell(ui, NUMBER_COLUMN, |ui| ui.label(format!("{chance:.0} %")));
                    cell(ui, NUMBER_COLUMN, |ui| speed(ui, controls, table, animation));
                    if icon_button(ui, Icon::X, &format!("Remove {}", entry.name)).clicked() {
                        // Tables that this leaves empty go too.
                        let holds_more =
                            |slot: &&Slot| slot.value.as_object().is_some_and(|map| map.len() > 1);
                        let chain = [&entry, &phase, &of_state, &all];
                        let gone = chain
                            .windows(2)
                            .find(|pair| holds_more(&pair[1]))
                            .map_or(&all, |pair| pair[0]);
                        controls.unset(&Slot { path: gone.path.clone(), ..entry.clone() });
                    }
                });
            });
        }
        if weights.is_empty() {
            ui.horizontal(|ui| {
                label(ui, true);
                was_added |= add_button(ui, controls, &phase);
            });
        }
    }
    Some(was_added)
}

fn add_button(ui: &mut Ui, controls: &mut Controls, phase: &Slot) -> bool {
    let name = format!("Add to {}", phase.name);
    let is_new = |animation: &str| phase.value[animation].is_null();
    let chosen = controls.choose(ui, Picker::adding(&name), Names::Animation, is_new);
    chosen
        .map(|animation| controls.set(&phase.child(&animation, &animation, Kind::Flag), 1))
        .is_some()
}

fn speed(ui: &mut Ui, controls: &mut Controls, table: &Slot, animation: &str) -> Option<Slot> {
    let (speeds, kind) = mapping(table, SPEEDS)?;
    let slot = speeds.child(animation, animation, kind);
    let value = if slot.value.is_null() { 1.0.into() } else { slot.value.clone() };
    let slot = Slot { name: format!("Speed of {animation}"), unit: "×", value, ..slot };
    control(ui, controls, &slot);
    Some(slot)
}

fn looks(ui: &mut Ui, controls: &mut Controls, table: &Slot, state: &str) {
    let width =
        ((ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 2.0 - PHASE_COLUMN - 2.0)
            .clamp(140.0, 260.0);
    ui.horizontal(|ui| {
        for (field, label) in LOOKS {
            let Some((all, kind)) = mapping(table, field) else { continue };
            let slot = Slot {
                name: format!("{label} of {state}"),
                optional: true,
                ..all.child(state, state, kind)
            };
            cell(ui, PHASE_COLUMN, |ui| ui.label(label));
            cell(ui, width, |ui| control(ui, controls, &slot));
        }
    });
}

/// Speeds of animations that no state plays, which would otherwise be out of reach.
fn unused_speeds(ui: &mut Ui, controls: &mut Controls, table: &Slot, node: &Node) {
    let is_played = |name: &str| {
        node.anim_mapping.values().any(|phases| {
            [&phases.start, &phases.middle, &phases.end].iter().any(|list| list.contains_key(name))
        })
    };
    for animation in node.anim_speed.keys().filter(|name| !is_played(name)) {
        ui.horizontal(|ui| {
            ui.weak(format!("Speed of {animation}, which no state plays"));
            let slot = cell(ui, NUMBER_COLUMN, |ui| speed(ui, controls, table, animation));
            if icon_button(ui, Icon::X, &format!("Remove the speed of {animation}")).clicked()
                && let Some(slot) = slot
            {
                controls.unset(&slot);
            }
        });
    }
}
