//! No argument makes a call panic or hang, or unbalances the books.

use erdwerk_landscape::zoom::{Map, Stones, StonesError, Zoom};
use erdwerk_landscape::{
    Cause, Circle, Digger, Edge, Event, Gusts, Landscape, Layer, MaterialId, Reaction,
    ReactionKind, Rect, Seasons,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::materials::table_of;
use crate::world::*;

/// Each takes what it needs of four numbers, and of a byte that is a material or a palette index.
type Change = fn(&mut Landscape, [i32; 4], u8);

const CHANGES: &[Change] = &[
    |landscape, [x, y, a, b], index| landscape.fill(Rect::new(x, y, a, b), index),
    |landscape, [x, y, a, _], index| landscape.fill(Circle::new(x, y, a), index),
    |landscape, [x, y, a, b], index| landscape.paint(Rect::new(x, y, a, b), index),
    |landscape, [x, y, a, _], index| landscape.paint(Circle::new(x, y, a), index),
    |landscape, [x, y, a, b], _| _ = landscape.dig(Rect::new(x, y, a, b)),
    |landscape, [x, y, a, b], _| _ = landscape.dig_as(Circle::new(x, y, a), Digger::new(b as u32)),
    |landscape, [x, y, a, _], _| _ = landscape.shake(Circle::new(x, y, a)),
    |landscape, [x, y, a, _], _| _ = landscape.blast(Circle::new(x, y, a)),
    |landscape, [x, y, a, b], _| _ = landscape.blast_up_to(Circle::new(x, y, a), b),
    |landscape, [x, y, a, b], id| _ = landscape.insert(MaterialId::new(id), x, y, [a, b]),
    |landscape, [x, y, a, b], id| landscape.release(MaterialId::new(id), x, y, [a, b]),
    |landscape, [x, y, a, _], id| landscape.cast(MaterialId::new(id), x, y, 20, a),
    |landscape, [x, y, ..], _| _ = landscape.extract(x, y),
    |landscape, [x, y, a, b], _| landscape.wake(Rect::new(x, y, a, b)),
    |landscape, [x, ..], _| landscape.set_temperature(x),
    |landscape, [x, ..], _| landscape.set_wind(x),
    |landscape, [x, ..], _| landscape.set_seed(x as u64),
    |landscape, [x, ..], _| landscape.set_threads(x as usize),
    |landscape, [x, y, a, b], _| landscape.set_seasons(Some(Seasons::new(x, y, a).cycle(a, b))),
    |landscape, [x, y, a, b], _| landscape.set_gusts(Some(Gusts::new(x, y, a, b))),
    |landscape, [x, y, a, _], _| {
        landscape
            .switch(|rules| (rules.gravity, rules.pressure, rules.push_pull) = (x, y > 0, a > 0));
    },
    |landscape, [x, ..], edge| {
        let edges = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom];
        landscape.set_border(edges[usize::from(edge % 4)], |along| along < x);
    },
    |landscape, _, count| {
        landscape.set_table(table_of(all_materials().into_iter().take(count.into()).collect()));
    },
    |landscape, [x, y, a, b], id| {
        landscape.register_reaction("Odd", move |pixel, _| {
            (pixel.x, pixel.y, pixel.velocity) = (x, y, [a, b]);
            pixel.material = Some(MaterialId::new(id));
            Ok(false)
        });
        landscape.cast(SAND, 20, 5, 5, 10);
    },
];

fn odd_number() -> impl Strategy<Value = i32> {
    prop_oneof![
        3 => -12..52,
        2 => select(&[i32::MIN, i32::MIN + 1, -40_000, 40_000, i32::MAX - 1, i32::MAX]),
        1 => any::<i32>(),
    ]
}

fn odd_call() -> impl Strategy<Value = (usize, [i32; 4], u8)> {
    let byte = prop_oneof![3 => 0..16_u8, 1 => any::<u8>()];
    (0..CHANGES.len(), prop::array::uniform4(odd_number()), byte)
}

fn pond() -> Landscape {
    let mut landscape = edited(40, 40, |materials| {
        let mut reaction = Reaction::new(ReactionKind::Script, "All");
        reaction.script_func = "Odd".into();
        materials[SAND.index()].reactions.push(reaction);
    });
    landscape.put(EARTH, [0, 30, 40, 10]);
    landscape.put(WATER, [0, 20, 40, 10]);
    landscape
}

/// Asks every query, and holds the answers against each other.
fn assert_answers_agree(landscape: &Landscape, [x, y, a, b]: [i32; 4], id: MaterialId) {
    let (table, is_solid) = (landscape.table(), landscape.is_solid(x, y));
    let material = landscape.material_at(x, y).map(|id| &table[id]);
    assert_eq!(table.material_at(landscape.index_at(x, y)), landscape.material_at(x, y));
    assert_eq!(is_solid, landscape.density_at(x, y) >= 50);
    assert_eq!(landscape.is_liquid(x, y), material.is_some_and(|material| material.is_liquid()));
    assert_eq!(landscape.is_soil(x, y), landscape.friction_at(x, y) > 0, "only earth has either");
    assert_eq!((landscape.background_at(x, y), landscape.wind_at(x, y)), (0, landscape.wind()));

    let rect = Rect::new(x, y, a, b);
    assert!(if rect.is_empty() {
        landscape.is_free(rect)
    } else {
        !(is_solid && landscape.is_free(rect))
    });
    match landscape.ray([x, y], [a, b]) {
        Some(hit) => assert!(landscape.is_solid(hit.x, hit.y)),
        None => assert!(!is_solid && !landscape.is_solid(a, b)),
    }
    let mut row = [0; 3];
    landscape.read_row(Layer::Foreground, x, y, &mut row);
    assert_eq!(row[0], landscape.index_at(x.clamp(0, 39), y.clamp(0, 39)));

    let count = landscape.count(id);
    assert!(landscape.count_in(rect).get(id.index()).is_none_or(|&part| part <= count));
    assert_eq!(landscape.effective_count(id), count);
    assert_eq!(landscape.ledger().balance(id), (count + landscape.loose_count(id)) as i64);
}

proptest! {
    #![proptest_config(testkit::proptest_config(300))]

    #[test]
    fn any_calls_leave_a_landscape_that_runs_and_can_be_saved(calls in prop::collection::vec(odd_call(), 1..20)) {
        let mut landscape = pond();
        for (change, numbers, byte) in calls {
            CHANGES[change](&mut landscape, numbers, byte);
            assert_answers_agree(&landscape, numbers, MaterialId::new(byte));
            landscape.run(4);
            landscape.assert_books_balance();
        }
        let loaded = Landscape::from_bytes(landscape.table().clone(), &landscape.to_bytes())?;
        prop_assert_eq!(loaded.hash(), landscape.hash());
    }
}

#[test]
fn a_circle_with_a_negative_radius_is_empty() {
    let mut landscape = blank(10, 10);
    landscape.put(EARTH, [0, 0, 10, 10]);
    let circle = Circle::new(5, 5, -3);
    landscape.fill(circle, 0);
    assert_eq!([landscape.dig(circle), landscape.shake(circle), landscape.blast(circle)], [0; 3]);
    assert_eq!(landscape.count(EARTH), 100);
}

#[test]
fn the_largest_cast_ends_even_in_a_sealed_lake_and_a_larger_is_refused() {
    let mut landscape = blank(500, 500);
    landscape.set_border(Edge::Top, |_| false);
    landscape.put(WATER, [0, 0, 500, 500]);
    landscape.cast(WATER, -5, 0, Landscape::MAX_CAST, 0);
    landscape.cast(WATER, 250, 250, Landscape::MAX_CAST, 0);
    landscape.cast(WATER, 250, 250, u32::MAX, 0);
    assert!(matches!(landscape.take_events()[..], [Event::CastRefused { count: u32::MAX }]));
    assert_eq!(landscape.ledger().removed(WATER, Cause::Crushed), u64::from(Landscape::MAX_CAST));
    landscape.assert_books_balance();
}

#[test]
fn maps_and_stones_of_impossible_sizes_are_refused() {
    for [width, height] in [[0, 0], [0, u32::MAX], [u32::MAX, 1], [20_000, 20_000]] {
        assert!(Map::from_fn(width, height, |_, _| [0, 0]).is_err());
        assert_eq!(Stones::from_fn(width, height, |_, _| None).unwrap_err(), StonesError::Size);
    }
    let map = Map::from_fn(1, 1, |_, _| [200, 255]).unwrap();
    let zoomed = |factor| Zoom::new(factor).apply(&map, table_of(all_materials()));
    assert_eq!(zoomed(0).unwrap().index_at(0, 0), 0);
    assert!(zoomed(u32::MAX).is_err());
}

#[test]
fn any_coordinates_are_cut_to_the_landscape() {
    let extremes = [i32::MIN, -1, 0, 5, i32::MAX];
    let mut landscape = blank(10, 10);
    let earth = landscape.table().default_index(EARTH);
    for (x, y, size) in extremes
        .into_iter()
        .flat_map(|x| extremes.map(|y| extremes.map(|size| (x, y, size))))
        .flatten()
    {
        let (circle, rect) = (Circle::new(x, y, size), Rect::new(x, y, size, size));
        landscape.fill(rect, earth);
        landscape.dig(circle);
        landscape.paint(circle, earth);
        landscape.blast(circle);
        landscape.shake(circle);
        landscape.dig(rect);
        landscape.wake(rect);
        landscape.cast(WATER, x, y, 2, size);
        landscape.extract(x, y);
        landscape.step();
        landscape.assert_books_balance();
    }
}
