//! Works a node's maps and tint into a material, for drawing and for export alike.

use std::sync::Arc;

use erdwerk_model::{
    BlendFactor, Combine, CombineOp, MeshMaterial, Operand, Pass, TextureData, TextureUnit,
};
use erdwerk_object::Node;
use glam::{DVec3, Vec4};

/// The four pictures with which a node overrides parts of its materials. They act on a material's
/// first pass. The node's `tint` comes with them, and acts on all passes.
#[derive(Clone, Debug, Default)]
pub struct NodeMaps {
    colour_alpha: Option<Arc<TextureData>>,
    normal_specular: Option<Arc<TextureData>>,
    tint: Option<Arc<TextureData>>,
    environment: Option<Arc<TextureData>>,
    /// The node's `tint`, unless that is white.
    factor: Option<Vec4>,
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
            factor: Some(DVec3::from(node.tint).as_vec3().extend(1.0))
                .filter(|it| *it != Vec4::ONE),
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
        self.tinted(material)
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
        self.tinted(material)
    }

    fn tinted(&self, mut material: MeshMaterial) -> MeshMaterial {
        let Some(factor) = self.factor else { return material };
        // A pass that multiplies what is there would apply the tint a second time.
        let multiplies = |pass: &Pass| {
            pass.blend.0 == BlendFactor::DestColour || pass.blend.1 == BlendFactor::SourceColour
        };
        material
            .passes
            .iter_mut()
            .filter(|pass| !multiplies(pass))
            .for_each(|pass| tint(pass, factor));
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

fn tint(pass: &mut Pass, factor: Vec4) {
    pass.specular *= factor;
    let from_vertices =
        pass.vertex_colour.ambient || pass.vertex_colour.diffuse || pass.vertex_colour.emissive;
    let only_multiplies = pass.units.iter().all(|unit| unit.colour == Combine::default());
    if pass.lighting && !from_vertices && only_multiplies {
        [&mut pass.ambient, &mut pass.diffuse, &mut pass.emissive]
            .into_iter()
            .for_each(|colour| *colour *= factor);
        return;
    }
    // The pass's own colours would not reach all of the result, so a last unit multiplies that.
    pass.units.push(TextureUnit {
        colour: Combine {
            op: CombineOp::Modulate,
            sources: [Operand::Current, Operand::Manual(factor)],
        },
        alpha: Combine { op: CombineOp::Source1, sources: [Operand::Current; 2] },
        ..TextureUnit::default()
    });
}
