//! Binary glTF 2.0.
//!
//! glTF multiplies matrices down the tree, while Ogre combines rotations and scales separately. The
//! two differ below a node that is scaled unevenly, and there extra nodes are put in to keep Ogre's
//! result.

mod bake;
mod clips;
mod document;
mod materials;
mod meshes;
mod omissions;
mod rig;

use std::collections::BTreeMap;

use erdwerk_ogre::Transform;
use erdwerk_source::Diagnostic;
use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::codes::EXPORT_TOO_LARGE;
use crate::figure::{Figure, Part};
use crate::names::Names;
use document::Document;
use materials::Materials;
use meshes::Meshes;
use rig::{Rig, is_even};

/// A glTF node that others can hang from, with its place in the object.
#[derive(Clone, Copy)]
struct Anchor {
    node: usize,
    world: Transform,
}

/// A part's own anchor, and those of its bones by name.
type Anchors = (Anchor, BTreeMap<String, Anchor>);

pub(crate) fn build(
    figure: &Figure,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut document = Document::new(Names::beside_parts(figure));
    let root = Anchor {
        node: document.add_node(None, &figure.name, Transform::IDENTITY),
        world: Transform::IDENTITY,
    };
    document.set_extras(root.node, &figure.configuration);

    warnings.extend(omissions::of_nodes(figure));
    let mut meshes = Meshes::new(Materials::new(&figure.library, warnings));
    let mut anchors: Vec<Anchors> = Vec::new();
    for part in &figure.parts {
        let above = part.parent.map(|parent| &anchors[parent]);
        let above = above.map_or(root, |(own, bones)| {
            *part.bone.as_ref().and_then(|bone| bones.get(bone)).unwrap_or(own)
        });
        let anchor = hang(&mut document, above, part);
        document.set_extras(anchor.node, &part.settings);
        let bones = add_model(&mut document, &mut meshes, anchor, part)?;
        anchors.push((anchor, bones));
    }
    name_animations(document.list("animations"));
    let file = document.finish(root.node);
    if u32::try_from(file.len()).is_err() {
        let problem = Diagnostic::new(
            &EXPORT_TOO_LARGE,
            &figure.file,
            "it is past the 4 GiB that a .glb holds",
        );
        return Err(problem.remedy("export a .scene"));
    }
    Ok(file)
}

fn hang(document: &mut Document, mut above: Anchor, part: &Part) -> Anchor {
    let is_turned = !above.world.local_of(part.world).rotation.abs_diff_eq(Quat::IDENTITY, 1e-6);
    if is_turned && !is_even(above.world.scale) {
        let world = Transform { scale: Vec3::ONE, ..above.world };
        let node = document.add_node(
            Some(above.node),
            &format!("{} unscaled", part.name),
            above.world.local_of(world),
        );
        above = Anchor { node, world };
    }
    Anchor {
        node: document.add_part(Some(above.node), &part.name, above.world.local_of(part.world)),
        world: part.world,
    }
}

/// Adds a part's mesh, skeleton and animations, and gives the anchors of its bones.
fn add_model(
    document: &mut Document,
    meshes: &mut Meshes,
    mut holder: Anchor,
    part: &Part,
) -> Result<BTreeMap<String, Anchor>, Diagnostic> {
    let Some(model) = &part.model else { return Ok(BTreeMap::new()) };
    if part.pivot != Vec3::ZERO {
        let shift = Transform { position: -part.pivot, ..Transform::IDENTITY };
        let node = document.add_node(Some(holder.node), &format!("{} mesh", part.name), shift);
        holder = Anchor { node, world: holder.world.then(shift) };
    }
    let clips = clips::sample(model)?;
    let rig = Rig::add(document, holder.node, &part.name, model, &clips);
    let mesh = meshes.add(document, part, model);
    if let Some(mesh) = mesh {
        document.list("nodes")[holder.node]["mesh"] = mesh.into();
        if let Some(rig) = rig.as_ref().filter(|_| meshes::is_skinned(part, model)) {
            let skin = rig.add_skin(document);
            document.list("nodes")[holder.node]["skin"] = skin.into();
        }
    }
    let morphed =
        (mesh.is_some() && !model.mesh().morph_targets().is_empty()).then_some(holder.node);
    for clip in &clips {
        clip.add(document, &part.name, rig.as_ref(), morphed);
    }

    // Below an uneven scale a bone's node shears, so its followers hang from the part instead.
    let bones = rig.iter().filter(|_| is_even(holder.world.scale)).flat_map(Rig::bones);
    Ok(bones
        .map(|(name, node, place)| {
            (name.to_owned(), Anchor { node, world: holder.world.then(place) })
        })
        .rev()
        .collect())
}

/// An animation keeps its name unless several parts have one of that name.
fn name_animations(animations: &mut [Value]) {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    animations
        .iter()
        .for_each(|animation| *uses.entry(animation["name"].to_string()).or_default() += 1);
    for animation in
        animations.iter_mut().filter(|animation| uses[&animation["name"].to_string()] > 1)
    {
        let [part, name] = [&animation["extras"]["node"], &animation["name"]]
            .map(|text| text.as_str().unwrap_or_default());
        animation["name"] = json!(format!("{part}/{name}"));
    }
}
