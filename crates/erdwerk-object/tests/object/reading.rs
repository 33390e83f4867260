//! Defaults, roles, choices, and files as people save them.

use std::collections::BTreeMap;

use erdwerk_object::{DefinitionKind, KeyPath, Names, NodeRole, ObjectType, pick_weighted};

use crate::workshop::{Kit, Workshop};

#[test]
fn only_the_type_is_required() {
    let mut workshop = Workshop::new();
    for kind in ObjectType::all() {
        workshop.write("Bare.object.toml", &format!("type = '{kind}'\n[[node]]\nname = 'a'"));
        let bare = workshop.definitions.object("Bare").unwrap();
        assert_eq!(bare.anim_states, workshop.definitions.settings().states(kind));
        assert_eq!(workshop.definitions.roles(bare).required, [NodeRole::Body]);
        assert!(
            !bare.vulnerable
                && !bare.movable
                && bare.nodes[0].casts_shadow
                && bare.nodes[0].receives_shadow
        );
    }
}

#[test]
fn the_configuration_decides_the_roles() {
    let workshop = Workshop::with(&[
        "num_wheels=1",
        "num_turrets=1",
        "num_guns=2",
        "gun_mapping.1={ gun='Flamer', slot=1 }",
    ]);
    let roles = workshop.definitions.roles(workshop.tank());
    let listed =
        |roles: &[NodeRole]| roles.iter().map(NodeRole::to_string).collect::<Vec<_>>().join(" ");
    assert_eq!(
        listed(&roles.required),
        "body turret:0 entrance driver passenger:0 gun:0 muzzle:0 gun:1 wheel:0 track:0 track:1"
    );
    assert_eq!(listed(&roles.optional), "hatch mount:0 mount:1");
    assert_eq!(listed(&roles.missing), "turret:0 gun:1 wheel:0");
}

#[test]
fn switching_a_flag_off_and_on_loses_nothing() {
    let mut workshop = Workshop::with(&["vulnerable=false"]);
    assert!(!workshop.tank().destructible && workshop.tank().wreckages.is_empty());
    workshop.edit("Tank", |draft| draft.assign("vulnerable=true")).unwrap();
    assert_eq!(workshop.text("Tank"), Workshop::new().text("Tank"));
}

#[test]
fn a_newer_format_is_neither_read_nor_rewritten() {
    let mut workshop = Workshop::new();
    workshop.write(
        "Scout.object.toml",
        "format = 2\ntype = 'robot'\nhovers = true\nwreckages = ['TankWreck']",
    );
    assert_eq!(workshop.definitions.object("Scout"), None);
    assert_eq!(workshop.document("Scout").draft().unwrap_err().code, "newer-format");
    assert_eq!(
        workshop.definitions.rename(DefinitionKind::Object, "TankWreck", "Hulk").unwrap_err().code,
        "newer-format"
    );
    assert_eq!(workshop.problems().len(), 1, "what refers to it is not blamed");
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| [b"# gr\xf6\xdfer\n", text.as_bytes()].concat(),
        utf16,
    ];
    for retype in ways {
        let mut workshop = Workshop::retyped(retype);
        assert_eq!((workshop.tank(), workshop.problems()), (Workshop::new().tank(), Vec::new()));
        let changes = ["turn_speed=30", "node.seat.mesh=Wheel.mesh", "node.door="];
        workshop
            .edit("Tank", |draft| changes.iter().try_for_each(|change| draft.assign(change)))
            .unwrap();
        assert_eq!(
            workshop.document("Tank").text().bytes().to_vec(),
            retype(&Workshop::with(&changes).text("Tank"))
        );
    }
}

#[test]
fn stray_bytes_in_a_value_are_named_as_the_cause() {
    let workshop = Workshop::retyped(|text| {
        let pieces: Vec<_> = text.split("\"bench\"").map(str::as_bytes).collect();
        pieces.join(b"\"b\xe4nk\"".as_slice())
    });
    assert_eq!(workshop.problems()[0].code, "stray-bytes");
}

#[test]
fn a_keyword_in_another_letter_case_reads_as_the_keyword() {
    let mut workshop = Workshop::new();
    let mut read = |spell: fn(&str) -> String| {
        let [vehicle, sphere, body, moving, hit, none, shell] =
            ["vehicle", "sphere", "body", "move", "hit", "none", "shell"].map(spell);
        let settings =
            format!("projectile_types.slug = '{shell}'\nanim_states.{vehicle} = ['parade']");
        workshop.write("erdwerk.toml", &settings);
        workshop.write(
            "Rod.gun.toml",
            &format!("controlled_by = '{none}'\nprojectile_type = '{shell}'"),
        );
        let cart = format!(
            "type = '{vehicle}'\nmovable = true\nanim_states = ['{moving}', '{hit}', 'parade']\n\
             state_durations.{hit} = 2\nbounding_shape = {{ kind = '{sphere}', radius = 2 }}\n\
             [[node]]\nname = 'Body'\nrole = '{body}'\nanim_mapping.{moving} = {{}}\n"
        );
        workshop.write("Cart.object.toml", &cart);
        let own = ["erdwerk.toml", "Rod.gun.toml", "Cart.object.toml"];
        let mut problems = workshop.problems();
        problems.retain(|problem| own.iter().any(|file| problem.file.ends_with(file)));
        assert_eq!(problems, []);
        let definitions = &workshop.definitions;
        let (settings, gun) = (definitions.settings(), definitions.gun("Rod").unwrap());
        (definitions.object("Cart").unwrap().clone(), gun.clone(), settings.clone())
    };
    assert_eq!(read(str::to_lowercase), read(str::to_uppercase));

    let changes = ["type=Robot", "state_durations.Hit=3", "bounding_shape.radius=4"];
    workshop
        .edit("Cart", |draft| changes.iter().try_for_each(|change| draft.assign(change)))
        .unwrap();
    assert!(workshop.text("Cart").starts_with("type = \"robot\""));
    assert!(workshop.text("Cart").contains("state_durations.HIT = 3.0\n"));
}

#[test]
fn a_flood_of_warnings_cannot_hide_an_error() {
    let mut workshop = Workshop::new();
    let unknown: String = (0..501).map(|number| format!("key{number} = 1\n")).collect();
    workshop.write("Rod.gun.toml", &unknown);
    assert!(
        workshop.problems().iter().any(|found| found.is_error() && found.message.contains("500"))
    );
}

#[test]
fn pickers_offer_only_what_is_legal() {
    let workshop = Workshop::new();
    let (tank, barrel) = (workshop.tank(), &workshop.tank().nodes[1]);
    for (names, offered) in [
        (Names::NodeRole, "gun:0 hatch mount:0"),
        (Names::Node, "hull seat door bench left right"),
        (Names::Bone, "Turret"),
        (Names::State, "idle move shoot die"),
        (Names::TypeState, "idle move shoot hit damaged repair die parade"),
        (Names::TimedState, "hit die"),
        (Names::Turret, "Flak"),
        (Names::AllowedDriver, "Scout"),
        (Names::ProjectileType, "bullet beam shell rocket plasma"),
        (Names::DamageType, "kinetic fire"),
    ] {
        assert_eq!(
            workshop.definitions.choices(names, Some(tank), Some(barrel), &Kit).names.join(" "),
            offered
        );
    }
}

#[test]
fn a_diagnostic_leads_back_to_its_field() {
    let workshop = Workshop::with(&["node.hull.anim_mapping.move.end.Skid=1"]);
    let at = workshop.problems()[0].span.clone().unwrap().start;
    assert_eq!(
        Ok(workshop.document("Tank").path_at(at)),
        "node.hull.anim_mapping.move.end.Skid".parse::<KeyPath>()
    );
}

#[test]
fn weighted_picks_match_their_weights() {
    let weights = BTreeMap::from(
        [("a", 3.0), ("b", 0.0), ("c", 0.5), ("d", 1.5)]
            .map(|(name, weight)| (name.into(), weight)),
    );
    let mut counts = BTreeMap::new();
    for draw in 0..10_000 {
        *counts
            .entry(pick_weighted(&weights, (f64::from(draw) + 0.5) / 10_000.0).unwrap())
            .or_insert(0) += 1;
    }
    assert_eq!(counts, [("a", 6000), ("c", 1000), ("d", 3000)].into());
    assert_eq!(pick_weighted(&BTreeMap::from([("a".into(), 0.0)]), 0.5), None);
}

#[test]
fn a_chain_of_the_most_nodes_is_checked_and_one_more_is_refused() {
    let mut workshop = Workshop::new();
    for (count, message) in
        [(4096, "there is no node `n0`"), (4097, "there are 4097 items here; the limit is 4096")]
    {
        let nodes: String = (1..=count)
            .map(|n| format!("[[node]]\nname = 'n{n}'\nparent = 'n{}'\n", n - 1))
            .collect();
        workshop.write("Blast.object.toml", &format!("type = 'effect'\n{nodes}"));
        assert!(workshop.problems().iter().any(|problem| problem.message == message));
        assert_eq!(workshop.definitions.object("Blast").is_some(), count == 4096);
    }
}
