//! An object with its meshes in place.

use std::collections::BTreeMap;

use std::sync::{Arc, OnceLock};

use erdwerk_model::{Model, SkeletonData, Submesh};
use erdwerk_object::{
    Assets, Definitions, FittedShape, Geometry, Layout, MeshFacts, Node, NodeAssetKind,
    NodeTransform, Object,
};
use erdwerk_source::Diagnostic;

use crate::animator::speed;
use crate::cut_model;
use crate::rig::Joint;

/// An object, assembled in the bind pose.
#[derive(Debug)]

pub struct Assembly {
    /// The object's id.
    pub id: String,
    /// Its definition.
    pub object: Arc<Object>,
    /// Where its nodes are.
    pub layout: Layout,
    /// Its bounding shape.
    pub shape: FittedShape,
    /// Each node's mesh as its cuts leave it, in the order of the object's nodes; `None` if it has none that can be read.
    pub models: Vec<Option<Arc<Model>>>,
    /// Worked out when the object is first shown.
    joints: OnceLock<Vec<Joint>>,
}

impl Assembly {
    /// Joins an object with the `layout` and the `models` of its nodes.
    pub fn new(
        id: &str,
        object: Arc<Object>,
        layout: Layout,
        models: Vec<Option<Arc<Model>>>,
    ) -> Self {
        let shape = FittedShape::fit(&object.bounding_shape, &layout);
        Self { id: id.into(), object, layout, shape, models, joints: OnceLock::new() }
    }

    /// Every object of `definitions` by id, with the meshes that `load` gives for the names in its
    /// nodes. Fails on the first object or mesh that cannot be read.
    pub fn load_all(
        definitions: &Definitions,
        load: impl Fn(&str) -> Result<Arc<Model>, Diagnostic>,
    ) -> Result<BTreeMap<String, Arc<Self>>, Diagnostic> {
        let (mut all, mut meshes) = (BTreeMap::new(), Meshes::default());
        for file in definitions.objects() {
            let (object, mut models) = (file.require()?, Vec::new());
            for node in &object.nodes {
                let model = node.mesh.as_deref().map(&load).transpose()?;
                let model = model.map(|model| cut_model(&model, &node.cuts));
                if let Some(model) = model.as_ref().filter(|_| meshes.mesh_of(node).is_none()) {
                    meshes.0.push((node.clone(), mesh_facts(model).into()));
                }
                models.push(model);
            }
            let assembly =
                Self::new(&file.id, object.clone(), Layout::new(object, &meshes), models);
            all.insert(file.id.clone(), assembly.into());
        }
        Ok(all)
    }

    /// How long a node takes to play an animation of its mesh, at its `anim_speed`.
    pub fn animation_seconds(&self, node: usize, name: &str) -> Option<f32> {
        Some(
            self.models.get(node)?.as_ref()?.animation_length(name)?
                / speed(&self.object.nodes[node], name),
        )
    }

    /// For each node that animates `state`, the seconds of its longest `start`, `middle` and `end`.
    pub fn phase_seconds(&self, state: &str) -> impl Iterator<Item = [f32; 3]> {
        self.object.nodes.iter().enumerate().filter_map(move |(index, node)| {
            let phases = node.anim_mapping.get(state)?;
            Some([&phases.start, &phases.middle, &phases.end].map(|phase| {
                phase
                    .keys()
                    .filter_map(|name| self.animation_seconds(index, name))
                    .fold(0.0, f32::max)
            }))
        })
    }

    pub(crate) fn joints(&self) -> &[Joint] {
        self.joints.get_or_init(|| {
            let geometry = self.geometry();
            (0..self.models.len()).map(|node| Joint::new(self, &geometry, node)).collect()
        })
    }

    /// What game logic knows of it.
    pub fn geometry(&self) -> Geometry {
        Geometry::of_layout(&self.object, &self.layout)
    }
}

/// Where a view finds objects by their ids: its own after an edit, and those of its crew.
pub trait Assemblies {
    /// The object `id`, if there is one. It is asked for at every step, and an `Arc` other than the
    /// last one counts as an edit.
    fn assembly(&self, id: &str) -> Option<Arc<Assembly>>;
}

impl Assemblies for BTreeMap<String, Arc<Assembly>> {
    fn assembly(&self, id: &str) -> Option<Arc<Assembly>> {
        self.get(id).cloned()
    }
}

/// Meshes for laying out nodes, each with the first node that shows it.
#[derive(Default)]
struct Meshes(Vec<(Node, Arc<MeshFacts>)>);

impl Assets for Meshes {
    fn mesh(&self, name: &str) -> Option<Arc<MeshFacts>> {
        let mut whole = Node::default();
        whole.mesh = Some(name.into());
        self.mesh_of(&whole)
    }

    fn mesh_of(&self, node: &Node) -> Option<Arc<MeshFacts>> {
        let known = self.0.iter().find(|(it, _)| it.mesh == node.mesh && it.cuts == node.cuts);
        known.map(|(_, facts)| facts.clone())
    }

    fn problem(&self, _: NodeAssetKind, _: &str) -> Option<Diagnostic> {
        None
    }

    fn names(&self, _: NodeAssetKind) -> Vec<String> {
        Vec::new()
    }
}

/// What definitions and game logic need to know of a mesh.
pub fn mesh_facts(model: &Model) -> MeshFacts {
    let points = |submesh: &Submesh| {
        let mut used = submesh.indices.clone();
        used.sort_unstable();
        used.dedup();
        let positions = &model.mesh().geometries()[submesh.geometry].positions;
        used.into_iter().map(|index| positions[index as usize].as_dvec3()).collect()
    };
    let mut facts = MeshFacts::default();
    facts.submeshes = model.mesh().submeshes().iter().map(points).collect();
    facts.animations = model.animations().into_iter().map(|(name, _)| name.into()).collect();
    let bones = model.skeleton().map_or(&[][..], SkeletonData::bones);
    // Worked out again in f64. The skeleton's own bind pose goes through vector code, which CPUs
    // round differently.
    let bind_pose = |bone: usize| {
        let upwards = std::iter::successors(Some(&bones[bone]), |bone| bones.get(bone.parent?))
            .take(bones.len());
        let locals = upwards.map(|bone| NodeTransform {
            position: bone.local.position.as_dvec3(),
            orientation: bone.local.rotation.as_dquat().normalize(),
            scale: bone.local.scale.as_dvec3(),
        });
        let downwards = locals.collect::<Vec<_>>().into_iter().rev();
        downwards.fold(NodeTransform::IDENTITY, |parent, local| parent.then(&local))
    };
    facts.bones =
        (0..bones.len()).map(|bone| (bones[bone].name.clone(), bind_pose(bone))).collect();
    facts
}
