//! A variant stores only its differences, and follows its parent through every change.

use erdwerk_object::{DefinitionKind, Draft, KeyPath, NodeRole, Object, ObjectType};
use erdwerk_source::Diagnostic;
use serde_json::json;

use crate::workshop::{Kit, Workshop};

const HEAVY: &str = r#"# Slower, and without its left track's marker.
extends = "Tank"
hit_points = 900
armor_mapping = { fire = 0.25 }
without = ["role", "armor_mapping.kinetic", "node.hull.particle_mapping"]

[[node]]
name = "lamp" # new
parent = "barrel"
mesh = "Pyramid.mesh"

[[node]]
name = "barrel"
tint = [1.0, 0.5, 0.5]
"#;

fn with_variant(text: &str) -> Workshop {
    let mut workshop = Workshop::new();
    workshop.write("Heavy.object.toml", text);
    workshop
}

impl Workshop {
    fn object(&self, id: &str) -> &Object {
        self.definitions.object(id).unwrap()
    }

    fn node_names(&self, id: &str) -> Vec<&str> {
        self.object(id).nodes.iter().map(|node| node.name.as_str()).collect()
    }

    /// Edits an object so that its variants follow.
    fn edit_all(
        &mut self,
        id: &str,
        steps: impl FnOnce(&mut Draft) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut draft = self.document(id).draft()?;
        steps(&mut draft)?;
        self.apply(&self.definitions.finish(draft, "Edit")?);
        Ok(())
    }

    fn assign(&mut self, id: &str, assignments: &[&str]) {
        self.edit_all(id, |draft| assignments.iter().try_for_each(|it| draft.assign(it))).unwrap();
    }

    fn report(&self) -> Vec<String> {
        let line = |problem: &Diagnostic| {
            format!("{}: {}", problem.place(), problem.message).replace('\\', "/")
        };
        self.problems().iter().map(line).collect()
    }
}

#[test]
fn tables_merge_by_key_nodes_by_name_and_the_parents_changes_arrive() {
    let mut workshop = with_variant(HEAVY);
    workshop.write("Ace.object.toml", "extends = 'Heavy'\nmove_speed = 1\n");
    workshop.write("Long.gun.toml", "extends = 'Cannon'\nrange = 99\n");
    assert_eq!(workshop.report(), [""; 0]);
    let ace = workshop.object("Ace");
    assert_eq!(
        (ace.kind, ace.hit_points, ace.move_speed, &ace.role),
        (ObjectType::Vehicle, 900, 1.0, &None)
    );
    assert_eq!(json!(ace.armor_mapping), json!({ "fire": 0.25 }));
    assert_eq!(workshop.node_names("Ace"), [workshop.node_names("Tank"), vec!["lamp"]].concat());
    assert_eq!((ace.nodes[1].tint, ace.nodes[1].role), ([1.0, 0.5, 0.5], Some(NodeRole::Gun(0))));
    assert!(ace.nodes[0].particle_mapping.is_empty());

    let untouched = workshop.definitions.gun("Long").unwrap().clone();
    workshop.assign("Tank", &["turn_speed=7", "hit_points=1", "node.barrel.position=0,1,0"]);
    let ace = workshop.object("Ace");
    assert_eq!((ace.turn_speed, ace.hit_points, ace.nodes[1].position.y), (7.0, 900, 1.0));
    assert!(std::sync::Arc::ptr_eq(&untouched, workshop.definitions.gun("Long").unwrap()));
    workshop.assign("Cannon", &["damage=3"]);
    let long = workshop.definitions.gun("Long").unwrap();
    assert_eq!((long.range, long.damage, long.projectile_type.as_str()), (99.0, 3.0, "shell"));
}

#[test]
fn commands_write_only_the_difference() {
    let mut workshop = with_variant("extends = 'Tank' # base\n");
    workshop.assign("Heavy", &["hit_points=400", "node.hull.mesh=Hull.mesh"]);
    assert_eq!(workshop.text("Heavy"), "extends = 'Tank' # base\n");
    workshop.assign(
        "Heavy",
        &[
            "armor_mapping.fire=2",
            "node.hull.anim_mapping.MOVE.middle.Roll=9",
            "gun_mapping.0.robot=",
        ],
    );
    workshop.edit("Heavy", |draft| draft.remove_node("barrel")).unwrap();
    workshop.edit("Heavy", |draft| draft.unset(&KeyPath::new(["role"]))).unwrap();
    assert_eq!(
        workshop.text("Heavy"),
        r#"extends = 'Tank' # base
armor_mapping = { fire = 2.0 }
gun_mapping = [{ gun = "Cannon", slot = 0 }]
without = ["node.barrel", "role"]

[[node]]
name = "hull"
anim_mapping.move = { middle = { Roll = 9.0 } }
"#
    );
    assert_eq!(workshop.node_names("Heavy"), ["hull", "seat", "door", "bench", "left", "right"]);
    let document = workshop.document("Heavy");
    let fire = KeyPath::new(["armor_mapping", "fire"]);
    assert!(document.decides(&fire) && document.decides(&KeyPath::new(["role"])));
    assert!(!document.decides(&KeyPath::new(["hit_points"])));
    assert_eq!(document.inherited(&fire), Some(json!(1.5)));

    workshop.assign(
        "Heavy",
        &[
            "armor_mapping.fire=",
            "gun_mapping=",
            "role=",
            "node.hull.anim_mapping.move.middle.Roll=",
        ],
    );
    workshop.edit("Heavy", |draft| draft.revert(&KeyPath::node("barrel"))).unwrap();
    assert_eq!(workshop.text("Heavy"), "extends = 'Tank' # base\n");

    let refusal = workshop.edit("Heavy", |draft| draft.rename_node("hull", "body")).unwrap_err();
    assert_eq!(refusal.remedy.as_deref(), Some("rename it in `Tank`"));
}

#[test]
fn a_new_node_takes_nothing_from_a_removed_one_of_its_name() {
    let mut workshop = with_variant("extends = 'Tank'\nwithout = ['node.barrel']\n");
    assert_eq!(workshop.edit("Heavy", |draft| draft.add_node("tip", None)).unwrap(), "tip");
    let tip = workshop.object("Heavy").nodes.last().unwrap();
    assert_eq!((tip.name.as_str(), &tip.parent, tip.role), ("tip", &None, None));
}

#[test]
fn a_variant_does_not_inherit_what_its_configuration_has_no_use_for() {
    let mut workshop =
        with_variant("extends = 'Tank'\nhas_driver = false\nnum_guns = 0\nnum_tank_tracks = 1\n");
    workshop.write("Ruin.object.toml", "extends = 'Tank'\ntype = 'wreckage'\nwreckages = []\n");
    assert_eq!(workshop.report(), [""; 0]);
    let roles = |id| workshop.object(id).nodes.iter().filter(|node| node.role.is_some()).count();
    assert_eq!((roles("Heavy"), roles("Ruin")), (4, 1));
    assert_eq!(workshop.object("Ruin").anim_states, ["idle", "burn", "die"]);
}

#[test]
fn a_problem_is_reported_once_at_the_line_that_causes_it() {
    let mut workshop = with_variant(HEAVY);
    workshop.write("Ace.object.toml", "extends = 'Heavy'\n\n[[node]]\nname = 'hull'\nmesh = 'Wheel.mesh'\nanim_speed = { Roll = 1 }\n");
    let report = workshop.report();
    assert_eq!(report.len(), 5, "{report:#?}");
    assert!(report.iter().all(|line| line.starts_with("game/Ace.object.toml")));
    assert_eq!(
        report[0],
        "game/Ace.object.toml:1: `Wheel.mesh` has no bone `Turret` (`node.barrel.bone` comes from `Heavy`)"
    );

    workshop.write("Ace.object.toml", "extends = 'Heavy'\nwithout = ['node.hul']\n[[node]]\nname = 'barel'\nposition = [0, 1, 0]\n");
    workshop.write(
        "Tank.object.toml",
        &workshop.text("Tank").replace("\"Barrel.mesh\"", "\"Barel.mesh\""),
    );
    assert_eq!(
        workshop.report(),
        [
            "game/Ace.object.toml:2: `Heavy` has no `node.hul` to leave out",
            "game/Ace.object.toml:4: `Heavy` has no node `barel` to change, so this adds an empty one",
            "game/Tank.object.toml:47: there is no mesh `Barel.mesh`",
        ]
    );
    // Checked alone, a variant still fails.
    let alone = workshop.definitions.check_file(workshop.document("Heavy").path(), &Kit);
    assert_eq!(alone, workshop.problems()[2..]);
}

#[test]
fn a_circle_or_a_missing_parent_names_the_chain() {
    let mut workshop = with_variant("extends = 'Light'\n");
    workshop.write("Light.object.toml", "\nextends = 'Tnak'\n");
    assert_eq!(
        workshop.report(),
        ["game/Light.object.toml:2: there is no object `Tnak` to extend: Light → Tnak"]
    );
    assert_eq!(workshop.problems()[0].remedy.as_deref(), Some("did you mean `Tank`?"));
    assert!(workshop.definitions.object("Heavy").is_none());

    workshop.write("Light.object.toml", "extends = 'Heavy'\n");
    assert_eq!(
        workshop.report(),
        [
            "game/Heavy.object.toml:1: these objects extend each other in a circle: Heavy → Light → Heavy"
        ]
    );
    workshop.assign("Light", &["extends=Tank"]);
    assert_eq!(workshop.object("Heavy"), workshop.tank());
    let mut draft = workshop.document("Tank").draft().unwrap();
    assert_eq!(
        workshop.definitions.set_parent(&mut draft, "Heavy").unwrap_err().code,
        "definition-cycle"
    );

    workshop.write("Tank.object.toml", "type = ");
    assert_eq!(workshop.problems().len(), 1);
    assert!(workshop.definitions.object("Heavy").is_none());
}

#[test]
fn a_chain_has_a_limit() {
    let mut workshop = Workshop::new();
    workshop.write("V0.gun.toml", "damage = 7\n");
    (1..=33).for_each(|n| {
        workshop.write(&format!("V{n}.gun.toml"), &format!("extends = 'V{}'\n", n - 1))
    });
    assert_eq!(workshop.definitions.gun("V32").unwrap().damage, 7.0);
    assert!(
        workshop
            .report()
            .concat()
            .starts_with("game/V33.gun.toml:1: it has more than 32 ancestors: V33 → V32")
    );
}

#[test]
fn variants_follow_their_parents_renamed_and_removed_nodes() {
    let mut workshop = with_variant(HEAVY);
    workshop.write(
        "Ace.object.toml",
        "extends = 'Heavy'\nnode = [{ name = 'hull', casts_shadow = false }]\n",
    );
    workshop.assign("Tank", &["node.barrel.name=gun", "node.hull.name=body"]);
    assert_eq!(
        workshop.text("Heavy"),
        HEAVY.replace("barrel", "gun").replace("node.hull", "node.body")
    );
    assert!(!workshop.object("Ace").nodes[0].casts_shadow);
    assert_eq!(workshop.report(), [""; 0]);

    let clash = workshop.edit_all("Tank", |draft| draft.rename_node("door", "lamp")).unwrap_err();
    assert_eq!(clash.message, "the variant `Heavy` has a node `lamp` already");

    workshop.assign("Heavy", &["node.lamp.parent=door"]);
    workshop.assign("Tank", &["node.body="]);
    assert_eq!(workshop.node_names("Ace"), ["seat", "door", "bench", "left", "right", "lamp"]);
    assert!(!workshop.text("Heavy").contains("node.body"));
}

#[test]
fn renaming_and_deleting_definitions_keep_variants_what_they_are() {
    let kind = DefinitionKind::Object;
    let mut workshop = with_variant(HEAVY);
    workshop.write(
        "Ace.object.toml",
        "extends = 'Heavy' # best\nwithout = ['passenger_mapping.Scout', 'allowed_passengers']\n",
    );
    for (old, new) in [("Heavy", "Big"), ("Scout", "Spy")] {
        workshop.apply(&workshop.definitions.rename(kind, old, new).unwrap());
    }
    assert_eq!(
        workshop.text("Ace"),
        "extends = \"Big\" # best\nwithout = [\"passenger_mapping.Spy\", 'allowed_passengers']\n"
    );

    let sorted = |workshop: &Workshop| {
        let mut ace = workshop.object("Ace").clone();
        ace.nodes.sort_by(|a, b| a.name.cmp(&b.name));
        ace
    };
    let before = sorted(&workshop);
    for (deleted, parent) in [("Big", Some("Tank")), ("Tank", None)] {
        workshop.apply(&workshop.definitions.delete(kind, deleted).unwrap());
        assert_eq!(
            (workshop.document("Ace").parent_id(), sorted(&workshop)),
            (parent, before.clone())
        );
        assert_eq!(workshop.report(), [""; 0]);
    }
}

#[test]
fn a_wreck_is_one_step_and_has_no_problems() {
    let mut workshop = with_variant(HEAVY);
    workshop.apply(&workshop.definitions.create_wreck("Heavy", "Hulk", &Kit).unwrap());
    assert_eq!(workshop.report(), [""; 0]);
    assert_eq!(workshop.object("Heavy").wreckages, ["Hulk"]);
    assert_eq!(workshop.node_names("Hulk"), ["hull", "barrel", "lamp"]);
    let hulk = workshop.object("Hulk");
    assert!(hulk.kind == ObjectType::Wreckage && hulk.wreckages.is_empty());
    assert!(hulk.nodes.iter().all(|node| node.tint[0] < 0.5 && node.anim_mapping.is_empty()));

    workshop.assign("Tank", &["num_turrets=0", "node.hull.scale=2,2,2"]);
    assert_eq!(workshop.object("Hulk").nodes[0].scale.x, 2.0);
    assert_eq!(
        workshop.definitions.create_wreck("Blast", "Ash", &Kit).unwrap_err().message,
        "an effect leaves no wreck"
    );
}

#[test]
fn a_change_of_type_can_drop_all_that_the_new_one_excludes() {
    for kind in ObjectType::all() {
        let mut workshop = Workshop::new();
        workshop.write(
            "Copy.object.toml",
            &workshop.text("Tank").replace("\"Cannon\", slot = 0, robot = \"Scout\"", "\"Free\""),
        );
        workshop.write("Free.gun.toml", "");
        let settings = workshop.definitions.settings().clone();
        let change = |draft: &mut Draft| {
            draft.set(&KeyPath::new(["type"]), kind.word())?;
            draft.drop_excluded(&settings)
        };
        let dropped = workshop.edit("Copy", change).unwrap();
        assert_eq!(dropped.is_empty(), kind == ObjectType::Vehicle);
        assert_eq!(workshop.report(), [""; 0], "{kind}");
        assert_eq!(workshop.node_names("Copy"), workshop.node_names("Tank"));
    }
}
