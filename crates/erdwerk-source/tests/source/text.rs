//! Promise: text means what its author saw, and encodes to the bytes that it came from.

use erdwerk_source::{Encoding, Text, TextEdit};
use proptest::prelude::*;

proptest! {
    #![proptest_config(testkit::proptest_config(2000))]

    #[test]
    fn any_bytes_come_back(
        start in prop::sample::select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"a\0b\0"]),
        rest in prop::collection::vec(any::<u8>(), 0..12),
    ) {
        let bytes = [start, &rest].concat();
        prop_assert_eq!(Text::decode(&bytes).encode(), bytes);
    }
}

#[test]
fn every_encoding_gives_the_same_characters() {
    let files: [(&[u8], _); 6] = [
        ("Is Öl".as_bytes(), Encoding::Utf8),
        ("\u{feff}Is Öl".as_bytes(), Encoding::Utf8),
        (b"Is \xd6l", Encoding::Windows1252),
        (b"\xff\xfeI\0s\0 \0\xd6\0l\0", Encoding::Utf16Le),
        (b"I\0s\0 \0\xd6\0l\0", Encoding::Utf16Le),
        (b"\xfe\xff\0I\0s\0 \0\xd6\0l", Encoding::Utf16Be),
    ];
    for (bytes, encoding) in files {
        let text = Text::decode(bytes);
        assert_eq!((text.as_str(), text.encoding()), ("Is Öl", encoding));
    }
}

#[test]
fn an_edit_keeps_the_encoding_while_the_text_fits_it() {
    let edited =
        |text| Text::decode(b"\xd6l").edited(&[TextEdit::insert(0, text)]).unwrap().encode();
    assert_eq!(edited("ä"), b"\xe4\xd6l");
    assert_eq!(edited("水"), "水Öl".as_bytes());
}

#[test]
fn edits_that_overlap_or_split_a_character_are_refused() {
    let text = Text::from("Öl=12");
    assert_eq!(text.edited(&[TextEdit::delete(2..4), TextEdit::delete(3..5)]), None);
    assert_eq!(text.edited(&[TextEdit::delete(1..2)]), None);
    assert_eq!(text.edited(&[TextEdit::delete(5..9)]), None);
}

#[test]
fn new_lines_follow_the_first_line() {
    let endings = ["a\r\nb\n", "a\rb", "a\nb", "a"].map(|text| Text::from(text).newline());
    assert_eq!(endings, ["\r\n", "\r", "\n", "\n"]);
}

#[test]
fn every_kind_of_ending_starts_a_line() {
    let text = Text::from("a\r\nö\rb\nc");
    assert_eq!([0, 2, 3, 4, 6, 8, 99].map(|offset| text.line_at(offset)), [1, 1, 2, 2, 3, 4, 4]);
}
