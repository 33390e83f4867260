//! Asks the real Ogre.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::installed::require;
use crate::{cache, on_path, root};

/// The answer of `tools/reference/run-ogre` to each of the `jobs`; that script describes both.
///
/// # Panics
///
/// If Ogre is not installed, or does not answer them all.
pub fn run_ogre(jobs: impl IntoIterator<Item = Value>) -> Vec<Value> {
    require(cache().join("real-ogre").exists() && on_path("Xvfb"), "PyPI's ogre-python and Xvfb");
    let lines: Vec<String> = jobs.into_iter().map(|job| format!("{job}\n")).collect();
    let mut command = Command::new(root().join("tools/reference/run-ogre"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut script = command.spawn().expect("the script starts");
    // It reads all jobs before it answers, so no pipe can fill up.
    script.stdin.take().expect("a pipe").write_all(lines.concat().as_bytes()).expect("it reads");
    let output = script.wait_with_output().expect("the script ends");
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let answers: Vec<Value> = answers.map_while(Result::ok).collect();
    assert_eq!(answers.len(), lines.len(), "{}", String::from_utf8_lossy(&output.stderr));
    answers
}
