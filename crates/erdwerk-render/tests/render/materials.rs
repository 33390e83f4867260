//! Material scripts give the colours that Ogre's fixed-function rules give.

use crate::studio::*;
use erdwerk_render::{Assets, Part};
use glam::{Affine3A, Vec3};

fn painted(pass: &str) -> Part {
    let studio = Studio::new()
        .with_stripes("a.png", &[[200, 100, 50, 255]])
        .with_stripes("b.png", &[[50, 100, 100, 64]])
        .with_stripes("two.png", &[RED, GREEN])
        .with_stripes("holed.png", &[RED, [255, 0, 0, 100]])
        .with_material("Card", &format!("lighting off; {pass}"));
    studio.part("Card")
}

fn unit(lines: &str) -> String {
    format!("texture_unit; {{; {lines}; }}; ")
}

#[test]
#[ignore = "needs a graphics adapter"]
fn texture_units_combine_in_order() {
    let cases = [
        ("colour_op modulate", [39, 39, 20]),
        ("colour_op add", [250, 200, 150]),
        ("colour_op replace", [50, 100, 100]),
        ("colour_op alpha_blend", [162, 100, 63]),
        ("colour_op_ex modulate_x2 src_texture src_current", [78, 78, 39]),
        ("colour_op_ex subtract src_current src_texture", [150, 0, 0]),
        ("colour_op_ex add_signed src_texture src_current", [122, 72, 22]),
        ("colour_op_ex blend_manual src_manual src_current 0.5 0 0 1", [100, 50, 152]),
        ("colour_op_ex modulate src_player_colour src_current", [0, 100, 0]),
    ];
    for (operation, [red, green, blue]) in cases {
        let mut card =
            painted(&(unit("texture a.png") + &unit(&format!("texture b.png; {operation}"))));
        card.team_colour = Vec3::Y;
        let photo = Photo::frontal(&stage_of([card]));
        assert_colour(photo.halves()[0], [red, green, blue, 255]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn textures_are_addressed_and_scrolled() {
    let cases = [
        ("", [RED, GREEN]),
        ("scroll 0.5 0", [GREEN, RED]),
        ("scroll_anim 0.25 0", [GREEN, RED]),
        ("scroll 1 0; tex_address_mode clamp", [GREEN, GREEN]),
        ("scroll 1 0; tex_address_mode mirror", [GREEN, RED]),
        ("scroll 0.5 0; tex_address_mode border; tex_border_colour 0 0 1", [GREEN, BLUE]),
    ];
    for (lines, halves) in cases {
        let mut stage = stage_of([painted(&unit(&format!("texture two.png; {lines}")))]);
        stage.time = 2.0;
        let photo = Photo::frontal(&stage);
        assert_eq!(photo.halves(), halves, "{lines}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn alpha_rejection_cuts_texels_out() {
    let card = painted(&format!("alpha_rejection greater 128; {}", unit("texture holed.png")));
    let photo = Photo::frontal(&stage_of([card]));
    assert_colour(photo.halves()[0], RED);
    assert_colour(photo.halves()[1], photo.background());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn later_passes_blend_over_the_first() {
    let second = format!("lighting off; scene_blend add; {}", unit("texture b.png"));
    let card = painted(&format!("{} }}; pass; {{; {second}", unit("texture a.png")));
    let photo = Photo::frontal(&stage_of([card]));
    assert_colour(photo.halves()[0], [250, 200, 150, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn backs_are_culled_unless_the_material_says_otherwise_and_mirrors_keep_their_fronts() {
    let turned = Affine3A::from_rotation_y(std::f32::consts::PI);
    let mirrored = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    for (pass, transform, shows) in
        [("", turned, false), ("cull_hardware none", turned, true), ("", mirrored, true)]
    {
        let mut card = painted(pass);
        card.transform = transform;
        let photo = Photo::frontal(&stage_of([card]));
        assert_eq!(photo.halves()[0] == WHITE, shows, "{pass} {transform}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn transparent_parts_are_drawn_from_back_to_front_whatever_their_order() {
    let pane = |colour: &str, z: f32| {
        let tinted = format!("colour_op_ex source1 src_manual src_current {colour}");
        let clear = "alpha_op_ex source1 src_manual src_current 0.75";
        let mut pane =
            painted(&format!("scene_blend alpha_blend; {}", unit(&format!("{tinted}; {clear}"))));
        pane.transform = Affine3A::from_translation(Vec3::Z * z);
        pane
    };
    let (near, far) = (pane("1 0 0", 1.0), pane("0 1 0", -1.0));
    let one = Photo::frontal(&stage_of([near.clone(), far.clone()]));
    assert_colour(one.halves()[0], [206, 62, 15, 255]);
    assert_eq!(Photo::frontal(&stage_of([far, near])).picture, one.picture);
}

#[test]
fn a_pass_with_more_units_than_are_drawn_is_refused() {
    for (units, error) in [(4, None), (5, Some("too-many-texture-units"))] {
        let pass = unit("texture a.png").repeat(units);
        let studio = Studio::new().with_stripes("a.png", &[RED]).with_material("Card", &pass);
        let cast = studio.with_body("Card", "").cast();
        assert_eq!(cast.check_limits().first().map(|error| error.code), error);
        assert_eq!(cast.assets().look("Card", None).err().map(|error| error.code), error);
    }
}

/// The code of each warning that `load` leaves. None of them may be an error.
fn warnings<T>(studio: Studio, load: impl Fn(&Assets) -> T) -> Vec<&'static str> {
    let cast = studio.cast();
    load(cast.assets());
    let warnings = cast.assets().take_warnings();
    assert!(warnings.iter().all(|warning| !warning.is_error()), "{warnings:?}");
    warnings.iter().map(|warning| warning.code).collect()
}

#[test]
fn a_meshs_damaged_or_missing_texture_leaves_one_warning() {
    let cases =
        [("texture cut.png", "bad-texture"), ("anim_texture gone.png 9 1", "asset-not-found")];
    for (line, code) in cases {
        let pass = unit(line);
        let studio = Studio::new().with("cut.png", "x").with_material("Card", &pass);
        let card = std::path::Path::new("studio/Card.mesh.xml");
        assert_eq!(warnings(studio, |assets| assets.part(card).unwrap()), [code]);
    }
}

#[test]
fn a_material_tells_of_its_mistakes() {
    let studio = Studio::new().with_material("Odd", "diffuse red");
    assert_eq!(
        warnings(studio, |assets| assets.look("Odd", None).unwrap()),
        ["ogre-script-mistake"]
    );
}

#[test]
fn what_a_particle_system_lacks_is_only_a_warning() {
    let script = "particle_system P { material Gone\n affector ColourImage { image gone.png } }";
    let studio = Studio::new().with("a.particle", script);
    assert_eq!(
        warnings(studio, |assets| assets.effect("P", None).unwrap()),
        ["asset-not-found"; 2]
    );
}
