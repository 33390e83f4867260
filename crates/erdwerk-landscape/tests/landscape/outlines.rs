//! Promise: the outlines are closed across tiles, stay near the cells, and come only where they changed.

use std::collections::BTreeMap;

use erdwerk_landscape::{Circle, Landscape, Outlines, Rect};
use proptest::prelude::*;

use crate::world::*;

type Point = [i32; 2];

/// What a physics engine holds after the updates so far.
#[derive(Debug, Default, PartialEq)]
struct Colliders(BTreeMap<Point, Vec<Vec<Point>>>);

impl Colliders {
    fn of(landscape: &Landscape, mut outlines: Outlines) -> Self {
        let mut colliders = Self::default();
        colliders.follow(landscape, &mut outlines);
        colliders
    }

    /// Returns the tiles that were replaced.
    fn follow(&mut self, landscape: &Landscape, outlines: &mut Outlines) -> Vec<Point> {
        let changed = outlines.update(landscape);
        self.0.extend(changed.iter().map(|outline| (outline.tile, outline.lines.clone())));
        self.0.retain(|_, lines| !lines.is_empty());
        changed.iter().map(|outline| outline.tile).collect()
    }

    fn segments(&self) -> Vec<[Point; 2]> {
        self.0.values().flatten().flat_map(|line| line.array_windows().copied()).collect()
    }

    /// Positive for lines that run clockwise on the screen.
    fn area(&self) -> i32 {
        self.segments().iter().map(|[from, to]| from[0] * to[1] - to[0] * from[1]).sum::<i32>() / 2
    }

    fn has_gap(&self) -> bool {
        let [starts, ends] = [0, 1].map(|end| {
            let mut points = Vec::from_iter(self.segments().iter().map(|segment| segment[end]));
            points.sort_unstable();
            points
        });
        starts != ends
    }
}

fn distance(point: Point, segment: [Point; 2]) -> f32 {
    let [[x, y], [end_x, end_y]] = segment.map(|end| [0, 1].map(|at| (end[at] - point[at]) as f32));
    let (dx, dy) = (end_x - x, end_y - y);
    let along = (-(x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x + along * dx).hypot(y + along * dy)
}

/// Circles of ground, water and sky, down to single cells, many of them on the seams.
fn strokes() -> impl Strategy<Value = Vec<(Circle, u8)>> {
    let along = || prop_oneof![-10..160, 62..66, 126..130];
    let radius = prop_oneof![0..2, 0..50];
    let circle = (along(), along(), radius).prop_map(|(x, y, radius)| Circle::new(x, y, radius));
    prop::collection::vec((circle, 0..5u8), 1..30)
}

proptest! {
    #![proptest_config(testkit::proptest_config(40))]

    #[test]
    fn exact_outlines_enclose_the_solid_cells(strokes in strokes()) {
        let mut landscape = blank(150, 140);
        strokes.into_iter().for_each(|(circle, index)| landscape.fill(circle, index));
        let colliders = Colliders::of(&landscape, Outlines::new(0.0));
        let solid = (0..150 * 140).filter(|cell| landscape.is_solid(cell % 150, cell / 150));
        prop_assert!(!colliders.has_gap());
        prop_assert_eq!(colliders.area(), solid.count() as i32);
    }

    #[test]
    fn updates_add_up_to_a_closed_outline_within_the_tolerance(strokes in strokes(), tolerance in 0.5..4f32) {
        let mut landscape = blank(150, 140);
        let (mut colliders, mut outlines) = (Colliders::default(), Outlines::new(tolerance));
        for (circle, index) in strokes {
            landscape.fill(circle, index);
            colliders.follow(&landscape, &mut outlines);
            prop_assert!(!colliders.has_gap());
        }
        prop_assert_eq!(&colliders, &Colliders::of(&landscape, Outlines::new(tolerance)));
        let segments = colliders.segments();
        for [corner, _] in Colliders::of(&landscape, Outlines::new(0.0)).segments() {
            prop_assert!(segments.iter().any(|&segment| distance(corner, segment) <= tolerance + 1e-3));
        }
    }
}

#[test]
fn a_round_hill_needs_few_corners() {
    let mut landscape = blank(256, 256);
    landscape.fill(Circle::new(128, 128, 100), landscape.table().default_index(EARTH));
    let [exact, simple] = [Outlines::new(0.0), Outlines::default()]
        .map(|outlines| Colliders::of(&landscape, outlines).segments().len());
    assert!(simple * 6 < exact, "{simple} of {exact}");
}

#[test]
fn only_tiles_whose_ground_changed_come_again() {
    let mut landscape = blank(320, 192);
    landscape.put(EARTH, [0, 100, 320, 92]);
    let (mut colliders, mut outlines) = (Colliders::default(), Outlines::default().without(BRICK));
    assert_eq!(colliders.follow(&landscape, &mut outlines).len(), 10);

    landscape.put(WATER, [100, 10, 50, 50]);
    landscape.put(BRICK, [200, 90, 10, 10]);
    landscape.put(ROCK, [10, 120, 100, 20]);
    landscape.run(20);
    assert!(colliders.follow(&landscape, &mut outlines).is_empty());

    landscape.dig(Circle::new(160, 100, 10));
    assert_eq!(colliders.follow(&landscape, &mut outlines), [[128, 64]]);
    // A shaft along a seam bares the edge of a tile that was not written to.
    landscape.put(None, [256, 100, 4, 10]);
    assert_eq!(colliders.follow(&landscape, &mut outlines), [[192, 64], [256, 64]]);
}

#[test]
fn outlines_follow_a_snapshot_of_another_size() {
    let (mut small, mut landscape) = (blank(40, 40), blank(400, 400));
    small.put(EARTH, [0, 30, 40, 10]);
    landscape.put(EARTH, [0, 300, 400, 100]);
    let (mut colliders, mut outlines) = (Colliders::default(), Outlines::default());
    colliders.follow(&landscape, &mut outlines);
    landscape.restore(&small.snapshot());
    colliders.follow(&landscape, &mut outlines);
    assert_eq!(colliders, Colliders::of(&small, Outlines::default()));
}

#[test]
fn a_speck_and_a_thin_wall_keep_their_outline() {
    let mut landscape = blank(64, 64);
    for rect in [Rect::new(5, 5, 1, 1), Rect::new(20, 10, 1, 30)] {
        landscape.fill(rect, landscape.table().default_index(BRICK));
    }
    assert_eq!(Colliders::of(&landscape, Outlines::new(2.0)).area(), 31);
}
