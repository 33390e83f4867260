//! Particle systems as their scripts define them.

mod affector;
mod emitter;

use std::path::PathBuf;

use erdwerk_source::Diagnostic;
use glam::{Vec2, Vec3};

use crate::codes;
use crate::script::Args;
use crate::script::inherit::Resolved;
pub use affector::Affector;
pub use emitter::{Emitter, EmitterShape};

/// Emitters and affectors together. Each costs time in every step; real systems have about ten.
const MAX_PARTS: usize = 256;

/// A particle system's definition, with Ogre's defaults filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleSystem {
    /// As objects refer to it.
    pub name: String,
    /// The script, from which its material is sought.
    pub file: PathBuf,
    /// The name of the particles' material.
    pub material: String,
    /// The most particles that live at once.
    pub quota: usize,
    /// The most emitted emitters that live at once.
    pub emitter_quota: usize,
    /// A particle's width and height.
    pub size: Vec2,
    /// How a particle faces.
    pub billboard: Billboard,
    /// The point of a particle that lies at its position: 0 is the centre, -0.5 the left or bottom
    /// edge.
    pub origin: Vec2,
    /// For the billboards that share a direction.
    pub common_direction: Vec3,
    /// For the perpendicular billboards.
    pub common_up: Vec3,
    /// Whether particles move along with the system.
    pub local_space: bool,
    /// Whether they are drawn from back to front.
    pub sorted: bool,
    /// Whether a particle's rotation turns its corners, and not just its texture.
    pub rotates_vertices: bool,
    /// The columns and rows of pictures in the texture.
    pub texture_sheet: [u32; 2],
    /// Where particles come from.
    pub emitters: Vec<Emitter>,
    /// What happens to them, in order.
    pub affectors: Vec<Affector>,
    /// Mistakes in its definition, and the parts that were left out.
    pub notes: Vec<Diagnostic>,
}

/// How a particle faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_enums, reason = "Ogre has no others")]
pub enum Billboard {
    /// Towards the camera.
    Point,
    /// Upright along the common direction, and turned to the camera about it.
    OrientedCommon,
    /// Upright along its own motion, and turned to the camera about it.
    OrientedSelf,
    /// Across the common direction.
    PerpendicularCommon,
    /// Across its own motion.
    PerpendicularSelf,
}

const BILLBOARDS: [(&str, Billboard); 5] = [
    ("point", Billboard::Point),
    ("oriented_common", Billboard::OrientedCommon),
    ("oriented_self", Billboard::OrientedSelf),
    ("perpendicular_common", Billboard::PerpendicularCommon),
    ("perpendicular_self", Billboard::PerpendicularSelf),
];

impl ParticleSystem {
    pub(crate) fn from_script(name: &str, definition: Resolved) -> Result<Self, Diagnostic> {
        let Resolved { node, mut notes, .. } = definition;
        let mut system = Self {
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
                    Emitter::read(block, &mut notes).map(|emitter| system.emitters.push(emitter))
                }
                _ => Affector::read(block, &mut notes)
                    .map(|affector| system.affectors.push(affector)),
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
