//! Runs the benchmarks. Each is a program in its crate's `benches/` and prints its own table.

use crate::install;
use crate::shell::{cargo, output, run};
use anyhow::{Context, Result, bail};
use serde_json::Value;

pub(crate) fn run_named(names: &[&str]) -> Result<()> {
    let metadata = output(cargo(["metadata", "--format-version=1", "--no-deps"]));
    let metadata: Value = serde_json::from_str(&metadata.context("`cargo metadata` failed")?)?;
    let benchmarks = benchmarks(&metadata);
    let known: Vec<_> = benchmarks.iter().map(|&(_, name)| name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
        bail!("there is no benchmark `{unknown}`; choose from {}", known.join(", "));
    }
    install::everything()?;
    benchmarks
        .into_iter()
        .filter(|(_, name)| names.is_empty() || names.contains(name))
        .try_for_each(|(package, name)| run(cargo(["bench", "-p", package, "--bench", name])))
}

/// Each benchmark's package and name.
fn benchmarks(metadata: &Value) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        for target in package["targets"].as_array().into_iter().flatten() {
            if target["kind"][0] == "bench" {
                found.extend(package["name"].as_str().zip(target["name"].as_str()));
            }
        }
    }
    found
}
