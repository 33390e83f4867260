//! The palette: which material and texture each index of a landscape stands for.

use super::{MaterialId, MaterialTable, SKY, TableError, same_name};
use crate::Material;

/// The indices that can hold an entry; 0 is sky.
pub const INDICES: std::ops::RangeInclusive<u8> = 1..=254;
/// LegacyClonk uses the highest bit of an index for "underground".
pub const LAST_LEGACY_INDEX: u8 = 126;

/// What one index of a landscape stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PaletteEntry {
    /// The material.
    pub material: MaterialId,
    /// Its texture, or the phases of an animated one. Never empty.
    pub textures: Vec<String>,
}

/// The palette indices that a material's keys refer to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Links {
    /// `BlastShiftTo`.
    pub blast_shift_to: Option<u8>,
    /// `AboveTempConvertTo`.
    pub above_temp_convert_to: Option<u8>,
    /// `BelowTempConvertTo`.
    pub below_temp_convert_to: Option<u8>,
}

impl MaterialTable {
    /// What `index` stands for; `None` for sky and unused indices.
    pub fn entry(&self, index: u8) -> Option<&PaletteEntry> {
        self.entries[usize::from(index)].as_ref()
    }

    /// The material of `index`; `None` for sky and unused indices.
    pub fn material_at(&self, index: u8) -> Option<MaterialId> {
        self.entry(index).map(|entry| entry.material)
    }

    /// All entries in the order of their TexMap lines, then those that were added.
    pub fn palette(&self) -> impl Iterator<Item = (u8, &PaletteEntry)> {
        self.order.iter().filter_map(|&index| Some((index, self.entry(index)?)))
    }

    /// The index of a material with its default texture. Panics if the table has no such material.
    pub fn default_index(&self, id: MaterialId) -> u8 {
        self.default_indices[id.index()]
    }

    /// What lies behind `index` underground: Tunnel behind liquids and solids, else itself.
    pub fn default_background(&self, index: u8) -> u8 {
        match self.material_at(index) {
            Some(id) if self[id].is_semi_solid() => {
                self.find("Tunnel").map_or(0, |tunnel| self.default_index(tunnel))
            }
            _ => index,
        }
    }

    /// The palette indices that the keys of a material refer to. Panics if the table has no such material.
    pub fn links(&self, id: MaterialId) -> &Links {
        &self.links[id.index()]
    }

    /// The index of `Material-texture`, `Material` or `Sky`, if the palette has it.
    pub fn index_of(&self, spec: &str) -> Option<u8> {
        match self.split(spec) {
            Some((id, "")) => Some(self.default_index(id)),
            Some((id, textures)) => self.find_entry(id, textures),
            None => same_name(spec, SKY).then_some(0),
        }
    }

    /// Like [`index_of`](Self::index_of), but a new combination gets the lowest free index.
    ///
    /// Fails if its material or texture is unknown, or the palette is full.
    pub fn add_index(&mut self, spec: &str) -> Result<u8, TableError> {
        if let Some(index) = self.index_of(spec) {
            return Ok(index);
        }
        let (id, textures) = self.resolve(spec).ok_or_else(|| self.unknown(spec))?;
        self.add_entry(id, textures)
    }

    /// The material and the textures that `spec` names, if both exist.
    fn resolve<'a>(&self, spec: &'a str) -> Option<(MaterialId, &'a str)> {
        self.split(spec).filter(|(_, textures)| {
            let first = up_to_dash(textures);
            first.is_empty() || self.has_texture(first)
        })
    }

    /// Why `spec` does not resolve.
    pub(super) fn unknown(&self, spec: &str) -> TableError {
        match self.split(spec) {
            Some((_, textures)) => TableError::UnknownTexture(up_to_dash(textures).to_owned()),
            None => TableError::UnknownMaterial(up_to_dash(spec).to_owned()),
        }
    }

    /// The names of the texture files, if the table was loaded from files.
    pub fn textures(&self) -> &[String] {
        &self.textures
    }

    /// The material that `spec` starts with, and what follows its dash.
    pub fn split<'a>(&self, spec: &'a str) -> Option<(MaterialId, &'a str)> {
        self.spelled_split(spec).map(|(id, _, textures)| (id, textures))
    }

    /// Like [`split`](Self::split), with the material's name as `spec` has it in between.
    pub fn spelled_split<'a>(&self, spec: &'a str) -> Option<(MaterialId, &'a str, &'a str)> {
        // A material's name may itself have dashes, though no more than it may have characters.
        let dashes = spec.match_indices('-').take(Material::LONGEST_NAME + 1);
        let cuts = dashes.map(|(at, _)| (spec[..at].trim_end(), spec[at + 1..].trim_start()));
        let mut readings = [(spec, "")].into_iter().chain(cuts);
        readings.find_map(|(name, textures)| Some((self.find(name)?, name, textures)))
    }

    /// Without any texture files to go by, every name is accepted.
    fn has_texture(&self, name: &str) -> bool {
        self.textures.is_empty() || self.textures.iter().any(|known| same_name(known, name))
    }

    /// False if `index` is reserved or `spec` does not resolve.
    pub(super) fn add_line(&mut self, index: u8, spec: &str) -> bool {
        let Some((id, textures)) = self.resolve(spec).filter(|_| INDICES.contains(&index)) else {
            return false;
        };
        let textures =
            if textures.is_empty() { self.default_texture(id) } else { textures.to_owned() };
        self.put(index, id, &textures);
        true
    }

    /// Gives each material its default index, then resolves the keys that name an entry.
    ///
    /// False if some entry found no room.
    pub(super) fn resolve_links(&mut self) -> bool {
        let mut all_fit = true;
        for id in self.ids() {
            let texture = self.default_texture(id);
            let index = self.add_entry(id, &texture).unwrap_or_else(|_| {
                all_fit = false;
                self.share_entry(id, &texture)
            });
            self.default_indices.push(index);
        }
        for id in self.ids() {
            let Material { blast_shift_to, below_temp_convert_to, above_temp_convert_to, .. } =
                self[id].clone();
            let mut link = |spec: String| {
                let index = self.add_index(&spec);
                all_fit &= index != Err(TableError::PaletteFull);
                index.ok().filter(|&index| index != 0)
            };
            let links = Links {
                blast_shift_to: link(blast_shift_to),
                below_temp_convert_to: link(below_temp_convert_to),
                above_temp_convert_to: link(above_temp_convert_to),
            };
            self.links.push(links);
        }
        all_fit
    }

    /// The index of a combination, which gets the lowest free one if it is new.
    fn add_entry(&mut self, id: MaterialId, textures: &str) -> Result<u8, TableError> {
        if let Some(index) = self.find_entry(id, textures) {
            return Ok(index);
        }
        let index = self.free_index().ok_or(TableError::PaletteFull)?;
        self.put(index, id, textures);
        Ok(index)
    }

    /// Finds a material some index in a full palette, so that the faulty table can still be checked.
    fn share_entry(&mut self, id: MaterialId, texture: &str) -> u8 {
        if let Some(own) = self.indices_of(id).next() {
            return own;
        }
        // There are no more materials than indices, so one of them has an entry to spare.
        let spare = |index: &u8| {
            !self.default_indices.contains(index)
                && self.material_at(*index).is_some_and(|other| self.indices_of(other).count() > 1)
        };
        let index = INDICES.rev().find(spare).unwrap_or(*INDICES.end());
        self.put(index, id, texture);
        index
    }

    fn default_texture(&self, id: MaterialId) -> String {
        let material = &self[id];
        if !material.texture_overlay.is_empty() {
            return material.texture_overlay.clone();
        }
        let lowest = self.indices_of(id).next().and_then(|index| self.entry(index));
        lowest.map_or(material.dialect.blank_texture().to_owned(), |entry| entry.textures.join("-"))
    }

    fn indices_of(&self, id: MaterialId) -> impl Iterator<Item = u8> + use<'_> {
        INDICES.filter(move |&index| self.material_at(index) == Some(id))
    }

    fn find_entry(&self, id: MaterialId, textures: &str) -> Option<u8> {
        self.indices_of(id).find(|&index| {
            self.entry(index).is_some_and(|entry| same_name(&entry.textures.join("-"), textures))
        })
    }

    fn free_index(&self) -> Option<u8> {
        INDICES.into_iter().find(|&index| self.entry(index).is_none())
    }

    fn put(&mut self, index: u8, material: MaterialId, textures: &str) {
        let textures = textures.split('-').map(|phase| phase.trim().to_owned()).collect();
        self.entries[usize::from(index)] = Some(PaletteEntry { material, textures });
        self.order.retain(|&other| other != index);
        self.order.push(index);
    }
}

fn up_to_dash(spec: &str) -> &str {
    spec.split('-').next().unwrap_or_default().trim_end()
}
