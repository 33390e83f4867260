//! Every field of a node changes the picture. The other modules show that it changes rightly.

use crate::studio::*;
use erdwerk_object::Node;
use erdwerk_render::{Camera, GunPose, Situation};
use image::RgbaImage;

const USUAL: [(&str, &str); 7] = [
    ("name", "'barrel'"),
    ("role", "'gun:0'"),
    ("parent", "'hull'"),
    ("bone", "'Tip'"),
    ("mesh", "'Arm.mesh.xml'"),
    ("position", "[0.3, 0.0, 0.6]"),
    ("anim_mapping", "{ move = { middle = { Walk = 1 } } }"),
];

/// Another value for the field.
fn changed(field: &str) -> &'static str {
    match field {
        "role" => "'entrance'",
        "parent" => "'wall'",
        "bone" => "'Root'",
        "turns_bone" => "true",
        "mesh" => "'Grin.mesh.xml'",
        "submeshes" => "[0]",
        "cuts" => "[{ parts = [[0, 0, 0]] }]",
        "position" | "pivot" | "scale" | "tint" => "[0.5, 0.5, 0.5]",
        "orientation" => "[0.0, 0.0, 0.0, 1.0]",
        "casts_shadow" | "receives_shadow" => "false",
        "colour_alpha_map" | "normal_specular_map" | "tint_map" | "environment_map" => "'red.png'",
        "material_mapping" => "{ move = 'Green' }",
        "particle_mapping" => "{ move = 'Smoke' }",
        "anim_mapping" => "{}",
        "anim_speed" => "{ Walk = 0.2 }",
        _ => panic!("say how `{field}` changes the picture"),
    }
}

/// A gun on a hull before a wall, partly under a roof.
fn picture(change: Option<&str>) -> RgbaImage {
    let usual = USUAL.into_iter().filter(|(key, _)| Some(*key) != change);
    let keys = usual.chain(change.map(|field| (field, changed(field))));
    let keys: String = keys.map(|(key, value)| format!("{key} = {value}\n")).collect();
    let lit_arm = include_str!("fixtures/Arm.mesh.xml").replace("BaseWhiteNoLighting", "Card");
    let studio = Studio::new()
        .with("Arm.mesh.xml", lit_arm)
        .with_stripes("red.png", &[RED])
        .with_material("Green", "diffuse 0 1 0")
        .with("a.particle", "particle_system Smoke\n{\nmaterial Green\nemitter Point\n{\n}\n}")
        .with_thing(&format!(
            "type = 'vehicle'\nnum_guns = 1\n\
             [[node]]\nname = 'hull'\nrole = 'body'\nmesh = 'Arm.mesh.xml'\n\
             [[node]]\nname = 'wall'\nmesh = 'Card.mesh.xml'\nposition = [0, 0, -0.4]\nscale = [2, 2, 2]\n\
             [[node]]\nname = 'roof'\nmesh = 'Card.mesh.xml'\nposition = [0, 3.4, 2]\n\
             [[node]]\n{keys}"
        ));
    let mut situation = Situation::in_state("move");
    situation.guns.push(GunPose::aimed(-20.0, 0.0));
    let camera = Camera::side_on(glam::Vec2::ZERO, 4.0);
    Photo::take(&studio.stage(&situation, 0.5), camera).picture
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_field_of_a_node_but_its_name_changes_the_picture() {
    let usual = picture(None);
    assert!(picture(None) == usual, "the same object gives the same picture");
    for field in Node::FIELDS.iter().filter(|field| field.name != "name") {
        assert!(picture(Some(field.name)) != usual, "`{}` changes nothing", field.name);
    }
}
