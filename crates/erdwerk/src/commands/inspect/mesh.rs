//! What `inspect` says about a mesh.

use super::Description;
use crate::codes::UNKNOWN_ANIMATION;
use erdwerk_model::{Bounds, Model, Playing, SkeletonData, Submesh, Topology};
use erdwerk_ogre::Library;
use erdwerk_source::Diagnostic;
use erdwerk_source::wording::{count, hint, list};
use serde_json::{Map, Value, json};
use std::path::Path;

/// Deeper bones are not indented further.
const MAX_INDENT: usize = 16;

/// Describes a mesh; with `moment`, its bounds are those so many seconds into an animation.
pub(super) fn describe(
    library: &Library,
    file: &Path,
    moment: Option<(&str, f32)>,
) -> Result<Description, Diagnostic> {
    let model = library.model_at(file)?;
    let bounds = match moment {
        None => model.mesh().bounds(),
        Some((name, time)) => {
            model.animation_length(name).ok_or_else(|| unknown_animation(&model, name))?;
            model.bounds(&model.pose(&[Playing::new(name, time)]))
        }
    };
    Ok(Description {
        json: as_json(&model, bounds),
        summary: summary(library, &model, bounds, moment).join("\n"),
        problems: library.problems(&model),
    })
}

fn unknown_animation(model: &Model, name: &str) -> Diagnostic {
    let known: Vec<&str> = model.animations().into_iter().map(|(name, _)| name).collect();
    let remedy = match (hint(name, known.iter().copied()), missing_skeleton(model)) {
        (Some(hint), _) => hint,
        (_, Some(skeleton)) => {
            format!("its skeleton {skeleton:?} did not load; leave out --animation to see why")
        }
        _ if known.is_empty() => "the mesh has no animations; leave out --animation".into(),
        _ => format!("it has {}", list(known)),
    };
    Diagnostic::new(&UNKNOWN_ANIMATION, model.path(), format!("no animation named {name:?}"))
        .remedy(remedy)
}

fn missing_skeleton(model: &Model) -> Option<&str> {
    model.file().skeleton_name.as_deref().filter(|_| model.skeleton().is_none())
}

fn vertex_count(model: &Model, submesh: &Submesh) -> usize {
    model.mesh().geometries()[submesh.geometry].positions.len()
}

/// The shortest decimal that reads back as the same 32-bit number.
fn number(value: f32) -> Value {
    json!(value.to_string().parse::<f64>().ok())
}

/// The keys are those that `tools/reference/inspect-mesh` prints for the real Ogre.
fn as_json(model: &Model, bounds: Option<Bounds>) -> Map<String, Value> {
    let submeshes = model.mesh().submeshes().iter().map(|submesh| {
        json!({
            "material": submesh.material,
            "vertices": vertex_count(model, submesh),
            "triangles": submesh.triangle_count,
        })
    });
    let corners = bounds.map(|Bounds { min, max }| {
        json!({ "min": min.to_array().map(number), "max": max.to_array().map(number) })
    });
    let animations = model.animations().into_iter().map(|(name, length)| (name, number(length)));

    let mut json = Map::new();
    json.insert("submeshes".into(), submeshes.collect());
    json.insert("bounds".into(), json!(corners));
    json.insert("bones".into(), model.skeleton().map_or(0, |it| it.bones().len()).into());
    json.insert("animations".into(), animations.collect());
    json.extend(missing_skeleton(model).map(|name| ("skeleton_not_loaded".into(), json!(name))));
    json
}

fn summary(
    library: &Library,
    model: &Model,
    bounds: Option<Bounds>,
    moment: Option<(&str, f32)>,
) -> Vec<String> {
    let mesh = model.mesh();
    let triangles: usize = mesh.submeshes().iter().map(|submesh| submesh.triangle_count).sum();
    let mut lines = vec![format!("{}, {}", model.file().format, count(triangles, "triangle"))];
    if let Some(bounds) = bounds {
        let [size, min, max] = [bounds.size(), bounds.min, bounds.max]
            .map(|vector| vector.to_array().map(|value| rounded(value).to_string()));
        let when = moment.map(|(name, time)| format!(" at {time} s of {name}")).unwrap_or_default();
        let (size, min, max) = (size.join(" x "), min.join(", "), max.join(", "));
        lines.push(format!("Size{when}: {size}, from ({min}) to ({max})"));
    }

    let mut section = |title: String, entries: Vec<String>| {
        if !entries.is_empty() {
            lines.push(format!("{title}:"));
            lines.extend(entries.into_iter().map(|entry| format!("  {entry}")));
        }
    };
    let parts = (0..mesh.submeshes().len()).flat_map(|index| part_lines(library, model, index));
    section(count(mesh.submeshes().len(), "part"), parts.collect());
    let levels = model.file().lods.iter().map(|lod| {
        let detail = lod.mesh_name.clone().unwrap_or_else(|| count(lod.triangle_count, "triangle"));
        format!("from {}: {detail}", lod.value)
    });
    section("Coarser levels of detail".into(), levels.collect());
    if let Some(skeleton) = model.skeleton() {
        let file = model.file().skeleton_name.as_ref().map(|name| format!(" in {name}"));
        let title = count(skeleton.bones().len(), "bone") + &file.unwrap_or_default();
        section(title, bone_tree(skeleton));
    }
    let animations = model.animations();
    let width = animations.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    let entries = animations.iter().map(|(name, length)| format!("{name:width$}  {length:.2} s"));
    section(count(animations.len(), "animation"), entries.collect());
    lines
}

fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn part_lines(library: &Library, model: &Model, index: usize) -> [String; 2] {
    let submesh = &model.mesh().submeshes()[index];
    let name = submesh.name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
    let faces = match submesh.topology {
        Topology::Triangles => count(submesh.triangle_count, "triangle"),
        Topology::Lines => count(submesh.indices.len() / 2, "line"),
        Topology::Points => count(submesh.indices.len(), "point"),
    };
    let material = library.submesh_material(model, index);
    let textures: Vec<&str> =
        material.units().flat_map(|unit| unit.texture.names()).map(String::as_str).collect();
    let look = match material.file.file_name() {
        None if material.name == submesh.material => "built in".into(),
        None => "not found".into(),
        Some(script) if textures.is_empty() => format!("in {}", script.display()),
        Some(script) => format!("in {}, with {}", script.display(), textures.join(", ")),
    };
    [
        format!("{index}{name}: {faces} on {} vertices", vertex_count(model, submesh)),
        format!("   material {:?} {look}", submesh.material),
    ]
}

/// One line a bone, each indented below its parent.
fn bone_tree(skeleton: &SkeletonData) -> Vec<String> {
    let children = |parent: Option<usize>, depth: usize| {
        let handles = (0..skeleton.bones().len()).rev();
        handles
            .filter(move |&bone| skeleton.bones()[bone].parent == parent)
            .map(move |b| (b, depth))
    };
    let mut pending: Vec<_> = children(None, 0).collect();
    let mut lines = Vec::new();
    while let Some((bone, depth)) = pending.pop() {
        lines.push("  ".repeat(depth.min(MAX_INDENT)) + &skeleton.bones()[bone].name);
        pending.extend(children(Some(bone), depth + 1));
    }
    lines
}
