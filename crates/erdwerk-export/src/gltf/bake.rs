//! Works a pass's texture units into the one colour texture that glTF has.

use erdwerk_model::{
    BlendFactor, Combine, CombineOp, Operand, Pass, TextureData, TextureSource, TextureUnit,
};

use glam::{Vec2, Vec4};
use image::RgbaImage;

use crate::without_player;

/// The main unit, if it is laid on by UVs and is no reflection.
pub(super) fn mapped_main_unit(pass: &Pass) -> Option<&TextureUnit> {
    pass.main_unit().filter(|unit| unit.env_map.is_none())
}

/// Whether a unit can be worked into the `main` one's texture.
pub(super) fn fits(unit: &TextureUnit, main: &TextureUnit) -> bool {
    unit.texture == TextureSource::None
        || (unit.env_map.is_none()
            && unit.uv_set == main.uv_set
            && unit.uv_matrix(0.0) == main.uv_matrix(0.0))
}

/// The result of the units that fit, under white light and laid out as the `main` unit's texture
/// is. `None` if that texture alone will do.
pub(super) fn colour(pass: &Pass, main: &TextureUnit) -> Option<RgbaImage> {
    let units = pass.units.iter().filter(|unit| fits(unit, main));

    let layers: Vec<_> = units.map(|unit| (unit, unit.image(0.0))).collect();
    let adds_light = pass.blend.1 == BlendFactor::One;
    let is_plain = layers.len() == 1 && main.colour.sources == Combine::default().sources;
    if is_plain && !adds_light {
        return None;
    }

    let sizes = layers
        .iter()
        .flat_map(|(_, texture)| *texture)
        .map(|texture| (texture.width(), texture.height()));
    let (width, height) = sizes.max_by_key(|(width, height)| width * height)?;
    Some(RgbaImage::from_fn(width, height, |x, y| {
        let uv = (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(width as f32, height as f32);
        let mut colour = layers.iter().fold(Vec4::ONE, |current, (unit, texture)| {
            let texel = texture.as_ref().map_or(Vec4::ONE, |texture| texel(texture, uv));
            combine(unit.colour, current, texel).with_w(combine(unit.alpha, current, texel).w)
        });
        // glTF has no additive blending. Making dark texels clear comes closest.
        if adds_light {
            colour.w *= colour.truncate().max_element();
        }
        (colour * 255.0 + 0.5).to_array().map(|channel| channel as u8).into()
    }))
}

fn texel(texture: &TextureData, uv: Vec2) -> Vec4 {
    let at = |share: f32, size: u32| ((share * size as f32) as usize).min(size as usize - 1);
    let index = at(uv.y, texture.height()) * texture.width() as usize + at(uv.x, texture.width());
    Vec4::from_array(texture.texels().as_chunks().0[index].map(f32::from)) / 255.0
}

fn combine(Combine { op, sources }: Combine, current: Vec4, texel: Vec4) -> Vec4 {
    let [first, second] = sources.map(|source| match without_player(source) {
        Operand::Current => current,
        Operand::Texture => texel,
        Operand::Manual(value) => value,
        Operand::Specular => Vec4::ZERO,
        _ => Vec4::ONE, // the light
    });
    let result = match op {
        CombineOp::Source1 | CombineOp::BlendDiffuseAlpha | CombineOp::BlendDiffuseColour => first,
        CombineOp::Source2 => second,
        CombineOp::Modulate => first * second,
        CombineOp::ModulateX2 => first * second * 2.0,
        CombineOp::ModulateX4 => first * second * 4.0,
        CombineOp::Add => first + second,
        CombineOp::AddSigned => first + second - 0.5,
        CombineOp::AddSmooth => first + second - first * second,
        CombineOp::Subtract => first - second,
        CombineOp::BlendTextureAlpha => second.lerp(first, texel.w),
        CombineOp::BlendCurrentAlpha => second.lerp(first, current.w),
        CombineOp::BlendManual(share) => second.lerp(first, share),
        CombineOp::DotProduct => {
            Vec4::splat(4.0 * (first - 0.5).truncate().dot((second - 0.5).truncate()))
        }
    };
    result.clamp(Vec4::ZERO, Vec4::ONE)
}
