//! glTF and OBJ files.

use erdwerk_ogre::{Library, Playing};
use std::hint::black_box;
use std::path::Path;

pub(crate) fn gltf(bytes: &[u8]) {
    read("Fuzz.gltf", bytes);
}

/// The file is its own material library.
pub(crate) fn obj(bytes: &[u8]) {
    read("Fuzz.obj", bytes);
}

fn read(name: &str, bytes: &[u8]) {
    let vfs = crate::holding(name, bytes);
    let library = Library::new(vfs.clone(), [name]);
    let model = match library.model_at(Path::new(name)) {
        Ok(model) => model,
        Err(problem) => return crate::use_problems(&vfs, &[problem]),
    };
    for (number, submesh) in model.mesh().submeshes().iter().enumerate() {
        let vertices = model.mesh().geometries()[submesh.geometry].positions.len();
        assert!(submesh.indices.iter().all(|&index| (index as usize) < vertices));
        assert_eq!(model.mesh().tangents(submesh.geometry).len(), vertices);
        black_box(
            library.with_textures(&library.submesh_material(&model, number), &mut Vec::new()),
        );
    }
    for (name, length) in model.animations().into_iter().take(3) {
        black_box(model.bounds(&model.pose(&[Playing::new(name, length / 3.0)])));
    }
    black_box((model.parts(), model.mesh().islands()));
}

pub(crate) fn gltf_seeds() -> Vec<Vec<u8>> {
    // The numbers 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0 and 0 serve as every kind of data.
    let buffer = "AAAAAAAAgD8AAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAA";
    let json = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"name":"a","children":[1],"scale":[1,2,1]},{"name":"b","mesh":0,"skin":0}],"skins":[{"joints":[0,1]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":0,"COLOR_0":0,"JOINTS_0":1,"WEIGHTS_0":1},
  "targets":[{"POSITION":0}],"material":0,"mode":5}],"weights":[0.5]}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"emissiveFactor":[1,0,0]}],
"textures":[{"source":0}],"images":[{"bufferView":0}],
"animations":[{"samplers":[{"input":2,"output":1}],"channels":[
  {"sampler":0,"target":{"node":0,"path":"rotation"}},{"sampler":0,"target":{"node":1,"path":"weights"}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
  {"bufferView":0,"componentType":5126,"count":3,"type":"VEC4",
   "sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}},
  {"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":48}],"buffers":[{"byteLength":48,"uri":"data:;base64,DATA"}]}"#;
    vec![json.replace("DATA", buffer).into_bytes()]
}

pub(crate) fn obj_seeds() -> Vec<Vec<u8>> {
    let text = "mtllib Fuzz.obj\nnewmtl a\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 a.png\no part\nusemtl a\n\
        v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 0 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 -1/1/1\n";
    vec![text.into()]
}
