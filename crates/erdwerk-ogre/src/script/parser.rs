//! Builds a script's tree, and recovers from unbalanced braces.

use std::ops::Range;
use std::sync::Arc;

use erdwerk_source::Diagnostic;

use super::lexer::{self, Kind, Token};
use super::{File, Node, Notes, Tree};
use crate::codes;

/// Real scripts nest six deep.
const MAX_DEPTH: usize = 32;
const MAX_LINES: usize = 500_000;

/// Blocks that occur only at the top, so that meeting one shows a missing `}` before it.
const OUTERMOST: [&str; 3] = ["material", "particle_system", "hlms"];

struct Parser<'a> {
    file: &'a Arc<File>,
    /// Whether a block with a bare name is a particle system, as it was before Ogre 1.6.
    bare_names: bool,
    top: Vec<Node>,
    open: Vec<Node>,
    /// The words of the last line, which are a header if a `{` comes next.
    line: Vec<Token>,
    lines: usize,
    notes: Notes,
}

pub(super) fn parse(file: &Arc<File>, bare_names: bool) -> Tree {
    let mut parser = Parser {
        file,
        bare_names,
        top: Vec::new(),
        open: Vec::new(),
        line: Vec::new(),
        lines: 0,
        notes: Notes::default(),
    };
    // Before a comment or a line end, Ogre passes over the mark.
    let first = lexer::tokens(&file.text).next().filter(|token| token.kind == Kind::Word);
    if let Some(first) = first.filter(|first| {
        file.text.bom_len() > 0
            && file.text[..first.span.start].trim_start_matches('\u{feff}').is_empty()
    }) {
        let cause = "Ogre takes the byte order mark as part of this word, and loses what it begins";
        parser.mistake(first.span, cause, "save the file as UTF-8 without the mark");
    }
    let mut line_ended = false;
    for token in lexer::tokens(&file.text) {
        if parser.open.len() > MAX_DEPTH || parser.lines > MAX_LINES {
            let message = if parser.lines > MAX_LINES {
                format!("the script is longer than the limit of {MAX_LINES} lines")
            } else {
                format!("the script's blocks nest deeper than the limit of {MAX_DEPTH}")
            };
            parser.notes.refuse(|| {
                Diagnostic::new(&codes::ASSET_TOO_LARGE, &file.path, message)
                    .at(&file.text, token.span)
                    .remedy("split the script, or restore it if it is damaged")
            });
            break;
        }
        match token.kind {
            Kind::LineEnd => line_ended = true,
            Kind::Word | Kind::Quoted => {
                if std::mem::take(&mut line_ended) {
                    parser.finish_property();
                }
                parser.line.push(token);
            }
            Kind::Open => parser.open_block(token.span),
            Kind::Close => {
                parser.finish_property();
                if !parser.close_block() {
                    parser.mistake(token.span, "this `}` closes nothing", "remove it");
                }
            }
            Kind::EndlessComment => {
                parser.mistake(token.span, "this comment is never closed", "end it with `*/`")
            }
        }
    }
    parser.finish_property();
    parser.close_all();
    Tree {
        nodes: parser.top,
        problems: parser.notes.finish().unwrap_or_else(|refusal| vec![refusal]),
    }
}

impl Parser<'_> {
    fn mistake(&mut self, span: Range<usize>, cause: &str, remedy: &str) {
        let File { path, text } = &**self.file;
        self.notes.add(|| {
            Diagnostic::new(&codes::SCRIPT_MISTAKE, path, cause).at(text, span).remedy(remedy)
        });
    }

    fn add(&mut self, node: Node) {
        self.lines += 1;
        match self.open.last_mut() {
            Some(parent) => parent.block.get_or_insert_default().push(node),
            None => self.top.push(node),
        }
    }

    fn finish_property(&mut self) {
        let line = std::mem::take(&mut self.line);
        let Some((keyword, values)) = line.split_first() else { return };
        let text = &self.file.text;
        let values = values.iter().map(|value| value.text(text).to_owned()).collect();
        self.add(Node::new(keyword.text(text), values, self.file, span_of(&line)));
    }

    fn open_block(&mut self, brace: Range<usize>) {
        let line = std::mem::take(&mut self.line);
        let text: &str = &self.file.text;
        let is_abstract = line.len() > 1 && line[0].text(text) == "abstract";
        let words = &line[usize::from(is_abstract)..];
        let mut node = match words.split_first() {
            None => Node::new("", Vec::new(), self.file, brace),
            Some((first, rest)) => {
                let first = first.text(text);
                let is_bare = self.bare_names
                    && self.open.is_empty()
                    && !OUTERMOST.contains(&first)
                    && !first.ends_with("_program");
                let (keyword, header) =
                    if is_bare { ("particle_system", words) } else { (first, rest) };
                let (name, parents) = split_header(&text[span_of(header)]);
                Node { parents, ..Node::new(keyword, vec![name], self.file, span_of(words)) }
            }
        };
        (node.is_abstract, node.block) = (is_abstract, Some(Vec::new()));
        if OUTERMOST.contains(&node.keyword.as_str()) {
            self.close_all();
        }
        self.open.push(node);
    }

    fn close_block(&mut self) -> bool {
        self.open.pop().map(|node| self.add(node)).is_some()
    }

    fn close_all(&mut self) {
        if let Some(outermost) = self.open.first() {
            self.mistake(
                outermost.span.clone(),
                "this block is never closed",
                "add the missing `}`",
            );
        }
        while self.close_block() {}
    }
}

fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// Splits `Name : Parent Other` at the colon. Names may hold blanks, quoted or not.
fn split_header(header: &str) -> (String, Vec<String>) {
    let name_end =
        header.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| end + 2);
    // A colon between blanks wins, so that names may hold colons too.
    let colon = [" : ", ": ", " :", ":"]
        .iter()
        .find_map(|mark| Some(header[name_end..].find(mark)? + mark.find(':')?));
    let (name, parents) = header.split_at(colon.map_or(header.len(), |colon| name_end + colon));
    let parents = parents.get(1..).unwrap_or_default();
    let parents = lexer::tokens(parents).map(|parent| parent.text(parents).to_owned()).collect();
    (name.trim().trim_matches('"').to_owned(), parents)
}
