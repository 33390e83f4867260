//! Compiles the functions that a table's Script reactions name.

use erdwerk_script::{Program, Source};
use erdwerk_source::{Diagnostic, Vfs};

use super::texts;
use crate::document::read_text;
use crate::{MaterialTable, ScriptFile, ScriptRole};

impl ScriptFile {
    /// Its text, marked with the part that it plays.
    pub fn read(&self, vfs: &Vfs) -> Result<Source, Diagnostic> {
        read_text(vfs, &self.path).map(|text| self.source(&text))
    }

    fn source(&self, text: &str) -> Source {
        let source = Source::new(&self.path, text);
        let source = match &self.role {
            ScriptRole::Definition { id } => source.definition(id),
            ScriptRole::Scenario => source.scenario(),
            _ => source,
        };
        if self.is_stock { source.stock() } else { source }
    }
}

/// Without a Script reaction no file is read.
pub(super) fn compile(
    vfs: &Vfs,
    files: &[ScriptFile],
    table: &MaterialTable,
) -> (Program, Vec<Diagnostic>) {
    if table.script_functions().is_empty() {
        return Default::default();
    }
    let mut unreadable = Vec::new();
    let paths: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
    let mut files = files.iter();
    let sources = texts::read_all(vfs, &paths, &mut unreadable)
        .into_iter()
        .filter_map(|(path, text)| Some(files.find(|file| file.path == path)?.source(&text)));
    let (program, problems) = Program::compile(sources.collect(), table.script_functions(), table);
    (program, [unreadable, problems].concat())
}
