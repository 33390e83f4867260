//! New, copied, overridden and renamed materials leave their set sound.

use std::path::Path;

use erdwerk_ocm::{Material, MaterialSet};
use erdwerk_source::Vfs;

use crate::files::{check, game, ocm, overlay, put, text};

const GAME: &str = "game/Material.ocg";
const LOCAL: &str = "game/Cave.ocs/Material.ocg";

fn cave(vfs: &Vfs) -> MaterialSet {
    MaterialSet::for_scenario(vfs, Path::new("game/Cave.ocs"), &[])
}

#[test]
fn a_new_material_gets_a_file_and_a_texmap_line() {
    let vfs = game();
    let mut goo = Material::new("Goo");
    goo.texture_overlay = "water".into();
    vfs.apply(&overlay(&vfs, &[GAME]).create(&vfs, Path::new(GAME), &goo).unwrap()).unwrap();
    assert_eq!(text(&vfs, "game/Material.ocg/Goo.ocm"), ocm("Goo", "TextureOverlay=water"));
    assert!(
        text(&vfs, "game/Material.ocg/TEXMAP.TXT").ends_with("20=Water-water\r\n31=Goo-water\r\n")
    );
    assert_eq!(check(&vfs, "game"), []);
}

#[test]
fn a_duplicate_keeps_the_comments_and_the_look() {
    let vfs = game();
    put(&vfs, "game/Material.ocg/Water.ocm", "# wet\n[Material]\nName=Water\n");
    let set = cave(&vfs);
    vfs.apply(
        &set.duplicate(&vfs, set.table().find("Water").unwrap(), "Brine", Path::new(LOCAL))
            .unwrap(),
    )
    .unwrap();
    assert_eq!(
        text(&vfs, "game/Cave.ocs/Material.ocg/Brine.ocm"),
        "# wet\n[Material]\nName=Brine\n"
    );
    let texmap =
        "OverloadMaterials\nOverloadTextures\n\n30=Earth-earth\n20=Water-water\n31=Brine-water\n";
    assert_eq!(text(&vfs, "game/Cave.ocs/Material.ocg/TexMap.txt"), texmap);
    assert_eq!(cave(&vfs).table().index_of("Brine"), Some(31));
    assert_eq!(check(&vfs, "game"), []);
}

#[test]
fn an_override_wins_and_the_scenario_keeps_all_else() {
    let vfs = game();
    let before = cave(&vfs);
    vfs.apply(
        &before.override_in(&vfs, before.table().find("Earth").unwrap(), Path::new(LOCAL)).unwrap(),
    )
    .unwrap();

    let after = cave(&vfs);
    let earth = after.table().find("Earth").unwrap();
    assert_eq!(after.document(earth).path(), Path::new(LOCAL).join("Earth.ocm"));
    assert_eq!(after.overridden(earth)[0].path(), Path::new(GAME).join("Earth.ocm"));
    assert_eq!((after.table().len(), after.table().index_of("Water")), (6, Some(20)));
    assert_eq!(
        after.override_in(&vfs, earth, Path::new(LOCAL)).unwrap_err().code,
        "duplicate-material"
    );
}

#[test]
fn names_that_the_game_could_not_use_are_refused() {
    let vfs = game();
    let set = overlay(&vfs, &[GAME]);
    for name in ["", "earth", "Sky", "Solid", "Wet Sand", "Wet-Sand", "../Up", "SixteenLetters16"] {
        assert!(set.create(&vfs, Path::new(GAME), &Material::new(name)).is_err(), "{name}");
        assert!(set.rename(set.table().find("Ice").unwrap(), name).is_err(), "{name}");
    }
    assert!(set.rename(set.table().find("Ice").unwrap(), "ICE").is_ok());
}
