//! One drawing of a submesh: its colours, blending and depth rules.

use glam::Vec4;

use super::{MAX_LAYERS, TextureSource, TextureUnit};
use crate::script::{Args, Node, Notes};

/// One drawing of a submesh. Colours are as written in the script, not linear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
    /// In tangent space, from `rtshader_system` or a material with its own shaders. It is not among
    /// `units`.
    pub normal_map: Option<TextureUnit>,
}

/// Which of a pass's colours follow the vertex colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the fields are named after those of the pass")]
#[non_exhaustive]
pub struct VertexColour {
    pub ambient: bool,
    pub diffuse: bool,
    pub specular: bool,
    pub emissive: bool,
}

/// What a colour is multiplied by when two are blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are Ogre's")]
#[expect(clippy::exhaustive_enums, reason = "the fixed-function pipeline has no others")]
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
#[expect(clippy::exhaustive_enums, reason = "a face has two sides")]
pub enum Cull {
    /// Both sides show.
    None,
    /// Ogre's `clockwise`.
    Back,
    /// Ogre's `anticlockwise`.
    Front,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
#[expect(clippy::exhaustive_enums, reason = "there are eight comparisons")]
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

const BLENDS: [(&str, (BlendFactor, BlendFactor)); 5] = [
    ("replace", Pass::OPAQUE),
    ("alpha_blend", Pass::ALPHA_BLEND),
    ("add", (BlendFactor::One, BlendFactor::One)),
    ("modulate", (BlendFactor::DestColour, BlendFactor::Zero)),
    ("colour_blend", (BlendFactor::SourceColour, BlendFactor::OneMinusSourceColour)),
];

pub(super) const FACTORS: [(&str, BlendFactor); 10] = [
    ("one", BlendFactor::One),
    ("zero", BlendFactor::Zero),
    ("dest_colour", BlendFactor::DestColour),
    ("src_colour", BlendFactor::SourceColour),
    ("one_minus_dest_colour", BlendFactor::OneMinusDestColour),
    ("one_minus_src_colour", BlendFactor::OneMinusSourceColour),
    ("dest_alpha", BlendFactor::DestAlpha),
    ("src_alpha", BlendFactor::SourceAlpha),
    ("one_minus_dest_alpha", BlendFactor::OneMinusDestAlpha),
    ("one_minus_src_alpha", BlendFactor::OneMinusSourceAlpha),
];

pub(super) const CULLS: [(&str, Cull); 4] = [
    ("none", Cull::None),
    ("clockwise", Cull::Back),
    ("anticlockwise", Cull::Front),
    ("counterclockwise", Cull::Front),
];

pub(super) const COMPARISONS: [(&str, Compare); 8] = [
    ("always_fail", Compare::Never),
    ("less", Compare::Less),
    ("less_equal", Compare::LessEqual),
    ("equal", Compare::Equal),
    ("not_equal", Compare::NotEqual),
    ("greater_equal", Compare::GreaterEqual),
    ("greater", Compare::Greater),
    ("always_pass", Compare::Always),
];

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
            (unit.env_map.is_some(), unit.colour.sources.contains(&super::Source::PlayerColour))
        })
    }

    pub(super) fn read(block: &Node, notes: &mut Notes) -> Self {
        let mut pass = Self::default();
        notes.read_properties(block, |keyword, args| pass.set(keyword, args));
        notes.limit(block, block.blocks("texture_unit").count(), MAX_LAYERS, "texture units");
        for unit in block.blocks("texture_unit") {
            // Before Ogre 1.0 this stood in the texture unit.
            for line in unit.properties().filter(|line| line.keyword == "alpha_rejection") {
                pass.set(&line.keyword, Args(&line.args));
            }
            let is_normal_map =
                unit.blocks("rtshader_system").any(|stage| stage.property("normal_map").is_some());
            match TextureUnit::read(unit, notes) {
                Some(unit) if is_normal_map => pass.normal_map = Some(unit),
                other => pass.units.extend(other),
            }
        }
        let stages = block.blocks("rtshader_system").flat_map(Node::properties);
        for stage in
            stages.filter(|stage| stage.keyword == "lighting_stage" && stage.name() == "normal_map")
        {
            if stage.args.get(2).is_none_or(|space| space != "object_space") {
                pass.normal_map = stage.args.get(1).map(|name| TextureUnit::of_file(name));
            }
        }
        pass
    }

    /// `None` if the values do not fit the keyword. Unknown keywords are skipped.
    pub(super) fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        let from_vertex = args.word() == Some("vertexcolour");
        let colour = || Some((if from_vertex { Vec4::ONE } else { args.colour()? }, from_vertex));
        match keyword {
            "ambient" => (self.ambient, self.vertex_colour.ambient) = colour()?,
            "diffuse" => (self.diffuse, self.vertex_colour.diffuse) = colour()?,
            "emissive" | "self_illumination" => {
                (self.emissive, self.vertex_colour.emissive) = colour()?
            }
            "specular" => {
                (self.specular, self.vertex_colour.specular) = colour()?;
                // The last of four or five numbers is the shininess.
                if from_vertex || args.len() > 3 {
                    self.shininess = args.from(args.len().min(5) - 1).number().unwrap_or(0.0);
                }
                if args.len() == 4 {
                    self.specular.w = 1.0;
                }
            }
            "lighting" => self.lighting = args.flag()?,
            "scene_blend" | "separate_scene_blend" => {
                self.blend = args
                    .choice(&BLENDS)
                    .or_else(|| args.choice(&FACTORS).zip(args.from(1).choice(&FACTORS)))?;
            }
            "depth_check" => self.depth_check = args.flag()?,
            "depth_write" => self.depth_write = args.flag()?,
            "colour_write" => self.colour_write = args.flag()?,
            "depth_bias" => self.depth_bias = args.number()?,
            "cull_hardware" | "cull_mode" => self.cull = args.choice(&CULLS)?,
            "alpha_rejection" => {
                let (compare, value) =
                    (args.choice(&COMPARISONS)?, args.from(1).number().unwrap_or(0.0));
                self.alpha_rejection =
                    (compare != Compare::Always).then_some((compare, value / 255.0));
            }
            "alpha_to_coverage" => self.alpha_to_coverage = args.flag()?,
            _ => {}
        }
        Some(())
    }
}
