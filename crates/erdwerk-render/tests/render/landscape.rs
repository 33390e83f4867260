//! The live landscape shows what the painter paints, and uploads only what changed.

use crate::studio::*;
use erdwerk_landscape::{Landscape, Material, MaterialTable, Rect};
use erdwerk_paint::{Painter, Style, Textures};
use erdwerk_render::{Camera, LiveLandscape, Stage};
use glam::Vec2;
use image::RgbaImage;
use std::sync::Arc;

#[test]
#[ignore = "needs a graphics adapter"]
fn the_picture_follows_the_landscape_from_changed_tiles_alone() {
    const SIZE: [u32; 2] = [512, 256];
    let mut brick = Material::new("Brick");
    brick.density = 80;
    brick.texture_overlay = "red".into();
    let table = Arc::new(MaterialTable::new(vec![brick]).unwrap());
    let brick = table.index_of("Brick").unwrap();
    let mut landscape = Landscape::new(table, SIZE[0], SIZE[1]).unwrap();
    let mut textures = Textures::default();
    textures.insert("red", RgbaImage::from_pixel(4, 4, RED.into()));
    let mut painter = Painter::new(textures, Style::default());

    let mut renderer = renderer();
    let mut live = LiveLandscape::new(&renderer);
    let mut pixels_written = |landscape: &Landscape| {
        let mut stage = Stage::default();
        stage.landscape = Some(live.update(&mut painter, landscape, 8.0).unwrap());
        let camera = Camera::side_on(Vec2::new(32.0, 16.0), 32.0);
        let drawn = renderer.picture(&stage, &camera, SIZE).unwrap();
        for (drawn, painted) in drawn.pixels().zip(painter.picture(landscape).pixels()) {
            assert_colour(drawn.0, painted.0);
        }
        live.pixels_written()
    };
    assert_eq!(pixels_written(&landscape), 512 * 256);
    assert_eq!(pixels_written(&landscape), 0);
    landscape.fill(Rect::new(300, 150, 20, 20), brick);
    assert!((400..512 * 256 / 4).contains(&pixels_written(&landscape)));
    landscape.release(landscape.table().find("Brick").unwrap(), 100, 100, [0, 0]);
    assert_eq!(pixels_written(&landscape), 0);
}
