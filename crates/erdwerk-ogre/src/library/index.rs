//! The files of all locations by name, and the rules that choose among equal names.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Vfs, has_extension};

use super::cache::Cache;
use super::config::{Config, is_pack};
use super::search::{Search, folder_of, is_clonks};
use crate::codes;

/// What [`Vfs::walk`] gave for each folder or pack.
pub(super) type Walks = Cache<PathBuf, Arc<(Vec<PathBuf>, Vec<Diagnostic>)>>;

#[derive(Default)]
pub(super) struct Index {
    pub locations: Vec<Location>,
    /// By location, then by depth.
    pub files: Vec<File>,
    /// By lower-case file name.
    by_name: HashMap<String, Vec<usize>>,
    by_full_path: HashMap<PathBuf, usize>,
    pub problems: Vec<Diagnostic>,
    /// The locations that are past a limit, so that any name may have missed its file.
    pub unsearched: Vec<Diagnostic>,
}

pub(super) struct Location {
    pub root: PathBuf,
    pub origin: Origin,
    /// The `resources.cfg` that lists it, or else itself.
    pub source: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// By the user, with all that lies below it.
    Given,
    /// In a `resources.cfg`. A folder counts without its subfolders.
    Listed,
    /// From where a file lies.
    Inferred,
}

pub(super) struct File {
    pub path: PathBuf,
    /// The absolute path, which is the same however the location was spelled.
    pub full_path: PathBuf,
    pub origin: Origin,
    /// The place of its location in the search. All inferred ones share the last.
    pub rank: usize,
    /// How many parts its path has below the location.
    pub depth: usize,
}

/// The file that names another.
pub(super) struct Referrer {
    full_path: PathBuf,
    is_listed: bool,
    pub is_clonks: bool,
}

/// The parts of a name that may be a path with either kind of slash.
pub(super) fn parts(name: &str) -> Vec<&str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect()
}

/// The folders and packs of a search in their order, and what is wrong with its lists.
pub(super) fn locations(vfs: &Vfs, search: &Search) -> (Vec<Location>, Vec<Diagnostic>) {
    let (mut locations, mut inferred, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    let plain =
        |root: &PathBuf, origin| Location { root: root.clone(), origin, source: root.clone() };
    for given in &search.given {
        let config = if has_extension(given, &["cfg"]) {
            Config::read(vfs, given)
        } else if let Some(config) =
            (!is_clonks(given)).then(|| Config::of_game(vfs, given)).flatten()
        {
            inferred.push(given);
            config
        } else {
            locations.push(plain(given, Origin::Given));
            continue;
        };
        let listed = |root| Location { root, origin: Origin::Listed, source: config.path.clone() };
        locations.extend(config.locations.into_iter().map(listed));
        problems.extend(config.problems);
    }
    locations.extend(
        inferred.into_iter().chain(&search.inferred).map(|root| plain(root, Origin::Inferred)),
    );
    (locations, problems)
}

impl Index {
    pub(crate) fn build(vfs: &Vfs, search: &Search, walks: &Walks) -> Self {
        let (locations, problems) = locations(vfs, search);
        let mut index = Self { problems, ..Self::default() };
        for (number, Location { root, origin, .. }) in locations.iter().enumerate() {
            let walk = match origin {
                Origin::Listed if !is_pack(vfs, root) => Arc::new(files_in(vfs, root)),
                _ => walks.get(root.clone(), || Arc::new(vfs.walk(root))),
            };
            let (paths, problems) = &*walk;
            let cuts_search =
                |it: &&Diagnostic| codes::is_refusal(it) && root.starts_with(&it.file);
            index.unsearched.extend(problems.iter().filter(cuts_search).cloned());
            index.problems.extend_from_slice(problems);
            let rank = if *origin == Origin::Inferred { usize::MAX } else { number };
            let full_root = absolute(root);
            for path in paths {
                let below = path.strip_prefix(root).unwrap_or(path);
                let (full_path, depth) =
                    (full_root.iter().chain(below).collect(), below.iter().count());
                index.add(File { path: path.clone(), full_path, origin: *origin, rank, depth });
            }
        }
        Self { locations, ..index }
    }

    fn add(&mut self, file: File) {
        let number = self.files.len();
        if *self.by_full_path.entry(file.full_path.clone()).or_insert(number) == number {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            self.by_name.entry(name).or_default().push(number);
            self.files.push(file);
        }
    }

    /// The number of the file at `path`, however that is spelled.
    pub(crate) fn number_of(&self, path: &Path) -> Option<usize> {
        self.by_full_path.get(&absolute(path)).copied()
    }

    pub(crate) fn referrer(&self, path: &Path) -> Referrer {
        let is_listed =
            self.number_of(path).is_some_and(|file| self.files[file].origin == Origin::Listed);
        Referrer { full_path: absolute(path), is_listed, is_clonks: is_clonks(path) }
    }

    /// The files whose paths end in `parts`, ignoring case, in order of rank.
    pub(crate) fn ending_in(&self, parts: &[&str]) -> Vec<&File> {
        let named = parts.last().and_then(|name| self.by_name.get(&name.to_lowercase()));
        let files = named.into_iter().flatten().map(|&index| &self.files[index]);
        files.filter(|file| file.ends_in(parts, same_but_for_case)).collect()
    }

    /// The files that `referrer` may mean by `name`, in whichever folder and letter case. The one
    /// that Ogre would take comes first.
    pub(crate) fn meant_by(&self, name: &str, referrer: &Referrer) -> Vec<&File> {
        let parts = parts(name);
        let bare = &parts[parts.len().saturating_sub(1)..];
        let mut files = self.ending_in(bare);
        files.retain(|file| referrer.sees(file));
        files.sort_by_cached_key(|file| {
            let slips = [
                !file.is_named(name, referrer),
                !file.ends_in(&parts, same_but_for_case),
                !file.has_case_of(bare),
            ];
            referrer.preference(file, slips)
        });
        files
    }

    /// The shortest end of a file's path that leads to it and fits no other file of its location,
    /// or else the whole path. A name that leads to it only because it lies shallowest says too little.
    pub(crate) fn shortest_name(&self, file: &File) -> String {
        let all: Vec<_> = file.full_path.iter().map(|part| part.to_string_lossy()).collect();
        let all: Vec<&str> = all.iter().flat_map(|part| parts(part)).collect();
        // In Clonk the folder has the name, and nearly every file is called `Graphics`.
        let is_nameless =
            is_clonks(&file.path) && all.last().is_some_and(|name| name.starts_with("Graphics"));
        let mut ends = (0..all.len()).rev().skip(is_nameless.into()).map(|start| &all[start..]);
        let unique = ends.find(|end| {
            let fitting = self.ending_in(end);
            let namesakes = fitting.iter().filter(|other| other.rank == file.rank).count();
            let best = best_ranked(fitting, end);
            (namesakes == 1 || end.len() >= file.depth)
                && best.len() == 1
                && best[0].path == file.path
        });
        unique.unwrap_or(&all).join("/")
    }
}

fn files_in(vfs: &Vfs, folder: &Path) -> (Vec<PathBuf>, Vec<Diagnostic>) {
    match vfs.list(folder) {
        Ok(entries) => {
            let files =
                entries.into_iter().filter(|entry| !entry.is_group && !entry.name.starts_with('.'));
            (files.map(|entry| entry.path).collect(), Vec::new())
        }
        Err(problem) => (Vec::new(), vec![problem]),
    }
}

fn same_but_for_case(own: &str, part: &str) -> bool {
    own.to_lowercase() == part.to_lowercase()
}

impl Referrer {
    /// A file that its game lists can reach none that it does not list.
    pub(crate) fn sees(&self, file: &File) -> bool {
        self.searches(file.origin)
    }

    pub(crate) fn searches(&self, origin: Origin) -> bool {
        !self.is_listed || origin != Origin::Inferred
    }

    pub(crate) fn is_beside(&self, file: &File) -> bool {
        folder_of(&self.full_path) == folder_of(&file.full_path)
    }

    /// Orders files: by the `slips` in their names, then by location, and within one by nearness,
    /// which is more folders in common and fewer others. In Clonk, its own folder beats all that.
    pub(crate) fn preference<Slips: Ord>(
        &self,
        file: &File,
        slips: Slips,
    ) -> impl Ord + use<Slips> {
        let common = file
            .full_path
            .iter()
            .zip(&self.full_path)
            .take_while(|(own, other)| own == other)
            .count();
        let others = folder_of(&file.full_path).iter().count().saturating_sub(common);
        (!(self.is_clonks && self.is_beside(file)), slips, file.rank, Reverse(common), others)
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

    fn has_case_of(&self, parts: &[&str]) -> bool {
        self.ends_in(parts, |own, part| own == part)
    }

    /// The folders between its location and itself.
    pub(crate) fn folder(&self) -> String {
        let all: Vec<_> =
            folder_of(&self.full_path).iter().map(|part| part.to_string_lossy()).collect();
        all[(all.len() + 1).saturating_sub(self.depth.max(1))..].join("/")
    }

    /// What Ogre calls it. In a listed zip that includes its folders.
    pub(crate) fn ogres_name(&self) -> String {
        let all: Vec<_> = self.full_path.iter().map(|part| part.to_string_lossy()).collect();
        let depth = if self.origin == Origin::Listed { self.depth } else { 1 };
        all[all.len().saturating_sub(depth)..].join("/")
    }

    /// Whether the game of `referrer` finds it by `name` on Linux.
    pub(crate) fn is_named(&self, name: &str, referrer: &Referrer) -> bool {
        let parts: Vec<&str> = name.split('/').collect();
        match self.origin {
            _ if referrer.is_clonks => self.ends_in(&parts, same_but_for_case),
            Origin::Listed => parts.len() == self.depth && self.has_case_of(&parts),
            _ => self.has_case_of(&parts),
        }
    }
}

/// Those in the right letter case, if there are any; of them, the shallowest in the first location.
pub(super) fn best_ranked<'a>(mut files: Vec<&'a File>, parts: &[&str]) -> Vec<&'a File> {
    let key = |file: &File| (!file.has_case_of(parts), file.rank, file.depth);
    let best = files.iter().map(|file| key(file)).min();
    files.retain(|file| Some(key(file)) == best);
    files
}
