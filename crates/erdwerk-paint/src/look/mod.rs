//! How each TexMap index looks: its colours over time, and how it takes light.

mod recipe;
mod shading;
mod tile;

use std::sync::{Arc, OnceLock};

use erdwerk_landscape::Landscape;
use erdwerk_ocm::MaterialTable;

use crate::Textures;
use recipe::Recipe;
pub(crate) use shading::Shading;
pub(crate) use tile::{Tile, average};

const FRAME_MILLISECONDS: u64 = Landscape::FRAME.as_millis() as u64;
/// `ColorAnimation` takes a step after this many frames, and has three.
const COLOUR_STEP_FRAMES: u64 = 10;

/// The look of every TexMap index. Sky and unused indices have none.
pub(crate) struct Looks([Option<Arc<Look>>; 256]);

impl Default for Looks {
    fn default() -> Self {
        Self([const { None }; 256])
    }
}

impl Looks {
    /// Takes on a table's looks, and returns the indices that now look different.
    pub(crate) fn follow(
        &mut self,
        table: &MaterialTable,
        textures: &Textures,
        material_zoom: u32,
    ) -> IndexSet {
        let mut changed = IndexSet::default();
        for (index, look) in (0..=u8::MAX).zip(&mut self.0) {
            let recipe = table.entry(index).map(|entry| {
                let game = table.game().rules();
                Recipe::new(&table[entry.material], game, &entry.textures, textures, material_zoom)
            });
            if recipe.as_ref() != look.as_ref().map(|look| &look.recipe) {
                *look = recipe.map(|recipe| Arc::new(Look::new(recipe)));
                changed.insert(index);
            }
        }
        changed
    }

    pub(crate) fn get(&self, index: u8) -> Option<&Look> {
        self.0[usize::from(index)].as_deref()
    }

    /// The indices whose animation shows another picture in one frame than in the other.
    pub(crate) fn animated_between(&self, one: u64, other: u64) -> IndexSet {
        let differs = |look: &Look| look.moment(one) != look.moment(other);
        (0..=u8::MAX).filter(|&index| self.get(index).is_some_and(differs)).collect()
    }
}

pub(crate) struct Look {
    recipe: Recipe,
    pub shading: Shading,
    /// For each phase and colour step, before sky and underground. Made when first seen.
    tiles: Vec<[[OnceLock<Tile>; 2]; 3]>,
}

impl Look {
    fn new(recipe: Recipe) -> Self {
        let tiles = recipe.phases.iter().map(|_| Default::default()).collect();
        Self { shading: Shading::new(&recipe.reflection), recipe, tiles }
    }

    pub(crate) fn placement(&self) -> u8 {
        self.recipe.placement
    }

    pub(crate) fn gives_light(&self) -> bool {
        self.recipe.gives_light
    }

    pub(crate) fn tile(&self, frame: u64, is_underground: bool) -> &Tile {
        let (phase, step) = self.moment(frame);
        let is_underground = is_underground && self.recipe.differs_underground();
        self.tiles[phase][step][usize::from(is_underground)]
            .get_or_init(|| self.recipe.tile(phase, step, is_underground))
    }

    /// The texture phase and the colour step.
    fn moment(&self, frame: u64) -> (usize, usize) {
        let phase = frame.wrapping_mul(FRAME_MILLISECONDS) / self.recipe.phase_milliseconds;
        let step = if self.recipe.animates_colour { frame / COLOUR_STEP_FRAMES % 3 } else { 0 };
        ((phase % self.tiles.len() as u64) as usize, step as usize)
    }
}

/// A set of TexMap indices.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct IndexSet([u64; 4]);

impl IndexSet {
    pub(crate) fn insert(&mut self, index: u8) {
        self.0[usize::from(index / 64)] |= 1 << (index % 64);
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(a, b)| a & b != 0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl FromIterator<u8> for IndexSet {
    fn from_iter<I: IntoIterator<Item = u8>>(indices: I) -> Self {
        let mut set = Self::default();
        indices.into_iter().for_each(|index| set.insert(index));
        set
    }
}
