//! The smallest text edits that add or remove one entry, in whatever way the author writes tables.

use std::ops::Range;

use erdwerk_source::{Text, TextEdit};
use erdwerk_toml::{Item, Notation};
use serde_json::Value;

use super::{format, lines};

/// Adds `keys`' last key to the table or list at the end of `trail`, which leads from the top along the other keys.
pub(super) fn insert(
    text: &Text,
    trail: &[&Item],
    keys: &[String],
    value: &Value,
) -> Vec<TextEdit> {
    let depth = trail.iter().rposition(|item| item.notation != Notation::Implied).unwrap_or(0);
    let (holder, own_keys) = (trail[depth], &keys[depth..]);
    match (&holder.notation, value) {
        (Notation::Sections | Notation::List, _) => {
            append(text, holder, &keys[0], std::slice::from_ref(value))
        }
        (Notation::Section, Value::Array(nodes)) if keys == ["node"] => {
            append_sections(text, "node", nodes)
        }
        (Notation::Section, _) => {
            // Beside its dotted siblings, if it has any.
            let last = last_value(trail[trail.len() - 1]).or_else(|| last_value(holder));
            let (at, indent) = match last {
                Some(last) => {
                    let line = &text[lines::start(text, last.key.start)..];
                    (
                        lines::after(text, last.span.end),
                        &line[..line.len() - line.trim_start().len()],
                    )
                }
                None if depth > 0 => (lines::after(text, holder.span.start), ""),
                None => {
                    (first_header(holder).map_or(text.len(), |at| lines::lead_in(text, at)), "")
                }
            };
            let new =
                format::lines(own_keys, value).into_iter().map(|line| format!("{indent}{line}"));
            vec![insert_lines(text, at, new)]
        }
        _ => push_inline(text, holder, &[format::lines(own_keys, value).join(", ")]),
    }
}

/// Adds items to the end of `list`. If it is written as sections, their headers say `name`.
pub(super) fn append(text: &Text, list: &Item, name: &str, items: &[Value]) -> Vec<TextEdit> {
    match list.notation {
        Notation::Sections => append_sections(text, name, items),
        _ => push_inline(text, list, &items.iter().map(format::value).collect::<Vec<_>>()),
    }
}

/// Removes the item at the end of `trail`.
pub(super) fn remove(text: &Text, trail: &[&Item]) -> Vec<TextEdit> {
    let [outer @ .., item] = trail else { return Vec::new() };
    match outer.iter().rfind(|item| item.notation != Notation::Implied) {
        Some(holder) if holder.is_one_piece() => {
            // One piece at a time: the caller repeats until the item is gone.
            let piece = if item.is_one_piece() { item } else { last_value(item).unwrap_or(item) };
            remove_inline(text, holder, piece)
        }
        _ => extent(text, item).into_iter().map(TextEdit::delete).collect(),
    }
}

/// The runs of whole lines that an item takes up outside brackets.
fn extent(text: &str, item: &Item) -> Vec<Range<usize>> {
    if item.is_one_piece() {
        return vec![lines::around(text, &(item.key.start..item.span.end))];
    }
    let mut runs: Vec<_> = item.items().flat_map(|child| extent(text, child)).collect();
    if item.notation == Notation::Section {
        let end = last_value(item).map_or(item.span.start, |last| last.span.end);
        let own = lines::lead_in(text, item.span.start)..lines::after(text, end);
        runs.retain(|run| !own.contains(&run.start));
        runs.push(own);
    }
    runs
}

/// The items that are written as `key = value` or as a list item directly in `holder`, dotted ones included.
fn values(holder: &Item) -> Vec<&Item> {
    let own = |item| match item {
        item @ &Item { notation: Notation::Implied, .. } => values(item),
        item if item.is_one_piece() => vec![item],
        _ => Vec::new(),
    };
    holder.items().flat_map(own).collect()
}

fn last_value(holder: &Item) -> Option<&Item> {
    values(holder).into_iter().max_by_key(|item| item.span.end)
}

fn first_header(root: &Item) -> Option<usize> {
    root.items().map(|item| item.key.start).min()
}

fn insert_lines(text: &Text, at: usize, new: impl Iterator<Item = String>) -> TextEdit {
    let newline = text.newline();
    let is_line_start = lines::start(text, at) == at;
    // A file that lacks its last line break stays so.
    let line =
        |line| if is_line_start { format!("{line}{newline}") } else { format!("{newline}{line}") };
    TextEdit::insert(at, new.map(line).collect::<String>())
}

fn append_sections(text: &Text, name: &str, tables: &[Value]) -> Vec<TextEdit> {
    let new = tables
        .iter()
        .flat_map(|table| [String::new()].into_iter().chain(format::section(name, table)));
    vec![insert_lines(text, text.len(), new)]
}

/// Where the entry whose last key is `item`'s begins: it may be `a.b = 1`.
fn entry_start(text: &str, holder: &Item, item: &Item) -> usize {
    if holder.is_list() {
        return item.span.start;
    }
    let previous = values(holder)
        .into_iter()
        .map(|other| other.span.end)
        .filter(|end| *end <= item.key.start)
        .max();
    let mut at =
        previous.and_then(|end| lines::comma_after(text, end)).unwrap_or(holder.span.start) + 1;
    loop {
        at = text.len() - text[at..].trim_start().len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = lines::after(text, at);
    }
}

fn push_inline(text: &Text, holder: &Item, entries: &[String]) -> Vec<TextEdit> {
    let joined = entries.join(", ");
    let Some(last) = last_value(holder) else {
        let joined =
            if holder.notation == Notation::Inline { format!(" {joined} ") } else { joined };
        let inside = holder.span.start + 1..holder.span.end - 1;
        let is_blank = text[inside.clone()].trim().is_empty();
        return vec![TextEdit::replace(
            if is_blank { inside } else { inside.start..inside.start },
            joined,
        )];
    };
    let comma = lines::comma_after(text, last.span.end);
    let next_line = lines::after(text, comma.unwrap_or(last.span.end));
    match lines::indent(text, entry_start(text, holder, last)) {
        Some(indent) if next_line < holder.span.end => {
            // The last line ends with a comma only if the author's did.
            let new = entries.iter().enumerate().map(|(index, entry)| {
                let has_comma = comma.is_some() || index + 1 < entries.len();
                format!("{indent}{entry}{}", if has_comma { "," } else { "" })
            });
            let missing_comma = comma.is_none().then(|| TextEdit::insert(last.span.end, ","));
            missing_comma.into_iter().chain([insert_lines(text, next_line, new)]).collect()
        }
        _ => vec![TextEdit::insert(last.span.end, format!(", {joined}"))],
    }
}

fn remove_inline(text: &str, holder: &Item, item: &Item) -> Vec<TextEdit> {
    let start = entry_start(text, holder, item);
    let comma = lines::comma_after(text, item.span.end);
    let end = comma.map_or(item.span.end, |comma| comma + 1);
    let rest_of_line = &text[end..lines::after(text, end)];
    let before = text[..start].trim_end_matches([' ', '\t']);
    let range = if lines::indent(text, start).is_some() && lines::is_blank_or_comment(rest_of_line)
    {
        lines::around(text, &(start..end))
    } else if holder.children.len() == 1
        && values(holder).len() == 1
        && !text[holder.span.clone()].contains('#')
    {
        holder.span.start + 1..holder.span.end - 1
    } else if comma.is_some() {
        start..text.len() - text[end..].trim_start_matches([' ', '\t']).len()
    } else {
        before.strip_suffix(',').map_or(start, str::len)..end
    };
    vec![TextEdit::delete(range)]
}
