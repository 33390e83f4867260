//! Collects Ogre's files, under names that hide no others.
//!
//! Ogre knows resources by bare name. In an export every name therefore starts with the scene's, so
//! that exports can share a folder with each other and with the project. For a running game every
//! name ends in a hash of what it stands for, so that objects share what is equal and an edit
//! brings new names.

use std::collections::BTreeMap;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::names::Names;

/// Leaves room for a prefix within a file system's 255 bytes.
const MAX_NAME_CHARS: usize = 60;

/// Only what is safe both in a file's name and as a word of a script.
fn plain(name: &str, also_safe: &[char]) -> String {
    let is_safe =
        |character: &char| character.is_ascii_alphanumeric() || also_safe.contains(character);
    name.chars()
        .take(MAX_NAME_CHARS)
        .map(|character| Some(character).filter(is_safe).unwrap_or('_'))
        .collect()
}

pub(super) struct Bundle {
    /// What names start with; `None` if they end in a hash instead.
    prefix: Option<String>,
    names: Names,
    /// By name.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// For the files beside `scene`. If its name is not plain, a hash keeps it apart from others.
    pub(super) fn beside(scene: &Path) -> Self {
        let stem = scene.file_stem().unwrap_or_default().to_string_lossy();
        let mut prefix = plain(&stem, &['-', '_']);
        if prefix != stem {
            prefix += &format!("-{:08x}", xxh3_64(stem.as_bytes()) as u32);
        }
        Self { prefix: Some(prefix), ..Self::hashed() }
    }

    /// For a running game. Each definition has a script of its own, which is called after it.
    pub(super) fn hashed() -> Self {
        Self { prefix: None, names: Names::for_files(), files: BTreeMap::new() }
    }

    /// The name of a file with these bytes, which is called after `source` if it is new.
    pub(super) fn file(&mut self, source: &Path, extension: &str, bytes: Vec<u8>) -> String {
        if let Some((name, _)) = self.files.iter().find(|(_, known)| **known == bytes) {
            return name.clone();
        }
        let source = source.file_name().unwrap_or_default().to_string_lossy();
        let stem = plain(source.split('.').next().unwrap_or_default(), &['-']);
        let name = match &self.prefix {
            Some(prefix) => {
                self.names.claim(&format!("{prefix}.scene.{stem}"), &format!(".{extension}"))
            }
            None => format!("{stem}-{:016x}.{extension}", xxh3_64(&bytes)),
        };
        self.files.insert(name.clone(), bytes);
        name
    }

    /// Adds a material or a particle system to a script, and gives its name there. `write` makes
    /// its text under that name; `content` is any text that changes whenever that does.
    pub(super) fn define(
        &mut self,
        original: &str,
        content: &str,
        extension: &str,
        write: impl FnOnce(&str) -> String,
    ) -> String {
        let original = plain(original, &['-', '/', '.']);
        let Some(prefix) = &self.prefix else {
            let name = format!("{original}-{:016x}", xxh3_64(content.as_bytes()));
            self.files.insert(format!("{name}.{extension}"), write(&name).into_bytes());
            return name;
        };
        let name = self.names.claim(&format!("{prefix}/{original}"), "");
        let script = self.files.entry(format!("{prefix}.scene.{extension}")).or_default();
        script.extend((write(&name) + "\n").bytes());
        name
    }
}
