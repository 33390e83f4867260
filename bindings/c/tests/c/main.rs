//! The library as games get it: installed by CMake, and called from C and from the Ogre example.

#![allow(clippy::unwrap_used)]

mod api;
mod ogre;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use erdwerk_project::Project;
use tempfile::TempDir;

/// Where these tests build.
fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("c").join(name)
}

/// The folder of this test, which is also that of the libraries.
fn built() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

/// What a command prints. It must succeed.
#[track_caller]
fn run(command: &mut Command) -> String {
    let program = command.get_program().to_str().unwrap();
    let is_found = Path::new(program).is_file() || testkit::on_path(program);
    assert!(is_found, "this needs {program}; `cargo xtask test` installs and builds it");
    let output = command.output().unwrap();
    let [said, complained] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{said}\n{complained}", output.status);
    said.into()
}

/// Configures and builds a folder of the repository, and gives the folder of the build.
fn cmake(source: &str, options: &[String]) -> PathBuf {
    let build = scratch(source);
    // What CMake has cached may be about another checkout.
    let mut configure = Command::new("cmake");
    run(configure
        .arg("--fresh")
        .arg(testkit::root().join(source))
        .arg("-B")
        .arg(&build)
        .args(options));
    run(Command::new("cmake").arg("--build").arg(&build));
    build
}

/// Where the header and the libraries are installed.
static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = cmake("bindings/c", &[format!("-DERDWERK_BUILT={}", built().display())]);
    let prefix = scratch("prefix");
    run(Command::new("cmake").arg("--install").arg(build).arg("--prefix").arg(&prefix));
    prefix
});

/// The starter project, saved in `game` within a new folder.
fn starter() -> (TempDir, Project) {
    let (folder, mut project) = (tempfile::tempdir().unwrap(), Project::starter());
    project.save_as(&folder.path().join("game")).unwrap();
    (folder, project)
}
