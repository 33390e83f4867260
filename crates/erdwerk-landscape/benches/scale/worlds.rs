//! The landscapes that are timed.

use std::ops::Range;

use erdwerk_landscape::{Cause, Landscape, MaterialId, Rect};
use erdwerk_random::Rng;

use crate::materials::{BRICK, EARTH, SAND, SNOW, WATER, common, table_of};

pub(crate) struct World {
    pub landscape: Landscape,
    pub frames: usize,
    /// Runs before each frame, and is not timed.
    pub feed: Box<dyn Fn(&mut Landscape)>,
}

fn blank(width: u32, height: u32) -> Landscape {
    Landscape::new(table_of(common()), width, height).expect("the size is allowed")
}

fn fill(landscape: &mut Landscape, material: MaterialId, rect: Rect) {
    landscape.fill(rect, landscape.table().default_index(material));
}

/// A floor of earth, in a breeze.
fn plain(width: u32, height: u32) -> Landscape {
    let mut landscape = blank(width, height);
    fill(&mut landscape, EARTH, Rect::new(0, height as i32 - 48, width as i32, 48));
    landscape.set_wind(10);
    landscape
}

fn scatter(
    landscape: &mut Landscape,
    count: u64,
    rows: Range<i32>,
    material_at: impl Fn(i32) -> MaterialId,
) {
    let mut rng = Rng::new(landscape.frame());
    let mut below = |limit: usize| rng.below(limit as i32);
    for _ in 0..count {
        let (x, y) = (below(landscape.width() as usize), rows.start + below(rows.len()));
        landscape.release(material_at(x), x, y, [below(201) - 100, below(300)]);
    }
}

/// Adds water, sand and snow, each over its own part of the width, until `count` pixels are loose.
pub(crate) fn top_up(landscape: &mut Landscape, count: u32, rows: Range<i32>) {
    let missing = u64::from(count).saturating_sub(landscape.loose_total());
    let quarter = landscape.width() as usize / 4;
    scatter(landscape, missing, rows, |x| [WATER, WATER, SAND, SNOW][x as usize / quarter]);
}

/// Snow that is too high up to land within a hundred frames.
pub(crate) fn snowfall(count: u32) -> Landscape {
    let mut landscape = plain(4096, 2048);
    scatter(&mut landscape, count.into(), 0..1600, |_| SNOW);
    landscape
}

/// A sky that is kept full: as many pixels start at the top as have landed.
pub(crate) fn downpour(count: u32, [width, height]: [u32; 2], frames: usize) -> World {
    let mut landscape = plain(width, height);
    top_up(&mut landscape, count, 0..height as i32 - 48);
    World { landscape, frames, feed: Box::new(move |landscape| top_up(landscape, count, 0..10)) }
}

/// Water cast from sixteen points in one frame, so that it also lands within a few.
pub(crate) fn cloudburst(count: u32) -> World {
    let mut landscape = plain(4096, 2048);
    (0..16).for_each(|point| landscape.cast(WATER, 128 + 256 * point, 600, count / 16, 60));
    World { landscape, frames: 250, feed: Box::new(|_| {}) }
}

/// Basins in a row, from each of which a pump takes water to spray it back in.
pub(crate) fn ponds(width: u32, height: u32, count: i32) -> World {
    const SPACING: i32 = 400;
    let (mut landscape, floor) = (blank(width, height), height as i32 - 20);
    for left in (0..count).map(|pond| pond * SPACING) {
        fill(&mut landscape, BRICK, Rect::new(left, floor - 200, SPACING, 220));
        landscape.fill(Rect::new(left + 10, floor - 200, SPACING - 20, 200), 0);
        fill(&mut landscape, WATER, Rect::new(left + 10, floor - 120, SPACING / 2, 120));
    }
    let pump = move |landscape: &mut Landscape| {
        for left in (0..count).map(|pond| pond * SPACING) {
            let drawn = (0..20).filter_map(|_| landscape.extract(left + 30, floor - 1)).count();
            landscape.cast(WATER, left + SPACING / 2, floor - 180, drawn as u32, 20);
        }
    };
    World { landscape, frames: 400, feed: Box::new(pump) }
}

pub(crate) fn assert_nothing_is_lost(landscape: &Landscape) {
    for id in landscape.table().ids() {
        let ledger = landscape.ledger();
        assert_eq!(ledger.balance(id), (landscape.count(id) + landscape.loose_count(id)) as i64);
        assert_eq!(
            ledger.removed(id, Cause::Crushed) + ledger.removed(id, Cause::LeftLandscape),
            0
        );
    }
}
