//! What the tests share: third-party content, generated files and seeded property tests.

mod game_maps;
mod installed;
mod ogre;
mod rounds;

pub use game_maps::{GameMap, game_maps};
pub use installed::{
    cache, debian_meshes, gltf_validator, inspect_mesh, ogre_samples, ogre_tools, on_path,
    openclonk, openclonk_engine,
};
pub use ogre::run_ogre;
pub use rounds::{start_scenarios, start_without_complaints};

use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("tools/testkit").to_owned()
}

/// Whether a chore has asked the tests to rewrite the committed files that they make.
pub fn may_rewrite() -> bool {
    env::var_os("ERDWERK_BLESS").is_some()
}

/// Asserts that a committed file is what its generator makes now, or rewrites it if it
/// [`may_rewrite`]. `path` is relative to the repository.
#[track_caller]
pub fn assert_generated(path: &str, expected: impl AsRef<[u8]>) {
    let file = root().join(path);
    if fs::read(&file).is_ok_and(|found| found == expected.as_ref()) {
        return;
    }
    assert!(may_rewrite(), "{path} is stale; run `cargo xtask codegen`");
    fs::create_dir_all(file.parent().expect("a folder")).expect("a writable repository");
    fs::write(&file, expected).expect("a writable repository");
}

/// Settings for a property test that tries the same `cases` inputs on every run.
pub fn proptest_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
