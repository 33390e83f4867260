//! Promise: text means what its author saw, and an edit leaves all other bytes alone.

use erdwerk_source::{Edit, Encoding, Text, TextEdit, Vfs, stray_bytes};
use proptest::prelude::*;
use std::path::Path;

fn read(file: &str, bytes: &[u8]) -> Text {
    Text::new(bytes.to_vec().into(), Encoding::of(Path::new(file)))
}

fn edited(file: &str, bytes: &[u8], edits: &[TextEdit]) -> Result<Vec<u8>, &'static str> {
    let text = read(file, bytes).edited(edits, Path::new(file));
    text.map(|text| text.bytes().to_vec()).map_err(|problem| problem.code)
}

proptest! {
    #![proptest_config(testkit::proptest_config(2000))]

    #[test]
    fn an_edit_that_changes_no_character_changes_no_byte(
        file in prop::sample::select(vec!["a.ocm", "a.c4m"]),
        start in prop::sample::select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"\xef\xbf\xbd"]),
        rest in prop::collection::vec(any::<u8>(), 0..12),
        ends in [0..30_usize, 0..30],
    ) {
        let bytes = [start, &rest].concat();
        let text = read(file, &bytes);
        let [one, other] = ends.map(|end| text.floor_char_boundary(end));
        let range = one.min(other)..one.max(other);
        let same = TextEdit::replace(range.clone(), &text[range]);
        prop_assert_eq!(edited(file, &bytes, &[same]), Ok(bytes));
    }
}

#[test]
fn the_files_name_and_its_byte_order_mark_decide_the_encoding() {
    let files: [(_, &[u8], _); 9] = [
        ("Oil.ocm", "Is Öl".as_bytes(), Encoding::Utf8),
        ("A.c4s/Tank.object.toml", "Is Öl".as_bytes(), Encoding::Utf8),
        ("A.c4f/B.ocs/Script.c", "Is Öl".as_bytes(), Encoding::Utf8),
        ("Oil.c4m", "\u{feff}Is Öl".as_bytes(), Encoding::Utf8),
        ("Oil.C4M", b"Is \xd6l", Encoding::Windows1252),
        ("Material.c4g/TexMap.txt", b"Is \xd6l", Encoding::Windows1252),
        ("A.c4s/Script.c", b"Is \xd6l", Encoding::Windows1252),
        ("Oil.ocm", b"\xff\xfeI\0s\0 \0\xd6\0l\0", Encoding::Utf16Le),
        ("Oil.c4m", b"\xfe\xff\0I\0s\0 \0\xd6\0l", Encoding::Utf16Be),
    ];
    for (file, bytes, encoding) in files {
        let text = read(file, bytes);
        assert_eq!((text.as_str(), text.encoding()), ("Is Öl", encoding), "{file}");
    }
}

#[test]
fn an_edit_is_spliced_into_the_bytes() {
    let append =
        |file, bytes, text| edited(file, bytes, &[TextEdit::insert(read(file, bytes).len(), text)]);
    assert_eq!(append("a.c4m", b"\xd6l", "ä").unwrap(), b"\xd6l\xe4");
    assert_eq!(append("a.ocm", b"\xd6l", "ä").unwrap(), b"\xd6l\xc3\xa4");
    assert_eq!(append("a.ocm", b"\xff\xfe\xd6\0", "ä").unwrap(), b"\xff\xfe\xd6\0\xe4\0");
    assert_eq!(append("a.c4m", b"\xd6l", "水"), Err("unfit-character"));
}

#[test]
fn stray_bytes_move_with_their_comment_and_are_named_in_a_value() {
    let moved = [TextEdit::insert(0, "#z\u{fffd}h\n"), TextEdit::delete(3..9)];
    assert_eq!(edited("a.ocm", b"A=1#z\xe4h", &moved).unwrap(), b"#z\xe4h\nA=1");

    let (file, text) = (Path::new("a.ocm"), read("a.ocm", b"A=1\nB=\xd6l"));
    assert_eq!(stray_bytes(file, &text, 0..3), None);
    assert_eq!(stray_bytes(file, &text, 4..text.len()).unwrap().line, Some(2));
}

#[test]
fn edits_that_overlap_or_split_a_character_are_refused() {
    let refused = |edits| assert_eq!(edited("a", "Öl=12".as_bytes(), edits), Err("stale-edit"));
    let overlapping = [TextEdit::delete(2..4), TextEdit::delete(3..5)];
    let (splitting, beyond) = ([TextEdit::delete(1..2)], [TextEdit::delete(5..9)]);
    [&overlapping[..], &splitting, &beyond].into_iter().for_each(refused);
}

#[test]
fn an_edit_for_an_older_text_is_refused() {
    let (vfs, file) = (Vfs::new(), Path::new("a"));
    vfs.insert(file, "A=1 B=2");
    let edit = Edit::new("Set B").based_on(file, &vfs.read_text(file).unwrap());
    vfs.insert(file, "A=100 B=2");
    let refusal = vfs.apply(&edit.change(file, vec![TextEdit::replace(6..7, "3")])).unwrap_err();
    assert_eq!(refusal.code, "stale-edit");
}

#[test]
fn a_joined_edit_checks_only_the_text_that_its_first_step_on_each_file_was_made_for() {
    let vfs = Vfs::new();
    let append = |file: &str, text: &str| {
        let insertion = TextEdit::replace(text.len()..text.len(), "!");
        Edit::new("").based_on(file, &text.into()).change(file, vec![insertion])
    };
    let edit = append("a", "1").then(append("b", "2")).then(append("a", "1!"));
    vfs.insert("a", "1");
    vfs.insert("b", "changed");
    assert_eq!(vfs.apply(&edit).unwrap_err().code, "stale-edit");
    vfs.insert("b", "2");
    vfs.apply(&edit).unwrap();
    assert_eq!(vfs.read_text(Path::new("a")).unwrap().as_str(), "1!!");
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
