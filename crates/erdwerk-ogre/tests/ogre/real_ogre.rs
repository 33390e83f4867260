//! Compares our reading of meshes with the real Ogre's, at rest and in a pose of each animation.

use erdwerk_model::Bounds;
use erdwerk_ogre::{Library, Model, Playing};
use erdwerk_source::Vfs;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Of a mesh's diagonal.
const TOLERANCE: f32 = 0.001;

/// The share of each animation's length at which it is compared; it falls between most keys.
const MOMENT: &str = "0.37";

/// What was compared.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub meshes: usize,
    pub poses: usize,
    /// Meshes and poses that the real Ogre could not load or play.
    pub refused: Vec<String>,
    /// The greatest difference, as a share of the mesh's diagonal.
    pub worst: f32,
}

/// Asserts that each pair of our file and Ogre's copy of it reads the same.
pub(crate) fn assert_agreement(vfs: &Vfs, files: &[(PathBuf, PathBuf)]) -> Tally {
    let mut command = Command::new(testkit::inspect_mesh());
    command.args(["--poses", MOMENT]).args(files.iter().map(|(_, theirs)| theirs));
    let output = command.output().unwrap();
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!(answers.lines().count(), files.len(), "{}", String::from_utf8_lossy(&output.stderr));

    let mut tally = Tally::default();
    let mut differences = Vec::new();
    for ((ours, _), answer) in files.iter().zip(answers.lines()) {
        let answer: Value = serde_json::from_str(answer).unwrap();
        // Like the script, this looks for the skeleton only beside the mesh.
        let model = Library::new(vfs.clone(), [] as [&Path; 0]).model_at(ours);
        let outcome = match (model, answer.get("error")) {
            (model, Some(error)) => {
                let ours = model.map_or_else(
                    |problem| problem.to_string(),
                    |_| format!("{} reads", ours.display()),
                );
                tally.refused.push(format!("{ours}; Ogre: {error}"));
                continue;
            }
            (Ok(model), None) => compare(&model, &answer, &mut tally),
            (Err(problem), None) => Err(problem.to_string()),
        };
        differences
            .extend(outcome.err().map(|difference| format!("{}: {difference}", ours.display())));
    }
    assert!(differences.is_empty(), "{}\n{tally:#?}", differences.join("\n"));
    tally
}

fn compare(model: &Model, ogre: &Value, tally: &mut Tally) -> Result<(), String> {
    let same = |what: &str, ours: Value| {
        (ours == ogre[what])
            .then_some(())
            .ok_or_else(|| format!("{what}: ours {ours}, Ogre's {}", ogre[what]))
    };
    let submeshes = model.mesh().submeshes().iter().map(|submesh| {
        let vertices = model.mesh().geometries()[submesh.geometry].positions.len();
        json!({ "material": submesh.material, "vertices": vertices, "triangles": submesh.triangle_count })
    });
    same("submeshes", submeshes.collect())?;
    let size = model.mesh().bounds().map_or(0.0, |bounds| bounds.size().length());
    compare_bounds(model.mesh().bounds(), &ogre["bounds"], size, tally)?;
    tally.meshes += 1;

    // Ogre wants the exact letter case.
    if model.skeleton().is_some() && ogre.get("skeleton_not_loaded").is_some() {
        tally.refused.push(format!("{}: its skeleton", model.path().display()));
        return Ok(());
    }
    same("bones", model.skeleton().map_or(0, |skeleton| skeleton.bones().len()).into())?;
    let lengths = model
        .animations()
        .into_iter()
        .map(|(name, length)| (name, length.to_string().parse::<f64>().unwrap()));
    same("animations", lengths.collect())?;
    for (name, pose) in ogre["poses"].as_object().unwrap() {
        if let Some(error) = pose.get("error") {
            tally.refused.push(format!("{}: {name}: {error}", model.path().display()));
            continue;
        }
        let ours =
            model.bounds(&model.pose(&[Playing::new(name, pose["time"].as_f64().unwrap() as f32)]));
        compare_bounds(ours, &pose["bounds"], size, tally)
            .map_err(|difference| format!("{name}: {difference}"))?;
        tally.poses += 1;
    }
    Ok(())
}

fn compare_bounds(
    ours: Option<Bounds>,
    ogre: &Value,
    size: f32,
    tally: &mut Tally,
) -> Result<(), String> {
    let corner = |name| serde_json::from_value::<glam::Vec3>(ogre[name].clone()).ok();
    let difference = match (ours, corner("min").zip(corner("max"))) {
        (Some(ours), Some((min, max))) => {
            (ours.min - min).abs().max((ours.max - max).abs()).max_element()
        }
        (None, None) => 0.0,
        _ => f32::INFINITY,
    };
    if difference > size * TOLERANCE {
        return Err(format!("bounds: ours {ours:?}, Ogre's {ogre}"));
    }
    tally.worst = tally.worst.max(difference / size);
    Ok(())
}
