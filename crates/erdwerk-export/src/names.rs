//! Unique names, for readers that refuse two of a kind.

use std::collections::HashSet;

use crate::tree::NodeTree;

/// The names that are taken.
#[derive(Default)]
pub(crate) struct Names {
    taken: HashSet<String>,
    ignores_case: bool,
}

impl Names {
    /// For the nodes that an export adds, so that the tree's own keep their names.
    pub(crate) fn beside_nodes(tree: &NodeTree) -> Self {
        Self {
            taken: tree.nodes.iter().map(|part| part.name.clone()).collect(),
            ignores_case: false,
        }
    }

    /// Ignoring case, as some file systems do.
    pub(crate) fn for_files() -> Self {
        Self { ignores_case: true, ..Self::default() }
    }

    /// `stem` and `ending`, with a number between them if that name is taken.
    pub(crate) fn claim(&mut self, stem: &str, ending: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}-{number}{ending}"));
        let mut candidates = [format!("{stem}{ending}")].into_iter().chain(numbered);
        let key =
            |name: &String| if self.ignores_case { name.to_lowercase() } else { name.clone() };
        let name = candidates.find(|name| !self.taken.contains(&key(name))).unwrap_or_default();
        self.taken.insert(key(&name));
        name
    }
}
