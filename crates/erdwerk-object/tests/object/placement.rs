//! New nodes follow the body, and a muzzle finds the barrel's tip whichever way a mesh faces.

use erdwerk_object::{Geometry, NodeRole};
use glam::DVec3;

use crate::workshop::{Kit, Workshop};

const TURNED_ROUND: &str = "orientation = [0, 0, 1, 0]";

/// A tank with these keys in its body and, unless they are none, in its gun; then with all its missing nodes.
fn completed(body: &str, gun: Option<&str>) -> Workshop {
    let gun = gun
        .map(|keys| format!("[[node]]\nname = 'gun_0'\nrole = 'gun:0'\nparent = 'body'\n{keys}"));
    let text = format!(
        "type = 'vehicle'\nmovable = true\nnum_wheels = 2\nhas_entrance = true\nnum_guns = 1\n\
         gun_mapping = [{{ gun = 'Cannon' }}]\n[[node]]\nname = 'body'\nrole = 'body'\n{body}\n{}",
        gun.unwrap_or_default()
    );
    let mut workshop = Workshop::new();
    workshop.write("Tank.object.toml", &text);
    for role in workshop.definitions.roles(workshop.tank()).missing {
        workshop.edit("Tank", |draft| draft.add_role(role, &Kit)).unwrap();
    }
    workshop
}

#[track_caller]
fn assert_at(workshop: &Workshop, node: &str, expected: [f64; 3]) {
    let position = workshop.place(node).position;
    assert!(position.abs_diff_eq(expected.into(), 1e-5), "{node} is at {position}");
}

#[test]
fn nodes_added_to_a_scaled_and_turned_body_stand_upright_and_follow_it() {
    let mut workshop =
        completed(&format!("mesh = 'Hull.mesh'\nscale = [2, 2, 2]\n{TURNED_ROUND}"), None);
    assert!(workshop.tank().nodes[1..].iter().all(|node| node.parent.is_some()));
    assert_at(&workshop, "gun_0", [0.0, 3.0, 0.0]);
    assert_eq!(workshop.place("gun_0").scale, DVec3::ONE);
    assert!(
        workshop.place("muzzle_0").position.z < 0.0 && workshop.place("entrance").position.z > 0.0
    );
    workshop.edit("Tank", |draft| draft.assign("node.body.scale=4,4,4")).unwrap();
    assert_at(&workshop, "gun_0", [0.0, 6.0, 0.0]);
}

#[test]
fn the_muzzle_goes_to_the_barrels_tip_on_meshes_that_face_backwards() {
    let (hull, turned) = ("mesh = 'Hull.mesh'", &format!("mesh = 'Hull.mesh'\n{TURNED_ROUND}"));
    for (body, gun, tip) in [
        (hull, Some("mesh = 'Turret.mesh'"), [0.0, 0.3, 1.5]),
        (turned, Some("mesh = 'Turret.mesh'"), [0.0, 0.3, -1.5]),
        (hull, Some("mesh = 'Rod.mesh'\nposition = [0, 0, 2]"), [0.0, 0.0, 3.0]),
        (turned, Some("mesh = 'Rod.mesh'"), [0.0, 0.0, -1.0]),
        ("mesh = 'Whole.mesh'", None, [0.0, 1.1, 2.0]),
        (hull, None, [0.0, 1.5, -2.0]),
    ] {
        let workshop = completed(body, gun);
        assert_at(&workshop, "muzzle_0", tip);
        assert!(
            Geometry::new(workshop.tank(), &Kit).gun(0).direction.z * tip[2] > 0.0,
            "{body} {gun:?}"
        );
    }
}

#[test]
fn a_gun_from_the_same_kit_is_turned_round_like_the_body() {
    let mut workshop = completed(&format!("mesh = 'Hull.mesh'\n{TURNED_ROUND}"), None);
    workshop
        .edit("Tank", |draft| {
            draft.assign("node.gun_0.mesh=Turret.mesh").and_then(|()| draft.fit_gun(0, &Kit))
        })
        .unwrap();
    assert_at(&workshop, "muzzle_0", [0.0, 1.8, -1.5]);
    assert_eq!(
        workshop.tank().node_with_role(NodeRole::Muzzle(0)),
        workshop.tank().node("muzzle_0")
    );
}
