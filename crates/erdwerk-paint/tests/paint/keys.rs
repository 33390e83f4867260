//! Every visual key of a material changes the picture in the way that it is documented to.

use std::sync::Arc;

use erdwerk_paint::{RgbaImage, Sky, swatch};

use erdwerk_ocm::{Game, MaterialSet};

use crate::studio::{BLUE, MIDDLE, RED, SKY, Studio, WALL, pixel};

const THREE_COLOURS: &str = "Color=200,0,0,0,0,200,100,100,100";

/// The lengths of the first two runs of one colour, from the middle of the block to the right.
fn stripe_widths(studio: &Studio) -> Vec<usize> {
    let picture = studio.block(false, 0);
    let row: Vec<_> = (128..176).map(|x| pixel(&picture, [x, 128])).collect();
    row.chunk_by(|a, b| a == b).map(<[_]>::len).take(2).collect()
}

fn c4m(keys: &str, texture: &str) -> Studio {
    Studio::new("Stuff.c4m", keys, &format!("1=Stuff-{texture}"))
}

#[test]
fn texture_overlay_chooses_the_texture() {
    assert_eq!(Studio::ocm("TextureOverlay=red").colour_at_frame(0), RED);
    assert_eq!(Studio::ocm("TextureOverlay=BLUE").colour_at_frame(0), BLUE);
}

#[test]
fn a_material_without_a_texture_is_still_seen() {
    assert_ne!(Studio::ocm("TextureOverlay=missing").colour_at_frame(0), SKY);
}

#[test]
fn overlay_type_and_material_zoom_scale_the_texture() {
    let widths =
        |bits| stripe_widths(&Studio::ocm(&format!("TextureOverlay=stripes OverlayType={bits}")));
    assert_eq!(widths(0), [1, 1]);
    assert_eq!(widths(1), [4, 4]);
    assert_eq!(widths(4), [4, 4]);
    assert_eq!(widths(5), [16, 16]);
    assert_eq!(widths(2), [48]);
    assert_eq!(widths(8 + 16), [1, 1], "these bits act in .c4m only");
    assert_eq!(
        Studio::ocm("TextureOverlay=stripes OverlayType=2").colour_at_frame(0),
        [100, 0, 100, 255]
    );

    let mut studio = Studio::ocm("TextureOverlay=stripes");
    studio.style.material_zoom = 2;
    assert_eq!(stripe_widths(&studio), [2, 2]);
}

#[test]
fn animation_speed_times_the_phases() {
    let studio = Studio::new("Stuff.ocm", "AnimationSpeed=280", "1=Stuff-red-blue");
    assert_eq!([9, 10, 19, 20].map(|frame| studio.colour_at_frame(frame)), [RED, BLUE, BLUE, RED]);
}

#[test]
fn color_animation_cycles_brightness_in_an_ocm() {
    let reds = |keys| [0, 10, 20, 30].map(|frame| Studio::ocm(keys).colour_at_frame(frame)[0]);
    assert_eq!(reds("TextureOverlay=red"), [200; 4]);
    assert_eq!(reds("TextureOverlay=red ColorAnimation=1"), [200, 228, 172, 200]);
}

#[test]
fn keys_that_the_game_ignores_change_no_picture() {
    let looks = [Game::OpenClonk, Game::LegacyClonk, Game::Erdwerk].map(|game| {
        let mut studio = Studio::ocm("TextureOverlay=stripes OverlayType=2 ColorAnimation=1");
        studio.set = MaterialSet::loader(game).overlay(&studio.vfs, &["/studio".into()]);
        [stripe_widths(&studio) == [48], studio.colour_at_frame(0) != studio.colour_at_frame(10)]
    });
    assert_eq!(looks, [[false, false], [true, false], [true, true]]);
}

#[test]
fn color_animation_rotates_the_colours_of_a_c4m() {
    let studio = c4m(&format!("{THREE_COLOURS} OverlayType=2 ColorAnimation=1"), "wall");
    assert_eq!([9, 10, 20, 30].map(|frame| studio.colour_at_frame(frame)), [RED, BLUE, WALL, RED]);
}

#[test]
fn a_c4m_doubles_the_product_of_colour_and_texture() {
    assert_eq!(c4m("Color=64,128,255", "wall").colour_at_frame(0), [50, 100, 199, 255]);
    assert_eq!(
        c4m("Color=1,1,1 ColorX=64,128,255", "wall").colour_at_frame(0),
        [50, 100, 199, 255]
    );
}

#[test]
fn an_eight_bit_texture_chooses_among_the_colours() {
    let picture = c4m(THREE_COLOURS, "chooser").block(false, 0);
    assert_eq!([129, 130, 131].map(|x| pixel(&picture, [x, 128])), [RED, BLUE, WALL]);
}

#[test]
fn the_overlay_of_a_c4m_obeys_the_other_bits() {
    let with_bits =
        |bits| c4m(&format!("Color=128,128,128 TextureOverlay=stripes OverlayType={bits}"), "wall");
    assert_eq!(stripe_widths(&with_bits(0)), [8, 8]);
    assert_eq!(stripe_widths(&with_bits(1)), [4, 4]);
    assert_eq!(with_bits(8).colour_at_frame(0), [51, 51, 51, 255]);
    assert_eq!(with_bits(16).colour_at_frame(0), WALL);
}

#[test]
fn alpha_differs_before_sky_and_underground() {
    let mut studio = c4m("Color=200,0,0 OverlayType=2 Alpha=255,0,0,0,0,0", "wall");
    studio.style.darkness = 0.0;
    assert_eq!(pixel(&studio.block(false, 0), MIDDLE), SKY);
    assert_eq!(pixel(&studio.block(true, 0), MIDDLE), RED);
}

#[test]
fn a_translucent_texture_shows_sky_or_background() {
    let mut studio = Studio::ocm("TextureOverlay=glass");
    studio.style.darkness = 0.0;
    assert_eq!(pixel(&studio.block(false, 0), MIDDLE), [100, 50, 0, 255]);
    assert_eq!(pixel(&studio.block(true, 0), MIDDLE), [150, 50, 50, 255]);
}

#[test]
fn placement_lights_the_upper_edge_and_shades_the_lower() {
    let edges = |placement| {
        let picture =
            Studio::ocm(&format!("TextureOverlay=wall Placement={placement}")).block(false, 0);
        [64, 191].map(|y| pixel(&picture, [128, y])[0])
    };
    let ([low_top, low_bottom], [high_top, high_bottom]) = (edges(2), edges(60));
    assert!(high_top > low_top && low_top > 100, "{high_top} {low_top}");
    assert!(high_bottom < low_bottom && low_bottom < 100, "{high_bottom} {low_bottom}");
}

#[test]
fn a_normal_map_turns_the_surface_to_the_light() {
    assert!(Studio::ocm("TextureOverlay=tilted").colour_at_frame(0)[0] > WALL[0] + 10);
}

#[test]
fn light_brightens_a_cave_for_about_fifty_pixels() {
    let greens = |keys| {
        let picture = Studio::ocm(keys).block(true, 0);
        [200, 252].map(|x| pixel(&picture, [x, 128])[1])
    };
    assert_eq!(greens("TextureOverlay=red"), [70, 70]);
    assert_eq!(greens("TextureOverlay=red Light=1"), [100, 70]);
}

#[test]
fn light_emit_glows_in_full_darkness() {
    let in_the_dark = |keys| {
        let mut studio = Studio::ocm(keys);
        studio.style.darkness = 1.0;
        pixel(&studio.block(true, 0), MIDDLE)
    };
    assert_eq!(in_the_dark("TextureOverlay=wall"), [0, 0, 0, 255]);
    assert_eq!(in_the_dark("TextureOverlay=wall LightEmit=0,51,255"), [100, 20, 0, 255]);
}

#[test]
fn light_spot_sharpens_highlights_by_channel() {
    let [red, green, blue, _] =
        Studio::ocm("TextureOverlay=tilted LightSpot=0,16,48").colour_at_frame(0);
    assert!(red > green && green > blue && blue == 100, "{red} {green} {blue}");
}

#[test]
fn light_angle_dims_what_faces_a_lamp_more_squarely() {
    let red = |keys| pixel(&Studio::ocm(keys).block(true, 0), MIDDLE)[0];
    assert!(red("TextureOverlay=tilted LightAngle=150") + 10 < red("TextureOverlay=tilted"));
}

#[test]
fn the_sky_fades_or_repeats_its_picture() {
    let mut studio = Studio::ocm("");
    studio.style.sky = Sky::Fade { top: [0, 0, 0], bottom: [200, 100, 0] };
    assert_eq!(pixel(&studio.block(false, 0), [0, 128]), [100, 50, 0, 255]);

    let sky = RgbaImage::from_fn(5, 3, |x, y| [x as u8, y as u8, 0, 255].into());
    studio.style.sky = Sky::Picture(Arc::new(sky));
    assert_eq!(pixel(&studio.block(false, 0), [238, 41]), [3, 2, 0, 255]);
}

#[test]
fn extreme_values_paint_without_a_panic() {
    let numbers = ["OverlayType", "Placement", "AnimationSpeed", "LightAngle", "PXSGfxSize"];
    let lists = ["Color", "Alpha", "LightEmit", "LightSpot", "PXSGfxRt"];
    for (file, value) in [
        ("Stuff.ocm", i32::MAX),
        ("Stuff.ocm", i32::MIN),
        ("Stuff.c4m", i32::MAX - 2),
        ("Stuff.c4m", 0),
    ] {
        let keys = numbers.map(|key| format!("{key}={value}")).join(" ");
        let lists =
            lists.map(|key| format!("{key}={}", vec![value.to_string(); 9].join(","))).join(" ");
        let mut studio =
            Studio::new(file, &format!("{keys} {lists} PXSGfx=stripes"), "1=Stuff-stripes-red");
        studio.style.material_zoom = value as u32;
        assert_eq!(pixel(&studio.block(false, 1), [0, 0]), SKY);
    }
}

#[test]
fn a_swatch_shows_the_material_with_its_relief() {
    let studio = Studio::ocm("TextureOverlay=red");
    let table = studio.set.table();
    let swatch = swatch(table, &studio.textures, table.find("Stuff").unwrap(), [40, 24]);
    assert_eq!(swatch.dimensions(), (40, 24));
    assert_eq!(pixel(&swatch, [20, 12]), RED);
    assert!(pixel(&swatch, [20, 0])[0] > RED[0]);
}
