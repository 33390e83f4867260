//! The changes in a table that comes back from a spreadsheet.

use std::collections::BTreeMap;
use std::path::Path;

use erdwerk_object::{DefinitionKind, Definitions, Kind, from_json, to_json};
use erdwerk_source::wording::{count, hint};
use erdwerk_source::{Diagnostic, Problems, Text, Vfs, stray_bytes};
use serde_json::Value;

use super::numbers::{MARKS, readings};
use super::records::{Record, find_table, id_column};
use super::{ID, KIND, words};
use crate::codes::{BAD_TABLE, UNKNOWN_COLUMN};
use crate::table::is_same;
use crate::{CellChange, Column, Row};

/// Reading ends after so many errors.
const MOST_ERRORS: usize = 50;

/// What a CSV file would change.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// In the order of the file. [`edit_for`](crate::edit_for) makes them.
    pub changes: Vec<CellChange>,
    /// About columns that were passed over.
    pub warnings: Vec<Diagnostic>,
}

/// Compares a CSV file with the definitions, and changes nothing yet. It may have any of the rows and columns, in any
/// order.
///
/// A cell that has the row's present value is no change, so a variant goes on following its parent. An empty one resets
/// the field. Fails with every line that names no definition, or has a value that its field does not take.
pub fn read_csv(vfs: &Vfs, file: &Path, definitions: &Definitions) -> Result<Import, Problems> {
    let text = &vfs.read_text(file)?;
    let Some((header, records)) = find_table(text) else {
        let problem =
            Diagnostic::new(&BAD_TABLE, file, format!("there is no header with the column `{ID}`"));
        let remedy = "save the table as CSV, with a line such as kind,id,hit_points above its rows";
        return Err(problem.at(text, 0..0).remedy(remedy).into());
    };
    let mut reader =
        Reader { file, text, definitions, header: &header, columns: Vec::new(), mark: None };
    let mut import = Import { warnings: reader.read_header()?, changes: Vec::new() };
    reader.mark = reader.decimal_mark(&records);

    let (mut seen, mut errors) = (BTreeMap::new(), Vec::new());
    for record in records.iter().filter(|record| record.cells != header.cells) {
        let read = reader.row(record).and_then(|row| {
            let Some(row) = row else { return Ok(Vec::new()) };
            match seen.insert((row.kind, row.id().to_owned()), record) {
                Some(earlier) if earlier.cells == record.cells => Ok(Vec::new()),
                Some(earlier) => {
                    let cause = format!(
                        "line {} has other values for `{}`",
                        text.line_at(earlier.span.start),
                        row.id()
                    );
                    Err(reader.error(record, cause).remedy("remove one of the two lines"))
                }
                None => reader.changes(record, &row),
            }
        });
        match read {
            Ok(changes) => import.changes.extend(changes),
            Err(error) => errors.push(error),
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    Problems::check(errors).map(|()| import)
}

struct Reader<'a> {
    file: &'a Path,
    text: &'a Text,
    definitions: &'a Definitions,
    header: &'a Record,
    /// With the position of its cells in a line.
    columns: Vec<(usize, Column)>,
    /// Which of [`MARKS`] the file's numbers have, if they show that.
    mark: Option<usize>,
}

impl Reader<'_> {
    fn error(&self, record: &Record, cause: String) -> Diagnostic {
        Diagnostic::new(&BAD_TABLE, self.file, cause).at(self.text, record.span.clone())
    }

    /// Returns the warnings.
    fn read_header(&mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (known, mut warnings) = (Column::all(self.definitions), Vec::new());
        let names: Vec<_> = known.iter().map(|column| column.path.to_string()).collect();
        for (at, name) in self.header.cells.iter().map(|cell| words::name(cell)).enumerate() {
            match Column::find(&known, name) {
                Some(_) if name.contains(char::REPLACEMENT_CHARACTER) => {
                    self.require_utf8(self.header)?
                }
                Some(column) if self.columns.iter().any(|(_, other)| other.path == column.path) => {
                    let cause = format!("there are two columns `{}`", column.path);
                    return Err(self
                        .error(self.header, cause)
                        .remedy("remove or rename one of them"));
                }
                Some(column) => self.columns.push((at, column)),
                None if ["", ID, KIND].iter().any(|own| own.eq_ignore_ascii_case(name)) => {}
                None if warnings.len() == MOST_ERRORS => {}
                None => {
                    let cause = format!("the column `{name}` is no field, and is passed over");
                    let mut warning = Diagnostic::new(&UNKNOWN_COLUMN, self.file, cause)
                        .at(self.text, self.header.span.clone());
                    warning.remedy = hint(name, &names);
                    warnings.push(warning);
                }
            }
        }
        Ok(warnings)
    }

    fn require_utf8(&self, record: &Record) -> Result<(), Diagnostic> {
        stray_bytes(self.file, self.text, record.span.clone()).map_or(Ok(()), Err)
    }

    /// The mark of those numbers that can be read in one way only, if they agree.
    fn decimal_mark(&self, records: &[Record]) -> Option<usize> {
        let numeric = || {
            self.columns
                .iter()
                .filter(|(_, column)| matches!(column.kind, Kind::Real(_) | Kind::Integer { .. }))
        };
        let cells =
            records.iter().flat_map(|record| numeric().filter_map(|(at, _)| record.cells.get(*at)));
        let mut marks = cells.filter_map(|cell| match readings(cell) {
            [Some(_), None] => Some(0),
            [None, Some(_)] => Some(1),
            _ => None,
        });
        marks.next().filter(|first| marks.all(|other| other == *first))
    }

    /// The row that a line is about. None for a note or a sum, which has no id.
    fn row(&self, record: &Record) -> Result<Option<Row>, Diagnostic> {
        let cell = |at: Option<usize>| {
            at.and_then(|at| record.cells.get(at)).map_or("", |cell| words::name(cell))
        };
        let id = cell(id_column(self.header));
        let kind = cell(self.header.cells.iter().position(|name| name.eq_ignore_ascii_case(KIND)));
        let both = [DefinitionKind::Object, DefinitionKind::Gun];
        let named = both.into_iter().find(|own| own.to_string().eq_ignore_ascii_case(kind));
        if id.is_empty() {
            let nameless = |kind| {
                self.error(record, format!("this {kind} has no `{ID}`")).remedy("fill it in")
            };
            return named.map_or(Ok(None), |kind| Err(nameless(kind)));
        }
        let kinds = named.map_or(both.to_vec(), |kind| vec![kind]);
        let mut found = kinds.iter().filter(|kind| self.definitions.find(**kind, id).is_some());
        match (found.next(), found.next()) {
            (Some(&kind), None) => {
                Row::find(self.definitions, kind, id).map(Some).ok_or_else(|| {
                    self.error(record, format!("the {kind} `{id}` cannot be read"))
                        .remedy("mend its file first")
                })
            }
            (Some(_), Some(_)) => Err(self
                .error(record, format!("`{id}` is both an object and a gun"))
                .remedy(format!("say which in a column `{KIND}`"))),
            (None, _) => {
                self.require_utf8(record)?;
                let what = named.map_or("object or gun".into(), |kind| kind.to_string());
                let similar = hint(id, kinds.iter().flat_map(|kind| self.definitions.ids(*kind)));
                let remedy = similar.unwrap_or("create it first, or remove the line".into());
                Err(self.error(record, format!("there is no {what} `{id}`")).remedy(remedy))
            }
        }
    }

    fn changes(&self, record: &Record, row: &Row) -> Result<Vec<CellChange>, Diagnostic> {
        if record.cells.iter().skip(self.header.cells.len()).any(|cell| !cell.is_empty()) {
            let cause = format!(
                "this line has {}, and the header {}",
                count(record.cells.len(), "cell"),
                self.header.cells.len()
            );
            return Err(self
                .error(record, cause)
                .remedy("put quotes around a value with a comma in it"));
        }
        let (mut changes, mut draft) = (Vec::new(), row.document.draft()?);
        for (at, column) in self.columns.iter().filter(|(_, column)| !column.is_derived()) {
            // A line that ends early says nothing of the other columns.
            let Some(text) = record.cells.get(*at) else { continue };
            let old = row.cell(column).value;
            if text.is_empty() && old.is_null() {
                continue;
            }
            let Some(change) = row.change(column, self.value(record, column, text, &old)?) else {
                continue;
            };
            if !column.is_editable() {
                let cause =
                    format!("`{}` of `{}` cannot be changed in a table", column.path, row.id());
                return Err(self
                    .error(record, cause)
                    .remedy("change it in the editor, or with `erdwerk set`"));
            }
            change.make(&mut draft).map_err(|refusal| {
                let mut error = self.error(record, format!("{}: {}", row.id(), refusal.message));
                error.remedy = Some(refusal.remedy.clone().unwrap_or("correct the cell".into()));
                error
            })?;
            changes.push(change);
        }
        Ok(changes)
    }

    /// What is no value of the column's kind stays text, for the field to refuse.
    fn value(
        &self,
        record: &Record,
        column: &Column,
        cell: &str,
        old: &Value,
    ) -> Result<Value, Diagnostic> {
        if cell.contains(char::REPLACEMENT_CHARACTER) {
            self.require_utf8(record)?;
        }
        let text = words::name(cell);
        let value = match column.kind {
            _ if text.is_empty() => return Ok(Value::Null),
            Kind::Flag => words::flag(text).map(Value::from),
            Kind::Integer { .. } | Kind::Real(_) => {
                self.number(record, text, old)?.map(Value::from)
            }
            _ => None,
        };
        let value = value.unwrap_or_else(|| text.into());
        Ok(column.kind.accept(&from_json(&value)).as_ref().map_or(value, to_json))
    }

    fn number(&self, record: &Record, text: &str, old: &Value) -> Result<Option<f64>, Diagnostic> {
        let [Some(by_point), Some(by_comma)] = readings(text) else {
            return Ok(readings(text).into_iter().flatten().next());
        };
        let both = [by_point, by_comma];
        let unchanged =
            both.into_iter().find(|number| by_point == by_comma || is_same(old, &(*number).into()));
        self.mark.map(|mark| both[mark]).or(unchanged).map(Some).ok_or_else(|| {
            let cause = format!(
                "`{text}` may mean {by_point} or {by_comma}, and no other number shows which"
            );
            let large = text.replace(MARKS, "");
            self.error(record, cause).remedy(format!("write {large} or {text}0"))
        })
    }
}
