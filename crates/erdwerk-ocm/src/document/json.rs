//! A document's effective values as JSON.

use erdwerk_source::Diagnostic;
use serde_json::{Map, Value as Json, json};

use super::{Document, Section};
use crate::{Kind, Value};

impl Document {
    /// `{"material": {…}, "reactions": [{…}]}` with the effective value of every key.
    ///
    /// Fails if the file has nothing of a `[Material]` section.
    #[doc(hidden)] // For `erdwerk inspect`; not stable, since it would tie callers to `serde_json`.
    pub fn to_json(&self) -> Result<Json, Diagnostic> {
        if self.block(Section::Material).is_none() {
            return Err(crate::check::no_material(self));
        }
        let mut material = self.material.clone();
        material.derive();
        let reactions = material.reactions.iter().enumerate();
        let reactions: Vec<_> = reactions
            .map(|(at, reaction)| self.section_json(Section::Reaction(at), |key| reaction.get(key)))
            .collect();
        let material = self.section_json(Section::Material, |key| material.get(key));
        Ok(json!({ "material": material, "reactions": reactions }))
    }

    fn section_json(
        &self,
        section: Section,
        get: impl Fn(&str) -> Option<Value>,
    ) -> Map<String, Json> {
        let members = section.keys().iter().filter_map(|key| {
            let number = (key.kind == Kind::Flag).then(|| self.stated(section, key)).flatten();
            let value = match number.or_else(|| get(key.name))? {
                Value::Integer(number) => json!(number),
                Value::Boolean(set) if key.kind == Kind::Flag => json!(u8::from(set)),
                Value::Boolean(set) => json!(set),
                Value::List(numbers) => json!(numbers),
                Value::Text(text) => json!(text),
            };
            Some((key.name.to_owned(), value))
        });
        members.collect()
    }
}
