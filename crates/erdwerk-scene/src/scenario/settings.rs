//! The keys of `Scenario.txt` that concern the landscape, and their effect on it.

use std::path::Path;

use erdwerk_landscape::zoom::Map;
use erdwerk_landscape::{Edge, Gusts, Landscape, Seasons};
use erdwerk_paint::Sky;
use erdwerk_source::Diagnostic;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::reader::{Key, Reader};

const LANDSCAPE: &str = "Landscape";
const WEATHER: &str = "Weather";
const GAME: &str = "Game";

/// Keys of those sections that serve map generators, objects or scrolling.
#[rustfmt::skip]
const UNUSED_KEYS: [&str; 22] = [
    "MapWidth", "MapHeight", "MapPlayerExtend", "Amplitude", "Phase", "Period", "Random",
    "Material", "Liquid", "LiquidLevel", "Layers", "KeepMapCreator", "Vegetation",
    "VegetationLevel", "InEarth", "InEarthLevel", "SkyScrollMode", "Secret", "NoGamma", "NoSky",
    "Rain", "Lightning",
];

/// A value that each run draws anew.
#[derive(Clone, Copy, Debug)]
struct Ranged {
    key: &'static str,
    base: i32,
    spread: i32,
    min: i32,
    max: i32,
}

impl Ranged {
    fn read(reader: &mut Reader, key: Key, default: [i32; 4]) -> Self {
        let [base, spread, min, max] = reader.numbers(key, default);
        let ranged = Self { key: key.1, base, spread: spread.max(0), min, max: max.max(min) };
        if base.saturating_sub(ranged.spread) > ranged.max
            || base.saturating_add(ranged.spread) < min
        {
            let message =
                format!("{base} lies outside {min} to {max}, so it counts as {}", ranged.draw(0));
            let remedy = format!(
                "widen the range: `{}={base},{spread},{},{}`",
                key.1,
                min.min(base),
                max.max(base)
            );
            reader.doubt(key, message, remedy);
        }
        ranged
    }

    fn draw(self, seed: u64) -> i32 {
        let spread = i64::from(self.spread);
        let offset =
            (xxh3_64_with_seed(self.key.as_bytes(), seed) >> 1) as i64 % (2 * spread + 1) - spread;
        (i64::from(self.base) + offset).clamp(self.min.into(), self.max.into()) as i32
    }
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub is_exact: bool,
    pub has_flat_chunks: bool,
    pub material_zoom: u32,
    pub sky_names: Vec<String>,
    sky_fade: [i32; 6],
    map_zoom: Ranged,
    /// 0 closed, 2 open before sky, else open.
    top_open: i32,
    bottom_open: i32,
    /// 0 by `open_heights`, 2 open before sky, else open where both layers are sky.
    scan_sides: i32,
    open_heights: [i32; 2],
    gravity: Ranged,
    no_scan: bool,
    push_pull: bool,
    insert_thrust: bool,
    climate: Ranged,
    season: Ranged,
    year_speed: Ranged,
    wind: Ranged,
}

impl Settings {
    pub(crate) fn read(file: &Path, text: &str, is_legacy: bool) -> (Self, Vec<Diagnostic>) {
        let mut reader = Reader::new(file, text);
        let default_zoom = if is_legacy { [10, 0, 5, 15] } else { [8, 0, 1, 15] };
        let skies = reader.text((LANDSCAPE, "Sky")).unwrap_or_default();
        // Between names `;` separates, but after a blank it starts a comment.
        let skies = skies.split(" ;").take(1).flat_map(|list| list.split([',', ';', ' ', '\t']));
        let settings = Self {
            is_exact: reader.flag((LANDSCAPE, "ExactLandscape"), false),
            has_flat_chunks: reader.flag((LANDSCAPE, "FlatChunkShapes"), false),
            material_zoom: reader.number((LANDSCAPE, "MaterialZoom"), 4).max(1) as u32,
            sky_names: skies.filter(|name| !name.is_empty()).map(str::to_owned).collect(),
            sky_fade: reader.numbers((LANDSCAPE, "SkyFade"), [0; 6]),
            map_zoom: Ranged::read(&mut reader, (LANDSCAPE, "MapZoom"), default_zoom),
            top_open: reader.number((LANDSCAPE, "TopOpen"), 1),
            bottom_open: reader.number((LANDSCAPE, "BottomOpen"), 0),
            scan_sides: reader.number((LANDSCAPE, "AutoScanSideOpen"), 1),
            open_heights: ["LeftOpen", "RightOpen"].map(|key| reader.number((LANDSCAPE, key), 0)),
            gravity: Ranged::read(&mut reader, (LANDSCAPE, "Gravity"), [100, 0, 10, 200]),
            no_scan: reader.flag((LANDSCAPE, "NoScan"), false),
            push_pull: reader.flag((GAME, "LandscapePushPull"), false),
            insert_thrust: reader.flag((GAME, "LandscapeInsertThrust"), true),
            climate: Ranged::read(&mut reader, (WEATHER, "Climate"), [50, 10, 0, 100]),
            season: Ranged::read(&mut reader, (WEATHER, "StartSeason"), [50, 50, 0, 100]),
            year_speed: Ranged::read(&mut reader, (WEATHER, "YearSpeed"), [50, 0, 0, 100]),
            wind: Ranged::read(&mut reader, (WEATHER, "Wind"), [0, 70, -100, 100]),
        };
        (settings, reader.finish(&UNUSED_KEYS))
    }

    pub(crate) fn zoom(&self, seed: u64) -> u32 {
        self.map_zoom.draw(seed).max(1) as u32
    }

    /// The sky where there is no picture.
    pub(crate) fn fade(&self) -> Sky {
        match self.sky_fade.map(|channel| channel.clamp(0, 255) as u8) {
            [0, 0, 0, 0, 0, 0] => Sky::default(),
            [r0, g0, b0, r1, g1, b1] => Sky::Fade { top: [r0, g0, b0], bottom: [r1, g1, b1] },
        }
    }

    /// Sets the rules, weather and borders of the landscape that `map` was zoomed into.
    pub(crate) fn apply(&self, landscape: &mut Landscape, map: &Map, zoom: u32, seed: u64) {
        let mut rules = landscape.rules();
        rules.gravity = self.gravity.draw(seed);
        rules.no_scan = self.no_scan;
        rules.push_pull = self.push_pull;
        rules.insert_thrust = self.insert_thrust;
        landscape.set_rules(rules);

        let [climate, season, year_speed] =
            [self.climate, self.season, self.year_speed].map(|value| value.draw(seed));
        landscape.set_seasons(Some(
            Seasons::new(climate, season, year_speed).cycle(self.season.min, self.season.max),
        ));
        let Ranged { base, spread, min, max, .. } = self.wind;
        landscape.set_gusts(Some(Gusts::new(base, spread, min, max)));
        self.open_borders(landscape, map, zoom.max(1) as i32);
    }

    fn open_borders(&self, landscape: &mut Landscape, map: &Map, zoom: i32) {
        let (right, bottom) = (map.width() as i32 - 1, map.height() as i32 - 1);
        for (edge, mode, row) in
            [(Edge::Top, self.top_open, 0), (Edge::Bottom, self.bottom_open, bottom)]
        {
            landscape.set_border(edge, |x| match mode {
                0 => false,
                2 => map.cell(x / zoom, row)[1] == 0,
                _ => true,
            });
        }
        for (edge, height, column) in
            [(Edge::Left, self.open_heights[0], 0), (Edge::Right, self.open_heights[1], right)]
        {
            landscape.set_border(edge, |y| match self.scan_sides {
                0 => y < height,
                2 => map.cell(column, y / zoom)[1] == 0,
                _ => map.cell(column, y / zoom) == [0, 0],
            });
        }
    }
}
