//! What a snapshot was saved with, and how the present content differs from that.

use std::collections::{BTreeMap, BTreeSet};

use erdwerk_landscape::{Landscape, MaterialTable};
use erdwerk_source::wording;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Scale, Simulation};

/// What the saved landscape only makes sense with.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Ground {
    size: [u32; 2],
    /// Each material's name and a digest of its definition, in the order of their numbers.
    materials: Vec<(String, u64)>,
    /// Each index with its material and textures.
    palette: Vec<(u8, usize, String)>,
}

/// A material's name and digest, and one of its textures.
type Look<'a> = (&'a (String, u64), &'a String);

impl Ground {
    pub(super) fn of(landscape: &Landscape) -> Self {
        let table: &MaterialTable = landscape.table();
        let materials = table
            .iter()
            .map(|(_, material)| (material.name.clone(), xxh3_64(material.to_text().as_bytes())));
        let palette = table
            .palette()
            .map(|(index, entry)| (index, entry.material.index(), entry.textures.join("-")));
        Self {
            size: [landscape.width(), landscape.height()],
            materials: materials.collect(),
            palette: palette.collect(),
        }
    }

    /// The materials of `table` as they were numbered here, if that is all that differs.
    ///
    /// The numbers follow from the game and from how the files are stored, which a snapshot outlives.
    pub(super) fn renumbered(
        &self,
        present: &Self,
        table: &MaterialTable,
    ) -> Option<MaterialTable> {
        if self.size != present.size || self.unnumbered()? != present.unnumbered()? {
            return None;
        }
        let materials =
            self.materials.iter().map(|(name, _)| Some(table[table.find(name)?].clone()));
        let specs = self.palette.iter().map(|(index, number, textures)| {
            (*index, format!("{}-{textures}", self.materials[*number].0))
        });
        let specs: Vec<_> = specs.collect();
        let lines: Vec<_> = specs.iter().map(|(index, spec)| (*index, spec.as_str())).collect();
        MaterialTable::with_palette(materials.collect::<Option<_>>()?, &lines).ok()
    }

    /// Each material with each of its textures, and how many materials there are.
    fn unnumbered(&self) -> Option<(BTreeSet<Look<'_>>, usize)> {
        let looks = self.palette.iter();
        let looks =
            looks.map(|(_, number, textures)| Some((self.materials.get(*number)?, textures)));
        Some((looks.collect::<Option<_>>()?, self.materials.len()))
    }

    /// How the present ground differs from this saved one.
    pub(super) fn difference(&self, present: &Self) -> String {
        let lacking = |one: &Self, other: &Self| {
            let mut names = one.materials.iter().map(|(name, _)| name);
            names.find(|name| other.materials.iter().all(|(other, _)| other != *name)).cloned()
        };
        let cause = if self.size != present.size {
            let ([width, height], [present_width, present_height]) = (self.size, present.size);
            return format!(
                "on a landscape of {width} by {height}, and the scene's is {present_width} by {present_height}"
            );
        } else if let Some(name) = lacking(self, present) {
            format!("`{name}` is missing now")
        } else if let Some(name) = lacking(present, self) {
            format!("`{name}` is new")
        } else if let Some((name, _)) =
            self.materials.iter().find(|saved| !present.materials.contains(saved))
        {
            format!("`{name}` has changed")
        } else {
            "their textures have changed".into()
        };
        format!("with other materials: {cause}")
    }
}

/// What the saved state does without, but what decides how the run goes on.
#[derive(Serialize, Deserialize)]
pub(super) struct Behaviour {
    /// A digest of the scripts.
    scripts: u64,
    /// A digest of each object, by id.
    objects: BTreeMap<String, u64>,
    pixels_per_metre: Option<f64>,
    /// The word for the game. A file may lack it.
    game: Option<String>,
}

impl Behaviour {
    pub(super) fn of(simulation: &Simulation) -> Self {
        let content = simulation.content();
        let objects = content.blueprints.fingerprints().map(|(id, digest)| (id.to_owned(), digest));
        Self {
            scripts: content.scripts.fingerprint(),
            objects: objects.collect(),
            pixels_per_metre: simulation.scale().map(Scale::pixels_per_metre),
            game: simulation.landscape().map(|landscape| landscape.table().game().to_string()),
        }
    }

    /// Each way in which the present behaviour differs from this saved one.
    pub(super) fn differences(&self, present: &Self) -> impl Iterator<Item = String> {
        let edited =
            self.objects.iter().filter(|&(id, digest)| present.objects.get(id) != Some(digest));
        let edited: Vec<_> = edited.map(|(id, _)| format!("`{id}`")).collect();
        let differences = [
            (self.scripts != present.scripts).then(|| "other scripts".to_owned()),
            (!edited.is_empty()).then(|| format!("other values for {}", wording::list(edited))),
            (self.pixels_per_metre != present.pixels_per_metre)
                .then(|| "another `pixels_per_metre`".to_owned()),
            (self.game.as_ref().filter(|_| self.game != present.game))
                .map(|game| format!("the rules of `{game}`")),
        ];
        differences.into_iter().flatten()
    }
}
