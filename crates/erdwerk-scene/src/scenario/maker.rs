//! A scenario's map before the zoom, from whichever source the game takes it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_landscape::zoom::Map;
use erdwerk_mapgen::{ENTRY, Generator, Grid, Source};
use erdwerk_ocm::{MaterialSet, MaterialTable};
use erdwerk_script::declares_function;
use erdwerk_source::{Diagnostic, Vfs};

use super::{Scenario, codes};
use crate::Counts;

/// The texts that a scenario's generators read.
#[derive(Clone, Debug, Default)]
pub(super) struct GeneratorFiles {
    settings: PathBuf,
    overlays: Option<Source>,
    map_script: Option<Source>,
    /// `Script.c`, if it has a part in the map.
    scenario_script: Option<Source>,
}

impl GeneratorFiles {
    /// A section is shown without the map script of its scenario, which would need to know how the round has gone.
    pub(super) fn read(
        vfs: &Vfs,
        scenario: &Scenario,
        settings: PathBuf,
    ) -> Result<Self, Diagnostic> {
        let read = |name: &str, is_read: bool| {
            let file = vfs.find(&scenario.path, name).filter(|_| is_read);
            file.map(|file| vfs.read_text(&file).map(|text| Source::new(file, text.as_str())))
                .transpose()
        };
        let has_scripts = !scenario.is_section();
        let mut generator = Generator::default();
        generator.overlays = read("Landscape.txt", scenario.layers.is_none())?;
        // Whoever compiles this script reports what keeps it from being read.
        let script = read("Script.c", has_scripts).ok().flatten();
        let script = script.filter(|script| generator.needs_scripts(script.text()));
        Ok(Self {
            settings,
            overlays: generator.overlays,
            map_script: read("Map.c", has_scripts && !scenario.is_legacy)?,
            scenario_script: script,
        })
    }

    fn has_scripts(&self) -> bool {
        self.map_script.is_some() || self.scenario_script.is_some()
    }
}

/// Makes a scenario's map for any seed. It has read all that it needs, and can go to another thread.
#[derive(Clone, Debug)]
pub struct MapMaker {
    origin: Result<Origin, Diagnostic>,
    materials: MaterialSet,
    vfs: Vfs,
}

#[derive(Clone, Debug)]
enum Origin {
    Bitmap(Map),
    /// With the file that messages about the whole map name.
    Generator(Box<Generator>, PathBuf),
}

/// A scenario's map before the zoom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioMap {
    /// Its cells, as indices of `table`.
    pub map: Map,
    /// The scenario's materials, with the pairs of material and texture that its generators added.
    pub table: Arc<MaterialTable>,
    /// The warnings from making it.
    pub warnings: Vec<Diagnostic>,
    /// What its scripts gave to `Log`.
    pub log: Vec<String>,
}

impl Scenario {
    /// The file to edit in order to change a generated map: the script with `InitializeMap`, else `Landscape.txt`, else
    /// `Scenario.txt`. `None` if the map is a bitmap that no script changes.
    pub fn generator(&self) -> Option<&Path> {
        let files = self.generator_files.as_ref()?;
        let has_entry = |script: &&Source| declares_function(script.text(), ENTRY);
        let drawing =
            [&files.map_script, &files.scenario_script].into_iter().flatten().find(has_entry);
        let text =
            drawing.or(files.overlays.as_ref()).or(files.map_script.as_ref()).map(Source::path);
        let hills =
            (self.layers.is_none() && !self.is_section()).then_some(files.settings.as_path());
        text.or(hills)
    }

    /// Reads the scripts that its map needs.
    pub fn map_maker(&self, vfs: &Vfs, materials: &MaterialSet) -> MapMaker {
        let bitmap = self.layers.as_ref().map(|layers| layers.to_map(materials.table()));
        let origin = match (self.generator().zip(self.generator_files.as_ref()), bitmap) {
            (Some((main, files)), bitmap) => {
                let generator = self.prepare(vfs, materials, files, bitmap);
                Ok(Origin::Generator(Box::new(generator), main.to_owned()))
            }
            (None, Some(bitmap)) => Ok(Origin::Bitmap(bitmap)),
            (None, None) => {
                let cause = "this section has no map of its own, so the game keeps the landscape that it has";
                Err(Diagnostic::new(&codes::NO_BITMAP_MAP, &self.path, cause)
                    .remedy("open its scenario"))
            }
        };
        MapMaker { origin, materials: materials.clone(), vfs: vfs.clone() }
    }

    fn prepare(
        &self,
        vfs: &Vfs,
        materials: &MaterialSet,
        files: &GeneratorFiles,
        bitmap: Option<Map>,
    ) -> Generator {
        let mut generator = Generator::default();
        // No side of a map is longer than 30,000.
        generator.bitmap = bitmap.map(|map| {
            Grid::from_fn(map.width() as u16, map.height() as u16, |x, y| map.cell(x, y))
        });
        generator.overlays.clone_from(&files.overlays);
        generator.map_script.clone_from(&files.map_script);
        if files.has_scripts() {
            let mut others = materials.find_scripts(vfs);
            others
                .retain(|file| files.map_script.as_ref().is_none_or(|own| own.path() != file.path));
            generator.scripts = others.iter().filter_map(|file| file.read(vfs).ok()).collect();
        }
        generator.terrain =
            self.settings.as_ref().map(|settings| settings.terrain()).unwrap_or_default();
        generator.settings_file.clone_from(&files.settings);
        generator.players = self.choices.players;
        generator.parameters =
            self.parameters.iter().map(|one| (one.id.clone(), one.default)).collect();
        generator.parameters.extend(self.choices.parameters.clone());
        generator
    }

    /// What is wrong in making its map for one seed.
    pub(super) fn check_generator(&self, vfs: &Vfs, materials: &MaterialSet) -> Vec<Diagnostic> {
        let Some(file) = self.generator() else { return Vec::new() };
        let mut problems = match self.map_maker(vfs, materials).make(1) {
            Ok(ScenarioMap { map, warnings, .. }) => {
                let too_large = self.refused_zoom([map.width(), map.height()], file);
                warnings.into_iter().chain(too_large).collect()
            }
            Err(problem) => vec![problem],
        };
        // Without the game's materials and scripts, there is no telling which names exist.
        problems.retain(|problem| {
            !materials.lacks_game()
                || ["script-syntax", "landscape-syntax", "generator-unused"].contains(&problem.code)
        });
        problems
    }
}

impl MapMaker {
    /// The map of a seed. Under `openclonk`, a generated one is the game's for that `RandomSeed`.
    ///
    /// Fails with the file, the line and the calls that led there if a generator has an error. The
    /// problem is only a warning if a valid script needs a part of the game that Erdwerk lacks.
    pub fn make(&self, seed: u64) -> Result<ScenarioMap, Diagnostic> {
        let table = self.materials.table();
        let (generator, file) = match self.origin.as_ref().map_err(Diagnostic::clone)? {
            Origin::Generator(generator, file) => (generator, file),
            Origin::Bitmap(map) => {
                return Ok(ScenarioMap {
                    map: map.clone(),
                    table: table.clone(),
                    warnings: Vec::new(),
                    log: Vec::new(),
                });
            }
        };
        let made = generator.generate(table, seed);
        let made = made
            .map_err(|problem| self.materials.excuse_game_name(&self.vfs, problem, "this map"))?;
        // A script can set any index, and one without an entry is sky.
        let known: [u8; 256] =
            std::array::from_fn(|index| made.table.entry(index as u8).map_or(0, |_| index as u8));
        let [width, height] = made.grid.size();
        let map = Map::from_fn(width, height, |x, y| {
            made.grid.cell(x as i32, y as i32).map(|index| known[usize::from(index)])
        });
        let map = map.map_err(|cause| {
            Diagnostic::new(&codes::MAP_TOO_LARGE, file, cause.to_string())
                .remedy("make it smaller")
        })?;
        let has_grown = made.table.palette().count() > table.palette().count();
        let table = if has_grown { Arc::new(made.table) } else { table.clone() };
        Ok(ScenarioMap { map, table, warnings: made.warnings, log: made.log })
    }
}

impl ScenarioMap {
    /// How many cells each material has in the foreground, by its name or as `Sky`.
    pub fn counts(&self) -> Counts {
        let mut by_index = [0; 256];
        for y in 0..self.map.height() as i32 {
            (0..self.map.width() as i32)
                .for_each(|x| by_index[usize::from(self.map.cell(x, y)[0])] += 1);
        }
        let mut counts = Counts::new();
        for (index, cells) in (0..=u8::MAX).zip(by_index).filter(|&(_, cells)| cells > 0) {
            let name = self.table.material_at(index).map_or("Sky", |id| &self.table[id].name);
            *counts.entry(name.to_owned()).or_default() += cells;
        }
        counts
    }
}
