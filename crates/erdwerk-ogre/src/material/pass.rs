//! Reads a `pass` block.

use erdwerk_model::{
    BlendFactor, BlendOp, Compare, Cull, MetalRoughness, Pass, PolygonMode, TextureUnit,
};
use glam::Vec4;

use super::MAX_LAYERS;
use crate::script::{Args, Node, Notes, Properties};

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

pub(super) const COMPARISONS: [(&str, Compare); 10] = [
    ("always_fail", Compare::Never),
    ("less", Compare::Less),
    ("less_equal", Compare::LessEqual),
    ("equal", Compare::Equal),
    ("not_equal", Compare::NotEqual),
    ("greater_equal", Compare::GreaterEqual),
    ("greater", Compare::Greater),
    ("always_pass", Compare::Always),
    // As Ogre-Next's JSON spells them.
    ("never", Compare::Never),
    ("always", Compare::Always),
];

pub(super) const BLEND_OPS: [(&str, BlendOp); 5] = [
    ("add", BlendOp::Add),
    ("subtract", BlendOp::Subtract),
    ("reverse_subtract", BlendOp::ReverseSubtract),
    ("min", BlendOp::Min),
    ("max", BlendOp::Max),
];

pub(super) const POLYGON_MODES: [(&str, PolygonMode); 3] = [
    ("solid", PolygonMode::Solid),
    ("wireframe", PolygonMode::Wireframe),
    ("points", PolygonMode::Points),
];

/// The keywords whose whole meaning is in the fields of a [`Pass`].
const READ: &[&str] = &[
    "ambient",
    "diffuse",
    "specular",
    "emissive",
    "self_illumination",
    "lighting",
    "scene_blend",
    "scene_blend_op",
    "depth_check",
    "depth_write",
    "depth_func",
    "cull_hardware",
    "cull_mode",
    "polygon_mode",
    "alpha_rejection",
    "alpha_to_coverage",
];

/// The others that some version of Ogre knows.
const KEPT: &[&str] = &[
    "separate_scene_blend",
    "separate_scene_blend_op",
    "depth_bias",
    "iteration_depth_bias",
    "colour_write",
    "light_scissor",
    "light_clip_planes",
    "transparent_sorting",
    "illumination_stage",
    "cull_software",
    "normalise_normals",
    "shading",
    "polygon_mode_overrideable",
    "fog_override",
    "max_lights",
    "start_light",
    "light_mask",
    "iteration",
    "line_width",
    "point_size",
    "point_sprites",
    "point_size_attenuation",
    "point_size_min",
    "point_size_max",
];

pub(super) fn read(block: &Node, notes: &mut Notes) -> Pass {
    let mut pass = Pass { name: block.name().into(), ..Pass::default() };
    notes.check_keywords(block, &[READ, KEPT, &["texture_unit", "rtshader_system"]]);
    notes.read_properties(block, |keyword, args| {
        pass.set(keyword, args)?;
        pass.verbatim.lines.extend(args.after(keyword).filter(|_| !READ.contains(&keyword)));
        Some(())
    });
    notes.limit(block, block.blocks("texture_unit").count(), MAX_LAYERS, "texture units");
    for unit in block.blocks("texture_unit") {
        // Before Ogre 1.0 this stood in the texture unit.
        for line in unit.properties().filter(|line| line.keyword == "alpha_rejection") {
            pass.set(&line.keyword, Args(&line.args));
        }
        let is_normal_map =
            unit.blocks("rtshader_system").any(|stage| stage.property("normal_map").is_some());
        match super::unit::read(unit, notes) {
            Some(unit) if is_normal_map => pass.normal_map = Some(unit),
            other => pass.units.extend(other),
        }
    }
    read_stages(block, &mut pass);
    pass
}

/// Takes in what a pass asks of Ogre's shader generator.
fn read_stages(block: &Node, pass: &mut Pass) {
    let stages = || block.blocks("rtshader_system").flat_map(Node::properties);
    for stage in stages() {
        let words: Vec<&str> = stage.args.iter().map(String::as_str).collect();
        match (stage.keyword.as_str(), &words[..]) {
            ("lighting_stage", ["normal_map", name, options @ ..])
                if options.first() != Some(&"object_space") =>
            {
                let map = pass.normal_map.insert(TextureUnit::of_file(name));
                map.uv_set = Args(&stage.args).from(3).whole().unwrap_or(0) as usize;
                map.verbatim.options = options.iter().take(2).map(|&word| word.into()).collect();
            }
            ("lighting_stage", ["metal_roughness", options @ ..]) => {
                pass.metal_roughness = Some(MetalRoughness {
                    roughness: pass.specular.x,
                    metalness: pass.specular.y,
                    map: options.get(1).map(|name| TextureUnit::of_file(name)),
                    adds_late: stages().any(|stage| stage.name() == "late_add_blend"),
                });
            }
            _ => pass.verbatim.stages.push(stage.words()),
        }
    }
}

/// Reads `vertexcolour`, which no later line takes back, or else a colour.
fn set_colour(colour: &mut Vec4, from_vertex: &mut bool, args: Args) -> Option<()> {
    match args.word()? {
        "vertexcolour" => *from_vertex = true,
        _ => *colour = args.colour().filter(|_| args.len() <= 4)?,
    }
    Some(())
}

impl Properties for Pass {
    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        let tracked = &mut self.vertex_colour;
        match keyword {
            "ambient" => set_colour(&mut self.ambient, &mut tracked.ambient, args)?,
            "diffuse" => set_colour(&mut self.diffuse, &mut tracked.diffuse, args)?,
            "emissive" | "self_illumination" => {
                set_colour(&mut self.emissive, &mut tracked.emissive, args)?
            }
            "specular" => {
                // The last number is the shininess.
                let last = args.len().max(2) - 1;
                let colour = Args(args.0.get(..last)?);
                set_colour(&mut self.specular, &mut tracked.specular, colour)?;
                self.shininess = args.from(last).number().unwrap_or(self.shininess);
            }
            "scene_blend_op" | "separate_scene_blend_op" => {
                self.blend_op = args.choice(&BLEND_OPS)?
            }
            "depth_func" => self.depth_compare = args.choice(&COMPARISONS)?,
            "polygon_mode" => self.polygon_mode = args.choice(&POLYGON_MODES)?,
            "lighting" => self.lighting = args.flag()?,
            "scene_blend" | "separate_scene_blend" => {
                self.blend = args
                    .choice(&BLENDS)
                    .or_else(|| args.choice(&FACTORS).zip(args.from(1).choice(&FACTORS)))?;
            }
            "depth_check" => self.depth_check = args.flag()?,
            "depth_write" => self.depth_write = args.flag()?,
            "colour_write" => {
                // One flag, or one each for red, green, blue and alpha.
                let shows = |channel| args.from(channel).flag() == Some(true);
                self.colour_write = args.flag()? || shows(1) || shows(2);
            }
            "depth_bias" => self.depth_bias = args.number()?,
            "cull_hardware" | "cull_mode" => self.cull = args.choice(&CULLS)?,
            "alpha_rejection" => {
                let (compare, value) =
                    (args.choice(&COMPARISONS)?, args.from(1).number().unwrap_or(0.0));
                // In Ogre this line resets it.
                self.alpha_to_coverage &= args.len() < 2;
                self.alpha_rejection =
                    (compare != Compare::Always).then_some((compare, value / 255.0));
            }
            "alpha_to_coverage" => self.alpha_to_coverage = args.flag()?,
            _ => {}
        }
        Some(())
    }
}
