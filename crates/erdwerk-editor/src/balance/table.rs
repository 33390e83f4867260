//! The Table panel: a row for each object or gun, edited in place.

use std::collections::BTreeSet;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Frame, PopupCloseBehavior, RichText, ScrollArea, Ui, vec2};
use erdwerk_balance::{Column, Row, edit_for};
use erdwerk_object::{DefinitionKind, Definitions, Kind};
use erdwerk_source::wording::count;
use serde_json::Value;

use super::cells;
use super::message::{EXPORT, IMPORT, Message, Output};
use super::state::{RowId, State};
use crate::shell::{Place, Request, command_buttons};
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{self, ListRow, Number, Picker, cell, from_right, matches_search, symbols};

const ID_WIDTH: f32 = 146.0;
const HEADER_HEIGHT: f32 = 34.0;
const GAP: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Panel {
    search: String,
    /// The label of the column that the selected rows are scaled in, and by how many percent.
    scaled: String,
    percent: f64,
}

/// What is shown in this frame.
struct Shown<'a> {
    definitions: &'a Definitions,
    state: &'a State,
    columns: Vec<&'a Column>,
    rows: Vec<&'a RowId>,
    selection: BTreeSet<&'a RowId>,
}

impl Panel {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        definitions: &Definitions,
        state: &State,
        out: &mut Output,
    ) {
        widgets::bar(ui, egui::Panel::top("table tools"), |ui| self.toolbar(ui, state, out));
        let is_shown =
            |(kind, id): &&RowId| *kind == state.kind && matches_search(id, &self.search);
        let shown = Shown {
            definitions,
            state,
            columns: state.chosen_columns().filter(|column| column.is_for(state.kind)).collect(),
            rows: state.order.iter().filter(is_shown).collect(),
            selection: state.selection.iter().collect(),
        };
        widgets::bar(ui, egui::Panel::bottom("table selection"), |ui| {
            self.selection_bar(ui, &shown, out)
        });
        Frame::new().inner_margin(vec2(6.0, 2.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
            ui.spacing_mut().button_padding.x = 2.0;
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                ui.horizontal(|ui| shown.header(ui, out));
                ScrollArea::vertical().auto_shrink([true, false]).show_rows(
                    ui,
                    ROW_HEIGHT,
                    shown.rows.len(),
                    |ui, range| {
                        for at in range {
                            ui.push_id(shown.rows[at], |ui| {
                                ui.horizontal(|ui| shown.row(ui, at, out))
                            });
                        }
                    },
                );
            });
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, state: &State, out: &mut Output) {
        for (kind, title) in [(DefinitionKind::Object, "Objects"), (DefinitionKind::Gun, "Guns")] {
            if ui
                .add(Button::selectable(state.kind == kind, title))
                .accessible_name(format!("Show {kind}s"))
                .clicked()
            {
                out.send(Message::Show(kind));
            }
        }
        ui.separator();
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new("Columns").config(stays_open).ui(ui, |ui| {
            ScrollArea::vertical().max_height(440.0).show(ui, |ui| {
                for column in state.columns.iter().filter(|column| column.is_for(state.kind)) {
                    let mut is_chosen = state.is_chosen(column);
                    if ui.checkbox(&mut is_chosen, column.label()).changed() {
                        out.send(Message::Choose(column.path.clone(), is_chosen));
                    }
                }
            });
        });
        from_right(ui, |ui| {
            command_buttons(ui, &[IMPORT, EXPORT]);
            widgets::search_field(ui, "Search the table", &mut self.search);
        });
    }

    /// Says how to change many rows, and scales the selected ones.
    fn selection_bar(&mut self, ui: &mut Ui, shown: &Shown, out: &mut Output) {
        let selected = shown.selected_rows();
        let is_number = |column: &&&Column| {
            column.is_editable() && matches!(column.kind, Kind::Integer { .. } | Kind::Real(_))
        };
        let numbers = || shown.columns.iter().filter(is_number);
        let scaled = numbers().find(|column| column.label() == self.scaled).or(numbers().next());
        let Some(column) = scaled.filter(|_| !selected.is_empty()) else {
            ui.weak(
                "Select rows by their names to change them together. A right click resets a cell.",
            );
            return;
        };
        ui.label(format!("In {}, change", count(selected.len(), "row")));
        let chosen = Picker::new("Column to scale", &column.label())
            .width(130.0)
            .show(ui, || numbers().map(|it| it.label()).collect());
        self.scaled = chosen.unwrap_or_else(|| column.label());
        ui.label("by");
        let percent = Number::new("Percent to scale by", self.percent)
            .range(-100.0..=10_000.0)
            .unit("%")
            .speed(0.2);
        self.percent = percent.width(70.0).show(ui).unwrap_or(self.percent);
        if ui.add_enabled(self.percent != 0.0, Button::new("Scale")).clicked() {
            let changes: Vec<_> = selected
                .iter()
                .filter_map(|row| row.scaled(column, 1.0 + self.percent / 100.0))
                .collect();
            out.edit(edit_for(
                shown.definitions,
                &changes,
                &format!("Scale {}", column.label().to_lowercase()),
            ));
        }
    }
}

impl Shown<'_> {
    /// Those that the search hides are left alone.
    fn selected_rows(&self) -> Vec<Row> {
        let selected = self.rows.iter().filter(|id| self.selection.contains(**id));
        selected.filter_map(|(kind, id)| Row::find(self.definitions, *kind, id)).collect()
    }

    fn header(&self, ui: &mut Ui, out: &mut Output) {
        for column in [None].into_iter().chain(self.columns.iter().map(Some)) {
            let (path, label) =
                (column.map(|it| it.path.clone()), column.map_or("Name".into(), |it| it.label()));
            let descending = self
                .state
                .sorting
                .as_ref()
                .filter(|(by, _)| *by == path)
                .map(|(_, descending)| *descending);
            let text =
                format!("{label}{}", descending.map_or("", |down| if down { " ↓" } else { " ↑" }));
            let size = vec2(column.map_or(ID_WIDTH, |it| cells::width(it)), HEADER_HEIGHT);
            let button =
                Button::selectable(descending.is_some(), RichText::new(text).size(11.0)).wrap();
            let mut button = ui.add_sized(size, button).accessible_name(format!("Sort by {label}"));
            if let Some(field) = column.map(|it| it.field) {
                let unit = if field.unit.is_empty() {
                    String::new()
                } else {
                    format!(" In {}.", field.unit)
                };
                button = button.on_hover_text(field.help.replace('`', "") + &unit);
            }
            if button.clicked() {
                out.send(Message::Sort(path));
            }
        }
    }

    fn row(&self, ui: &mut Ui, at: usize, out: &mut Output) {
        let (kind, id) = self.rows[at];
        let Some(row) = Row::find(self.definitions, *kind, id) else { return };
        let (background, is_selected) =
            (ui.painter().add(egui::Shape::Noop), self.selection.contains(self.rows[at]));
        let object = self.definitions.object(id).filter(|_| *kind == DefinitionKind::Object);
        let symbol = object.map_or(symbols::GUN, |object| symbols::of_type(object.kind));
        let name = cell(ui, ID_WIDTH, |ui| {
            ListRow::new(id).name(&format!("Row {id}")).icon(symbol).selected(is_selected).show(ui)
        });
        if name.double_clicked() {
            out.request(Request::Reveal(Place::file(row.document.path())));
        } else if name.clicked() {
            out.send(Message::Select(
                self.selection_after_click(at, ui.input(|input| input.modifiers)),
            ));
        }
        for column in &self.columns {
            let control = |ui: &mut Ui| {
                cell(ui, cells::width(column), |ui| cells::show(ui, self.definitions, &row, column))
            };
            if let Some(value) = ui.push_id(&column.path, control).inner {
                self.set(
                    if is_selected { self.selected_rows() } else { vec![row.clone()] },
                    column,
                    &value,
                    out,
                );
            }
        }
        if is_selected {
            ui.painter().set(
                background,
                egui::Shape::rect_filled(ui.min_rect(), 4, Colours::of(ui).selection),
            );
        }
    }

    fn set(&self, mut rows: Vec<Row>, column: &Column, value: &Value, out: &mut Output) {
        rows.retain(|row| row.cell(column).source != erdwerk_balance::CellSource::Absent);
        let whose =
            if let [row] = &rows[..] { row.id().to_owned() } else { count(rows.len(), "row") };
        let name = format!(
            "{} {} of {whose}",
            if value.is_null() { "Reset" } else { "Set" },
            column.label().to_lowercase()
        );
        let changes: Vec<_> =
            rows.iter().filter_map(|row| row.change(column, value.clone())).collect();
        out.edit(edit_for(self.definitions, &changes, &name));
    }

    /// A click selects one row, or none if that was the selection; Ctrl adds or removes it, and Shift takes a range.
    fn selection_after_click(&self, at: usize, modifiers: egui::Modifiers) -> Vec<RowId> {
        let (clicked, old) = (self.rows[at], &self.state.selection);
        let anchor = old.last().and_then(|last| self.rows.iter().position(|id| *id == last));
        match anchor.filter(|_| modifiers.shift) {
            Some(anchor) if at < anchor => {
                self.rows[at..=anchor].iter().copied().cloned().collect()
            }
            Some(anchor) => self.rows[anchor..=at].iter().rev().copied().cloned().collect(),
            None if modifiers.command || old == std::slice::from_ref(clicked) => {
                let others = old.iter().filter(|id| *id != clicked);
                others.chain((!old.contains(clicked)).then_some(clicked)).cloned().collect()
            }
            None => vec![clicked.clone()],
        }
    }
}
