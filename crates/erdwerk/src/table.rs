//! Tables for a person.

/// Aligned columns under their titles; nothing if there are no rows.
pub(crate) fn table<'a>(
    titles: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<String>>,
    is_number: impl Fn(usize) -> bool,
) -> String {
    let lines: Vec<Vec<String>> =
        [titles.into_iter().map(str::to_owned).collect()].into_iter().chain(rows).collect();
    if lines.len() == 1 {
        return String::new();
    }
    let width = |column: usize| {
        lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<_> = (0..lines[0].len()).filter_map(width).collect();
    let aligned = |line: &Vec<String>| {
        let cells = line.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            let padding = " ".repeat(width - cell.chars().count());
            if is_number(column) {
                format!("  {padding}{cell}")
            } else {
                format!("  {cell}{padding}")
            }
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    lines.iter().map(aligned).collect()
}
