//! Values of the wrong kind, out of range or too long.

use std::path::Path;

use erdwerk_source::{Code, Diagnostic, Severity, did_you_mean};

use crate::{Event, Key, Kind};

pub(crate) const WRONG_KIND: Code = Code {
    id: "wrong-kind",
    severity: Severity::Error,
    explanation: "The value is not of the kind that its key takes, such as a word where a number belongs. \
        The key keeps its default, in the game too, where nothing says so.",
};

pub(crate) const UNKNOWN_WORD: Code = Code {
    id: "unknown-word",
    severity: Severity::Error,
    explanation: "The key takes one of a few words, and this is none of them. An unknown `Shape` is flat. A \
        reaction of an unknown `Type` does nothing, yet takes the place of the default reaction, so \
        pixels fall through their target.",
};

/// Why `text` is no value for `key`, and the word that was probably meant.
pub(crate) fn bad_value(file: &Path, key: &Key, text: &str) -> (Diagnostic, Option<&'static str>) {
    let name = key.name;
    let words = match key.kind {
        Kind::Word(words) => words.to_vec(),
        Kind::Mask => Event::ALL.map(Event::name).to_vec(),
        _ => Vec::new(),
    };
    let problem = match key.kind {
        Kind::Word(_) => Diagnostic::new(&UNKNOWN_WORD, file, format!("`{text}` is no {name}")),
        _ => Diagnostic::new(&WRONG_KIND, file, format!("`{text}` is no value for {name}")),
    };
    let meant = did_you_mean(text, words);
    let remedy = meant
        .map_or_else(|| format!("write {}", key.kind), |meant| format!("did you mean `{meant}`?"));
    (problem.remedy(remedy), meant)
}
