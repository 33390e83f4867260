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
const SURFACE: [[f32; 2]; 26] = [
    [0., 116.], [26., 88.], [46., 96.], [84., 42.], [104., 72.], [124., 78.], [160., 128.],
    [190., 160.], [226., 190.], [290., 202.], [352., 200.], [392., 204.], [430., 214.],
    [474., 226.], [510., 232.], [560., 226.], [610., 210.], [656., 182.], [700., 142.],
    [728., 108.], [746., 126.], [778., 126.], [796., 96.], [822., 134.], [852., 162.],
    [880., 172.],
];
const LAKE_LEVEL: f32 = 140.0;
const CRATER_LEVEL: f32 = 112.0;
const MAGMA_LEVEL: f32 = 376.0;
const ACID_LEVEL: f32 = 392.0;

/// Caves, as chains of circles: x, y and radius.
#[rustfmt::skip]
const CAVES: [&[[f32; 3]]; 6] = [
    // From the valley's sinkhole to a basin.
    &[[506., 224., 14.], [500., 262., 11.], [490., 300., 26.], [486., 338., 40.], [540., 334., 28.]],
    // Over a sill to the magma chamber.
    &[[540., 334., 28.], [590., 320., 18.], [636., 356., 48.], [662., 362., 36.]],
    // A second chamber, under the oil.
    &[[746., 374., 30.], [790., 366., 42.], [836., 378., 24.]],
    // The crystal grotto.
    &[[44., 372., 22.], [104., 366., 48.], [166., 378., 30.], [204., 362., 13.]],
    // The hall under the sand.
    &[[204., 362., 13.], [256., 362., 30.], [310., 348., 46.], [362., 368., 26.]],
    // The foot of the mine's shaft.
    &[[144., 290., 11.], [134., 330., 16.]],
];
#[rustfmt::skip]
const VENT: &[[f32; 3]] =
    &[[762., 120., 20.], [762., 150., 12.], [754., 200., 13.], [758., 244., 14.], [742., 280., 24.]];

/// Bodies in the ground, later ones over earlier ones. Only crystals reach into caves.
#[rustfmt::skip]
const DEPOSITS: [(Cell, &[[f32; 3]]); 19] = [
    (Cell::Rock, &[[430., 320., 14.], [470., 372., 30.], [570., 366., 30.]]),
    (Cell::Rock, &[[400., 252., 7.], [432., 262., 12.]]),
    (Cell::Rock, &[[548., 268., 8.], [566., 262., 6.]]),
    (Cell::Coal, &[[168., 236., 8.], [200., 256., 15.], [232., 292., 7.]]),
    (Cell::Ore, &[[30., 170., 8.], [70., 152., 15.], [108., 166., 8.]]),
    (Cell::Ore, &[[830., 196., 9.], [862., 224., 14.]]),
    (Cell::Gold, &[[390., 418., 7.], [424., 404., 12.], [452., 418., 6.]]),
    (Cell::Gold, &[[612., 262., 6.], [636., 270., 11.], [660., 262., 5.]]),
    (Cell::Gold, &[[8., 226., 9.], [22., 242., 11.], [14., 268., 6.]]),
    (Cell::Ice, &[[116., 104., 9.], [150., 134., 10.]]),
    (Cell::Sand, &[[276., 250., 13.], [310., 258., 25.], [346., 248., 13.]]),
    (Cell::Clay, &[[800., 310., 24.], [824., 296., 32.], [872., 294., 28.]]),
    (Cell::Oil, &[[806., 298., 9.], [830., 294., 12.], [852., 290., 8.]]),
    (Cell::Crystal, &[[56., 398., 11.], [66., 366., 4.]]),
    (Cell::Crystal, &[[44., 396., 8.], [36., 376., 4.]]),
    (Cell::Crystal, &[[86., 316., 12.], [96., 348., 4.]]),
    (Cell::Crystal, &[[68., 328., 8.], [74., 344., 4.]]),
    (Cell::Crystal, &[[174., 344., 9.], [166., 366., 4.]]),
    (Cell::Crystal, &[[376., 388., 9.], [366., 368., 4.]]),
];

/// Buildings: left, top, right and bottom, later ones over earlier ones.
#[rustfmt::skip]
const BUILDINGS: [(Cell, [f32; 4]); 10] = [
    // The dam.
    (Cell::Brick, [352., 128., 372., 220.]),
    (Cell::Brick, [372., 164., 380., 220.]),
    (Cell::Brick, [380., 188., 388., 220.]),
    // A mine, with its shaft.
    (Cell::Timber, [36., 220., 160., 256.]),
    (Cell::Timber, [128., 256., 160., 296.]),
    (Cell::Wall, [36., 224., 156., 252.]),
    (Cell::Wall, [132., 252., 156., 296.]),
    (Cell::Timber, [64., 224., 68., 252.]),
    (Cell::Timber, [100., 224., 104., 252.]),
    (Cell::Gold, [76., 244., 92., 252.]),
];

/// `MapFg.bmp` and `MapBg.bmp`.
pub(crate) fn layers() -> [Picture; 2] {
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
        return match at.x {
            150.0..360.0 if at.y > LAKE_LEVEL => Cell::Water,
            728.0..796.0 if at.y > CRATER_LEVEL => Cell::Lava,
            _ => Cell::Sky,
        };
    }
    let uneven = warp(600, at / 880.0, 22, 0.009) * 880.0;
    if is_inside(VENT, uneven) {
        return Cell::Lava;
    }
    if let Some((cell, _)) = DEPOSITS.iter().rev().find(|(_, body)| is_inside(body, uneven))
        && (*cell == Cell::Crystal || !is_cave(uneven))
    {
        return *cell;
    }
    match is_cave(uneven) {
        true if at.x > 590.0 && at.y > MAGMA_LEVEL => Cell::Lava,
        true if at.x < 210.0 && at.y > ACID_LEVEL => Cell::Acid,
        true => background(at),
        false => stratum(at, uneven),
    }
}

/// The ground where nothing else lies.
fn stratum(at: Vec2, uneven: Vec2) -> Cell {
    let (depth, waver) = (depth(at), clouds(610, at / 880.0, [9, 9], 3));
    let peak = 180.0 - uneven.x - 0.35 * (uneven.y - 100.0).abs();
    let volcano = 112.0 - (uneven.x - 762.0).abs() + 0.12 * (uneven.y - 200.0);
    if at.x < 190.0 && depth < (128.0 - at.y) * 0.36 + 10.0 * waver + 4.0 {
        Cell::Snow
    } else if volcano > 30.0 && depth < 8.0 {
        Cell::Ash
    } else if uneven.y > 392.0 + 40.0 * waver || volcano > 50.0 + 30.0 * waver {
        Cell::Granite
    } else if uneven.y > 346.0 - 60.0 * waver || volcano > 14.0 || peak > 20.0 + 30.0 * waver {
        Cell::Rock
    } else if (150.0..352.0).contains(&at.x) && depth < 9.0 {
        Cell::Sand
    } else if depth < 7.0 {
        Cell::Turf
    } else if uneven.y > 284.0 + 50.0 * waver {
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
