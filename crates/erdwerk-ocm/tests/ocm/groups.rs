//! Groups overlay and inherit as in the game.

use std::path::{Path, PathBuf};

use erdwerk_ocm::{Dialect, MaterialSet};
use erdwerk_source::{Vfs, pack_group, write_atomic};

use crate::files::{game, names, ocm, overlay, png, put};

const SCENARIO: &str = "game/Pack.ocf/Cave.ocs";

/// The game, with a scenario that has Goo, its own Water and a texture.
fn with_scenario(texmap: &str) -> Vfs {
    let vfs = game();
    put(&vfs, "game/Pack.ocf/Cave.ocs/Material.ocg/b.ocm", &ocm("Goo", ""));
    put(&vfs, "game/Pack.ocf/Cave.ocs/Material.ocg/A.OCM", &ocm("WATER", "Density=30"));
    vfs.insert("game/Pack.ocf/Cave.ocs/Material.ocg/Earth.JPG", png(1, 1));
    put(&vfs, "game/Pack.ocf/Cave.ocs/Material.ocg/texmap.txt", texmap);
    vfs
}

fn load(vfs: &Vfs) -> MaterialSet {
    MaterialSet::for_scenario(vfs, Path::new(SCENARIO), &[])
}

#[test]
fn the_nearest_definition_wins_whole_and_the_base_is_numbered_first() {
    let set = load(&with_scenario("OverloadMaterials\nOverloadTextures\n7=Goo-water\n"));
    assert_eq!(names(&set), ["Earth", "Ice", "Lava", "Tunnel", "Vehicle", "WATER", "Goo"]);
    let table = set.table();
    assert!(!table[table.find("Water").unwrap()].extinguisher);
    assert!(set.texture("EARTH").unwrap().starts_with(SCENARIO) && set.texture("water").is_some());
    // Only the first group's TexMap gives entries.
    assert_eq!((table.index_of("Goo-water"), table.entry(30)), (Some(7), None));
}

#[test]
fn the_search_passes_a_group_only_for_what_its_texmap_says() {
    let materials_only = load(&with_scenario("OverloadMaterials\n"));
    assert_eq!((materials_only.table().len(), materials_only.textures().count()), (7, 1));
    let textures_only = load(&with_scenario("OverloadTextures\n"));
    assert_eq!((textures_only.table().len(), textures_only.textures().count()), (2, 3));
}

#[test]
fn the_search_passes_a_group_that_has_none_of_a_kind() {
    let vfs = game();
    put(&vfs, "game/Pack.ocf/Cave.ocs/Material.ocg/TexMap.txt", "9=Lava-earth\n");
    let set = load(&vfs);
    assert_eq!((set.table().len(), set.table().index_of("Lava")), (6, Some(9)));
}

#[test]
fn a_folders_group_stands_between_and_ends_the_search_without_a_texmap() {
    let vfs = with_scenario("OverloadMaterials\n");
    put(&vfs, "game/Pack.ocf/Material.ocg/Gel.ocm", &ocm("Gel", ""));
    assert_eq!(names(&load(&vfs)), ["WATER", "Goo"]);
    put(&vfs, "game/Pack.ocf/Material.ocg/TexMap.txt", "OverloadMaterials\n");
    assert_eq!(names(&load(&vfs))[5..], ["Gel", "WATER", "Goo"]);
}

#[test]
fn a_given_game_takes_the_place_of_the_nearest() {
    let vfs = with_scenario("OverloadMaterials\n");
    put(&vfs, "other/Rock.ocm", &ocm("Rock", ""));
    let game = [PathBuf::from("other")];
    assert_eq!(
        names(&MaterialSet::for_scenario(&vfs, Path::new(SCENARIO), &game)),
        ["Rock", "WATER", "Goo"]
    );
    let group = Path::new(SCENARIO).join("Material.ocg");
    assert_eq!(names(&MaterialSet::for_group(&vfs, &group, &game)), ["Rock", "WATER", "Goo"]);
}

#[test]
fn overlays_always_inherit_and_their_texmaps_add_up() {
    let vfs = game();
    put(&vfs, "mod/Goo.ocm", &ocm("Goo", ""));
    put(&vfs, "mod/TexMap.txt", "20=Goo-water\n");
    put(&vfs, "Earth.ocm", &ocm("Earth", "Density=99"));
    let set = overlay(&vfs, &["game", "mod", "Earth.ocm"]);
    assert_eq!(names(&set)[5..], ["Goo", "Earth"]);
    assert_eq!((set.table().index_of("Goo"), set.table().index_of("Earth")), (Some(20), Some(30)));
}

#[test]
fn the_older_dialect_loads_from_packs_with_its_scripts() {
    let game = tempfile::tempdir().unwrap();
    let write = |path, bytes: Vec<u8>| write_atomic(&game.path().join(path), &bytes).unwrap();
    let goo = ocm("Goo", "Color=1,2,3 [Reaction] Type=Script TargetSpec=All ScriptFunc=Fizz");
    write("Material.c4g", pack_group([("Earth.c4m", ocm("Earth", ""))]));
    write(
        "Cave.c4s/Material.c4g",
        pack_group([("Goo.c4m", goo.as_str()), ("TexMap.txt", "OverloadMaterials")]),
    );
    write(
        "Cave.c4s/System.c4g",
        pack_group([("Fizz.c", b"// z\xe4h\nglobal func Fizz() { return(1); }")]),
    );
    let set = MaterialSet::for_scenario(&Vfs::new(), &game.path().join("Cave.c4s"), &[]);
    assert_eq!((names(&set), set.diagnostics()), (vec!["Earth", "Goo"], &[][..]));
    assert!(set.table().iter().all(|(_, material)| material.dialect == Dialect::C4m));
    assert!(set.program().is_defined(0));
}

#[test]
fn a_broken_file_or_group_keeps_no_other_from_loading() {
    let vfs = game();
    put(&vfs, "game/Material.ocg/Empty.ocm", "");
    put(&vfs, "game/Material.ocg/._Earth.ocm", "\0\u{5}");
    let set = overlay(&vfs, &["game/Material.ocg", "nowhere"]);
    let files: Vec<_> =
        set.diagnostics().iter().map(|problem| problem.file.file_name().unwrap()).collect();
    assert_eq!((set.table().len(), files), (6, vec!["nowhere".as_ref(), "Empty.ocm".as_ref()]));
}

#[test]
fn a_damaged_system_group_is_reported_once_a_function_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("Cave.ocs");
    write_atomic(&scenario.join("System.ocg"), b"nonsense").unwrap();
    let codes_with = |keys| {
        let vfs = Vfs::new();
        vfs.insert(scenario.join("Material.ocg/Goo.ocm"), ocm("Goo", keys));
        let set = MaterialSet::for_scenario(&vfs, &scenario, &[]);
        set.diagnostics().iter().map(|problem| problem.code).collect::<Vec<_>>()
    };
    assert_eq!(codes_with(""), [""; 0]);
    assert_eq!(
        codes_with("[Reaction] Type=Script TargetSpec=All ScriptFunc=Fizz"),
        ["damaged-pack", "missing-function"]
    );
}
