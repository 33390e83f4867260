//! Loose pixels, smoke and flames are drawn over the terrain and leave it alone.

use erdwerk_landscape::{Event, Landscape};
use erdwerk_paint::{RgbaImage, loose_preview};

use crate::studio::{BLUE, RED, SKY, Studio, pixel};

fn drawn_on(picture: &RgbaImage) -> Vec<[u32; 2]> {
    picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0 != SKY)
        .map(|(x, y, _)| [x, y])
        .collect()
}

fn with_loose_pixel(studio: &Studio, velocity: [i32; 2]) -> Landscape {
    let mut landscape = studio.empty(false);
    landscape.release(studio.set.table().find("Stuff").unwrap(), 100, 100, velocity);
    landscape
}

#[test]
fn a_loose_pixel_is_a_dot_or_a_streak_in_its_colour() {
    let studio = Studio::ocm("TextureOverlay=red");
    let picture = |velocity| studio.painter().picture(&with_loose_pixel(&studio, velocity));
    assert_eq!(drawn_on(&picture([0, 0])), [[100, 100]]);
    assert_eq!(pixel(&picture([0, 0]), [100, 100]), RED);
    assert_eq!(drawn_on(&picture([0, 300])), [[100, 98], [100, 99], [100, 100]]);
    assert_eq!(drawn_on(&picture([-200, 0])), [[100, 100], [101, 100]]);
}

#[test]
fn pxs_gfx_its_rectangle_and_its_size_decide_the_sprite() {
    let picture = |keys: &str| {
        let studio = Studio::ocm(&format!("TextureOverlay=red PXSGfx=blue {keys}"));
        studio.painter().picture(&with_loose_pixel(&studio, [0, 0]))
    };
    let centred = picture("PXSGfxRt=0,0,8,8,-4,-4");
    assert_eq!(pixel(&centred, [99, 99]), BLUE);
    assert!((25..=121).contains(&drawn_on(&centred).len()));
    assert_eq!(drawn_on(&picture("PXSGfxRt=0,0,8,8,0,0"))[0], [100, 100]);
    assert!(drawn_on(&picture("PXSGfxRt=0,0,8,8,-4,-4 PXSGfxSize=24")).len() >= 15 * 15);
    assert_eq!(pixel(&picture("PXSGfxRt=0,0,0,0"), [100, 100]), RED, "an empty cell gives a dot");
}

#[test]
fn loose_pixels_use_all_cells_of_a_sheet() {
    let studio = Studio::ocm("PXSGfx=stripes PXSGfxRt=0,0,4,8,-2,-4");
    let mut landscape = studio.empty(false);
    let stuff = studio.set.table().find("Stuff").unwrap();
    (1..25).for_each(|n| landscape.release(stuff, n * 10, 100, [0, 0]));
    let picture = studio.painter().picture(&landscape);
    let colours: Vec<_> = (1..25).map(|n| pixel(&picture, [n * 10, 100])).collect();
    assert!(colours.contains(&RED) && colours.contains(&BLUE));
    assert!(colours.iter().all(|colour| [RED, BLUE].contains(colour)));
}

#[test]
fn the_preview_of_a_sheet_marks_only_whole_cells() {
    let studio = Studio::ocm("PXSGfx=glass PXSGfxRt=0,0,3,8");
    let table = studio.set.table();
    let preview = loose_preview(&table[table.find("Stuff").unwrap()], &studio.textures).unwrap();
    let [first, second, outside] = [0, 3, 7].map(|x| pixel(&preview, [x, 0]));
    assert!(first != second && first[3] > 250 && outside[3] == 128);
}

#[test]
fn flying_pixels_repaint_no_terrain() {
    let studio = Studio::ocm("TextureOverlay=red");
    let (mut landscape, mut painter) = (with_loose_pixel(&studio, [100, 0]), studio.painter());
    painter.update(&landscape);
    landscape.step();
    assert_eq!(painter.update(&landscape), []);
    assert_eq!(painter.overlay(&landscape).len(), 1);
    assert_eq!(drawn_on(painter.terrain()), Vec::<[u32; 2]>::new());
}

#[test]
fn smoke_rises_fades_and_is_gone_before_its_time() {
    let studio = Studio::ocm("");
    let (mut landscape, mut painter) = (studio.empty(false), studio.painter());
    let start = landscape.snapshot();
    landscape.step();
    painter.notice(&landscape, &[Event::Smoke { x: 100, y: 200, size: 3 }]);
    let mut top_after = |frames| {
        (0..frames).for_each(|_| landscape.step());
        drawn_on(&painter.picture(&landscape)).first().map(|[_, y]| *y)
    };
    let (young, old) = (top_after(0).unwrap(), top_after(40).unwrap());
    assert!(old + 20 < young && young < 200, "{young} {old}");
    assert_eq!(top_after(40), None);
    landscape.restore(&start);
    assert_eq!(painter.overlay(&landscape), []);
}

#[test]
fn a_flame_stands_on_its_foot_and_flickers() {
    let studio = Studio::ocm("");
    let (mut landscape, mut painter) = (studio.empty(false), studio.painter());
    painter.set_flames([[100, 100]]);
    let first = painter.picture(&landscape);
    assert!(pixel(&first, [100, 95])[0] > 240);
    landscape.step();
    assert_ne!(painter.picture(&landscape), first);
}

#[test]
fn what_lies_far_outside_draws_nothing() {
    let mut studio = Studio::ocm("");
    studio.style.darkness = f32::NAN;
    let (landscape, mut painter) = (studio.empty(false), studio.painter());
    let places = [[i32::MIN, 5], [5, i32::MIN], [i32::MAX; 2], [-900, 900]];
    painter.set_flames(places);
    painter.notice(&landscape, &places.map(|[x, y]| Event::Smoke { x, y, size: x }));
    assert!(!painter.overlay(&landscape).is_empty());
    assert!(drawn_on(&painter.picture(&landscape)).is_empty());
}
