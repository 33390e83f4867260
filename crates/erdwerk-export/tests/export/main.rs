//! Each export is proved by its real consumer.

#![allow(clippy::unwrap_used)]

mod dotscene;
mod glb;
mod gltf;

use erdwerk_export::{Options, export};
use erdwerk_ogre::{AssetKind, Bounds};
use erdwerk_project::Project;
use erdwerk_project::objects::{Assembly, Catalogue};
use erdwerk_source::Vfs;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

/// Uneven and mirroring scales above turned nodes, bones, a pivot, a choice of submeshes, and names
/// that are markup.
const AWKWARD: &str = r#"
type = "wreckage"
[[node]]
name = "tip"
parent = "<arm> & \"co\""
bone = "Root"
mesh = "Wheel.mesh"
position = [0.5, 1.0, 0.0]
orientation = [0.8, 0.0, 0.6, 0.0]
[[node]]
name = "Awkward"
role = "body"
mesh = "TankHull.mesh"
submeshes = [0]
scale = [2.0, 1.0, -0.5]
pivot = [0.0, 1.0, 2.0]
orientation = [0.6, 0.8, 0.0, 0.0]
casts_shadow = false
[[node]]
name = "<arm> & \"co\""
parent = "Awkward"
bone = "Root"
mesh = "Cannon.mesh"
position = [1.0, 2.0, 3.0]
orientation = [0.5, 0.5, 0.5, 0.5]
"#;

/// Every starter object and the awkward one, each exported into `folder` with an `ending`.
fn export_objects(folder: &Path, ending: &str) -> Vec<(PathBuf, Arc<Assembly>)> {
    let project = Project::starter();
    project.vfs().insert(project.root().join("Awkward.object.toml"), AWKWARD.as_bytes().to_vec());
    let catalogue = Catalogue::load(project.vfs(), project.root(), &[]);
    let exported = catalogue.definitions().objects().map(|object| {
        let out = folder.join(format!("{}.{ending}", object.id));
        let exported =
            export(project.vfs(), object.document.path(), &out, &Options::default()).unwrap();
        assert_eq!(exported.warnings, []);
        (out, catalogue.assembly(&object.id).unwrap())
    });
    let exported: Vec<_> = exported.collect();
    assert!(exported.len() > 15);
    exported
}

/// Exports each mesh below `root` whose path `is_wanted`; gives the meshes with their exports.
fn export_meshes(
    vfs: &Vfs,
    root: &Path,
    folder: &Path,
    ending: &str,
    is_wanted: impl Fn(&Path) -> bool,
) -> Vec<(PathBuf, PathBuf)> {
    let mut options = Options::default();
    options.lookup.assets.push(root.into());
    let meshes = vfs
        .walk(root)
        .0
        .into_iter()
        .filter(|file| AssetKind::of_file(file) == Some(AssetKind::Mesh) && is_wanted(file));
    let export = |(number, mesh): (usize, PathBuf)| {
        let out = folder.join(format!("{number}/mesh.{ending}"));
        export(vfs, &mesh, &out, &options).unwrap();
        (mesh, out)
    };
    meshes.enumerate().map(export).collect()
}

/// What a reference script prints for each file.
fn answers<'a>(
    command: &mut Command,
    files: impl Iterator<Item = &'a PathBuf> + Clone,
) -> Vec<Value> {
    let output = command.args(files.clone()).output().unwrap();
    let answers: Vec<Value> = String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(answers.len(), files.count(), "{}", String::from_utf8_lossy(&output.stderr));
    answers
}

/// Within a thousandth of the diagonal.
#[track_caller]
fn assert_same_box(found: Option<Bounds>, expected: Option<Bounds>, what: impl std::fmt::Debug) {
    let agree = match (found, expected) {
        (Some(found), Some(expected)) => {
            let tolerance = expected.size().length() / 1000.0;
            found.min.abs_diff_eq(expected.min, tolerance)
                && found.max.abs_diff_eq(expected.max, tolerance)
        }
        _ => found == expected,
    };
    assert!(agree, "{what:?}: {found:?} is not {expected:?}");
}

#[test]
fn an_object_with_errors_is_refused_and_nothing_is_written() {
    let (vfs, folder) = (Vfs::new(), tempfile::tempdir().unwrap());
    let file = Path::new("mod/Broken.object.toml");
    vfs.insert(
        file,
        b"type = \"decal\"\n[[node]]\nname = \"a\"\nrole = \"body\"\nmesh = \"Gone.mesh\"".to_vec(),
    );
    for ending in ["glb", "scene", "json"] {
        let errors = export(
            &vfs,
            file,
            &folder.path().join("a").with_extension(ending),
            &Options::default(),
        )
        .unwrap_err();
        assert_eq!(errors[0].line, Some(5), "{errors:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
