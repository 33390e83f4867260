//! Finding the table in a CSV file: its delimiter, its header and the lines below that.

use std::ops::Range;

use super::{ID, words};

/// One line of cells, without the blanks around them.
pub(super) struct Record {
    pub cells: Vec<String>,
    /// Where it stands in the text.
    pub span: Range<usize>,
}

/// The header, which is the first line with a cell `id` and others, and the lines below it that are not empty.
pub(super) fn find_table(text: &str) -> Option<(Record, Vec<Record>)> {
    let with_delimiter = |delimiter| {
        let mut records = records(text, delimiter)
            .filter(|record| record.cells.iter().any(|cell| !cell.is_empty()));
        let header =
            records.find(|record| record.cells.len() > 1 && id_column(record).is_some())?;
        Some((header, records.collect()))
    };
    [b',', b';', b'\t', b'|']
        .into_iter()
        .filter_map(with_delimiter)
        .min_by_key(|(header, _)| header.span.start)
}

pub(super) fn id_column(header: &Record) -> Option<usize> {
    header.cells.iter().position(|cell| words::name(cell).eq_ignore_ascii_case(ID))
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // A flexible reader of valid UTF-8 in memory has no errors.
    reader.into_records().flatten().map(|record| {
        // The position may lie before the end of the last line, and before empty ones.
        let rest = text[record.position().map_or(0, |at| at.byte() as usize)..]
            .trim_start_matches(['\r', '\n']);
        let start = text.len() - rest.len();
        let span = start..start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        Record { cells: record.iter().map(|cell| cell.trim().to_owned()).collect(), span }
    })
}
