//! Making maps: scripts, seeds, painting and textures.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use erdwerk_paint::{IndexedPicture, RgbaImage, encode_indexed_bmp, encode_png};
use tempfile::TempDir;

use super::numbers;
use crate::tests::{Driver, folder_with};

const SCENARIO: &str = "scenes/Cave.ocs";
const SETTINGS: &str =
    "[Landscape]\nMapWidth=40,0,40,40\nMapHeight=20,0,20,20\nMapZoom=5\nFlatChunkShapes=1\n";
const CELLS: [f32; 2] = [40.0, 20.0];
const EARTH: u8 = 2;
const GOLD: u8 = 3;
const TUNNEL: u8 = 1;

/// A project with one scenario, which has these files.
fn project_with(files: &[(&str, &str)]) -> TempDir {
    let folder = folder_with(&[
        ("erdwerk.toml", "format = 1\n"),
        ("Material.ocg/TexMap.txt", "1=Tunnel-plain\n2=Earth-plain\n3=Gold-plain\n"),
        ("Material.ocg/Tunnel.ocm", "[Material]\nName=Tunnel\nDensity=0\n"),
        ("Material.ocg/Earth.ocm", "[Material]\nName=Earth\nDensity=50\nTextureOverlay=plain\n"),
        ("Material.ocg/Gold.ocm", "[Material]\nName=Gold\nDensity=50\n"),
        ("scenes/Cave.ocs/Scenario.txt", SETTINGS),
    ]);
    write_picture(&folder.path().join("Material.ocg/plain.png"), [4, 4]);
    for (name, text) in files {
        std::fs::write(folder.path().join(SCENARIO).join(name), text).unwrap();
    }
    folder
}

fn write_picture(file: &Path, [width, height]: [u32; 2]) {
    let picture = RgbaImage::from_fn(width, height, |x, y| [x as u8, y as u8, 90, 255].into());
    std::fs::write(file, encode_png(&picture).unwrap()).unwrap();
}

fn open_map(folder: &TempDir) -> Driver {
    let mut lab = Driver::open(folder.path());
    lab.click("Material lab workspace");
    lab.click("Pause");
    lab.click("Map panel");
    lab
}

fn script(body: &str) -> String {
    format!("func InitializeMap(map)\n{{\n\t{body}\n\treturn true;\n}}\n")
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

impl Driver {
    pub(super) fn drop_file(&mut self, file: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(file.to_owned())));
        self.settle();
    }

    /// Where a cell of the small scenario's bitmap lies. The bitmap is the upper of two pictures.
    fn cell(&self, [x, y]: [u8; 2]) -> Pos2 {
        let view = self.control("Map view").rect();
        let place = view.with_max_y(view.top() + (view.height() - 4.0) / 2.0);
        let scale = (place.size() / vec2(CELLS[0], CELLS[1])).min_elem();
        place.center()
            + vec2(f32::from(x) + 0.5 - CELLS[0] / 2.0, f32::from(y) + 0.5 - CELLS[1] / 2.0) * scale
    }

    /// The pixels of one of the scenario's bitmaps, saved or not.
    fn bitmap(&self, name: &str) -> Vec<u8> {
        let project = &self.session().project;
        let file = project.root().join(SCENARIO).join(name);
        IndexedPicture::decode(&file, &project.vfs().read(&file).unwrap())
            .unwrap()
            .indices()
            .to_vec()
    }

    fn cells_of(&self, name: &str, index: u8) -> usize {
        self.bitmap(name).into_iter().filter(|&found| found == index).count()
    }
}

#[test]
fn the_map_follows_its_script_and_the_last_good_one_stays() {
    let folder = project_with(&[("Map.c", &script("Draw(\"Earth\", nil, [0, 10, 40, 10]);"))]);
    let mut lab = open_map(&folder);
    assert!(lab.has("File text"), "the script is beside its map");
    lab.fill("File text", &script("Draw(\"Earth\", nil, [0, 15, 40, 5]);"));
    lab.fill("File text", &script("Draw(\"Earth\", nil, [0, 5, 40, 15);"));
    assert!(lab.reading("Map.c, line 3").contains("last good map"));
    let problems = lab.session().problems.all().iter().filter(|problem| problem.is_error());
    let places: Vec<_> =
        problems.map(|problem| (problem.file.ends_with("Map.c"), problem.line)).collect();
    assert_eq!(places, [(true, Some(3))]);

    lab.fill("File text", &script("Draw(\"Earth\", nil, [0, 15, 40, 5]);"));
    assert!(!lab.shows("last good map"));
    assert_eq!(lab.amount("Earth"), 200 * 25);
}

#[test]
fn a_script_that_is_broken_at_first_can_be_mended_in_the_lab() {
    let folder = project_with(&[("Map.c", &script("Draw(Earth);"))]);
    let mut lab = open_map(&folder);
    assert!(lab.shows("Map.c, line 3"));
    lab.fill("File text", &script("Draw(\"Earth\");"));
    assert_eq!(lab.amount("Earth"), 200 * 100);
}

#[test]
fn the_shares_name_a_seed_without_gold_and_the_strip_plays_it() {
    let body = "Draw(\"Earth\"); if (Random(2)) Draw(\"Gold\", nil, [0, 0, 4, 2]);";
    let folder = project_with(&[("Map.c", &script(body))]);
    let mut lab = open_map(&folder);
    lab.click("Shares panel");
    assert!(lab.shows("1.00 %") && lab.shows("over 12 seeds"));
    let warning = lab.controls().into_iter().find(|name| name.starts_with("none in seed")).unwrap();
    lab.click(&warning);
    assert_eq!(lab.amount("Gold"), 0, "{warning}");

    let has_gold = |seed: &u64| {
        lab.click(&format!("Seed {seed}"));
        lab.amount("Gold") > 0
    };
    assert_ne!((1..=12).find(has_gold).unwrap(), numbers(&warning)[0]);
}

#[test]
fn players_and_parameters_change_the_map() {
    let body = "Draw(\"Earth\", nil, [0, 0, GetStartupPlayerCount(), SCENPAR_Depth]);";
    let definitions = "[ParameterDef]\nName=Depth\nID=Depth\nDefault=2\n  [Options]\n    [Option]\n    \
                       Name=Shallow\n    Value=2\n    [Option]\n    Name=Deep\n    Value=8\n";
    let folder = project_with(&[("Map.c", &script(body)), ("ParameterDefs.txt", definitions)]);
    let mut lab = open_map(&folder);
    assert_eq!(lab.amount("Earth"), 2 * 25);
    lab.enter("Players", "3");
    lab.click("Parameters");
    lab.click("Deep");
    lab.press(Modifiers::NONE, Key::Escape);
    assert_eq!(lab.amount("Earth"), 3 * 8 * 25);
}

#[test]
fn each_tool_paints_the_bitmap_and_a_stroke_is_undone_whole() {
    let folder = project_with(&[]);
    let sky = encode_indexed_bmp([40, 20], &[0; 800], &[[1, 2, 3]; 256]).unwrap();
    std::fs::write(folder.path().join(SCENARIO).join("Map.bmp"), &sky).unwrap();
    let mut lab = open_map(&folder);
    lab.click("Material Earth");
    lab.enter("Brush width", "1");
    lab.drag(lab.cell([2, 3]), lab.cell([31, 3]));
    assert_eq!(lab.cells_of("Map.bmp", EARTH), 30);
    assert_eq!(lab.amount("Earth"), 30 * 25, "the landscape follows");
    lab.press(Modifiers::COMMAND, Key::Z);
    assert!(!lab.session().project.is_modified());

    lab.click("Map line");
    lab.drag(lab.cell([0, 10]), lab.cell([39, 10]));
    lab.click("Map fill");
    lab.click_at(lab.cell([5, 15]), PointerButton::Primary, Modifiers::NONE);
    assert_eq!(lab.cells_of("Map.bmp", EARTH), 400);
    lab.pick("Paint with", "Gold-plain");
    lab.click("Map rectangle");
    lab.drag(lab.cell([12, 16]), lab.cell([10, 12]));
    assert_eq!(lab.cells_of("Map.bmp", GOLD), 15);

    lab.click("Map picker");
    lab.click_at(lab.cell([30, 15]), PointerButton::Primary, Modifiers::NONE);
    lab.click("Background");
    lab.click_at(lab.cell([30, 15]), PointerButton::Primary, Modifiers::NONE);
    lab.click("Map rectangle");
    lab.pick("Paint with", "Tunnel-plain");
    lab.drag(lab.cell([0, 12]), lab.cell([9, 19]));
    assert_eq!(lab.cells_of("Map.bmp", EARTH | 128), 80, "a tunnel behind earth fits into Map.bmp");
    lab.pick("Paint with", "Gold-plain");
    lab.drag(lab.cell([20, 0]), lab.cell([21, 1]));
    assert_eq!([GOLD, TUNNEL].map(|index| lab.cells_of("MapBg.bmp", index)), [4, 80]);
    assert_eq!(lab.cells_of("MapFg.bmp", EARTH), 385);

    lab.press(Modifiers::COMMAND, Key::S);
    let saved = |name: &str| std::fs::read(folder.path().join(SCENARIO).join(name));
    assert!(saved("Map.bmp").is_err());
    assert_eq!(saved("MapFg.bmp").unwrap()[..1078], sky[..1078], "the header and the colours stay");
}

#[test]
fn a_generated_map_becomes_the_same_bitmap_with_its_texmap_lines() {
    let body =
        "Draw(\"Earth\", nil, [0, 10, 40, 10]); Draw(\"Gold-ore\", nil, [Random(30), 12, 3, 2]);";
    let folder = project_with(&[("Map.c", &script(body))]);
    write_picture(&folder.path().join("Material.ocg/ore.png"), [4, 4]);
    let mut lab = open_map(&folder);
    lab.click("Turn the map into a bitmap");
    assert_eq!(lab.text("scenes/Cave.ocs/Map.c.txt"), script(body));
    let texmap = lab.text("scenes/Cave.ocs/Material.ocg/TexMap.txt");
    let index = numbers(texmap.lines().find(|line| line.ends_with("=Gold-ore")).unwrap())[0];
    assert_eq!(lab.cells_of("MapFg.bmp", index as u8), 6);
    assert_eq!([lab.amount("Gold"), lab.amount("Earth")], [6 * 25, 394 * 25]);
    assert!(lab.has("Paint with") && !lab.has("Seed"));
}

#[test]
fn a_dropped_picture_becomes_the_materials_texture() {
    let folder = project_with(&[("Map.c", &script("Draw(\"Earth\");"))]);
    let elsewhere = TempDir::new().unwrap();
    let picture = elsewhere.path().join("Red clay-v1.2.png");
    write_picture(&picture, [300, 140]);
    let mut lab = open_map(&folder);
    lab.click("Material Earth");
    lab.drop_file(&picture);
    assert!(lab.shows("256 by 128"));
    lab.enter("New name", "plain");
    assert!(lab.shows("already a texture"));
    lab.enter("New name", "clay");

    assert!(lab.text("Material.ocg/Earth.ocm").contains("TextureOverlay=clay"));
    assert_eq!(lab.text("Material.ocg/TexMap.txt"), "1=Tunnel-plain\n2=Earth-clay\n3=Gold-plain\n");
    lab.press(Modifiers::COMMAND, Key::S);
    let size = image::image_dimensions(folder.path().join("Material.ocg/clay.png"));
    assert_eq!(size.unwrap(), (256, 128));
}

#[test]
fn each_kind_of_new_scenario_plays_at_once() {
    let mut lab = Driver::starter();
    lab.click("Material lab workspace");
    let kinds =
        ["Generated by a script (Map.c)", "Generated from overlays (Landscape.txt)", "Painted"];
    for (kind, name) in kinds.into_iter().zip(["One", "Two", "Three"]) {
        lab.command("New scenario…");
        lab.pick("Map", kind);
        lab.enter("New name", name);
        assert!(lab.text(&format!("scenes/{name}.ocs/Scenario.txt")).contains(name));
        assert_eq!(lab.has("Paint with"), kind == "Painted");
        assert!(lab.amount("Gold") > 0 && lab.amount("Water") > 0, "{kind}");
    }
    assert_eq!(lab.session().problems.count(erdwerk_source::Severity::Error), 0);
}
