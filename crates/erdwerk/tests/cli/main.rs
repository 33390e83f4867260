//! The program, run as a user runs it.

#![allow(clippy::unwrap_used)]

mod army;
mod basics;
mod check;
mod clonk;
mod explain;
mod export;
mod games;
mod generated_maps;
mod inspect;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod outputs;
mod partial_art;
#[cfg(unix)]
mod play;
mod render;
mod set;
mod simulate;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

/// An empty folder to run commands in. Its name has a blank and a non-ASCII letter.
struct Sandbox(tempfile::TempDir);

/// What a command did.
#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Erdwerk Prüfung ").tempdir().unwrap())
    }

    fn with_starter() -> Self {
        let sandbox = Self::new();
        sandbox.run("new .").exits(0);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        erdwerk_source::write_atomic(&self.path(name), bytes.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_erdwerk"));
        command.current_dir(self.0.path());
        command
    }

    /// Runs a command line whose arguments hold no blanks.
    fn run(&self, line: &str) -> Run {
        self.run_with(line.split_whitespace())
    }

    fn run_with(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
        Run::of(self.command().args(arguments))
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code().expect("an exit, not a signal"), stdout, stderr }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error has each of these.
    #[track_caller]
    fn complains(self, parts: &[&str]) -> Self {
        parts.iter().for_each(|part| {
            assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr)
        });
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
