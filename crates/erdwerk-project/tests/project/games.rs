//! Which game content is meant for.

use erdwerk_ocm::Game::{self, Erdwerk, LegacyClonk, OpenClonk};
use erdwerk_project::target_game;
use erdwerk_source::Vfs;

#[test]
fn the_first_sign_of_a_game_decides() {
    let vfs = Vfs::new();
    for (file, text) in [
        ("/stated/erdwerk.toml", "game = 'legacyclonk'"),
        ("/stated/Cave.ocs/Scenario.txt", ""),
        ("/stated/own.scene.toml", "game = 'openclonk'"),
        ("/stated/silent.scene.toml", ""),
        ("/silent/erdwerk.toml", ""),
        ("/silent/Cave.ocs/Scenario.txt", ""),
        ("/loose/Cave.ocs/Material.c4g/Goo.c4m", ""),
        ("/loose/Cave.c4s/Scenario.txt", ""),
        ("/loose/cave.scene.toml", "map = 'Cave.c4s'"),
        ("/loose/bitmap.scene.toml", "map = 'Cave.c4s/Map.bmp'"),
        ("/loose/blank.toml", "size = [100, 100]"),
        ("/loose/MATERIAL.C4G/TexMap.txt", ""),
        ("/plain/Goo.c4m", ""),
    ] {
        vfs.insert(file, text);
    }
    for (path, game) in [
        ("/stated/own.scene.toml", OpenClonk),
        ("/stated/silent.scene.toml", LegacyClonk),
        ("/stated/Cave.ocs", LegacyClonk),
        ("/silent/Cave.ocs", Erdwerk),
        ("/loose/Cave.ocs", OpenClonk),
        ("/loose/Cave.ocs/Material.c4g", OpenClonk),
        ("/loose/Cave.c4s/Scenario.txt", LegacyClonk),
        ("/loose/cave.scene.toml", LegacyClonk),
        ("/loose/bitmap.scene.toml", Erdwerk),
        ("/loose/blank.toml", Erdwerk),
        ("/loose/MATERIAL.C4G/TexMap.txt", LegacyClonk),
        ("/plain/Goo.c4m", LegacyClonk),
        ("/plain", LegacyClonk),
    ] {
        assert_eq!(target_game(&vfs, path.as_ref(), None), game, "{path}");
        for given in Game::all() {
            assert_eq!(target_game(&vfs, path.as_ref(), Some(given)), given, "{path}");
        }
    }
}
