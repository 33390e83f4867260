//! One drawing of a submesh: its colours, blending and depth rules.

use std::sync::Arc;

use glam::Vec4;

use super::{CombineOp, TextureSource, TextureUnit, Verbatim};
use crate::TextureData;

/// One drawing of a submesh. Colours are sRGB, not linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    /// May be empty.
    pub name: String,
    /// How it reflects ambient light.
    pub ambient: Vec4,
    /// How it reflects direct light; alpha is its opacity.
    pub diffuse: Vec4,
    /// The colour of highlights.
    pub specular: Vec4,
    /// Its own light.
    pub emissive: Vec4,
    /// The exponent of highlights.
    pub shininess: f32,
    /// If it is lit by these, and not by `specular` and `shininess`.
    pub metal_roughness: Option<MetalRoughness>,
    /// Which of the four colours come from the vertices instead.
    pub vertex_colour: VertexColour,
    /// If not, the colour before the texture units is the vertex colour, or white.
    pub lighting: bool,
    /// The factors of the new colour and of the one already there.
    pub blend: (BlendFactor, BlendFactor),
    /// How the two are joined. It has no effect on [`Pass::OPAQUE`].
    pub blend_op: BlendOp,
    /// Whether its depth is compared with what is there.
    pub depth_check: bool,
    /// If so, it shows where its own depth compares in this way.
    pub depth_compare: Compare,
    /// What is drawn of each triangle.
    pub polygon_mode: PolygonMode,
    /// Whether it hides what is behind it.
    pub depth_write: bool,
    /// Whether it is seen at all.
    pub colour_write: bool,
    /// Moves it towards the camera, in the depth buffer's smallest steps.
    pub depth_bias: f32,
    /// Which faces are left out.
    pub cull: Cull,
    /// A fragment is kept if its alpha compares so with this value, from 0 to 1.
    pub alpha_rejection: Option<(Compare, f32)>,
    /// Whether alpha thins out the samples of an antialiased pixel.
    pub alpha_to_coverage: bool,
    /// Combined in order.
    pub units: Vec<TextureUnit>,
    /// In tangent space. It is not among `units`.
    pub normal_map: Option<TextureUnit>,
    /// Whether the normal map's alpha is the strength of highlights and reflections.
    pub specular_from_map: bool,
    /// Red times alpha says how far a texel turns into the team's colour.
    pub tint_map: Option<Arc<TextureData>>,
    /// A cube map or a sphere map, which is reflected in place of any that the `units` have.
    pub environment_map: Option<Arc<TextureData>>,
    /// What else its file says.
    pub verbatim: Verbatim,
}

/// A physically based surface, as glTF and Blender describe it.
#[derive(Clone, Debug, PartialEq)]
pub struct MetalRoughness {
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metalness: f32,
    /// Its green replaces the roughness, and its blue the metalness.
    pub map: Option<TextureUnit>,
    /// Whether units that add their texture do so after the lighting, and therefore glow.
    pub adds_late: bool,
}

/// How the new colour and the one already there are joined, after each has had its factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendOp {
    /// Their sum.
    Add,
    /// The new one less the old one.
    Subtract,
    /// The old one less the new one.
    ReverseSubtract,
    /// The lesser, without the factors.
    Min,
    /// The greater, without the factors.
    Max,
}

/// What is drawn of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PolygonMode {
    /// Its face.
    Solid,
    /// Its edges.
    Wireframe,
    /// Its corners.
    Points,
}

/// Which of a pass's colours follow the vertex colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are named after those of the pass")]
pub struct VertexColour {
    pub ambient: bool,
    pub diffuse: bool,
    pub specular: bool,
    pub emissive: bool,
}

/// What a colour is multiplied by when two are blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum BlendFactor {
    One,
    Zero,
    DestColour,
    SourceColour,
    OneMinusDestColour,
    OneMinusSourceColour,
    DestAlpha,
    SourceAlpha,
    OneMinusDestAlpha,
    OneMinusSourceAlpha,
}

/// Which faces are not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cull {
    /// Both sides show.
    None,
    /// Those whose corners run clockwise.
    Back,
    /// Those whose corners run counter-clockwise.
    Front,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Compare {
    Never,
    Less,
    LessEqual,
    Equal,
    NotEqual,
    GreaterEqual,
    Greater,
    Always,
}

impl Compare {
    /// Whether `value` compares so with `reference`.
    pub fn holds(self, value: f32, reference: f32) -> bool {
        match self {
            Self::Never => false,
            Self::Less => value < reference,
            Self::LessEqual => value <= reference,
            Self::Equal => value == reference,
            Self::NotEqual => value != reference,
            Self::GreaterEqual => value >= reference,
            Self::Greater => value > reference,
            Self::Always => true,
        }
    }
}

impl Default for Pass {
    fn default() -> Self {
        Self {
            name: String::new(),
            metal_roughness: None,
            blend_op: BlendOp::Add,
            depth_compare: Compare::LessEqual,
            polygon_mode: PolygonMode::Solid,
            verbatim: Verbatim::default(),
            ambient: Vec4::ONE,
            diffuse: Vec4::ONE,
            specular: Vec4::ZERO,
            emissive: Vec4::ZERO,
            shininess: 0.0,
            vertex_colour: VertexColour::default(),
            lighting: true,
            blend: Self::OPAQUE,
            depth_check: true,
            depth_write: true,
            colour_write: true,
            depth_bias: 0.0,
            cull: Cull::Back,
            alpha_rejection: None,
            alpha_to_coverage: false,
            units: Vec::new(),
            normal_map: None,
            specular_from_map: false,
            tint_map: None,
            environment_map: None,
        }
    }
}

impl Pass {
    /// The blend that replaces what is there.
    pub const OPAQUE: (BlendFactor, BlendFactor) = (BlendFactor::One, BlendFactor::Zero);

    /// The blend in which alpha is opacity.
    pub const ALPHA_BLEND: (BlendFactor, BlendFactor) =
        (BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha);

    /// Whether what is behind it shows through.
    pub fn is_transparent(&self) -> bool {
        use BlendFactor::{DestAlpha, DestColour, OneMinusDestAlpha, OneMinusDestColour, Zero};
        self.blend.1 != Zero
            || matches!(
                self.blend.0,
                DestColour | OneMinusDestColour | DestAlpha | OneMinusDestAlpha
            )
    }

    /// Its `units`, then its normal map and its map of metal and roughness.
    pub fn all_units(&self) -> impl Iterator<Item = &TextureUnit> {
        let metal = self.metal_roughness.iter().flat_map(|surface| &surface.map);
        self.units.iter().chain(&self.normal_map).chain(metal)
    }

    /// The same, for changing them.
    pub fn all_units_mut(&mut self) -> impl Iterator<Item = &mut TextureUnit> {
        let metal = self.metal_roughness.iter_mut().flat_map(|surface| &mut surface.map);
        self.units.iter_mut().chain(&mut self.normal_map).chain(metal)
    }

    /// Whether `unit` comes after the lighting of metal and roughness.
    pub fn is_late(&self, unit: &TextureUnit) -> bool {
        let adds_late = self.metal_roughness.as_ref().is_some_and(|surface| surface.adds_late);
        adds_late && self.lighting && unit.colour.op == CombineOp::Add
    }

    /// The share of its colour that an `environment_map` takes.
    pub fn reflectance(&self) -> f32 {
        let strength = match &self.metal_roughness {
            Some(surface) => 1.0 - surface.roughness,
            None => self.specular.truncate().max_element(),
        };
        // On a matt material the map is still meant to show.
        0.6 * if strength > 0.0 { strength.min(1.0) } else { 0.5 }
    }

    /// The unit that gives the surface its colour, rather than a reflection or a team's tint.
    pub fn main_unit(&self) -> Option<&TextureUnit> {
        let textured = self.units.iter().filter(|unit| unit.texture != TextureSource::None);
        textured.min_by_key(|unit| {
            (unit.env_map.is_some(), unit.colour.sources.contains(&super::Operand::PlayerColour))
        })
    }
}
