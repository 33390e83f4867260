//! Scenarios and single maps become the landscape that the game would start with.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use erdwerk_landscape::Landscape;
use erdwerk_ocm::MaterialSet;
use erdwerk_paint::{Painter, RgbaImage, Sky, Style, Textures};
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::{Diagnostic, Text, Vfs};
use image::{DynamicImage, GrayImage, ImageFormat};

const SCENARIO: &str = "/game/Levels.ocf/Test.ocs";
const TUNNEL: u8 = 10;
const EARTH: u8 = 30;

/// A game in memory, with one scenario.
struct Game(Vfs);

impl Game {
    fn new(settings: impl AsRef<[u8]>) -> Self {
        let game = Self(Vfs::new());
        game.add("/game/Material.ocg/TexMap.txt", "10=Tunnel-t\n30=Earth-t\n200=Earth-u\n");
        for (name, density) in [("Tunnel", 0), ("Earth", 50), ("Vehicle", 100)] {
            let text = format!("[Material]\nName={name}\nDensity={density}\n");
            game.add(&format!("/game/Material.ocg/{name}.ocm"), text);
        }
        game.picture("/game/Material.ocg/t.png", RgbaImage::new(128, 128));
        game.picture("/game/Material.ocg/u.png", RgbaImage::new(128, 128));
        game.add("Scenario.txt", settings);
        game
    }

    /// With a `Map.bmp` of sky, earth before sky, and earth underground, from the top down.
    fn with_map(settings: impl AsRef<[u8]>) -> Self {
        let game = Self::new(settings);
        game.map("Map.bmp", [0, EARTH, EARTH + 128]);
        game
    }

    /// `name` starts from the scenario.
    fn add(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.0.insert(Path::new(SCENARIO).join(name), bytes.as_ref().to_vec());
    }

    fn picture(&self, name: &str, picture: impl Into<DynamicImage>) {
        let mut bytes = Cursor::new(Vec::new());
        picture.into().write_to(&mut bytes, ImageFormat::from_path(name).unwrap()).unwrap();
        self.add(name, bytes.into_inner());
    }

    /// 20 by 30 cells in three bands.
    fn map(&self, name: &str, bands: [u8; 3]) {
        self.picture(name, GrayImage::from_fn(20, 30, |_, y| [bands[y as usize / 10]].into()));
    }

    fn materials(&self) -> MaterialSet {
        MaterialSet::for_scenario(&self.0, SCENARIO.as_ref(), &[])
    }

    fn start(&self, seed: u64) -> Result<(Landscape, Vec<Diagnostic>), Diagnostic> {
        let scenario = Scenario::load(&self.0, SCENARIO.as_ref())?;
        let (landscape, warnings) = scenario.landscape(&self.0, &self.materials(), seed)?;
        Ok((landscape, [scenario.warnings(), &warnings].concat()))
    }

    fn landscape(&self) -> Landscape {
        self.start(1).unwrap().0
    }

    fn style(&self) -> (Style, Vec<Diagnostic>) {
        Scenario::load(&self.0, SCENARIO.as_ref()).unwrap().style(&self.0, &self.materials(), 1)
    }
}

/// The middle of each band.
fn band_heights(landscape: &Landscape) -> [i32; 3] {
    [1, 3, 5].map(|sixths| landscape.height() as i32 * sixths / 6)
}

fn bands(landscape: &Landscape) -> [[u8; 2]; 3] {
    band_heights(landscape).map(|y| [landscape.index_at(5, y), landscape.background_at(5, y)])
}

#[test]
fn the_top_bit_of_map_bmp_means_underground() {
    let (landscape, warnings) = Game::with_map("[Head]\nTitle=Test").start(1).unwrap();
    assert_eq!((landscape.width(), landscape.height()), (160, 240));
    assert_eq!(bands(&landscape), [[0, 0], [EARTH, 0], [EARTH, TUNNEL]]);
    assert_eq!(warnings, []);
}

#[test]
fn map_fg_has_whole_indices_and_a_default_or_drawn_background() {
    let game = Game::new("[Head]\nTitle=Test");
    game.map("mapfg.BMP", [0, TUNNEL, 200]);
    assert_eq!(bands(&game.landscape()), [[0, 0], [TUNNEL, TUNNEL], [200, TUNNEL]]);
    game.map("MapBg.bmp", [TUNNEL, 0, EARTH]);
    assert_eq!(bands(&game.landscape()), [[0, TUNNEL], [TUNNEL, 0], [200, EARTH]]);
}

#[test]
fn an_exact_landscape_is_not_zoomed() {
    let game = Game::with_map("[Landscape]\nExactLandscape=1\nMapZoom=10");
    assert_eq!(game.start(1).err().unwrap().code, "no-bitmap-map");
    game.map("LandscapeFg.bmp", [0, 0, 200]);
    assert_eq!(bands(&game.landscape())[2], [200, TUNNEL]);
    game.map("Landscape.bmp", [EARTH + 128, 0, 0]);
    let landscape = game.landscape();
    assert_eq!((landscape.width(), bands(&landscape)[0]), (20, [EARTH, TUNNEL]));
}

#[test]
fn a_single_indexed_png_is_a_start_too() {
    let game = Game::new("[Head]\nTitle=Test");
    game.map("/game/hill.png", [0, TUNNEL, 200]);
    let map = Scenario::load(&game.0, "/game/hill.png".as_ref()).unwrap();
    let start = |map: Scenario| map.landscape(&game.0, &game.materials(), 1).unwrap().0;
    assert!(map.is_bare_map());
    assert_eq!(start(map.clone()).height(), 30);
    let zoomed = start(map.with_zoom(6));
    assert_eq!((zoomed.height(), bands(&zoomed)[2]), (180, [200, TUNNEL]));
}

#[test]
fn borders_open_as_the_keys_say() {
    // Above, below, and to the left of each band.
    let open = |keys: &str| {
        let game = Game::new(format!("[Landscape]\n{keys}"));
        game.map("Map.bmp", [if keys.contains("Open=2\n") { EARTH + 128 } else { 0 }, EARTH, 0]);
        let landscape = game.landscape();
        let [upper, middle, lower] = band_heights(&landscape).map(|y| [-1, y]);
        [[5, -1], [5, 240], upper, middle, lower].map(|[x, y]| u8::from(!landscape.is_solid(x, y)))
    };
    assert_eq!(open(""), [1, 0, 1, 0, 1]);
    assert_eq!(open("TopOpen=0\nBottomOpen=1"), [0, 1, 1, 0, 1]);
    assert_eq!(open("TopOpen=2\nBottomOpen=2\nAutoScanSideOpen=2"), [0, 1, 0, 1, 1]);
    assert_eq!(open("AutoScanSideOpen=0\nLeftOpen=130\nRightOpen=0"), [1, 0, 1, 1, 0]);
}

#[test]
fn rules_and_weather_reach_the_landscape() {
    let landscape = Game::with_map(
        "[Game]\nLandscapePushPull=true\nLandscapeInsertThrust=0\n\
         [Landscape]\nGravity=40\nNoScan=1\n[Weather]\nClimate=80,0\nWind=-30,0",
    )
    .landscape();
    let rules = landscape.rules();
    assert_eq!(
        (rules.gravity, rules.no_scan, rules.push_pull, rules.insert_thrust),
        (40, true, true, false)
    );
    assert_eq!((landscape.temperature(), landscape.wind()), (-30, -30));
}

#[test]
fn a_spread_is_drawn_from_the_seed_within_its_bounds() {
    let game = Game::with_map("[Landscape]\nMapZoom=8,2,7,15");
    let zooms: std::collections::BTreeSet<_> =
        (0..30).map(|seed| game.start(seed).unwrap().0.width() / 20).collect();
    assert_eq!(Vec::from_iter(zooms), [7, 8, 9, 10]);
}

#[test]
fn settings_are_read_however_they_were_typed_or_saved() {
    let utf16: Vec<u8> =
        "\u{feff}[Landscape]\r\nMapZoom=6".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let engine_agrees: [&[u8]; 5] = [
        b"\xef\xbb\xbf[Landscape]\rMapZoom=6\r",
        b"My \xfcber level\n\n  [Landscape] ; ground\n\tMapZoom= 6 , 0 // small\n",
        b"[Landscape]\n;MapZoom=9\n#MapZoom=9\nMapZoom=6 ; six",
        b"[Head]\nTitle=x\n[Landscape]\nMapWidth=9\nMapZoom=6,,,\n",
        &utf16,
    ];
    let engine_differs: [&[u8]; 4] = [
        b"[Landscape]\nMapZoom = 6",
        b"[LANDSCAPE]\nmapzoom=6",
        b"[Landscape]\nMapZoom=6.5",
        b"[Landscape]\nMapZoom=6\nMapZoom=7",
    ];
    for (texts, warning_count) in [(&engine_agrees[..], 0), (&engine_differs[..], 1)] {
        for text in texts {
            let (landscape, warnings) = Game::with_map(text).start(1).unwrap();
            assert_eq!(
                (landscape.width(), warnings.len()),
                (120, warning_count),
                "{}",
                &*Text::decode(text)
            );
        }
    }
}

#[test]
fn suspicious_settings_are_reported_at_their_line() {
    let text = "[Landscape]\nMapZoom=20\nGravity=high\nBotomOpen=1\nNoScan=yes\nWind=5\nTopOpen=99999999999";
    let warnings = Game::with_map(text).start(1).unwrap().1;
    let found: Vec<_> =
        warnings.iter().map(|w| (w.line.unwrap(), w.remedy.as_deref().unwrap())).collect();
    let expected = [
        (2, "widen the range: `MapZoom=20,0,1,20`"),
        (3, "write digits only"),
        (4, "did you mean `BottomOpen`?"),
        (5, "write 1 or 0"),
        (6, "move it under `[Weather]`"),
        (7, "write digits only"),
    ];
    assert_eq!(found, expected);
    assert!(Game::with_map("").start(1).unwrap().1[0].message.contains("sets nothing"));
}

#[test]
fn the_items_that_a_player_starts_with_are_no_misplaced_key() {
    let warnings = |section| {
        Game::with_map(format!("[{section}]\nMaterial=FLAG=1;LOAM=4;")).start(1).unwrap().1.len()
    };
    assert_eq!(["Player1", "Player4", "Weather"].map(warnings), [0, 0, 1]);
}

#[test]
fn extreme_settings_start_and_step() {
    for value in [i32::MIN, i32::MAX] {
        let all = |keys: [&str; 4]| {
            keys.map(|key| format!("{key}={value},{value},{},{}\n", i32::MIN, i32::MAX)).concat()
        };
        let landscape = all(["Gravity", "LeftOpen", "SkyFade", "MaterialZoom"]);
        let weather = all(["Climate", "StartSeason", "YearSpeed", "Wind"]);
        let mut landscape =
            Game::with_map(format!("[Landscape]\n{landscape}[Weather]\n{weather}")).landscape();
        (0..80).for_each(|_| landscape.step());
        assert!((-100..=100).contains(&landscape.temperature()));
    }
}

#[test]
fn maps_that_cannot_be_used_are_refused_with_the_cause() {
    let refusal = |game: &Game| game.start(1).err().unwrap().message.clone();
    let game = Game::new("[Landscape]\nMapZoom=9999,0,1,9999");
    game.map("MapFg.bmp", [0; 3]);
    assert!(refusal(&game).contains("cannot be zoomed by 9999"));
    assert_eq!(
        Scenario::load(&game.0, "/game/Levels.ocf".as_ref()).unwrap_err().code,
        "not-a-scenario"
    );
}

#[test]
fn an_unknown_index_leaves_a_hole_and_says_where() {
    let game = Game::new("[Head]\nTitle=Test");
    game.map("Map.bmp", [0, 77 + 128, EARTH]);
    let (landscape, warnings) = game.start(1).unwrap();
    assert_eq!(bands(&landscape)[1], [0, 0]);
    assert_eq!(warnings[0].message, "the TexMap has no entry for index 77 (first at x 0, y 10)");
}

#[test]
fn a_shape_texture_adds_stones_unless_chunks_are_flat_or_it_does_not_fit() {
    let earth_above_its_band = |settings: &str, side: u32| {
        let game = Game::with_map(settings);
        game.picture(
            "/game/Material.ocg/t_Shape.png",
            RgbaImage::from_pixel(side, side, [9; 4].into()),
        );
        let (landscape, warnings) = game.start(1).unwrap();
        (landscape.index_at(50, 97) == EARTH, warnings.iter().map(|w| w.code).collect::<Vec<_>>())
    };
    assert_eq!(earth_above_its_band("[Landscape]\nMapZoom=10", 64), (true, vec![]));
    assert_eq!(
        earth_above_its_band("[Landscape]\nMapZoom=10\nFlatChunkShapes=1", 64),
        (false, vec![])
    );
    assert_eq!(
        earth_above_its_band("[Landscape]\nMapZoom=10", 40),
        (false, vec!["bad-shape-texture"])
    );
}

#[test]
fn the_sky_is_the_scenarios_own_then_a_listed_one_then_a_fade() {
    let game = Game::with_map("[Landscape]\nSky=Other;Clouds\nSkyFade=1,2,3,4,5,6\nMaterialZoom=2");
    let (style, warnings) = game.style();
    assert_eq!(
        (style.sky, style.material_zoom),
        (Sky::Fade { top: [1, 2, 3], bottom: [4, 5, 6] }, 2)
    );
    assert_eq!(warnings[0].code, "sky-not-found");
    for (file, width) in [("/game/Graphics.ocg/Clouds.png", 1), ("clouds.png", 2), ("Sky.png", 3)] {
        game.picture(file, RgbaImage::new(width, 1));
        assert_eq!(game.style().0.sky, Sky::Picture(RgbaImage::new(width, 1).into()));
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn every_shipped_scenario_loads_from_its_pack_and_is_drawn() {
    let game = testkit::openclonk();
    let (vfs, mut textures) = (Vfs::new(), Textures::default());
    let named = |folder: &Path, suffix: &str| -> Vec<PathBuf> {
        let entries = vfs.list(folder).unwrap().into_iter();
        entries.filter(|entry| entry.name.ends_with(suffix)).map(|entry| entry.path).collect()
    };
    let (mut drawn, mut generated, mut codes) = (0, 0, Vec::new());
    for path in named(&game, ".ocf").iter().flat_map(|folder| named(folder, ".ocs")) {
        let scenario = Scenario::load(&vfs, &path).unwrap();
        let materials = MaterialSet::for_scenario(&vfs, &path, &[]);
        let (landscape, about_map) = scenario.landscape(&vfs, &materials, 1).unwrap();
        let (style, about_sky) = scenario.style(&vfs, &materials, 1);
        let warnings =
            [scenario.warnings(), &about_map, &about_sky, &textures.load(&vfs, &materials)]
                .concat();
        codes.extend(warnings.iter().map(|warning| warning.code));

        // Their painting is no different, and two of them start as pure sky.
        if scenario.generator().is_some() {
            generated += 1;
            continue;
        }
        let painter = || Painter::new(textures.clone(), style.clone());
        let picture = painter().picture(&landscape);
        let empty =
            Landscape::new(materials.table().clone(), landscape.width(), landscape.height());
        let sky = painter().picture(&empty.unwrap());
        let samples = picture
            .enumerate_pixels()
            .step_by(97)
            .filter(|&(x, y, _)| landscape.is_solid(x as i32, y as i32));
        let hides_sky: Vec<_> = samples.map(|(x, y, pixel)| pixel != sky.get_pixel(x, y)).collect();
        let shown = hides_sky.iter().filter(|&&hides| hides).count();
        assert!(shown > 50 && shown * 100 > hides_sky.len() * 95, "{}", path.display());
        drawn += 1;
    }
    assert_eq!((drawn, generated), (31, 27));
    // FrostySummit's `Climate` and `StartSeason` lie outside their own ranges.
    assert_eq!(codes, ["scenario-setting"; 2]);
}
