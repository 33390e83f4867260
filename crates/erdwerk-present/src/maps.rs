//! Works a node's maps into a material, for drawing and for export alike.

use std::sync::Arc;

use erdwerk_model::{MeshMaterial, Pass, TextureData, TextureUnit};
use erdwerk_object::Node;
use glam::Vec4;

/// The four pictures with which a node overrides parts of its materials. They act on a material's
/// first pass.
#[derive(Clone, Debug, Default)]
pub struct NodeMaps {
    colour_alpha: Option<Arc<TextureData>>,
    normal_specular: Option<Arc<TextureData>>,
    tint: Option<Arc<TextureData>>,
    environment: Option<Arc<TextureData>>,
}

impl NodeMaps {
    /// The maps of `node`, as `load` gives them for their names.
    pub fn load(node: &Node, mut load: impl FnMut(&str) -> Option<Arc<TextureData>>) -> Self {
        let mut map = |name: &Option<String>| load(name.as_ref()?);
        Self {
            colour_alpha: map(&node.colour_alpha_map),
            normal_specular: map(&node.normal_specular_map),
            tint: map(&node.tint_map),
            environment: map(&node.environment_map),
        }
    }

    /// One of the mesh's own materials, with each map in place of what it had.
    pub fn over_own_material(&self, mut material: MeshMaterial) -> MeshMaterial {
        if let Some(pass) = material.passes.first_mut() {
            if self.colour_alpha.is_some() && pass.main_unit().is_none() {
                (pass.ambient, pass.diffuse) = (Vec4::ONE, Vec4::ONE);
            }
            self.set_colour(pass);
            self.set_details(pass);
        }
        material
    }

    /// A material of the node's `material_mapping`. It keeps its own colours and colour texture,
    /// since the state would not show otherwise, and takes the other maps.
    pub fn over_state_material(&self, mut material: MeshMaterial) -> MeshMaterial {
        if let Some(pass) = material.passes.first_mut() {
            if pass.main_unit().is_none() {
                self.set_colour(pass);
            }
            self.set_details(pass);
        }
        material
    }

    fn set_colour(&self, pass: &mut Pass) {
        let Some(image) = &self.colour_alpha else { return };
        // A reflection is not laid on by UVs, so the map needs a unit of its own then.
        let main = pass.main_unit().filter(|unit| unit.env_map.is_none());
        let main = pass.units.iter().position(|unit| Some(unit) == main).unwrap_or_else(|| {
            pass.units.insert(0, TextureUnit::default());
            0
        });
        pass.units[main].set_image(image);
        if !pass.is_transparent() && image.has_alpha() {
            pass.blend = Pass::ALPHA_BLEND;
        }
    }

    fn set_details(&self, pass: &mut Pass) {
        if let Some(image) = &self.normal_specular {
            pass.normal_map.insert(TextureUnit::default()).set_image(image);
            pass.specular_from_map = true;
        }
        pass.tint_map.clone_from(&self.tint);
        pass.environment_map.clone_from(&self.environment);
    }
}
