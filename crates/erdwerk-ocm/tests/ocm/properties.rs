//! Promises that hold for any file.

use std::path::Path;

use erdwerk_ocm::{Document, Key, KeyNames, Kind, Material, Reaction, Section, Value};
use erdwerk_source::Vfs;
use proptest::prelude::*;
use proptest::sample::select;

use crate::files::{check, fix, game, ocm, overlay, put};

const FILE: &str = "game/Mod/Goo.ocm";

fn value_of(key: &'static Key) -> BoxedStrategy<Value> {
    match key.kind {
        Kind::Integer { min, max } => (min..=max).prop_map(Value::Integer).boxed(),
        Kind::Mask(_) => (-1..=7_i64).prop_map(Value::Integer).boxed(),
        Kind::NumericFlag | Kind::Flag => any::<bool>().prop_map(Value::Flag).boxed(),
        Kind::Integers { len, min, max } => {
            prop::collection::vec((min..=max).prop_map(Value::Integer), len)
                .prop_map(Value::List)
                .boxed()
        }
        Kind::Name(KeyNames::OneOf(words)) => {
            select(words).prop_map(|word| Value::Text(word.into())).boxed()
        }
        _ => select(&["Water", "earth", "Goo", "x_1"][..])
            .prop_map(|name| Value::Text(name.into()))
            .boxed(),
    }
}

fn setting(keys: &'static [Key]) -> impl Strategy<Value = (&'static str, Value)> {
    (0..keys.len()).prop_flat_map(|at| (Just(keys[at].name), value_of(&keys[at])))
}

fn materials() -> impl Strategy<Value = Material> {
    let reactions =
        prop::collection::vec(prop::collection::vec(setting(Reaction::FIELDS), 0..5), 0..3);
    (prop::collection::vec(setting(Material::FIELDS), 0..8), reactions).prop_map(
        |(settings, reactions)| {
            let mut material = Material::new("Goo");
            assert!(settings.iter().all(|(key, value)| material.set(key, value)));
            for settings in reactions {
                let mut reaction = Reaction::default();
                assert!(settings.iter().all(|(key, value)| reaction.set(key, value)));
                material.reactions.push(reaction);
            }
            material
        },
    )
}

/// A material, and its file as someone might have typed and saved it.
fn typed() -> impl Strategy<Value = (Material, Vec<u8>)> {
    let habits = (
        select(&["", "", " ", "\t", "    "][..]),
        select(&["=", "=", " = ", "\t=", "= "][..]),
        select(&["", "", " ", " // zäh", "\t; x=1", " # [Note]"][..]),
        any::<bool>(),
    );
    let saving =
        (select(&["\n", "\r\n", "\r"][..]), select(&["", "My material\n", "\u{feff}"][..]), 0..3);
    (materials(), prop::collection::vec(habits, 32), saving).prop_map(
        |(material, habits, (newline, start, encoding))| {
            let plain = material.to_text();
            let lines = plain.lines().zip(habits.iter().cycle()).map(
                |(line, (indent, equals, tail, lower))| {
                    let (name, value) = line.split_at(line.find('=').unwrap_or(line.len()));
                    let name = if *lower { name.to_lowercase() } else { name.to_owned() };
                    format!("{indent}{name}{}{tail}", value.replacen('=', equals, 1))
                },
            );
            let text =
                format!("{start}{}", lines.collect::<Vec<_>>().join("\n")).replace('\n', newline);
            let bytes = match encoding {
                0 => text.into_bytes(),
                1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => text.chars().filter_map(|c| u8::try_from(c).ok()).collect(),
            };
            (material, bytes)
        },
    )
}

fn soup() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"[Material]",
        b"[Reaction]",
        b"[",
        b"]",
        b"\n",
        b"\n",
        b"\n",
        b"\r",
        b"=",
        b"=",
        b" ",
        b"\t",
        b"-",
        b",",
        b"\"",
        b"#",
        b"\0",
        b"\xe4",
        b"\xc3\xa4",
        b"\xef\xbb\xbf",
        b"\xc2\xa0",
        b"1",
        b"99999999999",
        b"Name=",
        b"Type=",
        b"Convert",
        b"TargetSpec=",
        b"BlastShiftTo=",
        b"TextureOverlay=",
        b"PXSGfx=",
        b"PXSGfxRt=",
        b"ExecMask=",
        b"Water",
        b"earth",
        b"OverloadMaterials",
    ];
    let soup = prop::collection::vec(select(pieces), 0..40).prop_map(|pieces| pieces.concat());
    prop_oneof![4 => soup, 1 => prop::collection::vec(any::<u8>(), 0..64)]
}

fn read(vfs: &Vfs) -> Document {
    Document::read(vfs, Path::new(FILE)).unwrap()
}

proptest! {
    #![proptest_config(testkit::proptest_config(256))]

    #[test]
    fn reading_and_writing_returns_the_bytes(bytes in prop_oneof![soup(), typed().prop_map(|typed| typed.1)]) {
        prop_assert_eq!(Document::from_bytes(FILE, &bytes).text().bytes().to_vec(), bytes);
    }

    #[test]
    fn a_file_means_the_same_however_it_is_typed_and_saved((material, bytes) in typed()) {
        let document = Document::from_bytes(FILE, &bytes);
        prop_assert_eq!(document.material(), &material);
    }

    #[test]
    fn setting_a_key_changes_that_key_and_one_line((mut material, bytes) in typed(), (key, value) in setting(Material::FIELDS)) {
        let vfs = Vfs::new();
        vfs.insert(FILE, bytes);
        let before = read(&vfs);
        vfs.apply(&before.set(Section::Material, key, &value.to_string()).unwrap()).unwrap();
        let after = read(&vfs);
        material.set(key, &value);
        prop_assert_eq!(after.material(), &material);

        let [old, new] = [&before, &after].map(|document| document.text().split_inclusive(document.text().newline()).collect::<Vec<_>>());
        let same_above = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let same_below = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        prop_assert!(new.len() <= same_above + same_below + 1 && new.len() >= old.len());
        prop_assert_eq!(after.text().encoding(), before.text().encoding());
    }

    #[test]
    fn junk_is_checked_and_every_fix_applies(bytes in soup()) {
        let vfs = game();
        vfs.insert(FILE, bytes.clone());
        vfs.insert("game/Mod/TexMap.txt", bytes);
        for fix in check(&vfs, "game/Mod").iter().filter_map(|problem| problem.fix.as_ref()) {
            prop_assert!(fix.edit.resolve(&vfs).is_ok());
        }
        let before = read(&vfs);
        fix(&vfs, "game/Mod");
        let after = read(&vfs);
        prop_assert_eq!(after.material(), before.material());
    }
}

proptest! {
    #![proptest_config(testkit::proptest_config(48))]

    #[test]
    fn fixes_keep_the_meaning_and_leave_nothing_to_misread((material, bytes) in typed()) {
        let vfs = game();
        vfs.insert(FILE, bytes);
        fix(&vfs, FILE);
        let fixed = read(&vfs);
        prop_assert_eq!(fixed.material(), &material);
        prop_assert!(check(&vfs, FILE).iter().all(|problem| problem.code != "engine-misreads"));
    }
}

#[test]
fn what_lies_beyond_a_limit_is_left_out_and_reported() {
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", &"[Reaction] ".repeat(257)));
    put(&vfs, "game/Mod/Huge.ocm", &ocm("Huge", &"#".repeat(5 << 20)));
    for number in 0..250 {
        put(&vfs, &format!("game/Mod/M{number:03}.ocm"), &ocm(&format!("M{number}"), ""));
    }
    let problems =
        check(&vfs, "game/Mod").into_iter().filter(|problem| problem.code == "material-limit");
    let files: Vec<_> =
        problems.map(|problem| problem.file.file_name().unwrap().to_owned()).collect();
    assert_eq!(files, ["Goo.ocm", "Huge.ocm", "M247.ocm"]);
    assert_eq!(overlay(&vfs, &["game", "game/Mod"]).table().len(), 254);
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", &"Junk=1 ".repeat(50_000)));
    assert_eq!(check(&vfs, FILE).len(), 301);
}

#[test]
fn files_that_are_too_much_together_are_left_out_and_reported_once() {
    let left_out = |count: usize, extension: &str, text: &str| {
        let vfs = game();
        put(&vfs, FILE, &ocm("Goo", "[Reaction] Type=Script TargetSpec=Sky ScriptFunc=F"));
        (0..count).for_each(|at| put(&vfs, &format!("game/Mod/M{at:04}.{extension}"), text));
        let set = overlay(&vfs, &["game/Mod"]);
        let problems = set.diagnostics().iter().filter(|problem| problem.code == "material-limit");
        problems.map(|problem| problem.file.file_name().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let long = format!("//{}", " ".repeat(3 << 20));
    assert_eq!(left_out(1_200, "ocm", ""), ["M0999.ocm"]);
    assert_eq!(left_out(5, "ocm", &long), ["M0003.ocm"]);
    assert_eq!(left_out(5, "c", &long), ["M0003.c"]);
    assert_eq!(left_out(1, "ocm", &"\r".repeat(100_001)), ["M0000.ocm"]);
}

#[test]
fn the_most_reactions_of_the_most_materials_are_checked() {
    let vfs = Vfs::new();
    let reactions = "[Reaction] Type=Poof TargetSpec=All ".repeat(256);
    for number in 0..250 {
        put(&vfs, &format!("mod/M{number}.ocm"), &ocm(&format!("M{number}"), &reactions));
    }
    let problems = check(&vfs, "mod");
    let shadowed = problems.iter().filter(|problem| problem.code == "shadowed-reaction");
    assert_eq!(shadowed.count(), 250 * 255);
}

#[test]
fn a_name_of_many_dashes_is_not_tried_at_each() {
    let vfs = game();
    put(&vfs, FILE, &ocm("Goo", &format!("BlastShiftTo={}", "Gel-".repeat(100_000))));
    assert_eq!(overlay(&vfs, &[FILE]).warnings()[0].message, "there is no material `Gel`");
}
