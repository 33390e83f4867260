//! An edit of one document touches the lines that it must, and no others.

use std::path::Path;

use erdwerk_ocm::{Document, Reaction, ReactionKind, Section};
use erdwerk_source::{Edit, Vfs};

use crate::files::{put, text};

const FILE: &str = "Goo.ocm";

fn edited(before: &str, edit: impl Fn(&Document) -> Edit) -> String {
    let vfs = Vfs::new();
    put(&vfs, FILE, before);
    vfs.apply(&edit(&Document::read(&vfs, Path::new(FILE)).unwrap())).unwrap();
    text(&vfs, FILE)
}

#[test]
fn setting_a_key_changes_or_adds_one_line() {
    let cases = [
        (
            "[Material]\r\n density = 5 // heavy\r\n",
            "Density",
            "60",
            "[Material]\r\n density = 60 // heavy\r\n",
        ),
        ("[Material]\nDensity=\n", "Density", "60", "[Material]\nDensity=60\n"),
        (
            "[Material]\r\n\tName=A\r\n\r\n[Reaction]\r\n",
            "soil",
            "1",
            "[Material]\r\n\tName=A\r\n\tSoil=1\r\n\r\n[Reaction]\r\n",
        ),
        ("[Material]\nName=A", "Soil", "true", "[Material]\nSoil=1\nName=A"),
        ("[Material]", "Shape", "FlatTop", "[Material]\nShape=TopFlat\n"),
        ("[Material]\nIncindiary=1\n", "Incendiary", "0", "[Material]\nIncindiary=0\n"),
        ("# nothing yet\n", "Name", "A", "[Material]\nName=A\n# nothing yet\n"),
    ];
    for (before, key, value, after) in cases {
        assert_eq!(
            edited(before, |document| document.set(Section::Material, key, value).unwrap()),
            after
        );
    }
}

#[test]
fn several_keys_are_set_at_once_and_the_last_value_wins() {
    let assignments = [
        ("Soil", "0"),
        ("reaction.1.Depth", "3"),
        ("Light", "1"),
        ("material.Soil", "1"),
        ("Name", "B"),
    ];
    assert_eq!(
        edited("[Material]\nName=A\n[Reaction]\n[Reaction]\nDepth=1", |document| document
            .set_all(&assignments)
            .unwrap()),
        "[Material]\nName=B\nLight=1\nSoil=1\n[Reaction]\n[Reaction]\nDepth=3"
    );
}

#[test]
fn what_cannot_be_set_is_refused_with_the_reason() {
    let document = Document::from_bytes(FILE, b"[Material]\nName=A\n");
    let cases = [
        ("Densty", "1", "Goo.ocm: `[Material]` has no key `Densty`; did you mean `Density`?"),
        (
            "Density",
            "5x",
            "Goo.ocm: `5x` is no value for Density; write a whole number from 0 to 100",
        ),
        (
            "reaction.0.Depth",
            "1",
            "Goo.ocm: there is no reaction 0; this file has 0; count them from 0",
        ),
        ("Name", "B // c", "Goo.ocm: `B // c` is no value for Name; write a name"),
        ("Name", "", "Goo.ocm: `` is no value for Name; write a name"),
        (
            "Name",
            "SixteenLettersXY",
            "Goo.ocm: `SixteenLettersXY` has 16 characters, and Name takes 15; choose a shorter name",
        ),
    ];
    for (key, value, expected) in cases {
        let refusal = document.set_all(&[(key, value)]).unwrap_err();
        assert_eq!((refusal.to_string().as_str(), refusal.is_error()), (expected, true));
    }
    assert!(document.set(Section::Material, "Name", "B\nDensity=1").is_err());
}

#[test]
fn removing_a_key_takes_its_duplicates_too() {
    let before = "[Material]\nIncendiary=1\nName=A\nincindiary=1\n";
    assert_eq!(
        edited(before, |document| document.remove(Section::Material, "Incendiary")),
        "[Material]\nName=A\n"
    );
}

#[test]
fn a_reaction_is_added_and_removed_without_a_trace() {
    let before = "[Material]\r\nName=A\r\n";
    let added = edited(before, |document| {
        document.add_reaction(&Reaction::new(ReactionKind::Poof, "Solid"))
    });
    assert_eq!(
        added,
        "[Material]\r\nName=A\r\n\r\n[Reaction]\r\nType=Poof\r\nTargetSpec=Solid\r\n"
    );
    assert_eq!(edited(&added, |document| document.remove_reaction(0)), before);

    let two = "[Material]\n[Reaction]\nDepth=1\n# about the second\n[Reaction]\nDepth=2";
    assert_eq!(
        edited(two, |document| document.remove_reaction(0)),
        "[Material]\n# about the second\n[Reaction]\nDepth=2"
    );
}
