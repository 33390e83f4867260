//! An object with its meshes in place.

use std::sync::Arc;

use erdwerk_object::{Geometry, Layout, Object, Shape};
use erdwerk_ogre::{Library, Model};

use super::assets::LibraryAssets;

/// An object, assembled in the bind pose. A mesh that cannot be read is left out.
#[derive(Debug)]
#[non_exhaustive]
pub struct Assembly {
    /// The object's id.
    pub id: String,
    /// Its definition.
    pub object: Arc<Object>,
    /// Where its nodes are.
    pub layout: Layout,
    /// Its bounding shape.
    pub shape: Shape,
    /// Each node's mesh, in the order of the object's nodes.
    pub models: Vec<Option<Arc<Model>>>,
}

impl Assembly {
    pub(super) fn new(id: &str, object: Arc<Object>, assets: &LibraryAssets) -> Self {
        let (layout, models) =
            (Layout::new(&object, assets), models_of(&object, &assets.library).collect());
        Self {
            id: id.into(),
            shape: Shape::fit(&object.bounding_shape, &layout),
            object,
            layout,
            models,
        }
    }

    /// What game logic knows of it.
    pub fn geometry(&self) -> Geometry {
        Geometry::of_layout(&self.object, &self.layout)
    }

    pub(super) fn is_current(&self, object: &Arc<Object>, library: &Library) -> bool {
        let address = |model: &Option<Arc<Model>>| model.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.object, object)
            && models_of(object, library)
                .zip(&self.models)
                .all(|(new, old)| address(&new) == address(old))
    }
}

fn models_of(object: &Object, library: &Library) -> impl Iterator<Item = Option<Arc<Model>>> {
    object.nodes.iter().map(|node| library.model(node.mesh.as_deref()?).ok())
}
