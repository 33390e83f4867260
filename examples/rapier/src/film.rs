//! Stands in for a window: a GIF of the cells, with rapier's colliders drawn over them.

use std::error::Error;
use std::fs::File;

use erdwerk_landscape::{Landscape, MaterialId};
use gif::{Encoder, Frame, Repeat};
use rapier2d::prelude::Vector;

use crate::game::Game;

const FRAMES_A_PICTURE: u64 = 3;
const ZOOM: i32 = 2;

/// Sky, the four materials, and the two kinds of line.
const PALETTE: [[u8; 3]; 7] = [
    [205, 225, 245],
    [125, 92, 64],
    [232, 196, 104],
    [62, 124, 204],
    [204, 128, 62],
    [230, 40, 70],
    [70, 40, 20],
];
const GROUND_LINE: u8 = 5;
const CRATE_LINE: u8 = 6;
/// Stands for a pixel that is as in the picture before, which keeps the file small.
const UNCHANGED: u8 = 7;

pub struct Film {
    encoder: Encoder<File>,
    last: Vec<u8>,
}

impl Film {
    pub fn create(file: &str, game: &Game) -> Result<Self, Box<dyn Error>> {
        let [width, height] = size_of_picture(&game.landscape).map(|side| side as u16);
        let mut encoder = Encoder::new(File::create(file)?, width, height, PALETTE.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, last: vec![UNCHANGED; usize::from(width) * usize::from(height)] })
    }

    pub fn record(&mut self, game: &Game) -> Result<(), Box<dyn Error>> {
        if !game.landscape.frame().is_multiple_of(FRAMES_A_PICTURE) {
            return Ok(());
        }
        let picture = Picture::of(game);
        let pairs = picture.pixels.iter().zip(&self.last);
        let changes =
            Vec::from_iter(pairs.map(|(&new, &old)| if new == old { UNCHANGED } else { new }));
        let [width, height] = picture.size.map(|side| side as u16);
        let mut frame = Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        frame.delay = (Landscape::FRAME.as_millis() as u64 * FRAMES_A_PICTURE / 10) as u16;
        self.last = picture.pixels;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<(), Box<dyn Error>> {
        Ok(self.encoder.into_inner().map(drop)?)
    }
}

fn size_of_picture(landscape: &Landscape) -> [i32; 2] {
    [landscape.width(), landscape.height()].map(|side| side as i32 * ZOOM)
}

struct Picture {
    size: [i32; 2],
    pixels: Vec<u8>,
}

impl Picture {
    fn of(Game { landscape, physics }: &Game) -> Self {
        let colour = |material: Option<MaterialId>| material.map_or(0, |id| id.index() as u8 + 1);
        let size @ [width, height] = size_of_picture(landscape);
        let cell =
            |pixel| colour(landscape.material_at(pixel % width / ZOOM, pixel / width / ZOOM));
        let mut picture = Self { size, pixels: (0..width * height).map(cell).collect() };
        for pixel in landscape.loose() {
            picture.dot(pixel.position.into(), colour(Some(pixel.material)));
        }
        for &handle in physics.ground.values().flatten() {
            let polyline = physics.world.colliders[handle].shape().as_polyline();
            for segment in polyline.into_iter().flat_map(|polyline| polyline.segments()) {
                picture.line(segment.a, segment.b, GROUND_LINE);
            }
        }
        for body in &physics.bodies {
            let corners = body.corners.iter().map(|&[x, y]| Vector::new(x as f32, y as f32));
            for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                picture.line(from, to, CRATE_LINE);
            }
        }
        picture
    }

    fn line(&mut self, from: Vector, to: Vector, colour: u8) {
        let steps = (from.distance(to) * ZOOM as f32).ceil().max(1.0);
        (0..=steps as u32).for_each(|step| self.dot(from.lerp(to, step as f32 / steps), colour));
    }

    fn dot(&mut self, cell: Vector, colour: u8) {
        let (centre, [width, height]) = ((cell * ZOOM as f32).round().as_ivec2(), self.size);
        for y in (centre.y - 1).max(0)..(centre.y + 1).min(height) {
            for x in (centre.x - 1).max(0)..(centre.x + 1).min(width) {
                self.pixels[(y * width + x) as usize] = colour;
            }
        }
    }
}
