//! A scenario for a landscape that comes from none.

use erdwerk_landscape::{Landscape, Layer};
use erdwerk_paint::{PictureError, Textures, encode_indexed_bmp, palette_colours};

use super::{Files, file};

/// The game pads a smaller landscape with sky.
const SMALLEST_SIDE: u32 = 100;

/// The files of a scenario that starts with exactly these pixels, and is open at the top only.
pub(super) fn files(landscape: &Landscape, title: &str) -> Result<Files, PictureError> {
    let [width, height] =
        [landscape.width(), landscape.height()].map(|side| side.max(SMALLEST_SIDE));
    // In this season the temperature is the climate's own, 50 less its number.
    let climate = 50 - landscape.temperature();
    let settings = format!(
        "[Head]\nTitle={title}\nVersion=8,0\n\n\
         [Definitions]\nDefinition1=Objects.ocd\n\n\
         [Game]\nFoWEnabled=0\n\n\
         [Player1]\nCrew=Clonk=1\n\n\
         [Landscape]\nMapWidth={width},0,{width},{width}\nMapHeight={height},0,{height},{height}\n\
         MapZoom=1,0,1,1\nAutoScanSideOpen=0\nTopOpen=1\nBottomOpen=0\n\n\
         [Weather]\nClimate={climate},0,{climate},{climate}\nStartSeason=25,0,25,25\n\
         YearSpeed=0,0,0,0\nWind=0,0,-100,100\n"
    );
    let mut files = vec![
        file("Scenario.txt", settings),
        file("Script.c", include_str!("player.c")),
        file("Map.c", "func InitializeMap(proplist map) { return true; }\n"),
    ];
    // The game gives a map ragged outlines at any zoom, but takes these pixel for pixel.
    for (name, layer) in
        [("DiffLandscape.bmp", Layer::Foreground), ("DiffLandscapeBkg.bmp", Layer::Background)]
    {
        let mut indices = vec![0; width as usize * height as usize];
        for (row, y) in indices.chunks_mut(width as usize).zip(0..landscape.height() as i32) {
            landscape.read_row(layer, 0, y, &mut row[..landscape.width() as usize]);
        }
        if indices.iter().any(|&index| index != 0) {
            let colours = palette_colours(landscape.table(), &Textures::default());
            files.push(file(name, encode_indexed_bmp([width, height], &indices, &colours)?));
        }
    }
    Ok(files)
}
