//! Runs the tests in C beside this file, under AddressSanitizer, which also looks for leaks.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{PREFIX, run, scratch, starter};

/// Compiles a program against the shared library, as pkg-config describes it.
fn compile(name: &str, sources: &[PathBuf]) -> PathBuf {
    let mut ask = Command::new("pkg-config");
    ask.args(["--cflags", "--libs", "erdwerk"]);
    let flags = run(ask.env("PKG_CONFIG_PATH", PREFIX.join("lib/pkgconfig")));
    let (mut compiler, program) = (Command::new("cc"), scratch(name));
    compiler.args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-g", "-pthread"]);
    compiler.arg("-fsanitize=address").arg("-o").arg(&program).args(sources);
    compiler.args(flags.split_whitespace());
    run(compiler.arg(format!("-Wl,-rpath,{}", PREFIX.join("lib").display())));
    program
}

fn run_in_c(test: &str) {
    static TESTS: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/c");
        compile(
            "tests",
            &["main.c", "misuse.c", "playing.c", "showing.c"].map(|it| folder.join(it)),
        )
    });
    let (_folder, project) = starter();
    run(Command::new(&*TESTS).arg(test).arg(project.root()));
}

macro_rules! tests_in_c {
    ($($test:ident),*) => {$(
        #[test]
        #[ignore = "needs a C compiler, CMake and pkg-config"]
        fn $test() {
            run_in_c(stringify!($test));
        }
    )*};
}

tests_in_c!(
    misuse,
    threads,
    orders,
    snapshots,
    landscape,
    presentation,
    ogre_files,
    edits,
    variants,
    long_game
);

#[test]
#[ignore = "needs a C compiler, CMake and pkg-config"]
fn the_program_in_the_manual_runs() {
    let page = std::fs::read_to_string(testkit::root().join("docs/c-api.md")).unwrap();
    let block = |language| page.split(language).nth(1).unwrap().split("```").next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("duel.c");
    std::fs::write(&source, block("```c\n")).unwrap();
    let printed = run(&mut Command::new(compile("duel", &[source])));
    assert!(printed.starts_with(block("```text\n")), "{printed}");
}
