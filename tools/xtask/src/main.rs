//! The project's chores: `cargo xtask CHORE`.

mod bench;
mod c_api;
mod fuzz;
mod install;
mod lint;
mod package;
mod portability;
mod rapier;
mod shell;
mod targets;
mod test;
mod web;

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: cargo xtask CHORE

  test                   install what the tests need, then run format, lint and all tests, ignored ones too
  lint                   only format and lint
  bench [NAME]...        run the benchmarks beside the real engines
  codegen                rewrite the generated references, schemas, starter art and hashes
  pictures               rewrite the pictures of the editor and the examples in the docs
  web                    build the package for the browser, and its example page
  portability            compare hashes and snapshots on ARM, Windows and wasm
  package                install from git and from the packaged crates, and try both
  fuzz TARGET [SECONDS]  fuzz one parser, by default for five minutes";

fn main() -> Result<()> {
    std::env::set_current_dir(testkit::root())?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["test"] => test::everything(),
        ["lint"] => lint::everything(),
        ["bench", ref names @ ..] => bench::run_named(names),
        ["codegen"] => {
            c_api::write_header().and_then(|()| test::rewrite(&["--tests", "generated_"]))
        }
        ["pictures"] => {
            test::rewrite(&["--lib", "--", "--ignored", "pictures"])?;
            c_api::rewrite_picture()?;
            rapier::rewrite_picture()?;
            web::rewrite_picture()
        }
        ["web"] => web::build(),
        ["portability"] => portability::everything(),
        ["package"] => package::try_both_installs(),
        ["fuzz", target] => fuzz::run_target(target, "300"),
        ["fuzz", target, seconds] => fuzz::run_target(target, seconds),
        _ => bail!(USAGE),
    }
}
