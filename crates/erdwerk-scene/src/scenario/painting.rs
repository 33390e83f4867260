//! Edits of a map's bitmaps, in the forms that its game reads.

use std::path::{Path, PathBuf};

use erdwerk_landscape::Layer;
use erdwerk_landscape::zoom::Map;
use erdwerk_ocm::MaterialTable;
use erdwerk_paint::{Palette, PictureError, encode_indexed_bmp, replace_indices};
use erdwerk_source::{Diagnostic, Edit, Vfs};

use super::Scenario;
use super::codes::MAP_NOT_STORABLE;
use super::layers::{Background, LayerFile, Layers, UNDERGROUND};
use super::shapes::MapShape;

/// One use of a painting tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_structs, reason = "callers write it out")]
pub struct MapStroke {
    /// What it covers.
    pub shape: MapShape,
    /// Where it paints.
    pub layer: Layer,
    /// The TexMap index that it paints; 0 is sky.
    pub index: u8,
}

/// A place in a bitmap, with its new foreground and background.
type PaintedCell = (usize, [u8; 2]);

impl Scenario {
    /// Whether its map starts from a bitmap.
    pub fn has_bitmap(&self) -> bool {
        self.layers.is_some()
    }

    /// The file and the cells of its bitmap, as they are before any script draws on them.
    pub fn bitmap(&self, table: &MaterialTable) -> Option<(&Path, Map)> {
        self.layers.as_ref().map(|layers| (layers.file(), layers.to_map(table)))
    }

    /// Paints into its bitmaps, and changes no other pixel. `palette` colours a file that is new.
    ///
    /// Sky or tunnel in the foreground is its own background too. An OpenClonk `Map.bmp` becomes
    /// `MapFg.bmp` and `MapBg.bmp` once it cannot hold the map. Fails if there is no bitmap, or no
    /// form for the result.
    pub fn paint(
        &self,
        vfs: &Vfs,
        table: &MaterialTable,
        palette: &Palette,
        stroke: MapStroke,
    ) -> Result<Edit, Diagnostic> {
        let layers = self.layers.as_ref().ok_or_else(|| {
            Diagnostic::new(&MAP_NOT_STORABLE, &self.path, "this map is generated")
                .remedy("turn it into a bitmap first")
        })?;
        let map = layers.to_map(table);
        let painted: Vec<_> = (stroke.shape.cells(&map, stroke.layer).into_iter())
            .map(|cell| self.painted_cell(layers, &map, table, stroke, cell))
            .collect();
        let (edit, files) =
            (Edit::new("Paint the map"), Files { vfs, palette, size: layers.size() });

        let mut front = layers.foreground.picture.indices().to_vec();
        let stored = |&(at, cell): &PaintedCell| match layers.background {
            Background::ByFlag => Some((at, with_flag(table, cell)?)),
            Background::Default => {
                (cell[1] == table.default_background(cell[0])).then_some((at, cell[0]))
            }
            Background::Drawn(_) => None,
        };
        if let Some(stored) = painted.iter().map(stored).collect::<Option<Vec<_>>>() {
            stored.into_iter().for_each(|(at, index)| front[at] = index);
            return files.change(edit, &layers.foreground, &front);
        }

        front.iter_mut().for_each(|index| *index &= layers.index_mask());
        let drawn = layers.drawn().filter(|drawn| drawn.picture.size() == layers.size());
        let mut back = match drawn {
            Some(drawn) => drawn.picture.indices().to_vec(),
            None => cells(&map).map(|[_, behind]| behind).collect(),
        };
        painted.into_iter().for_each(|(at, cell)| [front[at], back[at]] = cell);
        let (front_file, back_file) = self.layer_files(layers)?;
        let edit = match front_file == layers.file() {
            true => edit,
            false => edit.rename(layers.file(), &front_file),
        };
        let edit = edit.write(front_file, files.changed(&layers.foreground, &front)?);
        match drawn {
            Some(drawn) => files.change(edit, drawn, &back),
            None => Ok(edit.write(back_file, files.changed(&layers.foreground, &back)?)),
        }
    }

    /// Makes `map` its bitmap, which the game prefers to `Landscape.txt` and the sine terrain.
    ///
    /// Fails if its game has no form for the map.
    pub fn store_map(
        &self,
        vfs: &Vfs,
        table: &MaterialTable,
        palette: &Palette,
        map: &Map,
    ) -> Result<Edit, Diagnostic> {
        let files = Files { vfs, palette, size: [map.width(), map.height()] };
        let old = self.layers.iter().flat_map(Layers::layers);
        let edit = Edit::new("Turn the map into a bitmap");
        let edit = old.fold(edit, |edit, (layer, _)| edit.delete(&layer.file));
        let layers: Vec<(&str, Vec<u8>)> = if self.is_legacy {
            let flagged = cells(map).map(|[front, back]| {
                with_flag(
                    table,
                    [front, if back == 0 { 0 } else { table.default_background(front) }],
                )
            });
            vec![("Map.bmp", flagged.collect::<Option<_>>().ok_or_else(|| self.index_too_high())?)]
        } else {
            let (front, back) = cells(map).map(Into::into).unzip();
            vec![("MapFg.bmp", front), ("MapBg.bmp", back)]
        };
        layers.into_iter().try_fold(edit, |edit, (name, indices)| {
            files.create(edit, self.path.join(name), &indices)
        })
    }

    fn painted_cell(
        &self,
        layers: &Layers,
        map: &Map,
        table: &MaterialTable,
        MapStroke { layer, index, .. }: MapStroke,
        [x, y]: [i32; 2],
    ) -> PaintedCell {
        let at = y as usize * map.width() as usize + x as usize;
        let front = layers.foreground.picture.indices()[at] & layers.index_mask();
        let (back, usual) = (map.cell(x, y)[1], table.default_background(index));
        let is_derived = match layers.background {
            Background::ByFlag => back != 0,
            Background::Default => true,
            Background::Drawn(_) => false,
        };
        let cell = match layer {
            Layer::Foreground if usual == index || is_derived => [index, usual],
            Layer::Foreground => [index, back],
            // LegacyClonk only knows whether a cell lies underground.
            Layer::Background if self.is_legacy && index != 0 => {
                [front, table.default_background(front)]
            }
            Layer::Background => [front, index],
        };
        (at, cell)
    }

    /// Where foreground and background go once the background needs a file.
    fn layer_files(&self, layers: &Layers) -> Result<(PathBuf, PathBuf), Diagnostic> {
        let file = layers.file();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let named = |stem: String| {
            file.with_file_name(stem).with_extension(file.extension().unwrap_or_default())
        };
        let base = stem.to_ascii_lowercase().ends_with("fg").then(|| &stem[..stem.len() - 2]);
        match (layers.drawn(), base) {
            (Some(drawn), _) => Ok((file.to_owned(), drawn.file.clone())),
            (None, Some(base)) => Ok((file.to_owned(), named(format!("{base}Bg")))),
            (None, None) if self.is_legacy => Err(self.index_too_high()),
            (None, None) if self.is_bare_map() => Err(Diagnostic::new(
                &MAP_NOT_STORABLE,
                file,
                "this map has no background of its own",
            )
            .remedy(format!("to give it one, call it `{stem}Fg`, in the scene too"))),
            (None, None) => Ok((named(format!("{stem}Fg")), named(format!("{stem}Bg")))),
        }
    }

    fn index_too_high(&self) -> Diagnostic {
        Diagnostic::new(&MAP_NOT_STORABLE, &self.path, "LegacyClonk's maps hold indices below 128")
            .remedy("give this material a lower one in TexMap.txt")
    }
}

fn cells(map: &Map) -> impl Iterator<Item = [u8; 2]> {
    let (width, height) = (map.width() as i32, map.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| map.cell(x, y)))
}

/// The cell as a `Map.bmp` stores it, if it can.
fn with_flag(table: &MaterialTable, [front, back]: [u8; 2]) -> Option<u8> {
    match back {
        _ if front >= UNDERGROUND => None,
        0 => Some(front),
        _ => (back == table.default_background(front)).then_some(front | UNDERGROUND),
    }
}

/// Encodes the bitmaps of one map.
struct Files<'a> {
    vfs: &'a Vfs,
    palette: &'a Palette,
    size: [u32; 2],
}

impl Files<'_> {
    /// The bytes of the layer's file with other pixels.
    fn changed(&self, layer: &LayerFile, indices: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        replace_indices(&self.vfs.read(&layer.file)?, self.size, indices, self.palette)
            .map_err(|cause| unencodable(&layer.file, &cause))
    }

    fn change(&self, edit: Edit, layer: &LayerFile, indices: &[u8]) -> Result<Edit, Diagnostic> {
        Ok(edit.write(&layer.file, self.changed(layer, indices)?))
    }

    fn create(&self, edit: Edit, file: PathBuf, indices: &[u8]) -> Result<Edit, Diagnostic> {
        let bytes = encode_indexed_bmp(self.size, indices, self.palette);
        let bytes = bytes.map_err(|cause| unencodable(&file, &cause))?;
        Ok(edit.create(file, bytes))
    }
}

fn unencodable(file: &Path, cause: &PictureError) -> Diagnostic {
    Diagnostic::new(&MAP_NOT_STORABLE, file, cause.to_string()).remedy("make the map smaller")
}
