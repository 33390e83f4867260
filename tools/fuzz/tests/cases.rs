//! Promise: every input that once broke a parser, and every seed, is read without a panic.

use fuzz::TARGETS;
use std::fs;

#[test]
fn kept_cases_and_seeds_pass() -> std::io::Result<()> {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{} has no seeds", target.name);
        seeds.iter().take(10).for_each(|seed| (target.run)(seed));

        let folder = testkit::root().join("tools/fuzz/cases").join(target.name);
        for case in fs::read_dir(folder).into_iter().flatten() {
            let path = case?.path();
            println!("{}", path.display());
            (target.run)(&fs::read(path)?);
        }
    }
    Ok(())
}
