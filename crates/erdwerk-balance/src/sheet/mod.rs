//! The table as CSV, for a spreadsheet.

mod numbers;
mod read;
mod records;
mod words;

pub use read::{Import, read_csv};

use crate::{Column, Row};

const KIND: &str = "kind";
const ID: &str = "id";

/// The table as a CSV file in UTF-8, with the byte order mark by which spreadsheets know that.
///
/// A name that a spreadsheet would take for a formula, a number or a date gets an apostrophe in front, which
/// [`read_csv`] takes away again.
pub fn write_csv(rows: &[Row], columns: &[Column]) -> Vec<u8> {
    let header = [KIND.to_owned(), ID.to_owned()]
        .into_iter()
        .chain(columns.iter().map(|it| it.path.to_string()));
    let line = |row: &Row| {
        let cells = columns.iter().map(|column| match row.cell(column) {
            cell if cell.value.is_string() => words::as_text(&cell.text()),
            cell => cell.text(),
        });
        [row.kind.to_string(), words::as_text(row.id())]
            .into_iter()
            .chain(cells)
            .collect::<Vec<_>>()
    };
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for record in [header.collect()].into_iter().chain(rows.iter().map(line)) {
        writer
            .write_record(record)
            .expect("all lines are as long as the header, and memory takes them");
    }
    writer.into_inner().expect("memory takes what is flushed")
}
