//! Clonk's map generators: `Map.c`, `Landscape.txt` and the sine terrain.
//!
//! A [`Generator`] holds the texts and settings of one scenario and reads no file, so a preview can
//! hand it an edited text and get a map or an error with its line. It draws the random numbers that
//! OpenClonk draws for the same `RandomSeed`.
//!
//! ```
//! use erdwerk_mapgen::{Generator, Source};
//! use erdwerk_material::{Material, MaterialTable};
//!
//! let table = MaterialTable::new(vec![Material::new("Earth")])?;
//! let script = r#"func InitializeMap() { Resize(40, 30); return Draw("Earth", nil, [0, 20, 40, 10]); }"#;
//! let mut generator = Generator::default();
//! generator.map_script = Some(Source::new("Map.c", script));
//!
//! let map = generator.generate(&table, 1)?;
//! let [foreground, _background] = map.grid.cell(5, 25);
//! assert_eq!(map.table.material_at(foreground), table.find("Earth"));
//! assert_eq!(map.grid.cell(5, 5), [0, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chance;
mod codes;
mod context;
mod divisor;
mod grid;
mod overlays;
mod palette;
mod script;
mod terrain;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use codes::CODES;
use context::Context;
use erdwerk_material::{Game, MaterialTable};
use erdwerk_script::Session;
pub use erdwerk_script::Source;
use erdwerk_source::Diagnostic;
pub use grid::Grid;
pub use script::ENTRY;
pub use terrain::{Ranged, Terrain};

/// All that a scenario makes its map from, in the order in which the game tries it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Generator {
    /// A painted map. A script can still change it.
    pub bitmap: Option<Grid>,
    /// `Landscape.txt`, which counts only without a bitmap.
    pub overlays: Option<Source>,
    /// `Map.c`, whose `InitializeMap` makes a map or changes the one that there is.
    pub map_script: Option<Source>,
    /// The other scripts that the game loads, in its order. They may be left out unless
    /// [`needs_scripts`](Self::needs_scripts) says otherwise.
    pub scripts: Vec<Source>,
    /// The size of a generated map, and the hills that there are if nothing else makes one.
    pub terrain: Terrain,
    /// The file that `terrain` comes from, for messages.
    pub settings_file: PathBuf,
    /// How many players start the round; 0 counts as 1.
    pub players: u32,
    /// The scenario's parameters by their `ID`.
    pub parameters: BTreeMap<String, i32>,
}

/// A map before the zoom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// Its cells, as indices of `table`.
    pub grid: Grid,
    /// The table that was given, with the pairs of material and texture that the map added.
    pub table: MaterialTable,
    /// What the generators warned of.
    pub warnings: Vec<Diagnostic>,
    /// The first thousand lines that scripts gave to `Log`.
    pub log: Vec<String>,
}

impl Generator {
    /// Whether the map depends on [`scripts`](Self::scripts), given the text of the scenario's `Script.c`.
    pub fn needs_scripts(&self, scenario_script: &str) -> bool {
        self.map_script.is_some()
            || scenario_script.contains(script::ENTRY)
            || self.overlays.is_some() && scenario_script.contains(overlays::SCRIPT_PREFIX)
    }

    /// Makes the map of a seed, by the rules of the table's game.
    ///
    /// Fails with the file, the line and the calls that led there if a script or `Landscape.txt`
    /// has an error or goes beyond a limit. The problem is only a warning if the script is valid
    /// and needs a part of the game that Erdwerk lacks.
    pub fn generate(&self, table: &MaterialTable, seed: u64) -> Result<Generated, Diagnostic> {
        let has_map_scripts = table.game().rules().map_scripts;
        let map_script = self.map_script.clone().filter(|_| has_map_scripts);
        let map_script = map_script.unwrap_or_else(|| Source::new("Map.c", "")).map();
        let sources: Vec<_> = self.scripts.iter().cloned().chain([map_script]).collect();
        // Only OpenClonk has map scripts, so only its rules give them a meaning.
        let language = if has_map_scripts { Game::OpenClonk } else { table.game() };
        let mut session = Session::new(&sources, table, language, Context::new(self, table, seed));
        script::define_constants(&mut session, &self.parameters);

        let mut warnings = Vec::new();
        let mut grid = match (&self.bitmap, &self.overlays) {
            (None, Some(source)) => overlays::generate(source, &mut session, &mut warnings)?,
            (bitmap, _) => bitmap.clone(),
        };
        if has_map_scripts {
            grid = script::run(self, grid, &mut session, &mut warnings)?;
        }
        let (mut context, script_warnings) = session.finish();
        let grid = grid.map_or_else(|| terrain::hills(&mut context, &mut warnings), Ok)?;
        warnings.extend(script_warnings);
        Ok(Generated { grid, table: context.palette.table, warnings, log: context.log })
    }
}
