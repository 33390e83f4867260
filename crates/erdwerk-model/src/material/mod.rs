//! Materials, in the terms of the fixed-function pipeline.

mod motion;
mod pass;
mod unit;

use std::path::{Path, PathBuf};

use erdwerk_source::Diagnostic;

pub use motion::{UvMotion, Wave, WaveForm, WaveTarget};
pub use pass::{
    BlendFactor, BlendOp, Compare, Cull, MetalRoughness, Pass, PolygonMode, VertexColour,
};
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
    /// What its file has and this does not, in words such as "its shader programs".
    pub left_out: Vec<&'static str>,
}

/// What a file says of a pass or a unit beyond its fields, word by word. Nothing here is drawn, but
/// a writer of the same format gives it back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verbatim {
    /// Settings, each with its keyword first.
    pub lines: Vec<Vec<String>>,
    /// The same for the engine's shader generator. They may name textures.
    pub stages: Vec<Vec<String>>,
    /// What follows the name of a unit's texture.
    pub options: Vec<String>,
}

impl MeshMaterial {
    /// Plain white, which stands in for a missing material.
    pub fn white() -> Self {
        Self::of_pass("BaseWhite", Path::new(""), Pass::default())
    }

    /// A material with one pass, which `file` defines.
    pub fn of_pass(name: &str, file: &Path, pass: Pass) -> Self {
        Self {
            name: name.into(),
            file: file.into(),
            passes: vec![pass],
            receives_shadows: true,
            transparency_casts_shadows: false,
            notes: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// Every texture unit of every pass, maps included.
    pub fn units(&self) -> impl Iterator<Item = &TextureUnit> {
        self.passes.iter().flat_map(Pass::all_units)
    }

    /// The same, for changing them.
    pub fn units_mut(&mut self) -> impl Iterator<Item = &mut TextureUnit> {
        self.passes.iter_mut().flat_map(Pass::all_units_mut)
    }
}
