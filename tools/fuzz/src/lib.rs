//! A fuzz target for each parser: `cargo xtask fuzz TARGET`. Whatever the bytes, a target must
//! return soon, without a panic. Inputs that once broke that are kept in `cases/TARGET/`.

mod import;
mod landscape;
mod materials;
mod objects;
mod ogre;
mod packs;
mod scenes;

use erdwerk_source::{Diagnostic, Vfs};
use std::hint::black_box;
use std::path::PathBuf;
use std::sync::LazyLock;

/// A parser under test.
#[derive(Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its name on the command line and in `cases/`.
    pub name: &'static str,
    /// Reads the bytes, and uses what was read.
    pub run: fn(&[u8]),
    seeds: Seeds,
}

#[derive(Debug)]
enum Seeds {
    /// Files with these endings.
    Files(&'static [&'static str]),
    Made(fn() -> Vec<Vec<u8>>),
}

impl Target {
    /// Valid inputs to start from, which need nothing but the repository.
    pub fn own_seeds(&self) -> Vec<Vec<u8>> {
        match self.seeds {
            Seeds::Files(endings) => own_files(endings),
            Seeds::Made(make) => make(),
        }
    }

    /// Further valid inputs from the third-party content, which must be installed.
    pub fn installed_seeds(&self) -> Vec<Vec<u8>> {
        let folders = [testkit::openclonk(), testkit::ogre_samples(), testkit::debian_meshes()];
        match self.seeds {
            Seeds::Files(endings) => smallest_files(&folders, endings),
            Seeds::Made(_) => Vec::new(),
        }
    }
}

/// All targets.
pub const TARGETS: &[Target] = &[
    Target { name: "pack", run: packs::pack, seeds: Seeds::Made(packs::seeds) },
    Target {
        name: "material",
        run: materials::material,
        seeds: Seeds::Files(&[".ocm", "texmap.txt"]),
    },
    Target { name: "script", run: materials::script, seeds: Seeds::Made(materials::script_seeds) },
    Target { name: "map", run: landscape::map, seeds: Seeds::Files(&[".bmp", "map.png"]) },
    Target { name: "landscape", run: landscape::state, seeds: Seeds::Made(landscape::state_seeds) },
    Target { name: "snapshot", run: scenes::snapshot, seeds: Seeds::Made(scenes::snapshot_seeds) },
    Target {
        name: "scene",
        run: scenes::scene,
        seeds: Seeds::Files(&[".scene.toml", "dam-break.toml", "dig.toml", "acid.toml"]),
    },
    Target { name: "scenario", run: scenes::scenario, seeds: Seeds::Files(&["scenario.txt"]) },
    Target { name: "mesh", run: ogre::mesh, seeds: Seeds::Files(&[".mesh", ".mesh.xml"]) },
    Target { name: "gltf", run: import::gltf, seeds: Seeds::Made(import::gltf_seeds) },
    Target { name: "obj", run: import::obj, seeds: Seeds::Made(import::obj_seeds) },
    Target {
        name: "skeleton",
        run: ogre::skeleton,
        seeds: Seeds::Files(&[".skeleton", ".skeleton.xml"]),
    },
    Target {
        name: "ogre-script",
        run: ogre::script,
        seeds: Seeds::Files(&[".material", ".particle"]),
    },
    Target {
        name: "texture",
        run: ogre::texture,
        seeds: Seeds::Files(&[".dds", ".tga", "glow.png"]),
    },
    Target {
        name: "object",
        run: objects::definition,
        seeds: Seeds::Files(&[".object.toml", ".gun.toml", erdwerk_object::SETTINGS_FILE]),
    },
];

fn own_files(endings: &[&str]) -> Vec<Vec<u8>> {
    smallest_files(&["crates", "testdata"].map(|folder| testkit::root().join(folder)), endings)
}

/// The smallest files with each ending, from each folder.
fn smallest_files(folders: &[PathBuf], endings: &[&str]) -> Vec<Vec<u8>> {
    const EACH: usize = 25;
    // One for all targets, so that each pack is opened once.
    static FILES: LazyLock<Vfs> = LazyLock::new(Vfs::new);
    let mut seeds = Vec::new();
    for folder in folders {
        let files = FILES.walk(folder).0;
        for ending in endings {
            let matching =
                files.iter().filter(|file| file.to_string_lossy().to_lowercase().ends_with(ending));
            let mut found: Vec<_> = matching.filter_map(|file| FILES.read(file).ok()).collect();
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

fn holding(file: impl Into<PathBuf>, bytes: &[u8]) -> Vfs {
    let vfs = Vfs::new();
    vfs.insert(file, bytes.to_vec());
    vfs
}
