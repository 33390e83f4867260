//! The art of a project's objects, resolved once for all their units.

use crate::assets::{LoadedMaterial, check_limits};
use crate::particles::check_quotas;
use crate::{Assets, Part, ParticleEffect};
use erdwerk_model::Model;
use erdwerk_object::{Node, Object, ObjectType};
use erdwerk_present::{Assemblies, Assembly, NodeMaps};
use erdwerk_project::objects::Catalogue;
use erdwerk_source::Diagnostic;
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// The meshes, materials and effects of a project's objects, loaded when first shown.
///
/// Cheap to make and to clone. Make a new one whenever the catalogue has changed.
#[derive(Clone)]
pub struct Cast {
    catalogue: Catalogue,
    assets: Assets,
    loaded: Arc<Mutex<HashMap<String, Option<Arc<ObjectArt>>>>>,
}

impl Cast {
    /// The objects of `catalogue`, as they are now.
    pub fn new(catalogue: &Catalogue) -> Self {
        Self {
            catalogue: catalogue.clone(),
            assets: Assets::new(catalogue.library().clone()),
            loaded: Arc::default(),
        }
    }

    /// Where its art comes from, and where warnings about that gather.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// An error for each material and particle system of its objects that is too much to draw.
    /// It decodes no texture.
    pub fn check_limits(&self) -> Vec<Diagnostic> {
        let (library, mut errors) = (self.catalogue.library(), Vec::new());
        for file in self.catalogue.definitions().objects() {
            let Ok(assembly) = self.catalogue.assembly(&file.id) else { continue };
            for (node, model) in assembly.object.nodes.iter().zip(&assembly.models) {
                let near = model.as_ref().map(|model| model.path());
                let own = model.iter().flat_map(|model| {
                    (0..model.mesh().submeshes().len())
                        .map(|index| library.submesh_material(model, index))
                });
                let mapped =
                    node.material_mapping.values().flat_map(|name| library.material(name, near));
                let systems = node
                    .particle_mapping
                    .values()
                    .flat_map(|name| library.particle_system(name, near));
                errors
                    .extend(own.chain(mapped).filter_map(|material| check_limits(&material).err()));
                errors.extend(systems.filter_map(|system| check_quotas(&system).err()));
            }
        }
        errors.sort_by(|a, b| a.message.cmp(&b.message));
        errors.dedup();
        errors
    }

    pub(crate) fn art(&self, id: &str) -> Option<Arc<ObjectArt>> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.get(id) {
            return known.clone();
        }
        let assembly = self.assets.or_warn(self.catalogue.assembly(id));
        let art = assembly.map(|assembly| Arc::new(ObjectArt::new(assembly, &self.assets)));
        loaded.insert(id.to_owned(), art.clone());
        art
    }
}

impl Assemblies for Cast {
    fn assembly(&self, id: &str) -> Option<Arc<Assembly>> {
        Some(self.art(id)?.assembly.clone())
    }
}

impl fmt::Debug for Cast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cast").field("assets", &self.assets).finish_non_exhaustive()
    }
}

/// One object with its art.
#[derive(Debug)]
pub(crate) struct ObjectArt {
    pub assembly: Arc<Assembly>,
    /// By node.
    pub(super) nodes: Vec<NodeArt>,
}

/// All that one node can show.
#[derive(Debug)]
pub(super) struct NodeArt {
    /// `None` for a marker.
    pub part: Option<Part>,
    /// The same in each material of its `material_mapping`, by name.
    pub by_material: BTreeMap<String, Part>,
    /// The systems of its `particle_mapping`, by name.
    pub effects: BTreeMap<String, ParticleEffect>,
}

impl ObjectArt {
    fn new(assembly: Arc<Assembly>, assets: &Assets) -> Self {
        let object = &assembly.object;
        let nodes: Vec<_> = (object.nodes.iter().zip(&assembly.models))
            .map(|(node, model)| NodeArt::new(node, model.as_ref(), object.kind, assets))
            .collect();
        Self { nodes, assembly }
    }

    pub(crate) fn object(&self) -> &Object {
        &self.assembly.object
    }

    pub(crate) fn effects(&self, state: &str) -> impl Iterator<Item = &ParticleEffect> {
        let nodes = self.object().nodes.iter().zip(&self.nodes);
        nodes.filter_map(move |(node, art)| art.effects.get(node.particle_mapping.get(state)?))
    }

    /// Its mesh, if it is a single node that is not turned. Such a mesh may face any way.
    pub(crate) fn bare_mesh(&self) -> Option<&Part> {
        match (self.object().nodes.as_slice(), self.nodes.as_slice()) {
            ([node], [art]) if node.orientation.is_near_identity() => art.part.as_ref(),
            _ => None,
        }
    }
}

impl NodeArt {
    fn new(node: &Node, model: Option<&Arc<Model>>, kind: ObjectType, assets: &Assets) -> Self {
        let near = model.map(|model| model.path());
        let effects = node
            .particle_mapping
            .values()
            .filter_map(|name| Some((name.clone(), assets.or_warn(assets.effect(name, near))?)));
        let mut art = Self { part: None, by_material: BTreeMap::new(), effects: effects.collect() };
        let Some(model) = model else { return art };

        let maps = NodeMaps::load(node, |name| assets.texture(name));
        let finish = |material| LoadedMaterial::new(material, kind == ObjectType::Decal);
        let mut part = assets.part_of(model.clone(), |own| finish(maps.over_own_material(own)));
        part.casts_shadow = node.casts_shadow;
        part.receives_shadow = node.receives_shadow;
        if let Some(shown) = &node.submeshes {
            part.retain_submeshes(|submesh| shown.contains(&(submesh as u32)));
        }
        for name in node.material_mapping.values() {
            if let Some(material) = assets.or_warn(assets.material(name, near)) {
                art.by_material.insert(
                    name.clone(),
                    part.with_material(&finish(maps.over_state_material(material))),
                );
            }
        }
        art.part = Some(part);
        art
    }
}
