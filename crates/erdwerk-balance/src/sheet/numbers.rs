//! Numbers with a decimal point or a decimal comma, and with or without separators between thousands.

/// What may group thousands, and is never a decimal mark.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// The decimal marks, in the order of [`readings`].
pub(super) const MARKS: [char; 2] = ['.', ','];

/// What `cell` means where each of [`MARKS`] is the decimal mark. `1,200` has two readings, and `1,5` only one.
pub(super) fn readings(cell: &str) -> [Option<f64>; 2] {
    [read(cell, '.', ','), read(cell, ',', '.')]
}

fn read(cell: &str, mark: char, separator: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(mark).unwrap_or((cell, ""));
    let groups: Vec<_> = whole.split(|c| c == separator || SPACERS.contains(&c)).collect();
    let first = groups[0].trim_start_matches(['+', '-']);
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let plain = if cell.contains(mark) {
        format!("{}.{fraction}", groups.concat())
    } else {
        groups.concat()
    };
    plain
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && (groups.len() == 1 || is_grouped))
}

#[cfg(test)]
mod tests {
    use super::readings;

    #[test]
    fn only_three_digits_after_one_mark_are_ambiguous() {
        for (cell, point, comma) in [
            ("12", Some(12.0), Some(12.0)),
            ("1,5", None, Some(1.5)),
            ("0.125", Some(0.125), None),
            ("1,200", Some(1200.0), Some(1.2)),
            ("1.200,5", None, Some(1200.5)),
            ("1 200.5", Some(1200.5), None),
            ("1,200,000", Some(1_200_000.0), None),
            ("1,5E+03", None, Some(1500.0)),
            ("1e3", Some(1000.0), Some(1000.0)),
            ("12 m", None, None),
            ("nan", None, None),
        ] {
            assert_eq!(readings(cell), [point, comma], "{cell}");
        }
    }
}
