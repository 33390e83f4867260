//! Assignments as they are typed on a command line.

use std::path::Path;

use erdwerk_object::{Definitions, TomlDocument};
use erdwerk_ocm::{MaterialSet, is_material_file, material_group};
use erdwerk_source::paths::{or_here, real};
use erdwerk_source::{Diagnostic, Edit, Vfs};

use crate::root::has_settings;
use crate::{Refactoring, project_root, propagate_material_edit};

/// Gives keys of the material, object, gun or settings in `file` their values, all or none.
///
/// Other files follow a material as in [`propagate_material_edit`], and variants their parent's nodes.
pub fn set_values(
    vfs: &Vfs,
    file: &Path,
    assignments: &[(&str, &str)],
) -> Result<Refactoring, Diagnostic> {
    if !is_material_file(file) {
        return set_in_definition(vfs, file, assignments).map(Refactoring::from);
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

fn set_in_definition(
    vfs: &Vfs,
    file: &Path,
    assignments: &[(&str, &str)],
) -> Result<Edit, Diagnostic> {
    let definitions = Definitions::load(vfs, &project_root(vfs, file));
    let mut draft =
        definitions.with_inherited(&TomlDocument::parse(file, vfs.read_text(file)?)).draft()?;
    for &(key, value) in assignments {
        match key {
            "extends" if !value.is_empty() => {
                definitions.set_parent(&mut draft, value.trim_matches(['"', '\'']))?
            }
            _ => draft.assign(&format!("{key}={value}"))?,
        }
    }
    definitions.finish(draft, "Set")
}
