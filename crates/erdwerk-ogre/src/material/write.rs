//! Writes a material as a script that needs no other.

use erdwerk_model::{
    Combine, CombineOp, EnvMap, MeshMaterial, Operand, Pass, TextureSource, TextureUnit,
};
use glam::Vec4;

use super::pass::{COMPARISONS, CULLS, FACTORS};
use super::unit::{ADDRESSES, ENV_MAPS, FACES, OPS, SOURCES};

use crate::script::write::{block, quoted};

/// The material as a script. [`Operand::PlayerColour`] is written as OpenClonk spells it, which
/// Ogre refuses.
pub fn material(material: &MeshMaterial) -> String {
    let passes = material.passes.iter().flat_map(|pass| block("pass", pass_lines(pass)));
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

fn pass_lines(pass: &Pass) -> Vec<String> {
    let mut lines = without_defaults(pass_settings(pass), &pass_settings(&Pass::default()));
    lines.extend(pass.units.iter().flat_map(|unit| {
        let header = if unit.name.is_empty() {
            "texture_unit".into()
        } else {
            format!("texture_unit {}", quoted(&unit.name))
        };
        block(
            &header,
            without_defaults(unit_settings(unit), &unit_settings(&TextureUnit::default())),
        )
    }));
    for name in pass.normal_map.iter().filter_map(|unit| unit.texture.names().first()) {
        lines.extend(block(
            "rtshader_system",
            vec![format!("lighting_stage normal_map {}", quoted(name))],
        ));
    }
    lines
}

fn without_defaults(mut lines: Vec<String>, defaults: &[String]) -> Vec<String> {
    lines.retain(|line| !defaults.contains(line));
    lines
}

fn pass_settings(pass: &Pass) -> Vec<String> {
    let colour = |value: Vec4, from_vertex| {
        if from_vertex { "vertexcolour".into() } else { numbers(value.to_array()) }
    };
    let mut lines = vec![
        format!("ambient {}", colour(pass.ambient, pass.vertex_colour.ambient)),
        format!("diffuse {}", colour(pass.diffuse, pass.vertex_colour.diffuse)),
        format!(
            "specular {} {}",
            colour(pass.specular, pass.vertex_colour.specular),
            pass.shininess
        ),
        format!("emissive {}", colour(pass.emissive, pass.vertex_colour.emissive)),
        format!("lighting {}", switch(pass.lighting)),
        format!("scene_blend {} {}", word(&FACTORS, pass.blend.0), word(&FACTORS, pass.blend.1)),
        format!("depth_check {}", switch(pass.depth_check)),
        format!("depth_write {}", switch(pass.depth_write)),
        format!("depth_bias {}", pass.depth_bias),
        format!("colour_write {}", switch(pass.colour_write)),
        format!("cull_hardware {}", word(&CULLS, pass.cull)),
        format!("alpha_to_coverage {}", switch(pass.alpha_to_coverage)),
    ];
    lines.extend(pass.alpha_rejection.map(|(compare, value)| {
        format!("alpha_rejection {} {}", word(&COMPARISONS, compare), (value * 255.0).round())
    }));
    lines
}

fn unit_settings(unit: &TextureUnit) -> Vec<String> {
    let list =
        |names: &[String]| names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" ");
    let is_cube = matches!(unit.env_map, Some(EnvMap::CubicReflection | EnvMap::CubicNormal));
    let texture = match &unit.texture {
        TextureSource::None => String::new(),
        TextureSource::File(name) => {
            format!("texture {}{}", quoted(name), if is_cube { " cubic" } else { "" })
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
