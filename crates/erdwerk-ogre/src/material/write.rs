//! Writes a material as a script that needs no other.

use erdwerk_model::{
    Combine, CombineOp, EnvMap, MeshMaterial, Operand, Pass, TextureSource, TextureUnit, Verbatim,
    VertexColour,
};
use glam::Vec4;

use super::pass::{BLEND_OPS, COMPARISONS, CULLS, FACTORS, POLYGON_MODES};
use super::unit::{ADDRESSES, ENV_MAPS, FACES, OPS, SOURCES};

use crate::script::write::{block, line, quoted};
use crate::script::{Args, Properties};

/// The material as a script. [`Operand::PlayerColour`] is written as OpenClonk spells it, which
/// Ogre refuses.
pub fn material(material: &MeshMaterial) -> String {
    let passes = material.passes.iter().flat_map(pass_block);
    let mut lines = vec![
        format!("receive_shadows {}", switch(material.receives_shadows)),
        format!("transparency_casts_shadows {}", switch(material.transparency_casts_shadows)),
    ];
    lines.extend(block("technique", passes.collect()));
    block(&format!("material {}", quoted(&material.name)), lines).join("\n") + "\n"
}

fn switch(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

/// The first word that a table has for `value`.
pub(super) fn word<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |&(word, _)| word)
}

pub(super) fn numbers(values: impl IntoIterator<Item = f32>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}

fn pass_block(pass: &Pass) -> Vec<String> {
    let mut lines = block_lines(pass, &pass.verbatim, pass_settings);
    let mut stages: Vec<String> = pass.verbatim.stages.iter().map(|words| line(words)).collect();
    lines.extend(pass.units.iter().flat_map(unit_block));
    // A normal map is either a unit with a stage of its own, or only a stage of the pass.
    match &pass.normal_map {
        Some(unit) if !unit.verbatim.stages.is_empty() => lines.extend(unit_block(unit)),
        Some(unit) => stages
            .extend(texture_words(unit).map(|words| format!("lighting_stage normal_map {words}"))),
        None => {}
    }
    if let Some(surface) = &pass.metal_roughness {
        let map =
            surface.map.as_ref().and_then(texture_words).map(|words| format!(" texture {words}"));
        stages.push(format!("lighting_stage metal_roughness{}", map.unwrap_or_default()));
    }
    lines.extend(stage_block(stages));
    block(&header("pass", &pass.name), lines)
}

fn unit_block(unit: &TextureUnit) -> Vec<String> {
    let mut lines = block_lines(unit, &unit.verbatim, unit_settings);
    lines.extend(stage_block(unit.verbatim.stages.iter().map(|words| line(words)).collect()));
    block(&header("texture_unit", unit.alias.as_ref().unwrap_or(&unit.name)), lines)
}

fn stage_block(stages: Vec<String>) -> Vec<String> {
    if stages.is_empty() { stages } else { block("rtshader_system", stages) }
}

fn header(keyword: &str, name: &str) -> String {
    if name.is_empty() { keyword.into() } else { format!("{keyword} {}", quoted(name)) }
}

/// The verbatim lines, then each setting of `value` that differs from what those alone would give.
fn block_lines<T: Default + Properties>(
    value: &T,
    verbatim: &Verbatim,
    settings: fn(&T) -> Vec<String>,
) -> Vec<String> {
    let mut implied = T::default();
    for (keyword, args) in verbatim.lines.iter().filter_map(|words| words.split_first()) {
        implied.set(keyword, Args(args));
    }
    let implied = settings(&implied);
    let changes = settings(value).into_iter().filter(|setting| !implied.contains(setting));
    verbatim.lines.iter().map(|words| line(words)).chain(changes).collect()
}

/// The name of a unit's first file, and its options.
fn texture_words(unit: &TextureUnit) -> Option<String> {
    let name = quoted(unit.texture.names().first()?);
    Some(format!("{name} {}", line(&unit.verbatim.options)).trim_end().into())
}

fn pass_settings(pass: &Pass) -> Vec<String> {
    let colour = |value: Vec4| numbers(value.to_array());
    let specular = match &pass.metal_roughness {
        Some(surface) => pass.specular.with_x(surface.roughness).with_y(surface.metalness),
        None => pass.specular,
    };
    let mut lines = vec![
        format!("ambient {}", colour(pass.ambient)),
        format!("diffuse {}", colour(pass.diffuse)),
        format!("specular {} {}", colour(specular), pass.shininess),
        format!("emissive {}", colour(pass.emissive)),
        format!("lighting {}", switch(pass.lighting)),
        format!("scene_blend {} {}", word(&FACTORS, pass.blend.0), word(&FACTORS, pass.blend.1)),
        format!("scene_blend_op {}", word(&BLEND_OPS, pass.blend_op)),
        format!("polygon_mode {}", word(&POLYGON_MODES, pass.polygon_mode)),
        format!("depth_func {}", word(&COMPARISONS, pass.depth_compare)),
        format!("depth_check {}", switch(pass.depth_check)),
        format!("depth_write {}", switch(pass.depth_write)),
        format!("depth_bias {}", pass.depth_bias),
        format!("colour_write {}", switch(pass.colour_write)),
        format!("cull_hardware {}", word(&CULLS, pass.cull)),
    ];
    let VertexColour { ambient, diffuse, specular, emissive } = pass.vertex_colour;
    let tracked = [
        ("ambient", ambient),
        ("diffuse", diffuse),
        ("specular", specular),
        ("emissive", emissive),
    ];
    lines.extend(
        tracked.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| format!("{name} vertexcolour")),
    );
    lines.extend(pass.alpha_rejection.map(|(compare, value)| {
        format!("alpha_rejection {} {}", word(&COMPARISONS, compare), (value * 255.0).round())
    }));
    lines.push(format!("alpha_to_coverage {}", switch(pass.alpha_to_coverage)));
    lines
}

fn unit_settings(unit: &TextureUnit) -> Vec<String> {
    let list =
        |names: &[String]| names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" ");
    let is_cube = matches!(unit.env_map, Some(EnvMap::CubicReflection | EnvMap::CubicNormal));
    let texture = match &unit.texture {
        TextureSource::None => String::new(),
        TextureSource::File(_) => {
            let kind = if is_cube && unit.verbatim.options.is_empty() { " cubic" } else { "" };
            format!("texture {}{kind}", texture_words(unit).unwrap_or_default())
        }
        TextureSource::Frames { names, seconds } => {
            format!("anim_texture {} {seconds}", list(names))
        }
        TextureSource::CubeFaces(faces) => {
            let mut listed = faces.clone();
            FACES.iter().zip(faces).for_each(|(&(_, place), face)| listed[place].clone_from(face));
            format!("cubic_texture {} combinedUVW", list(&listed))
        }
    };
    let [along_u, along_v] = unit.address.map(|address| word(&ADDRESSES, address));
    let mut lines = vec![
        texture,
        format!("tex_coord_set {}", unit.uv_set),
        format!("tex_address_mode {along_u} {along_v}"),
        format!("tex_border_colour {}", numbers(unit.border_colour.to_array())),
        format!("filtering {}", if unit.filtered { "trilinear" } else { "none" }),
        format!("env_map {}", word(&ENV_MAPS, unit.env_map)),
        format!("colour_op_ex {}", combination(unit.colour, 0..3)),
        format!("alpha_op_ex {}", combination(unit.alpha, 3..4)),
    ];
    lines.extend(super::motion::settings(&unit.motion));
    lines
}

/// `channels` are those of a manual value that are written.
fn combination(Combine { op, sources }: Combine, channels: std::ops::Range<usize>) -> String {
    let mut values = Vec::new();
    let op = match op {
        CombineOp::BlendManual(share) => {
            values.push(share);
            "blend_manual"
        }
        other => word(&OPS, other),
    };
    let [first, second] = sources.map(|source| match source {
        Operand::Manual(value) => {
            values.extend(&value.to_array()[channels.clone()]);
            "src_manual"
        }
        other => word(&SOURCES, other),
    });
    format!("{op} {first} {second} {}", numbers(values)).trim_end().into()
}
