//! The list of units, whose places are reused while ids are not.

use serde::{Deserialize, Serialize};

use crate::body::Body;

/// Names one unit for good: a wreck keeps it, and no later unit gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(u32, u32);

impl UnitId {
    /// A small number that no other unit has while this one exists.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The id as one number, for a program in another language.
    pub fn to_bits(self) -> u64 {
        u64::from(self.1) << 32 | u64::from(self.0)
    }

    /// The id that [`to_bits`](Self::to_bits) made this number from.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits as u32, (bits >> 32) as u32)
    }
}

impl std::fmt::Display for UnitId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self(index, 0) => write!(f, "#{index}"),
            Self(index, generation) => write!(f, "#{index}.{generation}"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Units {
    /// Each with the number of units that it has held before.
    places: Vec<(u32, Option<Body>)>,
    free: Vec<u32>,
}

impl Units {
    pub(crate) fn insert(&mut self, body: Body) -> UnitId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.places.push((0, None));
            self.places.len() as u32 - 1
        });
        let place = &mut self.places[index as usize];
        place.1 = Some(body);
        UnitId(index, place.0)
    }

    pub(crate) fn remove(&mut self, id: UnitId) {
        if self.get(id).is_some() {
            self.places[id.index()] = (id.1.wrapping_add(1), None);
            self.free.push(id.0);
        }
    }

    pub(crate) fn get(&self, id: UnitId) -> Option<&Body> {
        self.places.get(id.index()).filter(|place| place.0 == id.1)?.1.as_ref()
    }

    pub(crate) fn get_mut(&mut self, id: UnitId) -> Option<&mut Body> {
        self.places.get_mut(id.index()).filter(|place| place.0 == id.1)?.1.as_mut()
    }

    pub(crate) fn count(&self) -> usize {
        self.places.len() - self.free.len()
    }

    /// One more than the highest index.
    pub(crate) fn end(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn at(&self, index: usize) -> Option<(UnitId, &Body)> {
        let (generation, body) = self.places.get(index)?;
        Some((UnitId(index as u32, *generation), body.as_ref()?))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (UnitId, &Body)> {
        (0..self.end()).filter_map(|index| self.at(index))
    }

    pub(crate) fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        self.places.iter_mut().filter_map(|(_, body)| body.as_mut())
    }

    /// Whether the free places are exactly the empty ones.
    pub(crate) fn is_consistent(&self) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        free.into_iter()
            .eq((0..self.end() as u32).filter(|index| self.at(*index as usize).is_none()))
    }
}
