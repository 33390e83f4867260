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

mod check;
mod codes;
mod diff;
mod layers;
mod maker;
mod painting;
mod parameters;
mod settings;
mod shapes;
mod sky;
mod stones;
mod survey;

use std::path::{Path, PathBuf};

use erdwerk_landscape::Landscape;
use erdwerk_landscape::zoom::Zoom;
use erdwerk_ocm::{MaterialSet, scenario_of_section};
use erdwerk_paint::Style;
use erdwerk_source::{Diagnostic, Vfs, has_extension, paths};

pub use codes::CODES;
use diff::Diff;
use layers::Layers;
use maker::GeneratorFiles;
pub use maker::{MapMaker, ScenarioMap};
pub use painting::MapStroke;
pub use parameters::{MapChoices, Parameter};
use settings::Settings;
pub use shapes::MapShape;
pub use survey::{MapSample, MapSurvey, MaterialShare};

const SETTINGS_FILE: &str = "Scenario.txt";

/// A map with its settings. It does not yet depend on materials or on a seed.
#[derive(Clone, Debug)]
pub struct Scenario {
    path: PathBuf,
    /// The scenario that this is a section of.
    section_of: Option<PathBuf>,
    is_legacy: bool,
    /// There are none without a bitmap map.
    layers: Option<Layers>,
    /// There are none for an exact landscape or a single map file.
    generator_files: Option<GeneratorFiles>,
    parameters: Vec<Parameter>,
    choices: MapChoices,
    diff: Diff,
    /// A single map file has none.
    settings: Option<Settings>,
    /// Points at `ExactLandscape`, if that is written.
    exact_line: Option<Diagnostic>,
    zoom: Option<u32>,
    warnings: Vec<Diagnostic>,
}

impl Scenario {
    /// Whether `path` names a scenario or a section of one: a folder or pack, or the `Scenario.txt`
    /// in one.
    pub fn is_scenario(vfs: &Vfs, path: &Path) -> bool {
        is_settings_file(path)
            || has_extension(path, &["ocs", "c4s"])
            || vfs.is_group(path)
                && (vfs.find(path, SETTINGS_FILE).is_some()
                    || scenario_of_section(vfs, path).is_some())
    }

    /// Reads a scenario, a section of one, or a single map: a BMP or an indexed PNG file.
    ///
    /// A single map is not zoomed, has closed sides and no weather. Fails if a file of its map cannot be read.
    pub fn load(vfs: &Vfs, path: &Path) -> Result<Self, Diagnostic> {
        vfs.require(path)?;
        let is_bare_map = !Self::is_scenario(vfs, path) && !vfs.is_group(path);
        let path = if is_settings_file(path) { folder_of(path) } else { path };
        let mut scenario = Self {
            path: path.to_owned(),
            section_of: scenario_of_section(vfs, path),
            is_legacy: has_extension(&paths::absolute(path), &["c4s", "c4g"]),
            layers: None,
            generator_files: None,
            parameters: Vec::new(),
            choices: MapChoices::default(),
            diff: Diff::default(),
            settings: None,
            exact_line: None,
            zoom: None,
            warnings: Vec::new(),
        };
        if is_bare_map {
            scenario.layers = Some(Layers::read(vfs, path)?);
        } else {
            scenario.read(vfs)?;
        }
        Ok(scenario)
    }

    fn read(&mut self, vfs: &Vfs) -> Result<(), Diagnostic> {
        let path = self.path.as_path();
        // A damaged pack would otherwise pass for an empty one.
        vfs.list(path)?;
        // A section without settings keeps its scenario's.
        let Some(file) =
            vfs.find(path, SETTINGS_FILE).or_else(|| vfs.find(self.owner(), SETTINGS_FILE))
        else {
            let remedy = match has_extension(path, &["ocs", "c4s"]) {
                true => "add one",
                false => "name one scenario, such as `Arena.ocf/Ruins.ocs`",
            };
            let cause = "there is no Scenario.txt in here";
            return Err(Diagnostic::new(&codes::NOT_A_SCENARIO, path, cause).remedy(remedy));
        };
        let settings;
        (settings, self.warnings, self.exact_line) =
            Settings::read(&file, &vfs.read_text(&file)?, self.is_legacy);
        let bitmap = layers::find(vfs, path, settings.is_exact, self.is_legacy);
        if settings.is_exact && bitmap.is_none() {
            let cause = "`ExactLandscape` is set, but there is no Landscape.bmp or LandscapeFg.bmp";
            return Err(Diagnostic::new(&codes::NO_BITMAP_MAP, path, cause)
                .remedy("add the bitmap, or remove `ExactLandscape` from Scenario.txt"));
        }
        self.layers = bitmap.map(|file| Layers::read(vfs, &file)).transpose()?;
        self.diff = Diff::read(vfs, path, self.is_legacy)?;
        self.parameters = parameters::read(vfs, self.owner())?;
        self.generator_files =
            (!settings.is_exact).then(|| GeneratorFiles::read(vfs, self, file)).transpose()?;
        self.settings = Some(settings);
        Ok(())
    }

    /// The scenario itself, or the one that it is a section of.
    fn owner(&self) -> &Path {
        self.section_of.as_deref().unwrap_or(&self.path)
    }

    /// Whether this is a section, which takes its materials and scripts from its scenario.
    pub fn is_section(&self) -> bool {
        self.section_of.is_some()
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

    /// The warnings from loading it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The zoomed landscape with its borders, rules and weather, and the problems with it.
    ///
    /// The seed decides a generated map, the outlines and every value that the scenario gives a spread. A map that
    /// the game would refuse is shown as it was drawn, with an error. Fails if a generator does, or
    /// the zoomed map is too large.
    pub fn landscape(
        &self,
        vfs: &Vfs,
        materials: &MaterialSet,
        seed: u64,
    ) -> Result<(Landscape, Vec<Diagnostic>), Diagnostic> {
        let settings = self.settings.as_ref();
        let mut warnings = self.verdict(vfs, materials);
        let ScenarioMap { map, table, warnings: of_map, .. } =
            self.map_maker(vfs, materials).make(seed)?;
        warnings.extend(of_map);
        let zoomed = settings.filter(|settings| !settings.is_exact);
        let factor = self.zoom.or(zoomed.map(|settings| settings.zoom(seed)));
        let landscape = match factor {
            None => Ok(map.to_landscape(table)),
            Some(factor) => {
                let is_flat = settings.is_some_and(|settings| settings.has_flat_chunks);
                let zoom = Zoom::new(factor).seed(seed).flat(is_flat);
                stones::add(zoom, vfs, materials, &mut warnings).apply(&map, table)
            }
        };
        let landscape = landscape.map_err(|cause| {
            let message = format!("the map cannot be zoomed by {}: {cause}", factor.unwrap_or(1));
            Diagnostic::new(
                &codes::MAP_TOO_LARGE,
                self.layers.as_ref().map_or(self.path(), Layers::file),
                message,
            )
            .remedy("use a lower zoom or a smaller map")
        })?;
        let mut landscape = self.diff.apply(landscape);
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
            style.sky = sky::choose(vfs, self.owner(), settings, materials, seed).unwrap_or_else(
                |problem| {
                    warnings.push(problem);
                    settings.fade()
                },
            );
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
