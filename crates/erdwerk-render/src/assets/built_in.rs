//! The few assets that the renderer brings itself, read like any others.

use super::{Assets, LoadedMaterial};
use crate::{Part, ParticleEffect};
use erdwerk_model::{FileInfo, MeshData, Model, Submesh, Vertices};
use erdwerk_ogre::Library;
use erdwerk_source::Vfs;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::path::Path;
use std::sync::{Arc, LazyLock};

static SCRIPTS: LazyLock<Assets> = LazyLock::new(|| {
    let (vfs, folder) = (Vfs::new(), Path::new("erdwerk-built-in"));
    vfs.insert(folder.join("built_in.material"), include_str!("built_in.material"));
    vfs.insert(folder.join("built_in.particle"), include_str!("built_in.particle"));
    vfs.insert(folder.join("dot.tga"), dot());
    Assets::new(Arc::new(Library::new(vfs, [folder])))
});

/// A soft dot, for shots and for particles whose material is missing.
pub(crate) fn puff() -> LoadedMaterial {
    SCRIPTS.look("Puff", None).expect("built_in.material defines Puff")
}

/// A system of `built_in.particle`.
pub(crate) fn effect(name: &str) -> ParticleEffect {
    SCRIPTS.effect(name, None).expect("built_in.particle defines what the renderer asks for")
}

/// A sphere that shows `material`.
pub(crate) fn ball(material: LoadedMaterial) -> Part {
    const COLUMNS: u32 = 40;
    const ROWS: u32 = 20;
    let (mut positions, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |column| (row, column))) {
        let (u, v) = (column as f32 / COLUMNS as f32, row as f32 / ROWS as f32);
        let around = Vec2::from_angle((u - 0.5) * TAU) * (v * PI).sin();
        positions.push(Vec3::new(around.y, (v * PI).cos(), around.x));
        // The half that faces +Z shows the texture once, whole.
        uvs.push(Vec2::new(2.0 * u - 0.5, v));
        if row < ROWS && column < COLUMNS {
            let here = row * (COLUMNS + 1) + column;
            let below = here + COLUMNS + 1;
            indices.extend([here, below, below + 1, here, below + 1, here + 1]);
        }
    }
    let vertices = Vertices {
        normals: positions.clone(),
        positions,
        uv_sets: vec![uvs],
        ..Vertices::default()
    };
    let mesh = MeshData::new(vec![vertices], vec![Submesh::of_triangles("", 0, indices)]);
    Part::new(Model::new(FileInfo::default(), mesh, None).into(), [Some(material)].into())
}

fn dot() -> Vec<u8> {
    const SIDE: u8 = 32;
    // Uncompressed true colour, with 32 bits a pixel of which 8 are alpha.
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIDE, 0, SIDE, 0, 32, 8];
    let pixels = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Vec2::new(x.into(), y.into())));
    let pixels = pixels.flat_map(|pixel| {
        let reach = (pixel / f32::from(SIDE - 1) * 2.0 - 1.0).length();
        [255, 255, 255, ((1.0 - reach).clamp(0.0, 0.6) / 0.6 * 255.0) as u8]
    });
    header.into_iter().chain(pixels).collect()
}
