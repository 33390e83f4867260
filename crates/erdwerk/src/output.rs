//! Results to standard output, everything else to standard error, and the exit status.

use erdwerk_source::{Diagnostic, Problems, printable};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// Exit status 0; there may have been warnings.
    Fine,
    /// Exit status 1: the content has errors, which were reported, or an expectation failed.
    Faulty,
}

impl Status {
    pub(crate) fn faulty_if(faulty: bool) -> Self {
        if faulty { Self::Faulty } else { Self::Fine }
    }
}

/// Why a command stopped early.
pub(crate) enum Failure {
    /// Exit status 1; or 2 where a path cannot be used.
    Problems(Vec<Diagnostic>),
    /// Exit status 2: wrong usage, or something that this machine lacks.
    Usage(String),
}

pub(crate) type Outcome = Result<Status, Failure>;

/// The codes that blame a path rather than what is in it.
const PATH_CODES: &[&str] = &[
    "unknown-kind-of-file",
    "file-not-found",
    "unreadable-file",
    "unwritable-file",
    "read-only-pack",
    "would-overwrite",
    "which-materials",
    "game-not-found",
];

impl Failure {
    pub(crate) fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(problems: Vec<Diagnostic>) -> Self {
        Self::Problems(problems)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Problems(problems.into())
    }
}

/// Prints lines for a person. Control characters in names are spelled out.
pub(crate) fn say(text: impl Display) -> Result<(), Failure> {
    text.to_string().split('\n').try_for_each(|line| emit(format!("{}\n", printable(line))))
}

/// Prints one line of JSON.
pub(crate) fn say_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    emit(serde_json::to_string(value).map_err(Failure::usage)? + "\n")
}

/// Writes to standard output as it is.
pub(crate) fn emit(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    match io::stdout().write_all(bytes.as_ref()) {
        // The reader has seen enough. The command goes on, since its exit status still counts.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.map_err(|error| Failure::usage(format!("cannot write the result: {error}"))),
    }
}

/// Prints a line that is no part of the result.
pub(crate) fn remark(text: impl Display) {
    // With standard error gone there is nowhere left to complain.
    writeln!(io::stderr(), "{}", printable(&text.to_string())).ok();
}

/// Prints diagnostics, in colour on a terminal unless `NO_COLOR` is set.
pub(crate) fn report<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut stderr = anstream::stderr();
    for diagnostic in diagnostics {
        writeln!(stderr, "{}\n", diagnostic.render(true)).ok();
    }
}

/// Whether a problem is about a path rather than about what is in it.
pub(crate) fn blames_path(problem: &Diagnostic) -> bool {
    problem.is_error() && PATH_CODES.contains(&problem.code)
}

/// Reports a failure, and gives the exit status.
pub(crate) fn finish(outcome: Outcome) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(Status::Fine) => 0,
        Ok(Status::Faulty) => 1,
        Err(Failure::Problems(problems)) => {
            report(&problems);
            if problems.iter().any(blames_path) { 2 } else { 1 }
        }
        Err(Failure::Usage(cause)) => {
            format!("error: {cause}").lines().for_each(remark);
            2
        }
    })
}
