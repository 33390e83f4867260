//! A map becomes a landscape with the outlines that its materials ask for.

use std::sync::Arc;

use erdwerk_landscape::zoom::{Map, Stones, Zoom};
use erdwerk_landscape::{Landscape, Material, MaterialTable, Shape};

const FACTOR: i32 = 16;

/// Index 1 is `Stuff` and 2 is a flat `Other`, whose line comes first.
fn table(shape: Shape, min_shape_overlap: i32) -> Arc<MaterialTable> {
    let mut stuff = Material::new("Stuff");
    (stuff.shape, stuff.min_shape_overlap) = (shape, min_shape_overlap);
    let materials = vec![stuff, Material::new("Other")];
    Arc::new(
        MaterialTable::with_palette(materials, &[(2, "Other-a"), (1, "Stuff-a")])
            .expect("two materials"),
    )
}

/// `Stuff` where `is_stuff` says so, in a map of 40 by 40 cells.
fn zoomed(zoom: Zoom, shape: Shape, is_stuff: fn(u32, u32) -> bool) -> Landscape {
    let map = Map::from_fn(40, 40, |x, y| [is_stuff(x, y).into(), 0]).expect("a small map");
    zoom.apply(&map, table(shape, 25)).expect("a small map")
}

fn island(x: u32, y: u32) -> bool {
    (2..38).contains(&x) && (2..38).contains(&y)
}

fn stuff_pixels(landscape: &Landscape) -> Vec<[i32; 2]> {
    let all = (0..landscape.height() as i32)
        .flat_map(|y| (0..landscape.width() as i32).map(move |x| [x, y]));
    all.filter(|&[x, y]| landscape.index_at(x, y) == 1).collect()
}

#[test]
fn each_shape_bulges_as_far_as_it_may() {
    for (shape, [top, side, bottom]) in [
        (Shape::Flat, [0, 0, 0]),
        (Shape::Octagon, [0, 0, 0]),
        (Shape::Smoother, [4, 4, 4]),
        (Shape::Smooth, [8, 8, 8]),
        (Shape::Rough, [16, 16, 16]),
        (Shape::TopFlat, [0, 8, 16]),
    ] {
        let pixels = stuff_pixels(&zoomed(Zoom::new(16), shape, island));
        let beyond = |distance: fn(&[i32; 2]) -> i32| pixels.iter().map(distance).max().unwrap();
        let bulges = [
            beyond(|[_, y]| 2 * FACTOR - y),
            beyond(|[x, _]| 2 * FACTOR - x),
            beyond(|[x, _]| x + 1 - 38 * FACTOR),
            beyond(|[_, y]| y + 1 - 38 * FACTOR),
        ];
        for (bulge, limit) in bulges.into_iter().zip([top, side, side, bottom]) {
            assert!((limit / 2..limit.max(1)).contains(&bulge), "{shape:?}: {bulges:?}");
        }
        let inside =
            pixels.iter().filter(|[x, y]| island((x / FACTOR) as u32, (y / FACTOR) as u32));
        assert_eq!(inside.count(), (36 * 16_usize).pow(2), "{shape:?} has gaps");
    }
}

#[test]
fn octagon_turns_stairs_into_a_slope_but_leaves_a_small_hole() {
    let stairs = |x, y| y > x && (x, y) != (5, 20);
    let (octagon, flat) =
        (zoomed(Zoom::new(16), Shape::Octagon, stairs), zoomed(Zoom::new(16), Shape::Flat, stairs));
    for x in 32..600 {
        assert_eq!([x - 1, x + 1].map(|y| octagon.index_at(x, y)), [0, 1]);
    }
    assert_eq!(flat.index_at(33, 40), 0);
    assert_eq!(octagon.index_at(5 * FACTOR, 20 * FACTOR), 0);
}

#[test]
fn only_the_smooth_shapes_fill_inner_corners() {
    let corner = |x, y| x < 10 || y >= 10;
    for (shape, filled) in [(Shape::Smooth, 1), (Shape::Smoother, 1), (Shape::TopFlat, 0)] {
        let landscape = zoomed(Zoom::new(16), shape, corner);
        assert_eq!(landscape.index_at(10 * FACTOR + 9, 10 * FACTOR - 5), filled, "{shape:?}");
    }
}

#[test]
fn the_seed_decides_the_bulges_and_flat_removes_them() {
    let outline = |zoom| stuff_pixels(&zoomed(zoom, Shape::Rough, island));
    assert_eq!(outline(Zoom::new(8).seed(1)), outline(Zoom::new(8).seed(1)));
    assert_ne!(outline(Zoom::new(8).seed(1)), outline(Zoom::new(8).seed(2)));
    assert_eq!(outline(Zoom::new(8).flat(true)).len(), (36 * 8_usize).pow(2));
}

#[test]
fn a_later_texmap_line_bulges_over_an_earlier_one_with_its_background() {
    let map = Map::from_fn(40, 40, |_, y| if y < 20 { [2, 0] } else { [1, 2] }).unwrap();
    let landscape = Zoom::new(16).apply(&map, table(Shape::Rough, 25)).unwrap();
    let [x, y] = stuff_pixels(&landscape)[0];
    assert!(y < 20 * FACTOR);
    assert_eq!((landscape.background_at(x, y), landscape.background_at(x, 0)), (2, 0));
}

/// One cell of 8 by 8 pixels at x 32, y 32, under a tile of 32 by 32 with one `stone`.
fn with_stone(min_shape_overlap: i32, stone: fn(u32, u32) -> bool) -> Vec<[i32; 2]> {
    let stones =
        Stones::from_fn(32, 32, |x, y| stone(x, y).then_some([1, 2, 3])).expect("one stone");
    let map = Map::from_fn(16, 16, |x, y| [((x, y) == (4, 4)).into(), 0]).expect("a small map");
    let zoom = Zoom::new(8).stones(1, stones);
    stuff_pixels(&zoom.apply(&map, table(Shape::Flat, min_shape_overlap)).expect("a small map"))
}

#[test]
fn min_shape_overlap_decides_whether_a_stone_is_painted_whole() {
    let quarter_covered = |x, y| x < 16 && y < 16;
    assert_eq!(with_stone(25, quarter_covered).len(), 16 * 16);
    assert_eq!(with_stone(26, quarter_covered).len(), 8 * 8);
    assert_eq!(with_stone(0, quarter_covered).len(), 16 * 16);
}

#[test]
fn a_stone_that_wraps_around_its_tile_is_one_stone() {
    let pixels = with_stone(25, |x, y| !(8..24).contains(&x) && !(8..24).contains(&y));
    assert_eq!((pixels.len(), pixels[0], pixels[255]), (256, [24, 24], [39, 39]));
}

#[test]
fn too_many_stones_are_refused() {
    assert!(Stones::from_fn(254, 1, |x, _| Some([x as u8, 0, 0])).is_ok());
    assert!(Stones::from_fn(255, 1, |x, _| Some([x as u8, 0, 0])).is_err());
}

#[test]
fn a_small_map_is_padded_and_a_huge_one_refused() {
    let small = zoomed(Zoom::new(2), Shape::Flat, |_, _| true);
    assert_eq!((small.width(), small.index_at(79, 79), small.index_at(80, 80)), (100, 1, 0));
    let map = Map::from_fn(40, 40, |_, _| [1, 0]).unwrap();
    assert!(Zoom::new(u32::MAX).apply(&map, table(Shape::Flat, 25)).is_err());
}
