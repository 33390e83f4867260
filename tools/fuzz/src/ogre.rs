//! Ogre's files.

use erdwerk_ogre::{Library, Mesh, Playing, Script, Skeleton, Texture};
use erdwerk_source::Vfs;
use std::hint::black_box;
use std::path::Path;

pub(crate) fn mesh(bytes: &[u8]) {
    let Ok(mesh) = Mesh::read(bytes, Path::new("Fuzz.mesh")) else { return };
    for submesh in mesh.submeshes() {
        let vertices = mesh.geometries()[submesh.geometry].positions.len();
        assert!(submesh.indices.iter().all(|&index| (index as usize) < vertices));
        assert_eq!(mesh.tangents(submesh.geometry).len(), vertices);
    }
    pose(bytes, starter("art/Machine.skeleton"));
}

pub(crate) fn skeleton(bytes: &[u8]) {
    if Skeleton::read(bytes, Path::new("Fuzz.skeleton")).is_ok() {
        pose(starter("art/Cannon.mesh"), bytes);
    }
}

fn starter(name: &str) -> &'static [u8] {
    erdwerk_starter::files().find(|(path, _)| *path == name).expect("a starter file").1
}

fn pose(mesh: &[u8], skeleton: &[u8]) {
    let (vfs, folder) = (Vfs::new(), Path::new("in memory"));
    vfs.insert(folder.join("Fuzz.mesh"), mesh.to_vec());
    vfs.insert(folder.join("Machine.skeleton"), skeleton.to_vec());
    let Ok(model) = Library::new(vfs, [folder]).model_at(&folder.join("Fuzz.mesh")) else { return };
    for (name, length) in model.animations().into_iter().take(3) {
        black_box(model.bounds(&model.pose(&[Playing::new(name, length / 3.0)])));
    }
}

pub(crate) fn script(bytes: &[u8]) {
    let script = Script::read(bytes, Path::new("Fuzz.material"));
    crate::use_problems(&crate::holding("Fuzz.material", bytes), &script.problems);
    for unit in script.materials.iter().flat_map(|material| material.units()) {
        black_box((unit.uv_matrix(1.5), unit.frame(1.5)));
    }
}

pub(crate) fn texture(bytes: &[u8]) {
    // TGA has no signature, so only its name gives it away.
    if let Ok(texture) = Texture::read(bytes, Path::new("Fuzz.tga")) {
        let size = texture.width() as usize * texture.height() as usize * 4;
        assert!(texture.faces().all(|face| face.len() == size));
    }
}
