//! The kinds of material file, and what follows from each.

use std::path::Path;

use erdwerk_fields::Value;

use crate::Key;

/// The items that the ground yields in OpenClonk, and the ids of their like in LegacyClonk.
const ITEMS: [(&str, &str); 16] = [
    ("Amethyst", "CRYS"),
    ("Ruby", "CRYS"),
    ("Ashes", "ASHS"),
    ("Coal", "COAL"),
    ("Earth", "ERTH"),
    ("Firestone", "FLNT"),
    ("Ice", "ICE1"),
    ("Loam", "LOAM"),
    ("Metal", "METL"),
    ("Nugget", "GOLD"),
    ("Ore", "ORE1"),
    ("Rock", "ROCK"),
    ("Sand", "SAND"),
    ("Snow", "SNWB"),
    ("Sulphur", "SPHR"),
    ("Wood", "WOOD"),
];

/// A kind of material file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// OpenClonk's `.ocm`, coloured by its texture.
    #[default]
    Ocm,
    /// The `.c4m` of Clonk Rage and LegacyClonk, coloured by `Color`.
    C4m,
}

impl Dialect {
    /// The dialect that the extension of `path` names.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Ocm, Self::C4m]
            .into_iter()
            .find(|own| extension.eq_ignore_ascii_case(own.extension()))
    }

    /// The ending of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Ocm => "ocm",
            Self::C4m => "c4m",
        }
    }

    /// The engine that reads this dialect.
    pub fn engine(self) -> &'static str {
        match self {
            Self::Ocm => "OpenClonk",
            Self::C4m => "LegacyClonk",
        }
    }

    /// The spelling of `key` that its engine knows.
    pub fn name_of(self, key: &Key) -> &'static str {
        key.alias.filter(|_| self == Self::C4m).unwrap_or(key.name)
    }

    /// A `value` of `key` in the form that its engine reads.
    pub fn write(self, key: &Key, value: &Value) -> String {
        let number = || key.kind.words().iter().position(|&word| value.as_str() == Some(word));
        let number = (self == Self::C4m && key.extra.has_numbered_words).then(number).flatten();
        number.map_or_else(|| value.to_string(), |number| number.to_string())
    }

    /// What its engine calls the object `name`, which may be one of the other engine's items.
    /// `None` if no id of that engine can stand for it.
    pub fn object_id(self, name: &str) -> Option<String> {
        if self == Self::Ocm {
            return Some(
                ITEMS.iter().find(|item| item.1 == name).map_or(name, |item| item.0).into(),
            );
        }
        let fits = name.len() == 4
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let item = ITEMS.iter().find(|item| item.0 == name).map(|item| item.1.to_owned());
        item.or_else(|| fits.then(|| name.to_ascii_uppercase()))
    }

    /// A header, and a line for each key of `table` that is not at its default.
    pub(crate) fn section_text(self, header: &str, keys: &[Key], table: &Value) -> String {
        let given = keys.iter().filter(|key| table[key.name] != key.default_value());
        let line = |key| format!("{}={}\n", self.name_of(key), self.write(key, &table[key.name]));
        format!("[{header}]\n{}", given.map(line).collect::<String>())
    }

    /// The texture of a material that names none.
    pub fn blank_texture(self) -> &'static str {
        match self {
            Self::Ocm => "none",
            Self::C4m => "Smooth",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ids are those of LegacyClonk's own objects.
    #[test]
    fn items_have_the_ids_of_their_like_in_legacyclonk() {
        for (name, id) in
            [("Snow", "SNWB"), ("Ashes", "ASHS"), ("Sulphur", "SPHR"), ("Ice", "ICE1")]
        {
            assert_eq!(Dialect::C4m.object_id(name).as_deref(), Some(id));
            assert_eq!(Dialect::Ocm.object_id(id).as_deref(), Some(name));
        }
    }
}
