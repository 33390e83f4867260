//! Each of a node's four maps changes pixels, and only as it should.

use crate::studio::*;
use erdwerk_render::Situation;
use glam::Vec3;

/// The same card without and with `key = 'map.png'`.
fn off_and_on(studio: Studio, key: &str, stripes: &[[u8; 4]]) -> [Photo; 2] {
    let mut situation = Situation::default();
    situation.team_colour = Vec3::Y;
    let studio = studio.with_stripes("map.png", stripes).with_body("Card", "");
    let off = Photo::frontal(&studio.stage(&situation, 0.0));
    let studio = studio.with_body("Card", &format!("{key} = 'map.png'"));
    [off, Photo::frontal(&studio.stage(&situation, 0.0))]
}

fn unlit(texel: [u8; 4]) -> Studio {
    let pass = "lighting off; texture_unit; {; texture own.png; }";
    Studio::new().with_stripes("own.png", &[texel]).with_material("Card", pass)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_colour_map_replaces_the_texture_and_its_alpha_lets_the_background_through() {
    let stripes = [RED, [255, 0, 0, 0]];
    let [off, on] = off_and_on(unlit(BLUE), "colour_alpha_map", &stripes);
    assert_eq!(off.halves(), [BLUE, BLUE]);
    assert_colour(on.halves()[0], RED);
    assert_colour(on.halves()[1], on.background());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_colour_map_replaces_a_plain_colour_and_half_alpha_blends() {
    let studio = Studio::new().with_material("Card", "ambient 0 0 1; diffuse 0 0 1");
    let stripes = [RED, [0, 0, 0, 128]];
    let [off, on] = off_and_on(studio, "colour_alpha_map", &stripes);
    assert!(matches!(off.halves()[0], [0, 0, 150..=255, _]));
    assert!(matches!(on.halves()[0], [150..=255, 0, 0, _]));
    assert!((brightness(on.halves()[1]) - brightness(on.background()) / 2).abs() < 4);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_normal_map_turns_texels_towards_and_away_from_the_sun() {
    // The sun stands up and to the left.
    let (left, right) = ([38, 128, 218, 0], [218, 128, 218, 0]);
    let (up, down) = ([128, 218, 218, 0], [128, 38, 218, 0]);
    for stripes in [[left, right], [up, down]] {
        let [off, on] = off_and_on(Studio::new(), "normal_specular_map", &stripes);
        let ([flat, also_flat], [towards, away]) = (off.halves(), on.halves());
        assert_eq!(flat, also_flat);
        assert!(brightness(towards) > brightness(flat) + 8, "{towards:?} {flat:?}");
        assert!(brightness(away) < brightness(flat) - 30, "{away:?} {flat:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_normal_maps_alpha_is_the_strength_of_highlights() {
    let black = Studio::new().with_material("Card", "ambient 0 0 0; diffuse 0 0 0");
    let halfway_to_the_sun = |strength| [92, 185, 235, strength];
    let stripes = [255, 0].map(halfway_to_the_sun);
    let [off, on] = off_and_on(black, "normal_specular_map", &stripes);
    assert_eq!(off.halves(), [BLACK, BLACK]);
    assert!(brightness(on.halves()[0]) > 100, "{:?}", on.halves());
    assert_eq!(on.halves()[1], BLACK);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_tint_map_says_how_much_team_colour_each_texel_takes() {
    let stripes = [WHITE, [128, 128, 128, 255], BLACK];
    let [off, on] = off_and_on(unlit(WHITE), "tint_map", &stripes);
    assert_eq!(off.halves(), [WHITE, WHITE]);
    assert_colour(on.at([-0.67, 0.0, 0.0]), GREEN);
    assert_colour(on.at([0.0, 0.0, 0.0]), [127, 255, 127, 255]);
    assert_colour(on.at([0.67, 0.0, 0.0]), WHITE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sphere_map_is_reflected() {
    let stripes = [BLUE, RED, BLUE];
    let [off, on] = off_and_on(unlit(BLACK), "environment_map", &stripes);
    assert_eq!(off.halves(), [BLACK, BLACK]);
    assert!(matches!(on.halves(), [[50..=255, 0, 0, _], [50..=255, 0, 0, _]]), "{:?}", on.halves());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_cube_map_is_reflected_by_specular_strength() {
    let keys = "environment_map = 'sky.dds'\nnormal_specular_map = 'gloss.png'";
    let studio = unlit(BLACK)
        .with("sky.dds", cube_map([BLUE, BLUE, BLUE, BLUE, BLUE, GREEN]))
        .with_stripes("gloss.png", &[[128, 128, 255, 255], [128, 128, 255, 0]])
        .with_body("Card", keys);
    let photo = Photo::frontal(&studio.stage(&Situation::default(), 0.0));
    assert!(matches!(photo.halves(), [[0, 120..=255, 0, _], BLACK]), "{:?}", photo.halves());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_states_material_replaces_the_colour_map_but_keeps_the_tint() {
    let keys =
        "colour_alpha_map = 'red.png'\ntint_map = 'half.png'\nmaterial_mapping = { die = 'Burnt' }";
    let studio = unlit(WHITE)
        .with_stripes("red.png", &[RED])
        .with_stripes("half.png", &[BLACK, WHITE])
        .with_stripes("soot.png", &[[60, 60, 60, 255]])
        .with_material("Burnt", "lighting off; texture_unit; {; texture soot.png; }")
        .with_body("Card", keys);
    let mut dying = Situation::in_state("die");
    dying.team_colour = Vec3::Y;
    let alive = Photo::frontal(&studio.stage(&Situation::in_state("move"), 0.0));
    assert_colour(alive.halves()[0], RED);
    let dead = Photo::frontal(&studio.stage(&dying, 0.0));
    assert_eq!(dead.halves(), [[60, 60, 60, 255], [0, 60, 0, 255]]);
}

/// An uncompressed DDS file with faces of one colour each.
fn cube_map(faces: [[u8; 4]; 6]) -> Vec<u8> {
    let mut header = [0u32; 31];
    header[..5].copy_from_slice(&[124, 0x100f, 4, 4, 16]);
    header[18..28].copy_from_slice(&[
        32,
        0x41,
        0,
        32,
        0xff,
        0xff00,
        0xff_0000,
        0xff00_0000,
        0x1008,
        0xfe00,
    ]);
    let texels = faces.into_iter().flat_map(|colour| colour.repeat(16));
    b"DDS "
        .iter()
        .copied()
        .chain(header.into_iter().flat_map(u32::to_le_bytes))
        .chain(texels)
        .collect()
}
