//! The address of a value in a document.

use std::{fmt, str::FromStr};

use crate::UnknownWord;

/// The address of a value, such as `node.hull.mesh`. Nodes go by name, other list items by number.
///
/// As text, a key that holds a dot is quoted: `node."arm.left".mesh`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyPath(Vec<String>);

/// Marks a number that counts list items even where an item has that number as its name. Nobody can type it.
const POSITION: char = '\0';

impl KeyPath {
    /// The path through these keys. With none, it is the whole document.
    pub fn new(keys: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(keys.into_iter().map(Into::into).collect())
    }

    /// The path of the node called `name`.
    pub fn node(name: &str) -> Self {
        Self::new(["node", name])
    }

    /// This path, one key longer.
    #[must_use]
    pub fn join(&self, key: impl Into<String>) -> Self {
        Self(self.0.iter().cloned().chain([key.into()]).collect())
    }

    /// Its keys, outermost first.
    pub fn keys(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn item(&self, index: usize) -> Self {
        self.join(format!("{POSITION}{index}"))
    }

    pub(crate) fn nth_node(index: usize) -> Self {
        Self::new(["node"]).item(index)
    }

    pub(crate) fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub(crate) fn prefix(&self, length: usize) -> Self {
        Self::new(&self.0[..length])
    }

    pub(crate) fn parent(&self) -> Self {
        self.prefix(self.0.len().saturating_sub(1))
    }

    /// Whether this is a field of a node, or lies within one.
    pub(crate) fn is_in_node(&self) -> bool {
        self.0.len() > 2 && self.0[0] == "node"
    }

    /// What a message calls the value: the place in the file already says which node or item.
    pub(crate) fn label(&self) -> String {
        let keys = self.0.iter().skip(if self.is_in_node() { 2 } else { 0 });
        Self::new(keys.filter(|key| !key.starts_with(POSITION))).to_string()
    }
}

/// The list position that a key stands for, unless an item has the key as its name.
pub(crate) fn position(key: &str) -> Option<usize> {
    marked_position(key).or_else(|| key.parse().ok())
}

/// The list position in a key that [`KeyPath::item`] made.
pub(super) fn marked_position(key: &str) -> Option<usize> {
    key.strip_prefix(POSITION)?.parse().ok()
}

impl fmt::Display for KeyPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |key: &String| {
            let key = key.trim_start_matches(POSITION);
            if key.contains(['.', '=']) { format!("\"{key}\"") } else { key.to_owned() }
        };
        f.write_str(&self.0.iter().map(quoted).collect::<Vec<_>>().join("."))
    }
}

impl FromStr for KeyPath {
    type Err = UnknownWord;

    fn from_str(text: &str) -> Result<Self, UnknownWord> {
        let (mut keys, mut key, mut quoted) = (Vec::new(), String::new(), false);
        for letter in text.trim().chars().chain(['.']) {
            match letter {
                '"' => quoted = !quoted,
                '.' | '[' if !quoted => keys.push(std::mem::take(&mut key)),
                ']' if !quoted => {}
                _ => key.push(letter),
            }
        }
        if quoted || keys.iter().any(String::is_empty) {
            return Err(UnknownWord::new(text, "a key such as hit_points or node.hull.mesh"));
        }
        Ok(Self(keys))
    }
}
