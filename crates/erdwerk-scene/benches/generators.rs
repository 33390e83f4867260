//! The time for each generated map of OpenClonk's scenarios, beside the game's own for the same map.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use erdwerk_ocm::{Game, MaterialSet};
use erdwerk_scene::scenario::{Scenario, ScenarioMap};
use erdwerk_source::Vfs;

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn Error>> {
    let vfs = Vfs::new();
    let inside = |folder: &Path| vfs.list(folder).unwrap_or_default().into_iter();
    let folders = inside(&testkit::openclonk()).filter(|entry| entry.name.ends_with(".ocf"));
    let paths = folders.flat_map(|folder| inside(&folder.path)).map(|entry| entry.path);
    let is_generated = |scenario: Scenario| scenario.generator().is_some();
    let paths: Vec<_> =
        paths.filter(|path| Scenario::load(&vfs, path).is_ok_and(is_generated)).collect();

    println!(
        "| Scenario | Cells | From its packs, ms | Each map, ms | OpenClonk, ms | OpenClonk / Erdwerk |"
    );
    println!("|---|---|--:|--:|--:|--:|");
    for (path, theirs) in paths.iter().zip(testkit::game_maps(&paths, 1)) {
        let (start, vfs) = (Instant::now(), Vfs::new());
        let materials = MaterialSet::loader(Game::OpenClonk).for_scenario(&vfs, path, &[]);
        let maker = Scenario::load(&vfs, path)?.map_maker(&vfs, &materials);
        let ScenarioMap { map, table, .. } = maker.make(1)?;
        let first = milliseconds(start.elapsed());
        let again =
            (0..5).map(|_| (Instant::now(), maker.make(1)).0.elapsed()).min().unwrap_or_default();

        let (name, [width, height]) =
            (path.file_stem().unwrap_or_default().display(), [map.width(), map.height()]);
        let material =
            |index| table.material_at(index).map(|material| table[material].name.clone());
        assert_eq!(
            theirs.difference([width, height], |x, y| map.cell(x, y), material),
            None,
            "{name}"
        );
        let ours = milliseconds(again);
        let beside = theirs
            .milliseconds
            .map_or(" | ".into(), |theirs| format!("{theirs:.1} | {:.1}x", theirs / ours));
        println!("| {name} | {width}x{height} | {first:.0} | {ours:.1} | {beside} |");
    }
    Ok(())
}
