//! Renames that also reach the project's scene files, of which the formats know nothing.

use std::path::Path;

use erdwerk_object::{DefinitionKind, Definitions};
use erdwerk_ocm::{MaterialId, MaterialSet};
use erdwerk_source::paths::real;
use erdwerk_source::{Diagnostic, Edit, TextEdit, Vfs};
use toml_edit::{Document, Item, TableLike, Value};

use crate::check::Lookup;
use crate::simulation::{Setup, is_scene_file};

/// [`MaterialSet::rename`], and in the same edit each mention in the scene files below `root`.
///
/// A scene stays as it is if it plays with another material of that name, lies in a pack, or is not TOML.
/// Fails if `name` is taken or unusable.
pub fn rename_material(
    vfs: &Vfs,
    root: &Path,
    materials: &MaterialSet,
    id: MaterialId,
    name: &str,
) -> Result<Edit, Diagnostic> {
    let edit = materials.rename(id, name)?;
    // The material that it overrides comes into view, and keeps the name.
    if !materials.overridden(id).is_empty() {
        return Ok(edit);
    }
    let document = materials.document(id);
    let old = &document.material().name;
    let renamed = |value: &Value| {
        // Textures may follow, as in `Earth-earth`.
        let (start, rest) = value.as_str()?.split_at_checked(old.len())?;
        let is_it = start.eq_ignore_ascii_case(old) && (rest.is_empty() || rest.starts_with('-'));
        replace(value, &format!("{name}{rest}")).filter(|_| is_it)
    };
    let has_another = |scene: &Path| {
        Setup::load(vfs, scene, &Lookup::default()).is_ok_and(|Setup { materials, .. }| {
            let its_own = materials.table().find(old).map(|id| materials.document(id).path());
            its_own.is_some_and(|file| real(file) != real(document.path()))
        })
    };
    Ok(in_scenes(vfs, root, edit, |file, scene| {
        let edits: Vec<_> = material_names(scene).filter_map(renamed).collect();
        if edits.is_empty() || has_another(file) { Vec::new() } else { edits }
    }))
}

/// [`Definitions::rename`], and in the same edit each mention in the project's scene files.
///
/// A scene that lies in a pack or is not TOML stays as it is. Fails where [`Definitions::rename`] does.
pub fn rename_definition(
    vfs: &Vfs,
    definitions: &Definitions,
    kind: DefinitionKind,
    id: &str,
    new_id: &str,
) -> Result<Edit, Diagnostic> {
    let edit = definitions.rename(kind, id, new_id)?;
    if kind != DefinitionKind::Object {
        return Ok(edit);
    }
    Ok(in_scenes(vfs, definitions.root(), edit, |_, scene| {
        let mentions = object_ids(scene).filter(|value| value.as_str() == Some(id));
        mentions.filter_map(|value| replace(value, new_id)).collect()
    }))
}

/// Adds to `edit` what `change` asks for in each scene file.
///
/// Scenes are taken as plain TOML, so that a mistake elsewhere in one does not leave it behind.
fn in_scenes(
    vfs: &Vfs,
    root: &Path,
    mut edit: Edit,
    change: impl Fn(&Path, &dyn TableLike) -> Vec<TextEdit>,
) -> Edit {
    for file in vfs.walk(root).0.iter().filter(|file| is_scene_file(file) && !vfs.is_packed(file)) {
        let Ok(text) = vfs.read_text(file) else { continue };
        // TOML lacks the lone CR of old Macs. Swapping it keeps every offset.
        let text = text.replace('\r', if text.contains('\n') { "\r" } else { "\n" });
        let Ok(scene) = Document::parse(text) else { continue };
        let edits = change(file, scene.as_table());
        if !edits.is_empty() {
            edit = edit.change(file, edits);
        }
    }
    edit
}

fn material_names(scene: &dyn TableLike) -> impl Iterator<Item = &Value> {
    let in_steps = tables(scene, "step").filter_map(|step| value(step, "material"));
    let in_paths = tables(scene, "expect").filter_map(|expect| {
        let path = value(expect, "path")?.as_array()?;
        match path.get(0)?.as_str()? {
            "landscape" | "loose" => path.get(1),
            "probes" => path.get(2),
            _ => None,
        }
    });
    in_steps.chain(in_paths)
}

fn object_ids(scene: &dyn TableLike) -> impl Iterator<Item = &Value> {
    let in_steps =
        tables(scene, "step").filter_map(|step| value(step, "object").or(value(step, "turret")));
    let expected = tables(scene, "expect").filter_map(|expect| {
        let path: Vec<_> = value(expect, "path")?.as_array()?.iter().map(Value::as_str).collect();
        value(expect, "equals").filter(|_| matches!(path[..], [Some("units"), _, Some("object")]))
    });
    in_steps.chain(expected)
}

/// Each `[[key]]`, or each table in `key = [...]`.
fn tables<'a>(
    scene: &'a dyn TableLike,
    key: &str,
) -> impl Iterator<Item = &'a dyn TableLike> + use<'a> {
    let list = scene.get(key);
    let sections = list.and_then(Item::as_array_of_tables).into_iter().flatten();
    let inline =
        list.and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_inline_table);
    sections.map(|table| table as &dyn TableLike).chain(inline.map(|table| table as &dyn TableLike))
}

fn value<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Value> {
    table.get(key)?.as_value()
}

fn replace(value: &Value, word: &str) -> Option<TextEdit> {
    Some(TextEdit::replace(value.span()?, Value::from(word).to_string()))
}
