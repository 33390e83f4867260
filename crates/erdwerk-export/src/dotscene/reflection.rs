//! Turns a node's environment map into the texture units that draw it.

use erdwerk_model::{Combine, CombineOp, EnvMap, Operand, Pass, TextureUnit};
use glam::Vec4;

/// The share of its colour that a reflection takes where the specular map is at full strength.
const MAX_REFLECTANCE: f32 = 0.6;

pub(super) fn reflect_by_units(pass: &mut Pass) {
    let Some(map) = pass.environment_map.take() else { return };
    let mut reflection = TextureUnit {
        env_map: Some(if map.is_cube() { EnvMap::CubicReflection } else { EnvMap::Spherical }),
        colour: Combine { op: CombineOp::BlendManual(pass.reflectance()), ..Combine::default() },
        alpha: just(Operand::Current),
        ..TextureUnit::default()
    };
    reflection.set_image(&map);
    pass.units.retain(|unit| unit.env_map.is_none());
    if let Some(strength) = strength_unit(pass) {
        pass.units.push(strength);
        reflection.colour.op = CombineOp::BlendCurrentAlpha;
        reflection.alpha = just(Operand::Diffuse);
    }
    pass.units.push(reflection);
}

/// A unit that hands on the strength in a node's specular map as alpha, if the pass needs none itself.
fn strength_unit(pass: &Pass) -> Option<TextureUnit> {
    let needs_alpha =
        pass.is_transparent() || pass.alpha_rejection.is_some() || pass.alpha_to_coverage;
    let map = pass.normal_map.clone().filter(|_| pass.specular_from_map && !needs_alpha)?;
    let most = Operand::Manual(Vec4::splat(MAX_REFLECTANCE));
    Some(TextureUnit {
        colour: just(Operand::Current),
        alpha: Combine { op: CombineOp::Modulate, sources: [Operand::Texture, most] },
        ..map
    })
}

/// Ogre's fixed-function OpenGL takes the first source even for `source2`.
fn just(source: Operand) -> Combine {
    Combine { op: CombineOp::Source1, sources: [source; 2] }
}
