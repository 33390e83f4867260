//! Rounds of the real OpenClonk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// Runs `tools/reference/start-scenarios`, and gives what it says of each scenario.
pub fn start_scenarios(arguments: impl IntoIterator<Item = PathBuf>) -> Vec<Value> {
    let program = crate::openclonk_engine().with_file_name("start-scenarios");
    let output = Command::new(program).args(arguments).output().expect("the script is executable");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let rounds = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    rounds.map(|round| round.expect("the script prints JSON")).collect()
}

/// Starts each scenario in the real game, and gives the pixels of each material that it then has.
///
/// Panics if one does not start, or if the game logs an error.
pub fn start_without_complaints(scenarios: &[PathBuf]) -> Vec<BTreeMap<String, u64>> {
    let pixels = |round: Value| {
        assert!(round["started"] == true && round["complaints"][0].is_null(), "{round}");
        serde_json::from_value(round["pixels"].clone()).expect("the counts are numbers")
    };
    start_scenarios(scenarios.to_vec()).into_iter().map(pixels).collect()
}
