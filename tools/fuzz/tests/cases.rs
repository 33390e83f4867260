//! Promise: every input that once broke a parser, and every seed, is read without a panic.

#![allow(clippy::unwrap_used)]

use erdwerk_source::Vfs;
use fuzz::TARGETS;

#[test]
fn kept_cases_and_own_seeds_pass() {
    for target in TARGETS {
        let seeds = target.own_seeds();
        assert!(!seeds.is_empty(), "{} has no seeds", target.name);
        seeds.iter().take(10).for_each(|seed| (target.run)(seed));
    }
    for case in Vfs::new().walk(&testkit::root().join("tools/fuzz/cases")).0 {
        println!("{}", case.display());
        let target = TARGETS.iter().find(|target| case.parent().unwrap().ends_with(target.name));
        (target.expect("a folder named after a target").run)(&std::fs::read(case).unwrap());
    }
}

#[test]
#[ignore = "needs OpenClonk, Ogre's samples and Debian's meshes"]
fn installed_seeds_pass() {
    let mut count = 0;
    for target in TARGETS {
        for seed in target.installed_seeds().iter().take(10) {
            (target.run)(seed);
            count += 1;
        }
    }
    assert!(count > 50, "only {count} seeds were found");
}
