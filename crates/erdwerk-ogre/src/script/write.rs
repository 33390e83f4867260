//! The pieces of a script's text.

use super::Node;

/// `lines`, indented and in braces below a `header`.
pub(crate) fn block(header: &str, lines: Vec<String>) -> Vec<String> {
    let indented = lines.into_iter().map(|line| format!("    {line}"));
    [header.into(), "{".into()].into_iter().chain(indented).chain(["}".into()]).collect()
}

/// A name as one word. Ogre's versions disagree about escapes, so what needs one is replaced.
pub(crate) fn quoted(name: &str) -> String {
    let needs_escape = |character: char| character.is_control() || matches!(character, '"' | '\\');
    format!("\"{}\"", name.replace(needs_escape, "_"))
}

impl Node {
    /// The text of a node whose variables have been worked in.
    pub(crate) fn to_lines(&self) -> Vec<String> {
        if self.keyword.is_empty() || self.lacks_variable {
            return Vec::new();
        }
        let header = line(&self.words());
        match &self.block {
            Some(children) => block(&header, children.iter().flat_map(Self::to_lines).collect()),
            None => vec![header],
        }
    }
}

/// The words with blanks between them, each in quotes if it needs them.
pub(crate) fn line(words: &[String]) -> String {
    let words = words.iter().filter(|word| !word.is_empty());
    words.map(|word| spelled(word)).collect::<Vec<_>>().join(" ")
}

fn spelled(word: &str) -> String {
    let is_bare = |character: char| character.is_alphanumeric() || "_-+.,;".contains(character);
    if word.chars().all(is_bare) { word.into() } else { quoted(word) }
}
