//! The indices that the names of materials stand for while a map is made.

use std::collections::BTreeMap;

use erdwerk_material::{INDICES, Material, MaterialTable, TableError};
use erdwerk_script::NativeError;
use erdwerk_source::wording::hint;

use crate::grid::Cell;

/// What scripts draw for sky, so that it differs from 0, which is transparent.
pub(crate) const SKY: u8 = 255;

#[derive(Debug)]
pub(crate) struct Palette {
    pub table: MaterialTable,
    /// What has been looked up. An index never changes its meaning.
    indices: BTreeMap<String, u8>,
    /// The same for masks, until a new index may belong in one.
    masks: BTreeMap<String, Mask>,
}

/// A choice of cells: by foreground, before sky and before anything else.
#[derive(Clone, Debug)]
pub(crate) struct Mask(Box<[[bool; 256]; 2]>);

impl Mask {
    pub(crate) fn none() -> Self {
        Self(Box::new([[false; 256]; 2]))
    }

    pub(crate) fn all_but_transparent() -> Self {
        Self(Box::new([std::array::from_fn(|index| index != 0); 2]))
    }

    #[inline]
    pub(crate) fn matches(&self, [foreground, background]: Cell) -> bool {
        self.0[usize::from(background != SKY)][usize::from(foreground)]
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for (own, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own |= other;
        }
    }
}

impl Palette {
    pub(crate) fn new(table: &MaterialTable) -> Self {
        Self { table: table.clone(), indices: BTreeMap::new(), masks: BTreeMap::new() }
    }

    /// The index of `Material` or `Material-texture`. A new pair gets a free one.
    pub(crate) fn material(&mut self, name: &str) -> Result<u8, NativeError> {
        if let Some(index) = self.indices.get(name) {
            return Ok(*index);
        }
        let index = self.table.add_index(name).map_err(|cause| self.refusal(&cause))?;
        if index == 0 {
            return Err(NativeError::new(
                format!("there is no material `{name}`"),
                "scripts spell it `Sky`",
            ));
        }
        self.masks.clear();
        self.indices.insert(name.to_owned(), index);
        Ok(index)
    }

    pub(crate) fn refusal(&self, cause: &TableError) -> NativeError {
        NativeError::new(cause.to_string(), self.remedy(cause))
    }

    pub(crate) fn remedy(&self, cause: &TableError) -> String {
        let hint = match cause {
            TableError::UnknownMaterial(name) => {
                hint(name, self.table.iter().map(|(_, material)| &material.name))
            }
            TableError::UnknownTexture(name) => hint(name, self.table.textures()),
            _ => Some("use fewer pairs of material and texture".to_owned()),
        };
        hint.unwrap_or_else(|| "check its name, or add it to the scenario's materials".to_owned())
    }

    /// The same, or one of a script's two other names.
    pub(crate) fn index(&mut self, name: &str) -> Result<u8, NativeError> {
        match name {
            "Transparent" => Ok(0),
            "Sky" => Ok(SKY),
            _ => self.material(name),
        }
    }

    /// What a script draws: `Earth` underground, `^Earth` before sky, and `Earth:Rock` before Rock.
    pub(crate) fn paint(&mut self, name: &str) -> Result<Cell, NativeError> {
        if let Some((foreground, background)) = name.split_once(':') {
            return Ok([self.index(foreground)?, self.index(background)?]);
        } else if let Some(name) = name.strip_prefix('^') {
            return Ok([self.index(name)?, SKY]);
        }
        self.index(name).map(|index| [index, self.table.default_background(index)])
    }

    /// The cells that a name in a mask stands for. `^` keeps those before sky, `&` the others, and `~` inverts.
    pub(crate) fn mask(&mut self, text: &str) -> &Mask {
        if !self.masks.contains_key(text) {
            let name = text.trim_start_matches(['~', '^', '&']);
            let signs = &text[..text.len() - name.len()];
            let is_inverted = signs.matches('~').count() % 2 == 1;
            let wanted = [signs.contains('^'), signs.contains('&')];
            let members = self.members(name);
            let side = |side: usize| {
                members.map(|is_member| {
                    (is_member && (wanted[side] || !wanted[1 - side])) != is_inverted
                })
            };
            self.masks.insert(text.to_owned(), Mask(Box::new([side(0), side(1)])));
        }
        &self.masks[text]
    }

    fn members(&self, name: &str) -> [bool; 256] {
        let table = &self.table;
        let density = |index| table.material_at(index).map_or(0, |id| table[id].density);
        let (material, pair) =
            (table.find(name), table.index_of(name).filter(|_| name.contains('-')));
        std::array::from_fn(|index| {
            let index = index as u8;
            match name {
                "Transparent" => index == 0,
                "Sky" => index == SKY,
                "*" => index != 0,
                "Background" => index != 0 && density(index) < Material::LIQUID,
                "Liquid" => (Material::LIQUID..Material::SOLID).contains(&density(index)),
                "Solid" => density(index) >= Material::SOLID,
                _ if pair.is_some() => pair == Some(index),
                _ => {
                    material.is_some()
                        && table.material_at(index) == material
                        && self.is_plain(index)
                }
            }
        })
    }

    /// A material's name stands for the first index of each of its textures, and for no animated one.
    fn is_plain(&self, index: u8) -> bool {
        let entry = self.table.entry(index);
        entry.is_some_and(|entry| entry.textures.len() == 1)
            && INDICES.into_iter().find(|&other| self.table.entry(other) == entry) == Some(index)
    }
}
