//! glTF and OBJ files give the vertices, materials and motion that their specifications say.

#![allow(clippy::unwrap_used)]

mod corpus;
mod gltf;
mod obj;

use erdwerk_model::Model;
use erdwerk_source::{Diagnostic, Vfs};

/// Reads the first of `files`, which lie in one folder.
fn read(files: &[(&str, &[u8])]) -> Result<Model, Diagnostic> {
    let (vfs, folder) = (Vfs::new(), std::path::Path::new("kit"));
    files.iter().for_each(|(name, bytes)| vfs.insert(folder.join(name), bytes.to_vec()));
    erdwerk_import::read(&vfs, &folder.join(files[0].0))
}

/// Each triangle's normal, as long as its area.
fn areas(model: &Model) -> Vec<glam::Vec3> {
    let mesh = model.mesh();
    let of_submeshes = mesh.submeshes().iter().flat_map(|submesh| {
        submesh.triangles().map(|corners| {
            let [a, b, c] = corners.map(|it| mesh.geometries()[submesh.geometry].positions[it]);
            (b - a).cross(c - a) / 2.0
        })
    });
    of_submeshes.collect()
}
