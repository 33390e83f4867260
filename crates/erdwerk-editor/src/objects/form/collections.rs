//! The controls for lists and mappings.

use egui::{Button, Label, RichText, Ui};
use erdwerk_object::{Field, Indexed, Kind, Names};
use serde_json::Value;

use super::values::why_empty;
use super::{Form, Slot};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{Icon, Picker, cell, icon, icon_button};

const INDEX_COLUMN: f32 = 44.0;

impl Form<'_, '_> {
    pub(super) fn list(&mut self, ui: &mut Ui, slot: &Slot, item: Kind) {
        match item {
            Kind::Record(fields) => self.records(ui, slot, fields),
            Kind::Name(Names::TypeState) => {
                let states = self.choices(Names::TypeState).names;
                let options =
                    states.into_iter().map(|state| (Value::from(&*state), state, String::new()));
                // Left out, the list has all states; and `idle` always exists.
                let written = self.document.get(&slot.path);
                self.switches(ui, slot, written, options.collect(), |value| value == "idle");
            }
            Kind::Name(names) => self.words(ui, slot, names),
            _ => {
                let submeshes =
                    self.model().map(|model| model.mesh().submeshes()).unwrap_or_default();
                let options = submeshes.iter().enumerate().map(|(index, submesh)| {
                    let name = submesh.name.as_ref().unwrap_or(&submesh.material);
                    (
                        Value::from(index),
                        index.to_string(),
                        format!("{name}, {} triangles", submesh.triangle_count),
                    )
                });
                let options = options.collect();
                self.switches(ui, slot, self.document.get(&slot.path), options, |_| false);
            }
        }
    }

    /// A switch for each option: its value, text and tooltip. If nothing is `written`, all are on.
    fn switches(
        &mut self,
        ui: &mut Ui,
        slot: &Slot,
        written: Option<Value>,
        mut options: Vec<(Value, String, String)>,
        always_on: impl Fn(&Value) -> bool,
    ) {
        let all = || options.iter().map(|(value, ..)| value.clone()).collect();
        let on: Vec<Value> = written.and_then(|list| list.as_array().cloned()).unwrap_or_else(all);
        for stray in on
            .iter()
            .filter(|value| !options.iter().any(|option| option.0 == **value))
            .collect::<Vec<_>>()
        {
            options.push((stray.clone(), text_of(stray), "This does not exist.".to_owned()));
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
                    self.set(
                        slot,
                        others.chain((!is_on).then_some(value)).cloned().collect::<Value>(),
                    );
                }
            }
        });
    }

    /// Each word as a chip that a click removes.
    fn words(&mut self, ui: &mut Ui, slot: &Slot, names: Names) {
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
                    self.unset(&gone);
                }
            }
            let name = format!("Add to {}", slot.name);
            if let Some(word) = self.choose(ui, Picker::adding(&name), names, |word| {
                !words.iter().any(|old| old == word)
            }) {
                self.append(slot, word.into());
            }
            if slot.value.is_null() && slot.optional {
                ui.weak("Any");
            }
        });
    }

    /// A table with a line for each key.
    pub(super) fn map(&mut self, ui: &mut Ui, slot: &Slot, keys: Names, kind: Kind) {
        let entries = slot.value.as_object().cloned().unwrap_or_default();
        let usable = ui.available_width() - ROW_HEIGHT - 2.0 * ui.spacing().item_spacing.x;
        for key in entries.keys() {
            let entry = slot.child(key, key, kind);
            ui.push_id(key, |ui| {
                ui.horizontal(|ui| {
                    cell(ui, usable * 0.42, |ui| {
                        ui.add_space(8.0);
                        ui.add(Label::new(RichText::new(key).weak()).truncate());
                    });
                    cell(ui, usable * 0.58, |ui| self.control(ui, &entry));
                    self.remove_button(ui, slot, &entry, key);
                });
            });
        }
        let name = format!("Add to {}", slot.name);
        if let Some(key) =
            self.choose(ui, Picker::adding(&name), keys, |key| !entries.contains_key(key))
        {
            let entry = slot.child(&key, &key, kind);
            if let Some(value) = self.first_value(kind, &key) {
                self.set(&entry, value);
            }
        }
    }

    /// A table with a column for each field.
    fn records(&mut self, ui: &mut Ui, slot: &Slot, fields: &'static [Field]) {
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
                    let heading = RichText::new(format!(" {}", field.label())).small().weak();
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
                        cell(ui, width(field), |ui| self.control(ui, &row.field(field)));
                    }
                    self.remove_button(ui, slot, &row, &label);
                });
            });
        }
        // A new row begins with the choice of what it is about.
        let Some((first, Kind::Name(names))) = fields.first().map(|field| (field, field.kind))
        else {
            return;
        };
        if let Some(chosen) =
            self.choose(ui, Picker::adding(&format!("Add to {}", slot.name)), names, |_| true)
        {
            let mut row = serde_json::json!({ first.name: chosen });
            for field in fields {
                if let Kind::Index(indexed) = field.kind {
                    row[field.name] = self.least_used(slot, field, indexed).into();
                }
            }
            self.append(slot, row);
        }
    }

    fn least_used(&self, table: &Slot, column: &Field, indexed: Indexed) -> u32 {
        let rows = table.value.as_array().map(Vec::as_slice).unwrap_or_default();
        let uses = |&index: &u32| {
            rows.iter()
                .filter(|row| row[column.name].as_u64().unwrap_or(0) == u64::from(index))
                .count()
        };
        (0..self.count(indexed)).min_by_key(uses).unwrap_or(0)
    }

    fn remove_button(&mut self, ui: &mut Ui, table: &Slot, entry: &Slot, label: &str) {
        if icon_button(ui, Icon::X, &format!("Remove {label} from {}", table.name)).clicked() {
            let size = table
                .value
                .as_array()
                .map(Vec::len)
                .or(table.value.as_object().map(|map| map.len()));
            // The last entry takes its empty table with it.
            self.unset(&Slot {
                path: if size == Some(1) { &table.path } else { &entry.path }.clone(),
                ..entry.clone()
            });
        }
    }

    /// A legal value for a new entry under `key`; if there is none, the user is told why.
    fn first_value(&mut self, kind: Kind, key: &str) -> Option<Value> {
        match kind {
            Kind::Name(names) => {
                let choices = self.choices(names).names;
                // "ScoutDriver" is the likely form of "Scout".
                let first = choices.iter().find(|choice| choice.contains(key)).or(choices.first());
                if first.is_none() {
                    self.desk.session.notices.warn(why_empty(names));
                }
                first.map(|name| name.as_str().into())
            }
            Kind::List(_) => Some(Value::Array(Vec::new())),
            _ => Some(self.object.and_then(|object| object.duration(key)).unwrap_or(1.0).into()),
        }
    }
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
