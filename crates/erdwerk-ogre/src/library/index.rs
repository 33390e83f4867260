//! The files of all locations by name, and the rules that choose among equal names.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Vfs};

use super::locations::{self, folder_of};
use crate::codes;

#[derive(Default)]
pub(super) struct Index {
    /// By location, then by depth.
    pub files: Vec<File>,
    /// By lower-case file name.
    by_name: HashMap<String, Vec<usize>>,
    pub problems: Vec<Diagnostic>,
    /// The locations that are past a limit, so that any name may have missed its file.
    pub unsearched: Vec<Diagnostic>,
}

pub(super) struct File {
    pub path: PathBuf,
    /// The absolute path, which is the same however the location was spelled.
    pub full_path: PathBuf,
    /// Which of the library's locations led to it.
    pub location: usize,
    /// The number of its folder or pack in the order of the search, and its depth there.
    pub rank: (usize, usize),
}

/// The parts of a name that may be a path with either kind of slash.
pub(super) fn parts(name: &str) -> Vec<&str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect()
}

impl Index {
    pub(crate) fn build(vfs: &Vfs, locations: &[PathBuf]) -> Self {
        let mut index = Self::default();
        let mut walked: Vec<PathBuf> = Vec::new();
        let mut known = HashSet::new();
        for (location, given) in locations.iter().enumerate() {
            for root in locations::expand(vfs, given, &mut index.problems) {
                let full_root = absolute(&root);
                if walked.contains(&full_root) {
                    continue;
                }
                let (paths, problems) = vfs.walk(&root);
                let cuts_search =
                    |it: &&Diagnostic| codes::is_refusal(it) && root.starts_with(&it.file);
                index.unsearched.extend(problems.iter().filter(cuts_search).cloned());
                index.problems.extend(problems);
                for path in paths {
                    let below = path.strip_prefix(&root).unwrap_or(&path);
                    let rank = (walked.len(), below.iter().count());
                    let full_path: PathBuf = full_root.iter().chain(below).collect();
                    if known.insert(full_path.clone()) {
                        let name =
                            path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                        index.by_name.entry(name).or_default().push(index.files.len());
                        index.files.push(File { path, full_path, location, rank });
                    }
                }
                walked.push(full_root);
            }
        }
        index
    }

    /// The files whose paths end in `parts`, ignoring case, in order of rank.
    pub(crate) fn ending_in(&self, parts: &[&str]) -> Vec<&File> {
        let named = parts.last().and_then(|name| self.by_name.get(&name.to_lowercase()));
        let files = named.into_iter().flatten().map(|&index| &self.files[index]);
        files
            .filter(|file| {
                file.ends_in(parts, |own, part| own.to_lowercase() == part.to_lowercase())
            })
            .collect()
    }

    /// The shortest end of a file's path that leads to it, or else the whole path.
    pub(crate) fn shortest_name(&self, file: &File) -> String {
        let all: Vec<_> = file.full_path.iter().map(|part| part.to_string_lossy()).collect();
        let all: Vec<&str> = all.iter().flat_map(|part| parts(part)).collect();
        let mut ends = (0..all.len()).rev().map(|start| &all[start..]);
        let unique = ends.find(|end| {
            let best = best_ranked(self.ending_in(end), end);
            best.len() == 1 && best[0].path == file.path
        });
        unique.unwrap_or(&all).join("/")
    }
}

impl File {
    fn ends_in(&self, parts: &[&str], same: impl Fn(&str, &str) -> bool) -> bool {
        let mut own = self.full_path.iter().rev();
        parts
            .iter()
            .rev()
            .all(|part| own.next().is_some_and(|own| same(&own.to_string_lossy(), part)))
    }

    /// Orders files by how near they are to the absolute path `near`: the more folders in common
    /// and the fewer others, the nearer.
    pub(crate) fn distance(&self, near: &Path) -> impl Ord + use<> {
        let common =
            self.full_path.iter().zip(near).take_while(|(own, other)| own == other).count();
        (Reverse(common), folder_of(&self.full_path).iter().count().saturating_sub(common))
    }

    pub(crate) fn has_case_of(&self, parts: &[&str]) -> bool {
        self.ends_in(parts, |own, part| own == part)
    }
}

/// Those of the first location that are shallowest in it; among them, the right letter case wins.
pub(super) fn best_ranked<'a>(mut files: Vec<&'a File>, parts: &[&str]) -> Vec<&'a File> {
    let key = |file: &File| (file.rank.0, !file.has_case_of(parts), file.rank.1);
    let best = files.iter().map(|file| key(file)).min();
    files.retain(|file| Some(key(file)) == best);
    files
}
