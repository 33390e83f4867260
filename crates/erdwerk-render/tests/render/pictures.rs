//! Posing on the GPU, instancing, overlays and thumbnails.

use crate::studio::*;
use erdwerk_ogre::{Library, Playing};
use erdwerk_render::{Assets, Camera, Line, RenderError, Situation, Subject, Theme};
use erdwerk_source::Vfs;
use glam::{Affine3A, Vec2, Vec3, Vec4};
use std::sync::Arc;

#[test]
#[ignore = "needs a graphics adapter"]
fn bones_move_the_vertices_of_each_copy_on_its_own() {
    let resting = Studio::new().part("Arm");
    let mut walking = resting.clone();
    walking.pose = walking.model().pose(&[Playing::new("Walk", 1.0)]);
    walking.transform = Affine3A::from_translation(Vec3::Y * 0.8);
    let photo = Photo::frontal(&stage_of([resting, walking]));
    assert_eq!(photo.at([0.0, 0.7, 0.0]), WHITE);
    assert_eq!(photo.at([1.0, 1.5, 0.0]), WHITE);
    assert_ne!(photo.at([0.0, 1.5, 0.0]), WHITE);
    assert_ne!(photo.at([1.0, 0.7, 0.0]), WHITE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn morphs_move_vertices() {
    let mut face = Studio::new().part("Grin");
    for (time, is_there) in [(0.0, false), (1.0, true)] {
        face.pose = face.model().pose(&[Playing::new("Grin", time)]);
        let photo = Photo::frontal(&stage_of([face.clone()]));
        assert_eq!(photo.at([0.85, 0.5, 0.0]) == WHITE, is_there);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_thousand_copies_take_as_many_draw_calls_as_one() {
    let arm = Studio::new().part("Arm");
    let mut renderer = renderer();
    let [one, many] = [1, 1000].map(|count| {
        let stage = stage_of(vec![arm.clone(); count]);
        renderer.picture(&stage, &Camera::default(), [8, 8]).unwrap();
        renderer.draw_calls()
    });
    assert!(one > 0 && one == many, "{one} {many}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn slanted_edges_are_smoothed() {
    let mut stage = stage_of([Studio::new().part("Grin")]);
    stage.theme = Theme::Dark;
    let photo = Photo::frontal(&stage);
    let between = photo.picture.pixels().filter(|pixel| (90..230).contains(&brightness(pixel.0)));
    assert!(between.count() > 20);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_highlight_is_an_outline() {
    let mut stage = stage_of([Studio::new().part("Card")]);
    let plain = Photo::frontal(&stage);
    stage.parts[0].highlight = Some(Vec3::X);
    let lit = Photo::frontal(&stage);
    assert_colour(lit.at([1.02, 0.0, 0.0]), RED);
    assert_eq!(lit.at([1.3, 0.0, 0.0]), plain.at([1.3, 0.0, 0.0]));
    assert!(brightness(lit.halves()[0]) > 150);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn parts_hide_lines_unless_these_are_on_top() {
    let behind =
        |y| Line::new(Vec3::new(-2.0, y, -1.0), Vec3::new(2.0, y, -1.0), Vec4::W).width(3.0);
    let mut stage = stage_of([Studio::new().part("Card")]);
    stage.lines = vec![behind(0.5), behind(-0.5).on_top()];
    let photo = Photo::frontal(&stage);
    assert_eq!([photo.at([1.5, 0.5, 0.0]), photo.at([0.0, -0.5, 0.0])], [BLACK; 2]);
    assert_ne!(photo.at([0.0, 0.5, 0.0]), BLACK);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_decal_fades_away() {
    let decal = "type = 'decal'\n[[node]]\nname = 'mark'\nrole = 'body'\nmesh = 'Card.mesh.xml'";
    let studio =
        Studio::new().with_material("Card", "ambient 0 0 0; diffuse 0 0 0").with_thing(decal);
    let shown = |seconds| Photo::frontal(&studio.stage(&Situation::in_state("fade"), seconds));
    let fresh = shown(0.0);
    assert_eq!(fresh.halves()[0], BLACK);
    assert!((100..130).contains(&brightness(shown(7.5).halves()[0])));
    assert_colour(shown(10.0).halves()[0], fresh.background());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn thumbnails_show_materials_and_particles() {
    let sparks = "particle_system Sparks\n{\nmaterial Glow\nparticle_width 1\nparticle_height 1\n\
                  emitter Point\n{\nvelocity 0\ncolour 0 1 0\n}\n}";
    let studio = Studio::new()
        .with_material("Paint", "ambient 1 0 0; diffuse 1 0 0")
        .with_material("Glow", "lighting off")
        .with("sparks.particle", sparks);
    let assets = studio.cast().assets().clone();
    let mut renderer = renderer();
    let mut centre =
        |subject| renderer.thumbnail(subject, [32, 32], Theme::Light).unwrap()[(16, 16)].0;
    assert!(matches!(
        centre(Subject::material(assets.look("Paint", None).unwrap())),
        [150..=255, 0, 0, _]
    ));
    assert_eq!(centre(Subject::particles(assets.effect("Sparks", None).unwrap())), GREEN);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_impossible_size_is_an_error() {
    let renderer = renderer();
    for size in [[0, 10], [10, 1_000_000]] {
        assert!(matches!(renderer.target(size), Err(RenderError::Size { .. })));
    }
}

#[test]
#[ignore = "needs OpenClonk and a graphics adapter"]
fn the_clonk_has_skin_and_wears_its_teams_colour() {
    let game = testkit::openclonk();
    let assets = Assets::new(Arc::new(Library::new(Vfs::new(), [game.join("Objects.ocd")])));
    let mut stage =
        stage_of([assets.part(&game.join("Objects.ocd/Clonk.ocd/Graphics.mesh")).unwrap()]);
    stage.parts[0].team_colour = Vec3::Y;
    let mut camera = Camera::side_on(Vec2::ZERO, 1.0);
    camera.frame(stage.bounds().unwrap(), 1.0);
    let photo = Photo::take(&stage, camera);
    let count = |test: fn([i32; 4]) -> bool| {
        photo.picture.pixels().filter(|it| test(it.0.map(i32::from))).count()
    };
    let skin = count(|[red, green, blue, _]| red > green + 20 && green > blue && red > 120);
    let team = count(|[red, green, ..]| green > red + 30);
    assert!(skin > 30 && team > 30, "{skin} {team}");
}
