//! All scripts of a library, parsed, with their definitions by name.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use erdwerk_model::{MeshMaterial, ParticleSystem};
use erdwerk_source::{Diagnostic, Severity};

use super::cache::Cache;
use super::index::{File, Index, Origin};
use super::search::is_clonks;
use super::{AssetKind, Library, Loaded};
use crate::codes;
use crate::material::Aliases;
use crate::script::{Node, Notes, Tree};

/// A script's number, and that of an outermost block in it.
pub(super) type Place = (usize, usize);

pub(super) struct Scripts {
    pub index: Arc<Index>,
    pub scripts: Vec<Script>,
    /// By their numbers in the index.
    by_file: HashMap<usize, usize>,
    /// Every outermost block, by each name that it may go by in lower case.
    blocks: HashMap<String, Vec<Place>>,
    pub problems: Vec<Diagnostic>,
    /// By definition and a submesh's texture aliases.
    pub materials: Cache<(Place, Aliases), Loaded<MeshMaterial>>,
    pub particle_systems: Cache<Place, Loaded<ParticleSystem>>,
}

pub(super) struct Script {
    /// In the index.
    file: usize,
    pub tree: Arc<Tree>,
    /// In the order of their lines.
    pub imports: Vec<Import>,
    /// Which of the problems is its first import that was not found.
    pub missing_import: Option<usize>,
    /// Which of the problems is a limit or a circle that it meets, itself or through its imports.
    refusal: Option<usize>,
}

pub(super) struct Import {
    pub script: usize,
    /// The number of its line among the outermost nodes.
    pub line: usize,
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
    pub(crate) fn read(library: &Library, is_script: impl Fn(&Path) -> bool) -> Self {
        let index = library.index();
        let mut files: Vec<usize> =
            (0..index.files.len()).filter(|&file| is_script(&index.files[file].path)).collect();
        let mut all = Self {
            index: index.clone(),
            scripts: Vec::new(),
            by_file: files.iter().copied().zip(0..).collect(),
            blocks: HashMap::new(),
            problems: Vec::new(),
            materials: Cache::default(),
            particle_systems: Cache::default(),
        };
        while let Some(&file) = files.get(all.scripts.len()) {
            let path = &index.files[file].path;
            let tree = library.shared.trees.get(path.clone(), || {
                let unread = |problem| Tree { nodes: Vec::new(), problems: vec![problem] };
                Arc::new(
                    library.vfs.read_text(path).map_or_else(unread, |text| Tree::parse(path, text)),
                )
            });
            let refusal =
                tree.problems.iter().position(codes::is_refusal).map(|at| all.problems.len() + at);
            all.problems.extend_from_slice(&tree.problems);
            for (number, node) in
                tree.nodes.iter().enumerate().filter(|(_, node)| node.block.is_some())
            {
                for name in names(node) {
                    all.blocks
                        .entry(name.to_lowercase())
                        .or_default()
                        .push((all.scripts.len(), number));
                }
            }
            let mut script =
                Script { file, tree, imports: Vec::new(), missing_import: None, refusal };
            all.find_imports(&mut script, &mut files);
            all.scripts.push(script);
        }
        all.follow_imports();
        all
    }

    /// Fills in the imports of `script`, and adds those to `files` that are not among them.
    fn find_imports(&mut self, script: &mut Script, files: &mut Vec<usize>) {
        let own = &self.index.files[script.file].path;
        let (referrer, mut notes) = (self.index.referrer(own), Notes::default());
        for (line, node) in script.tree.nodes.iter().enumerate() {
            let Some(name) = node.args.last().filter(|_| node.keyword == "import") else {
                continue;
            };
            let meant = self
                .index
                .meant_by(name, &referrer)
                .into_iter()
                .min_by_key(|file| file.path == *own);
            let Some((imported, number)) =
                meant.and_then(|file| Some((file, self.index.number_of(&file.path)?)))
            else {
                notes.add(|| {
                    node.problem(
                        &codes::ASSET_NOT_FOUND,
                        format!("the imported script {name:?} was not found"),
                    )
                    .severity(Severity::Warning)
                    .remedy("correct the name, or add its folder to the assets")
                });
                continue;
            };
            if !imported.is_named(name, &referrer) {
                notes.add(|| {
                    let message = format!(
                        "Ogre on Linux does not find the script {name:?}, which is {}",
                        imported.path.display()
                    );
                    node.problem(&codes::NAME_FORGIVEN, message)
                        .remedy(format!("write `{}`", imported.ogres_name()))
                });
            }
            let imported = *self.by_file.entry(number).or_insert_with(|| {
                files.push(number);
                files.len() - 1
            });
            script.imports.push(Import { script: imported, line });
        }
        let notes = notes.into_listed();
        let missing = notes.iter().position(|note| note.code == codes::ASSET_NOT_FOUND.id);
        script.missing_import = missing.map(|at| self.problems.len() + at);
        self.problems.extend(notes);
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
                let next = self.scripts[script].imports.get(done).map(|import| import.script);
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
        self.problems.get(self.scripts[self.number_of(path)?].refusal?)
    }

    /// What is wrong with the syntax and the imports of the script at `path`.
    pub(crate) fn problems_of(&self, path: &Path) -> impl Iterator<Item = &Diagnostic> {
        let own = self.number_of(path).map(|script| &self.file((script, 0)).path);
        self.problems.iter().filter(move |problem| Some(&problem.file) == own)
    }

    /// The definitions in the script at `path`.
    pub(crate) fn defined_in(&self, path: &Path) -> Vec<(AssetKind, Place)> {
        let places = self.number_of(path).into_iter().flat_map(|script| self.places_in(script));
        places.filter_map(|place| Some((kind_of(self.definition(place).1)?, place))).collect()
    }

    /// The samplers in the script at `path`.
    pub(crate) fn samplers_in(&self, path: &Path) -> impl Iterator<Item = Place> {
        let places = self.number_of(path).into_iter().flat_map(|script| self.places_in(script));
        places.filter(|&place| matches!(self.definition(place).1, node if node.keyword == "sampler" && !node.is_abstract))
    }

    fn places_in(&self, script: usize) -> impl DoubleEndedIterator<Item = Place> + use<> {
        (0..self.scripts[script].tree.nodes.len()).map(move |node| (script, node))
    }

    /// The number of the script at `path`, however that is spelled.
    pub(crate) fn number_of(&self, path: &Path) -> Option<usize> {
        self.by_file.get(&self.index.number_of(path)?).copied()
    }

    /// The problems of the scripts that gave nothing at all, or were not read to their end.
    pub(crate) fn unreadable(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_empty = |script: usize| self.scripts[script].tree.nodes.is_empty();
        self.problems.iter().filter(move |problem| {
            problem.code == codes::ASSET_TOO_LARGE.id
                || self.number_of(&problem.file).is_some_and(is_empty)
        })
    }

    /// The block at `place`, with its name.
    pub(crate) fn definition(&self, (script, number): Place) -> (&str, &Node) {
        let node = &self.scripts[script].tree.nodes[number];
        (names(node)[0], node)
    }

    pub(crate) fn file(&self, (script, _): Place) -> &File {
        &self.index.files[self.scripts[script].file]
    }

    /// The outermost blocks that may go by `name`, in any letter case.
    pub(crate) fn places(&self, name: &str) -> impl DoubleEndedIterator<Item = Place> + use<'_> {
        self.blocks.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    /// The name under which Ogre knows the definition at `place`.
    fn ogres_name(&self, place: Place) -> &str {
        match self.definition(place) {
            (name, node) if node.keyword == "hlms" => name,
            (_, node) => node.strict_name(),
        }
    }

    /// The definition called `name` in the first location, and there the nearest to `near`. A name
    /// as written beats one in another case.
    pub(crate) fn find(&self, kind: AssetKind, name: &str, near: Option<&Path>) -> Option<Place> {
        let (name, referrer) = (name.trim(), near.map(|near| self.index.referrer(near)));
        let fitting = self.places(name).filter(|&place| {
            kind_of(self.definition(place).1) == Some(kind)
                && referrer.as_ref().is_none_or(|it| it.sees(self.file(place)))
        });
        fitting.min_by_key(|&place| {
            let slips = (self.definition(place).0 != name, self.ogres_name(place) != name);
            (referrer.as_ref().map(|it| it.preference(self.file(place), slips)), slips)
        })
    }

    /// A warning if Ogre would not find the material at `place` by the `name` that `near` has for it.
    pub(crate) fn forgiven(&self, place: Place, name: &str, near: &Path) -> Option<Diagnostic> {
        let (file, own) = (self.file(place), self.ogres_name(place));
        let is_lower_case = |ending: &std::ffi::OsStr| ending.to_ascii_lowercase() == ending;
        let (cause, remedy): (String, String) = if self.index.referrer(near).is_clonks {
            return None;
        } else if own != name && self.definition(place).0 == name {
            (
                format!("its name ends at the blank after {own:?}"),
                "put the name in quotes in the script".into(),
            )
        } else if own != name {
            (format!("it is called {own:?}"), format!("call it `{name}` in the script"))
        } else if !file.path.extension().is_none_or(is_lower_case) {
            ("the ending has capitals".into(), "write the script's ending in lower case".into())
        } else {
            return None;
        };
        let message = format!(
            "Ogre on Linux does not find the material {name:?}: in {}, {cause}",
            file.path.display()
        );
        Some(Diagnostic::new(&codes::NAME_FORGIVEN, near, message).remedy(remedy))
    }

    /// All definitions that Ogre would load together with the one at `place` and that have its name,
    /// itself among them.
    pub(crate) fn namesakes(&self, place: Place) -> Vec<Place> {
        let (name, own) = (self.ogres_name(place), self.file(place));
        let (keyword, referrer) =
            (&self.definition(place).1.keyword, self.index.referrer(&own.path));
        // Clonk's definitions stand each for itself, and a game does not load what it does not list.
        let has_list =
            self.index.locations.iter().any(|location| location.origin == Origin::Listed);
        let stands_apart =
            |file: &File| has_list && file.origin == Origin::Inferred || is_clonks(&file.path);
        let is_namesake = |&other: &Place| {
            let (file, node) = (self.file(other), self.definition(other).1);
            let name_is_equal = if referrer.is_clonks {
                node.name() == self.definition(place).1.name()
            } else {
                self.ogres_name(other) == name
            };
            name_is_equal
                && node.keyword == *keyword
                && !node.is_abstract
                && (referrer.is_beside(file) || !stands_apart(own) && !stands_apart(file))
        };
        let mut namesakes: Vec<Place> = self.places(name).filter(is_namesake).collect();
        namesakes.dedup();
        namesakes
    }

    /// The first definition of each name.
    pub(crate) fn all(&self, kind: AssetKind) -> BTreeMap<&str, Place> {
        let places = (0..self.scripts.len()).flat_map(|script| self.places_in(script));
        let fitting = places.filter(|&place| kind_of(self.definition(place).1) == Some(kind));
        fitting.rev().map(|place| (self.definition(place).0, place)).collect()
    }
}
