//! The controls for lists and mappings.

use egui::{Button, RichText, Ui};
use erdwerk_object::{Field, Kind, Names};
use serde_json::Value;

use super::slot::Slot;
use super::values::{Controls, why_empty};
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{Icon, Picker, cell, faint, icon, icon_button, one_line};

const INDEX_COLUMN: f32 = 44.0;

/// The control that fits the slot's kind, filling the available width.
pub(crate) fn control(ui: &mut Ui, controls: &mut Controls, slot: &Slot) {
    match slot.kind {
        Kind::List(item) => list(ui, controls, slot, *item),
        Kind::Map { key, value } => map(ui, controls, slot, key, *value),
        _ => controls.single(ui, slot),
    }
}

fn list(ui: &mut Ui, controls: &mut Controls, slot: &Slot, item: Kind) {
    match item {
        Kind::Record(fields) => records(ui, controls, slot, fields),
        Kind::Name(Names::TypeState) => {
            let states = controls.choices(Names::TypeState).names;
            let options =
                states.into_iter().map(|state| (Value::from(&*state), state, String::new()));
            // Left out, the list has all states; and `idle` always exists.
            let written = controls.document.get(&slot.path);
            switches(ui, controls, slot, written, options.collect(), |value| value == "idle");
        }
        Kind::Name(names) => words(ui, controls, slot, names),
        // Points and boxes of a mesh are chosen in the viewport.
        Kind::Vector(_) | Kind::Tuple(_) => {
            ui.weak(slot.value.as_array().map_or(0, Vec::len).to_string());
        }
        _ => {
            let submeshes =
                controls.model().map(|model| model.mesh().submeshes()).unwrap_or_default();
            let options = submeshes.iter().enumerate().map(|(index, submesh)| {
                let name = submesh.name.as_ref().unwrap_or(&submesh.material);
                (
                    Value::from(index),
                    index.to_string(),
                    format!("{name}, {} triangles", submesh.triangle_count),
                )
            });
            let options = options.collect();
            switches(ui, controls, slot, controls.document.get(&slot.path), options, |_| false);
        }
    }
}

/// A switch for each option: its value, text and tooltip. If nothing is `written`, all are on.
fn switches(
    ui: &mut Ui,
    controls: &mut Controls,
    slot: &Slot,
    written: Option<Value>,
    mut options: Vec<(Value, String, String)>,
    always_on: impl Fn(&Value) -> bool,
) {
    let all = || options.iter().map(|(value, ..)| value.clone()).collect();
    let on: Vec<Value> = written.and_then(|list| list.as_array().cloned()).unwrap_or_else(all);
    for unknown in on
        .iter()
        .filter(|value| !options.iter().any(|option| option.0 == **value))
        .collect::<Vec<_>>()
    {
        options.push((unknown.clone(), text_of(unknown), "This does not exist.".to_owned()));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        if options.is_empty() {
            ui.weak("None");
        }
        for (value, text, tip) in &options {
            let is_on = on.contains(value) || always_on(value);
            let mut switch = ui
                .add(Button::new(text).selected(is_on))
                .accessible_name(format!("{} {text}", slot.name));
            if !tip.is_empty() {
                switch = switch.on_hover_text(tip);
            }
            if switch.clicked() && !always_on(value) {
                let others = on.iter().filter(|other| *other != value);
                controls
                    .set(slot, others.chain((!is_on).then_some(value)).cloned().collect::<Value>());
            }
        }
    });
}

/// Each word as a chip that a click removes.
fn words(ui: &mut Ui, controls: &mut Controls, slot: &Slot, names: Names) {
    let words = slot.value.as_array().cloned().unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        for (index, word) in words.iter().map(text_of).enumerate() {
            let name = format!("Remove {word} from {}", slot.name);
            let chip = Button::new((&word, icon(Icon::X).size(11.0).weak())).gap(4.0);
            // Only a word that is wider than the panel is cut.
            let is_long = word.len() as f32 * 7.0 > ui.max_rect().width();
            let chip = ui.add(if is_long {
                chip.truncate()
            } else {
                chip.wrap_mode(egui::TextWrapMode::Extend)
            });
            if chip.accessible_name(&name).on_hover_text(name).clicked() {
                // An empty list would allow nothing, where no list allows everything.
                let gone = if words.len() == 1 {
                    slot.clone()
                } else {
                    slot.child(&index.to_string(), &word, Kind::Flag)
                };
                controls.unset(&gone);
            }
        }
        let name = format!("Add to {}", slot.name);
        if let Some(word) = controls
            .choose(ui, Picker::adding(&name), names, |word| !words.iter().any(|old| old == word))
        {
            controls.append(slot, word.into());
        }
        if slot.value.is_null() && slot.optional {
            ui.weak("Any");
        }
    });
}

/// A table with a line for each key.
fn map(ui: &mut Ui, controls: &mut Controls, slot: &Slot, keys: Names, kind: Kind) {
    let entries = slot.value.as_object().cloned().unwrap_or_default();
    let usable = ui.available_width() - ROW_HEIGHT - 2.0 * ui.spacing().item_spacing.x;
    for key in entries.keys() {
        let entry = slot.child(key, key, kind);
        let is_overridden = controls.document.inherited(&slot.path).is_some()
            && controls.document.decides(&entry.path);
        ui.push_id(key, |ui| {
            ui.horizontal(|ui| {
                cell(ui, usable * 0.42, |ui| {
                    ui.add_space(8.0);
                    let colour = if is_overridden {
                        Colours::of(ui).accent
                    } else {
                        ui.visuals().weak_text_color()
                    };
                    one_line(ui, RichText::new(key).color(colour));
                });
                cell(ui, usable * 0.58, |ui| control(ui, controls, &entry));
                remove_button(ui, controls, slot, &entry, key);
            });
        });
    }
    let name = format!("Add to {}", slot.name);
    if let Some(key) =
        controls.choose(ui, Picker::adding(&name), keys, |key| !entries.contains_key(key))
    {
        let entry = slot.child(&key, &key, kind);
        if let Some(value) = first_value(controls, kind, &key) {
            controls.set(&entry, value);
        }
    }
}

/// A table with a column for each field.
fn records(ui: &mut Ui, controls: &mut Controls, slot: &Slot, fields: &'static [Field]) {
    let count = slot.value.as_array().map_or(0, Vec::len);
    let is_index = |field: &Field| matches!(field.kind, Kind::Index(_));
    let indices = fields.iter().filter(|field| is_index(field)).count() as f32;
    let gaps = fields.len() as f32 * 3.0;
    let wide = (ui.available_width() - ROW_HEIGHT - gaps - indices * INDEX_COLUMN)
        / (fields.len() as f32 - indices);
    let width = |field: &Field| if is_index(field) { INDEX_COLUMN } else { wide.floor() };
    ui.spacing_mut().item_spacing.x = 3.0;
    if count > 0 {
        ui.horizontal(|ui| {
            for field in fields {
                let heading = faint(format!(" {}", field.label()));
                cell(ui, width(field), |ui| ui.label(heading).on_hover_text(field.help));
            }
        });
        ui.add_space(-6.0);
    }
    for index in 0..count {
        let label = format!("row {}", index + 1);
        let row = slot.child(&index.to_string(), &label, Kind::Record(fields));
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                for field in fields {
                    cell(ui, width(field), |ui| control(ui, controls, &row.field(field)));
                }
                remove_button(ui, controls, slot, &row, &label);
            });
        });
    }
    // A new row begins with the choice of what it is about.
    let Some((first, Kind::Name(names))) = fields.first().map(|field| (field, field.kind)) else {
        return;
    };
    if let Some(chosen) =
        controls.choose(ui, Picker::adding(&format!("Add to {}", slot.name)), names, |_| true)
    {
        let mut row = serde_json::json!({ first.name: chosen });
        for field in fields {
            if let Kind::Index(indexed) = field.kind {
                row[field.name] = least_used(controls, slot, field, indexed).into();
            }
        }
        controls.append(slot, row);
    }
}

fn least_used(controls: &Controls, table: &Slot, column: &Field, indexed: Names) -> u32 {
    let rows = table.value.as_array().map(Vec::as_slice).unwrap_or_default();
    let uses = |&index: &u32| {
        rows.iter().filter(|row| row[column.name].as_u64().unwrap_or(0) == u64::from(index)).count()
    };
    (0..controls.count(indexed)).min_by_key(uses).unwrap_or(0)
}

fn remove_button(ui: &mut Ui, controls: &mut Controls, table: &Slot, entry: &Slot, label: &str) {
    if icon_button(ui, Icon::X, &format!("Remove {label} from {}", table.name)).clicked() {
        let size =
            table.value.as_array().map(Vec::len).or(table.value.as_object().map(|map| map.len()));
        // The last entry takes its empty table with it.
        controls.unset(&Slot {
            path: if size == Some(1) { &table.path } else { &entry.path }.clone(),
            ..entry.clone()
        });
    }
}

/// A legal value for a new entry under `key`; if there is none, the user is told why.
fn first_value(controls: &mut Controls, kind: Kind, key: &str) -> Option<Value> {
    match kind {
        Kind::Name(names) => {
            let choices = controls.choices(names).names;
            // "ScoutDriver" is the likely form of "Scout".
            let first = choices.iter().find(|choice| choice.contains(key)).or(choices.first());
            if first.is_none() {
                controls.warning = Some(why_empty(names));
            }
            first.map(|name| name.as_str().into())
        }
        Kind::List(_) => Some(Value::Array(Vec::new())),
        _ => Some(controls.object.and_then(|object| object.duration(key)).unwrap_or(1.0).into()),
    }
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
