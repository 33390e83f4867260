//! The address of a value in a document.

use std::{fmt, str::FromStr};

/// The address of a value, such as `node.hull.mesh`. A list item goes by its `name`, or else by number.
///
/// As text, a key that holds a dot is quoted: `node."arm.left".mesh`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyPath(pub(crate) Vec<String>);

/// A text that is no [`KeyPath`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPathError(String);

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

    /// The path of the item at `index` in the list at this path, whatever the items are called.
    #[must_use]
    pub fn item(&self, index: usize) -> Self {
        self.join(Self::item_key(index))
    }

    pub(crate) fn item_key(index: usize) -> String {
        format!("{POSITION}{index}")
    }

    /// The list position that `key` stands for, unless an item has the key as its name.
    pub fn position(key: &str) -> Option<usize> {
        marked_position(key).or_else(|| key.parse().ok())
    }

    /// Its last key; empty if it has none.
    pub fn last(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    /// The path through its first `length` keys. Panics if it has fewer.
    #[must_use]
    pub fn prefix(&self, length: usize) -> Self {
        Self::new(&self.0[..length])
    }

    /// The path of the table or list that holds the value.
    #[must_use]
    pub fn parent(&self) -> Self {
        self.prefix(self.0.len().saturating_sub(1))
    }

    /// What a message calls the value. Its place in the file already says in which item it is.
    pub fn label(&self) -> String {
        let is_item = |key: &String| key.starts_with(POSITION);
        let is_in_item = self.0.len() > 2 && (is_item(&self.0[1]) || self.0[0] == "node");
        let keys = self.0.iter().skip(if is_in_item { 2 } else { 0 });
        Self::new(keys.filter(|key| !is_item(key))).to_string()
    }
}

/// The list position in a key that [`KeyPath::item`] made.
pub(crate) fn marked_position(key: &str) -> Option<usize> {
    key.strip_prefix(POSITION)?.parse().ok()
}

impl fmt::Display for KeyPathError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` is not a key such as hit_points or node.hull.mesh", self.0)
    }
}

impl std::error::Error for KeyPathError {}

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
    type Err = KeyPathError;

    fn from_str(text: &str) -> Result<Self, KeyPathError> {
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
            return Err(KeyPathError(text.to_owned()));
        }
        Ok(Self(keys))
    }
}
