//! Compiled functions, ready to be called.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use erdwerk_source::{Code, Diagnostic};
use xxhash_rust::xxh3::Xxh3;

use crate::code::{Function, Instruction, Place};
use crate::strings::Strings;

/// A script file.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

impl Source {
    /// The decoded `text` of the file at `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    pub(crate) fn problem(
        &self,
        code: &Code,
        span: Range<usize>,
        message: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(code, &self.path, message).at(&self.text, span)
    }
}

/// A function that was asked for.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    /// `None` if it is missing, or it or a function that it calls did not compile.
    pub function: Option<usize>,
}

/// The functions of some reactions. It holds no state, so threads can share it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) sources: Vec<Source>,
    /// The positions of the sources that a function or constant was taken from.
    pub(crate) used_sources: BTreeSet<usize>,
    pub(crate) declared: Vec<String>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) functions: Vec<Function>,
    pub(crate) instructions: Vec<Instruction>,
    /// Where each instruction comes from.
    pub(crate) places: Vec<Place>,
    pub(crate) strings: Strings,
}

impl Program {
    /// Whether the function at this position of the list given to [`compile`](Self::compile) can run.
    pub fn is_defined(&self, function: usize) -> bool {
        self.function(function).is_some()
    }

    /// The names of all functions in the sources, needed or not, in alphabetical order.
    pub fn declared(&self) -> &[String] {
        &self.declared
    }

    /// A hash of the sources that its functions and constants come from.
    ///
    /// It is the same on every machine: paths, line endings and empty lines do not count.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        for &source in &self.used_sources {
            let lines = self.sources[source].text.split(['\r', '\n']);
            for line in lines.filter(|line| !line.is_empty()) {
                hash.update(line.as_bytes());
                hash.update(b"\n");
            }
        }
        hash.digest()
    }

    pub(crate) fn function(&self, entry: usize) -> Option<&Function> {
        self.functions.get(self.entries.get(entry)?.function?)
    }
}
