//! Ogre-Next's `hlms` materials, as a fixed-function pass.

use erdwerk_model::{Compare, Cull, Pass, TextureUnit};
use glam::Vec4;

use super::pass::COMPARISONS;
use crate::script::{Args, Node, Notes, Properties};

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
            "alpha_test" => pass.alpha_rejection = alpha_test(args),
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

/// Ogre-Next drops a texel where the threshold compares so with its alpha. This gives what is kept.
fn alpha_test(args: Args) -> Option<(Compare, f32)> {
    let is_off =
        args.word() == Some("disabled") || args.choice(&[("false", ()), ("off", ())]).is_some();
    let only_for_shadows = args.from(2).flag() == Some(true);
    let words = || (0..args.len()).map(|at| args.from(at));
    let kept = match words().find_map(|word| word.choice(&COMPARISONS)).unwrap_or(Compare::Greater)
    {
        Compare::Greater => Compare::GreaterEqual,
        Compare::GreaterEqual => Compare::Greater,
        Compare::Less => Compare::LessEqual,
        Compare::LessEqual => Compare::Less,
        Compare::Equal => Compare::NotEqual,
        Compare::NotEqual => Compare::Equal,
        Compare::Never | Compare::Always => return None,
    };
    (!is_off && !only_for_shadows).then(|| (kept, words().find_map(Args::number).unwrap_or(0.5)))
}
