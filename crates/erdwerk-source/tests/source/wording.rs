//! Promise: messages count, list and suggest alike everywhere.

use erdwerk_source::wording::{choose, count, list, nearest};

#[test]
fn only_one_is_singular() {
    assert_eq!([0, 1, 2].map(|number| count(number, "error")), ["0 errors", "1 error", "2 errors"]);
}

#[test]
fn suggestions_are_near_misses_only() {
    let keys = ["Density", "DigFree"];
    assert_eq!(nearest("densty", keys), Some("Density"));
    assert_eq!(nearest("Colour", keys), None);
}

#[test]
fn an_unknown_word_gets_a_suggestion_or_the_choices() {
    let words = ["Flat", "Rough"];
    assert_eq!(choose("Rouhg", words), "did you mean `Rough`?");
    assert_eq!(choose("Round", &words[..0]), "there are none to choose from");
    assert_eq!(choose("Round", &words[..1]), "use `Flat`");
    assert_eq!(choose("Round", words), "use one of Flat, Rough");
    assert!(list(1..=30).ends_with("23, 24 and 6 more"));
}

#[test]
fn a_dump_in_a_message_is_cut_down_to_its_name() {
    let message = "CRC error while decoding ChunkType { type: IDAT, critical: true } chunk.";
    assert_eq!(
        erdwerk_source::wording::without_dumps(message),
        "CRC error while decoding IDAT chunk."
    );
}
