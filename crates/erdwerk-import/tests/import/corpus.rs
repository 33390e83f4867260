//! The files of Assimp's tests, among them some of Khronos's samples and many that are broken on purpose.

use erdwerk_source::Vfs;

/// The starts of the paths, below `models`, of those that are to be refused: glTF 1.0, compressed,
/// damaged, or without a face.
const BROKEN: [&str; 13] = [
    "glTF/",
    "glTF2/draco",
    "glTF2/MissingBin",
    "glTF2/RecursiveNodes",
    "glTF2/SchemaFailures",
    "glTF2/TestNoRootNode/SceneWithoutNodes",
    "glTF2/wrongTypes",
    "invalid/empty",
    "invalid/malformed.",
    "OBJ/number_formats",
    "OBJ/point_cloud",
    "OBJ/testline",
    "OBJ/testpoints",
];

#[test]
#[ignore = "needs Debian's meshes"]
fn sound_files_are_read_and_broken_ones_refused() {
    let (vfs, root) = (Vfs::new(), testkit::debian_meshes().join("usr/share/assimp/models"));
    let files: Vec<_> =
        vfs.walk(&root).0.into_iter().filter(|it| erdwerk_import::takes(it)).collect();
    let mut surprises = Vec::new();
    for file in &files {
        let name = file.strip_prefix(&root).unwrap().to_string_lossy();
        let read = erdwerk_import::read(&vfs, file).map(|model| model.bounds(&model.rest_pose()));
        if read.is_err() != BROKEN.iter().any(|start| name.starts_with(start)) {
            surprises
                .push(format!("{name}: {:?}", read.map_err(|problem| problem.message.clone())));
        }
    }
    assert!(files.len() > 70 && surprises.is_empty(), "{surprises:#?}");
}
