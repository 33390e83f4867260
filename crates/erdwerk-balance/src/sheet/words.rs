//! Names and flags, as spreadsheets treat them.

/// How spreadsheets in some languages, and people, write a flag that is on and one that is off.
const FLAGS: [[&str; 2]; 9] = [
    ["true", "false"],
    ["yes", "no"],
    ["y", "n"],
    ["1", "0"],
    ["wahr", "falsch"],
    ["ja", "nein"],
    ["vrai", "faux"],
    ["verdadero", "falso"],
    ["vero", "falso"],
];
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// `name` in a form that a spreadsheet leaves as it is.
pub(super) fn as_text(name: &str) -> String {
    let lower = name.to_lowercase();
    let may_be_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && name.ends_with(|c: char| c.is_ascii_digit());
    let is_plain = name.starts_with(char::is_alphabetic) && flag(name).is_none() && !may_be_date;
    if is_plain { name.to_owned() } else { format!("'{name}") }
}

/// The inverse of [`as_text`].
pub(super) fn name(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

pub(super) fn flag(cell: &str) -> Option<bool> {
    FLAGS
        .iter()
        .find_map(|words| words.iter().position(|word| word.eq_ignore_ascii_case(cell)))
        .map(|at| at == 0)
}
