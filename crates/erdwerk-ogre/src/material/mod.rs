//! Reads a script's material: the one technique that can be drawn without its shaders.

mod hlms;
mod motion;
mod pass;
mod shaders;
pub(crate) mod unit;
pub(crate) mod write;

use erdwerk_model::{MeshMaterial, Pass, TextureSource, TextureUnit};
use erdwerk_source::Diagnostic;

use crate::codes;
use crate::script::inherit::Resolved;
use crate::script::{Args, Node, Notes};
use crate::texture::is_texture_name;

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

const MATERIAL_KEYWORDS: &[&str] = &[
    "receive_shadows",
    "transparency_casts_shadows",
    "set_texture_alias",
    "lod_values",
    "lod_distances",
    "lod_strategy",
];
const TECHNIQUE_KEYWORDS: &[&str] = &[
    "scheme",
    "lod_index",
    "shadow_caster_material",
    "shadow_receiver_material",
    "gpu_vendor_rule",
    "gpu_device_rule",
];

/// Pairs of an alias and the texture that it stands for. Of equal aliases, the first counts.
pub(crate) type Aliases = Vec<(String, String)>;

/// `aliases` are those of a submesh, which beat the material's own.
pub(crate) fn from_script(
    name: &str,
    definition: Resolved,
    aliases: &[(String, String)],
) -> Result<MeshMaterial, Diagnostic> {
    let Resolved { node, lacks_parent, mut notes } = definition;
    let mut material =
        MeshMaterial { name: name.into(), file: node.file.path.clone(), ..MeshMaterial::white() };
    notes.read_properties(&node, |keyword, args| {
        match keyword {
            "receive_shadows" => material.receives_shadows = args.flag()?,
            "transparency_casts_shadows" => material.transparency_casts_shadows = args.flag()?,
            "set_texture_alias" => drop(args.from(1).word()?),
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
    } else {
        notes.check_keywords(&node, &[MATERIAL_KEYWORDS, &["technique"]]);
        let aliases = all_aliases(&node, aliases);
        let passes = technique.map(|technique| read_passes(technique, &aliases, &mut notes));
        material.passes = passes.filter(|passes| !passes.is_empty()).unwrap_or(material.passes);
    }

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
    material.left_out = left_out(&node, technique);
    material.notes = notes.finish()?;
    Ok(material)
}

/// What a material has besides the drawable part of its `technique`.
fn left_out(material: &Node, technique: Option<&Node>) -> Vec<&'static str> {
    let passes = || technique.into_iter().flat_map(|technique| technique.blocks("pass"));
    let is_program = |block: &Node| block.keyword.contains("_program");
    let is_made = |unit: &Node| {
        unit.property("content_type").is_some_and(|content| content != "named")
            || unit.blocks("texture_source").next().is_some()
    };
    let for_shadows = |line: &Node| line.keyword.starts_with("shadow_");
    let losses = [
        (material.keyword == "hlms", "its Ogre-Next shading"),
        (passes().flat_map(Node::children).any(is_program), "its shader programs"),
        (material.blocks("technique").count() > 1, "all techniques but one"),
        (
            technique.into_iter().flat_map(Node::properties).any(for_shadows),
            "its materials for shadows",
        ),
        (
            passes().flat_map(|pass| pass.blocks("texture_unit")).any(is_made),
            "the textures that the engine makes",
        ),
    ];
    losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1).collect()
}

fn read_passes(technique: &Node, aliases: &Aliases, notes: &mut Notes) -> Vec<Pass> {
    notes.check_keywords(technique, &[TECHNIQUE_KEYWORDS, &["pass"]]);
    let read = |block| {
        let mut pass = pass::read(block, notes);
        for (number, unit) in pass.all_units_mut().enumerate() {
            apply_alias(unit, number, aliases);
        }
        pass
    };
    technique.blocks("pass").map(read).collect()
}

/// A unit for each texture that any technique names, with the line that names it. The mistakes in
/// all techniques go to `notes`.
pub(crate) fn textures<'a>(
    material: &'a Node,
    aliases: &[(String, String)],
    notes: &mut Notes,
) -> Vec<(TextureUnit, &'a Node)> {
    let aliases = all_aliases(material, aliases);
    let mut units = Vec::new();
    for pass in
        material.blocks("technique").flat_map(|technique| read_passes(technique, &aliases, notes))
    {
        units.extend(pass.all_units().cloned());
        let words = pass.verbatim.stages.iter().flatten();
        units.extend(
            words.filter(|word| is_texture_name(word)).map(|name| TextureUnit::of_file(name)),
        );
    }
    let maps = material
        .properties()
        .filter(|line| material.keyword == "hlms" && line.keyword.contains("_map"));
    units.extend(
        maps.map(Node::name).filter(|name| is_texture_name(name)).map(TextureUnit::of_file),
    );
    let with_line = |unit: TextureUnit| {
        let line = material.line_with(unit.texture.names().first()?).unwrap_or(material);
        Some((unit, line))
    };
    units.into_iter().filter_map(with_line).collect()
}

fn all_aliases(material: &Node, submesh: &[(String, String)]) -> Aliases {
    let lines = material.properties().filter(|line| line.keyword == "set_texture_alias");
    let own = lines.filter_map(|line| Some((line.name().into(), Args(&line.args).from(1).name()?)));
    submesh.iter().cloned().chain(own).collect()
}

/// A unit answers to its alias, or else its name, or else its number.
fn apply_alias(unit: &mut TextureUnit, number: usize, aliases: &Aliases) {
    let name = unit.alias.clone().unwrap_or_else(|| unit.name.clone());
    let name = if name.is_empty() { number.to_string() } else { name };
    let Some((_, texture)) = aliases.iter().find(|(alias, _)| *alias == name) else { return };
    unit.texture = match &unit.texture {
        TextureSource::Frames { names, seconds } if names.len() > 1 => TextureSource::Frames {
            names: unit::frames_of(texture, names.len()),
            seconds: *seconds,
        },
        _ => TextureSource::File(texture.clone()),
    };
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
