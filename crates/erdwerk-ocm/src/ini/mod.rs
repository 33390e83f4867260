//! Clonk's INI files, such as materials and `Scenario.txt`: their sections, lines and numbers.

pub(crate) mod engine;
pub(crate) mod intended;
pub(crate) mod lines;
mod settings;

use std::collections::BTreeMap;

use lines::{Assignment, Line, Span, content, lines, trim};
pub use settings::{IniSettings, read_ini_settings};

/// A header and what follows it. The first block of a file has no header.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub header: Option<Header>,
    pub entries: Vec<Assignment>,
    /// Lines that start like an entry but are none.
    pub strays: Vec<Span>,
}

/// A `[Name]` line.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub line: Line,
    /// With its brackets.
    pub span: Span,
    pub name: Span,
}

impl Header {
    fn parse(text: &str, line: &Line, content: Span) -> Option<Self> {
        let inside = text[content.clone()].strip_prefix('[')?;
        let close = inside.find(']').map(|at| content.start + 1 + at);
        let name = trim(text, content.start + 1..close.unwrap_or(content.end));
        let span = content.start..close.map_or(content.end, |close| close + 1);
        text[name.clone()].starts_with(char::is_alphabetic).then(|| Self {
            line: line.clone(),
            span,
            name,
        })
    }
}

impl Block {
    /// The last line that is its header or one of its entries.
    pub(crate) fn last_line(&self) -> Option<&Line> {
        self.entries
            .last()
            .map(|entry| &entry.line)
            .or(self.header.as_ref().map(|header| &header.line))
    }
}

/// Cuts a file into blocks. Nothing here knows a key.
pub(crate) fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut block = Block::default();
    for line in lines(text) {
        let content = content(text, line.span.clone());
        if let Some(header) = Header::parse(text, &line, content.clone()) {
            blocks.push(std::mem::replace(
                &mut block,
                Block { header: Some(header), ..Block::default() },
            ));
        } else if text[content.clone()].starts_with(char::is_alphabetic) {
            match Assignment::parse(text, &line) {
                Some(entry) => block.entries.push(entry),
                None => block.strays.push(content),
            }
        }
    }
    blocks.push(block);
    blocks
}

/// Where the value of each key of `section` stands, up to the end of its line, as an engine finds it.
pub(crate) fn section_values<'a>(text: &'a str, section: &str) -> BTreeMap<&'a str, Span> {
    let is_it = |header: &Header| text[header.name.clone()] == *section;
    let block = blocks(text).into_iter().find(|block| block.header.as_ref().is_some_and(is_it));
    let entries = block.into_iter().flat_map(|block| block.entries).rev();
    let key = |entry: &Assignment| engine::key_name(&text[entry.line.span.start..entry.equals]);
    entries.map(|entry| (key(&entry), trim(text, entry.raw_right()))).collect()
}
