//! Finds what `cargo xtask test` installs.
//!
//! A finder panics where its content is missing, so a test that calls one carries
//! `#[ignore = "needs ..."]`.

use crate::root;
use std::env;
use std::path::PathBuf;

/// The folder that `cargo xtask test` unpacks third-party content into.
pub fn cache() -> PathBuf {
    let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("erdwerk-tests")
}

/// OpenClonk's data folder, with `Material.ocg` and `Objects.ocd`.
pub fn openclonk() -> PathBuf {
    let game = PathBuf::from("/usr/share/games/openclonk");
    require(game.join("Material.ocg").exists(), "Debian's openclonk-data");
    game
}

/// The script that plays a scene in the real OpenClonk, whose `c4group` is then on the path too.
pub fn openclonk_engine() -> PathBuf {
    let found = ["c4group", "Xvfb", "python3"].into_iter().all(on_path);
    require(found, "Debian's openclonk, xvfb and python3");
    root().join("tools/reference/run-scene")
}

/// The `Media` folder of Ogre's samples.
pub fn ogre_samples() -> PathBuf {
    cached("ogre-samples/share/OGRE/Media", "the samples of conda-forge's ogre 1.10")
}

/// The unpacked Debian packages `rviz`, `libsight` and `assimp-testmodels`.
pub fn debian_meshes() -> PathBuf {
    cached("debian-meshes", "the meshes of Debian's rviz, libsight and assimp-testmodels")
}

/// The folder with `OgreMeshUpgrader` and `OgreXMLConverter`.
pub fn ogre_tools() -> PathBuf {
    find_on_path("OgreMeshUpgrader").unwrap_or_else(|| missing("Debian's ogre-1.12-tools"))
}

/// The script that reads meshes with the real Ogre.
pub fn inspect_mesh() -> PathBuf {
    let found = cache().join("real-ogre").exists() && on_path("OgreXMLConverter");
    require(found, "PyPI's ogre-python and Debian's ogre-1.12-tools");
    root().join("tools/reference/inspect-mesh")
}

/// The `node_modules` folder that holds Khronos's `gltf-validator`.
pub fn gltf_validator() -> PathBuf {
    require(on_path("node"), "Node.js");
    cached("gltf-validator/node_modules", "npm's gltf-validator")
}

fn cached(relative: &str, what: &str) -> PathBuf {
    let path = cache().join(relative);
    require(path.exists(), what);
    path
}

pub(crate) fn require(found: bool, what: &str) {
    if !found {
        missing(what);
    }
}

fn missing(what: &str) -> ! {
    panic!("this needs {what}, which `cargo xtask test` installs")
}

/// Whether `program` can be run by name.
pub fn on_path(program: &str) -> bool {
    find_on_path(program).is_some()
}

/// The folder on the search path that holds `program`.
fn find_on_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).find(|folder| folder.join(&name).is_file())
}
