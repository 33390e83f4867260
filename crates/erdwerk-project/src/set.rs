//! Assignments as they are typed on a command line.

use std::path::Path;

use erdwerk_ocm::{MaterialSet, is_material_file, material_group};
use erdwerk_source::paths::{or_here, real};
use erdwerk_source::{Diagnostic, Vfs};

use crate::root::has_settings;
use crate::{Refactoring, project_root, propagate_material_edit};

/// Gives keys of the material, object, gun or settings in `file` their values, all or none.
///
/// Other files follow a material as in [`propagate_material_edit`].
pub fn set_values(
    vfs: &Vfs,
    file: &Path,
    assignments: &[(&str, &str)],
) -> Result<Refactoring, Diagnostic> {
    if !is_material_file(file) {
        let mut draft = erdwerk_object::TomlDocument::parse(file, vfs.read_text(file)?).draft()?;
        assignments.iter().try_for_each(|(key, value)| draft.assign(&format!("{key}={value}")))?;
        return Ok(draft.finish("Set").into());
    }
    let document = erdwerk_ocm::Document::read(vfs, file)?;
    let edit = document.set_all(assignments)?;
    let materials = MaterialSet::for_group(vfs, or_here(file.parent().unwrap_or(file)), &[]);
    // A game's or a scenario's group is used by what lies beside it.
    let own = project_root(vfs, file);
    let owner = own.file_name().and(own.parent()).map_or(own.join(".."), Path::to_owned);
    let is_owned = material_group(vfs, &owner).is_some_and(|group| real(&group) == real(&own));
    let root = if is_owned && !has_settings(vfs, &own) { owner } else { own };
    propagate_material_edit(vfs, &root, &materials, &document, edit)
}
