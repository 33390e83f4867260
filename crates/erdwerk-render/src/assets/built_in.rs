//! The few assets that no project brings.

use super::{Assets, LoadedMaterial};
use crate::{Part, ParticleEffect};
use erdwerk_model::{FileInfo, MeshData, Model, Submesh, Vertices};
use erdwerk_present::STREAK_MATERIAL;
use erdwerk_project::objects::built_in_art;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

static SCRIPTS: LazyLock<Assets> = LazyLock::new(|| Assets::new(built_in_art().clone()));

/// A soft dot, for shots and for particles whose material is missing.
pub(crate) fn puff() -> LoadedMaterial {
    SCRIPTS.look(STREAK_MATERIAL, None).expect("built_in.material defines Puff")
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
