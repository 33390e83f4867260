//! Reads a particle system's definition, with Ogre's defaults filled in. Systems can also be made and tuned.

mod affector;
mod emitter;
mod presets;
mod settings;
mod tuning;

use erdwerk_model::{Billboard, ParticleSystem};
use erdwerk_source::Diagnostic;
use glam::{Vec2, Vec3};

use crate::codes;
use crate::script::inherit::Resolved;
use crate::script::{Args, Properties};
pub use presets::ParticlePreset;
pub use settings::ParticleSetting;

/// Emitters and affectors together. Each costs time in every step; real systems have about ten.
const MAX_PARTS: usize = 256;

const BILLBOARDS: [(&str, Billboard); 5] = [
    ("point", Billboard::Point),
    ("oriented_common", Billboard::OrientedCommon),
    ("oriented_self", Billboard::OrientedSelf),
    ("perpendicular_common", Billboard::PerpendicularCommon),
    ("perpendicular_self", Billboard::PerpendicularSelf),
];

pub(crate) fn from_script(name: &str, definition: Resolved) -> Result<ParticleSystem, Diagnostic> {
    let Resolved { node, mut notes, .. } = definition;
    let mut system = ParticleSystem {
        name: name.into(),
        file: node.file.path.clone(),
        material: "BaseWhite".into(),
        quota: 10,
        emitter_quota: 3,
        size: Vec2::splat(100.0),
        billboard: Billboard::Point,
        origin: Vec2::ZERO,
        common_direction: Vec3::Z,
        common_up: Vec3::Y,
        local_space: false,
        sorted: false,
        rotates_vertices: false,
        texture_sheet: [1, 1],
        emitters: Vec::new(),
        affectors: Vec::new(),
        notes: Vec::new(),
    };
    notes.read_properties(&node, |keyword, args| system.set(keyword, args));
    let parts = node.blocks("emitter").chain(node.blocks("affector"));
    notes.limit(&node, parts.clone().count(), MAX_PARTS, "emitters and affectors");
    for block in parts {
        let known = match block.keyword.as_str() {
            "emitter" => {
                emitter::read(block, &mut notes).map(|emitter| system.emitters.push(emitter))
            }
            _ => affector::read(block, &mut notes).map(|affector| system.affectors.push(affector)),
        };
        if known.is_none() {
            let message = || {
                format!(
                    "the {} {:?} is not one of Ogre's own, and is left out",
                    block.keyword,
                    block.name()
                )
            };
            notes.add(|| block.problem(&codes::NOT_DRAWN_AS_WRITTEN, message()));
        }
    }
    system.notes = notes.finish()?;
    Ok(system)
}

impl Properties for ParticleSystem {
    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        match keyword {
            "material" => self.material = args.name()?,
            "quota" => self.quota = args.whole()? as usize,
            "emit_emitter_quota" => self.emitter_quota = args.whole()? as usize,
            "particle_width" => self.size.x = args.number()?,
            "particle_height" => self.size.y = args.number()?,
            "billboard_type" => self.billboard = args.choice(&BILLBOARDS)?,
            "billboard_origin" => {
                let word = args.word()?;
                let side = |low, high| {
                    (f32::from(word.contains(high)) - f32::from(word.contains(low))) / 2.0
                };
                self.origin = Vec2::new(side("left", "right"), side("bottom", "top"));
            }
            "billboard_rotation_type" => {
                self.rotates_vertices = args.choice(&[("vertex", true), ("texcoord", false)])?
            }
            "common_direction" => self.common_direction = args.vec3()?,
            "common_up_vector" => self.common_up = args.vec3()?,
            "local_space" => self.local_space = args.flag()?,
            "sorted" => self.sorted = args.flag()?,
            // Rows come first in the script.
            "texture_sheet_size" => {
                self.texture_sheet = [args.from(1).whole()?.max(1), args.whole()?.max(1)]
            }
            _ => {}
        }
        Some(())
    }
}
