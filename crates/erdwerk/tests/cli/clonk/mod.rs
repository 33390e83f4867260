//! `check`, `simulate` and `export` say and do what the Clonk games do.

mod exports;
mod legacy;
mod verdicts;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use serde_json::Value;

use crate::Sandbox;

const BASE: &str = "--materials Game/Material.ocg";
const FRAMES: &str = "60";
const SLAB: u8 = 10;
const RIME: u8 = 11;

const SETTINGS: &str = "[Head]\nVersion=8,0\n[Definitions]\nLocalOnly=1\n[Game]\nFoWEnabled=0\n\
    [Weather]\nClimate=30,0,30,30\nYearSpeed=0,0,0,0\nWind=0,0,0,0\n\
    [Landscape]\nMapZoom=10,0,10,10\nAutoScanSideOpen=0\n";
const SAP: &str = "Density=25 Instable=1 MaxSlide=100 Extinguisher=1 TextureOverlay=plain";
const CALLS_SCRIPT: &str = "[Reaction] Type=Script TargetSpec=Sky ScriptFunc=SapInAir ExecMask=1";
/// Water shows that this ran.
const FUNCTION: &str =
    "global func SapInAir(int x, int y) { CastPXS(\"Water\", 1, 0, x, y); return true; }\n";

/// A material file. Blanks separate its lines.
fn material(name: &str, keys: &str) -> String {
    let lines: String = keys.split_whitespace().map(|line| format!("{line}\n")).collect();
    format!("[Material]\nName={name}\n{lines}")
}

fn texmap(lines: &str) -> String {
    format!("OverloadMaterials OverloadTextures {lines} ").replace(' ', "\n")
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn picture(format: ImageFormat) -> Vec<u8> {
    encoded(
        RgbImage::from_fn(16, 16, |x, y| Rgb([100 + 4 * x as u8, 60 + 4 * y as u8, 30])),
        format,
    )
}

/// An 8-bit bitmap with this many colours. With a negative height its rows run from the top down.
fn bitmap(width: i32, height: i32, colours: i32, index: impl Fn(i32, i32) -> u8) -> Vec<u8> {
    let (start, row) = (54 + 4 * colours, (width + 3) / 4 * 4);
    let size = start + row * height.abs();
    let header = [size, 0, start, 40, width, height, 1 | 8 << 16, 0, 0, 0, 0, colours, 0];
    let mut bytes = [b"BM", &header.map(i32::to_le_bytes).concat()[..]].concat();
    bytes.resize(start as usize, 128);
    for line in 0..height.abs() {
        let y = if height > 0 { height - 1 - line } else { line };
        bytes.extend((0..row).map(|x| if x < width { index(x, y) } else { 0 }));
    }
    bytes
}

/// A lump of Rime melts in the air, and drips as Sap onto a floor of 2,000 pixels of Slab.
fn ground(x: i32, y: i32) -> u8 {
    match (x, y) {
        (_, 8..) => SLAB,
        (4..=5, 1) => RIME,
        _ => 0,
    }
}

/// A scenario in a folder of scenarios. Its files are named from the scenario.
#[derive(Clone)]
struct Scenario(BTreeMap<String, Vec<u8>>);

impl Scenario {
    /// Its Sap lands on the floor.
    fn plain() -> Self {
        let rime = "Density=60 AboveTempConvert=-50 AboveTempConvertTo=Sap TempConvStrength=10 TextureOverlay=plain";
        Self(BTreeMap::new())
            .with("Scenario.txt", SETTINGS)
            .with("Map.bmp", bitmap(10, 10, 256, ground))
            .with("Material.ocg/TexMap.txt", texmap("10=Slab-plain 11=Rime-plain"))
            .with("Material.ocg/Rime.ocm", material("Rime", rime))
            .with("Material.ocg/Slab.ocm", material("Slab", "Density=80 TextureOverlay=plain"))
            .with_sap("")
    }

    /// Its Sap calls a function that is not yet declared.
    fn scripted() -> Self {
        Self::plain().with_sap(CALLS_SCRIPT)
    }

    /// Two reactions claim Sap on Slab, and there is Oil if Slab has the higher number.
    fn rivals() -> Self {
        let slab = "Density=80 TextureOverlay=plain \
            [Reaction] Type=Convert TargetSpec=Extinguisher ConvertMat=Oil Reverse=1";
        Self::plain()
            .with_sap("[Reaction] Type=Insert TargetSpec=Solid")
            .with("Material.ocg/Slab.ocm", material("Slab", slab))
    }

    fn with(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.to_owned(), bytes.as_ref().to_vec());
        self
    }

    fn with_sap(self, keys: &str) -> Self {
        self.with("Material.ocg/Sap.ocm", material("Sap", &format!("{SAP} {keys}")))
    }

    fn with_definition(self, folder: &str, core: &str, script: &str) -> Self {
        self.with(&format!("{folder}/DefCore.txt"), format!("[DefCore]\nCategory=1\n{core}\n"))
            .with(&format!("{folder}/Script.c"), script)
    }

    fn without(mut self, start: &str) -> Self {
        self.0.retain(|name, _| !name.starts_with(start));
        self
    }

    fn moving(self, from: &str, to: &str) -> Self {
        let files = self.0.into_iter().map(|(name, bytes)| match name.strip_prefix(from) {
            Some(rest) => (format!("{to}{rest}"), bytes),
            None => (name, bytes),
        });
        Self(files.collect())
    }

    /// Returns the scenario's path.
    fn write(&self, sandbox: &Sandbox, name: &str) -> String {
        let path = format!("{name}.ocf/Case.ocs");
        for (file, bytes) in &self.0 {
            let outside = file.strip_prefix("../").map(|rest| format!("{name}.ocf/{rest}"));
            sandbox.write(&outside.unwrap_or(format!("{path}/{file}")), bytes);
        }
        path
    }
}

/// A sandbox with a game so small that the real engine starts on its materials at once.
fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, density) in
        [("Earth", 50), ("Oil", 25), ("Tunnel", 0), ("Vehicle", 100), ("Water", 25)]
    {
        let keys = format!("Density={density} MaxSlide=100 TextureOverlay=plain");
        sandbox.write(&format!("Game/Material.ocg/{name}.ocm"), material(name, &keys));
    }
    sandbox
        .write("Game/Material.ocg/TexMap.txt", "1=Vehicle-plain\n2=Tunnel-plain\n30=Earth-plain\n");
    // OpenClonk heeds `TextureOverlay` only if it has more textures than the name has letters.
    for texture in ["plain", "a", "b", "c", "d", "e"] {
        sandbox.write(&format!("Game/Material.ocg/{texture}.png"), picture(ImageFormat::Png));
    }
    sandbox.write("Game/Graphics.ocg/Title.txt", "");
    sandbox
}

/// What can be seen of a run whatever its random numbers.
#[derive(Debug, PartialEq)]
struct Sight {
    slab: u64,
    has_water: bool,
    has_oil: bool,
}

impl Sight {
    fn of(count: impl Fn(&str) -> u64) -> Self {
        Self { slab: count("Slab"), has_water: count("Water") > 0, has_oil: count("Oil") > 0 }
    }

    fn in_preview(sandbox: &Sandbox, scenario: &str) -> Self {
        let result =
            sandbox.run(&format!("simulate {scenario} {BASE} --frames {FRAMES} --json")).json();
        let last = result["samples"].as_array().unwrap().last().unwrap();
        Self::of(|name| {
            ["landscape", "loose"].iter().filter_map(|part| last[part][name].as_u64()).sum()
        })
    }

    fn in_game(start: &Value) -> Self {
        Self::of(|name| start["pixels"][name].as_u64().unwrap_or(0))
    }
}

/// How each scenario went in the real OpenClonk.
fn start_in_openclonk(sandbox: &Sandbox, scenarios: &[String]) -> Vec<Value> {
    let options = ["--frames", FRAMES, "--group"].map(PathBuf::from);
    let paths = ["Game/Material.ocg"].into_iter().chain(scenarios.iter().map(String::as_str));
    let starts =
        testkit::start_scenarios(options.into_iter().chain(paths.map(|path| sandbox.path(path))));
    assert_eq!(starts.len(), scenarios.len());
    starts
}

/// The codes of the problems of one severity that `check` finds.
fn codes(sandbox: &Sandbox, arguments: &str, severity: &str) -> Vec<String> {
    let report = sandbox.run(&format!("check {arguments} --json")).json();
    let found = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|found| found["severity"] == severity);
    found.map(|found| found["code"].as_str().unwrap().to_owned()).collect()
}
