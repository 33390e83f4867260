//! The material lab, used as a modder would. The world is seen only through what the panels say.

mod editing;
mod games;
mod maps;
mod pictures;
mod playing;
mod renaming;
mod scenario_tutorial;

use egui::{Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::{Driver, folder_with};

const WATER_FILE: &str = "Material.ocg/Water.ocm";
/// It heaps up like sand.
const WATER: &str = "[Material]\r\nName=Water\r\nDensity=25\r\nInstable=1\r\nMaxSlide=1 // for now\r\nExtinguisher=1\r\n";
/// A column of 800 pixels of water on a floor.
const SCENE: &str = "size = [200, 100]\n\
    [[step]]\ndo = 'fill'\nmaterial = 'Earth'\nrect = [0, 80, 200, 20]\n\
    [[step]]\ndo = 'fill'\nmaterial = 'Water'\nrect = [0, 40, 20, 40]\n";
const SIZE: [f32; 2] = [200.0, 100.0];

/// The lab on a small project, with its scene running.
fn small_lab() -> (TempDir, Driver) {
    let folder = folder_with(&[
        ("erdwerk.toml", "format = 1\n"),
        (WATER_FILE, WATER),
        (
            "Material.ocg/Earth.ocm",
            "[Material]\nName=Earth\nDensity=50\nDigFree=1\nBlastFree=1\nSoil=1\n",
        ),
        (
            "Material.ocg/Ice.ocm",
            "[Material]\nName=Ice\nDensity=50\nAboveTempConvert=50\nAboveTempConvertTo=Water\n",
        ),
        ("scenes/column.scene.toml", SCENE),
    ]);
    let lab = Driver::open(&folder.path().join("scenes/column.scene.toml"));
    (folder, lab)
}

impl Driver {
    /// The label that contains `part`.
    #[track_caller]
    fn reading(&self, part: &str) -> String {
        let label = self
            .harness
            .query_all_by_label_contains(part)
            .find_map(|node| node.accesskit_node().value());
        label.unwrap_or_else(|| panic!("no label has {part:?}"))
    }

    fn frame(&self) -> u64 {
        numbers(&self.reading("Frame "))[0]
    }

    fn play(&mut self, frames: u64) {
        let end = self.frame() + frames;
        self.wait_until("the frames are played", |lab| lab.frame() >= end);
    }

    /// The pixels of a material, loose or not, as the ledger gives them. This selects it.
    fn amount(&mut self, material: &str) -> u64 {
        self.click(&format!("Material {material}"));
        self.click("Ledger panel");
        numbers(&self.reading("pixels in the landscape")).iter().sum()
    }

    /// Where a pixel of the small project's landscape lies, in one of `sides` pictures.
    fn point(&self, [x, y]: [f32; 2], side: usize, sides: usize) -> Pos2 {
        let view = self.control("Landscape view").rect();
        let width = view.width() / sides as f32;
        let scale = (width / SIZE[0]).min(view.height() / SIZE[1]);
        let centre = view.left_center() + vec2(width * (side as f32 + 0.5), 0.0);
        centre + vec2(x + 0.5 - SIZE[0] / 2.0, y + 0.5 - SIZE[1] / 2.0) * scale
    }

    /// Whether hovering over a pixel names `material`.
    fn hovers(&mut self, at: Pos2, material: &str) -> bool {
        self.harness.hover_at(at);
        self.harness.run_steps(2);
        self.shows(&format!(" · {material}"))
    }

    fn has_at(&mut self, pixel: [f32; 2], material: &str) -> bool {
        self.hovers(self.point(pixel, 0, 1), material)
    }

    fn use_tool(&mut self, tool: &str, pixel: [f32; 2]) {
        self.click(tool);
        self.click_at(self.point(pixel, 0, 1), PointerButton::Primary, Modifiers::NONE);
    }
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
