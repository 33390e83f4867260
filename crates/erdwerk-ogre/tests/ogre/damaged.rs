//! A cut or garbled file gives an error that says where, and never a panic or a huge allocation.

use crate::writer::{TRIANGLE, Writer, next_mesh, old_mesh};
use crate::{read_mesh, rigs, textures};
use erdwerk_ogre::{Mesh, Playing, Script, Skeleton, Texture};
use proptest::prelude::*;
use std::path::Path;

fn declared_mesh() -> Writer {
    let file = Writer::mesh("v1.8", false).submesh("M", &[0, 1, 2]).positions(&TRIANGLE);
    file.chunk(0x4100).u32s(&[1]).u16s(&[1]).f32s(&[1.0]).chunk(0x6000).line("a.skeleton").bounds()
}

fn animated_mesh() -> Writer {
    let pose = declared_mesh().chunk(0xC000).chunk(0xC100).line("p").u16s(&[1]).u8s(&[0]);
    let animation = pose
        .chunk(0xC111)
        .u32s(&[2])
        .f32s(&[1.0; 3])
        .chunk(0xD000)
        .chunk(0xD100)
        .line("A")
        .f32s(&[1.0]);
    let track = animation.chunk(0xD105).line("").f32s(&[0.0]).chunk(0xD110).u16s(&[2, 1]);
    let key = track.chunk(0xD112).f32s(&[0.0]).chunk(0xD113).u16s(&[0]).f32s(&[1.0]);
    key.chunk(0xD111).f32s(&[1.0]).u8s(&[0]).f32s(&TRIANGLE)
}

fn skeleton() -> Writer {
    let bone = |file: Writer, name, handle| {
        file.sized_chunk(0x2000, 36)
            .line(name)
            .u16s(&[handle])
            .f32s(&[0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0])
    };
    let bones = bone(bone(Writer::new("[Serializer_v1.80]", false), "a long name", 0), "b", 1)
        .chunk(0x3000)
        .u16s(&[1, 0]);
    let track = bones.chunk(0x4000).line("A").f32s(&[1.0]).chunk(0x4100).u16s(&[1]);
    track.sized_chunk(0x4110, 38).f32s(&[1.0; 8]).sized_chunk(0x4110, 50).f32s(&[2.0; 11])
}

fn read_skeleton(bytes: impl AsRef<[u8]>) -> Result<Skeleton, erdwerk_source::Diagnostic> {
    Skeleton::read(bytes.as_ref(), Path::new("test.skeleton"))
}

#[test]
fn a_mesh_cut_anywhere_before_its_bounds_end_names_chunk_and_offset() {
    for (file, optional_tail) in
        [(declared_mesh(), 0), (old_mesh("v1.20", true), 6), (next_mesh(2, false), 21)]
    {
        for length in 0..file.bytes.len() - optional_tail {
            let problem = read_mesh(&file.bytes[..length]).unwrap_err();
            assert!(
                problem.message.contains("chunk (0x") && problem.offset.unwrap() <= length as u64,
                "{problem}"
            );
        }
    }
}

#[test]
fn the_message_says_what_was_announced() {
    let file = Writer::mesh("v1.8", false)
        .submesh("M", &[])
        .chunk(0x5000)
        .u32s(&[u32::MAX])
        .buffer(0, 2, 1, 12)
        .f32s(&TRIANGLE);
    let problem = read_mesh(file).unwrap_err();
    assert_eq!(
        problem.message,
        "vertex buffer data chunk (0x5210) at byte 87: 4294967295 vertices of 12 bytes each are announced, \
        but the file ends after 36 bytes"
    );
    assert_eq!((problem.file.to_str(), problem.offset), (Some("test.mesh"), Some(93)));
}

#[test]
fn impossible_meshes_are_refused_with_their_cause() {
    let start = || Writer::mesh("v1.8", false);
    let geometry = || start().submesh("M", &[]).chunk(0x5000).u32s(&[1_000_000_000]);
    for (file, cause) in [
        (geometry().bounds().bytes, "positions of 1000000000 vertices"),
        (geometry().buffer(0, 2, 1, 0).bytes, "its elements need 12"),
        (geometry().buffer(0, 77, 1, 12).bytes, "77 is not a vertex element type"),
        (start().chunk(0x4000).line("M").u8s(&[1]).bytes, "shared vertices"),
        (
            start().chunk(0x4000).line("M").u8s(&[0]).u32s(&[u32::MAX]).u8s(&[1]).bytes,
            "indices of 4 bytes",
        ),
        (start().chunk(0x7777).bounds().bytes, "0x7777"),
        (Writer::mesh("v1.00", false).bytes, "v1.00"),
        (skeleton().bytes, "not a mesh version"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "Git LFS"),
        (b"<html></html>".to_vec(), "<mesh>"),
        ("<mesh>".repeat(100_000).into_bytes(), "nest"),
    ] {
        let problem = read_mesh(file).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn xml_beyond_its_limits_is_refused() {
    let crowded = read_mesh(format!("<mesh c{}/>", " a b".repeat(1 << 23))).unwrap_err();
    assert_eq!(crowded.message, "there are more than 16777216 elements and attributes");
    let huge = Mesh::read(&vec![0; 257 << 20], Path::new("a.mesh.xml")).unwrap_err();
    assert_eq!(huge.code, "asset-too-large");
}

#[test]
fn xml_errors_have_a_line() {
    let garbled = read_mesh(rigs::strips().replacen(r#"v1="3""#, r#"v1="x""#, 1)).unwrap_err();
    assert_eq!(
        (garbled.message.as_str(), garbled.line),
        (r#"<face>: v1="x" is not a usable index"#, Some(7))
    );
    assert!(read_mesh(&rigs::strips()[..300]).unwrap_err().line.is_some());
}

#[test]
fn a_skeleton_tells_scales_by_length_and_refuses_circles_and_cuts() {
    let whole = skeleton();
    assert_eq!(read_skeleton(&whole).unwrap().bind_pose()[1].position.y, 2.0);
    let circle = read_skeleton(whole.clone().chunk(0x3000).u16s(&[0, 1])).unwrap_err();
    assert!(circle.message.contains("its own ancestor"), "{circle}");
    let cut = read_skeleton(&whole.bytes[..whole.bytes.len() - 5]).unwrap_err();
    assert!(cut.message.starts_with("keyframe chunk (0x4110)"), "{cut}");
}

/// Does all that the renderer would do with a mesh and a skeleton.
fn exercise(mesh: Mesh, skeleton: Skeleton) {
    let model = mesh.into_model(Some(skeleton.data()));
    let playing: Vec<_> =
        model.animations().into_iter().map(|(name, _)| Playing::new(name, 0.5)).collect();
    let pose = model.pose(&playing);
    model.bounds(&pose);
    for (index, submesh) in model.mesh().submeshes().iter().enumerate() {
        let vertices = model.mesh().geometries()[submesh.geometry].positions.len();
        assert_eq!(model.mesh().tangents(submesh.geometry).len(), vertices);
        assert!(model.mesh().normals(submesh.geometry).iter().all(|normal| normal.is_finite()));

        model.mesh().submesh_bounds(index);
    }
}

proptest! {
    #![proptest_config(testkit::proptest_config(1500))]

    #[test]
    fn garbled_files_never_panic(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let garble = |mut bytes: Vec<u8>| {
            for (place, byte) in &changes {
                *place.get_mut(&mut bytes) = *byte;
            }
            bytes
        };
        let binary = [animated_mesh(), old_mesh("v1.10", false), next_mesh(2, false)];
        for file in binary.map(|file| file.bytes).into_iter().chain([rigs::poses().into()]) {
            if let Ok(mesh) = read_mesh(garble(file)) {
                exercise(mesh, read_skeleton(skeleton()).unwrap());
            }
        }
        if let Ok(skeleton) = read_skeleton(garble(skeleton().bytes)) {
            exercise(read_mesh(animated_mesh()).unwrap(), skeleton);
        }
        Script::read(&garble(crate::materials::INHERITING.into()), Path::new("a.material"));
        Texture::read(&garble(textures::dds(b"DXT5", [0; 5], 0, &[7; 16])), Path::new("a.dds")).ok();
    }
}
