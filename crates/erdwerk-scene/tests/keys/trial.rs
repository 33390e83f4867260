//! A small world with one material under test, loaded from files as a user's would be.

use std::path::{Path, PathBuf};

use erdwerk_landscape::{Event, Landscape, LoosePixel, Rect};
use erdwerk_ocm::{Document, MaterialId, MaterialSet, Section};
use erdwerk_paint::{RgbaImage, encode_png};
use erdwerk_scene::{Content, Scene, Simulation};
use erdwerk_source::Vfs;

pub(crate) const SIDE: i32 = 100;
/// The lower half of the world.
pub(crate) const BED: Rect = Rect::new(0, SIDE / 2, SIDE, SIDE / 2);

const OTHERS: [(&str, &str); 8] = [
    ("Acid", "Density=25 Instable=1 MaxSlide=10000 Corrosive=100"),
    ("Earth", "Density=50 DigFree=1 Corrode=100"),
    ("Lava", "Density=25 Instable=1 MaxSlide=10000 Incendiary=1"),
    ("Oil", "Density=25 Instable=1 MaxSlide=10000 Inflammable=1"),
    ("Rock", "Density=70"),
    ("Salt", "Density=50 MaxSlide=1 [Reaction] Type=Poof TargetSpec=Goo"),
    ("Tunnel", ""),
    ("Water", "Density=25 Instable=1 MaxSlide=10000 Extinguisher=1"),
];

/// The material group of a trial, in memory.
pub(crate) struct Files {
    pub vfs: Vfs,
    subject: PathBuf,
}

impl Files {
    /// The material under test is the solid Goo in `file_name`, with `keys` between blanks.
    pub(crate) fn new(file_name: &str, keys: &str) -> Self {
        let files = Self { vfs: Vfs::new(), subject: Path::new("group").join(file_name) };
        let text = |name: &str, keys: &str| {
            format!("[Material]\nName={name}\n{}\n", keys.replace(' ', "\n")).into_bytes()
        };
        for (name, keys) in OTHERS {
            files.vfs.insert(format!("group/{name}.ocm"), text(name, keys));
        }
        files.vfs.insert(&files.subject, text("Goo", keys));
        let stated = Document::read(&files.vfs, &files.subject).unwrap();
        for (key, value) in [("Density", "50"), ("TextureOverlay", "stripes")] {
            if stated.span_of(Section::Material, key).is_none() {
                files.set(key, value);
            }
        }

        files.add_picture("none", 4, |_, _| [90, 90, 90, 255]);
        files.add_picture("stripes", 64, |x, y| {
            [60 + 8 * (x % 16) as u8, 40 + 2 * y as u8, 90, 255]
        });
        files.add_picture("dots", 64, |x, y| {
            [30, 200, if (x / 8 + y / 8) % 2 == 0 { 30 } else { 220 }, 255]
        });
        files.add_picture("dots_Shape", 16, |x, y| [(x / 8) as u8, (y / 8) as u8, 9, 255]);
        files.add_script("global func Keep() { return 0; } global func Remove() { return 1; }");
        files
    }

    fn add_picture(&self, name: &str, side: u32, texel: fn(u32, u32) -> [u8; 4]) {
        let picture = RgbaImage::from_fn(side, side, |x, y| texel(x, y).into());
        self.vfs.insert(format!("group/{name}.png"), encode_png(&picture).unwrap());
    }

    pub(crate) fn add_script(&self, script: &str) {
        self.vfs.insert("group/Script.c", script.as_bytes().to_vec());
    }

    /// Edits the material under test, as `erdwerk set` does.
    pub(crate) fn set(&self, address: &str, value: &str) {
        let document = Document::read(&self.vfs, &self.subject).unwrap();
        self.vfs.apply(&document.set_all(&[(address, value)]).unwrap()).unwrap();
    }

    pub(crate) fn start(&self) -> Trial {
        self.start_with_width(SIDE as u32)
    }

    pub(crate) fn start_with_width(&self, width: u32) -> Trial {
        let set = MaterialSet::overlay(&self.vfs, &["group".into()]);
        assert_eq!(set.diagnostics(), []);
        let goo = set.table().ids().find(|&id| set.document(id).path() == self.subject).unwrap();
        let content = Content::from_set(&set);
        let simulation = Simulation::new(Scene::blank(width, SIDE as u32), content).unwrap();
        Trial { vfs: self.vfs.clone(), set, goo, simulation, events: Vec::new() }
    }
}

pub(crate) struct Trial {
    pub vfs: Vfs,
    pub set: MaterialSet,
    pub goo: MaterialId,
    pub simulation: Simulation,
    /// Of all frames so far.
    pub events: Vec<Event>,
}

impl Trial {
    pub(crate) fn world(&mut self) -> &mut Landscape {
        self.simulation.landscape_mut().unwrap()
    }

    /// "Goo" is the material under test, whatever it is called now.
    pub(crate) fn id(&self, name: &str) -> MaterialId {
        if name == "Goo" { self.goo } else { self.set.table().find(name).unwrap() }
    }

    pub(crate) fn fill(&mut self, name: &str, rect: Rect) -> &mut Self {
        let index = self.set.table().default_index(self.id(name));
        self.world().fill(rect, index);
        self
    }

    /// Lets go of one resting pixel in each of 40 columns.
    pub(crate) fn drop_row(&mut self, name: &str, y: i32) -> &mut Self {
        let material = self.id(name);
        (10..90).step_by(2).for_each(|x| self.world().release(material, x, y, [0, 0]));
        self
    }

    pub(crate) fn run(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.simulation.step();
            self.events.extend_from_slice(self.simulation.landscape_events());
        }
        self
    }

    /// The pixels of a material, loose or not.
    pub(crate) fn amount(&mut self, name: &str) -> i64 {
        let material = self.id(name);
        (self.world().count(material) + self.world().loose_count(material)) as i64
    }

    pub(crate) fn amount_in(&mut self, name: &str, rect: Rect) -> i64 {
        let material = self.id(name);
        self.world().count_in(rect)[material.index()] as i64
    }

    pub(crate) fn loose(&mut self) -> Vec<LoosePixel> {
        self.world().loose().collect()
    }
}
