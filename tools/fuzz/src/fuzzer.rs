//! Runs the target that `FUZZ_TARGET` names under libFuzzer, seeding `FUZZ_CORPUS` first.

#![no_main]

use fuzz::{TARGETS, Target};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, process};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
        eprintln!("there is no fuzz target `{name}`; choose from {}", names.join(", "));
        process::exit(2)
    })
});

fn seed() {
    let Some(corpus) = env::var_os("FUZZ_CORPUS").map(PathBuf::from) else { return };
    for (index, bytes) in [TARGET.own_seeds(), TARGET.installed_seeds()].concat().iter().enumerate()
    {
        fs::write(corpus.join(format!("seed-{index}")), bytes).expect("a writable corpus");
    }
}

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| (TARGET.run)(bytes));
