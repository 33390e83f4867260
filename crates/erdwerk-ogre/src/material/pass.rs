//! Reads a `pass` block.

use erdwerk_model::{BlendFactor, Compare, Cull, Pass, TextureUnit};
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

pub(super) fn read(block: &Node, notes: &mut Notes) -> Pass {
    let mut pass = Pass::default();
    notes.read_properties(block, |keyword, args| pass.set(keyword, args));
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

impl Properties for Pass {
    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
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
