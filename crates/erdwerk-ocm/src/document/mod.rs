//! A material file with every byte kept, and the material that it defines.

mod edit;
mod names;
mod values;

use std::ops::Range;
use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Encoding, Text, Vfs};
pub(crate) use names::{FLAT_TOP, read_as_engine, read_intended};

use crate::codes::TOO_LARGE;
use crate::ini::lines::Assignment;
use crate::ini::{Block, Header, blocks, engine};
use crate::{Dialect, Key, Material, Reaction, Value};

/// The largest material or TexMap file, in bytes. Real ones have a few hundred.
const MAX_FILE_SIZE: usize = 4 << 20;
/// The most lines of such a file. Each takes far more memory than its bytes.
const MAX_LINES: usize = 100_000;
/// The most `[Reaction]` sections of one file that count. Real ones have up to three.
pub(crate) const MAX_REACTIONS: usize = 256;

/// A section of a material file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "the format has these two")]
pub enum Section {
    /// `[Material]`.
    Material,
    /// A `[Reaction]`, counted from 0.
    Reaction(usize),
}

impl Section {
    /// The keys that it takes.
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Material => Material::FIELDS,
            Self::Reaction(_) => Reaction::FIELDS,
        }
    }

    pub(crate) fn key(self, name: &str) -> Option<&'static Key> {
        self.keys().get(Key::position(self.keys(), name)?)
    }

    pub(crate) fn header(self) -> &'static str {
        match self {
            Self::Material => "Material",
            Self::Reaction(_) => "Reaction",
        }
    }
}

/// An `.ocm` or `.c4m` file. Any bytes open, and hand-typed forms mean what their author meant.
#[derive(Clone, Debug)]
pub struct Document {
    path: PathBuf,
    text: Text,
    blocks: Vec<Block>,
    /// The material's, if there is one, then the reactions in order.
    sections: Vec<Placed>,
    material: Material,
}

/// Where a section stands, and for each of its keys the entry that counts.
#[derive(Clone, Debug)]
struct Placed {
    section: Section,
    block: usize,
    entries: Vec<Option<usize>>,
}

/// A material, TexMap or script file's text, unless it is beyond all reason.
pub(crate) fn read_text(vfs: &Vfs, path: &Path) -> Result<Text, Diagnostic> {
    let bytes = vfs.read(path)?;
    let has_too_many =
        |ending| bytes.iter().filter(|&&byte| byte == ending).nth(MAX_LINES).is_some();
    let cause = if bytes.len() > MAX_FILE_SIZE {
        format!("this file has {} bytes; the limit is {MAX_FILE_SIZE}", bytes.len())
    } else if has_too_many(b'\n') || has_too_many(b'\r') {
        format!("this file has more than {MAX_LINES} lines")
    } else {
        return Ok(Text::new(bytes, Encoding::of(path)));
    };
    Err(Diagnostic::new(&TOO_LARGE, path, cause).remedy("check that it is the right file"))
}

impl Document {
    /// Opens a file. This fails only if it cannot be read, or has over 4 MiB or 100,000 lines.
    pub fn read(vfs: &Vfs, path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self::parse(path.to_owned(), read_text(vfs, path)?))
    }

    /// Reads `bytes` as the contents of `path`, whose extension gives the dialect.
    pub fn from_bytes(path: impl Into<PathBuf>, bytes: &[u8]) -> Self {
        let path = path.into();
        let text = Text::new(bytes.to_vec().into(), Encoding::of(&path));
        Self::parse(path, text)
    }

    pub(crate) fn parse(path: PathBuf, text: Text) -> Self {
        let mut material = Material::default();
        material.dialect = Dialect::of(&path).unwrap_or_default();
        let mut document =
            Self { blocks: blocks(&text), path, text, sections: Vec::new(), material };
        document.sections = document.place_sections();

        let mut material = document.material.clone();
        let reactions = document.sections().filter(|(section, _)| *section != Section::Material);
        material.reactions = vec![Reaction::default(); reactions.count()];
        for (section, key, entry) in document.entries() {
            let Some(reading) = read_intended(key, document.value_text(entry)) else { continue };
            match section {
                Section::Material => material.set(key.name, &reading.value),
                Section::Reaction(index) => material.reactions[index].set(key.name, &reading.value),
            };
        }
        Self { material, ..document }
    }

    fn place_sections(&self) -> Vec<Placed> {
        let named = |section: Section| {
            let is_named = move |header: &Header| {
                self.text[header.name.clone()].eq_ignore_ascii_case(section.header())
            };
            (0..self.blocks.len())
                .filter(move |&at| self.blocks[at].header.as_ref().is_some_and(is_named))
        };
        // Where the header is missing, keys at the top of the file are the material's.
        let has_top_keys = self.blocks[0]
            .entries
            .iter()
            .any(|entry| Section::Material.key(self.key_text(entry)).is_some());
        let material = named(Section::Material).next().or(has_top_keys.then_some(0));
        let reactions = named(Section::Reaction(0)).take(MAX_REACTIONS).enumerate();

        let material = material.map(|block| (Section::Material, block));
        let sections = material
            .into_iter()
            .chain(reactions.map(|(index, block)| (Section::Reaction(index), block)));
        sections
            .map(|(section, block)| Placed {
                section,
                block,
                entries: self.choose_entries(section, block),
            })
            .collect()
    }

    /// Of several lines for one key the first counts, but one that the engine sees goes before one
    /// that it does not, and the right spelling before the older one.
    fn choose_entries(&self, section: Section, block: usize) -> Vec<Option<usize>> {
        let keys = section.keys();
        let mut best = vec![None; keys.len()];
        for (at, entry) in self.blocks[block].entries.iter().enumerate() {
            let written = self.key_text(entry);
            let Some(position) = Key::position(keys, written) else { continue };
            let is_alias = !keys[position].name.eq_ignore_ascii_case(written);
            let is_hidden =
                keys[position].spelling_of(written) != Some(self.engine_key_text(entry));
            let rank = (is_hidden, is_alias, at);
            best[position] = Some(best[position].map_or(rank, |other| rank.min(other)));
        }
        best.into_iter().map(|rank| rank.map(|(_, _, at)| at)).collect()
    }

    /// Where the file lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its text, with the bytes that were read.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The material as written. A [`MaterialTable`](crate::MaterialTable) has it with derived values.
    pub fn material(&self) -> &Material {
        &self.material
    }

    /// Where the value of `key` stands in the text, if the key is written.
    pub fn span_of(&self, section: Section, key: &str) -> Option<Range<usize>> {
        self.entry(section, key).map(|entry| entry.right.clone())
    }

    /// The line, from 1, on which `section` starts.
    pub fn line_of(&self, section: Section) -> Option<usize> {
        let block = self.block(section)?;
        let first = block
            .header
            .as_ref()
            .map(|header| &header.line)
            .or(block.entries.first().map(|entry| &entry.line))?;
        Some(self.text.line_at(first.span.start))
    }

    /// The line, from 1, on which `key` is written.
    pub fn line_of_key(&self, section: Section, key: &str) -> Option<usize> {
        self.entry(section, key).map(|entry| self.text.line_at(entry.equals))
    }

    /// Every block, with its section if it counts.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Option<Section>, &Block)> {
        let mut sections = vec![None; self.blocks.len()];
        for placed in &self.sections {
            sections[placed.block] = Some(placed.section);
        }
        sections.into_iter().zip(&self.blocks)
    }

    /// The material's section, then those of its reactions.
    pub(crate) fn sections(&self) -> impl Iterator<Item = (Section, &Block)> {
        self.sections.iter().map(|placed| (placed.section, &self.blocks[placed.block]))
    }

    pub(crate) fn reactions(&self) -> impl Iterator<Item = (Section, &Reaction)> {
        (0..).map(Section::Reaction).zip(&self.material.reactions)
    }

    pub(crate) fn reaction(&self, section: Section) -> Option<&Reaction> {
        let Section::Reaction(index) = section else { return None };
        self.material.reactions.get(index)
    }

    pub(crate) fn block(&self, section: Section) -> Option<&Block> {
        self.placed(section).map(|placed| &self.blocks[placed.block])
    }

    fn placed(&self, section: Section) -> Option<&Placed> {
        let first_reaction = self.sections.len() - self.material.reactions.len();
        match section {
            Section::Material => self.sections[..first_reaction].first(),
            Section::Reaction(index) => self.sections[first_reaction..].get(index),
        }
    }

    /// The line that gives `key` its value.
    pub(crate) fn entry(&self, section: Section, key: &str) -> Option<&Assignment> {
        let placed = self.placed(section)?;
        Some(
            &self.blocks[placed.block].entries
                [placed.entries[Key::position(section.keys(), key)?]?],
        )
    }

    /// Each key that is written, with the line that counts, in the order of their declaration.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Section, &'static Key, &Assignment)> {
        self.sections.iter().flat_map(|placed| {
            let entries = placed.section.keys().iter().zip(&placed.entries);
            entries.filter_map(|(key, at)| {
                Some((placed.section, key, &self.blocks[placed.block].entries[(*at)?]))
            })
        })
    }

    /// The value of `key`, if it is written and readable. A flag keeps its number.
    pub(crate) fn stated(&self, section: Section, key: &Key) -> Option<Value> {
        read_intended(key, self.value_text(self.entry(section, key.name)?))
            .map(|reading| reading.value)
    }

    /// Where `entry` has the `name` that was read from it, which may be typed with blanks around
    /// its dashes.
    pub(crate) fn span_of_name(&self, entry: &Assignment, name: &str) -> Option<Range<usize>> {
        let typed = self.value_text(entry);
        let (mut start, mut end) = (None, 0);
        for part in name
            .split_inclusive('-')
            .flat_map(|part| part.strip_suffix('-').map_or([part, ""], |word| [word, "-"]))
        {
            let at = end + typed[end..].find(part)?;
            (start, end) = (start.or(Some(at)), at + part.len());
        }
        Some(entry.right.start + start?..entry.right.start + end)
    }

    pub(crate) fn key_text(&self, entry: &Assignment) -> &str {
        &self.text[entry.left.clone()]
    }

    pub(crate) fn value_text(&self, entry: &Assignment) -> &str {
        &self.text[entry.right.clone()]
    }

    pub(crate) fn engine_key_text(&self, entry: &Assignment) -> &str {
        engine::key_name(&self.text[entry.line.span.start..entry.equals])
    }
}
