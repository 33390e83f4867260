//! Translates one pass of a material for `material.wgsl`: constants, uniforms and textures.

use super::device::Gpu;
use super::textures::{Sampling, Textures};
use crate::assets::MAX_UNITS;
use bytemuck::{Pod, Zeroable};
use erdwerk_model::{
    Address, BlendFactor, Combine, CombineOp, Compare, EnvMap, Operand, Pass, TextureUnit,
};
use glam::{BVec4, Mat3, Vec4};

use wgpu::BindingResource;

/// The units, and the maps for normals, tint, environment, and metal and roughness.
pub(crate) const TEXTURE_SLOTS: usize = MAX_UNITS + 4;

/// The pipeline constants of `material.wgsl`. Each combination is compiled once.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features {
    unit_count: usize,
    units: [u32; MAX_UNITS],
    lit: bool,
    tests_alpha: bool,
    normal_map: bool,
    /// Whether it is lit so, and if so whether it has a map for that.
    metal_roughness: Option<bool>,
    tint_map: bool,
    environment_map: Option<Coordinates>,
}

/// As the constants in `combiner.wgsl`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Coordinates {
    FirstUvSet,
    SecondUvSet,
    SphereByNormal,
    SphereByReflection,
    PanoramaByNormal,
    PanoramaByReflection,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct UnitUniform {
    to_u: Vec4,
    to_v: Vec4,
    manual: [Vec4; 2],
    border: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MaterialUniform {
    ambient: Vec4,
    diffuse: Vec4,
    specular: Vec4,
    emissive: Vec4,
    from_vertex: Vec4,
    alpha_test: Vec4,
    neutral: Vec4,
    normal_to_u: Vec4,
    normal_to_v: Vec4,
    specular_from_map: f32,
    reflectance: f32,
    padding: [f32; 2],
    units: [UnitUniform; MAX_UNITS],
}

impl Features {
    pub(crate) fn of(pass: &Pass) -> Self {
        let mut units = [0; MAX_UNITS];
        for (code, unit) in units.iter_mut().zip(&pass.units) {
            *code = unit_code(unit, unit.image(0.0).is_some_and(|it| it.is_cube()));
            *code |= u32::from(pass.is_late(unit)) << 25;
        }
        let environment_map = pass.environment_map.as_ref().map(|map| match map.is_cube() {
            true => Coordinates::PanoramaByReflection,
            false => Coordinates::SphereByNormal,
        });
        let is_loaded =
            |map: &Option<TextureUnit>| map.as_ref().is_some_and(|unit| unit.image(0.0).is_some());
        Self {
            unit_count: pass.units.len().min(MAX_UNITS),
            units,
            lit: pass.lighting,
            tests_alpha: pass.alpha_rejection.is_some(),
            normal_map: is_loaded(&pass.normal_map),
            metal_roughness: pass.metal_roughness.as_ref().map(|surface| is_loaded(&surface.map)),
            tint_map: pass.tint_map.is_some(),
            environment_map,
        }
    }

    pub(crate) fn constants(&self) -> [(&'static str, f64); 13] {
        [
            ("UNIT_COUNT", self.unit_count as f64),
            ("UNIT_0", self.units[0].into()),
            ("UNIT_1", self.units[1].into()),
            ("UNIT_2", self.units[2].into()),
            ("UNIT_3", self.units[3].into()),
            ("LIT", self.lit.into()),
            ("TESTS_ALPHA", self.tests_alpha.into()),
            ("HAS_NORMAL_MAP", self.normal_map.into()),
            ("METAL_ROUGHNESS", self.metal_roughness.is_some().into()),
            ("HAS_METAL_MAP", (self.metal_roughness == Some(true)).into()),
            ("HAS_TINT_MAP", self.tint_map.into()),
            ("HAS_ENVIRONMENT_MAP", self.environment_map.is_some().into()),
            ("ENVIRONMENT_COORDINATES", self.environment_map.map_or(0, |mode| mode as u8).into()),
        ]
    }
}

/// The pass's uniforms and textures as they are at `time`.
pub(crate) fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    textures: &mut Textures,
    pass: &Pass,
    time: f32,
) -> wgpu::BindGroup {
    let slot = |unit: Option<&TextureUnit>| {
        unit.map_or((None, Sampling::WRAPPED), |unit| {
            (unit.image(time).cloned(), Sampling::of(unit))
        })
    };
    let units = (0..MAX_UNITS).map(|at| slot(pass.units.get(at)));
    let maps = [
        slot(pass.normal_map.as_ref()),
        (pass.tint_map.clone(), Sampling::WRAPPED),
        (pass.environment_map.clone(), Sampling::CLAMPED),
        slot(pass.metal_roughness.as_ref().and_then(|surface| surface.map.as_ref())),
    ];
    let uniform = gpu.buffer(wgpu::BufferUsages::UNIFORM, &[material_uniform(pass, time)]);
    let slots: Vec<_> = units
        .chain(maps)
        .map(|(texture, sampling)| {
            let is_cube = texture.as_ref().is_some_and(|texture| texture.is_cube());
            let sampling = if is_cube { Sampling::PANORAMA } else { sampling };
            (textures.view(texture.as_ref()), textures.sampler(sampling))
        })
        .collect();
    let slots = slots.iter().flat_map(|(view, sampler)| {
        [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
    });
    gpu.bind(layout, std::iter::once(uniform.as_entire_binding()).chain(slots))
}

fn material_uniform(pass: &Pass, time: f32) -> MaterialUniform {
    let mut units = [UnitUniform::default(); MAX_UNITS];
    for (uniform, unit) in units.iter_mut().zip(&pass.units) {
        *uniform = unit_uniform(unit, time);
    }
    let normal_unit = pass.normal_map.as_ref();
    let normal_matrix = normal_unit.map_or(Mat3::IDENTITY, |unit| unit.uv_matrix(time));
    let normal_uses_second_set = normal_unit.is_some_and(|unit| unit.uv_set > 0);
    // Ogre's default shininess of 0 would spread a highlight over the whole lit side.
    let shininess = if pass.shininess < 1.0 { 32.0 } else { pass.shininess };
    let tracked = &pass.vertex_colour;
    MaterialUniform {
        ambient: pass.ambient,
        diffuse: pass.diffuse,
        specular: match &pass.metal_roughness {
            Some(surface) => Vec4::new(surface.roughness, surface.metalness, 0.0, 0.0),
            None => pass.specular.with_w(shininess),
        },
        emissive: pass.emissive,
        from_vertex: BVec4::new(
            tracked.ambient,
            tracked.diffuse,
            tracked.specular,
            tracked.emissive,
        )
        .into(),
        alpha_test: alpha_test(pass),
        neutral: match pass.blend {
            (BlendFactor::SourceAlpha, _) | (BlendFactor::One, BlendFactor::Zero) => Vec4::ZERO,
            (BlendFactor::DestColour, _) | (_, BlendFactor::SourceColour) => Vec4::ONE,
            _ => Vec4::W,
        },
        normal_to_u: normal_matrix.row(0).extend(normal_uses_second_set.into()),
        normal_to_v: normal_matrix.row(1).extend(0.0),
        specular_from_map: pass.specular_from_map.into(),
        reflectance: pass.reflectance(),
        padding: [0.0; 2],
        units,
    }
}

fn alpha_test(pass: &Pass) -> Vec4 {
    let (compare, threshold) = pass.alpha_rejection.unwrap_or((Compare::Always, 0.0));
    let [below, at, above] = [-1.0, 0.0, 1.0].map(|side| compare.holds(side, 0.0).into());
    Vec4::new(below, at, above, (threshold * 255.0).round())
}

fn unit_uniform(unit: &TextureUnit, time: f32) -> UnitUniform {
    let factor = |combine: &Combine| match combine.op {
        CombineOp::BlendManual(factor) => factor,
        _ => 0.0,
    };
    let manual = |combine: &Combine, side: usize| match combine.sources[side] {
        Operand::Manual(value) => value,
        _ => Vec4::ONE,
    };
    let matrix = unit.uv_matrix(time);
    UnitUniform {
        to_u: matrix.row(0).extend(factor(&unit.colour)),
        to_v: matrix.row(1).extend(factor(&unit.alpha)),
        manual: [0, 1].map(|side| manual(&unit.colour, side).with_w(manual(&unit.alpha, side).w)),
        border: unit.border_colour,
    }
}

/// Packs a unit as `apply_unit` in `combiner.wgsl` unpacks it.
fn unit_code(unit: &TextureUnit, is_cube: bool) -> u32 {
    let coordinates = match (unit.env_map, is_cube) {
        (None | Some(EnvMap::CubicNormal), true) => Coordinates::PanoramaByNormal,
        (Some(_), true) => Coordinates::PanoramaByReflection,
        (Some(EnvMap::Spherical | EnvMap::CubicNormal), false) => Coordinates::SphereByNormal,
        (Some(_), false) => Coordinates::SphereByReflection,
        (None, false) if unit.uv_set == 0 => Coordinates::FirstUvSet,
        (None, false) => Coordinates::SecondUvSet,
    };
    let [border_u, border_v] = unit.address.map(|mode| u32::from(mode == Address::Border));
    combine_code(&unit.colour)
        | combine_code(&unit.alpha) << 10
        | (coordinates as u32) << 20
        | border_u << 23
        | border_v << 24
}

fn combine_code(combine: &Combine) -> u32 {
    let operation = match combine.op {
        CombineOp::Source1 => 0,
        CombineOp::Source2 => 1,
        CombineOp::Modulate => 2,
        CombineOp::ModulateX2 => 3,
        CombineOp::ModulateX4 => 4,
        CombineOp::Add => 5,
        CombineOp::AddSigned => 6,
        CombineOp::AddSmooth => 7,
        CombineOp::Subtract => 8,
        CombineOp::BlendDiffuseAlpha => 9,
        CombineOp::BlendTextureAlpha => 10,
        CombineOp::BlendCurrentAlpha => 11,
        CombineOp::BlendManual(_) => 12,
        CombineOp::DotProduct => 13,
        CombineOp::BlendDiffuseColour => 14,
    };
    let [first, second] = combine.sources.each_ref().map(|source| match source {
        Operand::Texture => 1,
        Operand::Diffuse => 2,
        Operand::Specular => 3,
        Operand::PlayerColour => 4,
        Operand::Manual(_) => 5,
        _ => 0, // the current colour
    });
    operation | first << 4 | second << 7
}
