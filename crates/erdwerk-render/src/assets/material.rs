//! A material with its textures loaded.

use erdwerk_model::{BlendFactor, BlendOp, Compare, MeshMaterial, Pass};
use std::sync::Arc;

/// How many texture units a pass can have.
pub(crate) const MAX_UNITS: usize = 4;

/// A material that is ready to draw. Cheap to clone.
#[derive(Clone, Debug)]
pub struct LoadedMaterial {
    pub(crate) data: Arc<MeshMaterial>,
    pub(crate) casts_shadow: bool,
    /// Lies on the ground, so it goes under everything else that is transparent.
    pub(crate) is_decal: bool,
}

impl LoadedMaterial {
    /// `material` holds its pictures already.
    pub(crate) fn new(mut material: MeshMaterial, is_decal: bool) -> Self {
        // Exporters mark solid things as blended too. A pass that writes depth is taken as solid.
        let is_solid = material.passes.first().is_some_and(|pass| pass.depth_write);
        let casts_shadow = !is_decal && (is_solid || material.transparency_casts_shadows);
        for pass in &mut material.passes {
            // Clear texels must not write depth, or they would hide what is drawn behind them later.
            if pass.blend == Pass::ALPHA_BLEND && pass.blend_op == BlendOp::Add && pass.depth_write
            {
                pass.alpha_rejection.get_or_insert((Compare::Greater, 0.04));
            }
            // Decals overlap without fighting for depth.
            pass.depth_write &= !is_decal;
            if pass.environment_map.is_some() {
                pass.units.retain(|unit| unit.env_map.is_none());
            }
        }
        Self { data: material.into(), casts_shadow, is_decal }
    }

    /// Whether it must be drawn after, and over, what lies behind it.
    pub(crate) fn is_transparent(&self) -> bool {
        self.data.passes.first().is_some_and(|pass| pass.is_transparent() || !pass.depth_write)
    }

    /// Whether it only adds light or is plain white, and so vanishes before a pale background.
    pub(crate) fn is_pale(&self) -> bool {
        self.data.passes.first().is_some_and(|pass| {
            let is_plain = pass.units.iter().flat_map(|unit| &unit.images).all(Option::is_none)
                && !pass.vertex_colour.diffuse;
            let brightens =
                matches!(pass.blend.1, BlendFactor::One | BlendFactor::OneMinusSourceColour);
            if pass.blend != Pass::OPAQUE && pass.blend_op != BlendOp::Add {
                return pass.blend_op == BlendOp::Max;
            }
            brightens || is_plain && (!pass.lighting || pass.diffuse.min_element() > 0.9)
        })
    }
}
