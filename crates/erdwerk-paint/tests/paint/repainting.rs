//! A painter that follows a landscape shows what a new one would, and repaints little.

use std::sync::Arc;

use erdwerk_landscape::{Circle, Landscape, Rect};
use erdwerk_ocm::{Material, MaterialSet, MaterialTable};
use erdwerk_paint::{Painter, RgbaImage, Textures};
use image::{GenericImage, GenericImageView, ImageFormat};
use proptest::prelude::*;

use crate::studio::{BLOCK, BLUE, MIDDLE, STUFF, Studio, encoded, pixel};

fn repainted_pixels(painter: &mut Painter, landscape: &Landscape) -> u32 {
    painter.update(landscape).iter().map(|region| region.width * region.height).sum()
}

proptest! {
    #![proptest_config(testkit::proptest_config(12))]

    /// The copy stands for a texture on a GPU, which gets only the reported regions.
    #[test]
    fn the_reported_regions_add_up_to_a_fresh_picture(
        gives_light in 0..2,
        is_underground: bool,
        strokes in prop::collection::vec((0..256, 0..256, 1..40, 0..5), 1..10),
    ) {
        let keys = format!("Light={gives_light} DigFree=1 Instable=1 MaxSlide=1");
        let studio = Studio::new("Stuff.ocm", &keys, "1=Stuff-stripes-glass");
        let (mut landscape, mut painter) = (studio.empty(is_underground), studio.painter());
        let (start, mut copy) = (landscape.snapshot(), RgbaImage::new(256, 256));
        for (x, y, radius, tool) in strokes {
            let circle = Circle::new(x, y, radius);
            match tool {
                0 => landscape.restore(&start),
                1 => drop(landscape.dig(circle)),
                2 => landscape.fill(circle, STUFF),
                _ => landscape.paint(circle, STUFF),
            }
            (0..3).for_each(|_| landscape.step());
            for part in painter.update(&landscape).to_vec() {
                let fresh = painter.terrain().view(part.x, part.y, part.width, part.height);
                copy.copy_from(&*fresh, part.x, part.y).unwrap();
            }
            let mut newcomer = studio.painter();
            newcomer.update(&landscape);
            prop_assert!(&copy == newcomer.terrain());
        }
    }
}

#[test]
fn a_small_change_repaints_one_block() {
    let studio = Studio::ocm("TextureOverlay=red");
    let (mut landscape, mut painter) = (studio.empty(false), studio.painter());
    assert_eq!(repainted_pixels(&mut painter, &landscape), 256 * 256);
    assert_eq!(repainted_pixels(&mut painter, &landscape), 0);
    landscape.fill(Rect::new(78, 78, 4, 4), STUFF);
    assert_eq!(repainted_pixels(&mut painter, &landscape), 32 * 32);
}

#[test]
fn an_edit_repaints_only_where_the_look_changes() {
    let table = |change: fn(&mut Material)| {
        let mut stuff = Material::new("Stuff");
        stuff.density = 50;
        change(&mut stuff);
        Arc::new(MaterialTable::new(vec![stuff]).unwrap())
    };
    let mut landscape = Landscape::new(table(|_| ()), 512, 512).unwrap();
    landscape.fill(BLOCK, landscape.table().index_of("Stuff").unwrap());
    let mut painter = Studio::ocm("").painter();
    painter.update(&landscape);

    landscape.set_table(table(|stuff| stuff.friction = 9));
    assert_eq!(repainted_pixels(&mut painter, &landscape), 0);
    landscape.set_table(table(|stuff| stuff.color[2] = 200));
    assert!(repainted_pixels(&mut painter, &landscape) <= 256 * 256);
    assert_eq!(pixel(painter.terrain(), MIDDLE), BLUE);
}

#[test]
fn a_changed_texture_file_shows_and_a_broken_one_is_reported() {
    let mut studio = Studio::ocm("TextureOverlay=red");
    let (mut landscape, mut painter) = (studio.empty(false), studio.painter());
    landscape.fill(BLOCK, STUFF);
    painter.update(&landscape);

    let blue = encoded(RgbaImage::from_pixel(8, 8, BLUE.into()), ImageFormat::Png);
    studio.vfs.insert("/studio/wall.png", blue[..40].to_vec());
    studio.vfs.insert("/studio/red.png", blue);
    let problems = studio.textures.load(&studio.vfs, &studio.set);
    let problems: Vec<_> =
        problems.iter().map(|p| (p.code, p.file.ends_with("wall.png"))).collect();
    assert_eq!(problems, [("unreadable-picture", true)]);
    painter.set_textures(studio.textures.clone());
    assert_eq!(pixel(&painter.picture(&landscape), MIDDLE), BLUE);
}

#[test]
fn another_landscape_is_painted_anew() {
    let studio = Studio::ocm("TextureOverlay=red");
    let mut painter = studio.painter();
    let odd = Landscape::new(studio.set.table().clone(), 101, 1).unwrap();
    for landscape in [studio.empty(true), studio.empty(false), odd] {
        assert!(painter.picture(&landscape) == studio.painter().picture(&landscape));
    }
}

#[test]
fn textures_past_the_limits_are_refused_by_their_headers() {
    let studio = Studio::ocm("");
    let tiny = encoded(RgbaImage::new(1, 1), ImageFormat::Bmp);
    for (name, side) in [("a", 9000_u32), ("b", 8192), ("c", 8192), ("d", 8192)] {
        let header = [&tiny[..18], &side.to_le_bytes(), &side.to_le_bytes(), &tiny[26..]];
        studio.vfs.insert(format!("/huge/{name}.bmp"), header.concat());
    }
    let set = MaterialSet::overlay(&studio.vfs, &["/huge".into()]);
    let problems = Textures::default().load(&studio.vfs, &set);
    assert!(problems[0].message.contains("limit"), "{}", problems[0]);
    assert!(problems[3].message.contains("more than 134217728 pixels"), "{}", problems[3]);
}

#[test]
fn textures_beyond_the_limit_are_an_error() {
    // The limit is judged from the headers, so these bitmaps need no pixels.
    let fields = [54, 0, 54, 40, 8192, 8192, 24 << 16 | 1, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    let vfs = erdwerk_source::Vfs::new();
    vfs.insert("group/Earth.ocm", "[Material]\nName=Earth\n");
    for name in ["a", "b", "c"] {
        vfs.insert(format!("group/{name}.bmp"), [b"BM", fields.as_flattened()].concat());
    }
    let problems = Textures::default().load(&vfs, &MaterialSet::overlay(&vfs, &["group".into()]));
    let errors: Vec<_> = problems.iter().filter(|problem| problem.is_error()).collect();
    assert!(errors.len() == 1 && errors[0].message.contains("134217728 pixels"), "{problems:?}");
}
