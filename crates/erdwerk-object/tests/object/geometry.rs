//! What each node field does to the assembled object, and the shapes that are fitted to it.

use erdwerk_object::{Aabb, FittedShape, Geometry, Layout, Node, NodeRole};
use glam::DVec3;

use crate::workshop::{Kit, Workshop};

/// An assignment to the tank's barrel or hull, the box around that node, and the place of the muzzle.
const EFFECTS: &[(&str, [[f64; 3]; 3])] = &[
    ("barrel.role=gun:0", [[-0.1, 1.4, -3.0], [0.1, 1.6, 0.0], [0.0, 1.5, -3.0]]),
    ("barrel.bone=", [[-0.1, 0.4, -3.0], [0.1, 0.6, 0.0], [0.0, 0.5, -3.0]]),
    ("barrel.parent=", [[-0.1, -0.1, -3.0], [0.1, 0.1, 0.0], [0.0, 0.0, -3.0]]),
    ("barrel.position=1,0,0", [[0.9, 1.4, -3.0], [1.1, 1.6, 0.0], [1.0, 1.5, -3.0]]),
    ("barrel.orientation=1,0,1,0", [[-3.0, 1.4, -0.1], [0.0, 1.6, 0.1], [-3.0, 1.5, 0.0]]),
    ("barrel.mesh=Wheel.mesh", [[-0.1, 1.0, -0.5], [0.1, 2.0, 0.5], [0.0, 1.5, -3.0]]),
    ("hull.scale=1,2,3", [[-1.0, -0.5, -6.0], [1.0, 3.5, 6.0], [0.0, 2.5, -9.0]]),
    ("hull.submeshes=1", [[-0.5, 1.0, -0.5], [0.5, 2.0, 0.5], [0.0, 1.5, -3.0]]),
    // A bone goes with its mesh, and a plain child does not.
    ("hull.pivot=0,0,2", [[-1.0, 0.0, -4.0], [1.0, 2.0, 0.0], [0.0, 1.5, -5.0]]),
    ("barrel.pivot=0,0,-1", [[-0.1, 1.4, -2.0], [0.1, 1.6, 1.0], [0.0, 1.5, -3.0]]),
];

#[test]
fn each_node_field_moves_what_it_should() {
    for (assignment, expected) in EFFECTS {
        let workshop = Workshop::with(&[&format!("node.{assignment}")]);
        let node = workshop.tank().node(assignment.split('.').next().unwrap()).unwrap();
        let bounds = Layout::new(workshop.tank(), &Kit).nodes()[node].bounds.unwrap();
        let found = [
            bounds.min,
            bounds.max,
            Geometry::new(workshop.tank(), &Kit).place(NodeRole::Muzzle(0)).position,
        ];
        assert!(
            found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq((*b).into(), 1e-9)),
            "{assignment}: {found:?}"
        );
    }
}

#[test]
fn every_node_field_is_shown_here_or_in_a_picture() {
    // The tests of erdwerk-render show these.
    let is_only_seen = |name: &str, group| {
        matches!(group, "Textures" | "States")
            || name.ends_with("shadow")
            || matches!(name, "turns_bone" | "cuts")
    };
    for field in Node::FIELDS
        .iter()
        .filter(|field| field.name != "name" && !is_only_seen(field.name, field.group))
    {
        assert!(
            EFFECTS.iter().any(|(assignment, _)| assignment.contains(&format!(".{}=", field.name))),
            "{}",
            field.name
        );
    }
}

#[test]
fn children_inherit_scale_along_their_own_axes_as_in_ogre() {
    let workshop = Workshop::with(&["node.hull.scale=1,1,2", "node.barrel.orientation=1,0,1,0"]);
    assert!(workshop.place("tip").position.abs_diff_eq(DVec3::new(-6.0, 1.5, 0.0), 1e-9));
}

fn fitted(shape: &str) -> FittedShape {
    let mut workshop = Workshop::new();
    let node = "{ name = 'a', mesh = 'Pyramid.mesh', position = [5, 0, 0] }";
    workshop.write(
        "Tank.object.toml",
        &format!("type = 'vehicle'\nbounding_shape = {{ {shape} }}\nnode = [{node}]"),
    );
    Geometry::new(workshop.tank(), &Kit).shape
}

#[test]
fn measures_that_are_left_out_are_fitted_to_the_meshes() {
    let centre = DVec3::new(5.0, 1.0, 0.0);
    assert_eq!(fitted(""), FittedShape::Box { centre, half_size: DVec3::ONE });
    assert_eq!(fitted("offset = [0, 1, 0]").centre(), centre + DVec3::Y);
    assert_eq!(fitted("kind = 'sphere'"), FittedShape::Sphere { centre, radius: 3f64.sqrt() });
    assert_eq!(
        fitted("kind = 'cylinder'"),
        FittedShape::Cylinder { centre, radius: 2f64.sqrt(), height: 2.0 }
    );
    assert_eq!(
        fitted("kind = 'box', size = [2, 4, 6]"),
        FittedShape::Box { centre: DVec3::ZERO, half_size: DVec3::new(1.0, 2.0, 3.0) }
    );
    assert_eq!(
        fitted("kind = 'capsule', radius = 2, height = 1"),
        FittedShape::Capsule { centre: DVec3::ZERO, radius: 2.0, height: 4.0 }
    );
}

#[test]
fn a_hull_has_only_the_outer_points_and_faces_outwards() {
    let shape = fitted("kind = 'hull', offset = [0, 0, 1]");
    let FittedShape::Hull(hull) = &shape else { panic!("{shape:?}") };
    let Aabb { min, max } = shape.bounds();
    assert!(
        min.abs_diff_eq([4.0, 0.0, 0.0].into(), 1e-5)
            && max.abs_diff_eq([6.0, 2.0, 2.0].into(), 1e-5)
    );
    assert_eq!(hull.points().len(), 5);
    assert!(hull.faces().all(|[a, b, c]| (b - a).cross(c - a).dot(a - shape.centre()) > 0.0));
}

#[test]
fn a_cycle_of_parents_is_cut() {
    let workshop = Workshop::with(&["node.hull.parent=tip", "node.seat.parent=seat"]);
    assert_eq!(Layout::new(workshop.tank(), &Kit).order().len(), 8);
}
