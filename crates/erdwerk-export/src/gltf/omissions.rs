//! Says what glTF has no place for.

use std::collections::BTreeSet;

use erdwerk_model::{Address, BlendOp, Compare, MeshMaterial, Pass, PolygonMode};
use erdwerk_source::{Diagnostic, wording};
use serde_json::Value;

use super::bake::{self, Baked};
use crate::codes::NOT_EXPORTED;

use crate::tree::NodeTree;

const REMEDY: &str = "rebuild this in the other engine, or export a .scene, which keeps it";

/// The keys of a node whose assets are only named in its extras, and what those assets are.
const NAMED_ONLY: [(&str, &str); 3] = [
    ("particle_mapping", "particle systems"),
    ("material_mapping", "materials of states"),
    ("environment_map", "environment maps"),
];

pub(super) fn of_nodes(tree: &NodeTree) -> impl Iterator<Item = Diagnostic> {
    NAMED_ONLY.into_iter().filter_map(|(key, what)| {
        let settings = tree.nodes.iter().filter_map(|part| part.settings.get(key));
        let values = settings.flat_map(|setting| match setting {
            Value::Object(by_state) => by_state.values().collect(),
            name => vec![name],
        });
        let names: BTreeSet<&str> = values.filter_map(Value::as_str).collect();
        (!names.is_empty()).then(|| {
            let names = wording::list(names);
            let message = format!("{what} are left out, and only named in the extras: {names}");
            Diagnostic::new(&NOT_EXPORTED, &tree.file, message).remedy(REMEDY)
        })
    })
}

/// For a material, of which `pass` is exported for a mesh with so many `uv_sets`.
pub(super) fn of_material(
    material: &MeshMaterial,
    pass: &Pass,
    baked: &Baked,
    uv_sets: usize,
) -> Option<Diagnostic> {
    let reflects = pass.units.iter().any(|unit| unit.env_map.is_some());
    let mut mapped = pass.units.iter().filter(|unit| unit.env_map.is_none());
    let main = bake::mapped_main_unit(pass);
    let has_textures =
        pass.all_units().any(|unit| unit.env_map.is_none() && unit.image(0.0).is_some());
    let is_usual_depth = matches!(pass.depth_compare, Compare::Less | Compare::LessEqual);
    let tracked = pass.vertex_colour;
    let losses = [
        (material.passes.len() > 1, "all passes but one"),
        (reflects, "its environment map"),
        (has_textures && uv_sets == 0, "its textures, for lack of UVs"),
        (
            mapped.any(|unit| !bake::fits(unit, main)),
            "the textures that differ from the main one in UV set, scale or offset",
        ),
        (pass.units.iter().any(|unit| unit.is_animated()), "the motion of its textures"),
        (
            pass.blend != Pass::OPAQUE
                && (pass.blend, pass.blend_op) != (Pass::ALPHA_BLEND, BlendOp::Add),
            "its kind of blending",
        ),
        (baked.hardens_edges, "the soft edge of its cut-out"),
        (
            pass.units.iter().any(|unit| unit.address.contains(&Address::Border)),
            "the border around its texture",
        ),
        (pass.polygon_mode != PolygonMode::Solid, "its `polygon_mode`"),
        (!pass.depth_check || !is_usual_depth || pass.depth_bias != 0.0, "its rules for depth"),
        (!pass.colour_write, "that it is unseen"),
        (
            pass.lighting
                && (tracked.emissive || tracked.specular || tracked.ambient && !tracked.diffuse),
            "the vertex colours of its ambient, highlight or glow",
        ),
        (
            pass.verbatim.stages.iter().any(|stage| {
                !stage.iter().any(|word| word == "late_add_blend" || word == "per_pixel")
            }),
            "its further stages of the shader generator",
        ),
    ];
    let mut lost: Vec<&str> = losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1).collect();
    let remedy =
        if material.left_out.is_empty() { REMEDY } else { "rebuild this in the other engine" };
    lost.extend(&material.left_out);
    (!lost.is_empty()).then(|| {
        let message = format!("material {:?} loses {}", material.name, lost.join("; "));
        Diagnostic::new(&NOT_EXPORTED, &material.file, message).remedy(remedy)
    })
}
