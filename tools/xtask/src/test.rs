//! Runs the tests, with those that plain `cargo test` ignores.

use crate::shell::{cargo, is_root, run};
use crate::{install, lint, rapier, web};
use anyhow::Result;

/// The tests that are marked "needs root".
const ROOT_ONLY: [&str; 2] = [
    "set::a_full_disk_leaves_the_old_file_and_no_other",
    "writes::the_owner_and_the_group_survive",
];

pub(crate) fn everything() -> Result<()> {
    install::everything()?;
    lint::everything()?;
    let left_out = if is_root() { &[][..] } else { &ROOT_ONLY };
    let mut tests = cargo(["test", "--workspace", "--no-fail-fast", "--", "--include-ignored"]);
    let result = run(tests.args(left_out.iter().flat_map(|name| ["--skip", name])));
    for name in left_out {
        eprintln!("test {name} ... NOT RUN, needs root");
    }
    result.and(rapier::test()).and(web::test())
}

/// Runs some tests, and lets them rewrite the committed files that they make.
pub(crate) fn rewrite(selection: &[&str]) -> Result<()> {
    run(cargo(["test", "--workspace"]).args(selection).env("ERDWERK_BLESS", "1"))
}
