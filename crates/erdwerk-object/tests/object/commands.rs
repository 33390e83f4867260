//! Each command does what it says, and touches only the lines that it must.

use erdwerk_object::{DefinitionKind, NodeRole, ObjectType};
use glam::DVec3;

use crate::workshop::{Kit, Workshop};

/// The lines that an assignment takes out (`-`) and puts in (`+`), when they are together.
fn diff(id: &str, assignment: &str) -> String {
    let mut workshop = Workshop::new();
    let before = workshop.text(id);
    workshop.edit(id, |draft| draft.assign(assignment)).unwrap();
    let after = workshop.text(id);
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tail =
        old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let marked = |lines: &[&str], sign| {
        lines[head..lines.len() - tail]
            .iter()
            .map(|line| format!("{sign}{line}"))
            .collect::<Vec<_>>()
    };
    [marked(&old, '-'), marked(&new, '+')].concat().join("\n")
}

#[test]
fn an_assignment_changes_one_line_in_the_authors_own_style() {
    for (id, assignment, expected) in [
        (
            "Tank",
            "hit_points=500",
            "-hit_points   =   400   # was 350\n+hit_points   =   500   # was 350",
        ),
        ("Tank", "move_speed=8", ""),
        ("Tank", "turn_speed=30", "+turn_speed = 30.0"),
        ("Tank", "role=", "-role = \"tank\""),
        (
            "Tank",
            "wreckages=TankWreck,A B",
            "-wreckages = [\"TankWreck\"]\n+wreckages = [\"TankWreck\", \"A B\"]",
        ),
        (
            "Tank",
            "armor_mapping.kinetic=",
            "-armor_mapping = { kinetic = 0.5, fire = 1.5 }\n+armor_mapping = { fire = 1.5 }",
        ),
        (
            "Tank",
            "armor_mapping.fire=",
            "-armor_mapping = { kinetic = 0.5, fire = 1.5 }\n+armor_mapping = { kinetic = 0.5 }",
        ),
        ("Tank", "gun_mapping[1].gun=Flamer", "+    { gun = \"Flamer\" },"),
        ("Tank", "node.hull.mesh=A.mesh", "-mesh = \"Hull.mesh\"\n+mesh = \"A.mesh\""),
        (
            "Tank",
            "node.tip.position=0,0,-2.5",
            "-position = [0.0, 0.0, -3.0]\n+position = [0.0, 0.0, -2.5]",
        ),
        (
            "Tank",
            "node.hull.anim_mapping.die.start.\"a.b\"=2",
            "+anim_mapping.die = { start = { \"a.b\" = 2.0 } }",
        ),
        ("Flak", "bounding_shape.radius=2", "+radius = 2.0"),
        ("Flak", "node.base.particle_mapping.die=Smoke", "+die = \"Smoke\""),
        ("Flak", "vulnerable=true", "+vulnerable = true"),
        ("Flak", "gun_mapping.1.gun=Cannon", "+\n+[[gun_mapping]]\n+gun = \"Cannon\""),
        (
            "Flak",
            "node.base=",
            "-name = \"base\"\n-role = \"body\"\n-\n-[node.particle_mapping]\n-build = \"Exhaust\"\n-\n-[[node]]",
        ),
        (
            "Cannon",
            "controlled_by=passenger:0",
            "-controlled_by = \"driver\"\n+controlled_by = \"passenger:0\"",
        ),
        ("erdwerk", "rules.pressure=true", "+rules = { pressure = true }"),
    ] {
        assert_eq!(diff(id, assignment), expected, "{assignment}");
    }
}

#[test]
fn a_refused_assignment_says_why() {
    for (id, assignment, reason) in [
        ("Tank", "hitpoints=5", "there is no field `hitpoints` here; write `hit_points`"),
        ("Tank", "move_speed=-1", "`move_speed` must be a number, 0 or more, not -1"),
        ("Tank", "move_speed=nan", "`move_speed` must be a number, 0 or more, not \"nan\""),
        ("Tank", "node.hul.mesh=A.mesh", "there is no node `hul`; did you mean `hull`?"),
        ("Tank", "node.hull.name=tip", "there is a node `tip` already; choose another name"),
        ("Tank", "gun_mapping.3.slot=0", "`gun_mapping` has no item `3`: its length is 1"),
        ("Tank", "type=", "`type` is required, and cannot be unset"),
        ("Tank", "format=2", "`format` must be a whole number from 1 to 1, not 2"),
        ("Tank", "movable", "`movable` has no value; write KEY=VALUE, as in hit_points=400"),
        (
            "Flak",
            "movable=true",
            "there is no `movable` where `type` is building; remove it; it exists only where `type` is vehicle or robot",
        ),
    ] {
        let refusal = Workshop::new().edit(id, |draft| draft.assign(assignment)).unwrap_err();
        assert_eq!(refusal.to_string().split_once(": ").unwrap().1, reason);
    }
}

#[test]
fn a_node_whose_name_holds_a_dot_is_addressed_in_quotes() {
    let mut workshop = Workshop::with(&["node.hull.name=Cube.001"]);
    let refusal = workshop.edit("Tank", |draft| draft.assign("node.Cube.001.mesh=A")).unwrap_err();
    assert!(refusal.to_string().ends_with(r#"holds a dot: node."Cube.001""#), "{refusal}");
    workshop.edit("Tank", |draft| draft.assign(r#"node."Cube.001".mesh=A"#)).unwrap();
    assert_eq!(workshop.tank().nodes[0].mesh.as_deref(), Some("A"));
}

#[test]
fn renaming_a_node_tells_its_children_and_removing_it_takes_them_along() {
    let mut workshop = Workshop::with(&["node.hull.name=chassis"]);
    assert_eq!(
        workshop.text("Tank"),
        Workshop::new().text("Tank").replace("\"hull\"", "\"chassis\"")
    );
    workshop.edit("Tank", |draft| draft.remove_node("barrel")).unwrap();
    assert_eq!((workshop.tank().nodes.len(), workshop.tank().node("tip")), (6, None));
}

#[test]
fn reparenting_leaves_a_node_where_it_is() {
    let mut workshop = Workshop::with(&[
        "node.hull.scale=1,2,3",
        "node.hull.orientation=3,1,2,0",
        "node.seat.position=1,2,3",
    ]);
    let before = workshop.place("seat").matrix();
    for (parent, bone) in [(Some("hull"), Some("Turret")), (Some("tip"), None), (None, None)] {
        workshop.edit("Tank", |draft| draft.reparent("seat", parent, bone, &Kit)).unwrap();
        assert!(workshop.place("seat").matrix().abs_diff_eq(before, 1e-4), "{parent:?}");
    }
    assert!(
        workshop.edit("Tank", |draft| draft.reparent("hull", Some("tip"), None, &Kit)).is_err()
    );
}

#[test]
fn a_mirrored_branch_is_the_mirror_image_and_takes_the_free_roles() {
    let turned = [
        "node.barrel.position=1,0,0",
        "node.barrel.orientation=4,1,2,3",
        "node.tip.orientation=1,2,3,4",
    ];
    let mut workshop = Workshop::with(
        &[&turned[..], &["num_guns=2", "gun_mapping.1={ gun='Cannon', slot=1 }"]].concat(),
    );
    assert_eq!(workshop.edit("Tank", |draft| draft.mirror_node("barrel")).unwrap(), "barrel_2");
    let point = DVec3::new(1.0, 2.0, 3.0);
    let image = workshop.place("tip").point(point) * DVec3::new(-1.0, 1.0, 1.0);
    assert!(workshop.place("tip_2").point(point).abs_diff_eq(image, 1e-4));
    assert_eq!(workshop.problems(), []);
}

#[test]
fn a_branch_is_renamed_and_removed_whole_however_the_list_is_written() {
    let names = ["top", "a", "b", "other", "c", "d", "e"];
    let keys = |name: &str, gap: &str| match name {
        "top" | "other" => format!("name = \"{name}\""),
        _ => format!("name = \"{name}\"{gap}parent = \"top\""),
    };
    let forms = |names: &[&str]| {
        let inline: Vec<_> =
            names.iter().map(|name| format!("{{ {} }}", keys(name, ", "))).collect();
        let sections = names.iter().map(|name| format!("\n[[node]]\n{}\n", keys(name, "\n")));
        [
            sections.collect(),
            format!("node = [{}]\n", inline.join(", ")),
            format!("node = [\n  {},\n]\n", inline.join(",\n  ")),
        ]
        .map(|nodes| format!("type = \"effect\"\n{nodes}"))
    };
    for (whole, rest) in forms(&names).into_iter().zip(forms(&["other"])) {
        let mut draft = erdwerk_object::TomlDocument::parse("A.object.toml", whole.as_str().into())
            .draft()
            .unwrap();
        draft.rename_node("top", "hub").unwrap();
        assert_eq!(draft.document().text().as_str(), whole.replace("top", "hub"));
        draft.remove_node("hub").unwrap();
        assert_eq!(draft.document().text().as_str(), rest);
    }
}

#[test]
fn copies_get_free_names_and_no_role_twice() {
    let mut workshop = Workshop::new();
    assert_eq!(workshop.edit("Tank", |draft| draft.duplicate_node("hull")).unwrap(), "hull_2");
    assert_eq!((workshop.tank().nodes.len(), workshop.problems()), (11, Vec::new()));
    let barrel = workshop.document("Tank").nodes_as_text(&["barrel"]).unwrap();
    workshop.edit("Scout", |draft| draft.paste_nodes(&barrel, Some("body"))).unwrap();
    let scout = workshop.definitions.object("Scout").unwrap();
    assert_eq!(
        scout.nodes.iter().map(|node| node.parent.as_deref()).collect::<Vec<_>>(),
        [None, Some("body"), Some("barrel")]
    );
    assert_eq!(workshop.problems(), []);
}

#[test]
fn missing_nodes_are_added_where_they_belong() {
    let mut workshop = Workshop::with(&["num_wheels=4", "node.tip=", "node.door="]);
    let add = |workshop: &mut Workshop, role| {
        let name = workshop.edit("Tank", |draft| draft.add_role(role, &Kit)).unwrap();
        workshop.place(&name).position
    };
    assert_eq!(add(&mut workshop, NodeRole::Muzzle(0)), DVec3::new(0.0, 1.5, -3.0));
    assert_eq!(add(&mut workshop, NodeRole::Mount(0)), DVec3::new(0.0, 1.5, 0.0));
    assert!(add(&mut workshop, NodeRole::Entrance).z > 2.0);
    assert_eq!(add(&mut workshop, NodeRole::Wheel(0)), DVec3::new(-1.1, 0.0, -1.3));

    // The others follow the first one's mesh, width and height.
    workshop.edit("Tank", |draft| draft.assign("node.wheel_0={ name='wheel_0', role='wheel:0', mesh='Wheel.mesh', position=[-2, 0.5, -1] }")).unwrap();
    let others = [1, 2, 3].map(|slot| add(&mut workshop, NodeRole::Wheel(slot)).to_array());
    assert_eq!(others, [[2.0, 0.5, -1.0], [-2.0, 0.5, 1.3], [2.0, 0.5, 1.3]]);
    assert_eq!(workshop.tank().nodes.last().unwrap().mesh.as_deref(), Some("Wheel.mesh"));
    assert_eq!(workshop.problems(), []);
}

#[test]
fn renaming_a_definition_updates_what_refers_to_it() {
    for (kind, id, mentions) in [
        (DefinitionKind::Object, "Scout", 5),
        (DefinitionKind::Object, "ScoutDriver", 2),
        (DefinitionKind::Object, "Blast", 1),
        (DefinitionKind::Gun, "Flamer", 1),
    ] {
        let mut workshop = Workshop::new();
        workshop.apply(&workshop.definitions.rename(kind, id, "New one").unwrap());
        assert_eq!(workshop.problems(), []);
        assert_eq!(
            (
                workshop.definitions.users(kind, "New one").len(),
                workshop.definitions.users(kind, id).len()
            ),
            (mentions, 0)
        );
        assert!(workshop.text("Tank").contains("# the only one so far"));
    }
}

#[test]
fn definitions_are_created_duplicated_and_deleted_under_safe_ids() {
    let mut workshop = Workshop::new();
    let (kind, folder) = (DefinitionKind::Object, "game/more".as_ref());
    workshop
        .apply(&workshop.definitions.create_object(folder, "Hut", ObjectType::Building).unwrap());
    workshop.apply(&workshop.definitions.create_gun(folder, "Hut").unwrap());
    workshop.apply(&workshop.definitions.duplicate(kind, "Tank", "Tank2").unwrap());
    assert_eq!((workshop.text("Tank2"), workshop.problems()), (workshop.text("Tank"), Vec::new()));
    for id in ["tank", "../Out", "a/b", "", " a", ".hidden"] {
        assert_eq!(
            workshop.definitions.duplicate(kind, "Tank", id).unwrap_err().code,
            "refused-change",
            "{id}"
        );
    }
    let user = &workshop.definitions.users(kind, "TankWreck")[0];
    assert_eq!((user.path.to_string(), user.line), ("wreckages.0".into(), 10));
    workshop.apply(&workshop.definitions.delete(kind, "TankWreck").unwrap());
    assert_eq!(workshop.problems().len(), 2);
}

#[test]
fn a_node_whose_name_looks_like_a_position_is_not_taken_for_another() {
    let mut workshop = Workshop::with(&["node.hull.name=#3"]);
    workshop.edit("Tank", |draft| draft.remove_node("seat")).unwrap();
    assert_eq!((workshop.tank().node("#3"), workshop.tank().node("seat")), (Some(0), None));
}

#[test]
fn a_role_with_the_highest_slot_can_be_added() {
    let name = Workshop::new().edit("Tank", |draft| draft.add_role(NodeRole::Gun(u32::MAX), &Kit));
    assert_eq!(name.unwrap(), "gun_4294967295");
}

#[test]
fn a_use_is_found_on_its_line_among_mixed_line_endings() {
    let mut workshop = Workshop::new();
    workshop.write("Cannon.gun.toml", "damage = 1\r\nrange = 2\n\nhit_effect = 'Blast'\r\n");
    assert_eq!(workshop.definitions.users(DefinitionKind::Object, "Blast")[0].line, 4);
}
