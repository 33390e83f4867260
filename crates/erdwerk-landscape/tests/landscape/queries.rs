//! What a game can ask, and how sizes are refused.

use erdwerk_landscape::{Edge, Landscape, Layer, Rect, Revision, TILE_SIZE};

use crate::world::*;

fn hill() -> Landscape {
    let mut landscape = blank(200, 100);
    landscape.put(EARTH, [70, 60, 60, 40]);
    landscape.put(WATER, [0, 90, 70, 10]);
    landscape
}

#[test]
fn a_point_tells_its_material_and_properties() {
    let landscape = hill();
    let at = |x, y| {
        let l = &landscape;
        (
            l.material_at(x, y),
            l.density_at(x, y),
            l.is_solid(x, y),
            l.is_liquid(x, y),
            l.friction_at(x, y),
            l.is_soil(x, y),
        )
    };
    assert_eq!(at(70, 60), (Some(EARTH), 60, true, false, 80, true));
    assert_eq!(at(69, 90), (Some(WATER), 25, false, true, 0, false));
    assert_eq!(at(69, i32::MIN), (None, 0, false, false, 0, false));
    assert_eq!(at(i32::MAX, 0), (None, 100, true, false, 0, false));
}

#[test]
fn a_box_is_free_unless_it_holds_something_solid() {
    let mut landscape = hill();
    assert!(
        landscape.is_free(Rect::new(0, 0, 70, 100))
            && landscape.is_free(Rect::new(0, -500, 200, 560))
    );
    assert!(!landscape.is_free(Rect::new(0, 0, 71, 61)));
    assert!(!landscape.is_free(Rect::new(-1, 0, 5, 5)));
    landscape.set_border(Edge::Left, |y| y < 5);
    assert!(
        landscape.is_free(Rect::new(-900, 0, 905, 5))
            && !landscape.is_free(Rect::new(-900, 0, 905, 6))
    );
    assert!(!landscape.is_free(Rect::new(i32::MAX, i32::MAX, i32::MAX, i32::MAX)));
}

#[test]
fn a_ray_stops_at_the_first_solid_cell() {
    let landscape = hill();
    let hit = landscape.ray([10, 95], [190, 95]).unwrap();
    assert_eq!((hit.x, hit.y, hit.material, hit.before), (70, 95, Some(EARTH), [69, 95]));
    assert_eq!(landscape.ray([60, 40], [100, 80]).map(|hit| [hit.x, hit.y]), Some([80, 60]));
    assert_eq!(landscape.ray([0, 59], [199, 59]), None);
    assert_eq!(landscape.ray([100, i32::MIN], [100, i32::MAX]).map(|hit| hit.y), Some(60));
}

#[test]
fn rows_are_read_as_palette_indices() {
    let landscape = hill();
    let [water, earth] = [WATER, EARTH].map(|id| landscape.table().default_index(id));
    let mut row = [9; 140];
    landscape.read_row(Layer::Foreground, -5, 95, &mut row);
    assert_eq!(row, [[water; 75].as_slice(), &[earth; 60], &[0; 5]].concat()[..]);
    landscape.read_row(Layer::Background, 0, 95, &mut row);
    assert_eq!(row, [0; 140]);
}

#[test]
fn each_viewer_sees_the_tiles_changed_since_it_last_looked() {
    let mut landscape = blank(200, 100);
    assert_eq!(landscape.changed_since(Revision::default()).count(), 8);
    let early = landscape.revision();
    landscape.put(BRICK, [195, 70, 2, 2]);
    let late = landscape.revision();
    landscape.put(BRICK, [0, 0, 2, 2]);
    assert_eq!(
        landscape.changed_since(late).collect::<Vec<_>>(),
        [Rect::new(0, 0, TILE_SIZE, TILE_SIZE)]
    );
    assert_eq!(landscape.changed_since(early).last(), Some(Rect::new(192, 64, 8, 36)));
    assert_eq!(landscape.clone().changed_since(late).count(), 8);
}

#[test]
fn thin_runs_are_left_out_of_the_effective_count() {
    let mut landscape = edited(100, 100, |materials| materials[EARTH.index()].min_height_count = 4);
    landscape.put(EARTH, [0, 10, 10, 3]);
    landscape.put(EARTH, [0, 50, 10, 5]);
    assert_eq!([landscape.count(EARTH), landscape.effective_count(EARTH)], [80, 50]);
}

#[test]
fn a_size_beyond_the_limits_is_refused() {
    let table = blank(1, 1).table().clone();
    for (width, height) in [(0, 10), (30_001, 10), (20_000, 20_000), (u32::MAX, u32::MAX)] {
        let message = Landscape::new(table.clone(), width, height).unwrap_err().to_string();
        let limits = "each side must be from 1 to 30000, and the area at most 268435456";
        assert_eq!(message, format!("a landscape cannot be {width} by {height} pixels: {limits}"));
    }
    let short = Landscape::from_layers(table, 4, 4, &[0; 16], &[0; 15]).unwrap_err();
    assert_eq!(short.to_string(), "a layer has 15 pixels, but width times height is 16");
}
