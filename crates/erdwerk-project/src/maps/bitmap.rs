//! Painting a bitmap map, and making one from a generated map.

use std::collections::BTreeSet;
use std::path::Path;

use erdwerk_ocm::MaterialSet;
use erdwerk_paint::{Palette, Textures, palette_colours};
use erdwerk_scene::scenario::{MapStroke, Scenario, ScenarioMap};
use erdwerk_source::{Diagnostic, Edit, Vfs, has_extension};

use crate::codes::MAP_STILL_GENERATED;

/// [Paints](Scenario::paint) a map, and lists the index in the TexMap of `group` if none has it.
pub fn paint_map(
    vfs: &Vfs,
    scenario: &Scenario,
    materials: &MaterialSet,
    group: &Path,
    palette: &Palette,
    stroke: MapStroke,
) -> Result<Edit, Diagnostic> {
    let table = materials.table();
    let indices = BTreeSet::from([stroke.index, table.default_background(stroke.index)]);
    let edit = scenario.paint(vfs, table, palette, stroke)?;
    Ok(edit.then(materials.list_indices(vfs, group, table, indices)))
}

/// Stores the map that `seed` gives as the scenario's bitmap. `group` takes new TexMap lines.
///
/// A `Map.c` would draw over the bitmap, so it is kept as `Map.c.txt`. Fails if the generator does,
/// or if another script would still change the map.
pub fn turn_into_bitmap(
    vfs: &Vfs,
    scenario: &Scenario,
    materials: &MaterialSet,
    group: &Path,
    textures: &Textures,
    seed: u64,
) -> Result<Edit, Diagnostic> {
    let ScenarioMap { map, table, .. } = scenario.map_maker(vfs, materials).make(seed)?;
    let places =
        (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| (x as i32, y as i32)));
    let indices: BTreeSet<_> = places.flat_map(|(x, y)| map.cell(x, y)).collect();
    let mut edit = scenario.store_map(vfs, &table, &palette_colours(&table, textures), &map)?;
    edit = edit.then(materials.list_indices(vfs, group, &table, indices));
    if let Some(script) = vfs.find(scenario.path(), "Map.c") {
        edit = edit.rename(&script, script.with_extension("c.txt"));
    }

    let after = vfs.frozen();
    after.apply(&edit)?;
    match Scenario::load(&after, scenario.path())?.generator() {
        Some(script) if has_extension(script, &["c"]) => {
            Err(Diagnostic::new(&MAP_STILL_GENERATED, script, "this would draw over the bitmap")
                .remedy("move `InitializeMap` into a Map.c first"))
        }
        _ => Ok(edit),
    }
}
