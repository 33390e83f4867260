//! Where installed things lie.

use std::env;
use std::path::PathBuf;

/// The folder that `cargo xtask test` unpacks third-party content into.
pub fn cache() -> PathBuf {
    let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("erdwerk-tests")
}

/// Whether `program` can be run by name.
pub fn on_path(program: &str) -> bool {
    find_on_path(program).is_some()
}

/// The folder on the search path that holds `program`.
pub(crate) fn find_on_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).find(|folder| folder.join(&name).is_file())
}
