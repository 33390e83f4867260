//! Materials, in the terms of Ogre's fixed-function pipeline.

mod hlms;
mod motion;
mod pass;
mod shaders;
mod unit;
mod write;

use std::collections::BTreeMap;
use std::path::PathBuf;

use erdwerk_source::Diagnostic;

use crate::codes;
use crate::script::Node;
use crate::script::inherit::Resolved;
pub use pass::{BlendFactor, Compare, Cull, Pass, VertexColour};
pub use unit::{Address, Combine, CombineOp, EnvMap, Source, TextureSource, TextureUnit};

/// Ogre's own limit on a pass's texture units; no real technique has as many passes.
const MAX_LAYERS: usize = 16;

/// How a submesh looks: the one technique of a script's material that can be drawn without its
/// shaders.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// As meshes refer to it.
    pub name: String,
    /// The script, from which its textures are sought. Empty for the built-in materials.
    pub file: PathBuf,
    /// Drawn in order. A script gives at least one.
    pub passes: Vec<Pass>,
    /// Whether shadows fall on it.
    pub receives_shadows: bool,
    /// Whether it casts shadows even if it is transparent.
    pub transparency_casts_shadows: bool,
    /// Mistakes in its definition, and whether it is drawn without its shaders.
    pub notes: Vec<Diagnostic>,
}

impl Material {
    /// Ogre's `BaseWhite`, which stands in for a missing material.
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

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let lighting = match name {
            "BaseWhite" => true,
            "BaseWhiteNoLighting" => false,
            _ => return None,
        };
        Some(Self {
            name: name.into(),
            passes: vec![Pass { lighting, ..Pass::default() }],
            ..Self::white()
        })
    }

    pub(crate) fn from_script(name: &str, definition: Resolved) -> Result<Self, Diagnostic> {
        let Resolved { node, lacks_parent, mut notes } = definition;
        let mut material =
            Self { name: name.into(), file: node.file.path.clone(), ..Self::white() };
        let mut aliases = BTreeMap::new();
        notes.read_properties(&node, |keyword, args| {
            match keyword {
                "receive_shadows" => material.receives_shadows = args.flag()?,
                "transparency_casts_shadows" => {
                    material.transparency_casts_shadows = args.flag()?
                }
                "set_texture_alias" => {
                    drop(aliases.insert(args.word()?.to_owned(), args.from(1).name()?))
                }
                _ => {}
            }
            Some(())
        });

        let technique = node.blocks("technique").min_by_key(|technique| unfitness(technique));
        let blocks: Vec<&Node> =
            technique.into_iter().flat_map(|technique| technique.blocks("pass")).collect();
        notes.limit(&node, blocks.len(), MAX_LAYERS, "passes");
        if node.keyword == "hlms" {
            material.passes = vec![hlms::read(&node, &mut notes)];
        } else if !blocks.is_empty() {
            material.passes = blocks.iter().map(|block| Pass::read(block, &mut notes)).collect();
        }
        material.apply_aliases(|alias| aliases.get(alias));

        let needs_shaders = blocks.iter().any(|pass| has_program(pass, "fragment_program_ref"));
        // A missing parent is most often the one that brings the shaders.
        if needs_shaders || lacks_parent {
            material.passes = shaders::do_without(std::mem::take(&mut material.passes));
        }
        if node.keyword == "hlms" || blocks.iter().any(|pass| has_any_program(pass)) {
            let message = format!(
                "material {name:?} needs its own shaders; it is drawn from its textures and colours"
            );
            notes.add(|| node.problem(&codes::NOT_DRAWN_AS_WRITTEN, message));
        }
        material.notes = notes.finish()?;
        Ok(material)
    }

    /// Gives each unit the texture that `texture_for` has for its alias.
    pub(crate) fn apply_aliases<'a>(&mut self, texture_for: impl Fn(&str) -> Option<&'a String>) {
        for unit in self.units_mut() {
            if let Some(texture) = texture_for(unit.alias.as_ref().unwrap_or(&unit.name)) {
                unit.texture = TextureSource::File(texture.clone());
            }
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

fn has_program(pass: &Node, keyword: &str) -> bool {
    pass.children().iter().any(|child| child.keyword == keyword)
}

fn has_any_program(pass: &Node) -> bool {
    has_program(pass, "vertex_program_ref") || has_program(pass, "fragment_program_ref")
}

/// Orders techniques: the one to draw is of the default scheme, at full detail, and if possible
/// without shaders.
fn unfitness(technique: &Node) -> [bool; 4] {
    let passes = technique.blocks("pass");
    [
        passes.clone().next().is_none(),
        technique.property("scheme").is_some_and(|scheme| !scheme.eq_ignore_ascii_case("default")),
        technique.property("lod_index").is_some_and(|level| level != "0"),
        passes.clone().any(|pass| has_program(pass, "fragment_program_ref")),
    ]
}
