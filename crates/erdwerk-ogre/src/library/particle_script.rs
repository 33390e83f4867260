//! Writes a particle system as a script that needs no other.

use erdwerk_model::ParticleSystem;
use erdwerk_source::Diagnostic;

use super::{AssetKind, Library};

use crate::script::write::{block, quoted};
use crate::script::{Args, Node, inherit};

/// A particle system's lines, with its parents and variables worked in.
///
/// Unlike a [`ParticleSystem`], they keep what only the game knows, such as its own affectors.
#[derive(Debug)]
pub struct ParticleScript {
    lines: Vec<String>,
}

impl ParticleScript {
    /// `rename` gives each `ColourImage` picture its new name, or `None` to leave that affector
    /// out. Fails if `library` does not define the system.
    pub fn new(
        library: &Library,
        system: &ParticleSystem,
        mut rename: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, Diagnostic> {
        let (scripts, kind, near) =
            (library.scripts(), AssetKind::ParticleSystem, Some(system.file.as_path()));
        let place = scripts.find(kind, &system.name, near);
        let place = place.ok_or_else(|| library.not_found(kind, &system.name, near))?;
        let definition = inherit::resolve(scripts.definition(place).1, &*scripts).node;
        let lines = |node: &Node| match (node.keyword.as_str(), node.name()) {
            ("material", _) => None,
            ("affector", "ColourImage") => {
                let image = node.properties().rfind(|line| line.keyword == "image")?;
                let image = rename(&Args(&image.args).name()?)?;
                Some(block("affector ColourImage", vec![format!("image {}", quoted(&image))]))
            }
            _ => Some(node.to_lines()),
        };
        Ok(Self { lines: definition.children().iter().filter_map(lines).flatten().collect() })
    }

    /// The script of a system called `name` that is drawn with `material`.
    pub fn finish(mut self, name: &str, material: &str) -> String {
        self.lines.insert(0, format!("material {}", quoted(material)));
        block(&format!("particle_system {}", quoted(name)), self.lines).join("\n") + "\n"
    }
}
