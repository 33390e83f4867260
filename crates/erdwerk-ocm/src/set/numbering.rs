//! Which definition of each name counts, and the number that it gets.

use std::collections::BTreeMap;

use erdwerk_source::wording::hint;
use erdwerk_source::{Diagnostic, Vfs};

use super::search::Stack;
use crate::check::no_material;
use crate::codes::{BAD_ENUMERATION, TOO_LARGE};
use crate::document::read_text;
use crate::{Document, Material, MaterialTable};

/// A document's layer, and its position in that group.
pub(super) type Origin = (usize, usize);

impl Stack {
    pub(super) fn document(&self, (layer, at): Origin) -> &Document {
        &self.layers[layer].group.documents[at]
    }

    /// The nearest definition of each name, in the order of their numbers.
    pub(super) fn number(&self, vfs: &Vfs, diagnostics: &mut Vec<Diagnostic>) -> Vec<Origin> {
        let mut chosen = BTreeMap::new();
        let layers = self.layers.iter().enumerate().rev();
        for (depth, layer) in layers.filter(|(_, layer)| layer.gives.materials) {
            for (at, document) in layer.group.documents.iter().enumerate() {
                match document.material().name.as_str() {
                    "" => diagnostics.push(no_material(document)),
                    name => _ = chosen.entry(name.to_lowercase()).or_insert((depth, at)),
                }
            }
        }
        let mut origins: Vec<_> = chosen.into_values().collect();
        origins.sort_unstable();
        if let Some(&surplus) = origins.get(MaterialTable::MAX_MATERIALS) {
            let (count, limit) = (origins.len(), MaterialTable::MAX_MATERIALS);
            let cause =
                format!("there are {count} materials, and {limit} fit; this is the first too many");
            let file = self.document(surplus).path();
            diagnostics.push(Diagnostic::new(&TOO_LARGE, file, cause).remedy("remove some"));
            origins.truncate(limit);
        }
        if self.game.rules().stored_order && !self.lacks_game {
            diagnostics.extend(self.enumerate(vfs, &mut origins).err());
        }
        origins
    }

    /// Swaps each material that the scenario's `MatMap.txt` lists into its place.
    fn enumerate(&self, vfs: &Vfs, origins: &mut [Origin]) -> Result<(), Diagnostic> {
        const HEADER: &str = "[Enumeration]";
        let Some(file) = self.scenario().and_then(|place| vfs.find(place, "MatMap.txt")) else {
            return Ok(());
        };
        let text = read_text(vfs, &file)?;
        let refusal = |reason: String| {
            let cause = format!("{} does not start, because {reason}", self.game.title());
            Diagnostic::new(&BAD_ENUMERATION, &file, cause).remedy("delete this file")
        };
        let Some(mut rest) = text.split_once(HEADER).map(|(_, rest)| rest.trim_start()) else {
            return if text.is_empty() {
                Ok(())
            } else {
                Err(refusal(format!("`{HEADER}` is missing")))
            };
        };
        for number in 0.. {
            let is_letter = |c: &char| c.is_ascii_alphanumeric() || "_~+-".contains(*c);
            let length = rest.chars().take_while(is_letter).take(Material::LONGEST_NAME).count();
            let (name, start) = (&rest[..length], text.len() - rest.len());
            let names = origins.iter().map(|&origin| &self.document(origin).material().name);
            match names.clone().position(|own| own == name) {
                _ if name.is_empty() => break,
                Some(at) if at >= number => origins.swap(number, at),
                found => {
                    let flaw = if found.is_some() { "is listed twice" } else { "is no material" };
                    let remedy = hint(name, names).filter(|_| found.is_none());
                    let problem =
                        refusal(format!("`{name}` {flaw}")).at(&text, start..start + length);
                    return Err(
                        problem.remedy(remedy.unwrap_or("remove it, or delete this file".into()))
                    );
                }
            }
            rest = rest[length..].trim_start();
        }
        Ok(())
    }
}
