//! The lines of a `Scenario.txt`, read as their author meant them.

use std::path::Path;

use erdwerk_source::{Diagnostic, wording};

use super::codes::BAD_SETTING;

const COMMENT_MARKS: [&str; 3] = ["//", "/*", "#"];
/// Unread keys after this many are not examined for slips.
const MAX_EXAMINED: usize = 200;

/// A section and a key, as OpenClonk spells them.
pub(super) type Key = (&'static str, &'static str);

/// All of these are slices of the file's text.
struct Entry<'a> {
    section: &'a str,
    key: &'a str,
    /// Whether a blank stands before `=`.
    is_spaced: bool,
    value: &'a str,
}

pub(super) struct Reader<'a> {
    file: &'a Path,
    text: &'a str,
    entries: Vec<Entry<'a>>,
    asked: Vec<Key>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(file: &'a Path, text: &'a str) -> Self {
        let (mut entries, mut section) = (Vec::new(), &text[..0]);
        for line in text.split('\0').take(1).flat_map(|text| text.split(['\n', '\r'])) {
            let end = COMMENT_MARKS.iter().filter_map(|mark| line.find(mark)).min();
            let line = trim(&line[..end.unwrap_or(line.len())]);
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                section = trim(name);
            } else if let Some((key, value)) =
                line.split_once('=').filter(|_| !line.starts_with(';'))
            {
                entries.push(Entry {
                    section,
                    key: trim(key),
                    is_spaced: key.ends_with(' '),
                    value: trim(value),
                });
            }
        }
        Self { file, text, entries, asked: Vec::new(), warnings: Vec::new() }
    }

    /// The value of the first line with this key.
    pub(crate) fn text(&mut self, wanted: Key) -> Option<&'a str> {
        self.asked.push(wanted);
        let mut found = self.entries.iter().filter(|entry| entry.is(wanted));
        let (&Entry { section, key, is_spaced, value }, second) =
            (found.next()?, found.next().map(|entry| entry.key));
        if (section, key) != wanted || is_spaced {
            let remedy = format!("write `{}=` under `[{}]`", wanted.1, wanted.0);
            self.warn(key, "OpenClonk will skip this line".into(), remedy);
        }
        if let Some(second) = second {
            self.warn(
                second,
                format!("`{}` is set twice, and the first counts", wanted.1),
                "remove one".into(),
            );
        }
        Some(value)
    }

    /// Whole numbers between commas. Those that are missing keep their defaults.
    pub(crate) fn numbers<const N: usize>(&mut self, key: Key, mut numbers: [i32; N]) -> [i32; N] {
        let items = self.text(key).into_iter().flat_map(|value| without_remark(value).split(','));
        for (number, item) in
            numbers.iter_mut().zip(items.map(trim)).filter(|(_, item)| !item.is_empty())
        {
            let digits = item
                .char_indices()
                .find(|&(at, c)| !(c.is_ascii_digit() || at == 0 && "+-".contains(c)));
            let (digits, rest) = item.split_at(digits.map_or(item.len(), |(at, _)| at));
            let parsed = digits.parse().ok();
            *number = parsed.unwrap_or(*number);
            if parsed.is_none() || !rest.is_empty() {
                self.warn(
                    item,
                    format!("`{}` takes whole numbers; this counts as {number}", key.1),
                    "write digits only".into(),
                );
            }
        }
        numbers
    }

    pub(crate) fn number(&mut self, key: Key, default: i32) -> i32 {
        self.numbers(key, [default])[0]
    }

    pub(crate) fn flag(&mut self, key: Key, default: bool) -> bool {
        let Some(value) = self.text(key).map(without_remark).filter(|value| !value.is_empty())
        else {
            return default;
        };
        let flag = match value.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => true,
            "false" | "no" | "off" => false,
            other => other.parse::<i32>().map_or(default, |number| number != 0),
        };
        if !["1", "0", "true", "false"].contains(&value) {
            let message =
                format!("OpenClonk will skip this value; Erdwerk takes it for {}", u8::from(flag));
            self.warn(value, message, "write 1 or 0".into());
        }
        flag
    }

    /// Warns about the value of a key that was read.
    pub(crate) fn doubt(&mut self, key: Key, message: String, remedy: String) {
        if let Some(entry) = self.entries.iter().find(|entry| entry.is(key)) {
            self.warn(entry.value, message, remedy);
        }
    }

    /// All warnings, with those for keys that look like slips. `unused` are the game's other keys.
    pub(crate) fn finish(mut self, unused: &[&str]) -> Vec<Diagnostic> {
        let (entries, asked) = (std::mem::take(&mut self.entries), std::mem::take(&mut self.asked));
        if entries.is_empty() {
            let remedy = "write settings as `MapZoom=10` under `[Landscape]`".into();
            self.warn(
                &self.text[..0],
                "the file sets nothing, so all defaults apply".into(),
                remedy,
            );
        }
        let is_known = |entry: &Entry| {
            asked.iter().any(|&key| entry.is(key))
                || unused.iter().any(|key| key.eq_ignore_ascii_case(entry.key))
        };
        for entry in entries.iter().filter(|entry| !is_known(entry)).take(MAX_EXAMINED) {
            let siblings =
                asked.iter().filter(|(section, _)| section.eq_ignore_ascii_case(entry.section));
            if let Some((section, key)) =
                asked.iter().find(|(_, key)| key.eq_ignore_ascii_case(entry.key))
            {
                self.warn(
                    entry.key,
                    format!("`{key}` does nothing here"),
                    format!("move it under `[{section}]`"),
                );
            } else if let Some(hint) = wording::hint(entry.key, siblings.map(|(_, key)| *key)) {
                self.warn(entry.key, format!("unknown key `{}`", entry.key), hint);
            }
        }
        self.warnings.sort_by_key(|warning| warning.line);
        self.warnings
    }

    /// `piece` is a slice of the text.
    fn warn(&mut self, piece: &str, message: String, remedy: String) {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        let warning = Diagnostic::new(&BAD_SETTING, self.file, message);
        self.warnings.push(warning.at(self.text, start..start + piece.len()).remedy(remedy));
    }
}

impl Entry<'_> {
    fn is(&self, (section, key): Key) -> bool {
        self.key.eq_ignore_ascii_case(key) && self.section.eq_ignore_ascii_case(section)
    }
}

/// Without blanks, invisible characters and quotes at its ends.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace() || c.is_control() || "\u{feff}\u{200b}\"".contains(c)
    })
}

/// After a number `;` starts a comment, though in a list of names it separates.
fn without_remark(value: &str) -> &str {
    trim(value.split_once(';').map_or(value, |(before, _)| before))
}
