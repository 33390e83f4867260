//! The few assets that the renderer brings itself, read like any others.

use super::{Assets, LoadedMaterial};
use crate::{Part, ParticleEffect};
use erdwerk_ogre::Library;
use erdwerk_source::Vfs;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::path::Path;
use std::sync::{Arc, LazyLock};

const FOLDER: &str = "erdwerk-built-in";

static SCRIPTS: LazyLock<Assets> = LazyLock::new(|| {
    holding([
        ("built_in.material", include_bytes!("built_in.material").to_vec()),
        ("built_in.particle", include_bytes!("built_in.particle").to_vec()),
        ("dot.tga", dot()),
    ])
});

/// A soft dot, for shots and for particles whose material is missing.
pub(crate) fn puff() -> LoadedMaterial {
    SCRIPTS.look("Puff", None).expect("built_in.material defines Puff")
}

/// A system of `built_in.particle`.
pub(crate) fn effect(name: &str) -> ParticleEffect {
    SCRIPTS.effect(name, None).expect("built_in.particle defines what the renderer asks for")
}

/// A sphere to show a material on.
pub(crate) fn ball() -> Part {
    static BALL: LazyLock<Part> = LazyLock::new(|| {
        let assets = holding([("ball.mesh.xml", ball_xml().into_bytes())]);
        assets.part(&Path::new(FOLDER).join("ball.mesh.xml")).expect("the built-in mesh is valid")
    });
    BALL.clone()
}

fn holding<const N: usize>(files: [(&str, Vec<u8>); N]) -> Assets {
    let vfs = Vfs::new();
    for (name, bytes) in files {
        vfs.insert(Path::new(FOLDER).join(name), bytes);
    }
    Assets::new(Arc::new(Library::new(vfs, [FOLDER])))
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

fn ball_xml() -> String {
    const COLUMNS: u32 = 40;
    const ROWS: u32 = 20;
    let (mut vertices, mut faces) = (String::new(), String::new());
    for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |column| (row, column))) {
        let (u, v) = (column as f32 / COLUMNS as f32, row as f32 / ROWS as f32);
        // The half that faces +Z shows the texture once, whole.
        let around = Vec2::from_angle((u - 0.5) * TAU) * (v * PI).sin();
        let Vec3 { x, y, z } = Vec3::new(around.y, (v * PI).cos(), around.x);
        let point = format!(r#"x="{x}" y="{y}" z="{z}""#);
        let uv = format!(r#"u="{}" v="{v}""#, 2.0 * u - 0.5);
        vertices +=
            &format!("<vertex><position {point}/><normal {point}/><texcoord {uv}/></vertex>");
        if row < ROWS && column < COLUMNS {
            let here = row * (COLUMNS + 1) + column;
            let below = here + COLUMNS + 1;
            for [a, b, c] in [[here, below, below + 1], [here, below + 1, here + 1]] {
                faces += &format!(r#"<face v1="{a}" v2="{b}" v3="{c}"/>"#);
            }
        }
    }
    format!(
        r#"<mesh><submeshes><submesh material="BaseWhite" usesharedvertices="false">
        <faces count="{}">{faces}</faces><geometry vertexcount="{}">
        <vertexbuffer positions="true" normals="true" texture_coords="1">{vertices}</vertexbuffer>
        </geometry></submesh></submeshes></mesh>"#,
        2 * ROWS * COLUMNS,
        (ROWS + 1) * (COLUMNS + 1),
    )
}
