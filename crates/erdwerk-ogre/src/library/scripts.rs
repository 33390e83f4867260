//! All scripts of a library, parsed, with their definitions by name.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_source::paths::absolute;
use erdwerk_source::{Diagnostic, Vfs};

use super::AssetKind;
use super::index::{self, File, Index};
use crate::codes;
use crate::script::inherit::Definitions;
use crate::script::{Node, Tree};

/// A script's number, and that of an outermost block in it.
pub(super) type Place = (usize, usize);

pub(super) struct Scripts {
    index: Arc<Index>,
    scripts: Vec<Script>,
    by_path: HashMap<PathBuf, usize>,
    /// Every outermost block, by each name that it may go by in lower case.
    blocks: HashMap<String, Vec<Place>>,
    pub problems: Vec<Diagnostic>,
}

struct Script {
    /// In the index.
    file: usize,
    nodes: Vec<Node>,
    /// The scripts that it imports from.
    imports: Vec<usize>,
    /// Which of the problems is a limit or a circle that it meets, itself or through its imports.
    refusal: Option<usize>,
}

/// The names that a block goes by, the proper one first.
fn names(node: &Node) -> Vec<&str> {
    let name = node.name();
    if node.keyword == "hlms" {
        // Its type follows the name.
        return vec![
            name.rsplit_once(char::is_whitespace)
                .map_or(name, |(name, _)| name.trim().trim_matches('"')),
        ];
    }
    // Ogre since 1.6 ends a bare name at its first blank, and Ogre before 1.2 knew no parents.
    let mut names = vec![name, name.split_whitespace().next().unwrap_or(name)];
    names.extend(Some(node.rest_of_line()).filter(|_| !node.parents.is_empty()));
    names.dedup();
    names
}

fn kind_of(node: &Node) -> Option<AssetKind> {
    match node.keyword.as_str() {
        _ if node.is_abstract || node.block.is_none() => None,
        "material" | "hlms" => Some(AssetKind::Material),
        "particle_system" => Some(AssetKind::ParticleSystem),
        _ => None,
    }
}

impl Scripts {
    /// Reads each file that `is_script`, and whatever those import.
    pub(crate) fn read(vfs: &Vfs, index: Arc<Index>, is_script: impl Fn(&Path) -> bool) -> Self {
        let mut files: Vec<usize> =
            (0..index.files.len()).filter(|&file| is_script(&index.files[file].path)).collect();
        let mut by_path: HashMap<PathBuf, usize> =
            files.iter().map(|&file| index.files[file].path.clone()).zip(0..).collect();
        let (mut scripts, mut blocks, mut problems) =
            (Vec::new(), HashMap::<_, Vec<Place>>::new(), Vec::new());
        while let Some(&file) = files.get(scripts.len()) {
            let File { path, full_path, .. } = &index.files[file];
            let tree = vfs.read_text(path).map_or_else(
                |problem| Tree { nodes: Vec::new(), problems: vec![problem] },
                |text| Tree::parse(path, text),
            );
            let refusal =
                tree.problems.iter().position(codes::is_refusal).map(|at| problems.len() + at);
            problems.extend(tree.problems);

            let mut imports = Vec::new();
            for name in tree
                .nodes
                .iter()
                .filter(|node| node.keyword == "import")
                .filter_map(|node| node.args.last())
            {
                let Some(imported) = index
                    .ending_in(&index::parts(name))
                    .into_iter()
                    .min_by_key(|file| (file.full_path == *full_path, file.distance(full_path)))
                else {
                    continue;
                };
                imports.push(*by_path.entry(imported.path.clone()).or_insert_with(|| {
                    files.extend(index.files.iter().position(|file| std::ptr::eq(file, imported)));
                    files.len() - 1
                }));
            }
            for (number, node) in
                tree.nodes.iter().enumerate().filter(|(_, node)| node.block.is_some())
            {
                for name in names(node) {
                    blocks.entry(name.to_lowercase()).or_default().push((scripts.len(), number));
                }
            }
            scripts.push(Script { file, nodes: tree.nodes, imports, refusal });
        }
        let mut all = Self { index, scripts, by_path, blocks, problems };
        all.follow_imports();
        all
    }

    /// Finds the circles of imports, and passes each script's refusal on to those that import it.
    fn follow_imports(&mut self) {
        let mut entered = vec![false; self.scripts.len()];
        let mut finished = entered.clone();
        for start in 0..self.scripts.len() {
            // Each script on the way, with the number of its imports that are done.
            let mut trail = vec![(start, 0)];
            while let Some(&(script, done)) = trail.last() {
                entered[script] = true;
                let next = self.scripts[script].imports.get(done).copied();
                match next.filter(|_| self.scripts[script].refusal.is_none()) {
                    None => {
                        finished[script] = true;
                        trail.pop();
                    }
                    Some(next) if finished[next] => {
                        self.scripts[script].refusal = self.scripts[next].refusal;
                        trail.pop();
                        trail.push((script, done + 1));
                    }
                    Some(next) if entered[next] => {
                        let path = |script| &self.file((script, 0)).path;
                        let members = trail.iter().skip_while(|step| step.0 != next);
                        let circle = codes::circle(members.map(|step| path(step.0).display()));
                        let message = format!("the imports lead in a circle: {circle}");
                        let problem = Diagnostic::new(&codes::ASSET_CIRCLE, path(script), message);
                        self.scripts[script].refusal = Some(self.problems.len());
                        self.problems.push(problem.remedy("remove one of these imports"));
                    }
                    Some(next) => trail.push((next, 0)),
                }
            }
        }
    }

    /// The limit or circle, if any, that makes the script at `path` unusable.
    pub(crate) fn refusal_of(&self, path: &Path) -> Option<&Diagnostic> {
        self.problems.get(self.script(path)?.refusal?)
    }

    /// The definitions in the script at `path`, by name.
    pub(crate) fn defined_in(&self, path: &Path) -> BTreeSet<(AssetKind, &str)> {
        let nodes = self.script(path).into_iter().flat_map(|script| &script.nodes);
        nodes.filter_map(|node| Some((kind_of(node)?, names(node)[0]))).collect()
    }

    /// The script at `path`, however that is spelled.
    fn script(&self, path: &Path) -> Option<&Script> {
        self.by_path.get(path).map(|&script| &self.scripts[script]).or_else(|| {
            let path = absolute(path);
            self.scripts.iter().find(|script| self.index.files[script.file].full_path == path)
        })
    }

    pub(crate) fn includes(&self, path: &Path) -> bool {
        self.script(path).is_some()
    }

    /// The problems of the scripts that gave nothing at all, or were not read to their end.
    pub(crate) fn unreadable(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_empty = |script: &usize| self.scripts[*script].nodes.is_empty();
        self.problems.iter().filter(move |problem| {
            problem.code == codes::ASSET_TOO_LARGE.id
                || self.by_path.get(&problem.file).is_some_and(is_empty)
        })
    }

    /// The block at `place`, with its name.
    pub(crate) fn definition(&self, (script, number): Place) -> (&str, &Node) {
        let node = &self.scripts[script].nodes[number];
        (names(node)[0], node)
    }

    fn file(&self, (script, _): Place) -> &File {
        &self.index.files[self.scripts[script].file]
    }

    fn places(&self, name: &str) -> impl Iterator<Item = Place> + use<'_> {
        self.blocks.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    /// The definition called `name` that is nearest to `near`, or else the first. A name as written
    /// beats one in another case.
    pub(crate) fn find(&self, kind: AssetKind, name: &str, near: Option<&Path>) -> Option<Place> {
        let (name, near) = (name.trim(), near.map(absolute));
        let fitting =
            self.places(name).filter(|&place| kind_of(self.definition(place).1) == Some(kind));
        fitting.min_by_key(|&place| {
            (
                self.definition(place).0 != name,
                near.as_ref().map(|near| self.file(place).distance(near)),
            )
        })
    }

    /// The first definition of each name.
    pub(crate) fn all(&self, kind: AssetKind) -> BTreeMap<&str, Place> {
        let places =
            self.scripts.iter().enumerate().flat_map(|(number, script)| {
                (0..script.nodes.len()).map(move |node| (number, node))
            });
        let fitting = places.filter(|&place| kind_of(self.definition(place).1) == Some(kind));
        fitting.rev().map(|place| (self.definition(place).0, place)).collect()
    }

    /// The script that holds `node`, then those that it imports, directly or not.
    fn visible_from(&self, node: &Node) -> Vec<usize> {
        let mut visible: Vec<usize> =
            self.by_path.get(&node.file.path).copied().into_iter().collect();
        let mut seen: HashSet<usize> = visible.iter().copied().collect();
        let mut next = 0;
        while let Some(&script) = visible.get(next) {
            visible.extend(
                self.scripts[script].imports.iter().filter(|&&imported| seen.insert(imported)),
            );
            next += 1;
        }
        visible
    }
}

impl Definitions for Scripts {
    /// Sought in the child's file, then in its imports, then anywhere, as Ogre did before it had
    /// imports.
    fn parent(&self, child: &Node, name: &str) -> Option<&Node> {
        let visible = self.visible_from(child);
        let near = &self.file((*visible.first()?, 0)).full_path;
        let node = |place| self.definition(place).1;
        let others = self.places(name).filter(|&place| {
            !std::ptr::eq(node(place), child) && node(place).keyword == child.keyword
        });
        let preference = |&place: &Place| {
            let step = visible.iter().position(|&script| script == place.0).unwrap_or(usize::MAX);
            (node(place).name() != name, step, self.file(place).distance(near))
        };
        others.min_by_key(preference).map(node)
    }

    fn refusal(&self, node: &Node) -> Option<&Diagnostic> {
        self.refusal_of(&node.file.path)
    }

    fn globals(&self, node: &Node) -> Vec<&Node> {
        let lines = self
            .visible_from(node)
            .into_iter()
            .flat_map(|script| self.scripts[script].nodes.iter().rev());
        lines.filter(|line| line.keyword == "set").collect()
    }
}
