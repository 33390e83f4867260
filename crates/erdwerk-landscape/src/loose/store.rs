//! Loose pixels in arrays per field, 20 bytes each.
//!
//! A block holds one material, so that its properties are constants for the vector code. Blocks also
//! let the store grow without copying, and are what threads share out.

use fearless_simd::Simd;

use super::Pixel;
use super::prefetch::prefetch;
use crate::MaterialId;

/// So many loose pixels of one material make it [crowded](Loose::is_crowded).
const CROWD: usize = 10_000;

/// One value for each pixel of a batch: a cache line, and the widest vector.
pub(super) type Field = [i32; Batch::LEN];

/// Fields alternate in short arrays, so that flight reads a block as one stream.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Batch {
    pub id: Field,
    pub position: [Field; 2],
    pub velocity: [Field; 2],
}

impl Batch {
    pub(crate) const LEN: usize = 16;
}

#[derive(Clone)]
pub(crate) struct Block {
    batches: [Batch; Block::BATCHES],
    len: usize,
    pub material: MaterialId,
}

impl Block {
    pub(crate) const CAPACITY: usize = 512;
    /// Between steps, only a material's last block holds fewer pixels than this.
    pub(crate) const MIN_LEN: usize = Self::CAPACITY * 3 / 4;

    pub(super) const BATCHES: usize = Self::CAPACITY / Batch::LEN;

    pub(crate) fn new(material: MaterialId) -> Box<Self> {
        Box::new(Self { batches: [Batch::default(); Self::BATCHES], len: 0, material })
    }

    /// The batches that hold pixels. The last may have lanes that mean nothing.
    pub(super) fn batches_mut(&mut self) -> &mut [Batch] {
        &mut self.batches[..self.len.div_ceil(Batch::LEN)]
    }

    /// Starts loading one batch, and the length that says whether it is in use.
    #[inline(always)]
    pub(super) fn prefetch(&self, simd: impl Simd, batch: usize) {
        let Batch { id, position: [x, y], velocity: [speed_x, speed_y] } = &self.batches[batch];
        for field in [id, x, y, speed_x, speed_y] {
            prefetch(simd, field);
        }
        prefetch(simd, &self.len);
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.len).map(|slot| self.get(slot))
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize) -> Pixel {
        let (Batch { id, position, velocity }, lane) =
            (&self.batches[slot / Batch::LEN % Self::BATCHES], slot % Batch::LEN);
        Pixel {
            id: id[lane].cast_unsigned(),
            material: self.material,
            position: [position[0][lane], position[1][lane]],
            velocity: [velocity[0][lane], velocity[1][lane]],
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, pixel: Pixel) {
        let (Batch { id, position, velocity }, lane) =
            (&mut self.batches[slot / Batch::LEN % Self::BATCHES], slot % Batch::LEN);
        id[lane] = pixel.id.cast_signed();
        [position[0][lane], position[1][lane]] = pixel.position;
        [velocity[0][lane], velocity[1][lane]] = pixel.velocity;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, pixel: Pixel) {
        self.set(self.len, pixel);
        self.len += 1;
    }

    /// Removes a pixel by putting the last one in its place.
    #[inline(always)]
    pub(super) fn swap_remove(&mut self, slot: usize) {
        self.len -= 1;
        self.set(slot, self.get(self.len));
    }

    /// Takes as many pixels from the end of `donor` as fit.
    fn fill_from(&mut self, donor: &mut Self) {
        let count = donor.len.min(Self::CAPACITY - self.len);
        donor.len -= count;
        (donor.len..donor.len + count).for_each(|slot| self.push(donor.get(slot)));
    }
}

/// The blocks of each material. Their order is the order in which pixels land, so it is state.
#[derive(Clone, Default)]
pub(crate) struct Loose {
    pub by_material: Vec<Vec<Box<Block>>>,
    /// In a strip, how many blocks of each material the whole landscape has.
    elsewhere: Vec<usize>,
}

impl Loose {
    pub(crate) fn new(materials: usize) -> Self {
        Self { by_material: vec![Vec::new(); materials], elsewhere: Vec::new() }
    }

    /// Prepares the empty store of a strip.
    pub(crate) fn branch_from(&mut self, whole: &Self) {
        self.by_material.resize(whole.by_material.len(), Vec::new());
        self.elsewhere.clear();
        self.elsewhere.extend(whole.by_material.iter().map(Vec::len));
    }

    /// Takes over all pixels of a strip.
    pub(crate) fn append(&mut self, strip: &mut Self) {
        for (blocks, theirs) in self.by_material.iter_mut().zip(&mut strip.by_material) {
            let tail = blocks.len().saturating_sub(1);
            blocks.append(theirs);
            compact(blocks, tail);
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, pixel: Pixel) {
        let blocks = &mut self.by_material[pixel.material.index()];
        match blocks.last_mut() {
            Some(block) if block.len < Block::CAPACITY => block.push(pixel),
            _ => blocks.push_mut(Block::new(pixel.material)).push(pixel),
        }
    }

    pub(crate) fn count(&self, material: MaterialId) -> u64 {
        self.by_material
            .get(material.index())
            .into_iter()
            .flatten()
            .map(|block| block.len as u64)
            .sum()
    }

    /// Whether flow should stop throwing up spray. OpenClonk loses its pixels from about here on.
    #[inline(always)]
    pub(crate) fn is_crowded(&self, material: MaterialId) -> bool {
        let elsewhere = self.elsewhere.get(material.index()).unwrap_or(&0);
        (self.by_material[material.index()].len() + elsewhere) * Block::CAPACITY > CROWD
    }

    pub(crate) fn block_count(&self) -> usize {
        self.by_material.iter().map(Vec::len).sum()
    }

    pub(crate) fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.by_material.iter().flatten().flat_map(|block| block.pixels())
    }

    pub(super) fn compact(&mut self) {
        self.by_material.iter_mut().for_each(|blocks| compact(blocks, 0));
    }
}

/// Refills the thinned-out blocks from number `next` on from the last one, and frees what that empties.
fn compact(blocks: &mut Vec<Box<Block>>, mut next: usize) {
    while let Some((last, others)) = blocks.split_last_mut() {
        if last.len == 0 {
            blocks.pop();
            continue;
        }
        match others.get_mut(next) {
            None => break,
            Some(block) if block.len < Block::MIN_LEN => block.fill_from(last),
            Some(_) => next += 1,
        }
    }
}
