//! A fuzz target for each parser: `cargo xtask fuzz TARGET`. Whatever the bytes, a target must
//! return soon, without a panic. Inputs that once broke that are kept in `cases/TARGET/`.

mod landscape;
mod materials;
mod objects;
mod ogre;
mod packs;
mod scenes;

use erdwerk_source::{Diagnostic, Vfs};
use std::hint::black_box;

/// A parser under test.
#[derive(Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its name on the command line and in `cases/`.
    pub name: &'static str,
    /// Reads the bytes, and uses what was read.
    pub run: fn(&[u8]),
    /// Valid inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// All targets.
pub const TARGETS: &[Target] = &[
    Target { name: "pack", run: packs::pack, seeds: packs::seeds },
    Target { name: "material", run: materials::material, seeds: || real(&[".ocm", "texmap.txt"]) },
    Target { name: "script", run: materials::script, seeds: materials::script_seeds },
    Target { name: "map", run: landscape::map, seeds: || real(&[".bmp", "map.png"]) },
    Target { name: "landscape", run: landscape::state, seeds: landscape::state_seeds },
    Target { name: "snapshot", run: scenes::snapshot, seeds: scenes::snapshot_seeds },
    Target {
        name: "scene",
        run: scenes::scene,
        seeds: || real(&[".scene.toml", "dam-break.toml", "dig.toml", "acid.toml"]),
    },
    Target { name: "scenario", run: scenes::scenario, seeds: || real(&["scenario.txt"]) },
    Target { name: "mesh", run: ogre::mesh, seeds: || real(&[".mesh", ".mesh.xml"]) },
    Target {
        name: "skeleton",
        run: ogre::skeleton,
        seeds: || real(&[".skeleton", ".skeleton.xml"]),
    },
    Target { name: "ogre-script", run: ogre::script, seeds: || real(&[".material", ".particle"]) },
    Target { name: "texture", run: ogre::texture, seeds: || real(&[".dds", ".tga", "glow.png"]) },
    Target {
        name: "object",
        run: objects::definition,
        seeds: || real(&[".object.toml", ".gun.toml", erdwerk_object::SETTINGS_FILE]),
    },
];

/// The smallest files with each ending, from the repository and the installed content.
fn real(endings: &[&str]) -> Vec<Vec<u8>> {
    const EACH: usize = 25;
    let vfs = Vfs::new();
    let ours = ["crates", "testdata"].map(|folder| Some(testkit::root().join(folder)));
    let installed = [testkit::openclonk(), testkit::ogre_samples(), testkit::debian_meshes()];
    let mut seeds = Vec::new();
    for folder in ours.into_iter().chain(installed).flatten() {
        let files = vfs.walk(&folder).0;
        for ending in endings {
            let matching =
                files.iter().filter(|file| file.to_string_lossy().to_lowercase().ends_with(ending));
            let mut found: Vec<_> = matching.filter_map(|file| vfs.read(file).ok()).collect();
            found.sort_by_key(|bytes| bytes.len());
            seeds.extend(found.iter().take(EACH).map(|bytes| bytes.to_vec()));
        }
    }
    seeds
}

/// Reports must render, and their fixes must fit the file.
fn use_problems(vfs: &Vfs, problems: &[Diagnostic]) {
    for problem in problems.iter().take(8) {
        black_box(problem.render(false));
        if let Some(fix) = &problem.fix {
            let outcome = fix.edit.resolve(vfs);
            assert!(outcome.is_ok(), "the fix of {problem} fails: {outcome:?}");
        }
    }
}

fn read_all(mut reader: impl std::io::Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).expect("a read from memory");
    bytes
}

fn holding(file: impl Into<std::path::PathBuf>, bytes: &[u8]) -> Vfs {
    let vfs = Vfs::new();
    vfs.insert(file, bytes.to_vec());
    vfs
}
