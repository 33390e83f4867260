//! Experiments on the material under test. Each gives one figure.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::path::Path;

use erdwerk_landscape::zoom::Map;
use erdwerk_landscape::{Circle, Event, Rect};
use erdwerk_paint::{Painter, Style, Textures};
use erdwerk_scene::scenario::Scenario;
use image::{GrayImage, ImageFormat};

use crate::trial::{BED, SIDE, Trial};

const CRATER: Circle = Circle::new(50, 75, 20);
const SLAB: Rect = Rect::new(0, 40, SIDE, 40);

pub(crate) fn dug(trial: &mut Trial) -> i64 {
    trial.fill("Goo", BED).world().dig(CRATER) as i64
}

pub(crate) fn blasted(trial: &mut Trial) -> i64 {
    trial.fill("Goo", BED).world().blast(CRATER) as i64
}

pub(crate) fn gems_dug(trial: &mut Trial) -> i64 {
    dug(trial);
    gems(trial.run(6))
}

pub(crate) fn gems_blasted(trial: &mut Trial) -> i64 {
    blasted(trial);
    gems(trial.run(6))
}

fn gems(trial: &Trial) -> i64 {
    let counts = trial.events.iter().map(|event| match event {
        Event::Yield { object, count, .. } if object == "Gem" => i64::from(*count),
        _ => 0,
    });
    counts.sum()
}

pub(crate) fn thrown_by_blast(trial: &mut Trial) -> i64 {
    blasted(trial);
    trial.loose().len() as i64
}

pub(crate) fn rock_after_blast(trial: &mut Trial) -> i64 {
    blasted(trial);
    trial.amount("Rock")
}

/// The pixels of a lone spike that stay when the ground under it is dug away.
pub(crate) fn spike_left(trial: &mut Trial) -> i64 {
    trial.fill("Earth", BED).fill("Goo", Rect::new(50, BED.y - 1, 1, 1)).world().dig(BED);
    trial.amount_in("Goo", Rect::new(50, BED.y - 1, 1, 1))
}

/// How much of a column flows more than 5 pixels to the left.
pub(crate) fn spread(trial: &mut Trial) -> i64 {
    trial
        .fill("Goo", Rect::new(45, 70, 10, 30))
        .run(300)
        .amount_in("Goo", Rect::new(0, 0, 40, SIDE))
}

pub(crate) fn fallen_under_speed_limit(trial: &mut Trial) -> i64 {
    let mut rules = trial.world().rules();
    rules.max_air_speed = true;
    trial.world().set_rules(rules);
    trial.drop_row("Goo", 0).run(25).loose().iter().map(|pixel| pixel.position[1] as i64).sum()
}

pub(crate) fn carried_by_wind(trial: &mut Trial) -> i64 {
    trial.world().set_wind(30);
    trial
        .drop_row("Goo", 0)
        .run(10)
        .loose()
        .iter()
        .map(|pixel| (100.0 * pixel.velocity[0]) as i64)
        .sum()
}

pub(crate) fn bouncing(trial: &mut Trial) -> i64 {
    trial.fill("Rock", BED).drop_row("Goo", 0);
    let rising =
        |trial: &mut Trial| trial.loose().iter().filter(|pixel| pixel.velocity[1] < 0.0).count();
    (0..40).map(|_| rising(trial.run(1)) as i64).sum()
}

/// Drops `loose` on a bed of `hit`, and counts `counted`.
pub(crate) fn after_rain(trial: &mut Trial, loose: &str, hit: &str, counted: &str) -> i64 {
    trial.fill(hit, BED).drop_row(loose, BED.y - 3).run(150).amount(counted)
}

pub(crate) fn sunk(trial: &mut Trial) -> i64 {
    after_rain(trial, "Goo", "Water", "Goo");
    trial.amount_in("Goo", Rect::new(0, SIDE - 10, SIDE, 10))
}

/// The row in which Goo that is dropped into deep water first turns into Rock.
pub(crate) fn depth_of_conversion(trial: &mut Trial) -> i64 {
    trial.fill("Water", BED).drop_row("Goo", BED.y - 3);
    let rock = trial.id("Rock");
    let mut first_rock = || trial.run(1).loose().into_iter().find(|pixel| pixel.material == rock);
    (0..100).find_map(|_| first_rock()).unwrap().position[1] as i64
}

/// Drops Goo on a narrow ledge of Earth, off which it could slide.
pub(crate) fn ledge_left(trial: &mut Trial) -> i64 {
    let goo = trial.goo;
    trial.fill("Earth", Rect::new(49, 50, 3, 3)).world().release(goo, 50, 48, [0, 0]);
    trial.run(30).amount("Earth")
}

pub(crate) fn ignitions(trial: &mut Trial, loose: &str, pool: &str) -> i64 {
    trial.fill(pool, BED).drop_row(loose, BED.y + 1).run(3);
    trial.events.iter().filter(|event| matches!(event, Event::Ignition { .. })).count() as i64
}

/// The Rock that a slab has turned into at 20 degrees, after the scan has passed twice.
pub(crate) fn rock_by_temperature(trial: &mut Trial) -> i64 {
    trial.fill("Goo", SLAB).run(100).amount("Rock")
}

pub(crate) fn rock_on_top(trial: &mut Trial) -> i64 {
    rock_by_temperature(trial);
    trial.amount_in("Rock", Rect::new(0, SLAB.y, SIDE, 1))
}

pub(crate) fn friction(trial: &mut Trial) -> i64 {
    trial.fill("Goo", BED).world().friction_at(50, 75).into()
}

pub(crate) fn soil(trial: &mut Trial) -> i64 {
    trial.fill("Goo", BED).world().is_soil(50, 75).into()
}

pub(crate) fn counted_in_thin_layer(trial: &mut Trial) -> i64 {
    let goo = trial.goo;
    trial.fill("Goo", Rect::new(0, 50, SIDE, 3)).world().effective_count(goo) as i64
}

/// The pixels that a block of 3 by 3 map cells gets when it is zoomed by 5.
pub(crate) fn zoomed(trial: &mut Trial) -> i64 {
    let index = trial.set.table().default_index(trial.goo);
    let block = 9..12;
    let cell = |x, y| [if block.contains(&x) && block.contains(&y) { index } else { 0 }].into();
    let mut file = Cursor::new(Vec::new());
    GrayImage::from_fn(20, 20, cell).write_to(&mut file, ImageFormat::Bmp).unwrap();
    trial.vfs.insert("Map.bmp", file.into_inner());

    let map = Scenario::load(&trial.vfs, Path::new("Map.bmp")).unwrap().with_zoom(5);
    let (landscape, warnings) = map.landscape(&trial.vfs, &trial.set, 1).unwrap();
    assert_eq!(warnings, []);
    landscape.count(trial.goo) as i64
}

/// A hash of the picture in frame 15: Goo in the air, in daylight and in a deep cave.
pub(crate) fn picture(trial: &mut Trial) -> i64 {
    let table = trial.set.table().clone();
    let [goo, rock, tunnel] = ["Goo", "Rock", "Tunnel"].map(|name| table.index_of(name).unwrap());
    let layers = Map::from_fn(100, 240, |x, y| match (x, y) {
        (..8, 30..40) => [goo, 0],
        (_, ..40) => [0, 0],
        (30..70, 200..220) => [goo, tunnel],
        (20..80, 180..220) => [tunnel, tunnel],
        _ => [rock, tunnel],
    });
    *trial.world() = layers.unwrap().to_landscape(table);
    trial.drop_row("Goo", 0).run(15);

    let mut textures = Textures::default();
    assert_eq!(textures.load(&trial.vfs, &trial.set), []);
    let mut hasher = DefaultHasher::new();
    Painter::new(textures, Style::default()).picture(trial.world()).as_raw().hash(&mut hasher);
    hasher.finish() as i64
}
