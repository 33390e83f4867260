//! Edits that make maps.

use std::path::Path;

use erdwerk_landscape::Layer;
use erdwerk_ocm::{Game, MaterialSet};
use erdwerk_paint::{IndexedPicture, RgbaImage, encode_indexed_bmp};
use erdwerk_project::maps::{
    MapKind, NewTexture, add_texture, new_scenario, paint_map, texture_name,
};
use erdwerk_project::simulation::MaterialSearch;
use erdwerk_project::{Project, copy_out};
use erdwerk_scene::scenario::{MapShape, MapStroke, Scenario};
use erdwerk_source::{Diagnostic, Vfs};

const PALETTE: [[u8; 3]; 256] = [[0; 3]; 256];
/// No TexMap has it.
const UNKNOWN: u8 = 77;

/// A scenario with a map of four cells by four, whose first cell is [`UNKNOWN`].
fn scenario(game: Game) -> (Vfs, &'static Path, MaterialSet) {
    let (folder, group, ending) = match game {
        Game::LegacyClonk => (Path::new("maps/A.c4s"), "Material.c4g", "c4m"),
        _ => (Path::new("maps/A.ocs"), "Material.ocg", "ocm"),
    };
    let (vfs, group) = (Vfs::new(), folder.join(group));
    let cells: [u8; 16] = std::array::from_fn(|at| if at == 0 { UNKNOWN } else { 0 });
    vfs.insert(folder.join("Scenario.txt"), "[Landscape]\n");
    vfs.insert(folder.join("Map.bmp"), encode_indexed_bmp([4, 4], &cells, &PALETTE).unwrap());
    vfs.insert(group.join("TexMap.txt"), "1=Tunnel-a\r\n2=Earth-a\r\n3=Rock-a");
    for (name, density) in [("Tunnel", 0), ("Earth", 50), ("Rock", 50), ("Salt", 50)] {
        let text = format!("[Material]\nName={name}\nDensity={density}\nTextureOverlay=a\n");
        vfs.insert(group.join(name).with_extension(ending), text.into_bytes());
    }
    let materials = MaterialSet::loader(game).for_scenario(&vfs, folder, &[]);
    (vfs, folder, materials)
}

fn paint(
    (vfs, folder, materials): &(Vfs, &Path, MaterialSet),
    layer: Layer,
    material: &str,
    shape: MapShape,
) -> Result<(), Diagnostic> {
    let (scenario, group) = (Scenario::load(vfs, folder)?, materials.groups().next_back().unwrap());
    let stroke = MapStroke { shape, layer, index: materials.table().index_of(material).unwrap() };
    vfs.apply(&paint_map(vfs, &scenario, materials, group, &PALETTE, stroke)?).map(drop)
}

fn pixels(vfs: &Vfs, file: &Path) -> Vec<u8> {
    IndexedPicture::decode(file, &vfs.read(file).unwrap()).unwrap().indices().to_vec()
}

#[test]
fn a_thin_line_has_no_gap_that_a_fill_gets_through() {
    let map = scenario(Game::OpenClonk);
    paint(&map, Layer::Foreground, "Rock", MapShape::Line([[5, -2], [-2, 5]], 1)).unwrap();
    paint(&map, Layer::Foreground, "Earth", MapShape::Region([3, 3])).unwrap();
    let expected = [UNKNOWN, 0, 0, 3, 0, 0, 3, 2, 0, 3, 2, 2, 3, 2, 2, 2];
    assert_eq!(pixels(&map.0, &map.1.join("Map.bmp")), expected);
}

#[test]
fn a_background_takes_the_form_that_the_game_reads_and_keeps_unknown_indices() {
    for game in [Game::OpenClonk, Game::LegacyClonk] {
        let map = scenario(game);
        let row = MapShape::Rectangle([[0, 3], [9, 3]]);
        paint(&map, Layer::Foreground, "Earth", row).unwrap();
        paint(&map, Layer::Background, "Rock", row).unwrap();
        let corners = |name| {
            let all = pixels(&map.0, &map.1.join(name));
            [all[0], all[15]]
        };
        if game == Game::LegacyClonk {
            assert_eq!(corners("Map.bmp"), [UNKNOWN, 2 + 128]);
        } else {
            assert_eq!([corners("MapFg.bmp"), corners("MapBg.bmp")], [[UNKNOWN, 2], [0, 3]]);
            assert!(!map.0.is_file(&map.1.join("Map.bmp")), "the game would prefer it");
        }
    }
}

#[test]
fn a_painted_material_gets_the_texmap_line_that_it_lacks() {
    let map = scenario(Game::OpenClonk);
    paint(&map, Layer::Foreground, "Salt", MapShape::Region([1, 1])).unwrap();
    let index = pixels(&map.0, &map.1.join("Map.bmp"))[5];
    let texmap = map.0.read_text(&map.1.join("Material.ocg/TexMap.txt")).unwrap();
    assert_eq!(
        texmap.as_str(),
        format!("1=Tunnel-a\r\n2=Earth-a\r\n3=Rock-a\r\n{index}=Salt-a\r\n")
    );
}

#[test]
fn a_groups_first_texture_does_not_cut_it_off_from_the_games() {
    let (vfs, folder, _) = scenario(Game::OpenClonk);
    vfs.insert(
        "maps/Material.ocg/a.png",
        erdwerk_paint::encode_png(&RgbaImage::new(2, 2)).unwrap(),
    );
    vfs.insert("maps/Material.ocg/TexMap.txt", "");
    let load = || MaterialSet::loader(Game::OpenClonk).for_scenario(&vfs, folder, &[]);
    let (before, picture) = (load(), RgbaImage::new(2, 2));
    assert!(before.texture("a").is_some());
    let name = texture_name(Path::new("My rock-v1.2.JPG"));
    let material = before.table().find("Rock").unwrap();
    let texture = NewTexture { name: &name, picture: &picture, material, replaces: false };
    let edit = add_texture(&vfs, folder, &before, &folder.join("Material.ocg"), texture);
    vfs.apply(&edit.unwrap()).unwrap();

    let after = load();
    let indices = ["Rock-a", "Rock-my_rock_v1_2"].map(|spec| after.table().index_of(spec));
    assert!(after.texture("a").is_some() && indices[0] == Some(3) && indices[1] > Some(3));
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_real_game_starts_each_kind_of_new_scenario_of_the_starter() {
    let (starter, out) = (Project::starter(), tempfile::tempdir().unwrap());
    let (vfs, search) = (starter.vfs().frozen(), MaterialSearch::new(starter.root()));
    let scenarios = [MapKind::Script, MapKind::Overlays, MapKind::Bitmap].map(|kind| {
        let (edit, folder) =
            new_scenario(&vfs, &search, Game::Erdwerk, &format!("{kind:?}"), kind).unwrap();
        vfs.apply(&edit).unwrap();
        copy_out(&vfs, &folder, out.path()).unwrap()
    });
    let rounds = testkit::start_without_complaints(&scenarios);
    assert_eq!(
        Vec::from_iter(rounds.iter().map(|round| round["Earth"] > round["Rock"])),
        [true; 3]
    );
}

#[test]
fn a_new_scenario_for_legacyclonk_has_only_that_games_files() {
    let starter = Project::starter();
    let (vfs, search) = (starter.vfs().frozen(), MaterialSearch::new(starter.root()));
    let (edit, folder) =
        new_scenario(&vfs, &search, Game::LegacyClonk, "Höhle", MapKind::Bitmap).unwrap();
    vfs.apply(&edit).unwrap();
    let names = vfs.list(&folder).unwrap().into_iter().map(|entry| entry.name);
    assert_eq!(Vec::from_iter(names), ["Map.bmp", "Material.c4g", "Scenario.txt", "System.c4g"]);
    assert!(new_scenario(&vfs, &search, Game::LegacyClonk, "höhle", MapKind::Bitmap).is_err());
}
