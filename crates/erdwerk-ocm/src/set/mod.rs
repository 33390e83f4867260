//! Material groups loaded together: their table, and the file that each part comes from.

mod edit;
pub(crate) mod export;
pub(crate) mod group;
mod mentions;
mod scripts;
pub(crate) mod search;
mod texts;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_material::same_name;
use erdwerk_script::Program;
use erdwerk_source::{Diagnostic, Problems, Vfs};
pub(crate) use group::PICTURE_EXTENSIONS;
use search::{Layer, Stack};

use crate::check::{TOO_LARGE, missing_functions, palette_overflow, surplus_reaction};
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
    /// For each material, its layer and its position among that group's documents.
    origins: Vec<(usize, usize)>,
    /// By lower-case name.
    textures: BTreeMap<String, PathBuf>,
    script_files: Vec<PathBuf>,
    program: Arc<Program>,
    diagnostics: Vec<Diagnostic>,
    /// What the compiler noted about scripts that do work.
    pub(crate) script_notes: Vec<Diagnostic>,
}

/// Loads a [`MaterialSet`] for one game. Its methods are those of the set.
#[derive(Clone, Copy, Debug)]
pub struct Loader {
    game: Game,
}

impl Loader {
    /// See [`MaterialSet::overlay`].
    pub fn overlay(self, vfs: &Vfs, groups: &[PathBuf]) -> MaterialSet {
        MaterialSet::load(vfs, self.game, Stack::overlay(vfs, groups))
    }

    /// See [`MaterialSet::for_scenario`].
    pub fn for_scenario(self, vfs: &Vfs, scenario: &Path, base: &[PathBuf]) -> MaterialSet {
        MaterialSet::load(vfs, self.game, Stack::for_scenario(vfs, scenario, base))
    }

    /// See [`MaterialSet::for_group`].
    pub fn for_group(self, vfs: &Vfs, group: &Path, base: &[PathBuf]) -> MaterialSet {
        MaterialSet::load(vfs, self.game, Stack::for_group(vfs, group, base))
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

    fn load(vfs: &Vfs, game: Game, stack: Stack) -> Self {
        let groups = || stack.layers.iter().map(|layer| &layer.group);
        let mut diagnostics: Vec<_> =
            groups().flat_map(|group| group.problems.iter().cloned()).collect();
        let origins = choose_documents(&stack.layers, &mut diagnostics);

        let mut textures = BTreeMap::new();
        for layer in stack.layers.iter().filter(|layer| layer.gives.textures) {
            let pictures = layer.group.pictures.iter().rev();
            textures.extend(pictures.map(|file| (texture_name(file).to_lowercase(), file.clone())));
        }
        let names = textures.values().map(|file| texture_name(file).to_owned()).collect();

        let documents = origins.iter().map(|&(layer, at)| &stack.layers[layer].group.documents[at]);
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

        let script_files: Vec<_> =
            groups().flat_map(|group| &group.scripts).chain(&stack.scripts).cloned().collect();
        let (program, problems) = scripts::compile(vfs, &script_files, &table);
        let (errors, script_notes): (Vec<_>, _) =
            problems.into_iter().partition(Diagnostic::is_error);
        if !table.script_functions().is_empty() {
            diagnostics.extend_from_slice(&stack.script_problems);
        }
        diagnostics.extend(errors);
        let program = Arc::new(program);
        let mut set = Self {
            stack,
            table,
            origins,
            textures,
            script_files,
            program,
            diagnostics,
            script_notes,
        };
        set.diagnostics.extend(missing_functions(&set));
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
        let (layer, at) = self.origins[id.index()];
        &self.stack.layers[layer].group.documents[at]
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
        definitions.chain(self.textures.values().chain(&self.script_files).map(PathBuf::as_path))
    }

    /// The picture called `name` in any letter case, such as `earth`, `earth_NRM` or `rock_Shape`.
    pub fn texture(&self, name: &str) -> Option<&Path> {
        self.textures.get(&name.to_lowercase()).map(PathBuf::as_path)
    }

    /// All pictures and their names, in order of those.
    pub fn textures(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.textures.values().map(|file| (texture_name(file), file.as_path()))
    }

    /// The files in which script functions are sought. Later ones override earlier ones.
    pub fn script_files(&self) -> &[PathBuf] {
        &self.script_files
    }

    /// The compiled [`MaterialTable::script_functions`].
    pub fn program(&self) -> &Arc<Program> {
        &self.program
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

fn texture_name(file: &Path) -> &str {
    file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// The nearest definition of each name, numbered from the base up.
fn choose_documents(layers: &[Layer], diagnostics: &mut Vec<Diagnostic>) -> Vec<(usize, usize)> {
    let mut chosen = BTreeMap::new();
    for (depth, layer) in layers.iter().enumerate().rev().filter(|(_, layer)| layer.gives.materials)
    {
        for (at, document) in layer.group.documents.iter().enumerate() {
            match document.material().name.as_str() {
                "" => diagnostics.push(crate::check::no_material(document)),
                name => _ = chosen.entry(name.to_lowercase()).or_insert((depth, at)),
            }
        }
    }
    let mut origins: Vec<_> = chosen.into_values().collect();
    origins.sort_unstable();
    if let Some(&(layer, at)) = origins.get(MaterialTable::MAX_MATERIALS) {
        let (count, limit) = (origins.len(), MaterialTable::MAX_MATERIALS);
        let cause =
            format!("there are {count} materials, and {limit} fit; this is the first too many");
        let file = layers[layer].group.documents[at].path();
        diagnostics.push(Diagnostic::new(&TOO_LARGE, file, cause).remedy("remove some"));
        origins.truncate(limit);
    }
    origins
}
