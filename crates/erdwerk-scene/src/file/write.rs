//! Writes a scene file.

use std::path::{Component, Path, PathBuf};

use erdwerk_fields::FieldValue;
use erdwerk_source::paths;
use erdwerk_toml::write_file;

use super::SceneFile;
use crate::{Scene, Start};

impl Scene {
    /// The text of a scene file that reads back as this scene, if it is saved as [`file`](Self::file).
    pub fn to_toml(&self) -> String {
        let Self { game, temperature, wind, gravity, seed, pixels_per_metre, rules, .. } = *self;
        let mut keys = SceneFile {
            game,
            temperature,
            wind,
            gravity,
            seed,
            pixels_per_metre,
            rules,
            ..SceneFile::default()
        };
        keys.players = Some(self.choices.players).filter(|&players| players != 1);
        keys.parameters.clone_from(&self.choices.parameters);
        match self.start {
            Start::Flat => {}
            Start::Blank { width, height } => keys.size = Some([width, height]),
            Start::Map { ref path, zoom } => {
                (keys.map, keys.zoom) = (Some(seen_from(&self.file, path)), zoom);
            }
        }
        (keys.steps, keys.probes, keys.expects) =
            (self.steps.clone(), self.probes.clone(), self.expects.clone());
        // A step that runs once needs no `until`.
        keys.steps
            .iter_mut()
            .filter(|step| step.until == step.frame)
            .for_each(|step| step.until = 0);
        write_file(SceneFile::FIELDS, &keys.to_value())
    }
}

/// The way from the folder of `file` to `target`; all of `target` if they share only the root.
fn seen_from(file: &Path, target: &Path) -> String {
    let [file, target] = [file, target].map(paths::absolute);
    let folder = file.parent().unwrap_or(&file);
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let is_near = folder.components().take(shared).any(|part| matches!(part, Component::Normal(_)));
    let way: PathBuf = if is_near {
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        up.chain(target.components().skip(shared)).collect()
    } else {
        target
    };
    if way.as_os_str().is_empty() { ".".into() } else { way.to_string_lossy().replace('\\', "/") }
}
