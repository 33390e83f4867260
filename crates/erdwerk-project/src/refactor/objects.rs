//! What follows the id of an object or a gun.

use erdwerk_object::{DefinitionKind, Definitions};
use erdwerk_ocm::{Document, is_material_file};
use erdwerk_source::{Change, Diagnostic, Vfs};

use super::{File, Refactoring, Search, replacing, scenes};
use crate::simulation::is_scene_file;

/// Renames an object or a gun in all definitions, in scene files, and in materials'
/// `Dig2Object` and `Blast2Object`. Fails where [`Definitions::rename`] does.
pub fn rename_definition(
    vfs: &Vfs,
    definitions: &Definitions,
    kind: DefinitionKind,
    id: &str,
    new_id: &str,
) -> Result<Refactoring, Diagnostic> {
    let mut edit = definitions.rename(kind, id, new_id)?;
    let mut search = Search::new(vfs, definitions.root(), id);
    for found in definitions.users(kind, id) {
        let (Some(obstacle), Some(document)) =
            (search.obstacle(&found.file), definitions.document(&found.file))
        else {
            continue;
        };
        edit.changes
            .retain(|change| !matches!(change, Change::Write(path, _) if *path == found.file));
        let file = File { path: found.file, text: document.text().clone() };
        search.list(&file, document.span(&found.path), obstacle);
    }
    if kind != DefinitionKind::Object {
        return Ok(search.finish(edit));
    }

    let fits_materials = new_id.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    for file in search.read(&[], |file| is_scene_file(file) || is_material_file(file)) {
        if is_scene_file(&file.path) {
            let (edits, (spans, reason)) = scenes::rename_object(&file, id, new_id);
            search.change(&file, edits);
            search.list(&file, spans, reason);
            continue;
        }
        let spans = Document::from_bytes(&file.path, file.text.bytes()).object_mentions(id);
        if fits_materials {
            search.change(&file, replacing(spans, new_id));
        } else {
            search.list(&file, spans, "a material takes only ASCII letters, digits, `_` and `-`");
        }
    }
    Ok(search.finish(edit))
}
