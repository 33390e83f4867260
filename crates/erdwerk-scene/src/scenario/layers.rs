//! The bitmaps of a map, and what their file names say about the background.

use std::path::{Path, PathBuf};

use erdwerk_landscape::zoom::Map;
use erdwerk_ocm::MaterialTable;
use erdwerk_paint::IndexedPicture;
use erdwerk_source::{Diagnostic, Vfs};

use super::{codes, folder_of};

/// In `Map.bmp` and `Landscape.bmp`, this bit of an index means "underground".
pub(super) const UNDERGROUND: u8 = 0x80;

/// One bitmap.
#[derive(Clone, Debug)]
pub(super) struct LayerFile {
    pub file: PathBuf,
    pub picture: IndexedPicture,
}

#[derive(Clone, Debug)]
pub(super) enum Background {
    /// The default background where [`UNDERGROUND`] is set, else sky.
    ByFlag,
    /// Tunnel behind everything that is liquid or solid.
    Default,
    Drawn(LayerFile),
}

#[derive(Clone, Debug)]
pub(super) struct Layers {
    pub foreground: LayerFile,
    pub background: Background,
}

/// The bitmap that the game would take for a scenario's foreground.
pub(super) fn find(vfs: &Vfs, scenario: &Path, is_exact: bool, is_legacy: bool) -> Option<PathBuf> {
    let names: &[&str] = match (is_exact, is_legacy) {
        (true, true) => &["Landscape.bmp"],
        (true, false) => &["Landscape.bmp", "LandscapeFg.bmp"],
        (false, true) => &["Map.bmp", "Landscape.bmp"],
        (false, false) => &["Map.bmp", "MapFg.bmp"],
    };
    names.iter().find_map(|name| vfs.find(scenario, name))
}

impl Layers {
    /// Reads a foreground file, and with `xFg.bmp` also `xBg.bmp` if there is one.
    pub(crate) fn read(vfs: &Vfs, file: &Path) -> Result<Self, Diagnostic> {
        let foreground = LayerFile::read(vfs, file)?;
        let lower_case = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().to_lowercase()
        };
        let (stem, extension) = (lower_case(file.file_stem()), lower_case(file.extension()));
        let drawn = stem
            .strip_suffix("fg")
            .and_then(|base| vfs.find(folder_of(file), &format!("{base}bg.{extension}")));
        let background = match drawn {
            Some(drawn) => Background::Drawn(LayerFile::read(vfs, &drawn)?),
            None if stem == "map" || stem == "landscape" => Background::ByFlag,
            None => Background::Default,
        };
        Ok(Self { foreground, background })
    }

    pub(crate) fn file(&self) -> &Path {
        &self.foreground.file
    }

    /// The cells, with sky for each index that the table lacks.
    pub(crate) fn to_map(&self, table: &MaterialTable) -> Map {
        let [width, height] = self.foreground.picture.size();
        let known: [u8; 256] =
            std::array::from_fn(|index| table.entry(index as u8).map_or(0, |_| index as u8));
        let behind = known.map(|index| table.default_background(index));
        Map::from_fn(width, height, |x, y| {
            let at = y as usize * width as usize + x as usize;
            let stored = self.foreground.picture.indices()[at];
            let index = usize::from(stored & self.index_mask());
            let background = match &self.background {
                Background::ByFlag if stored & UNDERGROUND == 0 => 0,
                Background::ByFlag | Background::Default => behind[index],
                Background::Drawn(layer) => {
                    layer.index(x, y).map_or(behind[index], |drawn| known[usize::from(drawn)])
                }
            };
            [known[index], background]
        })
        .expect("a picture of another size is refused when it is read")
    }

    /// Of the foreground, in cells.
    pub(crate) fn size(&self) -> [u32; 2] {
        self.foreground.picture.size()
    }

    /// Its bitmaps, each with the bits that are an index.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&LayerFile, u8)> {
        let drawn = self.drawn().map(|layer| (layer, u8::MAX));
        [(&self.foreground, self.index_mask())].into_iter().chain(drawn)
    }

    pub(crate) fn different_sizes(&self) -> Option<Diagnostic> {
        let drawn = self.drawn().filter(|layer| layer.picture.size() != self.size())?;
        let ([width, height], [front_width, front_height]) = (drawn.picture.size(), self.size());
        let message = format!(
            "the background has {width}x{height} cells, but the foreground {front_width}x{front_height}"
        );
        let problem = Diagnostic::new(&codes::LAYERS_DIFFER, &drawn.file, message);
        Some(problem.remedy("give both the same size"))
    }

    pub(super) fn drawn(&self) -> Option<&LayerFile> {
        let Background::Drawn(layer) = &self.background else { return None };
        Some(layer)
    }

    pub(super) fn index_mask(&self) -> u8 {
        if matches!(self.background, Background::ByFlag) { !UNDERGROUND } else { u8::MAX }
    }
}

impl LayerFile {
    pub(crate) fn read(vfs: &Vfs, file: &Path) -> Result<Self, Diagnostic> {
        Ok(Self { file: file.to_owned(), picture: IndexedPicture::decode(file, &vfs.read(file)?)? })
    }

    /// What it stores at a place, if it reaches that far.
    pub(crate) fn index(&self, x: u32, y: u32) -> Option<u8> {
        let [width, height] = self.picture.size();
        (x < width && y < height)
            .then(|| self.picture.indices()[y as usize * width as usize + x as usize])
    }

    /// In words, the indices that it uses and `is_wanted` picks. Sky and `keep` are left out.
    pub(crate) fn find(
        &self,
        mask: u8,
        keep: Option<u8>,
        mut is_wanted: impl FnMut(u8) -> bool,
    ) -> Option<String> {
        const LISTED: usize = 5;
        let (mut is_seen, mut found) = ([false; 256], Vec::new());
        let width = self.picture.size()[0] as usize;
        for (at, &stored) in self.picture.indices().iter().enumerate() {
            let index = stored & mask;
            if Some(stored) != keep
                && !std::mem::replace(&mut is_seen[usize::from(index)], true)
                && index != 0
                && is_wanted(index)
            {
                found.push(format!("{index} (first at x {}, y {})", at % width, at / width));
            }
        }
        if found.len() > LISTED {
            let more = format!("and {} more", found.split_off(LISTED).len());
            found.push(more);
        }
        (!found.is_empty()).then(|| found.join(", "))
    }
}
