//! Reads a script's material: the one technique that can be drawn without its shaders.

mod hlms;
mod motion;
mod pass;
mod shaders;
pub(crate) mod unit;
pub(crate) mod write;

use std::collections::BTreeMap;

use erdwerk_model::{MeshMaterial, Pass, TextureSource};
use erdwerk_source::Diagnostic;

use crate::codes;
use crate::script::Node;
use crate::script::inherit::Resolved;

/// Ogre's own limit on a pass's texture units; no real technique has as many passes.
const MAX_LAYERS: usize = 16;

pub(crate) fn built_in(name: &str) -> Option<MeshMaterial> {
    let lighting = match name {
        "BaseWhite" => true,
        "BaseWhiteNoLighting" => false,
        _ => return None,
    };
    Some(MeshMaterial {
        name: name.into(),
        passes: vec![Pass { lighting, ..Pass::default() }],
        ..MeshMaterial::white()
    })
}

pub(crate) fn from_script(name: &str, definition: Resolved) -> Result<MeshMaterial, Diagnostic> {
    let Resolved { node, lacks_parent, mut notes } = definition;
    let mut material =
        MeshMaterial { name: name.into(), file: node.file.path.clone(), ..MeshMaterial::white() };
    let mut aliases = BTreeMap::new();
    notes.read_properties(&node, |keyword, args| {
        match keyword {
            "receive_shadows" => material.receives_shadows = args.flag()?,
            "transparency_casts_shadows" => material.transparency_casts_shadows = args.flag()?,
            "set_texture_alias" => {
                drop(aliases.insert(args.word()?.to_owned(), args.from(1).name()?))
            }
            _ => {}
        }
        Some(())
    });

    let technique = node.blocks("technique").min_by_key(|technique| drawbacks(technique));
    let blocks: Vec<&Node> =
        technique.into_iter().flat_map(|technique| technique.blocks("pass")).collect();
    notes.limit(&node, blocks.len(), MAX_LAYERS, "passes");
    if node.keyword == "hlms" {
        material.passes = vec![hlms::read(&node, &mut notes)];
    } else if !blocks.is_empty() {
        material.passes = blocks.iter().map(|block| pass::read(block, &mut notes)).collect();
    }
    apply_aliases(&mut material, |alias| aliases.get(alias));

    let needs_shaders = blocks.iter().any(|pass| has_program(pass, "fragment_program_ref"));
    // A parent that is missing usually held the shaders, so the same guesses are needed.
    if needs_shaders || lacks_parent {
        material.passes = shaders::approximate(std::mem::take(&mut material.passes));
    }
    if node.keyword == "hlms" || blocks.iter().any(|pass| has_any_program(pass)) {
        let message = format!(
            "material {name:?} needs its own shaders; it is drawn from its textures and colours"
        );
        notes.add(|| node.problem(&codes::NOT_DRAWN_AS_WRITTEN, message));
    }
    material.notes = notes.finish()?;
    Ok(material)
}

/// Gives each unit the texture that `texture_for` has for its alias.
pub(crate) fn apply_aliases<'a>(
    material: &mut MeshMaterial,
    texture_for: impl Fn(&str) -> Option<&'a String>,
) {
    for unit in material.units_mut() {
        if let Some(texture) = texture_for(unit.alias.as_ref().unwrap_or(&unit.name)) {
            unit.texture = TextureSource::File(texture.clone());
        }
    }
}

fn has_program(pass: &Node, keyword: &str) -> bool {
    pass.children().iter().any(|child| child.keyword == keyword)
}

fn has_any_program(pass: &Node) -> bool {
    has_program(pass, "vertex_program_ref") || has_program(pass, "fragment_program_ref")
}

/// Orders techniques: the one to draw is of the default scheme, at full detail, and if possible
/// without shaders.
fn drawbacks(technique: &Node) -> [bool; 4] {
    let passes = technique.blocks("pass");
    [
        passes.clone().next().is_none(),
        technique.property("scheme").is_some_and(|scheme| !scheme.eq_ignore_ascii_case("default")),
        technique.property("lod_index").is_some_and(|level| level != "0"),
        passes.clone().any(|pass| has_program(pass, "fragment_program_ref")),
    ]
}
