//! `DiffLandscape.bmp`: pixels that are laid over the zoomed map.

use std::path::Path;

use erdwerk_landscape::Landscape;
use erdwerk_landscape::zoom::Map;
use erdwerk_source::{Diagnostic, Vfs};

use super::layers::{LayerFile, UNDERGROUND};

/// The index that leaves a pixel as it is.
pub(super) const KEEP: u8 = 255;

/// What the game's editor saves when a landscape was painted pixel by pixel.
#[derive(Clone, Debug, Default)]
pub(super) struct Diff {
    foreground: Option<LayerFile>,
    /// LegacyClonk has none, and marks what is underground in the foreground's index.
    background: Option<LayerFile>,
    is_legacy: bool,
}

impl Diff {
    pub(crate) fn read(vfs: &Vfs, scenario: &Path, is_legacy: bool) -> Result<Self, Diagnostic> {
        let read =
            |name| vfs.find(scenario, name).map(|file| LayerFile::read(vfs, &file)).transpose();
        let background = if is_legacy { None } else { read("DiffLandscapeBkg.bmp")? };
        Ok(Self { foreground: read("DiffLandscape.bmp")?, background, is_legacy })
    }

    /// Its bitmaps, each with the bits that are an index.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&LayerFile, u8)> {
        let mask = if self.is_legacy { !UNDERGROUND } else { u8::MAX };
        self.foreground.iter().chain(&self.background).map(move |layer| (layer, mask))
    }

    /// `landscape` with these pixels. One of an unknown index is sky.
    pub(crate) fn apply(&self, landscape: Landscape) -> Landscape {
        if self.layers().next().is_none() {
            return landscape;
        }
        let table = landscape.table();
        let known = |index: u8| table.entry(index).map_or(0, |_| index);
        let changed = |layer: &Option<LayerFile>, x, y| {
            layer.as_ref()?.index(x, y).filter(|&index| index != KEEP)
        };
        let cell = |x: u32, y: u32| match changed(&self.foreground, x, y) {
            Some(stored) if self.is_legacy => {
                let index = known(stored & !UNDERGROUND);
                [index, if stored & UNDERGROUND == 0 { 0 } else { table.default_background(index) }]
            }
            front => [
                front.map_or_else(|| landscape.index_at(x as i32, y as i32), known),
                changed(&self.background, x, y)
                    .map_or_else(|| landscape.background_at(x as i32, y as i32), known),
            ],
        };
        let map = Map::from_fn(landscape.width(), landscape.height(), cell);
        map.expect("a landscape has this size").to_landscape(table.clone())
    }
}
