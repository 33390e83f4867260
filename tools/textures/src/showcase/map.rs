//! A lake behind a dam, between a snowy peak and a volcano, with caves below.
//!
//! Places are in landscape pixels, like the steps of the scene.

use glam::{Vec2, vec2};
use image::GrayImage;

use super::SIZE;
use crate::canvas::Picture;
use crate::noise::{clouds, warp};

/// `MapZoom` in the scenario.
const ZOOM: u32 = 4;

/// Indices of the starter's `TexMap.txt`.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Sky = 0,
    Tunnel = 10,
    Wall = 11,
    Water = 20,
    Oil = 21,
    Acid = 22,
    Lava = 23,
    Earth = 30,
    Clay = 31,
    Sand = 32,
    Ash = 33,
    Turf = 36,
    Snow = 40,
    Ice = 41,
    Rock = 50,
    Coal = 51,
    Ore = 52,
    Granite = 53,
    Gold = 54,
    Crystal = 55,
    Timber = 60,
    Brick = 61,
}

/// The surface, as heights at given distances from the left.
#[rustfmt::skip]
const SURFACE: [[f32; 2]; 24] = [
    [0., 128.], [30., 100.], [52., 104.], [88., 52.], [116., 92.], [138., 102.], [172., 146.],
    [200., 176.], [240., 206.], [300., 216.], [352., 214.], [392., 216.], [430., 228.],
    [480., 236.], [530., 250.], [580., 246.], [620., 226.], [664., 196.], [706., 144.],
    [738., 104.], [786., 104.], [816., 146.], [850., 178.], [880., 190.],
];
const LAKE_LEVEL: f32 = 156.0;
const MAGMA_LEVEL: f32 = 372.0;

/// Caves, as chains of circles: x, y and radius.
#[rustfmt::skip]
const CAVES: [&[[f32; 3]]; 4] = [
    // From the valley's sinkhole down to the magma chamber.
    &[[548., 240., 13.], [552., 276., 11.], [566., 312., 24.], [560., 356., 42.], [640., 366., 40.], [720., 376., 34.]],
    // The crystal grotto.
    &[[60., 352., 20.], [110., 346., 34.], [170., 356., 28.], [214., 350., 12.]],
    // The hall under the sand.
    &[[214., 350., 12.], [270., 356., 26.], [330., 352., 34.], [384., 362., 24.]],
    // The chamber's far end.
    &[[720., 376., 34.], [790., 384., 26.]],
];
const VENT: &[[f32; 3]] =
    &[[762., 100., 17.], [762., 134., 10.], [754., 200., 8.], [768., 270., 10.], [760., 308., 20.]];

/// Bodies in the ground, later ones over earlier ones.
#[rustfmt::skip]
const DEPOSITS: [(Cell, &[[f32; 3]]); 13] = [
    (Cell::Rock, &[[420., 300., 12.], [470., 310., 20.], [500., 350., 22.]]),
    (Cell::Rock, &[[190., 232., 10.], [226., 246., 14.]]),
    (Cell::Coal, &[[110., 262., 7.], [160., 270., 13.], [214., 290., 7.]]),
    (Cell::Ore, &[[40., 200., 9.], [76., 184., 15.], [110., 196., 8.]]),
    (Cell::Ore, &[[826., 232., 9.], [860., 256., 14.]]),
    (Cell::Gold, &[[420., 410., 7.], [456., 396., 12.], [484., 408., 6.]]),
    (Cell::Gold, &[[696., 236., 6.], [716., 260., 10.], [706., 284., 5.]]),
    (Cell::Gold, &[[20., 282., 9.], [48., 292., 6.]]),
    (Cell::Sand, &[[290., 268., 14.], [326., 276., 24.], [362., 268., 14.]]),
    (Cell::Oil, &[[622., 282., 11.], [660., 280., 17.]]),
    (Cell::Crystal, &[[72., 378., 9.], [80., 358., 5.]]),
    (Cell::Crystal, &[[104., 306., 12.], [112., 326., 5.]]),
    (Cell::Crystal, &[[152., 318., 9.], [150., 334., 4.]]),
];

/// Buildings: left, top, right and bottom, later ones over earlier ones.
#[rustfmt::skip]
const BUILDINGS: [(Cell, [f32; 4]); 11] = [
    (Cell::Brick, [352., 144., 372., 232.]),
    (Cell::Brick, [372., 176., 380., 232.]),
    (Cell::Brick, [380., 200., 388., 232.]),
    (Cell::Timber, [344., 140., 380., 144.]),
    // A mine, with its shaft and props.
    (Cell::Wall, [132., 236., 152., 300.]),
    (Cell::Wall, [40., 232., 152., 256.]),
    (Cell::Timber, [36., 228., 156., 232.]),
    (Cell::Timber, [36., 256., 132., 260.]),
    (Cell::Timber, [36., 232., 40., 256.]),
    (Cell::Timber, [152., 232., 156., 300.]),
    (Cell::Timber, [128., 260., 132., 300.]),
];

/// `MapFg.bmp` and `MapBg.bmp`.
pub fn layers() -> [Picture; 2] {
    let layer = |file_name: &str, cell: fn(Vec2) -> Cell| {
        let image = GrayImage::from_fn(SIZE[0] / ZOOM, SIZE[1] / ZOOM, |x, y| {
            [cell((vec2(x as f32, y as f32) + 0.5) * ZOOM as f32) as u8].into()
        });
        Picture { file_name: file_name.to_owned(), image: image.into() }
    };
    [layer("MapFg.bmp", foreground), layer("MapBg.bmp", background)]
}

fn background(at: Vec2) -> Cell {
    match building(at) {
        Some(Cell::Wall) => Cell::Wall,
        _ if depth(at) > 12.0 => Cell::Tunnel,
        _ => Cell::Sky,
    }
}

fn foreground(at: Vec2) -> Cell {
    if let Some(cell) = building(at) {
        return cell;
    }
    if depth(at) < 0.0 {
        let is_lake = (150.0..360.0).contains(&at.x) && at.y > LAKE_LEVEL;
        return if is_lake { Cell::Water } else { Cell::Sky };
    }
    let uneven = warp(600, at / 880.0, 22, 0.009) * 880.0;
    if is_inside(VENT, uneven) {
        return if at.y > 116.0 { Cell::Lava } else { background(at) };
    }
    if let Some((cell, _)) = DEPOSITS.iter().rev().find(|(_, body)| is_inside(body, uneven))
        && (*cell == Cell::Crystal || !is_cave(uneven))
    {
        return *cell;
    }
    match is_cave(uneven) {
        true if at.x > 480.0 && at.y > MAGMA_LEVEL => Cell::Lava,
        true if at.x < 210.0 && at.y > 364.0 => Cell::Acid,
        true => background(at),
        false => stratum(at, uneven),
    }
}

/// The ground where nothing else lies.
fn stratum(at: Vec2, uneven: Vec2) -> Cell {
    let (depth, waver) = (depth(at), clouds(610, at / 880.0, [9, 9], 3));
    let peak = 190.0 - uneven.x - 0.35 * (uneven.y - 100.0).abs();
    let volcano = 112.0 - (uneven.x - 762.0).abs() + 0.12 * (uneven.y - 200.0);
    if at.x < 190.0 && depth < (150.0 - at.y) * 0.3 + 10.0 * waver + 4.0 {
        Cell::Snow
    } else if is_inside(&[[126., 124., 10.], [164., 152., 9.]], uneven) {
        Cell::Ice
    } else if volcano > 40.0 && depth < 7.0 {
        Cell::Ash
    } else if uneven.y > 372.0 + 26.0 * waver || volcano > 50.0 + 30.0 * waver {
        Cell::Granite
    } else if uneven.y > 334.0 - 30.0 * waver || volcano > 14.0 || peak > 20.0 + 30.0 * waver {
        Cell::Rock
    } else if (176.0..352.0).contains(&at.x) && depth < 9.0 {
        Cell::Sand
    } else if depth < 7.0 {
        Cell::Turf
    } else if uneven.y > 282.0 + 34.0 * waver {
        Cell::Clay
    } else {
        Cell::Earth
    }
}

fn building(at: Vec2) -> Option<Cell> {
    let covers = |[left, top, right, bottom]: [f32; 4]| {
        (left..right).contains(&at.x) && (top..bottom).contains(&at.y)
    };
    BUILDINGS.iter().rev().find(|(_, bounds)| covers(*bounds)).map(|(cell, _)| *cell)
}

/// How far below the surface a point lies.
fn depth(at: Vec2) -> f32 {
    let next = SURFACE.partition_point(|point| point[0] <= at.x).clamp(1, SURFACE.len() - 1);
    let ([x0, y0], [x1, y1]) = (SURFACE[next - 1], SURFACE[next]);
    let bumps = 3.0 * clouds(620, vec2(at.x / 880.0, 0.3), [24, 1], 2);
    at.y - (y0 + (y1 - y0) * (at.x - x0) / (x1 - x0) + bumps)
}

fn is_cave(at: Vec2) -> bool {
    CAVES.iter().any(|cave| is_inside(cave, at))
}

/// Whether a point lies in the tube that joins a chain of circles.
fn is_inside(chain: &[[f32; 3]], at: Vec2) -> bool {
    chain.array_windows().any(|&[[x0, y0, r0], [x1, y1, r1]]| {
        let (from, along) = (vec2(x0, y0), vec2(x1 - x0, y1 - y0));
        let t = ((at - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
        at.distance(from + along * t) < r0 + (r1 - r0) * t
    })
}
