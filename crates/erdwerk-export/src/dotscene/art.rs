//! The art of a running game as Ogre's files, in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use erdwerk_ogre::Library;
use erdwerk_present::{Assembly, NodeMaps, STREAK_MATERIAL};
use erdwerk_project::objects::built_in_art;
use erdwerk_source::Diagnostic;
use glam::Vec3;

use super::bundle::Bundle;
use super::resources::Resources;
use crate::tree::TreeNode;

/// Makes, on demand, all that an Ogre game needs to show what `erdwerk-present` names: whatever
/// format the art has, with each node's submeshes, maps and team colour worked in.
///
/// A name always stands for the same bytes. After an edit, what has changed has a new name.
#[derive(Debug, Default)]
pub struct OgreArt {
    /// By object and team colour.
    objects: BTreeMap<(String, [u32; 3]), Prepared>,
    /// By their names in the built-in scripts.
    built_in: BTreeMap<&'static str, Option<String>>,
    files: Vec<(String, Vec<u8>)>,
    names: BTreeSet<String>,
    warnings: Vec<Diagnostic>,
    warned: BTreeSet<String>,
}

type Prepared = (Arc<Assembly>, Arc<[OgreNode]>);

/// What Ogre calls the art of one node. What cannot be read is left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OgreNode {
    /// The file with the submeshes that it shows, in their materials.
    pub mesh: Option<String>,
    /// Those of its `material_mapping`, by their names in the project.
    pub materials: BTreeMap<String, String>,
    /// Those of its `particle_mapping`, by their names in the project.
    pub particle_systems: BTreeMap<String, String>,
}

impl OgreArt {
    /// The art of each of an object's nodes, in a team's colour.
    pub fn nodes(
        &mut self,
        library: &Library,
        assembly: &Arc<Assembly>,
        team_colour: Vec3,
    ) -> Arc<[OgreNode]> {
        let key = (assembly.id.clone(), team_colour.to_array().map(f32::to_bits));
        if let Some((_, nodes)) = self.objects.get(&key).filter(|it| Arc::ptr_eq(&it.0, assembly)) {
            return nodes.clone();
        }
        let nodes: Arc<[_]> = self.add(library, |resources| {
            resources.team = Some(team_colour);
            let node = |index| node(resources, library, assembly, index);
            (0..assembly.models.len()).map(node).collect()
        });
        self.objects.insert(key, (assembly.clone(), nodes.clone()));
        nodes
    }

    /// The material of a [`Streak`](erdwerk_present::Streak).
    pub fn streak_material(&mut self) -> Option<&str> {
        self.built_in(STREAK_MATERIAL, |resources| {
            resources.named_material(STREAK_MATERIAL, None, &NodeMaps::default())
        })
    }

    /// The particle system that a [`Spray`](erdwerk_present::Spray) names.
    pub fn spray_system(&mut self, name: &'static str) -> Option<&str> {
        self.built_in(name, |resources| resources.particle_system(name, None))
    }

    /// Has each object's art made again when it is next asked for. Call it after a texture or a
    /// script has changed; an edited object or mesh is noticed without it.
    pub fn refresh(&mut self) {
        self.objects.clear();
        self.warned.clear();
    }

    /// The name and bytes of every file so far. The list only grows, and a material's script comes
    /// before those that use it.
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.files
    }

    /// What was missing or left out since the last call, each once.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    fn built_in(
        &mut self,
        name: &'static str,
        write: impl FnOnce(&mut Resources) -> Option<String>,
    ) -> Option<&str> {
        if !self.built_in.contains_key(name) {
            let written = self.add(built_in_art(), write);
            self.built_in.insert(name, written);
        }
        self.built_in[name].as_deref()
    }

    /// Keeps the new files among those that `write` makes.
    fn add<T>(&mut self, library: &Library, write: impl FnOnce(&mut Resources) -> T) -> T {
        let mut warnings = Vec::new();
        let mut resources = Resources::new(library, Bundle::hashed(), &mut warnings);
        let result = write(&mut resources);
        let mut files: Vec<_> = resources.finish().into_iter().collect();
        files.retain(|(name, _)| self.names.insert(name.clone()));
        files.sort_by_key(|(name, _)| name.ends_with(".particle"));
        self.files.extend(files);
        warnings.retain(|warning| self.warned.insert(warning.to_string()));
        self.warnings.extend(warnings);
        result
    }
}

fn node(
    resources: &mut Resources,
    library: &Library,
    assembly: &Assembly,
    index: usize,
) -> OgreNode {
    let (definition, part) =
        (&assembly.object.nodes[index], TreeNode::of(library, assembly, index));
    let near = part.model.as_ref().map(|model| model.path());
    let mut node = OgreNode { mesh: resources.mesh(&part), ..OgreNode::default() };
    for name in definition.material_mapping.values() {
        let written = resources.named_material(name, near, &part.maps);
        node.materials.extend(written.map(|written| (name.clone(), written)));
    }
    for name in definition.particle_mapping.values() {
        let written = resources.particle_system(name, near);
        node.particle_systems.extend(written.map(|written| (name.clone(), written)));
    }
    node
}
