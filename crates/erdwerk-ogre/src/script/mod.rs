//! Ogre's script language, which materials and particle systems share.
//!
//! A file is parsed into a tree of [`Node`]s. [`inherit`] then works parents and variables into one
//! definition, and the material and particle modules give that its meaning.

pub(crate) mod inherit;
mod json;
mod lexer;
mod overlay;
mod parser;
mod values;
pub(crate) mod write;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{MeshMaterial, ParticleSystem};
use erdwerk_source::{Code, Diagnostic, Text};

use crate::Library;
pub(crate) use values::{Args, Notes, Properties};

/// The definitions of one script file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Script {
    /// By name.
    pub materials: Vec<Arc<MeshMaterial>>,
    /// By name.
    pub particle_systems: Vec<Arc<ParticleSystem>>,
    /// Those of the file's syntax, and an error for each definition that meets a limit or a circle
    /// and is therefore missing here. The others have their own `notes`.
    pub problems: Vec<Diagnostic>,
}

impl Script {
    /// Reads a script on its own, so without its imports. The extension of `file` says what it
    /// holds: `.particle`, `.material.json`, or else materials.
    pub fn read(bytes: &[u8], file: &Path) -> Self {
        let vfs = erdwerk_source::Vfs::new();
        vfs.insert(file, bytes.to_vec());
        Library::new(vfs, [file]).read_whole_script(file)
    }
}

pub(crate) struct File {
    pub path: PathBuf,
    pub text: Text,
}

/// A parsed file.
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    pub problems: Vec<Diagnostic>,
}

impl Tree {
    pub(crate) fn parse(path: &Path, text: Text) -> Self {
        let file = Arc::new(File { path: path.to_owned(), text });
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "json" => json::parse(&file),
            extension => {
                parser::parse(&file, extension.is_some_and(|extension| extension == "particle"))
            }
        }
    }
}

/// A line, with the block that follows it if there is one.
#[derive(Clone)]
pub(crate) struct Node {
    /// In lower case.
    pub keyword: String,
    /// A property's values, or a block's name as one word.
    pub args: Vec<String>,
    /// What follows the colon in a block's header.
    pub parents: Vec<String>,
    pub is_abstract: bool,
    /// `None` for a property.
    pub block: Option<Vec<Node>>,
    /// Whether a variable in it was never set, which has been reported.
    pub lacks_variable: bool,
    pub file: Arc<File>,
    pub span: Range<usize>,
}

impl Node {
    fn new(keyword: &str, args: Vec<String>, file: &Arc<File>, span: Range<usize>) -> Self {
        let (keyword, file) = (keyword.to_ascii_lowercase(), file.clone());
        Self {
            keyword,
            args,
            parents: Vec::new(),
            is_abstract: false,
            block: None,
            lacks_variable: false,
            file,
            span,
        }
    }

    /// A block's name, which may be empty.
    pub(crate) fn name(&self) -> &str {
        self.args.first().map_or("", String::as_str)
    }

    /// A block's name as Ogre reads it: without quotes, it ends at its first blank.
    pub(crate) fn strict_name(&self) -> &str {
        let is_quoted = self.rest_of_line().starts_with('"');
        self.name().split_whitespace().next().filter(|_| !is_quoted).unwrap_or(self.name())
    }

    /// The keyword and its values.
    pub(crate) fn words(&self) -> Vec<String> {
        [&self.keyword].into_iter().chain(&self.args).cloned().collect()
    }

    /// The last line at any depth inside that has `word` among its values.
    pub(crate) fn line_with(&self, word: &str) -> Option<&Node> {
        self.children().iter().rev().find_map(|child| match child.block {
            Some(_) => child.line_with(word),
            None => child.args.iter().any(|own| own == word).then_some(child),
        })
    }

    /// Whether the file spells the keyword with a capital, or leaves it out.
    pub(crate) fn is_misspelled(&self) -> bool {
        let written = self.file.text.get(self.span.clone()).unwrap_or_default();
        !written.is_empty() && !written.trim_start_matches('"').starts_with(&self.keyword)
    }

    /// All that follows the keyword, as written.
    pub(crate) fn rest_of_line(&self) -> &str {
        let line = self.file.text.get(self.span.clone()).unwrap_or_default();
        line.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
    }

    pub(crate) fn children(&self) -> &[Node] {
        self.block.as_deref().unwrap_or_default()
    }

    /// The blocks inside that have `keyword`.
    pub(crate) fn blocks(&self, keyword: &str) -> impl Iterator<Item = &Node> + Clone {
        self.children()
            .iter()
            .filter(move |child| child.block.is_some() && child.keyword == keyword)
    }

    /// The lines inside that have no block.
    pub(crate) fn properties(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.children().iter().filter(|child| child.block.is_none())
    }

    /// The first value of the last property `keyword`.
    pub(crate) fn property(&self, keyword: &str) -> Option<&str> {
        self.properties().rfind(|child| child.keyword == keyword).map(Node::name)
    }

    pub(crate) fn problem(&self, code: &Code, message: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::new(code, "", message))
    }

    /// `problem`, moved to this line.
    pub(crate) fn blame(&self, mut problem: Diagnostic) -> Diagnostic {
        problem.file.clone_from(&self.file.path);
        if self.span.is_empty() { problem } else { problem.at(&self.file.text, self.span.clone()) }
    }
}
