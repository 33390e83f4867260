//! Material groups loaded together: their table, and the file that each part comes from.

pub(crate) mod definitions;
mod edit;
pub(crate) mod export;
pub(crate) mod functions;
pub(crate) mod group;
mod mentions;
pub(crate) mod numbering;
mod origin;
pub(crate) mod places;
pub(crate) mod script_search;
mod scripts;
pub(crate) mod search;
mod texmap_edit;
mod texts;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use erdwerk_material::same_name;
use erdwerk_script::Program;
use erdwerk_source::{Diagnostic, Problems, Vfs};
use functions::Functions;
pub(crate) use group::PICTURE_EXTENSIONS;
use numbering::Origin;
use search::Stack;

use crate::check::{Class, missing_functions, palette_overflow, surplus_reaction};
use crate::codes::TOO_LARGE;
use crate::texmap::TexMap;
use crate::{Dialect, Document, Game, MaterialId, MaterialTable, TableError};

/// The materials, textures and scripts that a game or scenario plays with.
///
/// Loading never fails: what cannot be used is left out, and [`diagnostics`](Self::diagnostics)
/// says why.
#[derive(Clone, Debug)]
pub struct MaterialSet {
    pub(crate) stack: Stack,
    table: Arc<MaterialTable>,
    /// The table under Erdwerk's own rules, where that is another.
    reference_table: OnceLock<MaterialTable>,
    /// What could stand in for a target's name, without and with `Reverse`.
    pub(crate) classes: [OnceLock<Vec<Class>>; 2],
    /// By the materials' numbers.
    origins: Vec<Origin>,
    /// Name and file, by lower-case name.
    textures: BTreeMap<String, (String, PathBuf)>,
    script_files: Vec<PathBuf>,
    pub(crate) functions: Functions,
    diagnostics: Vec<Diagnostic>,
}

/// Loads a [`MaterialSet`] for one game. Its methods are those of the set.
#[derive(Clone, Copy, Debug)]
pub struct Loader {
    game: Game,
}

impl Loader {
    /// See [`MaterialSet::overlay`].
    pub fn overlay(self, vfs: &Vfs, groups: &[PathBuf]) -> MaterialSet {
        MaterialSet::load(vfs, Stack::overlay(vfs, groups, self.game))
    }

    /// See [`MaterialSet::for_scenario`].
    pub fn for_scenario(self, vfs: &Vfs, scenario: &Path, base: &[PathBuf]) -> MaterialSet {
        MaterialSet::load(vfs, Stack::for_scenario(vfs, scenario, base, self.game))
    }

    /// See [`MaterialSet::for_group`].
    pub fn for_group(self, vfs: &Vfs, group: &Path, base: &[PathBuf]) -> MaterialSet {
        MaterialSet::load(vfs, Stack::for_group(vfs, group, base, self.game))
    }
}

impl MaterialSet {
    /// Loads for `game`. The other ways to load are for [`Game::Erdwerk`].
    pub fn loader(game: Game) -> Loader {
        Loader { game }
    }

    /// Loads groups of which each overlays those before it, whatever their TexMaps say.
    ///
    /// A path names a folder or pack with materials, a folder that holds `Material.ocg`, or one file.
    pub fn overlay(vfs: &Vfs, groups: &[PathBuf]) -> Self {
        Self::loader(Game::Erdwerk).overlay(vfs, groups)
    }

    /// Loads what the engine would for a scenario: its own group, those of the folders around it,
    /// then the game's, as far as their TexMaps let the search pass.
    ///
    /// `game` is overlaid as in [`overlay`](Self::overlay). If it is empty, the nearest
    /// `Material.ocg` or `Material.c4g` above the scenario is the game's.
    pub fn for_scenario(vfs: &Vfs, scenario: &Path, game: &[PathBuf]) -> Self {
        Self::loader(Game::Erdwerk).for_scenario(vfs, scenario, game)
    }

    /// Loads `group` with all that it inherits.
    ///
    /// A scenario's group gives that scenario's set. Another group inherits from `game` what its
    /// TexMap asks for, or everything if it has none.
    pub fn for_group(vfs: &Vfs, group: &Path, game: &[PathBuf]) -> Self {
        Self::loader(Game::Erdwerk).for_group(vfs, group, game)
    }

    fn load(vfs: &Vfs, stack: Stack) -> Self {
        let (game, groups) = (stack.game, || stack.layers.iter().map(|layer| &layer.group));
        let mut diagnostics: Vec<_> =
            groups().flat_map(|group| group.problems.iter().cloned()).collect();
        let origins = stack.number(vfs, &mut diagnostics);

        let mut textures = BTreeMap::new();
        for layer in stack.layers.iter().filter(|layer| layer.gives.textures) {
            for file in layer.group.pictures.iter().rev() {
                let name = layer.group.texture_name(file);
                textures.insert(name.to_lowercase(), (name.to_owned(), file.clone()));
            }
        }
        let names = textures.values().map(|(name, _)| name.clone()).collect();

        let documents = origins.iter().map(|&origin| stack.document(origin));
        diagnostics.extend(documents.clone().filter_map(surplus_reaction));
        let materials = documents.map(|document| document.material().clone()).collect();
        let lines: Vec<_> = palette_files(&stack).flat_map(TexMap::lines).collect();
        let (table, fault) = MaterialTable::build(game, materials, names, &lines);
        // The checker reports the other faults, at their lines.
        if let Some((fault @ TableError::PaletteFull, group)) = fault.zip(groups().next_back()) {
            let problem = Diagnostic::new(&TOO_LARGE, &group.path, fault.to_string());
            diagnostics
                .push(problem.remedy("remove lines from TexMap.txt: the materials need more"));
        }
        let table = Arc::new(table);

        let functions = Functions::load(vfs, &stack, &table);
        diagnostics.extend(functions.problems.iter().filter(|found| found.is_error()).cloned());
        let own_scripts = functions.scripts.files.iter().filter(|script| !script.is_stock);
        let script_files = own_scripts.map(|script| script.path.clone()).collect();
        let reference_table = OnceLock::new();
        let mut set = Self {
            stack,
            table,
            reference_table,
            classes: Default::default(),
            origins,
            textures,
            script_files,
            functions,
            diagnostics,
        };
        set.diagnostics.extend(missing_functions(vfs, &set));
        set.diagnostics.extend(palette_overflow(&set));
        set
    }

    /// The game that it was loaded for.
    pub fn game(&self) -> Game {
        self.table.game()
    }

    /// The materials, their palette and their reactions.
    pub fn table(&self) -> &Arc<MaterialTable> {
        &self.table
    }

    /// The file that defines a material. Panics if the set has no such material.
    pub fn document(&self, id: MaterialId) -> &Document {
        self.stack.document(self.origins[id.index()])
    }

    /// The other definitions of a material's name, which do not count; the nearest first.
    ///
    /// Panics if the set has no such material.
    pub fn overridden(&self, id: MaterialId) -> Vec<&Document> {
        let winner = self.document(id);
        let documents = self.stack.layers.iter().rev().flat_map(|layer| &layer.group.documents);
        let same_name_documents =
            documents.filter(|other| same_name(&other.material().name, &winner.material().name));
        same_name_documents.filter(|other| !std::ptr::eq(*other, winner)).collect()
    }

    /// The groups that were read, the base first.
    pub fn groups(&self) -> impl DoubleEndedIterator<Item = &Path> {
        self.stack.layers.iter().map(|layer| layer.group.path.as_path())
    }

    /// Every material, TexMap, texture and script file of the set.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let definitions = self.stack.layers.iter().flat_map(|layer| {
            let texmap = layer.group.texmap.iter().map(|texmap| texmap.path.as_path());
            layer.group.documents.iter().map(Document::path).chain(texmap)
        });
        let unread = self.functions.scripts.unread.iter().map(|(file, _)| file);
        let others =
            self.textures.values().map(|(_, file)| file).chain(&self.script_files).chain(unread);
        definitions.chain(others.map(PathBuf::as_path))
    }

    /// The picture called `name` in any letter case, such as `earth`, `earth_NRM` or `rock_Shape`.
    pub fn texture(&self, name: &str) -> Option<&Path> {
        self.textures.get(&name.to_lowercase()).map(|(_, file)| file.as_path())
    }

    /// All pictures and their names, in order of those.
    pub fn textures(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.textures.values().map(|(name, file)| (name.as_str(), file.as_path()))
    }

    /// The files in which script functions are sought, but for the game's own. Later ones override earlier ones.
    pub fn script_files(&self) -> &[PathBuf] {
        &self.script_files
    }

    /// The compiled [`MaterialTable::script_functions`].
    pub fn program(&self) -> &Arc<Program> {
        &self.functions.program
    }

    /// Why something was left out in loading. The checker finds much more.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Fails with each limit that the set exceeds. It is then incomplete, and must not be played.
    pub fn require_complete(&self) -> Result<(), Problems> {
        let limits = self.diagnostics.iter().filter(|problem| problem.code == TOO_LARGE.id);
        Problems::check(limits.cloned().collect())
    }

    /// Whether its groups inherit from a game's, which was not found.
    pub fn lacks_game(&self) -> bool {
        self.stack.lacks_game
    }

    /// The indices that have a line in a TexMap that counts, whether or not that line resolves.
    pub fn listed_indices(&self) -> BTreeSet<u8> {
        self.palette_files().flat_map(TexMap::lines).map(|(index, _)| index).collect()
    }

    /// Its table as the format's reference would have it.
    pub(crate) fn reference_table(&self) -> &MaterialTable {
        match self.game() {
            Game::Erdwerk => &self.table,
            _ => {
                self.reference_table.get_or_init(|| (*self.table).clone().with_game(Game::Erdwerk))
            }
        }
    }

    /// The dialect of most of its materials.
    pub(crate) fn dialect(&self) -> Dialect {
        let legacy =
            self.table.iter().filter(|(_, material)| material.dialect == Dialect::C4m).count();
        if 2 * legacy > self.table.len() { Dialect::C4m } else { Dialect::Ocm }
    }

    /// The TexMaps that give entries, the base first.
    pub(crate) fn palette_files(&self) -> impl Iterator<Item = &TexMap> {
        palette_files(&self.stack)
    }
}

fn palette_files(stack: &Stack) -> impl Iterator<Item = &TexMap> {
    stack
        .layers
        .iter()
        .filter(|layer| layer.gives.palette)
        .filter_map(|layer| layer.group.texmap.as_ref())
}
