//! Finds scripts where the game finds them: in System groups, definitions and the scenario.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Vfs, paths};

use super::definitions::{Packs, definition_id};
use super::group::{self, file_name, is_script};
use super::places::{GroupKind, engine_of, find_group};
use super::search::Stack;
use crate::{Game, MaterialSet};

/// A script that the game loads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptFile {
    /// Where it lies.
    pub path: PathBuf,
    /// What it is to the game.
    pub role: ScriptRole,
    /// It is one of those that come with the game.
    pub is_stock: bool,
}

/// What a script is to the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScriptRole {
    /// A file of a System group.
    System,
    /// The `Script.c` of an object's definition.
    Definition {
        /// The definition's id.
        id: String,
    },
    /// The scenario's `Script.c`.
    Scenario,
    /// The scenario's `Map.c` or `Objects.c`.
    Map,
    /// A file in a material group, which only Erdwerk's own game loads.
    BesideMaterials,
}

/// How much a search opens. Definitions are many, and those of the game are large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    NoDefinitions,
    NoStock,
    Everything,
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts {
    /// Later ones override earlier ones.
    pub files: Vec<ScriptFile>,
    /// Scripts that the game passes over, and why.
    pub unread: Vec<(PathBuf, String)>,
    /// Why groups could not be read.
    pub problems: Vec<Diagnostic>,
    /// The game's own scripts are there, whether or not the search reached them.
    pub has_stock: bool,
}

impl MaterialSet {
    /// Every script that the game loads with these materials, its own included. Later ones override
    /// earlier ones.
    pub fn find_scripts(&self, vfs: &Vfs) -> Vec<ScriptFile> {
        Scripts::find(vfs, &self.stack, Reach::Everything).files
    }
}

impl Scripts {
    pub(super) fn find(vfs: &Vfs, stack: &Stack, reach: Reach) -> Self {
        let packs = Packs::of(vfs, stack);
        let (found, visited, ids) = Default::default();
        let mut search =
            Search { vfs, game: stack.game, reach, packs: &packs, visited, ids, found };
        for home in &stack.homes {
            search.system(home, find_group(vfs, home, "Graphics", stack.game).is_some());
        }
        search.beside_materials(stack);
        packs.found.iter().for_each(|(pack, is_stock)| search.pack(pack, *is_stock));
        for place in stack.places.iter().rev() {
            if Some(place.as_path()) == stack.scenario() {
                search.scenario(place);
            } else if stack.without_scripts.contains(place) {
                let files = vfs.walk(place).0.into_iter().filter(|file| is_script(file));
                let in_scenario = |file: &PathBuf| {
                    file.ancestors().any(|above| GroupKind::Scenario.fits(above, None))
                };
                let reason =
                    "loads no script from a folder that the scenario's `Origin` does not name";
                search.pass_over(files.filter(|file| !in_scenario(file)), reason);
            } else {
                search.folder(place);
            }
        }
        search.found
    }
}

struct Search<'a> {
    vfs: &'a Vfs,
    game: Game,
    reach: Reach,
    packs: &'a Packs,
    /// Symbolic links may lead in a circle.
    visited: BTreeSet<PathBuf>,
    /// Those of the definitions so far.
    ids: BTreeSet<String>,
    found: Scripts,
}

impl Search<'_> {
    fn add(&mut self, files: impl IntoIterator<Item = PathBuf>, role: ScriptRole, is_stock: bool) {
        let script = |path| ScriptFile { path, role: role.clone(), is_stock };
        self.found.files.extend(files.into_iter().map(script));
    }

    fn pass_over(&mut self, files: impl IntoIterator<Item = PathBuf>, reason: &str) {
        self.found.unread.extend(files.into_iter().map(|file| (file, reason.to_owned())));
    }

    /// Whether to open something, which is noted if it is the game's own.
    fn reaches(&mut self, is_stock: bool) -> bool {
        self.found.has_stock |= is_stock;
        !is_stock || self.reach == Reach::Everything
    }

    fn beside_materials(&mut self, stack: &Stack) {
        let files = stack.layers.iter().flat_map(|layer| &layer.group.scripts).cloned();
        if stack.loads_scripts_beside {
            self.add(files, ScriptRole::BesideMaterials, false);
        } else {
            self.pass_over(files, "loads no script from a material group");
        }
    }

    fn scenario(&mut self, scenario: &Path) {
        self.definitions_in(scenario, false);
        self.add(self.main_script(scenario), ScriptRole::Scenario, false);
        let others = ["Map.c", "Objects.c"].map(|name| self.vfs.find(scenario, name));
        let others = others.into_iter().flatten().filter(|_| self.game.rules().map_scripts);
        let others: Vec<_> = others.collect();
        self.add(others, ScriptRole::Map, false);
        self.system(scenario, false);
    }

    fn folder(&mut self, folder: &Path) {
        let has_definitions = !self.definitions_in(folder, false).is_empty();
        let script = self.vfs.find(folder, "Script.c");
        if self.game.rules().folders_have_scripts {
            self.add(script, ScriptRole::System, false);
            return self.system(folder, false);
        }
        self.pass_over(script, "loads no `Script.c` of a folder");
        if has_definitions {
            self.system(folder, false);
        } else {
            let files = self.system_files(folder, self.game);
            self.pass_over(
                files,
                "reads a folder's System group only if the folder has a definition",
            );
        }
    }

    fn system(&mut self, place: &Path, is_stock: bool) {
        if !self.reaches(is_stock) {
            return;
        }
        let files = self.system_files(place, self.game);
        if files.is_empty() && engine_of(place, self.game).is_some() {
            let others = self.system_files(place, Game::Erdwerk);
            self.pass_over(others, "reads no System group of the other game");
        }
        self.add(files, ScriptRole::System, is_stock);
    }

    fn system_files(&mut self, place: &Path, game: Game) -> Vec<PathBuf> {
        let system = find_group(self.vfs, place, "System", game);
        let files = system.map(|system| group::files(self.vfs, &system, game)).transpose();
        let files = files.map_err(|problem| self.found.problems.push(problem)).ok().flatten();
        files.into_iter().flatten().filter(|file| is_script(file)).collect()
    }

    /// Loads the definitions right in `place`, as far as the search reaches, and lists them all.
    fn definitions_in(&mut self, place: &Path, is_stock: bool) -> Vec<PathBuf> {
        let entries = group::entries(self.vfs, place, self.game);
        let entries = entries.map_err(|problem| self.found.problems.push(problem));
        let engine = engine_of(place, self.game);
        let children = entries.into_iter().flatten().filter(|entry| entry.is_group);
        let children = children.map(|entry| entry.path);
        let children: Vec<_> =
            children.filter(|child| GroupKind::Definition.fits(child, engine)).collect();
        children.iter().for_each(|child| self.pack(child, is_stock));
        children
    }

    /// A definition, or a group of them.
    fn pack(&mut self, pack: &Path, is_stock: bool) {
        if !self.reaches(is_stock)
            || self.reach == Reach::NoDefinitions
            || !self.visited.insert(paths::real(pack))
        {
            return;
        }
        let script = self.main_script(pack);
        let id = definition_id(self.vfs, pack, self.game, self.packs);
        match id.clone() {
            Ok(id) => {
                let is_known = !self.ids.insert(id.clone());
                let role = ScriptRole::Definition { id };
                if is_known {
                    let replaced: Vec<_> =
                        self.found.files.extract_if(.., |file| file.role == role).collect();
                    let reason = format!("replaces that definition by {}", file_name(pack));
                    self.pass_over(replaced.into_iter().map(|file| file.path), &reason);
                }
                self.add(script, role, is_stock);
            }
            Err(reason) => self.pass_over(script, reason),
        }
        self.definitions_in(pack, is_stock);
        if id.is_err() {
            self.system(pack, is_stock);
        } else if !is_stock {
            let files = self.system_files(pack, self.game);
            self.pass_over(files, "reads no System group inside a definition");
        }
    }

    /// `Script.c`, or else one for a language.
    fn main_script(&self, place: &Path) -> Option<PathBuf> {
        let names = ["Script.c", "ScriptUS.c", "ScriptDE.c", "C4ScriptUS.c", "C4ScriptDE.c"];
        let entries = self.vfs.list(place).ok()?;
        let named = |name| entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name));
        Some(names.into_iter().find_map(named)?.path.clone())
    }
}
