//! No pixel is lost while there is room for it.

use erdwerk_landscape::{Cause, Circle, Edge, Game, Landscape, MaterialId, Rect};
use proptest::prelude::*;

use crate::materials::{liquid, material, table_of};
use crate::world::*;

const WIDTH: i32 = 90;
/// Nothing is thrown or heaped as high as this, so there is always room.
const SKY_HEIGHT: i32 = 400;
const GROUND_HEIGHT: i32 = 70;
const INERT_MATERIALS: u8 = 9;
const FOG: MaterialId = MaterialId::new(8);

/// Liquids and solids of several densities, stable and not, none of which reacts with another.
fn inert(height: i32) -> Landscape {
    let materials = vec![
        liquid("Water", 25, |_| {}),
        material("Earth", 60, |earth| earth.dig_free = true),
        material("Brick", 90, |_| {}),
        material("Sand", 50, |sand| (sand.instable, sand.dig_free) = (true, true)),
        material("Gravel", 70, |gravel| (gravel.instable, gravel.max_slide) = (true, 3)),
        liquid("Oil", 25, |_| {}),
        liquid("Mercury", 40, |_| {}),
        material("Mud", 30, |mud| (mud.dig_free, mud.max_slide) = (true, 2)),
        liquid("Fog", 10, |_| {}),
    ];
    Landscape::new(table_of(materials), WIDTH as u32, height as u32).expect("the size is allowed")
}

#[derive(Clone, Debug)]
enum Step {
    /// Fills what is sky in a rectangle.
    Pour(MaterialId, Rect),
    /// From the lowest free cell above a place.
    Cast(MaterialId, [i32; 2], u32, i32),
    Dig(Circle),
    Shake(Circle),
}

fn any_step() -> impl Strategy<Value = Step> {
    let material = || (0..INERT_MATERIALS).prop_map(MaterialId::new);
    let place = || (0..WIDTH, 0..GROUND_HEIGHT).prop_map(|(x, y)| [x, SKY_HEIGHT + y]);
    let circle = || (place(), 2..25).prop_map(|([x, y], radius)| Circle::new(x, y, radius));
    prop_oneof![
        3 => (material(), place(), 1..60, 1..30)
            .prop_map(|(id, [x, y], width, height)| Step::Pour(id, Rect::new(x - 20, y, width, height))),
        4 => (material(), place(), 1..1200_u32, prop_oneof![Just(0), 0..50])
            .prop_map(|(id, at, count, speed)| Step::Cast(id, at, count, speed)),
        1 => circle().prop_map(Step::Dig),
        2 => circle().prop_map(Step::Shake),
    ]
}

fn totals(landscape: &Landscape) -> Vec<u64> {
    landscape.table().ids().map(|id| landscape.count(id) + landscape.loose_count(id)).collect()
}

/// Carries out a step, and changes `expected` by what the step is meant to add or take.
fn apply(step: &Step, landscape: &mut Landscape, expected: &mut [u64]) {
    match *step {
        Step::Pour(id, rect) => {
            let Rect { x, y, width, height } = rect.intersection(landscape.bounds());
            // Drawing a stable solid over a pixel in flight would shut it in.
            let is_stable = landscape.table()[id].is_solid() && !landscape.table()[id].instable;
            if is_stable && landscape.loose_total() > 0 {
                return;
            }
            for (x, y) in (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y))) {
                if landscape.material_at(x, y).is_none() {
                    landscape.put(id, [x, y, 1, 1]);
                    expected[id.index()] += 1;
                }
            }
        }
        Step::Cast(id, [x, y], count, speed) => {
            let is_open = |&y: &i32| {
                landscape.count_in(Rect::new(x, 0, 1, y + 1)).iter().all(|&count| count == 0)
            };
            let y = (0..=y).rev().find(is_open).expect("the sky is high");
            landscape.cast(id, x, y, count, speed);
            expected[id.index()] += u64::from(count);
        }
        Step::Dig(circle) => {
            let dug = |landscape: &Landscape, id| landscape.ledger().removed(id, Cause::Dug);
            let ids = landscape.table().ids();
            ids.clone().for_each(|id| expected[id.index()] += dug(landscape, id));
            landscape.dig(circle);
            ids.for_each(|id| expected[id.index()] -= dug(landscape, id));
        }
        Step::Shake(circle) => _ = landscape.shake(circle),
    }
}

proptest! {
    #![proptest_config(testkit::proptest_config(150))]

    #[test]
    fn pouring_casting_digging_and_shaking_keep_every_count(
        steps in prop::collection::vec((any_step(), 0..12), 2..14),
        seed: u64,
        game in prop::sample::select(Game::all().collect::<Vec<_>>()),
        [pressure, push_pull, is_top_open]: [bool; 3],
    ) {
        let mut landscape = inert(SKY_HEIGHT + GROUND_HEIGHT).under(game);
        landscape.set_seed(seed);
        landscape.switch(|rules| (rules.pressure, rules.push_pull) = (pressure, push_pull));
        landscape.set_border(Edge::Top, |_| is_top_open);
        let mut expected = totals(&landscape);
        for (step, pause) in &steps {
            apply(step, &mut landscape, &mut expected);
            landscape.run(*pause as u32);
        }
        landscape.run(150);
        prop_assert_eq!(totals(&landscape), expected, "{:?}", landscape.ledger());
    }
}

#[test]
fn water_rises_through_the_solid_that_buries_it() {
    for solid in [SAND, EARTH, BRICK] {
        let mut landscape = blank(200, 400);
        landscape.cast(solid, 100, 200, 5000, 0);
        landscape.run(5);
        landscape.cast(WATER, 100, 200, 3000, 0);
        landscape.run_to_rest();
        assert_eq!([landscape.count(solid), landscape.count(WATER)], [5000, 3000]);
    }
}

#[test]
fn a_heap_that_reaches_the_top_loses_nothing() {
    for is_top_open in [false, true] {
        let mut landscape = blank(200, 40);
        landscape.set_border(Edge::Top, |_| is_top_open);
        landscape.cast(SAND, 100, 20, 2500, 0);
        landscape.cast(WATER, 100, 20, 2000, 0);
        landscape.run_to_rest();
        assert_eq!([landscape.count(SAND), landscape.count(WATER)], [2500, 2000]);
    }
}

#[test]
fn an_overfilled_tank_of_stable_solid_does_not_leak() {
    for wall in [EARTH, BRICK] {
        let mut landscape = blank(100, 100);
        landscape.put(wall, [20, 20, 60, 60]);
        landscape.put(None, [40, 40, 20, 20]);
        landscape.cast(WATER, 50, 42, 1000, 0);
        landscape.run_to_rest();
        assert_eq!([landscape.amount(WATER, [40, 40, 20, 20]), landscape.count(WATER)], [400, 400]);
    }
}

#[test]
fn what_is_lighter_than_a_liquid_flows_without_falling_out_of_the_world() {
    let (mut landscape, fog) = (inert(100), FOG);
    landscape.put(fog, [30, 20, 30, 30]);
    landscape.put(WATER, [30, 0, 30, 10]);
    landscape.run_to_rest();
    assert_eq!([landscape.count(fog), landscape.count(WATER)], [900, 300]);
}

#[test]
fn loose_pixels_of_any_density_land_on_the_ground_or_on_a_closed_border() {
    for (game, density, has_floor) in Game::all()
        .flat_map(|game| [1, 10, 24, 150].map(|density| (game, density)))
        .flat_map(|(game, density)| [(game, density, false), (game, density, true)])
    {
        let mut landscape = edited(100, 100, |materials| {
            materials[SAND.index()].density = density;
            materials.push(material("Vehicle", 100, |_| {}));
        })
        .under(game);
        landscape.put(has_floor.then_some(BRICK), [0, 90, 100, 10]);
        landscape.cast(SAND, 50, 20, 200, 20);
        landscape.run_to_rest();
        assert_eq!(landscape.count(SAND), 200, "density {density} in {game}");
    }
}

#[test]
fn what_is_thrown_through_an_open_top_comes_back() {
    for game in Game::all() {
        let mut landscape = blank(100, 50).under(game);
        landscape.cast(SAND, 50, 5, 300, 100);
        landscape.cast(WATER, 50, 5, 300, 100);
        landscape.release(SAND, 50, 5, [0, i32::MIN]);
        landscape.run(25);
        assert!(landscape.loose().filter(|pixel| pixel.position[1] < -20.0).count() > 50);
        let bytes = landscape.to_bytes();
        landscape.load_bytes(&bytes).expect("pixels above the top are saved too");
        landscape.run_to_rest();
        assert_eq!([landscape.count(SAND), landscape.count(WATER)], [301, 300], "{game}");
    }
}
