//! Works a pass's texture units into what glTF has: a colour, a glow, and one rule for alpha.

use erdwerk_model::{
    BlendFactor, Combine, CombineOp, Compare, Operand, Pass, TextureData, TextureSource,
    TextureUnit,
};
use erdwerk_picture::{RgbaImage, generate};
use glam::{Vec2, Vec3, Vec4};

use crate::without_player;

/// A pass in glTF's terms.
pub(super) struct Baked {
    pub colour: Layer,
    pub glow: Layer,
    pub alpha: Alpha,
    /// Whether the light, or without lighting the vertex colour, has a part in the colour.
    pub takes_light: bool,
    /// Whether [`Alpha::Cutoff`] makes texels opaque that were not quite so.
    pub hardens_edges: bool,
}

/// A factor in sRGB, and the picture that it multiplies.
pub(super) struct Layer {
    pub factor: Vec4,
    pub picture: Picture,
}

pub(super) enum Picture {
    None,
    /// The main unit's file as it is.
    Main,
    /// Laid out as that is.
    New(RgbaImage),
}

#[derive(Clone, Copy)]
pub(super) enum Alpha {
    Ignored,
    Cutoff(f32),
    Blended,
}

/// The main unit, if it is laid on by UVs and is no reflection.
pub(super) fn mapped_main_unit(pass: &Pass) -> Option<&TextureUnit> {
    pass.main_unit().filter(|unit| unit.env_map.is_none())
}

/// Whether a unit can be worked into the `main` one's texture.
pub(super) fn fits(unit: &TextureUnit, main: Option<&TextureUnit>) -> bool {
    let is_alike = |main: &TextureUnit| {
        unit.env_map.is_none()
            && unit.uv_set == main.uv_set
            && unit.uv_matrix(0.0) == main.uv_matrix(0.0)
    };
    unit.texture == TextureSource::None || main.is_some_and(is_alike)
}

pub(super) fn bake(pass: &Pass) -> Baked {
    let units = Units::of(pass);
    let takes_light = units.take_light();
    let (mut alpha, mut hardens_edges) = (alpha_rule(pass), false);
    let mut colour = None;
    if let Some(test) = pass.alpha_rejection.filter(|_| !matches!(alpha, Alpha::Cutoff(_))) {
        let mut picture = units.picture(|uv| units.colour(uv, takes_light));
        if let Some(has_soft_edge) = as_cut_out(pass, test, &picture) {
            (alpha, hardens_edges) = (cutoff(test).map_or(alpha, Alpha::Cutoff), has_soft_edge);
        } else {
            // glTF either blends or cuts out, and only what lies below a value.
            for [.., level] in picture.as_chunks_mut::<4>().0 {
                let kept = if pass.is_transparent() { *level } else { u8::MAX };
                *level = if keeps(test, *level) { kept } else { 0 };
            }
            alpha = if pass.is_transparent() { Alpha::Blended } else { Alpha::Cutoff(0.5) };
            colour = Some(units.layer(picture));
        }
    }
    let layer = |factor: Vec4, baked: &dyn Fn(Vec2) -> Vec4| match units.main {
        _ if !units.are_plain() => units.layer(units.picture(baked)),
        Some(_) if factor != Vec4::W => Layer { factor, picture: Picture::Main },
        _ => Layer { factor, picture: Picture::None },
    };
    let colour = colour.unwrap_or_else(|| match units.main {
        Some(_) if units.are_plain() => Layer { factor: units.diffuse, picture: Picture::Main },
        _ => layer(units.diffuse, &|uv| units.colour(uv, takes_light)),
    });
    let glow = match pass.lighting && takes_light {
        true => layer(pass.emissive.with_w(1.0), &|uv| units.glow(uv).with_w(1.0)),
        false => Layer { factor: Vec4::W, picture: Picture::None },
    };
    Baked { colour, glow, alpha, takes_light, hardens_edges }
}

fn alpha_rule(pass: &Pass) -> Alpha {
    match pass.alpha_rejection.and_then(cutoff) {
        _ if pass.is_transparent() => Alpha::Blended,
        Some(cutoff) => Alpha::Cutoff(cutoff),
        None if pass.alpha_to_coverage => Alpha::Cutoff(0.5),
        None => Alpha::Ignored,
    }
}

/// The value below which a `test` drops texels, if it is of that kind.
fn cutoff((compare, value): (Compare, f32)) -> Option<f32> {
    match compare {
        // Between two levels, so that no rounding decides.
        Compare::GreaterEqual => Some((value - 0.5 / 255.0).max(0.0)),
        Compare::Greater => Some((value + 0.5 / 255.0).max(0.0)),
        _ => None,
    }
}

fn keeps((compare, value): (Compare, f32), level: u8) -> bool {
    compare.holds(level.into(), (value * 255.0).round())
}

/// Whether a pass that both blends and tests alpha is a solid thing with holes, such as foliage, and
/// if so whether their edge is soft. Blended in glTF, such a thing would not hide what is behind it.
fn as_cut_out(pass: &Pass, test: (Compare, f32), picture: &RgbaImage) -> Option<bool> {
    let kept = || {
        picture.as_chunks::<4>().0.iter().map(|texel| texel[3]).filter(|&level| keeps(test, level))
    };
    let soft = kept().filter(|&level| level < u8::MAX).count();
    let is_solid = soft == 0 || pass.depth_write && 4 * soft < kept().count();
    (pass.blend == Pass::ALPHA_BLEND && cutoff(test).is_some() && is_solid).then_some(soft > 0)
}

/// The units of a pass that share the main one's coordinates.
struct Units<'a> {
    pass: &'a Pass,
    main: Option<&'a TextureUnit>,
    all: Vec<&'a TextureUnit>,
    /// The colour that the first unit gets under white light.
    diffuse: Vec4,
}

impl<'a> Units<'a> {
    fn of(pass: &'a Pass) -> Self {
        let main = mapped_main_unit(pass);
        let all = pass.units.iter().filter(|unit| fits(unit, main)).collect();
        let diffuse =
            if pass.lighting && !pass.vertex_colour.diffuse { pass.diffuse } else { Vec4::ONE };
        Self { pass, main, all, diffuse }
    }

    fn adds_light(&self) -> bool {
        self.pass.blend.1 == BlendFactor::One
    }

    /// Whether they come to the lit colour times the main texture.
    fn are_plain(&self) -> bool {
        let multiplies = |unit: &&TextureUnit| [unit.colour, unit.alpha] == [Combine::default(); 2];
        let textured = self.all.iter().filter(|unit| unit.texture != TextureSource::None);
        // There the glow is multiplied by the diffuse colour too.
        let is_glowing_metal =
            self.pass.metal_roughness.is_some() && self.pass.emissive.truncate() != Vec3::ZERO;
        self.all.iter().all(multiplies)
            && textured.count() <= 1
            && !self.adds_light()
            && !is_glowing_metal
    }

    fn take_light(&self) -> bool {
        let result = |lit: f32| {
            self.combine(Vec3::splat(lit).extend(0.5), |_| Vec4::new(0.1, 0.2, 0.3, 0.5), false)
        };
        self.pass.lighting && self.pass.metal_roughness.is_some() || result(0.2) != result(0.4)
    }

    /// Runs the units that come before the lighting of metal and roughness, or the `late` ones.
    fn combine(&self, lit: Vec4, texel: impl Fn(&TextureUnit) -> Vec4, late: bool) -> Vec4 {
        let units = self.all.iter().filter(|unit| self.pass.is_late(unit) == late);
        units.fold(lit, |current, unit| {
            let sources = [current, texel(unit), lit];
            combine(unit.colour, sources).with_w(combine(unit.alpha, sources).w)
        })
    }

    fn at(&self, uv: Vec2, lit: Vec4, late: bool) -> Vec4 {
        self.combine(
            lit,
            |unit| unit.image(0.0).map_or(Vec4::ONE, |texture| texel(texture, uv)),
            late,
        )
    }

    /// What white light adds to a texel, or all of it if it is unlit.
    fn colour(&self, uv: Vec2, takes_light: bool) -> Vec4 {
        let mut colour = match self.pass.metal_roughness {
            _ if !self.pass.lighting || !takes_light => self.at(uv, self.diffuse, false),
            Some(_) => self.diffuse * self.at(uv, Vec4::ONE, false),
            None => {
                self.at(uv, self.diffuse, false)
                    - self.at(uv, self.diffuse * Vec4::W, false).with_w(0.0)
            }
        };
        // glTF has no additive blending. Making dark texels clear comes closest.
        if self.adds_light() {
            colour.w *= (colour + self.glow(uv)).truncate().max_element().min(1.0);
        }
        colour
    }

    /// What shows of a texel in the dark.
    fn glow(&self, uv: Vec2) -> Vec4 {
        match self.pass.metal_roughness {
            _ if !self.pass.lighting => Vec4::ZERO,
            Some(_) => {
                self.at(uv, self.pass.emissive * self.diffuse * self.at(uv, Vec4::ONE, false), true)
            }
            None => self.at(uv, self.pass.emissive.with_w(self.diffuse.w), false),
        }
    }

    /// As large as the largest texture, or one texel without any.
    fn picture(&self, colour: impl Fn(Vec2) -> Vec4) -> RgbaImage {
        let sizes =
            self.all.iter().filter_map(|unit| unit.image(0.0)).map(|it| (it.width(), it.height()));
        let (width, height) = sizes.max_by_key(|(width, height)| width * height).unwrap_or((1, 1));
        generate([width, height], &|u, v| {
            (colour(Vec2::new(u, v)) * 255.0 + 0.5).to_array().map(|level| level as u8)
        })
    }

    /// Moves into the factor what is the same all over `picture`.
    fn layer(&self, mut picture: RgbaImage) -> Layer {
        let texels = picture.as_chunks_mut::<4>().0;
        let first = texels[0];
        let mut factor = Vec4::from_array(first.map(f32::from)) / 255.0;
        if self.main.is_none() || texels.iter().all(|texel| *texel == [0, 0, 0, u8::MAX]) {
            return Layer { factor, picture: Picture::None };
        }
        if texels.iter().all(|texel| texel[3] == first[3]) {
            texels.iter_mut().for_each(|texel| texel[3] = u8::MAX);
        } else {
            factor.w = 1.0;
        }
        let is_main = self
            .main
            .and_then(|main| main.image(0.0))
            .is_some_and(|it| it.texels() == &picture.as_raw()[..]);
        Layer {
            factor: Vec4::ONE.with_w(factor.w),
            picture: if is_main { Picture::Main } else { Picture::New(picture) },
        }
    }
}

fn texel(texture: &TextureData, uv: Vec2) -> Vec4 {
    let at = |share: f32, size: u32| ((share * size as f32) as usize).min(size as usize - 1);
    let index = at(uv.y, texture.height()) * texture.width() as usize + at(uv.x, texture.width());
    Vec4::from_array(texture.texels().as_chunks().0[index].map(f32::from)) / 255.0
}

fn combine(Combine { op, sources }: Combine, [current, texel, lit]: [Vec4; 3]) -> Vec4 {
    let [first, second] = sources.map(|source| match without_player(source, None) {
        Operand::Current => current,
        Operand::Texture => texel,
        Operand::Manual(value) => value,
        Operand::Specular => Vec4::ZERO,
        Operand::Diffuse | Operand::PlayerColour => lit,
    });
    let result = match op {
        CombineOp::Source1 => first,
        CombineOp::Source2 => second,
        CombineOp::Modulate => first * second,
        CombineOp::ModulateX2 => first * second * 2.0,
        CombineOp::ModulateX4 => first * second * 4.0,
        CombineOp::Add => first + second,
        CombineOp::AddSigned => first + second - 0.5,
        CombineOp::AddSmooth => first + second - first * second,
        CombineOp::Subtract => first - second,
        CombineOp::BlendDiffuseAlpha => second.lerp(first, lit.w),
        CombineOp::BlendDiffuseColour => second + (first - second) * lit,
        CombineOp::BlendTextureAlpha => second.lerp(first, texel.w),
        CombineOp::BlendCurrentAlpha => second.lerp(first, current.w),
        CombineOp::BlendManual(share) => second.lerp(first, share),
        CombineOp::DotProduct => {
            Vec4::splat(4.0 * (first - 0.5).truncate().dot((second - 0.5).truncate()))
        }
    };
    result.clamp(Vec4::ZERO, Vec4::ONE)
}
