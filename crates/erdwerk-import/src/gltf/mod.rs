//! glTF 2.0, as text or binary. The nodes of its scene are worked into one mesh.

mod accessor;
mod animations;
mod file;
mod materials;
mod meshes;
mod parts;
mod rig;
mod sampler;
mod scene;

use std::path::Path;
use std::sync::Arc;

use erdwerk_model::{FileInfo, MeshData, Model, SkeletonData};
use erdwerk_source::{Diagnostic, Vfs};

use file::File;
use materials::Materials;
use meshes::Meshes;
use rig::Rig;
use scene::Scene;

pub(crate) fn read(vfs: &Vfs, path: &Path) -> Result<Model, Diagnostic> {
    let file = File::open(vfs, path)?;
    let scene = Scene::new(&file)?;
    let rig = Rig::new(&file, &scene)?;
    let mut materials = Materials::new(&file);
    let meshes = Meshes::read(&file, &scene, &rig, &mut materials)?;
    let (skeletal, morphing) = animations::read(&file, &scene, &rig, &meshes)?;
    let parts = parts::named(&scene, &rig, &meshes);

    let (materials, pictures) = materials.finish();
    let info = FileInfo { materials, pictures, parts, ..file.info() };
    let mesh =
        MeshData::new(meshes.geometries, meshes.submeshes).with_morphs(meshes.targets, morphing);
    let has_bones = !rig.bones.is_empty();
    let skeleton = has_bones.then(|| Arc::new(SkeletonData::new(rig.bones, skeletal, false)));
    Ok(Model::new(info, mesh, skeleton))
}
