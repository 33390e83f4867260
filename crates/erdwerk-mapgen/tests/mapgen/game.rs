//! Has the real OpenClonk make the map of a small scenario.

use std::fs;

use erdwerk_material::{Game, MaterialTable};
use erdwerk_ocm::MaterialSet;
use erdwerk_source::Vfs;
use tempfile::TempDir;
use testkit::GameMap;

pub(crate) fn stock_table() -> MaterialTable {
    let group = testkit::openclonk().join("Material.ocg");
    MaterialTable::clone(
        MaterialSet::loader(Game::OpenClonk).overlay(&Vfs::new(), &[group]).table(),
    )
}

pub(crate) struct Scenario(TempDir);

impl Scenario {
    /// `settings` are the keys of `[Landscape]`. It has one definition and no pack, so it starts quickly.
    pub(crate) fn new(settings: &str, files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let scenario = folder.path().join("Test.ocs");
        fs::create_dir_all(scenario.join("Thing.ocd")).unwrap();
        let settings = format!(
            "[Head]\nVersion=8,0\n[Definitions]\nLocalOnly=1\n[Game]\nFoWEnabled=0\n[Landscape]\n{settings}\n"
        );
        let definition = "[DefCore]\nid=Thing\nVersion=8,0\nCategory=1\n";
        for (name, text) in [("Scenario.txt", &*settings), ("Thing.ocd/DefCore.txt", definition)]
            .iter()
            .chain(files)
        {
            fs::write(scenario.join(name), text).unwrap();
        }
        Self(folder)
    }

    /// For the seeds from 1 on.
    pub(crate) fn in_game(&self, seeds: u64) -> Vec<GameMap> {
        testkit::game_maps(&[self.0.path().join("Test.ocs")], seeds)
    }
}
