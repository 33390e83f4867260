//! Ogre-Next's `hlms` materials, as a fixed-function pass.

use erdwerk_model::{Compare, Cull, Pass, TextureUnit};
use glam::Vec4;

use crate::script::{Node, Notes, Properties};

/// A physically based material reflects about this much of its stated specular colour.
const SPECULAR_SHARE: f32 = 0.2;

pub(super) fn read(block: &Node, notes: &mut Notes) -> Pass {
    let mut pass = Pass { lighting: !block.name().ends_with("unlit"), ..Pass::default() };
    let mut opacity = 1.0;
    notes.read_properties(block, |keyword, args| {
        match keyword {
            "diffuse" => pass.diffuse = args.colour().unwrap_or(Vec4::ONE),
            "specular" => pass.specular = args.colour()? * SPECULAR_SHARE,
            "diffuse_map" | "diffuse_map0" => pass.units = vec![TextureUnit::of_file(args.word()?)],
            "normal_map" => pass.normal_map = Some(TextureUnit::of_file(args.word()?)),
            "roughness" => pass.shininess = (2.0 / args.number()?.powi(2)).clamp(1.0, 128.0),
            "transparency" => opacity = args.number()?,
            "two_sided" if args.flag()? => pass.cull = Cull::None,
            "alpha_test" => {
                pass.alpha_rejection = Some((
                    Compare::GreaterEqual,
                    args.from(args.len().max(1) - 1).number().unwrap_or(0.5),
                ))
            }
            _ => pass.set(keyword, args)?,
        }
        Some(())
    });
    // The emissive map is not drawn, and its colour alone would make the whole surface glow.
    if block.property("emissive_map").is_some() {
        pass.emissive = Vec4::ZERO;
    }
    pass.ambient = pass.diffuse;
    if opacity < 1.0 {
        (pass.diffuse.w, pass.blend, pass.depth_write) = (opacity, Pass::ALPHA_BLEND, false);
    }
    pass
}
