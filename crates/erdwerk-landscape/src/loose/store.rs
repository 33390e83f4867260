//! Loose pixels in arrays per field, 20 bytes each.
//!
//! A block holds one material, so that its traits are constants for the vector code. Blocks also
//! let the store grow without copying, and are what threads share out.

use super::Pixel;
use crate::MaterialId;

const CROWD: usize = 10_000;

/// One value for each pixel of a block.
pub(crate) type Field = [i32; Block::CAPACITY];

#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Block {
    pub(super) position: [Field; 2],
    pub(super) velocity: [Field; 2],
    pub(super) id: Field,
    len: usize,
    pub material: MaterialId,
}

impl Block {
    pub const CAPACITY: usize = 512;
    /// Between steps, only a material's last block holds fewer pixels than this.
    pub const MIN_LEN: usize = Self::CAPACITY * 3 / 4;

    pub fn new(material: MaterialId) -> Box<Self> {
        let empty = [0; Self::CAPACITY];
        Box::new(Self { position: [empty; 2], velocity: [empty; 2], id: empty, len: 0, material })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.len).map(|slot| self.get(slot))
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> Pixel {
        Pixel {
            id: self.id[slot].cast_unsigned(),
            material: self.material,
            position: [self.position[0][slot], self.position[1][slot]],
            velocity: [self.velocity[0][slot], self.velocity[1][slot]],
        }
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, pixel: Pixel) {
        self.id[slot] = pixel.id.cast_signed();
        [self.position[0][slot], self.position[1][slot]] = pixel.position;
        [self.velocity[0][slot], self.velocity[1][slot]] = pixel.velocity;
    }

    pub fn push(&mut self, pixel: Pixel) {
        self.set(self.len, pixel);
        self.len += 1;
    }

    /// Removes a pixel by putting the last one in its place.
    pub(super) fn swap_remove(&mut self, slot: usize) {
        self.len -= 1;
        self.set(slot, self.get(self.len));
    }

    /// Takes as many pixels from the end of `donor` as fit.
    fn fill_from(&mut self, donor: &mut Self) {
        let count = donor.len.min(Self::CAPACITY - self.len);
        let (start, donor_start) = (self.len, donor.len - count);
        (self.len, donor.len) = (start + count, donor_start);
        let fields = self.position.iter_mut().chain(&mut self.velocity).chain([&mut self.id]);
        for (field, given) in
            fields.zip(donor.position.iter().chain(&donor.velocity).chain([&donor.id]))
        {
            field[start..][..count].copy_from_slice(&given[donor_start..][..count]);
        }
    }
}

/// The blocks of each material. Their order is the order in which pixels land, so it is state.
#[derive(Clone, Default)]
pub(crate) struct Loose {
    pub swarms: Vec<Vec<Box<Block>>>,
}

impl Loose {
    pub fn new(materials: usize) -> Self {
        Self { swarms: vec![Vec::new(); materials] }
    }

    #[inline]
    pub fn push(&mut self, pixel: Pixel) {
        let swarm = &mut self.swarms[pixel.material.index()];
        match swarm.last_mut() {
            Some(block) if block.len < Block::CAPACITY => block.push(pixel),
            _ => swarm.push_mut(Block::new(pixel.material)).push(pixel),
        }
    }

    pub fn count(&self, material: MaterialId) -> u64 {
        self.swarms.get(material.index()).into_iter().flatten().map(|block| block.len as u64).sum()
    }

    /// Whether flow should stop throwing up spray. OpenClonk loses its pixels from about here on.
    #[inline]
    pub fn is_crowded(&self, material: MaterialId) -> bool {
        self.swarms[material.index()].len() * Block::CAPACITY > CROWD
    }

    pub fn block_count(&self) -> usize {
        self.swarms.iter().map(Vec::len).sum()
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.swarms.iter().flatten().flat_map(|block| block.pixels())
    }

    /// Refills thinned-out blocks from the last one, and frees what that empties.
    pub(super) fn compact(&mut self) {
        for swarm in &mut self.swarms {
            let mut next = 0;
            while let Some((last, others)) = swarm.split_last_mut() {
                if last.len == 0 {
                    swarm.pop();
                    continue;
                }
                match others.get_mut(next) {
                    None => break,
                    Some(block) if block.len < Block::MIN_LEN => block.fill_from(last),
                    Some(_) => next += 1,
                }
            }
        }
    }
}
