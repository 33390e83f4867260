//! What the target game makes of a scenario's bitmaps and settings.

use std::collections::BTreeSet;
use std::path::Path;

use erdwerk_landscape::Landscape;
use erdwerk_ocm::{Game, MaterialSet, NO_START, PictureFault, UNREAD_FILE};
use erdwerk_source::{Diagnostic, Severity, Vfs};

use super::diff::KEEP;
use super::layers::LayerFile;
use super::{Scenario, codes, sky, stones};

/// The files that a map may come from.
const MAP_FILES: [&str; 10] = [
    "Map.bmp",
    "MapFg.bmp",
    "MapBg.bmp",
    "Landscape.bmp",
    "LandscapeFg.bmp",
    "LandscapeBg.bmp",
    "Map.png",
    "MapFg.png",
    "MapBg.png",
    "DiffLandscapeBkg.bmp",
];
/// A landscape is padded to this many pixels a side.
const SMALLEST_SIDE: u32 = 100;

impl Scenario {
    /// Everything that is wrong with its settings, bitmaps, generators, shape textures and sky in the game that
    /// `materials` were loaded for. It builds no landscape, so it is quick.
    pub fn check(&self, vfs: &Vfs, materials: &MaterialSet) -> Vec<Diagnostic> {
        let mut problems = [self.warnings.clone(), self.verdict(vfs, materials)].concat();
        if let Some(layers) = self.layers.as_ref().filter(|_| self.generator().is_none()) {
            problems.extend(self.refused_zoom(layers.size(), layers.file()));
        }
        problems.extend(self.check_generator(vfs, materials));
        if let Some(settings) = &self.settings {
            if !settings.is_exact && !settings.has_flat_chunks {
                problems.extend(stones::check(vfs, materials, &self.path));
            }
            problems.extend(sky::check(vfs, self.owner(), settings, materials));
        }
        problems
    }

    /// What the game loses or fails on in building the landscape.
    pub(super) fn verdict(&self, vfs: &Vfs, materials: &MaterialSet) -> Vec<Diagnostic> {
        let game = materials.game();
        // No engine opens a single map file.
        let is_engine = game.rules().dialect.is_some() && !self.is_bare_map();
        let is_exact = self.settings.as_ref().is_some_and(|settings| settings.is_exact);
        let lose = |problem: Diagnostic| {
            if is_engine { problem.severity(Severity::Error) } else { problem }
        };

        let mut problems = Vec::new();
        let maps = self.layers.iter().flat_map(|layers| layers.layers()).map(|layer| (layer, None));
        for ((layer, mask), keep) in maps.chain(self.diff.layers().map(|layer| (layer, Some(KEEP))))
        {
            // LegacyClonk converts the indices of an old exact landscape.
            let is_converted = is_exact && self.is_legacy && keep.is_none();
            let unknown = unknown_indices(layer, mask, keep, materials);
            problems.extend(unknown.map(|found| if is_converted { found } else { lose(found) }));
            problems.extend(
                unlisted_indices(layer, mask, keep, materials).filter(|_| !self.is_bare_map()),
            );
            problems.extend(is_engine.then(|| unreadable(vfs, &layer.file, game)).flatten());
        }
        let sizes = self.layers.as_ref().and_then(|layers| layers.different_sizes());
        problems.extend(sizes.map(|found| if is_exact { lose(found) } else { found }));
        problems.extend(self.small_diffs().map(lose));
        if is_engine {
            problems.extend(self.unread_maps(vfs, game));
            problems.extend(self.refused_exact(vfs, game).filter(|_| is_exact));
        }
        problems
    }

    /// Why a map of this size, which comes from `file`, makes no landscape.
    pub(super) fn refused_zoom(&self, size: [u32; 2], file: &Path) -> Option<Diagnostic> {
        let [width, height] = self.largest_size(size)?;
        let cause = Landscape::check_size(width.into(), height.into()).err()?;
        let problem = Diagnostic::new(
            &codes::MAP_TOO_LARGE,
            file,
            format!("the map cannot be zoomed: {cause}"),
        );
        Some(problem.remedy("use a lower zoom or a smaller map"))
    }

    /// Of the landscape from a map of this size, at the highest zoom that a seed can draw.
    fn largest_size(&self, size: [u32; 2]) -> Option<[u32; 2]> {
        let settings = self.settings.as_ref()?;
        let zoom = self.zoom.unwrap_or(settings.largest_zoom());
        let zoomed = |side: u32| side.saturating_mul(zoom).max(SMALLEST_SIDE);
        Some(if settings.is_exact { size } else { size.map(zoomed) })
    }

    /// The engines read past the end of a diff that does not cover the landscape.
    fn small_diffs(&self) -> impl Iterator<Item = Diagnostic> {
        let size = self.layers.as_ref().and_then(|layers| self.largest_size(layers.size()));
        self.diff.layers().filter_map(move |(layer, _)| {
            let ([width, height], [needed_width, needed_height]) = (layer.picture.size(), size?);
            (width < needed_width || height < needed_height).then(|| {
                let cause = format!("this has {width}x{height} pixels, but the landscape {needed_width}x{needed_height}");
                Diagnostic::new(&codes::DIFF_TOO_SMALL, &layer.file, cause)
                    .remedy(format!("fill it up with the index {KEEP}, or delete it"))
            })
        })
    }

    fn unread_maps(&self, vfs: &Vfs, game: Game) -> Vec<Diagnostic> {
        let layers =
            self.layers.iter().flat_map(|layers| layers.layers()).chain(self.diff.layers());
        let read: Vec<_> = layers.map(|(layer, _)| &layer.file).collect();
        let is_exact = self.settings.as_ref().is_some_and(|settings| settings.is_exact);
        let script = (!game.rules().map_scripts).then_some("Map.c");
        let generators =
            ["Landscape.txt", "Map.c"].into_iter().filter(|&name| Some(name) != script);
        let has_map =
            self.layers.is_some() || generators.into_iter().any(|name| self.has(vfs, name));
        let files =
            MAP_FILES.into_iter().chain(script).filter_map(|name| vfs.find(&self.path, name));
        let problems = files.filter(|file| !read.contains(&file)).map(|file| {
            let problem = Diagnostic::new(
                &UNREAD_FILE,
                file,
                format!("{} does not read this map", game.title()),
            );
            match &self.layers {
                Some(layers) => {
                    let taken = layers.file().file_name().unwrap_or_default().display();
                    problem.severity(Severity::Warning).remedy(format!("it takes {taken}"))
                }
                // A saved game keeps its map beside the exact landscape.
                None if has_map || is_exact => {
                    problem.severity(Severity::Warning).remedy("delete it")
                }
                None => {
                    problem.remedy("save it as `Map.bmp`; without one, the game makes up hills")
                }
            }
        });
        problems.collect()
    }

    fn has(&self, vfs: &Vfs, name: &str) -> bool {
        vfs.find(&self.path, name).is_some()
    }

    /// OpenClonk takes the loading of an exact landscape's sky for a failure. A section loads a sky
    /// only if it has another one.
    fn refused_exact(&self, vfs: &Vfs, game: Game) -> Option<Diagnostic> {
        let keeps_sky = self.section_of.as_ref().is_some_and(|owner| {
            let names = |scenario: &Self| {
                scenario.settings.as_ref().map(|settings| settings.sky_names.clone())
            };
            let has_own = sky::picture_in(vfs, &self.path, "Sky").is_some();
            !has_own && Self::load(vfs, owner).is_ok_and(|owner| names(&owner) == names(self))
        });
        let mut problem =
            self.exact_line.clone().filter(|_| !game.rules().exact_landscapes && !keeps_sky)?;
        problem.code = NO_START.id;
        problem.message =
            format!("{} does not start a scenario with an exact landscape", game.title());
        let remedy =
            "remove this line, call the bitmap `Map.bmp` or `MapFg.bmp`, and write `MapZoom=1`";
        Some(problem.severity(Severity::Error).remedy(remedy))
    }
}

fn unreadable(vfs: &Vfs, file: &Path, game: Game) -> Option<Diagnostic> {
    let fault = PictureFault::of_map(&vfs.read(file).ok()?)?;
    let verb = if fault.is_fatal { "crashes on" } else { "cannot read" };
    let cause = format!("{} {verb} this bitmap, because {}", game.title(), fault.cause);
    Some(Diagnostic::new(&codes::REFUSED_BITMAP, file, cause).remedy(fault.remedy))
}

/// Without the game's materials, only the scenario's own TexMap can tell.
fn unknown_indices(
    layer: &LayerFile,
    mask: u8,
    keep: Option<u8>,
    materials: &MaterialSet,
) -> Option<Diagnostic> {
    let listed = materials.listed_indices();
    let is_unknown = |index: u8| match materials.lacks_game() {
        true => !listed.is_empty() && !listed.contains(&index),
        false => !materials.table().is_empty() && materials.table().entry(index).is_none(),
    };
    let message =
        format!("the TexMap has no entry for index {}", layer.find(mask, keep, is_unknown)?);
    let remedy = "add the entries to TexMap.txt, or repaint those cells; they are sky for now";
    Some(Diagnostic::new(&codes::UNKNOWN_INDEX, &layer.file, message).remedy(remedy))
}

/// An index without a line is given to whichever material needs one.
fn unlisted_indices(
    layer: &LayerFile,
    mask: u8,
    keep: Option<u8>,
    materials: &MaterialSet,
) -> Option<Diagnostic> {
    let (table, listed): (_, BTreeSet<_>) = (materials.table(), materials.listed_indices());
    let mut owners = BTreeSet::new();
    let is_unlisted = |index: u8| {
        let owner = table.material_at(index).filter(|_| !listed.contains(&index));
        owner.map(|owner| owners.insert(table[owner].name.as_str())).is_some()
    };
    let found = layer.find(mask, keep, is_unlisted).filter(|_| !materials.lacks_game())?;
    let owners = erdwerk_source::wording::list(owners);
    let message =
        format!("the TexMap has no line for index {found}, which by chance shows {owners}");
    Some(
        Diagnostic::new(&codes::UNKNOWN_INDEX, &layer.file, message)
            .remedy("add the lines to TexMap.txt"),
    )
}
