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

use erdwerk_model::Transform;
use erdwerk_source::Diagnostic;
use glam::{Quat, Vec3};
use gltf_json::{Index, Node};

use crate::codes::EXPORT_TOO_LARGE;
use crate::names::Names;
use crate::tree::{NodeTree, TreeNode};
use document::{Document, extras};
use materials::Materials;
use meshes::Meshes;
use rig::{Rig, is_even};

/// A glTF node that others can hang from, with its place in the object.
#[derive(Clone, Copy)]
struct Anchor {
    node: Index<Node>,
    world: Transform,
}

/// A node's own anchor, and those of its bones by name.
type Anchors = (Anchor, BTreeMap<String, Anchor>);

pub(crate) fn build(
    tree: &NodeTree,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut document = Document::new(Names::beside_nodes(tree));
    let root = Anchor {
        node: document.add_node(None, &tree.name, Transform::IDENTITY),
        world: Transform::IDENTITY,
    };
    document.node(root.node).extras = extras(&tree.configuration.clone().into());

    warnings.extend(omissions::of_nodes(tree));
    let mut meshes = Meshes::new(Materials::new(&tree.library, warnings));
    let mut owners = Vec::new();
    let mut anchors: Vec<Anchors> = Vec::new();
    for part in &tree.nodes {
        let above = part.parent.map(|parent| &anchors[parent]);
        let above = above.map_or(root, |(own, bones)| {
            *part.bone.as_ref().and_then(|bone| bones.get(bone)).unwrap_or(own)
        });
        let anchor = attach(&mut document, above, part);
        document.node(anchor.node).extras = extras(&part.settings.clone().into());
        let bones = add_model(&mut document, &mut meshes, anchor, part)?;
        anchors.push((anchor, bones));
        owners.resize(document.root.animations.len(), part.name.as_str());
    }
    name_animations(&mut document, &owners);
    document.finish(root.node).ok_or_else(|| {
        Diagnostic::new(&EXPORT_TOO_LARGE, &tree.file, "it is past the 4 GiB that a .glb holds")
            .remedy("export a .scene")
    })
}

fn attach(document: &mut Document, mut above: Anchor, part: &TreeNode) -> Anchor {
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
        node: document.add_named_node(
            Some(above.node),
            &part.name,
            above.world.local_of(part.world),
        ),
        world: part.world,
    }
}

/// Adds a node's mesh, skeleton and animations, and gives the anchors of its bones.
fn add_model(
    document: &mut Document,
    meshes: &mut Meshes,
    mut holder: Anchor,
    part: &TreeNode,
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
    let skin =
        rig.as_ref().filter(|_| meshes::is_skinned(part, model)).map(|rig| rig.add_skin(document));
    let node = document.node(holder.node);
    (node.mesh, node.skin) = (mesh, skin);
    let morphed =
        (mesh.is_some() && !model.mesh().morph_targets().is_empty()).then_some(holder.node);
    for clip in &clips {
        clip.add(document, &part.name, rig.as_ref(), morphed);
    }

    // Below an uneven scale a bone's node shears, so what follows it hangs from the mesh's node.
    let bones = rig.iter().filter(|_| is_even(holder.world.scale)).flat_map(Rig::bones);
    Ok(bones
        .map(|(name, node, place)| {
            (name.to_owned(), Anchor { node, world: holder.world.then(place) })
        })
        .rev()
        .collect())
}

/// An animation keeps its name unless several of the nodes that are its `owners` have one of that name.
fn name_animations(document: &mut Document, owners: &[&str]) {
    let mut uses: BTreeMap<Option<String>, usize> = BTreeMap::new();
    let animations = &mut document.root.animations;
    animations.iter().for_each(|animation| *uses.entry(animation.name.clone()).or_default() += 1);
    for (animation, owner) in animations.iter_mut().zip(owners) {
        if uses[&animation.name] > 1 {
            animation.name = animation.name.take().map(|name| format!("{owner}/{name}"));
        }
    }
}
