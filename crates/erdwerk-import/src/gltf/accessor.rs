//! Numbers in buffers. The `gltf` crate's own iterators panic on damaged files, and read no
//! quantised positions.

use std::collections::HashMap;

use erdwerk_source::{Bytes, Diagnostic};
use glam::DVec3;
use gltf::json::accessor::{self, ComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, buffer};

use super::file::File;

/// Elements that are not stored cost the file nothing, and the reader all the same.
const MAX_IMPLIED: usize = 1 << 21;

/// A list of elements, each of up to sixteen numbers.
pub(super) struct Accessor {
    pub count: usize,
    /// How many numbers an element has.
    pub width: usize,
    is_normalised: bool,
    /// Without one, all numbers are 0.
    dense: Option<Elements>,
    /// Which elements are replaced, and by which of these.
    sparse: Option<(HashMap<usize, usize>, Elements)>,
}

/// Known to hold all its elements.
struct Elements {
    bytes: Bytes,
    stride: usize,
    component: ComponentType,
}

impl Elements {
    fn number(&self, element: usize, place: usize, is_normalised: bool) -> f64 {
        let at = &self.bytes[element * self.stride + place * self.component.size()..];
        let (value, greatest): (f64, f64) = match self.component {
            ComponentType::I8 => (at[0].cast_signed().into(), 127.0),
            ComponentType::U8 => (at[0].into(), 255.0),
            ComponentType::I16 => (i16::from_le_bytes([at[0], at[1]]).into(), 32_767.0),
            ComponentType::U16 => (u16::from_le_bytes([at[0], at[1]]).into(), 65_535.0),
            ComponentType::U32 => return u32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
            ComponentType::F32 => return f32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
        };
        if is_normalised { (value / greatest).max(-1.0) } else { value }
    }
}

impl Accessor {
    pub(super) fn open(file: &File, index: Index<accessor::Accessor>) -> Result<Self, Diagnostic> {
        let json = file.get(index, "accessor")?;
        let untyped = || file.damaged(format!("accessor {index} is of no known type"));
        let (Valid(kind), Valid(component)) = (json.type_, json.component_type) else {
            return Err(untyped());
        };
        let elements = |view: Index<buffer::View>, start: u64, count: u64, shape| {
            let (component, width): (ComponentType, usize) = shape;
            let ((bytes, stride), size) = (file.view(view)?, component.size() * width);
            let stride = stride.unwrap_or(size);
            let last = count.saturating_sub(1).saturating_mul(stride as u64).saturating_add(start);
            if last.saturating_add(size as u64 * count.min(1)) > bytes.len() as u64 {
                return Err(file.damaged(format!("accessor {index} ends past buffer view {view}")));
            }
            Ok(Elements { bytes: bytes.slice(start as usize..), stride, component })
        };
        let (width, start) = (kind.multiplicity(), json.byte_offset.map_or(0, |offset| offset.0));
        if json.buffer_view.is_none() {
            let count = json.count.0.try_into().unwrap_or(usize::MAX);
            file.within(count, MAX_IMPLIED, "elements in an accessor without a buffer view")?;
        }
        let shape = (component.0, width);
        let dense = json.buffer_view.map(|view| elements(view, start, json.count.0, shape));
        let sparse = json.sparse.as_ref().map(
            |accessor::sparse::Sparse { count, indices, values, .. }| {
                let Valid(component) = indices.component_type else { return Err(untyped()) };
                let places = elements(
                    indices.buffer_view,
                    indices.byte_offset.0,
                    count.0,
                    (component.0, 1),
                )?;
                file.spend(count.0 as usize)?;
                let places =
                    (0..count.0 as usize).map(|at| (places.number(at, 0, false) as usize, at));
                let values = elements(values.buffer_view, values.byte_offset.0, count.0, shape)?;
                Ok((places.collect(), values))
            },
        );
        Ok(Self {
            count: json.count.0.try_into().unwrap_or(usize::MAX),
            width,
            is_normalised: json.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    /// The first `N` numbers of an element. Those that it lacks are 0.
    pub(super) fn get<const N: usize>(&self, element: usize) -> [f64; N] {
        let replaced = self
            .sparse
            .as_ref()
            .and_then(|(places, values)| Some((values, *places.get(&element)?)));
        let dense = self.dense.as_ref().filter(|_| element < self.count);
        let source = replaced.or(dense.map(|dense| (dense, element)));
        std::array::from_fn(|place| match source {
            Some((elements, at)) if place < self.width => {
                elements.number(at, place, self.is_normalised)
            }
            _ => 0.0,
        })
    }

    pub(super) fn scalar(&self, element: usize) -> f64 {
        self.get::<1>(element)[0]
    }

    pub(super) fn vector(&self, element: usize) -> DVec3 {
        self.get(element).into()
    }
}
