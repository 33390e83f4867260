//! The rows and cells of the table, and changes to them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use erdwerk_object::{
    Applies, DefinitionKind, Definitions, Draft, Gun, KeyPath, Kind, TomlDocument, from_json,
    to_json,
};
use erdwerk_play::FRAME_SECONDS;
use erdwerk_source::{Diagnostic, Edit};
use serde_json::Value;

use crate::Column;

/// An object or a gun.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// Which of the two it is.
    pub kind: DefinitionKind,
    /// Its file.
    pub document: TomlDocument,
    gun: Option<std::sync::Arc<Gun>>,
}

/// What a row has in a column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The value that acts; null for none.
    pub value: Value,
    /// Where that comes from.
    pub source: CellSource,
}

/// Where the value of a [`Cell`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellSource {
    /// The row's own file.
    Own,
    /// Its parent.
    Inherited,
    /// The field's default, or other fields.
    Default,
    /// Nowhere: the row has no such field, or has it switched off.
    Absent,
}

/// A new value for a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellChange {
    /// The row's kind.
    pub kind: DefinitionKind,
    /// The row's id.
    pub id: String,
    /// The column.
    pub path: KeyPath,
    /// What the cell has now.
    pub old: Value,
    /// What it gets. Null takes the value out of the file, so that the inherited one or the default holds.
    pub new: Value,
}

impl Row {
    /// The objects that can be read, then the guns, each by id.
    pub fn all(definitions: &Definitions) -> Vec<Self> {
        let of_kind =
            |kind| definitions.ids(kind).filter_map(move |id| Self::find(definitions, kind, id));
        of_kind(DefinitionKind::Object).chain(of_kind(DefinitionKind::Gun)).collect()
    }

    /// The row of one definition, if that can be read.
    pub fn find(definitions: &Definitions, kind: DefinitionKind, id: &str) -> Option<Self> {
        let gun = match kind {
            DefinitionKind::Gun => Some(definitions.gun(id)?.clone()),
            _ => definitions.object(id).map(|_| None)?,
        };
        Some(Self { kind, document: definitions.find(kind, id)?.clone(), gun })
    }

    /// Its id.
    pub fn id(&self) -> &str {
        self.document.id()
    }

    /// What it has in `column`.
    pub fn cell(&self, column: &Column) -> Cell {
        let written =
            |key: &str| from_json(&self.document.get(&KeyPath::new([key])).unwrap_or_default());
        if !column.is_for(self.kind)
            || column.field.applies(self.kind.fields(), &written) != Applies::Yes
        {
            return Cell { value: Value::Null, source: CellSource::Absent };
        }
        if column.is_derived() {
            return Cell {
                value: self.gun.as_deref().and_then(damage_rate).into(),
                source: CellSource::Default,
            };
        }
        let valid = self
            .document
            .get(&column.path)
            .and_then(|value| column.kind.accept(&from_json(&value)));
        let source = match valid {
            _ if self.document.decides(&column.path) => CellSource::Own,
            Some(_) => CellSource::Inherited,
            None => CellSource::Default,
        };
        let default = || match column.path.keys() {
            // Armour without an entry lets all damage through.
            [_, _] => 1.0.into(),
            _ => to_json(&column.field.default_value()),
        };
        Cell { value: valid.as_ref().map_or_else(default, to_json), source }
    }

    /// The change that gives its cell in `column` the value `new`, unless that changes nothing.
    pub fn change(&self, column: &Column, new: Value) -> Option<CellChange> {
        let cell = self.cell(column);
        let is_same =
            if new.is_null() { cell.source != CellSource::Own } else { is_same(&cell.value, &new) };
        let (kind, id, path) = (self.kind, self.id().to_owned(), column.path.clone());
        (!is_same).then_some(CellChange { kind, id, path, old: cell.value, new })
    }

    /// The change that multiplies its number in `column`, rounded and kept within the field's range.
    pub fn scaled(&self, column: &Column, factor: f64) -> Option<CellChange> {
        let exact = self.cell(column).value.as_f64()? * factor;
        self.change(
            column,
            match column.kind {
                Kind::Integer { min, max } => (exact.round() as i64).clamp(min, max).into(),
                Kind::Real(range) => format!("{exact:.5e}")
                    .parse()
                    .unwrap_or(exact)
                    .clamp(range.min, range.max)
                    .into(),
                _ => return None,
            },
        )
    }
}

impl Cell {
    /// The value as a person writes it: a number without needless zeros, a name without quotes, and nothing for none.
    pub fn text(&self) -> String {
        text_of(&self.value)
    }
}

impl CellChange {
    pub(crate) fn make(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        if self.new.is_null() {
            draft.revert(&self.path)
        } else {
            draft.set(&self.path, self.new.clone())
        }
    }
}

/// Such as `Tank hit_points: 400 → 500`.
impl std::fmt::Display for CellChange {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let or = |value: &Value, otherwise: &str| {
            if value.is_null() { otherwise.to_owned() } else { text_of(value) }
        };
        write!(
            f,
            "{} {}: {} → {}",
            self.id,
            self.path,
            or(&self.old, "none"),
            or(&self.new, "reset")
        )
    }
}

/// One edit with this name that makes all `changes`. Fails if a field does not take its value.
pub fn edit_for(
    definitions: &Definitions,
    changes: &[CellChange],
    name: &str,
) -> Result<Edit, Diagnostic> {
    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    changes
        .iter()
        .for_each(|change| by_file.entry((change.kind, &change.id)).or_default().push(change));
    by_file.into_iter().try_fold(Edit::new(name), |edit, ((kind, id), changes)| {
        let mut draft = definitions.require(kind, id)?.draft()?;
        changes.iter().try_for_each(|change| change.make(&mut draft))?;
        Ok(edit.then(draft.finish("")))
    })
}

/// Sorts by `column`, or without one by id. Rows with no value there come last, and equal ones keep their order.
pub fn sort_rows(rows: &mut Vec<Row>, column: Option<&Column>, descending: bool) {
    let key = |row: &Row| column.map_or_else(|| row.id().into(), |column| row.cell(column).value);
    let mut keyed: Vec<_> = rows.drain(..).map(|row| (key(&row), row)).collect();
    keyed.sort_by(|(a, _), (b, _)| {
        let order = match (a.as_f64(), b.as_f64()) {
            (Some(a), Some(b)) => a.total_cmp(&b),
            _ => text_of(a).to_lowercase().cmp(&text_of(b).to_lowercase()),
        };
        match a.is_null().cmp(&b.is_null()) {
            Ordering::Equal if descending => order.reverse(),
            Ordering::Equal => order,
            by_presence => by_presence,
        }
    });
    rows.extend(keyed.into_iter().map(|(_, row)| row));
}

/// A gun fires at most once in a frame.
fn damage_rate(gun: &Gun) -> Option<f64> {
    let rate = gun.damage / (gun.shot_duration + gun.shoot_delay).max(FRAME_SECONDS);
    (!gun.repair_device).then_some((rate * 100.0).round() / 100.0)
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(name) => name.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// A spreadsheet keeps only 15 digits of a number.
pub(crate) fn is_same(old: &Value, new: &Value) -> bool {
    match old.as_f64().zip(new.as_f64()) {
        Some((old, new)) => (old - new).abs() <= old.abs() * 1e-14,
        None => old == new,
    }
}
