//! A small element tree for Ogre's XML files, as forgiving as the parser that their exporters were
//! tried with.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use erdwerk_source::{Diagnostic, Text};
use glam::Vec3;
use quick_xml::events::{BytesStart, Event};

use crate::chunk::BaseKey;
use crate::{chunk, codes};

/// Real files nest eight deep.
const MAX_DEPTH: usize = 64;
/// Room for about a million vertices. It also keeps every offset within 32 bits.
const MAX_BYTES: usize = 256 << 20;
/// Elements and attributes together. Each takes far more memory than its bytes.
const MAX_PARTS: usize = 1 << 24;

pub(crate) struct Document<'a> {
    file: &'a Path,
    text: Text,
    /// In document order, so that an element's descendants follow it.
    nodes: Vec<Node>,
    /// The names and values of all attributes, back to back; each node has a range of `attributes`.
    words: String,
    attributes: Vec<(Range<u32>, Range<u32>)>,
}

struct Node {
    /// In the text.
    name: Range<u32>,
    attributes: Range<u32>,
    /// The index after its last descendant.
    end: u32,
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'a> Document<'a> {
    /// Parses a file whose root element has to be `root`.
    pub(crate) fn parse(bytes: &[u8], file: &'a Path, root: &str) -> Result<Self, Diagnostic> {
        if bytes.len() > MAX_BYTES {
            let message =
                format!("this is no binary {root}, and XML may have {} MiB", MAX_BYTES >> 20);
            return Err(Diagnostic::new(&codes::ASSET_TOO_LARGE, file, message)
                .at_offset(0)
                .remedy("convert it with OgreXMLConverter"));
        }
        let text = Text::decode(bytes);
        if !text.trim_start().starts_with('<') {
            return Err(chunk::foreign_file(bytes, file, root));
        }
        let mut document = Self {
            file,
            text: Text::decode(b""),
            nodes: Vec::new(),
            words: String::new(),
            attributes: Vec::new(),
        };
        document.read_elements(&text)?;
        document.text = text;
        if document.nodes.is_empty() || document.root().name() != root {
            let message = format!("not an Ogre {root}: its outermost element is not <{root}>");
            return Err(Diagnostic::new(&codes::NOT_AN_OGRE_FILE, file, message)
                .at_offset(0)
                .remedy("check which program wrote it"));
        }
        Ok(document)
    }

    fn read_elements(&mut self, text: &str) -> Result<(), Diagnostic> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        let file = self.file;
        let damaged = |at: usize, cause| damaged(file, text, at..at + 1, cause);
        let mut open: Vec<usize> = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            match reader
                .read_event()
                .map_err(|error| damaged(reader.error_position() as usize, error.to_string()))?
            {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err(self.too_large(format!("elements nest more than {MAX_DEPTH} deep")));
                }
                Event::Start(tag) => {
                    open.push(self.nodes.len());
                    self.push(&tag, text, start)?;
                }
                Event::Empty(tag) => self.push(&tag, text, start)?,
                Event::End(_) => {
                    if let Some(index) = open.pop() {
                        self.nodes[index].end = self.nodes.len() as u32;
                    }
                }
                Event::Eof if open.is_empty() => return Ok(()),
                Event::Eof => {
                    return Err(damaged(
                        text.trim_end().len().saturating_sub(1),
                        "the file ends inside an element".into(),
                    ));
                }
                _ => {}
            }
        }
    }

    fn push(&mut self, tag: &BytesStart, text: &str, start: usize) -> Result<(), Diagnostic> {
        let first = self.attributes.len() as u32;
        self.require_room()?;
        for attribute in tag.html_attributes().with_checks(false) {
            self.require_room()?;
            let attribute = attribute
                .map_err(|error| damaged(self.file, text, start..start + 1, error.to_string()))?;
            // Exporters leave ampersands in names unescaped.
            let value = quick_xml::escape::unescape(&attribute.value)
                .unwrap_or(attribute.value.as_ref().into());
            let mut store = |word: &str| {
                self.words.push_str(word);
                (self.words.len() - word.len()) as u32..self.words.len() as u32
            };
            self.attributes.push((store(attribute.key.0), store(&value)));
        }
        let name = start as u32 + 1..(start + 1 + tag.name().0.len()) as u32;
        self.nodes.push(Node {
            name,
            attributes: first..self.attributes.len() as u32,
            end: self.nodes.len() as u32 + 1,
        });
        Ok(())
    }

    fn require_room(&self) -> Result<(), Diagnostic> {
        if self.nodes.len() + self.attributes.len() < MAX_PARTS {
            return Ok(());
        }
        Err(self.too_large(format!("there are more than {MAX_PARTS} elements and attributes")))
    }

    fn too_large(&self, message: String) -> Diagnostic {
        Diagnostic::new(&codes::ASSET_TOO_LARGE, self.file, message)
            .remedy("export it as a binary file")
    }

    pub(crate) fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }
}

fn damaged(file: &Path, text: &str, span: Range<usize>, message: String) -> Diagnostic {
    Diagnostic::new(&codes::DAMAGED_OGRE_FILE, file, message)
        .at(text, span)
        .remedy("correct it, or export the file again")
}

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }

    pub(crate) fn name(self) -> &'a str {
        self.document.text.get(widen(&self.node().name)).unwrap_or_default()
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Element<'a>> {
        let inside = move |index: usize| {
            (index < self.node().end as usize).then_some(Self { index, ..self })
        };
        std::iter::successors(inside(self.index + 1), move |child| {
            inside(child.node().end as usize)
        })
    }

    pub(crate) fn children_named(self, name: &'static str) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(move |child| child.name() == name)
    }

    pub(crate) fn child(self, name: &'static str) -> Option<Self> {
        self.children_named(name).next()
    }

    /// The `item` elements inside the child `list`.
    pub(crate) fn list(
        self,
        list: &'static str,
        item: &'static str,
    ) -> impl Iterator<Item = Element<'a>> {
        self.child(list).into_iter().flat_map(move |list| list.children_named(item))
    }

    pub(crate) fn attribute(self, name: &str) -> Option<&'a str> {
        let word = |range| &self.document.words[widen(range)];
        let attributes = &self.document.attributes[widen(&self.node().attributes)];
        attributes.iter().find(|(key, _)| word(key) == name).map(|(_, value)| word(value))
    }

    /// Empty if the attribute is missing.
    pub(crate) fn text(self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_owned()
    }

    pub(crate) fn number_or(self, name: &str, default: f32) -> Result<f32, Diagnostic> {
        let Some(word) = self.attribute(name).map(str::trim).filter(|word| !word.is_empty()) else {
            return Ok(default);
        };
        // Exporters write their locale's decimal comma, and Visual C's `1.#QNAN` and `-1.#IND`.
        (word.parse().ok())
            .or_else(|| word.replace(',', ".").parse().ok())
            .or_else(|| word.contains(['#', '(']).then_some(default))
            .ok_or_else(|| self.error(format_args!("{name}={word:?} is not a number")))
    }

    /// An index, which has to be there.
    pub(crate) fn whole<T: std::str::FromStr>(self, name: &str) -> Result<T, Diagnostic> {
        let word = self
            .attribute(name)
            .ok_or_else(|| self.error(format_args!("it has no attribute {name}")))?;
        let digits = word.trim().split('.').next().unwrap_or_default();
        digits
            .parse()
            .map_err(|_| self.error(format_args!("{name}={word:?} is not a usable index")))
    }

    pub(crate) fn vec3(self) -> Result<Vec3, Diagnostic> {
        Ok(Vec3::new(
            self.number_or("x", 0.0)?,
            self.number_or("y", 0.0)?,
            self.number_or("z", 0.0)?,
        ))
    }

    /// Of an `<animation>`.
    pub(crate) fn base_key(self) -> Result<Option<BaseKey>, Diagnostic> {
        let Some(base) = self.child("baseinfo") else { return Ok(None) };
        Ok(Some(BaseKey {
            animation: base.text("baseanimationname"),
            time: base.number_or("basekeyframetime", 0.0)?,
        }))
    }

    pub(crate) fn error(self, cause: impl Display) -> Diagnostic {
        let Document { file, text, .. } = self.document;
        damaged(file, text, widen(&self.node().name), format!("<{}>: {cause}", self.name()))
    }
}
