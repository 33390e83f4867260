//! Names for things that a file leaves unnamed, or names alike.

use std::collections::HashMap;

/// Hands out each name once.
#[derive(Default)]
pub(crate) struct UniqueNames {
    /// For each name that is taken, the last number that was tried behind it.
    taken: HashMap<String, usize>,
}

impl UniqueNames {
    /// `wanted`, or else `wanted 2`, `wanted 3` and so on.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&name) {
            let number = self.taken.entry(wanted.into()).or_default();
            *number += 1;
            name = format!("{wanted} {number}");
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// The name that a file gives, unless it is blank. Ogre's files end a name at a line break.
pub(crate) fn given(name: Option<&str>) -> Option<String> {
    Some(name?.replace(char::is_control, " ").trim().to_owned()).filter(|name| !name.is_empty())
}
