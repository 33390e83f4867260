//! Every file below a path.

use super::Vfs;
use super::stored::enclosing_pack;
use crate::Diagnostic;
use crate::codes::{TOO_LARGE, too_large};
use crate::paths::or_here;
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

const MAX_ENTRIES: usize = 1_000_000;

impl Vfs {
    /// Every file below `root`, into packs too: the shallowest first, then by lower-case name.
    ///
    /// A file gives itself. Names that start with a dot are left out. A group that cannot be
    /// read is reported and does not stop the walk.
    pub fn walk(&self, root: &Path) -> (Vec<PathBuf>, Vec<Diagnostic>) {
        if self.is_file(root) {
            return (vec![root.into()], Vec::new());
        }
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        let mut groups = VecDeque::from([root.to_owned()]);
        let mut visited = HashSet::new();
        let mut count = 0;
        while let Some(group) = groups.pop_front() {
            // Symbolic links may lead in a circle.
            if or_here(&group).canonicalize().is_ok_and(|real| !visited.insert(real)) {
                continue;
            }
            let entries = self.list(&group).unwrap_or_else(|problem| {
                // Once a pack has reached its size limit, every other pack in it would fail alike.
                if let Some((pack, _)) =
                    enclosing_pack(&group).filter(|_| problem.code == TOO_LARGE.id)
                {
                    groups.retain(|other| !other.starts_with(pack));
                }
                problems.push(problem);
                Vec::new()
            });
            count += entries.len();
            if count > MAX_ENTRIES {
                problems.push(too_large(root, format!("this holds over {MAX_ENTRIES} entries")));
                break;
            }
            for entry in entries.into_iter().filter(|entry| !entry.name.starts_with('.')) {
                if entry.is_group { groups.push_back(entry.path) } else { files.push(entry.path) }
            }
        }
        (files, problems)
    }
}
