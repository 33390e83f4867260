//! The C API's header, and the lint of all C and C++.

use crate::shell::{cargo, command, run};
use crate::{install, test};
use anyhow::{Context, Result};
use std::path::Path;

/// For the lint, and for the tests that come after it.
const DEBIAN_PACKAGES: &[&str] = &["g++", "cmake", "make", "pkgconf", "libogre-1.12-dev"];

const HEADER: &str = "bindings/c/include/erdwerk.h";

pub(crate) fn write_header() -> Result<()> {
    cbindgen(HEADER.as_ref())
}

pub(crate) fn rewrite_picture() -> Result<()> {
    install::packages(DEBIAN_PACKAGES)?;
    // Naming the program's tests has cargo build the program, which draws one half.
    test::rewrite(&["--test", "cli", "--test", "c", "--", "--ignored", "both_renderers"])
}

/// The tests compile the same files with the same warnings, but this needs no library.
pub(crate) fn lint() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let fresh = scratch.path().join("erdwerk.h");
    cbindgen(&fresh)?;
    run(command("diff", ["--unified", HEADER]).arg(&fresh))
        .context("the C header is stale; run `cargo xtask codegen`")?;

    install::packages(DEBIAN_PACKAGES)?;
    let strictly = "-fsyntax-only -Wall -Wextra -Wpedantic -Werror -Ibindings/c/include";
    let ogre = "-isystem /usr/include/OGRE -isystem /usr/include/OGRE/Bites \
        -isystem /usr/include/OGRE/Overlay -isystem /usr/include/OGRE/RTShaderSystem \
        -DOGRE_MEDIA_DIR='\"\"' -DOGRE_PLUGIN_DIR='\"\"'";
    run(command("sh", ["-c", &format!("cc -std=c99 {strictly} bindings/c/tests/c/*.c")]))?;
    run(command("sh", ["-c", &format!("c++ -std=c++17 {strictly} {ogre} examples/ogre/*.cpp")]))
}

/// Debian's cbindgen is too old for Rust 2024.
fn cbindgen(header: &Path) -> Result<()> {
    install::into_cache("cbindgen", |folder| {
        let options = ["install", "--quiet", "--locked", "--debug", "cbindgen@0.29.4", "--root"];
        run(cargo(options).arg(folder))
    })?;
    let options = ["--quiet", "--config", "bindings/c/cbindgen.toml", "bindings/c/src/lib.rs"];
    let mut cbindgen = command(testkit::cache().join("cbindgen/bin/cbindgen"), options);
    run(cbindgen.arg("--output").arg(header))
}
