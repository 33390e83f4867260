//! The limits of a set. What lies beyond one is not loaded, so each is an error.

use std::collections::BTreeSet;

use erdwerk_material::INDICES;
use erdwerk_source::Diagnostic;

use super::SourceFile;
use crate::codes::TOO_LARGE;
use crate::document::MAX_REACTIONS;
use crate::texmap::{FILE_NAME, TexMap};
use crate::{Document, MaterialSet, Section};

/// The most problems of one family that are sought in one file, so that junk is checked quickly.
pub(super) const MOST_OF_A_FAMILY: usize = 300;

/// `problems` up to the limit. The rest could hold an error, so one takes their place.
pub(super) fn limited(problems: impl Iterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let mut problems: Vec<_> = problems.take(MOST_OF_A_FAMILY + 1).collect();
    if let Some(next) = problems.get_mut(MOST_OF_A_FAMILY) {
        let cause = format!("the check ends after {MOST_OF_A_FAMILY} problems of one family");
        *next = Diagnostic::new(&TOO_LARGE, &next.file, cause).remedy("mend those first");
    }
    problems
}

/// The first `[Reaction]` that is one too many.
pub(crate) fn surplus_reaction(document: &Document) -> Option<Diagnostic> {
    let unused = document.blocks().filter(|(section, _)| section.is_none());
    let mut names = unused.filter_map(|(_, block)| Some(block.header.as_ref()?.name.clone()));
    let name = names.find(|name| document.text()[name.clone()].eq_ignore_ascii_case("Reaction"))?;
    let cause = format!("a material can have {MAX_REACTIONS} reactions");
    Some(document.at(&TOO_LARGE, name, cause).remedy("remove some"))
}

/// The combinations of material and texture that a full palette has no index for.
pub(crate) fn palette_overflow(set: &MaterialSet) -> Vec<Diagnostic> {
    let table = set.table();
    if table.palette().count() < INDICES.len() {
        return Vec::new();
    }
    let is_left_out = |spec: &str| table.split(spec).is_some() && table.index_of(spec).is_none();
    let cause = |spec: &str| {
        format!("`{spec}` gets no palette index, because all {} are taken", INDICES.len())
    };
    let mut problems = Vec::new();
    for (id, material) in table.iter() {
        let wanted = [
            ("TextureOverlay", &format!("{}-{}", material.name, material.texture_overlay)),
            ("BlastShiftTo", &material.blast_shift_to),
            ("AboveTempConvertTo", &material.above_temp_convert_to),
            ("BelowTempConvertTo", &material.below_temp_convert_to),
        ];
        for (key, spec) in wanted.into_iter().filter(|(_, spec)| is_left_out(spec)) {
            problems.push(set.document(id).at_value(
                &TOO_LARGE,
                Section::Material,
                key,
                cause(spec),
            ));
        }
    }
    // A material that no line lists takes the index of one.
    let lines = set.palette_files().flat_map(TexMap::lines);
    let listed: BTreeSet<_> = lines.filter_map(|(_, spec)| Some(table.split(spec)?.0)).collect();
    for texmap in set.palette_files() {
        let displaced = texmap.entries.iter().filter(|entry| {
            let owner = texmap.index(entry).and_then(|index| table.material_at(index));
            is_left_out(texmap.spec(entry)) && owner.is_some_and(|owner| !listed.contains(&owner))
        });
        problems.extend(limited(
            displaced
                .map(|line| texmap.at(&TOO_LARGE, line.right.clone(), cause(texmap.spec(line)))),
        ));
    }
    let remedy = format!("remove lines from {FILE_NAME}");
    problems.into_iter().map(|problem| problem.remedy(&remedy)).collect()
}
