//! What glTF and DotScene are both made from: an object or a bare mesh as a tree of nodes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use erdwerk_model::{Model, Transform};
use erdwerk_ogre::Library;
use erdwerk_present::NodeMaps;
use erdwerk_project::objects::{Assembly, Catalogue};
use erdwerk_source::Diagnostic;
use glam::Vec3;
use serde_json::{Map, Value};

use crate::codes::NOT_EXPORTED;

/// Keys of a resolved node that the exported tree already expresses, or that only mean something in
/// the project.
const STRUCTURAL_KEYS: [&str; 8] =
    ["name", "parent", "parent_index", "position", "orientation", "scale", "world", "files"];

pub(crate) struct NodeTree {
    /// The definition or the mesh.
    pub file: PathBuf,
    pub name: String,
    pub library: Arc<Library>,
    /// The object's resolved definition without its nodes; empty for a mesh.
    pub configuration: Map<String, Value>,
    /// Parents come before their children.
    pub nodes: Vec<TreeNode>,
}

pub(crate) struct TreeNode {
    pub name: String,
    pub parent: Option<usize>,
    /// The bone of the parent's mesh that it follows.
    pub bone: Option<String>,
    pub world: Transform,
    pub pivot: Vec3,
    pub model: Option<Arc<Model>>,
    /// The submeshes that have faces and are shown.
    pub shown: Vec<usize>,
    /// The check of the object has shown that they load.
    pub maps: NodeMaps,
    pub receives_shadow: bool,
    /// Its role, mappings and flags.
    pub settings: Map<String, Value>,
}

impl TreeNode {
    /// One of an object's nodes without its settings, and with its parent as the object counts it.
    pub(crate) fn of(library: &Library, assembly: &Assembly, index: usize) -> Self {
        let (node, placed) = (&assembly.object.nodes[index], &assembly.layout.nodes()[index]);
        let model = &assembly.models[index];
        Self {
            name: node.name.clone(),
            parent: placed.parent,
            bone: node.bone.clone(),
            world: Transform {
                position: placed.world.position.as_vec3(),
                rotation: placed.world.orientation.as_quat(),
                scale: placed.world.scale.as_vec3(),
            },
            pivot: node.pivot.as_vec3(),
            model: model.clone(),
            shown: model.iter().flat_map(|model| shown(model, node.submeshes.as_deref())).collect(),
            maps: NodeMaps::load(node, |name| library.texture(name, None).ok()),
            receives_shadow: node.receives_shadow,
            settings: Map::new(),
        }
    }
}

impl NodeTree {
    pub(crate) fn of_mesh(library: Arc<Library>, model: Arc<Model>) -> Self {
        let file = model.path().to_owned();
        let file_name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = file_name
            .split('.')
            .next()
            .filter(|stem| !stem.is_empty())
            .unwrap_or("mesh")
            .to_owned();
        let part = TreeNode {
            name,
            parent: None,
            bone: None,
            world: Transform::IDENTITY,
            pivot: Vec3::ZERO,
            shown: shown(&model, None),
            model: Some(model),
            maps: NodeMaps::default(),
            receives_shadow: true,
            settings: Map::new(),
        };
        Self { file, name: file_name, library, configuration: Map::new(), nodes: vec![part] }
    }

    pub(crate) fn of_object(
        file: &Path,
        catalogue: &Catalogue,
        assembly: &Assembly,
    ) -> Result<Self, Diagnostic> {
        let library = catalogue.library();
        let mut resolved = catalogue.resolved(assembly)?;
        let order = assembly.layout.order();
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &index)| places[index] = place);

        let mut nodes = Vec::new();
        for &index in order {
            let node = TreeNode::of(library, assembly, index);
            nodes.push(TreeNode {
                parent: node.parent.map(|parent| places[parent]),
                settings: meaningful(resolved["node"][index].take(), &STRUCTURAL_KEYS),
                ..node
            });
        }
        Ok(Self {
            file: file.into(),
            name: assembly.id.clone(),
            library: library.clone(),
            configuration: meaningful(resolved, &["node"]),
            nodes,
        })
    }

    /// A warning for each mesh that has levels of detail, which neither format is given.
    pub(crate) fn lost_detail(&self) -> impl Iterator<Item = Diagnostic> {
        let models = self.nodes.iter().filter_map(|part| part.model.as_ref());
        models.filter(|model| !model.file().lods.is_empty()).map(|model| {
            Diagnostic::new(&NOT_EXPORTED, model.path(), "its levels of detail are left out")
                .remedy("make them anew from the export, as OgreMeshUpgrader can")
        })
    }
}

fn shown(model: &Model, chosen: Option<&[u32]>) -> Vec<usize> {
    let has_faces = |&index: &usize| !model.mesh().submeshes()[index].indices.is_empty();
    let is_chosen = |&index: &usize| chosen.is_none_or(|chosen| chosen.contains(&(index as u32)));
    (0..model.mesh().submeshes().len()).filter(has_faces).filter(is_chosen).collect()
}

/// The entries of a table that hold something, apart from `unwanted`.
fn meaningful(table: Value, unwanted: &[&str]) -> Map<String, Value> {
    let Value::Object(mut table) = table else { return Map::new() };
    table.retain(|key, value| {
        !(unwanted.contains(&key.as_str())
            || value.is_null()
            || value.as_object().is_some_and(Map::is_empty))
    });
    table
}
