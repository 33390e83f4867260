//! Compiles the functions that a table's Script reactions name.

use erdwerk_fields::FieldValue;
use erdwerk_script::{KeyValue, Materials, Program, Source};
use erdwerk_source::{Diagnostic, Vfs};

use super::texts;
use crate::{MaterialId, MaterialTable, ScriptFile, Value};

/// A table as scripts see it.
struct ScriptMaterials<'a>(&'a MaterialTable);

impl Materials for ScriptMaterials<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn value(&self, material: usize, key: &str) -> Option<KeyValue> {
        Some(match self.0.get(MaterialId::new(material.try_into().ok()?))?.get(key)? {
            Value::Text(text) => KeyValue::Text(text),
            Value::Flag(set) => KeyValue::Numbers(vec![set.into()]),
            list @ Value::List(_) => KeyValue::Numbers(FieldValue::<()>::from_value(&list)?),
            number => KeyValue::Numbers(vec![FieldValue::<()>::from_value(&number)?]),
        })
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
    let files: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
    let texts = texts::read_all(vfs, &files, &mut unreadable);
    let sources = texts.iter().map(|(file, text)| Source::new(*file, text.as_str()));
    let (program, problems) =
        Program::compile(sources.collect(), table.script_functions(), &ScriptMaterials(table));
    (program, [unreadable, problems].concat())
}
