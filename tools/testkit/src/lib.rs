//! Finds the third-party content that tests run on. `cargo xtask test` installs it.
//!
//! Each finder gives `None`, and says so loudly, where its content is missing. With `CI` set it
//! panics instead: there, nothing may be skipped.

mod installed;

pub use installed::{cache, on_path};

use proptest::test_runner::{Config, RngSeed};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io, thread};

/// The repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("tools/testkit").to_owned()
}

/// OpenClonk's data folder, with `Material.ocg` and `Objects.ocd`.
pub fn openclonk() -> Option<PathBuf> {
    let game = PathBuf::from("/usr/share/games/openclonk");
    have(game.join("Material.ocg").exists(), "Debian's openclonk-data").then_some(game)
}

/// The script that plays a scene in the real OpenClonk, whose `c4group` is then on the path too.
pub fn openclonk_engine() -> Option<PathBuf> {
    let found = ["c4group", "Xvfb", "python3"].into_iter().all(on_path);
    have(found, "Debian's openclonk and xvfb").then(|| root().join("tools/reference/run-scene"))
}

/// The `Media` folder of Ogre's samples.
pub fn ogre_samples() -> Option<PathBuf> {
    cached("ogre-samples/share/OGRE/Media", "conda-forge's ogre 1.10, through micromamba")
}

/// The unpacked Debian packages `rviz`, `libsight` and `assimp-testmodels`.
pub fn debian_meshes() -> Option<PathBuf> {
    cached("debian-meshes", "the meshes of Debian's rviz, libsight and assimp-testmodels")
}

/// The folder with `OgreMeshUpgrader` and `OgreXMLConverter`.
pub fn ogre_tools() -> Option<PathBuf> {
    let folder = installed::find_on_path("OgreMeshUpgrader");
    have(folder.is_some(), "Debian's ogre-1.12-tools");
    folder
}

/// The script that reads meshes with the real Ogre.
pub fn inspect_mesh() -> Option<PathBuf> {
    let found = cache().join("real-ogre").exists();
    have(found, "ogre-python").then(|| root().join("tools/reference/inspect-mesh"))
}

/// The `node_modules` folder that holds Khronos's `gltf-validator`.
pub fn gltf_validator() -> Option<PathBuf> {
    cached("gltf-validator/node_modules", "npm's gltf-validator")
}

/// Passes on whether a graphics adapter was `found`, reporting a skip if not.
pub fn gpu(found: bool) -> bool {
    have(found, "a graphics adapter, such as Debian's mesa-vulkan-drivers")
}

/// Passes on whether `what` was `found`, reporting a skip if not.
pub fn have(found: bool, what: &str) -> bool {
    if !found {
        assert!(env::var_os("CI").is_none(), "this test needs {what}, and CI may skip nothing");
        // Unlike `eprintln!`, this is not captured by the test harness.
        let test = thread::current().name().unwrap_or("a test").to_owned();
        writeln!(io::stderr(), "\n*** SKIPPED {test}: needs {what} ***").ok();
    }
    found
}

fn cached(relative: &str, what: &str) -> Option<PathBuf> {
    let path = cache().join(relative);
    have(path.exists(), what).then_some(path)
}

/// Asserts that a committed file is what its generator makes now, or rewrites it under
/// `ERDWERK_BLESS`. `path` is relative to the repository.
#[track_caller]
pub fn assert_generated(path: &str, expected: impl AsRef<[u8]>) {
    let file = root().join(path);
    if fs::read(&file).is_ok_and(|found| found == expected.as_ref()) {
        return;
    }
    assert!(env::var_os("ERDWERK_BLESS").is_some(), "{path} is stale; run `cargo xtask codegen`");
    fs::create_dir_all(file.parent().expect("a folder")).expect("a writable repository");
    fs::write(&file, expected).expect("a writable repository");
}

/// Settings for a property test that tries the same `cases` inputs on every run.
pub fn proptest_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
