//! Why there is no export.

use std::fmt;

use erdwerk_source::{Diagnostic, Problems};

/// Why there is no export.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ExportError {
    /// The output's name tells no format, or one that the input cannot be given.
    UnknownFormat(Diagnostic),
    /// The input cannot be read or has these errors, or a file cannot be written.
    Failed(Problems),
}

impl ExportError {
    /// All that there is to tell the user.
    pub fn into_problems(self) -> Vec<Diagnostic> {
        match self {
            Self::UnknownFormat(problem) => vec![problem],
            Self::Failed(problems) => problems.into(),
        }
    }
}

impl From<Diagnostic> for ExportError {
    fn from(problem: Diagnostic) -> Self {
        Self::Failed(problem.into())
    }
}

impl From<Problems> for ExportError {
    fn from(problems: Problems) -> Self {
        Self::Failed(problems)
    }
}

/// One problem a line.
impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownFormat(problem) => problem.fmt(f),
            Self::Failed(problems) => problems.fmt(f),
        }
    }
}

impl std::error::Error for ExportError {}
