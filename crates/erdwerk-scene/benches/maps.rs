//! Loads and paints each of OpenClonk's bitmap scenarios, and repaints it while it is blasted.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use erdwerk_landscape::{Circle, Landscape};
use erdwerk_ocm::MaterialSet;
use erdwerk_paint::{Painter, Textures};
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::Vfs;

const FRAMES: u32 = 200;
const FRAMES_BETWEEN_BLASTS: u32 = 10;

struct Row {
    name: String,
    size: [u32; 2],
    load: Duration,
    first_picture: Duration,
    repaint: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = testkit::openclonk();
    let mut rows =
        bitmap_scenarios(&game).iter().map(|path| measure(path)).collect::<Result<Vec<_>, _>>()?;
    rows.sort_by_key(|row| std::cmp::Reverse(row.load + row.first_picture));
    println!(
        "| Scenario | Pixels | Load, ms | First picture, ms | Repaint, ms a frame | First picture / repaint |"
    );
    println!("|---|---|--:|--:|--:|--:|");
    for Row { name, size: [width, height], load, first_picture, repaint } in rows {
        let [load, first, repaint] =
            [load, first_picture, repaint].map(|time| time.as_secs_f64() * 1e3);
        println!(
            "| {name} | {width}x{height} | {load:.0} | {first:.0} | {repaint:.2} | {:.0}x |",
            first / repaint
        );
    }
    Ok(())
}

fn bitmap_scenarios(game: &Path) -> Vec<PathBuf> {
    let vfs = Vfs::new();
    let inside = |folder: &Path| vfs.list(folder).unwrap_or_default().into_iter();
    let folders = inside(game).filter(|entry| entry.name.ends_with(".ocf"));
    let paths = folders.flat_map(|folder| inside(&folder.path)).map(|entry| entry.path);
    paths
        .filter(|path| ["Map.bmp", "MapFg.bmp"].iter().any(|map| vfs.find(path, map).is_some()))
        .collect()
}

/// With a new `Vfs`, so that every pack is unpacked and every texture decoded again.
fn measure(path: &Path) -> Result<Row, Box<dyn Error>> {
    let (start, vfs) = (Instant::now(), Vfs::new());
    let scenario = Scenario::load(&vfs, path)?;
    let materials = MaterialSet::for_scenario(&vfs, path, &[]);
    let (mut landscape, _) = scenario.landscape(&vfs, &materials, 1)?;
    let mut textures = Textures::default();
    textures.load(&vfs, &materials);
    let mut painter = Painter::new(textures, scenario.style(&vfs, &materials, 1).0);
    let load = start.elapsed();
    painter.update(&landscape);
    Ok(Row {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        size: [landscape.width(), landscape.height()],
        load,
        first_picture: start.elapsed() - load,
        repaint: repaint_while_blasting(&mut landscape, &mut painter),
    })
}

/// The mean time of bringing terrain and overlay up to date, with blasts along a diagonal.
fn repaint_while_blasting(landscape: &mut Landscape, painter: &mut Painter) -> Duration {
    let mut total = Duration::ZERO;
    for frame in 0..FRAMES {
        if frame % FRAMES_BETWEEN_BLASTS == 0 {
            let [x, y] =
                [landscape.width(), landscape.height()].map(|side| (side * frame / FRAMES) as i32);
            landscape.blast(Circle::new(x, y, 30));
        }
        landscape.step();
        let (events, start) = (landscape.take_events(), Instant::now());
        painter.notice(landscape, &events);
        painter.update(landscape);
        painter.overlay(landscape);
        total += start.elapsed();
    }
    total / FRAMES
}
