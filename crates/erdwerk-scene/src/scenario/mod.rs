//! Clonk scenarios and single map files, as the landscape that a run starts from.
//!
//! ```no_run
//! use std::path::Path;
//! use erdwerk_ocm::MaterialSet;
//! use erdwerk_scene::scenario::Scenario;
//! use erdwerk_source::Vfs;
//!
//! let vfs = Vfs::new();
//! let scenario = Scenario::load(&vfs, Path::new("openclonk/Arena.ocf/Ruins.ocs"))?;
//! let materials = MaterialSet::for_scenario(&vfs, scenario.path(), &[]);
//! let (mut landscape, _warnings) = scenario.landscape(&vfs, &materials, 1)?;
//! landscape.step();
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```

mod codes;
mod layers;
mod settings;
mod sky;
mod stones;

use std::path::{Path, PathBuf};

use erdwerk_landscape::Landscape;
use erdwerk_landscape::zoom::Zoom;
use erdwerk_ocm::MaterialSet;
use erdwerk_paint::Style;
use erdwerk_source::{Diagnostic, Vfs, has_extension, paths};

pub use codes::CODES;
use layers::Layers;
use settings::Settings;

const SETTINGS_FILE: &str = "Scenario.txt";

/// A map with its settings. It does not yet depend on materials or on a seed.
#[derive(Clone, Debug)]
pub struct Scenario {
    path: PathBuf,
    layers: Layers,
    /// A single map file has none.
    settings: Option<Settings>,
    zoom: Option<u32>,
    warnings: Vec<Diagnostic>,
}

impl Scenario {
    /// Whether `path` names a scenario: a folder or pack, or the `Scenario.txt` in one.
    pub fn is_scenario(vfs: &Vfs, path: &Path) -> bool {
        is_settings_file(path)
            || has_extension(path, &["ocs", "c4s"])
            || vfs.is_group(path) && vfs.find(path, SETTINGS_FILE).is_some()
    }

    /// Reads a scenario, or a single map: a BMP or an indexed PNG file.
    ///
    /// A single map is not zoomed, has closed sides and no weather. Fails if there is no bitmap
    /// map, or it cannot be read.
    pub fn load(vfs: &Vfs, path: &Path) -> Result<Self, Diagnostic> {
        vfs.require(path)?;
        if !Self::is_scenario(vfs, path) && !vfs.is_group(path) {
            let layers = Layers::read(vfs, path)?;
            return Ok(Self {
                path: path.to_owned(),
                layers,
                settings: None,
                zoom: None,
                warnings: Vec::new(),
            });
        }
        let path = if is_settings_file(path) { folder_of(path) } else { path };
        // A damaged pack would otherwise pass for an empty one.
        vfs.list(path)?;
        let Some(file) = vfs.find(path, SETTINGS_FILE) else {
            return Err(Diagnostic::new(
                &codes::NOT_A_SCENARIO,
                path,
                "there is no Scenario.txt in here",
            )
            .remedy("name one scenario, such as `Arena.ocf/Ruins.ocs`"));
        };
        let is_legacy = has_extension(path, &["c4s"]);
        let (settings, mut warnings) = Settings::read(&file, &vfs.read_text(&file)?, is_legacy);
        let layers = Layers::read(vfs, &layers::find(vfs, path, settings.is_exact, is_legacy)?)?;
        if let Some(script) = vfs.find(path, "Map.c").filter(|_| !settings.is_exact) {
            let message =
                "this script edits the map in the game; Erdwerk shows the bitmap without it";
            warnings.push(Diagnostic::new(&codes::MAP_SCRIPT_SKIPPED, script, message));
        }
        Ok(Self { path: path.to_owned(), layers, settings: Some(settings), zoom: None, warnings })
    }

    /// Zooms by this factor, whatever the scenario says.
    #[must_use]
    pub fn with_zoom(self, factor: u32) -> Self {
        Self { zoom: Some(factor), ..self }
    }

    /// The scenario's folder or pack, or the single map file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether this is a single map file, which brings no materials or scripts.
    pub fn is_bare_map(&self) -> bool {
        self.settings.is_none()
    }

    /// What was doubtful in loading.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The zoomed landscape with its borders, rules and weather, and warnings about it.
    ///
    /// The seed decides the outlines and every value that the scenario gives a spread.
    /// Fails if the zoomed map is too large.
    pub fn landscape(
        &self,
        vfs: &Vfs,
        materials: &MaterialSet,
        seed: u64,
    ) -> Result<(Landscape, Vec<Diagnostic>), Diagnostic> {
        let (table, settings) = (materials.table(), self.settings.as_ref());
        let mut warnings = self.layers.unknown_indices(table);
        let map = self.layers.to_map(table);
        let zoomed = settings.filter(|settings| !settings.is_exact);
        let factor = self.zoom.or(zoomed.map(|settings| settings.zoom(seed)));
        let landscape = match factor {
            None => Ok(map.to_landscape(table.clone())),
            Some(factor) => {
                let is_flat = settings.is_some_and(|settings| settings.has_flat_chunks);
                let zoom = Zoom::new(factor).seed(seed).flat(is_flat);
                stones::add(zoom, vfs, materials, &mut warnings).apply(&map, table.clone())
            }
        };
        let mut landscape = landscape.map_err(|cause| {
            let message = format!("the map cannot be zoomed by {}: {cause}", factor.unwrap_or(1));
            Diagnostic::new(&codes::MAP_TOO_LARGE, self.layers.file(), message)
                .remedy("use a lower zoom or a smaller map")
        })?;
        landscape.set_seed(seed);
        if let Some(settings) = settings {
            settings.apply(&mut landscape, &map, factor.unwrap_or(1), seed);
        }
        Ok((landscape, warnings))
    }

    /// The sky and the scale of textures, and warnings about them.
    pub fn style(&self, vfs: &Vfs, materials: &MaterialSet, seed: u64) -> (Style, Vec<Diagnostic>) {
        let (mut style, mut warnings) = (Style::default(), Vec::new());
        if let Some(settings) = &self.settings {
            style.material_zoom = settings.material_zoom();
            style.sky =
                sky::choose(vfs, &self.path, settings, materials, seed).unwrap_or_else(|problem| {
                    warnings.push(problem);
                    settings.fade()
                });
        }
        (style, warnings)
    }
}

fn is_settings_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SETTINGS_FILE))
}

/// The folder of a file, also if its path is only a name.
fn folder_of(file: &Path) -> &Path {
    paths::or_here(file.parent().unwrap_or(Path::new("")))
}
