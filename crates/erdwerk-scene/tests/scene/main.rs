//! Scenes, read and played.

#![allow(clippy::unwrap_used)]

mod bands;
mod files;
mod fixtures;
mod generated;
mod generated_maps;
mod live;
mod proving_ground;
mod scenario;
mod scripts;
mod snapshots;
mod starter_materials;
mod steps;

use std::path::PathBuf;

use erdwerk_ocm::{Game, MaterialSet};
use erdwerk_scene::{Content, Simulation};
use erdwerk_source::Vfs;

/// OpenClonk's own materials under some overlays.
fn stock(overlays: impl IntoIterator<Item = PathBuf>) -> Content {
    let mut groups = vec![testkit::openclonk().join("Material.ocg")];
    groups.extend(overlays);
    let set = MaterialSet::overlay(&Vfs::new(), &groups);
    assert!(!set.diagnostics().iter().any(|problem| problem.is_error()), "{:?}", set.diagnostics());
    Content::from_set(&set)
}

/// The same materials and scripts under the rules of `game`.
fn under(game: Game, mut content: Content) -> Content {
    content.materials = (*content.materials).clone().with_game(game).into();
    content
}

/// The files of a folder in `testdata` whose names end so, in order.
fn test_files(folder: &str, suffix: &str) -> Vec<PathBuf> {
    let entries = Vfs::new().list(&testkit::root().join("testdata").join(folder)).unwrap();
    let files = entries.into_iter().filter(|entry| entry.name.ends_with(suffix));
    let files: Vec<_> = files.map(|entry| entry.path).collect();
    assert!(!files.is_empty());
    files
}

fn run_to(simulation: &mut Simulation, frame: u64) {
    while simulation.frame() < frame {
        simulation.step();
    }
}
