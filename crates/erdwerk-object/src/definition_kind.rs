//! The kinds of definition file, and how their names tell them apart.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::model::{EXTENDS, variant_fields};
use crate::{Field, Gun, Names, Object, Settings};

/// The name of the file with a project's [`Settings`]. It also marks the project's folder.
pub const SETTINGS_FILE: &str = "erdwerk.toml";

/// The kinds of definition file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DefinitionKind {
    /// `*.object.toml`
    Object,
    /// `*.gun.toml`
    Gun,
    /// `erdwerk.toml`
    Settings,
}

impl DefinitionKind {
    /// The kind that a file's name gives it.
    pub fn of(path: &Path) -> Option<Self> {
        Self::identify(path).map(|(kind, _)| kind)
    }

    /// The kind and the id that a file's name gives it.
    pub fn identify(path: &Path) -> Option<(Self, &str)> {
        let name = path.file_name()?.to_str()?;
        [Self::Object, Self::Gun, Self::Settings].into_iter().find_map(|kind| {
            let (id, ending) =
                name.split_at_checked(name.len().checked_sub(kind.ending().len())?)?;
            // macOS leaves `._Name` files beside the real ones.
            let is_named = id.is_empty() == (kind == Self::Settings) && !id.starts_with('.');
            (is_named && ending.eq_ignore_ascii_case(kind.ending())).then_some((kind, id))
        })
    }

    /// The declarations of the file's top level: the keys of a variant, and those of what it defines.
    pub fn fields(self) -> &'static [Field] {
        static OBJECT: LazyLock<Vec<Field>> =
            LazyLock::new(|| [&variant_fields(Names::Object), Object::FIELDS].concat());
        static GUN: LazyLock<Vec<Field>> =
            LazyLock::new(|| [&variant_fields(Names::Gun), Gun::FIELDS].concat());
        match self {
            Self::Object => &OBJECT,
            Self::Gun => &GUN,
            Self::Settings => Settings::FIELDS,
        }
    }

    /// The JSON Schema with which a text editor completes and checks such a file.
    pub fn json_schema(self) -> Value {
        let mut schema = erdwerk_toml::json_schema(&format!("Erdwerk {self}"), self.fields());
        if self == Self::Object {
            // A variant inherits what other files must have.
            let required = std::mem::replace(&mut schema["required"], json!([]));
            (schema["if"], schema["then"]) = (json!({ "required": [EXTENDS] }), true.into());
            schema["else"] = json!({ "required": required });
        }
        schema
    }

    pub(crate) fn ending(self) -> &'static str {
        match self {
            Self::Object => ".object.toml",
            Self::Gun => ".gun.toml",
            Self::Settings => SETTINGS_FILE,
        }
    }
}

impl std::fmt::Display for DefinitionKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Object => "object",
            Self::Gun => "gun",
            Self::Settings => "project settings",
        })
    }
}
