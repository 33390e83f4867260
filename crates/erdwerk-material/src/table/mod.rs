//! Materials with their names resolved: what a simulation runs on.

mod palette;
mod rules;
mod target;

use std::collections::BTreeMap;
use std::ops::Index;

pub use palette::{INDICES, LAST_LEGACY_INDEX, Links, PaletteEntry};
pub use rules::{Action, Rule, RuleSource};
pub use target::{HIMMEL, TARGET_CLASSES};
use xxhash_rust::xxh3::Xxh3;

use crate::{Game, Material};

/// The name of no material.
pub const SKY: &str = "Sky";

/// Whether two names are equal but for letter case.
pub fn same_name(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        one.eq_ignore_ascii_case(other)
    } else {
        one.to_lowercase() == other.to_lowercase()
    }
}

/// A material's number in its [`MaterialTable`]. Sky, which is no material, is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(u8);

impl MaterialId {
    /// The material with this number.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// Its number, counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a table could not be built, or an entry not be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// More than [`MaterialTable::MAX_MATERIALS`].
    #[error("there are more than {} materials", MaterialTable::MAX_MATERIALS)]
    TooManyMaterials,
    /// Two materials have this name.
    #[error("there are two materials named `{0}`")]
    DuplicateName(String),
    /// No material has the name.
    #[error("there is no material `{0}`")]
    UnknownMaterial(String),
    /// No texture has the name.
    #[error("there is no texture `{0}`")]
    UnknownTexture(String),
    /// Indices 0 and 255 cannot hold an entry.
    #[error("palette index {0} is reserved; use 1 to 254")]
    ReservedIndex(u8),
    /// No index is free.
    #[error("all 254 combinations of material and texture are taken")]
    PaletteFull,
}

/// Numbered materials, their palette and the reaction for each pair.
///
/// Indexing it with a [`MaterialId`] that it does not have panics; [`get`](Self::get) does not.
#[derive(Clone, Debug)]
pub struct MaterialTable {
    game: Game,
    materials: Vec<Material>,
    /// By lower-case name.
    numbers: BTreeMap<String, MaterialId>,
    /// The members of each of the [`TARGET_CLASSES`].
    classes: Vec<target::Targets>,
    /// The names of the texture files, where the table was loaded from files.
    textures: Vec<String>,
    /// By palette index.
    entries: Vec<Option<PaletteEntry>>,
    /// The indices in use, in the order in which maps are painted.
    order: Vec<u8>,
    default_indices: Vec<u8>,
    links: Vec<Links>,
    stated: Vec<rules::Stated>,
    /// By loose material, hit material and event.
    winners: Vec<[Option<Rule>; 3]>,
    script_functions: Vec<String>,
}

impl MaterialTable {
    /// Each material needs a palette index of its own.
    pub const MAX_MATERIALS: usize = *INDICES.end() as usize;

    /// Numbers `materials` in order, and gives each a palette entry. The game is [`Game::Erdwerk`].
    ///
    /// Fails if there are too many, if two have one name, or if the palette has no room for the
    /// textures that they name.
    pub fn new(materials: Vec<Material>) -> Result<Self, TableError> {
        Self::with_palette(materials, &[])
    }

    /// Like [`new`](Self::new), with the lines of a TexMap, such as `(28, "Earth-earth")`.
    ///
    /// Also fails for a line with an unknown material or a reserved index.
    pub fn with_palette(
        materials: Vec<Material>,
        lines: &[(u8, &str)],
    ) -> Result<Self, TableError> {
        if materials.len() > Self::MAX_MATERIALS {
            return Err(TableError::TooManyMaterials);
        }
        for (at, material) in materials.iter().enumerate() {
            if materials[..at].iter().any(|earlier| same_name(&earlier.name, &material.name)) {
                return Err(TableError::DuplicateName(material.name.clone()));
            }
        }
        let (table, refused) = Self::build(Game::Erdwerk, materials, Vec::new(), lines);
        refused.map_or(Ok(table), Err)
    }

    /// The table without what does not resolve or fit, and the gravest such fault.
    ///
    /// It is for loaders, which report faults themselves. `materials` must have different names, and be no
    /// more than [`MAX_MATERIALS`](Self::MAX_MATERIALS). Without any `textures`, every name is accepted.
    pub fn build(
        game: Game,
        mut materials: Vec<Material>,
        textures: Vec<String>,
        lines: &[(u8, &str)],
    ) -> (Self, Option<TableError>) {
        materials.iter_mut().for_each(Material::derive);
        let names = materials.iter().map(|material| material.name.to_lowercase());
        let mut table = Self {
            game,
            numbers: names.zip((0..=u8::MAX).map(MaterialId)).collect(),
            classes: Vec::new(),
            materials,
            textures,
            entries: vec![None; 256],
            order: Vec::new(),
            default_indices: Vec::new(),
            links: Vec::new(),
            stated: Vec::new(),
            winners: Vec::new(),
            script_functions: Vec::new(),
        };
        let mut refused = None;
        for &(index, spec) in lines {
            if !table.add_line(index, spec) && refused.is_none() {
                refused = Some(if INDICES.contains(&index) {
                    table.unknown(spec)
                } else {
                    TableError::ReservedIndex(index)
                });
            }
        }
        if !table.resolve_links() {
            refused = Some(TableError::PaletteFull);
        }
        table.resolve_classes();
        table.resolve_rules();
        (table, refused)
    }

    /// The same materials and palette under the rules of another game.
    #[must_use]
    pub fn with_game(mut self, game: Game) -> Self {
        self.game = game;
        self.resolve_rules();
        self
    }

    /// The game whose rules it plays by.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The number of materials.
    pub fn len(&self) -> usize {
        self.materials.len()
    }

    /// Whether there are no materials.
    pub fn is_empty(&self) -> bool {
        self.materials.is_empty()
    }

    /// The numbers of all materials.
    pub fn ids(&self) -> impl Iterator<Item = MaterialId> + Clone + use<> {
        (0..=u8::MAX).take(self.len()).map(MaterialId)
    }

    /// Sky, and then the numbers of all materials: all that a loose pixel can hit.
    pub fn ids_and_sky(&self) -> impl Iterator<Item = Option<MaterialId>> + use<> {
        [None].into_iter().chain(self.ids().map(Some))
    }

    /// All materials, by number.
    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        self.ids().zip(&self.materials)
    }

    /// The material with this number, with `Placement`, `PXSGfxSize` and `Color` derived.
    pub fn get(&self, id: MaterialId) -> Option<&Material> {
        self.materials.get(id.index())
    }

    /// The material called `name`, in any letter case.
    pub fn find(&self, name: &str) -> Option<MaterialId> {
        self.numbers.get(&name.to_lowercase()).copied()
    }

    /// A hash of all definitions and the palette that is the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        for material in &self.materials {
            hash.update(material.to_text().as_bytes());
        }
        for (index, entry) in self.palette() {
            hash.update(&[index, entry.material.0]);
            hash.update(entry.textures.join("-").as_bytes());
        }
        hash.digest()
    }
}

impl Index<MaterialId> for MaterialTable {
    type Output = Material;

    fn index(&self, id: MaterialId) -> &Material {
        &self.materials[id.index()]
    }
}
