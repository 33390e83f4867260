//! Rounds of the real OpenClonk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// Starts each scenario in the real game, and gives the pixels of each material that it then has.
///
/// Panics if one does not start, or if the game logs an error.
pub fn start_without_complaints(scenarios: &[PathBuf]) -> Vec<BTreeMap<String, u64>> {
    let program = crate::openclonk_engine().with_file_name("start-scenarios");
    let output = Command::new(program).args(scenarios).output().expect("the script is executable");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let pixels = |round: Result<Value, _>| {
        let round = round.expect("the script prints JSON");
        assert!(round["started"] == true && round["complaints"][0].is_null(), "{round}");
        serde_json::from_value(round["pixels"].clone()).expect("the counts are numbers")
    };
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(pixels).collect()
}
