//! Meshes, skeletons, animations, materials, particle systems and textures as plain data.
//!
//! This crate knows no file format and no GPU. A reader, such as `erdwerk-ogre`, fills its types.
//! Presentation, the renderer and the exporters use them.
//!
//! A [`Model`] is a [`MeshData`] with its [`SkeletonData`], and can be posed:
//!
//! ```
//! use erdwerk_model::glam::Vec3;
//! use erdwerk_model::{FileInfo, MeshData, Model, Submesh, Vertices};
//!
//! let corners = Vertices { positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y], ..Vertices::default() };
//! let mesh = MeshData::new(vec![corners], vec![Submesh::of_triangles("Flag", 0, vec![0, 1, 2])]);
//! let flag = Model::new(FileInfo::default(), mesh, None);
//!
//! assert_eq!(flag.mesh().normals(0)[0], Vec3::Z);
//! assert_eq!(flag.bounds(&flag.rest_pose()).map(|bounds| bounds.max.y), Some(1.0));
//! ```

#![expect(
    clippy::exhaustive_structs,
    clippy::exhaustive_enums,
    reason = "readers in other crates fill these types, and writers match on them"
)]

mod file;
mod keys;
mod material;
mod mesh;
mod model;
mod particle;
mod skeleton;
mod space;
mod texture;

pub use file::{EmbeddedPicture, FileInfo, NamedPart};
pub use glam;
pub use keys::{Keyframe, playable_seconds, sort_keys};
pub use material::{
    Address, BlendFactor, BlendOp, Combine, CombineOp, Compare, Cull, EnvMap, MeshMaterial,
    MetalRoughness, Operand, Pass, PolygonMode, TextureSource, TextureUnit, UvMotion, Verbatim,
    VertexColour, Wave, WaveForm, WaveTarget,
};
pub use mesh::{
    Faces, Influences, Islands, Lod, MeshData, MorphOffset, MorphTarget, MorphWeights, Submesh,
    Topology, VertexAnimation, Vertices,
};
pub use model::{Model, Playing, Pose};
pub use particle::{Affector, Billboard, Emitter, EmitterShape, ParticleSystem};
pub use skeleton::{Animation, Bone, BoneChange, SkeletonData, Track};
pub use space::{Bounds, Transform, unit_rotation};
pub use texture::TextureData;
