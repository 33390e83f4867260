//! Texture units, and how they combine.

use std::sync::Arc;

use glam::{Mat3, Vec4};

use super::{UvMotion, Verbatim};
use crate::TextureData;

/// A step in working out a pass's colour, usually with a texture.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureUnit {
    /// May be empty.
    pub name: String,
    /// What it samples.
    pub texture: TextureSource,
    /// The picture of each frame; `None` where it is missing. Empty until the textures are loaded.
    pub images: Vec<Option<Arc<TextureData>>>,
    /// Which of a geometry's UV sets it uses.
    pub uv_set: usize,
    /// What lies outside the texture, along u and along v.
    pub address: [Address; 2],
    /// For [`Address::Border`].
    pub border_colour: Vec4,
    /// If not, texels show as squares.
    pub filtered: bool,
    /// Coordinates made from the view, in place of UVs.
    pub env_map: Option<EnvMap>,
    /// How red, green and blue are worked out.
    pub colour: Combine,
    /// How alpha is worked out, from the alpha of its sources.
    pub alpha: Combine,
    /// The name under which a submesh can swap its texture, if not its `name`.
    pub alias: Option<String>,
    /// Whether the texture is declared as one of one or three dimensions, or as a cube map.
    pub is_lookup: bool,
    /// How its coordinates are scaled, scrolled and turned.
    pub motion: UvMotion,
    /// What else its file says.
    pub verbatim: Verbatim,
}

/// The picture of a texture unit.
#[derive(Clone, Debug, PartialEq)]
pub enum TextureSource {
    /// The unit only combines colours.
    None,
    /// One file, which may be a cube map.
    File(String),
    /// Files shown one after the other.
    Frames {
        /// In order.
        names: Vec<String>,
        /// How long all of them take; at 0 the first stays.
        seconds: f32,
    },
    /// The faces of a cube map: +X, -X, +Y, -Y, +Z, -Z.
    CubeFaces([String; 6]),
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Address {
    Wrap,
    Clamp,
    Mirror,
    Border,
}

/// How an environment map is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum EnvMap {
    Spherical,
    Planar,
    CubicReflection,
    CubicNormal,
}

/// An operation on two colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combine {
    /// What is done.
    pub op: CombineOp,
    /// With what.
    pub sources: [Operand; 2],
}

/// A colour that a texture unit can use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// What the unit before gave; for the first, the lit colour.
    Current,
    /// The unit's texel.
    Texture,
    /// The lit colour.
    Diffuse,
    /// The highlight.
    Specular,
    /// The team's colour.
    PlayerColour,
    /// A constant.
    Manual(Vec4),
}

/// How two operands are combined. The blends give `first * share + second * (1 - share)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum CombineOp {
    Source1,
    Source2,
    Modulate,
    ModulateX2,
    ModulateX4,
    Add,
    AddSigned,
    AddSmooth,
    Subtract,
    BlendDiffuseAlpha,
    BlendTextureAlpha,
    BlendCurrentAlpha,
    BlendManual(f32),
    DotProduct,
    BlendDiffuseColour,
}

impl Default for Combine {
    fn default() -> Self {
        Self { op: CombineOp::Modulate, sources: [Operand::Texture, Operand::Current] }
    }
}

impl Default for TextureUnit {
    fn default() -> Self {
        Self {
            name: String::new(),
            texture: TextureSource::None,
            images: Vec::new(),
            uv_set: 0,
            address: [Address::Wrap; 2],
            border_colour: Vec4::W,
            filtered: true,
            env_map: None,
            colour: Combine::default(),
            alpha: Combine::default(),
            alias: None,
            is_lookup: false,
            motion: UvMotion::default(),
            verbatim: Verbatim::default(),
        }
    }
}

impl TextureUnit {
    /// What happens to a coordinate `(u, v, 1)` after so many `seconds`: scaling, scrolling and
    /// turning.
    pub fn uv_matrix(&self, seconds: f32) -> Mat3 {
        self.motion.matrix(seconds)
    }

    /// Whether it changes with time: by scrolling, turning, a wave or its frames.
    pub fn is_animated(&self) -> bool {
        self.motion.is_animated() || self.frame_count() > 1
    }

    /// How many pictures it shows in turn; 1 unless it is animated.
    pub fn frame_count(&self) -> usize {
        match &self.texture {
            TextureSource::Frames { names, .. } => names.len().max(1),
            _ => 1,
        }
    }

    /// Which of them shows after so many `seconds`.
    pub fn frame(&self, seconds: f32) -> usize {
        match self.texture {
            TextureSource::Frames { seconds: period, .. } if period > 0.0 => {
                ((seconds / period).rem_euclid(1.0) * self.frame_count() as f32) as usize
                    % self.frame_count()
            }
            _ => 0,
        }
    }

    /// The picture that shows after so many `seconds`, if it is loaded.
    pub fn image(&self, seconds: f32) -> Option<&Arc<TextureData>> {
        self.images.get(self.frame(seconds))?.as_ref()
    }

    /// Makes it show one picture that is already loaded.
    pub fn set_image(&mut self, image: &Arc<TextureData>) {
        self.texture = TextureSource::File(image.path().to_string_lossy().into_owned());
        self.images = vec![Some(image.clone())];
    }

    /// A unit that multiplies by one texture.
    pub fn of_file(name: &str) -> Self {
        Self { texture: TextureSource::File(name.into()), ..Self::default() }
    }
}

impl TextureSource {
    /// Every file that it names.
    pub fn names(&self) -> &[String] {
        match self {
            Self::None => &[],
            Self::File(name) => std::slice::from_ref(name),
            Self::Frames { names, .. } => names,
            Self::CubeFaces(names) => names,
        }
    }
}
