//! A small world around one material, whose keys each test sets.

use std::io::Cursor;
use std::path::PathBuf;

use erdwerk_landscape::{Landscape, Rect};
use erdwerk_ocm::MaterialSet;
use erdwerk_paint::{Painter, RgbaImage, Sky, Style, Textures};
use erdwerk_source::Vfs;
use image::{DynamicImage, GrayImage, ImageFormat};

pub(crate) const RED: [u8; 4] = [200, 0, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 200, 255];
pub(crate) const SKY: [u8; 4] = [0, 100, 0, 255];
pub(crate) const WALL: [u8; 4] = [100, 100, 100, 255];

/// The TexMap index of `Stuff`, given or added as the lowest free one.
pub(crate) const STUFF: u8 = 1;
/// Where [`Studio::block`] puts the material, and a pixel in it that no relief reaches.
pub(crate) const BLOCK: Rect = Rect::new(64, 64, 128, 128);
pub(crate) const MIDDLE: [u32; 2] = [128, 128];

pub(crate) struct Studio {
    pub vfs: Vfs,
    pub set: MaterialSet,
    pub textures: Textures,
    pub style: Style,
}

pub(crate) fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

impl Studio {
    /// `keys` are those of the solid material `Stuff`, separated by blanks.
    pub(crate) fn ocm(keys: &str) -> Self {
        Self::new("Stuff.ocm", keys, "")
    }

    pub(crate) fn new(file: &str, keys: &str, texmap: &str) -> Self {
        let vfs = Vfs::new();
        let add =
            |name: &str, bytes: Vec<u8>| vfs.insert(PathBuf::from("/studio").join(name), bytes);
        add(
            file,
            format!("[Material]\nName=Stuff\n{}\nDensity=50\n", keys.replace(' ', "\n")).into(),
        );
        add("Tunnel.ocm", "[Material]\nName=Tunnel\nTextureOverlay=wall\n".into());
        add("TexMap.txt", format!("9=Tunnel-wall\n{texmap}\n").into());

        let flat = [
            ("red", RED),
            ("blue", BLUE),
            ("wall", WALL),
            ("tilted", WALL),
            ("glass", [200, 0, 0, 128]),
        ];
        for (name, colour) in flat.into_iter().chain([("tilted_NRM", [218, 128, 218, 255])]) {
            add(
                &format!("{name}.png"),
                encoded(RgbaImage::from_pixel(8, 8, colour.into()), ImageFormat::Png),
            );
        }
        // Stripes of four texels, and of one index each.
        let stripes = RgbaImage::from_fn(8, 8, |x, _| if x < 4 { RED } else { BLUE }.into());
        add("stripes.png", encoded(stripes, ImageFormat::Png));
        add(
            "chooser.bmp",
            encoded(GrayImage::from_fn(3, 1, |x, _| [x as u8].into()), ImageFormat::Bmp),
        );

        let set = MaterialSet::overlay(&vfs, &["/studio".into()]);
        let (mut textures, mut style) = (Textures::default(), Style::default());
        assert_eq!(textures.load(&vfs, &set), []);
        style.sky = Sky::Fade { top: [0, 100, 0], bottom: [0, 100, 0] };
        Self { vfs, set, textures, style }
    }

    pub(crate) fn painter(&self) -> Painter {
        Painter::new(self.textures.clone(), self.style.clone())
    }

    /// All sky, or all tunnel.
    pub(crate) fn empty(&self, is_underground: bool) -> Landscape {
        let cells = vec![if is_underground { 9 } else { 0 }; 256 * 256];
        Landscape::from_layers(self.set.table().clone(), 256, 256, &cells, &cells).unwrap()
    }

    /// A picture of a block of `Stuff` after so many frames.
    pub(crate) fn block(&self, is_underground: bool, frames: u64) -> RgbaImage {
        let mut landscape = self.empty(is_underground);
        landscape.paint(BLOCK, STUFF);
        (0..frames).for_each(|_| landscape.step());
        self.painter().picture(&landscape)
    }

    /// The colour in the middle of the block, by day.
    pub(crate) fn colour_at_frame(&self, frame: u64) -> [u8; 4] {
        pixel(&self.block(false, frame), MIDDLE)
    }
}

pub(crate) fn pixel(picture: &RgbaImage, [x, y]: [u32; 2]) -> [u8; 4] {
    picture.get_pixel(x, y).0
}
