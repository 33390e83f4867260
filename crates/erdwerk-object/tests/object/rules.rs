//! Every rule has its message, and each fix mends what it says.

use std::collections::BTreeSet;

use erdwerk_object::CODES;

use crate::workshop::Workshop;

/// A file, a piece of its text, what is typed in its place (or appended, for no piece), and a report that follows.
type Case = (&'static str, &'static str, &'static str, &'static str);

const TANK: &str = "Tank.object.toml";
const CANNON: &str = "Cannon.gun.toml";

#[rustfmt::skip]
const CASES: &[Case] = &[
    (TANK, "move_speed = 8.0", "move_speed = 8,5",
        "error[definition-syntax] Tank.object.toml:13: this is not valid TOML: unexpected key or value, expected newline, `#`; write decimals with a point: 1.5"),
    (TANK, "type =", "format = 2\ntype =",
        "error[newer-format] Tank.object.toml:2: the file has format 2, which is newer than the 1 that this Erdwerk reads; update Erdwerk"),
    ("old/Scout.object.toml", "", "type = 'robot'",
        "error[duplicate-id] old/Scout.object.toml:1: the id `Scout` is already taken by Scout.object.toml; rename one of the two files"),
    (TANK, "move_speed", "move_sped",
        "warning[unknown-field] Tank.object.toml:13: there is no field `move_sped` here; did you mean `move_speed`?"),
    (TANK, "move_speed", "moveSpeed",
        "warning[unknown-field] Tank.object.toml:13: there is no field `moveSpeed` here; write `move_speed`"),
    (TANK, "", "turn_speed = 45",
        "warning[unknown-field] Tank.object.toml:74: there is no field `turn_speed` here; it belongs at the top: move it above the first [[node]]"),
    (TANK, r#"type = "vehicle""#, "",
        "error[missing-field] Tank.object.toml:1: `type` is missing; add `type`, which must be one of building, vehicle, robot, driver, passenger, wreckage, decal, effect"),
    (TANK, r#"name = "seat""#, "",
        "error[missing-field] Tank.object.toml:55: `name` is missing; add `name`, which must be a name"),
    (TANK, r#"gun = "Cannon", "#, "",
        "error[missing-field] Tank.object.toml:27: `gun` is missing; add `gun`, which must be a gun"),
    (TANK, r#""vehicle""#, r#""vehicel""#,
        r#"error[invalid-field-value] Tank.object.toml:2: `type` must be one of building, vehicle, robot, driver, passenger, wreckage, decal, effect, not "vehicel"; write "vehicle""#),
    (TANK, "8.0", "nan",
        "error[invalid-field-value] Tank.object.toml:13: `move_speed` must be a number, 0 or more; write finite numbers: not nan, inf or a date"),
    (TANK, "8.0", "inf",
        "error[invalid-field-value] Tank.object.toml:13: `move_speed` must be a number, 0 or more; write finite numbers: not nan, inf or a date"),
    (TANK, "8.0", "-8.0",
        "error[invalid-field-value] Tank.object.toml:13: `move_speed` must be a number, 0 or more, not -8.0"),
    (TANK, "8.0", r#""8""#,
        r#"error[invalid-field-value] Tank.object.toml:13: `move_speed` must be a number, 0 or more, not "8"; write 8.0"#),
    (TANK, "400", "0",
        "error[invalid-field-value] Tank.object.toml:7: `hit_points` must be a whole number, 1 or more, not 0"),
    (TANK, "400", "2.5",
        "error[invalid-field-value] Tank.object.toml:7: `hit_points` must be a whole number, 1 or more, not 2.5"),
    (TANK, "= 20", "= 120",
        "error[invalid-field-value] Tank.object.toml:21: `look_out_probability.ScoutDriver` must be a number from 0 to 100, not 120"),
    (TANK, "", "scale = [1, 0, 1]",
        "error[invalid-field-value] Tank.object.toml:74: `scale` must be three numbers [x, y, z], none of them 0"),
    (TANK, "", "orientation = [0, 0, 0, 0]",
        "error[invalid-field-value] Tank.object.toml:74: `orientation` must be four numbers [w, x, y, z], not all 0"),
    (TANK, "", "position = [1, 2]",
        "error[invalid-field-value] Tank.object.toml:74: `position` must be three numbers [x, y, z]"),
    (TANK, r#""auto""#, r#""box", size = [1, -1, 1]"#,
        "error[invalid-field-value] Tank.object.toml:4: `bounding_shape.size` must be three numbers [x, y, z], each above 0"),
    (TANK, r#"["TankWreck"]"#, r#""TankWreck""#,
        r#"error[invalid-field-value] Tank.object.toml:10: `wreckages` must be a list, each item a wreckage, not "TankWreck"; write ["TankWreck"]"#),
    (TANK, r#""track:1""#, r#""Track: 1""#,
        r#"error[invalid-field-value] Tank.object.toml:73: `role` must be a node role such as body or gun:0, not "Track: 1"; write "track:1""#),
    (TANK, "Roll = 3", "Roll = -3",
        "error[invalid-field-value] Tank.object.toml:39: `anim_mapping.move.middle.Roll` must be a number, 0 or more, not -3"),
    (CANNON, r#""driver""#, r#""gunner""#,
        r#"error[invalid-field-value] Cannon.gun.toml:6: `controlled_by` must be none, driver or passenger:N, not "gunner""#),
    ("erdwerk.toml", r#""rocket""#, r#""laser""#,
        r#"error[invalid-field-value] erdwerk.toml:3: `projectile_types.plasma` must be one of bullet, beam, shell, rocket, not "laser""#),
    ("Flak.object.toml", "num_guns", "movable = true\nnum_guns",
        "error[excluded-field] Flak.object.toml:2: there is no `movable` where `type` is building; remove it; it exists only where `type` is vehicle or robot"),
    (TANK, "vulnerable = true", "vulnerable = false",
        "warning[ignored-field] Tank.object.toml:7: `hit_points` is ignored unless `vulnerable` is true; change `vulnerable`, or remove `hit_points`"),
    (TANK, r#""auto""#, r#""auto", radius = 2"#,
        "warning[ignored-field] Tank.object.toml:4: `radius` is ignored unless `kind` is sphere or capsule or cylinder; change `kind`, or remove `radius`"),
    (CANNON, "repair_speed = 0.0", "repair_speed = 5.0",
        "warning[ignored-field] Cannon.gun.toml:8: `repair_speed` is ignored unless `repair_device` is true; change `repair_device`, or remove `repair_speed`"),
    (TANK, r#"role = "tank""#, r#"role = "panzer""#,
        "error[unknown-word] Tank.object.toml:3: `panzer` is not a role of this project; use one of tank, infantry, or add it to `roles` in erdwerk.toml"),
    (TANK, "fire =", "frost =",
        "error[unknown-word] Tank.object.toml:8: `frost` is not a damage type of this project; use one of kinetic, fire, or add it to `damage_types` in erdwerk.toml"),
    (CANNON, r#""shell""#, r#""plasm""#,
        "error[unknown-word] Cannon.gun.toml:3: `plasm` is not a projectile type of this project; did you mean `plasma`?"),
    (TANK, r#""shoot""#, r#""fade""#,
        "error[unknown-state] Tank.object.toml:5: a vehicle has no state `fade`; use one of idle, move, shoot, hit, damaged, repair, die, parade, or add it to `anim_states.vehicle` in erdwerk.toml"),
    (TANK, r#"{ move = "Exhaust""#, r#"{ parade = "Exhaust""#,
        "error[unknown-state] Tank.object.toml:37: the state `parade` is mapped, but is not in `anim_states`; add it there"),
    (TANK, "vulnerable", "state_durations = { move = 1 }\nvulnerable",
        "error[unknown-state] Tank.object.toml:6: `move` holds for as long as it is so, and has no duration; remove the entry"),
    (TANK, r#""TankWreck""#, r#""TankWrek""#,
        "error[unknown-reference] Tank.object.toml:10: there is no object `TankWrek`; did you mean `TankWreck`?"),
    (TANK, r#""Cannon""#, r#""Mortar""#,
        "error[unknown-reference] Tank.object.toml:27: there is no gun `Mortar`; use one of Cannon, Flamer, or create Mortar.gun.toml"),
    (TANK, r#"parent = "hull""#, r#"parent = "hul""#,
        "error[unknown-reference] Tank.object.toml:44: there is no node `hul`; did you mean `hull`?"),
    (TANK, r#""TankWreck""#, r#""Scout""#,
        "error[wrong-object-type] Tank.object.toml:10: `Scout` is a robot, but `wreckages` needs a wreckage; use `TankWreck`"),
    (TANK, r#"allowed_drivers = ["Scout"]"#, r#"allowed_drivers = ["Flak"]"#,
        "error[wrong-object-type] Tank.object.toml:18: `Flak` is a building, but `allowed_drivers` needs a robot; use `Scout`"),
    (TANK, r#"= "ScoutDriver""#, r#"= "ScoutPassenger""#,
        "error[wrong-object-type] Tank.object.toml:19: `ScoutPassenger` is a passenger, but `driver_mapping` needs a driver; use `ScoutDriver`"),
    (CANNON, r#""Blast""#, r#""TankWreck""#,
        "error[wrong-object-type] Cannon.gun.toml:4: `TankWreck` is a wreckage, but `hit_effect` needs an effect or a decal; use `Blast`"),
    (TANK, "num_guns", "num_turrets = 1\nturret_mapping = [{ turret = \"Scout\" }]\nnum_guns",
        "error[wrong-object-type] Tank.object.toml:26: `Scout` is a robot without guns, but `turret_mapping` needs a turret (a building with a gun); use `Flak`"),
    (TANK, r#""Hull.mesh""#, r#""Hul.mesh""#,
        "error[unusable-asset] Tank.object.toml:33: there is no mesh `Hul.mesh`"),
    (TANK, r#""hull.png""#, r#""rust.png""#,
        "error[unusable-asset] Tank.object.toml:35: there is no texture `rust.png`"),
    (TANK, r#""Hull/Burnt""#, r#""Ash""#,
        "error[unusable-asset] Tank.object.toml:36: there is no material `Ash`"),
    (TANK, r#""Exhaust""#, r#""Fumes""#,
        "error[unusable-asset] Tank.object.toml:37: there is no particle system `Fumes`"),
    (TANK, "Lurch", "Leap",
        "error[not-in-mesh] Tank.object.toml:39: `Hull.mesh` has no animation `Leap`; use one of Lurch, Rattle, Roll, or use another mesh"),
    (TANK, "{ Roll = 1.5", "{ Rol = 1.5",
        "error[not-in-mesh] Tank.object.toml:38: `Hull.mesh` has no animation `Rol`; did you mean `Roll`?"),
    (TANK, r#""Turret""#, r#""Tower""#,
        "error[not-in-mesh] Tank.object.toml:45: `Hull.mesh` has no bone `Tower`; use `Turret`, or use another mesh"),
    (TANK, "", r#"bone = "Turret""#,
        "error[not-in-mesh] Tank.object.toml:74: `right` follows a bone, but has no parent; set `parent` to the node whose mesh has the bone"),
    (TANK, "", "anim_speed.Roll = 2",
        "error[not-in-mesh] Tank.object.toml:74: the node `right` has no mesh, and so no animation `Roll`; give it a `mesh`"),
    (TANK, r#"mesh = "Barrel.mesh""#, "mesh = \"Barrel.mesh\"\nsubmeshes = [0, 1]",
        "error[not-in-mesh] Tank.object.toml:48: `Barrel.mesh` has no submesh 1; it has 1, counted from 0"),
    (TANK, r#"role = "body""#, "",
        r#"error[missing-role] Tank.object.toml:2: no node has the role body; add a [[node]] with role = "body""#),
    (TANK, "num_tank_tracks = 2", "num_tank_tracks = 3",
        r#"error[missing-role] Tank.object.toml:15: 3 tracks configured, 2 placed: no node has the role track:2; add a [[node]] with role = "track:2""#),
    (TANK, r#"role = "muzzle:0""#, "",
        r#"error[missing-role] Tank.object.toml:26: no node has the role muzzle:0, which a gun needs unless its `exit_point` is true; add a [[node]] with role = "muzzle:0""#),
    (TANK, r#""track:1""#, r#""wheel:0""#,
        "error[locked-role] Tank.object.toml:73: the configuration does not unlock the role `wheel:0`; set `movable` and raise `num_wheels` above 0, or remove the role"),
    (CANNON, "exit_point = false", "exit_point = true",
        "error[locked-role] Tank.object.toml:52: the configuration does not unlock the role `muzzle:0`; map a gun with `exit_point = false` to slot 0, or remove the role"),
    (TANK, r#""track:1""#, r#""track:0""#,
        "error[duplicate-role] Tank.object.toml:73: the role `track:0` is already filled by `left`; did you mean `track:1`?"),
    (TANK, r#""right""#, r#""left""#,
        "error[duplicate-node] Tank.object.toml:72: there is already a node `left`; rename one of them"),
    (TANK, r#"parent = "barrel""#, "",
        "error[misplaced-node] Tank.object.toml:52: `muzzle:0` must hang below `gun:0`, to turn with it; give `tip` the parent `barrel`"),
    (TANK, r#""track:1""#, r#""mount:0""#,
        "error[misplaced-node] Tank.object.toml:46: `gun:0` must hang below `mount:0`, to turn with it; give `barrel` the parent `right`"),
    (TANK, r#"name = "hull""#, "name = \"hull\"\nparent = \"tip\"",
        "error[definition-cycle] Tank.object.toml:32: these nodes form a cycle: hull → tip → barrel → hull; take one link out"),
    ("TankWreck.object.toml", "", "vulnerable = true\ndestructible = true\nwreckages = [\"TankWreck\"]",
        "error[definition-cycle] TankWreck.object.toml:5: these wreckages form a cycle: TankWreck → TankWreck; take one link out"),
    ("Flak.object.toml", "num_guns", "num_turrets = 1\nturret_mapping = [{ turret = \"Flak\" }]\nnum_guns",
        "error[definition-cycle] Flak.object.toml:3: these turrets form a cycle: Flak → Flak; take one link out"),
    (TANK, "slot = 0", "slot = 1",
        "error[slot-out-of-range] Tank.object.toml:27: there is no gun slot 1: `num_guns` is 1, and slots count from 0; use a slot below 1, or raise `num_guns`"),
    (TANK, "num_guns", "num_turrets = 1\nturret_mapping = [{ turret = \"Flak\", slot = 1 }]\nnum_guns",
        "error[slot-out-of-range] Tank.object.toml:26: there is no turret slot 1: `num_turrets` is 1, and slots count from 0; use a slot below 1, or raise `num_turrets`"),
    (TANK, "num_guns = 1", "num_guns = 2",
        r#"warning[empty-slot] Tank.object.toml:25: no gun is mapped to slot 1; add { gun = "…", slot = 1 } to `gun_mapping`"#),
    (TANK, r#"driver_mapping = { Scout = "ScoutDriver" }"#, "",
        "error[unmapped-crew] Tank.object.toml:18: `Scout` is allowed, but has no entry in `driver_mapping`; map it to a driver object, such as `ScoutDriver`"),
    (TANK, r#"{ Scout = "ScoutPassenger" }"#, "{}",
        "error[unmapped-crew] Tank.object.toml:23: `Scout` is allowed, but has no entry in `passenger_mapping`; map it to a passenger object, such as `ScoutPassenger`"),
    (CANNON, r#""driver""#, r#""passenger:1""#,
        "error[missing-seat] Tank.object.toml:27: `Cannon` is controlled by `passenger:1`, but there is no such seat; raise `num_passengers`, or change the gun's `controlled_by`"),
    (TANK, r#"robot = "Scout" },"#, r#"robot = "Scout" }, { gun = "Flamer" },"#,
        "error[mixed-operators] Tank.object.toml:27: `Flamer` is controlled by `none`, but `Cannon` in the same slot by `driver`; give them the same `controlled_by`, or a slot each"),
    (TANK, r#"allowed_passengers = ["Scout"]"#, "allowed_passengers = []",
        "warning[unused-entry] Tank.object.toml:24: `Scout` may not ride, so this entry is never used; add it to `allowed_passengers`, or remove the entry"),
    (TANK, r#"allowed_drivers = ["Scout"]"#, "allowed_drivers = []",
        "warning[unused-entry] Tank.object.toml:27: this row is never picked: `Scout` may not take the seat `driver`; change or remove it"),
    (TANK, "Lurch = 1", "Lurch = 0",
        "warning[unused-entry] Tank.object.toml:39: all weights of `anim_mapping.move.start` are 0, so nothing is played; raise one, or remove the list"),
    (TANK, "has_entrance = true", "",
        "note[no-entrance] Tank.object.toml:17: it has seats, but no entrance to board at; set `has_entrance`"),
];

fn broken((file, piece, typed, _): Case) -> Workshop {
    let mut workshop = Workshop::new();
    let text = workshop.vfs.read_text(&std::path::Path::new("game").join(file)).unwrap_or_default();
    assert!(text.contains(piece), "{file} lacks {piece}");
    workshop.write(
        file,
        &if piece.is_empty() {
            format!("{}{typed}", text.as_str())
        } else {
            text.replacen(piece, typed, 1)
        },
    );
    workshop
}

#[test]
fn the_sample_project_is_clean() {
    assert_eq!(Workshop::new().problems(), []);
}

#[test]
fn each_mistake_has_its_message() {
    for &case in CASES {
        let reports = broken(case)
            .problems()
            .into_iter()
            .map(|it| format!("{}[{}] {it}", it.severity, it.code));
        let reports: Vec<_> =
            reports.map(|report| report.replace('\\', "/").replace("game/", "")).collect();
        assert!(
            reports.iter().any(|report| report == case.3),
            "expected {}\nfound {reports:#?}",
            case.3
        );
    }
}

#[test]
fn each_code_has_a_case() {
    let shown: BTreeSet<_> =
        CASES.iter().filter_map(|case| case.3.split(['[', ']']).nth(1)).collect();
    // Commands refuse; the checks never do.
    assert_eq!(
        shown,
        CODES.iter().map(|code| code.id).filter(|id| *id != "refused-change").collect()
    );
}

#[test]
fn each_fix_removes_its_problem() {
    let mut fixes = 0;
    for &case in CASES {
        for problem in broken(case).problems() {
            let Some(fix) = &problem.fix else { continue };
            let mut workshop = broken(case);
            workshop.apply(&fix.edit);
            let is_same = |other: &&erdwerk_source::Diagnostic| {
                other.message == problem.message && other.line == problem.line
            };
            assert_eq!(
                workshop.problems().iter().find(is_same),
                None,
                "after \"{}\"",
                fix.edit.name
            );
            fixes += 1;
        }
    }
    assert!(fixes > 30, "{fixes}");
}

#[test]
fn safe_fixes_complete_a_bare_configuration() {
    let mut workshop = Workshop::new();
    let configuration = workshop
        .text("Tank")
        .split("[[node]]")
        .next()
        .unwrap()
        .replace("num_wheels = 0", "numWheels = 5");
    workshop.write(TANK, &configuration);
    while let Some(fix) = workshop
        .problems()
        .into_iter()
        .find_map(|problem| problem.fix.clone().filter(|fix| fix.safe))
    {
        workshop.apply(&fix.edit);
    }
    assert_eq!((workshop.problems(), workshop.tank().nodes.len()), (Vec::new(), 13));
}

#[test]
fn a_report_underlines_the_value() {
    let report = broken((TANK, "\"TankWreck\"", "\"TankWrek\"", "")).problems()[0]
        .render(false)
        .replace('\\', "/");
    assert!(
        report.contains("10 | wreckages = [\"TankWrek\"]\n   |              ^^^^^^^^^^"),
        "{report}"
    );
}

#[test]
fn one_fix_adds_all_nodes_of_a_kind_in_the_authors_style() {
    for nodes in [
        "[[node]]\nname = 'a'\nrole = 'body'\n",
        "node = [{ name = 'a', role = 'body' }]\n",
        "node = [\n  { name = 'a', role = 'body' }\n]\n",
    ] {
        let mut workshop = Workshop::new();
        workshop
            .write(TANK, &format!("type = 'vehicle'\nmovable = true\nnum_wheels = 256\n{nodes}"));
        workshop.apply(&workshop.problems()[0].fix.clone().unwrap().edit);
        assert_eq!((workshop.problems(), workshop.tank().nodes.len()), (Vec::new(), 257));
        let lines_with_wheels =
            workshop.text("Tank").lines().filter(|line| line.contains("wheel:")).count();
        assert_eq!(lines_with_wheels, if nodes.lines().count() == 1 { 1 } else { 256 });
    }
}
