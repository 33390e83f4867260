//! New particle systems, as scripts that need no other file of the game.

use std::path::Path;

use erdwerk_model::{Address, Cull, MeshMaterial, Pass, TextureUnit};
use erdwerk_source::Edit;
use glam::Vec2;

use crate::material::write::material;

const PRESETS: &str = include_str!("presets.particle");
const KEYWORD: &str = "particle_system ";

/// A particle system to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParticlePreset {
    name: &'static str,
    /// What stands between its braces, with the closing one.
    body: &'static str,
}

impl ParticlePreset {
    /// Smoke, fire and the others.
    pub fn all() -> impl Iterator<Item = Self> {
        let parts = PRESETS.split(KEYWORD).filter_map(|text| text.split_once('{'));
        parts.map(|(name, body)| Self { name: name.trim(), body: body.trim_end() })
    }

    /// What it shows, in one word.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Creates the system `name` in `folder`, with its material and texture. `None` unless the name
    /// is made of ASCII letters, digits, `-` and `_`, and starts with a letter.
    pub fn create(self, folder: &Path, name: &str) -> Option<Edit> {
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if !name.starts_with(|it: char| it.is_ascii_alphabetic()) || !name.chars().all(is_safe) {
            return None;
        }
        let looks = format!("{name}_particle");
        let dot = TextureUnit {
            address: [Address::Clamp; 2],
            ..TextureUnit::of_file(&format!("{looks}.png"))
        };
        let pass = Pass {
            lighting: false,
            blend: Pass::ALPHA_BLEND,
            depth_write: false,
            cull: Cull::None,
            units: vec![dot],
            ..Pass::default()
        };
        let script = format!("{KEYWORD}{name}\n{{\n    material {looks}{}\n", self.body);
        let material = material(&MeshMaterial::of_pass(&looks, folder, pass));
        let edit = Edit::new(format!("Create {name}"))
            .create(folder.join(format!("{name}.particle")), script.into_bytes())
            .create(folder.join(format!("{looks}.material")), material.into_bytes())
            .create(folder.join(format!("{looks}.png")), soft_dot()?);
        Some(edit)
    }
}

/// A white dot that fades towards its edge, as a PNG.
fn soft_dot() -> Option<Vec<u8>> {
    const SIDE: u32 = 64;
    let dot = erdwerk_picture::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let place = Vec2::new(x as f32, y as f32) / (SIDE - 1) as f32 * 2.0 - 1.0;
        let density = (1.0 - place.length_squared()).max(0.0);
        [255, 255, 255, (density * density * 255.0) as u8].into()
    });
    erdwerk_picture::encode_png(&dot).ok()
}
