//! The palette and the reaction table follow from the materials.

use erdwerk_ocm::{
    Action, Document, Material, MaterialId, MaterialTable, Reaction, ReactionKind, RuleSource,
    TableError, Trigger,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::files::{game, ocm, overlay};

/// Seven materials of the usual kinds, then Goo with `keys`.
fn table(keys: &str) -> MaterialTable {
    let materials = [
        ("Acid", "Density=25 Corrosive=60"),
        ("Earth", "Density=50 Corrode=75"),
        ("Lava", "Density=25 Incendiary=1"),
        ("Mist", "Density=10"),
        ("Oil", "Density=25 Inflammable=1"),
        ("Tunnel", ""),
        ("Water", "Density=25 Extinguisher=1 Corrode=50"),
        ("Goo", keys),
    ];
    let read =
        |(name, keys)| Document::from_bytes("", ocm(name, keys).as_bytes()).material().clone();
    MaterialTable::new(materials.map(read).to_vec()).unwrap()
}

fn action(table: &MaterialTable, loose: &str, hit: &str, trigger: Trigger) -> Option<Action> {
    table.rule(table.find(loose).unwrap(), table.find(hit), trigger).map(|rule| rule.action)
}

#[test]
fn the_first_default_that_fits_applies() {
    let table =
        table("Density=50 Incendiary=1 InMatConvert=Water InMatConvertTo=Oil InMatConvertDepth=5");
    let cases = [
        ("Goo", "Water", Some(Action::Convert { to: table.find("Oil"), depth: 5 })),
        ("Water", "Lava", Some(Action::Poof)),
        ("Lava", "Water", Some(Action::Poof)),
        ("Oil", "Lava", Some(Action::Incinerate)),
        ("Acid", "Earth", Some(Action::Corrode { rate: 60 })),
        ("Acid", "Water", Some(Action::Corrode { rate: 50 })),
        ("Water", "Acid", Some(Action::Insert)),
        ("Earth", "Goo", Some(Action::Insert)),
        ("Earth", "Water", None),
        ("Mist", "Earth", Some(Action::Insert)),
        ("Water", "Sky", None),
    ];
    for (loose, hit, expected) in cases {
        assert_eq!(action(&table, loose, hit, Trigger::Position), expected, "{loose} on {hit}");
    }
    assert_eq!(action(&table, "Goo", "Water", Trigger::Move), Some(Action::Nothing));
}

#[test]
fn each_target_selects_its_materials_and_its_inverse_the_rest() {
    let all = ["Sky", "Acid", "Earth", "Lava", "Mist", "Oil", "Tunnel", "Water", "Goo"];
    let cases: [(&str, &[&str]); 13] = [
        ("All", &all),
        ("solid", &["Earth"]),
        ("SemiSolid", &["Acid", "Earth", "Lava", "Oil", "Water"]),
        ("Background", &["Sky", "Tunnel", "Goo"]),
        ("Sky", &["Sky"]),
        ("Himmel", &["Sky"]),
        ("Incendiary", &["Lava"]),
        ("Incindiary", &["Lava"]),
        ("Extinguisher", &["Water"]),
        ("Inflammable", &["Oil"]),
        ("Corrosive", &["Acid"]),
        ("Corrode", &["Earth", "Water"]),
        ("oil", &["Oil"]),
    ];
    for ((spec, targets), inverse) in
        cases.into_iter().flat_map(|case| [(case, false), (case, true)])
    {
        let table = table(&format!("[Reaction] Type=Poof TargetSpec={spec} InverseSpec={inverse}"));
        for hit in all {
            let reacts = action(&table, "Goo", hit, Trigger::Move) == Some(Action::Poof);
            assert_eq!(
                reacts,
                targets.contains(&hit) != inverse,
                "{spec} on {hit}, inverse {inverse}"
            );
        }
    }
}

#[test]
fn reactions_win_per_event_and_list_what_they_shadow() {
    let table = table(
        "Density=50 [Reaction] Type=Poof TargetSpec=All ExecMask=3 [Reaction] Type=Corrode TargetSpec=Earth ExecMask=2",
    );
    let (goo, earth) = (table.find("Goo").unwrap(), table.find("Earth"));
    let actions = Trigger::ALL.map(|trigger| action(&table, "Goo", "Earth", trigger).unwrap());
    assert_eq!(actions, [Action::Poof, Action::Corrode { rate: 100 }, Action::Insert]);
    let sources: Vec<_> =
        table.rules(goo, earth, Trigger::Move).iter().map(|rule| rule.source).collect();
    let stated = |index| RuleSource::Reaction { material: goo, index };
    assert_eq!(sources, [stated(1), stated(0), RuleSource::Landing]);
}

#[test]
fn reverse_makes_the_target_the_loose_one() {
    let table = table("[Reaction] Type=Convert TargetSpec=Water Reverse=1 ConvertMat=Sky");
    assert_eq!(
        action(&table, "Water", "Goo", Trigger::Move),
        Some(Action::Convert { to: None, depth: 0 })
    );
    assert_eq!(action(&table, "Goo", "Water", Trigger::Move), None);
}

#[test]
fn the_palette_keeps_line_order_and_adds_at_the_lowest_free_index() {
    let mut ice = Material::new("Ice");
    ice.blast_shift_to = "Water-slush".into();
    let lines = [(9, "Water-old"), (1, "Water-one-two"), (5, "Water-deep"), (9, "Water-new")];
    let table = MaterialTable::with_palette(vec![ice, Material::new("Water")], &lines).unwrap();
    let palette: Vec<_> =
        table.palette().map(|(index, entry)| (index, entry.textures.join("+"))).collect();
    let expected = [(1, "one+two"), (5, "deep"), (9, "new"), (2, "none"), (3, "slush")];
    assert_eq!(palette, expected.map(|(index, textures)| (index, textures.to_owned())));
    assert_eq!(table.links(table.find("Ice").unwrap()).blast_shift_to, Some(3));
    assert_eq!(
        ["water", "Water-DEEP", "Sky", "Ice-deep"].map(|spec| table.index_of(spec)),
        [Some(1), Some(5), Some(0), None]
    );
}

#[test]
fn a_loaded_table_adds_only_what_exists() {
    let mut table = MaterialTable::clone(overlay(&game(), &["game"]).table());
    let index = table.add_index("Lava-earth").unwrap();
    assert_eq!(
        (table.material_at(index), table.add_index("lava-EARTH")),
        (table.find("Lava"), Ok(index))
    );
    assert_eq!(table.default_background(index), table.index_of("Tunnel").unwrap());
    let refusals =
        ["Lawa-earth", "Lava-eart"].map(|spec| table.add_index(spec).unwrap_err().to_string());
    assert_eq!(refusals, ["there is no material `Lawa`", "there is no texture `eart`"]);
}

#[test]
fn a_palette_without_room_for_the_materials_is_an_error() {
    let specs: Vec<_> = (1..=254).map(|index| (index, format!("M0-t{index}"))).collect();
    let lines: Vec<_> = specs.iter().map(|(index, spec)| (*index, spec.as_str())).collect();
    let materials = |count| (0..count).map(|number| Material::new(format!("M{number}"))).collect();
    assert!(MaterialTable::with_palette(materials(1), &lines).is_ok());
    let refusal = MaterialTable::with_palette(materials(2), &lines).unwrap_err();
    assert_eq!(refusal, TableError::PaletteFull);
    assert_eq!(MaterialTable::new(materials(255)).unwrap_err(), TableError::TooManyMaterials);

    let vfs = erdwerk_source::Vfs::new();
    let texmap: String = lines.iter().map(|(index, spec)| format!("{index}={spec}\n")).collect();
    vfs.insert("full/TexMap.txt", texmap);
    for name in ["M0", "M1"] {
        vfs.insert(format!("full/{name}.ocm"), ocm(name, ""));
    }
    let set = erdwerk_ocm::MaterialSet::overlay(&vfs, &["full".into()]);
    assert!(set.diagnostics()[0].is_error() && set.diagnostics()[0].message.contains("254"));
    assert!(
        set.table()
            .ids()
            .all(|id| set.table().material_at(set.table().default_index(id)) == Some(id))
    );
}

#[test]
fn the_fingerprint_follows_the_definitions() {
    assert_eq!(table("Density=50").fingerprint(), table("density=0x32").fingerprint());
    assert_ne!(table("Density=50").fingerprint(), table("Density=51").fingerprint());
}

#[test]
fn a_material_of_another_table_has_no_rules() {
    let table = table("[Reaction] Type=Poof TargetSpec=All Reverse=1");
    let (own, foreign) = (MaterialId::new(0), MaterialId::new(16));
    for (loose, hit) in [(own, foreign), (foreign, own)] {
        assert_eq!(table.rule(loose, Some(hit), Trigger::Move), None);
        assert_eq!(table.rules(loose, Some(hit), Trigger::Move), []);
    }
}

proptest! {
    #![proptest_config(testkit::proptest_config(64))]

    #[test]
    fn the_winner_is_the_last_reaction_that_matches(reactions in prop::collection::vec(
        (0..4_usize, select(&["All", "Solid", "Sky", "M0", "M63", "M69"][..]), any::<[bool; 2]>(), 0..8),
        0..12,
    )) {
        let mut materials: Vec<_> = (0..70).map(|number| Material::new(format!("M{number}"))).collect();
        materials[63].density = 50;
        for (owner, target, switches, mask) in reactions {
            let mut reaction = Reaction::new(ReactionKind::Poof, target);
            ([reaction.inverse_spec, reaction.reverse], reaction.exec_mask) = (switches, mask);
            materials[[0, 1, 63, 69][owner]].reactions.push(reaction);
        }
        let table = MaterialTable::new(materials).unwrap();
        let ids = [0, 1, 62, 63, 69].map(MaterialId::new);
        for (loose, trigger) in ids.iter().flat_map(|&loose| Trigger::ALL.map(|trigger| (loose, trigger))) {
            for hit in ids.map(Some).into_iter().chain([None]) {
                let matches = |owner, reaction: &Reaction| {
                    let (own, other) = if reaction.reverse { (hit, Some(loose)) } else { (Some(loose), hit) };
                    let is_target = match reaction.target_spec.as_str() {
                        "All" => true,
                        "Solid" => other == table.find("M63"),
                        name => other == table.find(name),
                    };
                    own == Some(owner) && is_target != reaction.inverse_spec && reaction.acts_on(trigger)
                };
                let mut expected = Vec::new();
                for (material, definition) in table.iter() {
                    let own = definition.reactions.iter().enumerate().filter(|(_, reaction)| matches(material, reaction));
                    expected.extend(own.map(|(index, _)| RuleSource::Reaction { material, index }));
                }
                let rules = table.rules(loose, hit, trigger);
                prop_assert_eq!(table.rule(loose, hit, trigger), rules.first().copied());
                let stated = rules.iter().rev().filter(|rule| !rule.is_default());
                prop_assert_eq!(stated.map(|rule| rule.source).collect::<Vec<_>>(), expected);
            }
        }
    }
}
