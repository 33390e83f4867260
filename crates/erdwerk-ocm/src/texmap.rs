//! `TexMap.txt`: the palette of a material group, and what the group inherits.

use std::path::{Path, PathBuf};

use erdwerk_material::{INDICES, LAST_LEGACY_INDEX};
use erdwerk_source::Text;

use crate::Dialect;
use crate::ini::lines::{Assignment, Line, Span, content, lines};

pub(crate) const FILE_NAME: &str = "TexMap.txt";
pub(crate) const OVERLOAD_MATERIALS: &str = "OverloadMaterials";
pub(crate) const OVERLOAD_TEXTURES: &str = "OverloadTextures";
pub(crate) const FLAGS: [&str; 2] = [OVERLOAD_MATERIALS, OVERLOAD_TEXTURES];

/// A TexMap file with every byte kept.
#[derive(Clone, Debug)]
pub(crate) struct TexMap {
    pub path: PathBuf,
    pub text: Text,
    /// The engine whose reader decides which lines count.
    pub engine: Option<Dialect>,
    /// The `index=Material-texture` lines, sound or not.
    pub entries: Vec<Assignment>,
    /// The other lines that are neither blank nor comments, and their content.
    pub words: Vec<(Line, Span)>,
}

impl TexMap {
    pub(crate) fn parse(path: &Path, text: Text, engine: Option<Dialect>) -> Self {
        let (mut entries, mut words) = (Vec::new(), Vec::new());
        for line in lines(&text) {
            let content = content(&text, line.span.clone());
            match Assignment::parse(&text, &line) {
                Some(entry) => entries.push(unquoted(&text, entry)),
                None if content.is_empty() => {}
                None => words.push((line, content)),
            }
        }
        Self { path: path.to_owned(), text, engine, entries, words }
    }

    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.words.iter().any(|(_, word)| self.text[word.clone()].eq_ignore_ascii_case(flag))
    }

    /// The index of `entry`, if the palette has such an index.
    pub(crate) fn index(&self, entry: &Assignment) -> Option<u8> {
        self.text[entry.left.clone()].parse().ok().filter(|index| INDICES.contains(index))
    }

    pub(crate) fn spec(&self, entry: &Assignment) -> &str {
        &self.text[entry.right.clone()]
    }

    /// Index and `Material-texture` of the lines with a usable index, unless the engine drops them.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (u8, &str)> {
        let lines =
            self.entries.iter().filter_map(|entry| Some((self.index(entry)?, self.spec(entry))));
        lines.filter(|&(index, spec)| {
            self.engine != Some(Dialect::C4m) || index <= LAST_LEGACY_INDEX && !has_phases(spec)
        })
    }
}

/// Whether `spec` lists the phases of an animation, which LegacyClonk does not know.
pub(crate) fn has_phases(spec: &str) -> bool {
    spec.matches('-').nth(1).is_some()
}

fn unquoted(text: &str, entry: Assignment) -> Assignment {
    let Span { start, end } = entry.right;
    let is_quoted = text[start..end].strip_prefix('"').is_some_and(|rest| rest.ends_with('"'));
    if is_quoted { Assignment { right: start + 1..end - 1, ..entry } } else { entry }
}
