//! Each export is proved by its real consumer.

#![allow(clippy::unwrap_used)]

mod dotscene;
mod glb;
mod gltf;
mod imported;
mod looks;
mod omissions;
mod running_game;

use erdwerk_export::{ExportError, Exported, Exporter};
use erdwerk_model::Bounds;
use erdwerk_ogre::AssetKind;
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
            Exporter::default().export(project.vfs(), object.document.path(), &out).unwrap();
        let is_expected = |code| ending == "glb" && code == "not-exported";
        assert!(exported.warnings.iter().all(|warning| is_expected(warning.code)), "{exported:?}");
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
    let mut exporter = Exporter::default();
    exporter.lookup.assets.push(root.into());
    let meshes = vfs
        .walk(root)
        .0
        .into_iter()
        .filter(|file| AssetKind::of_file(file) == Some(AssetKind::Mesh) && is_wanted(file));
    let export = |(number, mesh): (usize, PathBuf)| {
        let out = folder.join(format!("{number}/mesh.{ending}"));
        exporter.export(vfs, &mesh, &out).unwrap();
        (mesh, out)
    };
    meshes.enumerate().map(export).collect()
}

/// Exports a wreck whose one node has further `keys`, and shows a triangle with three UV sets in the
/// material `M`. `files` lie beside it, as do the white `a.png`, `b.png` and `png.dds`,
/// and the green `stripes.png`, which goes from clear to opaque in four steps.
fn export_wreck(keys: &str, files: &[(&str, &str)], out: &Path) -> Exported {
    try_export_wreck(keys, files, out).unwrap()
}

fn try_export_wreck(
    keys: &str,
    files: &[(&str, &str)],
    out: &Path,
) -> Result<Exported, ExportError> {
    let vertices = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| {
        let uvs = format!("<texcoord u='{x}' v='{y}'/>").repeat(3);
        format!("<vertex><position x='{x}' y='{y}'/>{uvs}</vertex>")
    });
    let mesh = format!(
        "<mesh><submeshes><submesh material='M'><geometry><vertexbuffer>{}</vertexbuffer>\
         </geometry></submesh></submeshes></mesh>",
        vertices.concat()
    );
    let object =
        format!("type = 'wreckage'\n[[node]]\nname = 'a'\nrole = 'body'\nmesh = 'a.mesh'\n{keys}");
    let (vfs, folder) = (Vfs::new(), Path::new("mod"));
    for (name, text) in [("a.mesh.xml", &*mesh), ("Wreck.object.toml", &object)].iter().chain(files)
    {
        vfs.insert(folder.join(name), text.as_bytes().to_vec());
    }
    let stripes = image::RgbaImage::from_fn(4, 1, |x, _| {
        [20, 100, 20, [0, 100, 200, 255][x as usize]].into()
    });
    let white = |side| image::RgbaImage::from_pixel(side, side, [255; 4].into());
    for (name, picture) in
        [("a.png", white(1)), ("b.png", white(2)), ("stripes.png", stripes), ("png.dds", white(3))]
    {
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        vfs.insert(folder.join(name), png.into_inner());
    }
    Exporter::default().export(&vfs, &folder.join("Wreck.object.toml"), out)
}

/// The script of a material with one pass, in which a semicolon ends a line.
fn material(name: &str, pass: &str) -> String {
    format!("material {name} {{ technique {{ pass {{ {} }} }} }}\n", pass.replace(';', "\n"))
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
        let out = folder.path().join("a").with_extension(ending);
        let errors = Exporter::default().export(&vfs, file, &out).unwrap_err().into_problems();
        assert_eq!(errors[0].line, Some(5), "{errors:?}");
    }
    let misnamed = Exporter::default().export(&vfs, file, &folder.path().join("a.obj"));
    assert!(matches!(misnamed, Err(ExportError::UnknownFormat(_))), "{misnamed:?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
