//! A document's effective values as one table.

use erdwerk_fields::FieldValue;
use erdwerk_source::Diagnostic;

use super::{Document, Section};
use crate::{Key, Kind, Value};

impl Document {
    /// A table with the effective value of every key, under `material` and in the list `reactions`.
    ///
    /// Fails if the file has nothing of a `[Material]` section.
    pub fn effective_values(&self) -> Result<Value, Diagnostic> {
        if self.block(Section::Material).is_none() {
            return Err(crate::check::no_material(self));
        }
        let mut material = self.material.clone();
        material.derive();
        let reactions = material.reactions.iter().map(FieldValue::to_value).collect();
        let values = material.to_value();
        let value_of = |key: &Key| match (key.kind, &values[key.name]) {
            // Such a flag keeps the number that was written.
            (Kind::NumericFlag, &Value::Flag(on)) => {
                let written = self.stated(Section::Material, key).and_then(|value| value.as_i64());
                Value::Integer(written.unwrap_or(on.into()))
            }
            (_, value) => value.clone(),
        };
        let keys = Section::Material.keys();
        let material = Value::Table(Key::table(keys, keys.iter().map(value_of)));
        Ok(Value::Table(vec![("material".into(), material), ("reactions".into(), reactions)]))
    }
}
