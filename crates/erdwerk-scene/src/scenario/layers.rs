//! The bitmaps of a map, and what their file names say about the background.

use std::path::{Path, PathBuf};

use erdwerk_landscape::zoom::Map;
use erdwerk_ocm::MaterialTable;
use erdwerk_paint::IndexedPicture;
use erdwerk_source::{Diagnostic, Vfs};

use super::{codes, folder_of};

/// In `Map.bmp` and `Landscape.bmp`, this bit of an index means "underground".
const UNDERGROUND: u8 = 0x80;

#[derive(Clone, Debug)]
struct Layer {
    file: PathBuf,
    picture: IndexedPicture,
}

#[derive(Clone, Debug)]
enum Background {
    /// The default background where [`UNDERGROUND`] is set, else sky.
    ByFlag,
    /// Tunnel behind everything that is liquid or solid.
    Default,
    Drawn(Layer),
}

#[derive(Clone, Debug)]
pub(super) struct Layers {
    foreground: Layer,
    background: Background,
}

/// The bitmap that the game would take for a scenario's foreground.
pub(super) fn find(
    vfs: &Vfs,
    scenario: &Path,
    is_exact: bool,
    is_legacy: bool,
) -> Result<PathBuf, Diagnostic> {
    let names: &[&str] = match (is_exact, is_legacy) {
        (true, _) => &["Landscape.bmp", "LandscapeFg.bmp"],
        (false, true) => &["Map.bmp", "Landscape.bmp"],
        (false, false) => &["Map.bmp", "MapFg.bmp"],
    };
    names.iter().find_map(|name| vfs.find(scenario, name)).ok_or_else(|| {
        let missing = |message: String| Diagnostic::new(&codes::NO_BITMAP_MAP, scenario, message);
        if is_exact {
            return missing(
                "`ExactLandscape` is set, but there is no Landscape.bmp or LandscapeFg.bmp".into(),
            )
            .remedy("add the bitmap, or remove `ExactLandscape` from Scenario.txt");
        }
        let generators = ["Landscape.txt", "Map.c"];
        let generator = generators.into_iter().find(|name| vfs.find(scenario, name).is_some());
        missing(format!(
            "this scenario only has a generated map (from {}), and Erdwerk reads bitmap maps",
            generator.unwrap_or("the values in Scenario.txt")
        ))
        .remedy(
            "give it a Map.bmp or MapFg.bmp, or try its materials on a scene with `--materials`",
        )
    })
}

impl Layers {
    /// Reads a foreground file, and with `xFg.bmp` also `xBg.bmp` if there is one.
    pub(crate) fn read(vfs: &Vfs, file: &Path) -> Result<Self, Diagnostic> {
        let foreground = Layer::read(vfs, file)?;
        let lower_case = |part: Option<&std::ffi::OsStr>| {
            part.unwrap_or_default().to_string_lossy().to_lowercase()
        };
        let (stem, extension) = (lower_case(file.file_stem()), lower_case(file.extension()));
        let drawn = stem
            .strip_suffix("fg")
            .and_then(|base| vfs.find(folder_of(file), &format!("{base}bg.{extension}")));
        let background = match drawn {
            Some(drawn) => Background::Drawn(Layer::read(vfs, &drawn)?.behind(&foreground)?),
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
                Background::Drawn(layer) => known[usize::from(layer.picture.indices()[at])],
            };
            [known[index], background]
        })
        .expect("a picture of another size is refused when it is read")
    }

    /// One warning for each bitmap that uses indices which the table lacks.
    pub(crate) fn unknown_indices(&self, table: &MaterialTable) -> Vec<Diagnostic> {
        let mut warnings =
            Vec::from_iter(self.foreground.unknown_indices(table, self.index_mask()));
        if let Background::Drawn(layer) = &self.background {
            warnings.extend(layer.unknown_indices(table, u8::MAX));
        }
        warnings
    }

    fn index_mask(&self) -> u8 {
        if matches!(self.background, Background::ByFlag) { !UNDERGROUND } else { u8::MAX }
    }
}

impl Layer {
    fn read(vfs: &Vfs, file: &Path) -> Result<Self, Diagnostic> {
        Ok(Self { file: file.to_owned(), picture: IndexedPicture::decode(file, &vfs.read(file)?)? })
    }

    fn behind(self, foreground: &Self) -> Result<Self, Diagnostic> {
        let ([width, height], [front_width, front_height]) =
            (self.picture.size(), foreground.picture.size());
        if [width, height] == [front_width, front_height] {
            return Ok(self);
        }
        let message = format!(
            "the background has {width}x{height} cells, but the foreground {front_width}x{front_height}"
        );
        Err(Diagnostic::new(&codes::LAYERS_DIFFER, self.file, message)
            .remedy("give both the same size"))
    }

    fn unknown_indices(&self, table: &MaterialTable, mask: u8) -> Option<Diagnostic> {
        const LISTED: usize = 5;
        let (mut is_seen, mut unknown) = ([false; 256], Vec::new());
        let width = self.picture.size()[0] as usize;
        for (at, index) in self.picture.indices().iter().map(|stored| stored & mask).enumerate() {
            if !std::mem::replace(&mut is_seen[usize::from(index)], true)
                && index != 0
                && table.entry(index).is_none()
            {
                unknown.push(format!("{index} (first at x {}, y {})", at % width, at / width));
            }
        }
        if unknown.len() > LISTED {
            let more = format!("and {} more", unknown.split_off(LISTED).len());
            unknown.push(more);
        }
        (!unknown.is_empty()).then(|| {
            let message = format!("the TexMap has no entry for index {}", unknown.join(", "));
            Diagnostic::new(&codes::UNKNOWN_INDEX, &self.file, message).remedy(
                "add the entries to TexMap.txt, or repaint those cells; they are sky for now",
            )
        })
    }
}
