//! Texture units, and how they combine.

use glam::{Mat3, Vec4};

use super::motion::Motion;
use crate::script::{Args, Node, Notes};

const MAX_FRAMES: usize = 1024;

/// A step in working out a pass's colour, usually with a texture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureUnit {
    /// May be empty.
    pub name: String,
    /// What it samples.
    pub texture: TextureSource,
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
    pub(super) alias: Option<String>,
    /// Whether the texture is declared as one that is not looked up by two coordinates.
    pub(super) is_lookup: bool,
    pub(super) motion: Motion,
}

/// The picture of a texture unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
#[allow(missing_docs, reason = "the names are Ogre's")]
#[expect(clippy::exhaustive_enums, reason = "the fixed-function pipeline has no others")]
pub enum Address {
    Wrap,
    Clamp,
    Mirror,
    Border,
}

/// How an environment map is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are Ogre's")]
#[expect(clippy::exhaustive_enums, reason = "the fixed-function pipeline has no others")]
pub enum EnvMap {
    Spherical,
    Planar,
    CubicReflection,
    CubicNormal,
}

/// An operation on two colours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "an operation and its operands")]
pub struct Combine {
    /// What is done.
    pub op: CombineOp,
    /// With what.
    pub sources: [Source; 2],
}

/// A colour that a texture unit can use.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// What the unit before gave; for the first, the lit colour.
    Current,
    /// The unit's texel.
    Texture,
    /// The lit colour.
    Diffuse,
    /// The highlight.
    Specular,
    /// OpenClonk's addition: the team's colour.
    PlayerColour,
    /// A constant.
    Manual(Vec4),
}

/// Ogre's `colour_op_ex` operations. The blends give `first * share + second * (1 - share)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names are Ogre's")]
#[expect(clippy::exhaustive_enums, reason = "the fixed-function pipeline has no others")]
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

pub(super) const ADDRESSES: [(&str, Address); 4] = [
    ("wrap", Address::Wrap),
    ("clamp", Address::Clamp),
    ("mirror", Address::Mirror),
    ("border", Address::Border),
];

pub(super) const ENV_MAPS: [(&str, Option<EnvMap>); 5] = [
    ("off", None),
    ("spherical", Some(EnvMap::Spherical)),
    ("planar", Some(EnvMap::Planar)),
    ("cubic_reflection", Some(EnvMap::CubicReflection)),
    ("cubic_normal", Some(EnvMap::CubicNormal)),
];

const SIMPLE_OPS: [(&str, CombineOp); 4] = [
    ("replace", CombineOp::Source1),
    ("add", CombineOp::Add),
    ("modulate", CombineOp::Modulate),
    ("alpha_blend", CombineOp::BlendTextureAlpha),
];

pub(super) const OPS: [(&str, CombineOp); 15] = [
    ("source1", CombineOp::Source1),
    ("source2", CombineOp::Source2),
    ("modulate", CombineOp::Modulate),
    ("modulate_x2", CombineOp::ModulateX2),
    ("modulate_x4", CombineOp::ModulateX4),
    ("add", CombineOp::Add),
    ("add_signed", CombineOp::AddSigned),
    ("add_smooth", CombineOp::AddSmooth),
    ("subtract", CombineOp::Subtract),
    ("blend_diffuse_alpha", CombineOp::BlendDiffuseAlpha),
    ("blend_texture_alpha", CombineOp::BlendTextureAlpha),
    ("blend_current_alpha", CombineOp::BlendCurrentAlpha),
    ("blend_manual", CombineOp::BlendManual(0.0)),
    ("dotproduct", CombineOp::DotProduct),
    ("blend_diffuse_colour", CombineOp::BlendDiffuseColour),
];

pub(super) const SOURCES: [(&str, Source); 7] = [
    ("src_current", Source::Current),
    ("src_texture", Source::Texture),
    ("src_diffuse", Source::Diffuse),
    ("src_specular", Source::Specular),
    ("src_player_colour", Source::PlayerColour),
    ("src_player_color", Source::PlayerColour),
    ("src_manual", Source::Manual(Vec4::ONE)),
];

/// Scripts list a cube's faces as front, back, left, right, up, down. These are their suffixes and
/// places in that list, in the order +X, -X, +Y, -Y, +Z, -Z of Ogre's cube maps.
pub(super) const FACES: [(&str, usize); 6] =
    [("_rt", 3), ("_lf", 2), ("_up", 4), ("_dn", 5), ("_fr", 0), ("_bk", 1)];

impl Default for Combine {
    fn default() -> Self {
        Self { op: CombineOp::Modulate, sources: [Source::Texture, Source::Current] }
    }
}

impl Combine {
    /// The operation and sources, then a manual factor and manual values of `width` numbers where
    /// they are needed.
    fn read(args: Args, width: usize) -> Option<Self> {
        let mut op = args.choice(&OPS)?;
        let mut sources = [args.from(1).choice(&SOURCES)?, args.from(2).choice(&SOURCES)?];
        let mut rest = args.from(3);
        if let CombineOp::BlendManual(share) = &mut op {
            (*share, rest) = (rest.number()?, rest.from(1));
        }
        let manual = sources.iter().filter(|source| matches!(source, Source::Manual(_))).count();
        // A manual colour may carry an alpha, which has no effect.
        let step = if width == 3 && rest.len() >= 4 * manual { 4 } else { width };
        for source in &mut sources {
            if let Source::Manual(value) = source {
                *value =
                    if width == 1 { Vec4::splat(rest.number()?) } else { rest.vec3()?.extend(1.0) };
                rest = rest.from(step);
            }
        }
        Some(Self { op, sources })
    }
}

impl Default for TextureUnit {
    fn default() -> Self {
        Self {
            name: String::new(),
            texture: TextureSource::None,
            uv_set: 0,
            address: [Address::Wrap; 2],
            border_colour: Vec4::W,
            filtered: true,
            env_map: None,
            colour: Combine::default(),
            alpha: Combine::default(),
            alias: None,
            is_lookup: false,
            motion: Motion::default(),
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

    /// A unit that multiplies by one texture.
    pub fn of_file(name: &str) -> Self {
        Self { texture: TextureSource::File(name.into()), ..Self::default() }
    }

    /// `None` for a unit whose texture the engine makes while it runs, such as a shadow map.
    pub(super) fn read(block: &Node, notes: &mut Notes) -> Option<Self> {
        let mut unit = Self { name: block.name().into(), ..Self::default() };
        for line in block.properties().filter(|line| line.keyword == "anim_texture") {
            let stated = line
                .args
                .get(1)
                .filter(|_| line.args.len() == 3)
                .and_then(|count| count.parse().ok());
            notes.limit(
                line,
                stated.unwrap_or(line.args.len().saturating_sub(1)),
                MAX_FRAMES,
                "frames",
            );
        }
        notes.read_properties(block, |keyword, args| unit.set(keyword, args));
        block.property("content_type").is_none_or(|content| content == "named").then_some(unit)
    }

    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        match keyword {
            "texture" => {
                // Options follow the name. One with blanks ends at its extension, or else is taken
                // to have none.
                let words = args
                    .0
                    .iter()
                    .position(|word| crate::texture::is_texture_name(word))
                    .map_or(1, |last| last + 1);
                self.texture = Args(args.0.get(..words).unwrap_or_default())
                    .name()
                    .map_or(TextureSource::None, TextureSource::File);
                self.is_lookup = args
                    .from(words)
                    .0
                    .iter()
                    .any(|option| matches!(option.as_str(), "1d" | "3d" | "cubic"));
            }
            "anim_texture" => self.texture = read_frames(args)?,
            "cubic_texture" => (self.texture, self.is_lookup) = (read_cube(args)?, true),
            "texture_alias" => self.alias = Some(args.word()?.into()),
            "tex_coord_set" => self.uv_set = args.whole()? as usize,
            "tex_address_mode" => {
                let along_u = args.choice(&ADDRESSES)?;
                self.address = [along_u, args.from(1).choice(&ADDRESSES).unwrap_or(along_u)];
            }
            "tex_border_colour" => self.border_colour = args.colour()?,
            "filtering" => {
                self.filtered = !matches!(args.from(1).word().or(args.word())?, "none" | "point")
            }
            "env_map" => self.env_map = args.choice(&ENV_MAPS)?,
            "colour_op" => {
                self.colour = Combine { op: args.choice(&SIMPLE_OPS)?, ..Combine::default() }
            }
            "colour_op_ex" => self.colour = Combine::read(args, 3)?,
            "alpha_op_ex" => self.alpha = Combine::read(args, 1)?,
            _ => self.motion.set(keyword, args)?,
        }
        Some(())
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

    /// The same, for renaming them.
    pub fn names_mut(&mut self) -> &mut [String] {
        match self {
            Self::None => &mut [],
            Self::File(name) => std::slice::from_mut(name),
            Self::Frames { names, .. } => names,
            Self::CubeFaces(names) => names,
        }
    }

    /// The six files that `sky.jpg` stands for: `sky_rt.jpg` and so on.
    pub(crate) fn faces_of(name: &str) -> [String; 6] {
        FACES.map(|(suffix, _)| with_suffix(name, suffix))
    }
}

fn with_suffix(name: &str, suffix: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}{suffix}{extension}")
}

/// Either a base name and a count, or the names; then the seconds.
fn read_frames(args: Args) -> Option<TextureSource> {
    let (_, listed) = args.0.split_last().filter(|(_, listed)| !listed.is_empty())?;
    let names = match listed {
        [base, count] if let Ok(count @ 1..=MAX_FRAMES) = count.parse() => {
            (0..count).map(|frame| with_suffix(base, &format!("_{frame}"))).collect()
        }
        _ => listed.to_vec(),
    };
    Some(TextureSource::Frames { names, seconds: args.from(listed.len()).number()? })
}

/// Either a base name or six names; then how they are addressed.
fn read_cube(args: Args) -> Option<TextureSource> {
    Some(match args.len() {
        6.. => TextureSource::CubeFaces(FACES.map(|(_, place)| args.0[place].clone())),
        _ if args.word()?.to_ascii_lowercase().ends_with(".dds") => {
            TextureSource::File(args.word()?.into())
        }
        _ => TextureSource::CubeFaces(TextureSource::faces_of(args.word()?)),
    })
}
