//! Where material files and TexMaps name a material or an object.

use std::ops::Range;
use std::path::Path;

use erdwerk_material::same_name;
use erdwerk_source::Text;

use super::group::is_texmap;
use crate::document::read_intended;
use crate::ini::lines::closed_at_dashes;
use crate::texmap::TexMap;
use crate::{Document, KeyNames, Kind, MaterialId, MaterialSet, Value, is_material_file};

impl MaterialSet {
    /// Where the `text` of a material file or TexMap refers to a material of this set by its name.
    ///
    /// The file need not be part of the set. Any other kind of file has no mentions.
    pub fn mentions(&self, id: MaterialId, file: &Path, text: &Text) -> Vec<Range<usize>> {
        let specs = if is_material_file(file) {
            let is_material = |kind| {
                matches!(kind, KeyNames::Material | KeyNames::MaterialTexture | KeyNames::Target)
            };
            Document::parse(file.to_owned(), text.clone()).names(is_material)
        } else {
            texmap_specs(file, text)
        };
        let name_in = |spec: Range<usize>| {
            let (named, written, _) = self.table().spelled_split(&text[spec.clone()])?;
            (named == id).then(|| spec.start..spec.start + written.len())
        };
        specs.into_iter().filter_map(name_in).collect()
    }

    /// Where the `text` of a TexMap gives a material its default texture, which is to become
    /// `texture`. There is nothing to change if another line has that combination already.
    pub fn texture_mentions(
        &self,
        id: MaterialId,
        texture: &str,
        file: &Path,
        text: &Text,
    ) -> Vec<Range<usize>> {
        let textures_in = |spec: Range<usize>| {
            let (named, textures) = self.table().split(&text[spec.clone()])?;
            (named == id).then(|| spec.end - textures.len()..spec.end)
        };
        let mut lines: Vec<_> =
            texmap_specs(file, text).into_iter().filter_map(textures_in).collect();
        let has = |span: &Range<usize>, textures| {
            same_name(&closed_at_dashes(&text[span.clone()]), textures)
        };
        let (old, is_listed) = (self.default_textures(id), lines.iter().any(|at| has(at, texture)));
        lines.retain(|span| !is_listed && has(span, &old));
        lines
    }
}

impl Document {
    /// Where `Dig2Object` and `Blast2Object` name the object `id`.
    pub fn object_mentions(&self, id: &str) -> Vec<Range<usize>> {
        let mut names = self.names(|kind| kind == KeyNames::Object);
        names.retain(|span| self.text()[span.clone()] == *id);
        names
    }

    /// Where the values of such keys stand, on lines that do not count too.
    fn names(&self, is_wanted: fn(KeyNames) -> bool) -> Vec<Range<usize>> {
        let entries = self.sections().flat_map(|(section, block)| {
            block.entries.iter().filter_map(move |entry| {
                let key = section
                    .key(self.key_text(entry))
                    .filter(|key| matches!(key.kind, Kind::Name(names) if is_wanted(names)))?;
                let value = read_intended(key, self.value_text(entry))?.value;
                let Value::Text(name) = value else { return None };
                self.span_of_name(entry, &name)
            })
        });
        entries.collect()
    }
}

fn texmap_specs(file: &Path, text: &Text) -> Vec<Range<usize>> {
    let texmap = is_texmap(file).then(|| TexMap::parse(file, text.clone(), None));
    texmap.into_iter().flat_map(|texmap| texmap.entries).map(|entry| entry.right).collect()
}
