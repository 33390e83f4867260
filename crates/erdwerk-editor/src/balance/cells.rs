//! The control in one cell of the table.

use egui::{RichText, Ui};
use erdwerk_balance::{CellSource, Column, Row};
use erdwerk_object::{Definitions, Kind, Names, NoAssets};
use serde_json::Value;

use crate::theme::Colours;
use crate::widgets::{Number, Picker, flag, one_line};

/// How wide a column's cells are.
pub(crate) fn width(column: &Column) -> f32 {
    match column.kind {
        Kind::Name(_) if column.is_editable() => 92.0,
        Kind::Name(_) => 68.0,
        _ => 56.0,
    }
}

/// Returns the value that the user has entered; null to reset it.
pub(crate) fn show(
    ui: &mut Ui,
    definitions: &Definitions,
    row: &Row,
    column: &Column,
) -> Option<Value> {
    let (cell, colours) = (row.cell(column), Colours::of(ui));
    if cell.source == CellSource::Absent {
        return None;
    } else if !column.is_editable() {
        one_line(ui, RichText::new(cell.text()).weak());
        return None;
    }
    ui.visuals_mut().override_text_color = Some(match cell.source {
        CellSource::Own if row.document.parent().is_some() => colours.accent,
        CellSource::Own => colours.strong,
        _ => colours.weak,
    });
    let name = format!("{} of {}", column.label(), row.id());
    let number = || Number::new(&name, cell.value.as_f64().unwrap_or(0.0));
    let entered = match column.kind {
        Kind::Flag => flag(ui, &name, cell.value == true).map(Value::from),
        Kind::Integer { min, max } => {
            number().integer().range(min as f64..=max as f64).show(ui).map(Value::from)
        }
        Kind::Real(bounds) => number().range(bounds.min..=bounds.max).show(ui).map(Value::from),
        Kind::Name(names) => word(ui, definitions, &name, &cell.text(), names),
        _ => None,
    };
    let is_right_clicked = ui.rect_contains_pointer(ui.min_rect())
        && ui.input(|input| input.pointer.secondary_clicked());
    entered.or(is_right_clicked.then_some(Value::Null))
}

fn word(
    ui: &mut Ui,
    definitions: &Definitions,
    name: &str,
    current: &str,
    names: Names,
) -> Option<Value> {
    let settings = definitions.settings();
    let is_open = names == Names::Role && settings.roles.is_none()
        || names == Names::DamageType && settings.damage_types.is_none();
    let picker = Picker::new(name, current).or_none("–").open_ended(is_open);
    let chosen = picker.show(ui, || definitions.choices(names, None, None, &NoAssets).names)?;
    Some(if chosen.is_empty() { Value::Null } else { chosen.into() })
}
