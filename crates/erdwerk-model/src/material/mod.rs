//! Materials, in the terms of the fixed-function pipeline.

mod motion;
mod pass;
mod unit;

use std::path::PathBuf;

use erdwerk_source::Diagnostic;

pub use motion::{UvMotion, Wave, WaveForm, WaveTarget};
pub use pass::{BlendFactor, Compare, Cull, Pass, VertexColour};
pub use unit::{Address, Combine, CombineOp, EnvMap, Operand, TextureSource, TextureUnit};

/// How a submesh looks.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshMaterial {
    /// As meshes refer to it.
    pub name: String,
    /// The file, from which its textures are sought. Empty for the built-in materials.
    pub file: PathBuf,
    /// Drawn in order. There is at least one.
    pub passes: Vec<Pass>,
    /// Whether shadows fall on it.
    pub receives_shadows: bool,
    /// Whether it casts shadows even if it is transparent.
    pub transparency_casts_shadows: bool,
    /// Mistakes in its definition, and whether it is drawn without its shaders.
    pub notes: Vec<Diagnostic>,
}

impl MeshMaterial {
    /// Plain white, which stands in for a missing material.
    pub fn white() -> Self {
        Self {
            name: "BaseWhite".into(),
            file: PathBuf::new(),
            passes: vec![Pass::default()],
            receives_shadows: true,
            transparency_casts_shadows: false,
            notes: Vec::new(),
        }
    }

    /// Every texture unit of every pass, normal maps included.
    pub fn units(&self) -> impl Iterator<Item = &TextureUnit> {
        self.passes.iter().flat_map(|pass| pass.units.iter().chain(&pass.normal_map))
    }

    /// The same, for changing them.
    pub fn units_mut(&mut self) -> impl Iterator<Item = &mut TextureUnit> {
        self.passes.iter_mut().flat_map(|pass| pass.units.iter_mut().chain(&mut pass.normal_map))
    }
}
