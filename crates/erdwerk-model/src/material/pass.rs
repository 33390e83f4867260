//! One drawing of a submesh: its colours, blending and depth rules.

use std::sync::Arc;

use glam::Vec4;

use super::{TextureSource, TextureUnit};
use crate::TextureData;

/// One drawing of a submesh. Colours are sRGB, not linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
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
    /// Which of the four colours come from the vertices instead.
    pub vertex_colour: VertexColour,
    /// If not, the colour before the texture units is the vertex colour, or white.
    pub lighting: bool,
    /// The factors of the new colour and of the one already there.
    pub blend: (BlendFactor, BlendFactor),
    /// Whether nearer things hide it.
    pub depth_check: bool,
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

impl Default for Pass {
    fn default() -> Self {
        Self {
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

    /// The unit that gives the surface its colour, rather than a reflection or a team's tint.
    pub fn main_unit(&self) -> Option<&TextureUnit> {
        let textured = self.units.iter().filter(|unit| unit.texture != TextureSource::None);
        textured.min_by_key(|unit| {
            (unit.env_map.is_some(), unit.colour.sources.contains(&super::Operand::PlayerColour))
        })
    }
}
