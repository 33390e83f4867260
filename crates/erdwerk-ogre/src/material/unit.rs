//! Reads a `texture_unit` block.

use erdwerk_model::{Address, Combine, CombineOp, EnvMap, Operand, TextureSource, TextureUnit};
use glam::Vec4;

use crate::codes;
use crate::script::inherit::SAMPLING;
use crate::script::{Args, Node, Notes, Properties};

const MAX_FRAMES: usize = 1024;

/// The keywords whose whole meaning is in the fields of a [`TextureUnit`] or its pass.
const READ: &[&str] = &[
    "texture",
    "anim_texture",
    "cubic_texture",
    "texture_alias",
    "tex_coord_set",
    "env_map",
    "colour_op_ex",
    "alpha_op_ex",
    "scale",
    "scroll",
    "rotate",
    "scroll_anim",
    "rotate_anim",
    "wave_xform",
    "transform",
    "content_type",
    "alpha_rejection",
];

/// The others that some version of Ogre knows, besides those of a sampler.
const KEPT: &[&str] =
    &["colour_op", "colour_op_multipass_fallback", "binding_type", "unordered_access_mip"];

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

pub(super) const SOURCES: [(&str, Operand); 7] = [
    ("src_current", Operand::Current),
    ("src_texture", Operand::Texture),
    ("src_diffuse", Operand::Diffuse),
    ("src_specular", Operand::Specular),
    ("src_player_colour", Operand::PlayerColour),
    ("src_player_color", Operand::PlayerColour),
    ("src_manual", Operand::Manual(Vec4::ONE)),
];

/// Scripts list a cube's faces as front, back, left, right, up, down. These are their suffixes and
/// places in that list, in the order +X, -X, +Y, -Y, +Z, -Z of Ogre's cube maps.
pub(super) const FACES: [(&str, usize); 6] =
    [("_rt", 3), ("_lf", 2), ("_up", 4), ("_dn", 5), ("_fr", 0), ("_bk", 1)];

fn with_suffix(name: &str, suffix: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}{suffix}{extension}")
}

/// Either a base name and a count, or the names; then the seconds.
fn read_frames(args: Args) -> Option<TextureSource> {
    let (_, listed) = args.0.split_last().filter(|(_, listed)| !listed.is_empty())?;
    let names = match listed {
        [base, count] if let Ok(count @ 1..=MAX_FRAMES) = count.parse() => frames_of(base, count),
        _ => listed.to_vec(),
    };
    Some(TextureSource::Frames { names, seconds: args.from(listed.len()).number()? })
}

/// Either a base name or six names; then how they are addressed.
fn read_cube(args: Args) -> Option<TextureSource> {
    Some(match args.len() {
        6.. => TextureSource::CubeFaces(FACES.map(|(_, place)| args.0[place].clone())),
        _ => TextureSource::File(args.word()?.into()),
    })
}

/// `None` for a unit whose texture the engine makes while it runs, such as a shadow map.
pub(super) fn read(block: &Node, notes: &mut Notes) -> Option<TextureUnit> {
    let mut unit = TextureUnit { name: block.name().into(), ..TextureUnit::default() };
    for line in block.properties().filter(|line| line.keyword == "anim_texture") {
        let stated =
            line.args.get(1).filter(|_| line.args.len() == 3).and_then(|count| count.parse().ok());
        notes.limit(
            line,
            stated.unwrap_or(line.args.len().saturating_sub(1)),
            MAX_FRAMES,
            "frames",
        );
    }
    notes.check_keywords(block, &[READ, KEPT, SAMPLING, &["texture_source", "rtshader_system"]]);
    notes.read_properties(block, |keyword, args| {
        unit.set(keyword, args)?;
        unit.verbatim.lines.extend(args.after(keyword).filter(|_| !READ.contains(&keyword)));
        Some(())
    });
    let stages = block.blocks("rtshader_system").flat_map(Node::properties);
    unit.verbatim.stages = stages.map(Node::words).collect();
    if let Some(line) = block.properties().rfind(|line| line.keyword == "texture")
        && let TextureSource::File(name) = &unit.texture
        && name.len() > line.name().len()
    {
        notes.add(|| {
            let message = format!(
                "Ogre ends the name {name:?} at its first blank, and does not find the texture"
            );
            line.problem(&codes::NAME_FORGIVEN, message).remedy("put it in quotes")
        });
    }
    block.property("content_type").is_none_or(|content| content == "named").then_some(unit)
}

impl Properties for TextureUnit {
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
                let options = args.from(words).0;
                self.is_lookup =
                    options.iter().any(|option| matches!(option.as_str(), "1d" | "3d" | "cubic"));
                self.verbatim.options = options.into();
            }
            "anim_texture" => self.texture = read_frames(args)?,
            "cubic_texture" => {
                (self.texture, self.is_lookup) = (read_cube(args)?, true);
                self.verbatim.options = vec!["cubic".into()];
            }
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
            "colour_op_ex" => self.colour = read_combine(args, 3)?,
            "alpha_op_ex" => self.alpha = read_combine(args, 1)?,
            _ => self.motion.set(keyword, args)?,
        }
        Some(())
    }
}

/// The operation and sources, then a manual factor and manual values of `width` numbers where
/// they are needed.
fn read_combine(args: Args, width: usize) -> Option<Combine> {
    let mut op = args.choice(&OPS)?;
    let mut sources = [args.from(1).choice(&SOURCES)?, args.from(2).choice(&SOURCES)?];
    let mut rest = args.from(3);
    if let CombineOp::BlendManual(share) = &mut op {
        (*share, rest) = (rest.number()?, rest.from(1));
    }
    let manual = sources.iter().filter(|source| matches!(source, Operand::Manual(_))).count();
    // A manual colour may carry an alpha, which has no effect.
    let step = if width == 3 && rest.len() >= 4 * manual { 4 } else { width };
    for source in &mut sources {
        if let Operand::Manual(value) = source {
            *value =
                if width == 1 { Vec4::splat(rest.number()?) } else { rest.vec3()?.extend(1.0) };
            rest = rest.from(step);
        }
    }
    Some(Combine { op, sources })
}

/// The two sets of six files that `sky.jpg` may stand for: `sky_rt.jpg` or `sky_px.jpg`, and so on.
pub(crate) fn faces_of(name: &str) -> [[String; 6]; 2] {
    let by_axis = ["_px", "_nx", "_py", "_ny", "_pz", "_nz"];
    [FACES.map(|(suffix, _)| suffix), by_axis]
        .map(|set| set.map(|suffix| with_suffix(name, suffix)))
}

/// The files that `flame.png` stands for: `flame_0.png` and so on.
pub(super) fn frames_of(name: &str, count: usize) -> Vec<String> {
    (0..count).map(|frame| with_suffix(name, &format!("_{frame}"))).collect()
}
