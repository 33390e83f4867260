//! The keys of `Scenario.txt` that concern the landscape, and their effect on it.

use std::path::Path;

use erdwerk_fields::{Field, FieldValue, Kind, NameKind, record};
use erdwerk_landscape::zoom::Map;
use erdwerk_landscape::{Edge, Gusts, Landscape, Seasons};
use erdwerk_mapgen::Terrain;
use erdwerk_ocm::{IniSettings, read_ini_settings};
use erdwerk_paint::Sky;
use erdwerk_source::Diagnostic;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::codes::BAD_SETTING;

/// The names in these settings are those of sky pictures and materials, which are looked up later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture;

impl NameKind for Picture {
    type Extra = ();
    const NO_EXTRA: () = ();

    fn describe(self) -> String {
        "a picture".into()
    }
}

const LANDSCAPE: Field<Picture> = Field::group("Landscape");
const WEATHER: Field<Picture> = Field::group("Weather");
const GAME: Field<Picture> = Field::group("Game");
const NUMBER: Kind<Picture> = Kind::integer(i32::MIN as i64, i32::MAX as i64);
/// Base, spread, minimum and maximum.
const RANGED: Kind<Picture> = Kind::Integers { len: 4, min: i32::MIN as i64, max: i32::MAX as i64 };
const LEGACY_MAP_ZOOM: [i32; 4] = [10, 0, 5, 15];

/// A list reads names with `-` and `=` in them whole.
const NAMES: Kind<Picture> = Kind::List(&Kind::Name(Picture));

/// Keys that serve objects, scripts or scrolling.
#[rustfmt::skip]
const UNUSED_KEYS: [&str; 12] = [
    "KeepMapCreator", "Vegetation", "VegetationLevel", "InEarth", "InEarthLevel", "SkyScrollMode",
    "Secret", "NoGamma", "NoSky", "Rain", "Lightning", "Player/Material",
];
/// Ranged keys of generators. Scenarios with a bitmap often carry them along, and the game raises
/// the maximum of the first two, so their bounds draw no warning.
const GENERATOR_KEYS: [&str; 7] =
    ["MapWidth", "MapHeight", "Amplitude", "Phase", "Period", "Random", "LiquidLevel"];

record! {
    #[derive(Clone, Debug)]
    pub(super) struct Settings: Picture {
        /// Pixels for each side of a map cell.
        map_zoom as "MapZoom": [i32; 4] = Terrain::default().zoom => LANDSCAPE.of(RANGED),
        /// The bitmap is the landscape.
        pub is_exact as "ExactLandscape": bool = false => LANDSCAPE.of(Kind::Flag),
        /// All cells are plain squares.
        pub has_flat_chunks as "FlatChunkShapes": bool = false => LANDSCAPE.of(Kind::Flag),
        /// 0 is closed, 2 open where the background is sky, and any other number open.
        top_open as "TopOpen": i32 = 1 => LANDSCAPE.of(NUMBER),
        /// Like `TopOpen`.
        bottom_open as "BottomOpen": i32 = 0 => LANDSCAPE.of(NUMBER),
        /// Sides are open: 0 by `LeftOpen` and `RightOpen`, 2 where the background is sky, else where both layers are.
        scan_sides as "AutoScanSideOpen": i32 = 1 => LANDSCAPE.of(NUMBER),
        /// The left side is open down to this height.
        left_open as "LeftOpen": i32 = 0 => LANDSCAPE.of(NUMBER),
        /// The right side is open down to this height.
        right_open as "RightOpen": i32 = 0 => LANDSCAPE.of(NUMBER),
        /// In percent.
        gravity as "Gravity": [i32; 4] = [100, 0, 10, 200] => LANDSCAPE.of(RANGED),
        /// Nothing freezes or melts.
        no_scan as "NoScan": bool = false => LANDSCAPE.of(Kind::Flag),
        /// Texels for each pixel.
        material_zoom as "MaterialZoom": i32 = 4 => LANDSCAPE.of(NUMBER),
        /// Pictures, of which the seed picks one.
        pub sky_names as "Sky": Vec<String> = Vec::new() => LANDSCAPE.of(NAMES),
        /// Red, green and blue at the top, then at the bottom.
        sky_fade as "SkyFade": [i32; 6] = [0; 6] => LANDSCAPE.of(Kind::Integers { len: 6, min: 0, max: 255 }),
        /// See [`Terrain::width`].
        width as "MapWidth": [i32; 4] = Terrain::default().width => LANDSCAPE.of(RANGED),
        /// See [`Terrain::height`].
        height as "MapHeight": [i32; 4] = Terrain::default().height => LANDSCAPE.of(RANGED),
        /// See [`Terrain::amplitude`].
        amplitude as "Amplitude": [i32; 4] = Terrain::default().amplitude => LANDSCAPE.of(RANGED),
        /// See [`Terrain::phase`].
        phase as "Phase": [i32; 4] = Terrain::default().phase => LANDSCAPE.of(RANGED),
        /// See [`Terrain::period`].
        period as "Period": [i32; 4] = Terrain::default().period => LANDSCAPE.of(RANGED),
        /// See [`Terrain::roughness`].
        roughness as "Random": [i32; 4] = Terrain::default().roughness => LANDSCAPE.of(RANGED),
        /// See [`Terrain::liquid_level`].
        liquid_level as "LiquidLevel": [i32; 4] = Terrain::default().liquid_level => LANDSCAPE.of(RANGED),
        /// See [`Terrain::grows_with_players`].
        player_extend as "MapPlayerExtend": i32 = 0 => LANDSCAPE.of(NUMBER),
        /// See [`Terrain::ground`].
        ground as "Material": Vec<String> = Vec::new() => LANDSCAPE.of(NAMES),
        /// See [`Terrain::liquid`].
        liquid as "Liquid": Vec<String> = Vec::new() => LANDSCAPE.of(NAMES),
        /// Each a material, `=` and a count.
        layers as "Layers": Vec<String> = Vec::new() => LANDSCAPE.of(NAMES),
        /// The mean temperature is 50 minus this.
        climate as "Climate": [i32; 4] = [50, 10, 0, 100] => WEATHER.of(RANGED),
        /// 0 is midwinter and 50 midsummer.
        season as "StartSeason": [i32; 4] = [50, 50, 0, 100] => WEATHER.of(RANGED),
        /// 0 stops the seasons.
        year_speed as "YearSpeed": [i32; 4] = [50, 0, 0, 100] => WEATHER.of(RANGED),
        /// It is drawn again every 1000 frames.
        wind as "Wind": [i32; 4] = [0, 70, -100, 100] => WEATHER.of(RANGED),
        /// An inserted pixel lifts what it displaces.
        insert_thrust as "LandscapeInsertThrust": bool = true => GAME.of(Kind::Flag),
        /// An inserted pixel seeks room along the outline of its body.
        push_pull as "LandscapePushPull": bool = false => GAME.of(Kind::Flag),
    }
}

/// A ranged value without a negative spread, and with its maximum not below its minimum.
fn in_order([base, spread, min, max]: [i32; 4]) -> [i32; 4] {
    [base, spread.max(0), min, max.max(min)]
}

/// What the run with `seed` draws for the ranged value of `key`.
fn draw(key: &str, ranged: [i32; 4], seed: u64) -> i32 {
    let [base, spread, min, max] = in_order(ranged).map(i64::from);
    let offset = (xxh3_64_with_seed(key.as_bytes(), seed) >> 1) as i64 % (2 * spread + 1) - spread;
    (base + offset).clamp(min, max) as i32
}

/// The cause and remedy if no draw of a ranged value lies within its own bounds.
fn out_of_bounds(key: &str, ranged: [i32; 4]) -> Option<(String, String)> {
    let [base, spread, min, max] = in_order(ranged);
    (base.saturating_sub(spread) > max || base.saturating_add(spread) < min).then(|| {
        let (drawn, low, high) = (draw(key, ranged, 0), min.min(base), max.max(base));
        (
            format!("{base} lies outside {min} to {max}, so it counts as {drawn}"),
            format!("widen the range: `{key}={base},{spread},{low},{high}`"),
        )
    })
}

impl Settings {
    /// The settings, warnings about them, and a blank one at the line of `ExactLandscape`.
    pub(crate) fn read(
        file: &Path,
        text: &str,
        is_legacy: bool,
    ) -> (Self, Vec<Diagnostic>, Option<Diagnostic>) {
        let mut fields = Self::FIELDS.to_vec();
        if is_legacy {
            let default = || FieldValue::<Picture>::to_value(&LEGACY_MAP_ZOOM);
            fields[0] = fields[0].declared(fields[0].name, fields[0].help, Some(default));
        }
        let IniSettings { values, spans, mut warnings, .. } =
            read_ini_settings(file, text, &fields, &UNUSED_KEYS, &BAD_SETTING);
        let exact_line = spans.get("ExactLandscape").cloned();
        let exact_line =
            exact_line.map(|span| Diagnostic::new(&BAD_SETTING, file, "").at(text, span));
        let bounded = spans.into_iter().filter(|(key, _)| !GENERATOR_KEYS.contains(key));
        warnings.extend(bounded.filter_map(|(key, span)| {
            let (cause, remedy) =
                out_of_bounds(key, FieldValue::<Picture>::from_value(&values[key])?)?;
            Some(Diagnostic::new(&BAD_SETTING, file, cause).at(text, span).remedy(remedy))
        }));
        warnings.sort_by_key(|warning| warning.line);
        (Self::from_value(&values).unwrap_or_default(), warnings, exact_line)
    }

    pub(crate) fn zoom(&self, seed: u64) -> u32 {
        draw("MapZoom", self.map_zoom, seed).max(1) as u32
    }

    /// The highest zoom that a seed can draw.
    pub(crate) fn largest_zoom(&self) -> u32 {
        let [base, spread, min, max] = in_order(self.map_zoom);
        base.saturating_add(spread).clamp(min, max).max(1) as u32
    }

    pub(crate) fn terrain(&self) -> Terrain {
        let mut terrain = Terrain::default();
        (terrain.width, terrain.height, terrain.zoom) = (self.width, self.height, self.map_zoom);
        (terrain.amplitude, terrain.phase, terrain.period) =
            (self.amplitude, self.phase, self.period);
        (terrain.roughness, terrain.liquid_level) = (self.roughness, self.liquid_level);
        terrain.grows_with_players = self.player_extend != 0;
        terrain.ground = self.ground.first().cloned().unwrap_or(terrain.ground);
        terrain.liquid = self.liquid.first().cloned().unwrap_or(terrain.liquid);
        let layers = self.layers.iter().filter_map(|layer| layer.split_once('='));
        terrain.layers =
            layers.map(|(name, count)| (name.to_owned(), count.parse().unwrap_or(0))).collect();
        terrain
    }

    pub(crate) fn material_zoom(&self) -> u32 {
        self.material_zoom.max(1) as u32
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
        rules.gravity = draw("Gravity", self.gravity, seed);
        rules.no_scan = self.no_scan;
        rules.push_pull = self.push_pull;
        rules.insert_thrust = self.insert_thrust;
        landscape.set_rules(rules);

        let seasons = Seasons::new(
            draw("Climate", self.climate, seed),
            draw("StartSeason", self.season, seed),
            draw("YearSpeed", self.year_speed, seed),
        );
        let [_, _, first, last] = in_order(self.season);
        landscape.set_seasons(Some(seasons.cycle(first, last)));
        let [base, spread, min, max] = in_order(self.wind);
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
            [(Edge::Left, self.left_open, 0), (Edge::Right, self.right_open, right)]
        {
            landscape.set_border(edge, |y| match self.scan_sides {
                0 => y < height,
                2 => map.cell(column, y / zoom)[1] == 0,
                _ => map.cell(column, y / zoom) == [0, 0],
            });
        }
    }
}
