//! Layouts that Ogre's tools do not write, and the traps of real files.

use crate::writer::{TRIANGLE, Writer, next_mesh, old_mesh};
use crate::{assert_near, read_mesh, real_ogre, rigs};
use erdwerk_model::{Topology, Vertices};
use glam::Vec3;

#[test]
fn old_meshes_have_arrays_and_only_v1_10_is_flipped() {
    for (label, v) in [("v1.10", 0.75), ("v1.20", 0.25)] {
        for big in [false, true] {
            let mesh = read_mesh(old_mesh(label, big)).unwrap();
            let geometry = &mesh.geometries()[0];
            assert_near(geometry.uv_sets[0][2], [0.5, v]);
            assert_eq!(
                (geometry.normals[2], geometry.colours[2]),
                (Vec3::Z, [0x11, 0x22, 0x33, 0x44])
            );
            assert_near(mesh.bounds().unwrap().max, [2.0, 3.0, 1.0]);
            assert_eq!(mesh.file().warnings, []);
        }
    }
}

#[test]
#[ignore = "needs Ogre"]
fn old_meshes_agree_with_ogre() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["v1.10", "v1.20"].map(|label| {
        let file = folder.path().join(format!("{label}.mesh"));
        std::fs::write(&file, old_mesh(label, false)).unwrap();
        (file.clone(), file)
    });
    assert_eq!(real_ogre::assert_agreement(&Default::default(), &files).meshes, 2);
}

#[test]
fn ogre_next_meshes_of_each_revision() {
    for (revision, bones) in [(0, [1, 0]), (1, [1, 0]), (2, [4, 7])] {
        for big in [false, true] {
            let mesh = read_mesh(next_mesh(revision, big)).unwrap();
            let ([geometry], [submesh], [lod]) =
                (mesh.geometries(), mesh.submeshes(), &mesh.file().lods[..])
            else {
                panic!("{mesh:?}");
            };
            assert_near(geometry.positions[2], [0.0, 3.0, 1.0]);
            assert_near(geometry.normals[2], [0.0, 1.0, 0.0]);
            assert_near(geometry.tangents[2], [-1.0, 0.0, 0.0, 1.0]);
            assert_near(geometry.uv_sets[0][2], [0.5, 0.25]);
            assert_eq!(
                (&geometry.skin[2].bones[..2], geometry.skin[2].weights),
                (&bones[..], [0.75, 0.25, 0.0, 0.0])
            );
            assert_eq!((submesh.name.as_deref(), submesh.triangle_count), (Some("barrel"), 1));
            assert_eq!((lod.value, lod.triangle_count), (50.0, 1));
        }
    }
}

/// One vertex with one more element, in both byte orders.
fn with_element(
    label: &str,
    kind: u16,
    semantic: u16,
    data: impl Fn(Writer) -> Writer,
) -> Vertices {
    let stride = data(Writer::default()).bytes.len() as u16;
    let [little, big] = [false, true].map(|big| {
        let start = Writer::mesh(label, big).submesh("", &[]).positions(&[0.0; 3]);
        read_mesh(data(start.buffer(1, kind, semantic, stride)).bounds()).unwrap().geometries()[0]
            .clone()
    });
    assert_eq!(little, big, "type {kind}");
    little
}

#[test]
fn every_element_type_is_decoded() {
    let tangent =
        |kind, data: &dyn Fn(Writer) -> Writer| with_element("v1.100", kind, 9, data).tangents[0];
    for count in 1..=4 {
        let mut expected = [0.0, 0.0, 0.0, 1.0];
        expected[..count].copy_from_slice(&[2.0, 3.0, 4.0, 5.0][..count]);
        let kind = |first: u16| first + count as u16 - 1;
        assert_near(tangent(kind(0), &|w| w.f32s(&expected[..count])), expected);
        assert_near(tangent(kind(12), &|w| w.f64s(&[2.0, 3.0, 4.0, 5.0][..count])), expected);
        assert_near(tangent(kind(36), &|w| w.halves(&expected[..count])), expected);
        for (shorts, longs) in [(5, 20), (16, 24)] {
            assert_near(tangent(kind(shorts), &|w| w.u16s(&[2, 3, 4, 5][..count])), expected);
            assert_near(tangent(kind(longs), &|w| w.u32s(&[2, 3, 4, 5][..count])), expected);
        }
    }
    let bytes = |w: Writer| w.u8s(&[255, 0, 127, 129]);
    assert_near(tangent(9, &bytes), [255.0, 0.0, 127.0, 129.0]);
    assert_near(tangent(28, &bytes), [-1.0, 0.0, 127.0, -127.0]);
    assert_near(tangent(29, &bytes), [-0.008, 0.0, 1.0, -1.0]);
    assert_near(tangent(31, &|w| w.u16s(&[0x7fff, 0x8000])), [1.0, -1.0, 0.0, 1.0]);
    assert_near(tangent(32, &|w| w.u16s(&[0, 0x4000, 0, 0x8001])), [0.0, 0.5, 0.0, -1.0]);
    assert_near(tangent(33, &|w| w.u16s(&[0xffff, 0x8000])), [1.0, 0.5, 0.0, 1.0]);
    assert_near(tangent(34, &|w| w.u16s(&[0, 0, 0xffff, 0x8000])), [0.0, 0.0, 1.0, 0.5]);
}

#[test]
fn type_35_is_packed_in_ogre_but_two_halves_in_ogre_next() {
    let packed =
        with_element("v1.100", 35, 9, |w| w.u32s(&[511 | 513 << 10 | 256 << 20 | 3 << 30]));
    assert_near(packed.tangents[0], [1.0, -1.0, 0.5, -1.0]);
    let halves = with_element("v2.1 R0 LEGACYV1", 35, 7, |w| w.halves(&[0.5, 2.0]));
    assert_near(halves.uv_sets[0][0], [0.5, 2.0]);
}

#[test]
fn only_colour_type_10_has_blue_first() {
    for (kind, expected) in [(10, [3, 2, 1, 4]), (11, [1, 2, 3, 4]), (4, [1, 2, 3, 4])] {
        assert_eq!(with_element("v1.8", kind, 5, |w| w.u32s(&[0x0403_0201])).colours, [expected]);
    }
    assert_eq!(with_element("v1.8", 30, 5, |w| w.u8s(&[1, 2, 3, 4])).colours, [[1, 2, 3, 4]]);
}

#[test]
fn strips_and_fans_become_lists_that_face_one_way() {
    let mesh = read_mesh(rigs::strips()).unwrap();
    let [strip, fan, line] = mesh.submeshes() else { panic!("{mesh:?}") };
    assert_eq!(strip.indices, [0, 1, 2, 2, 1, 3, 2, 3, 4]);
    assert_eq!(fan.indices, [0, 1, 2, 0, 2, 3, 0, 3, 4]);
    assert_eq!(
        (line.topology, &line.indices[..], line.triangle_count),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4][..], 0)
    );
    assert_eq!((strip.material.as_str(), strip.geometry), ("A & B/c", fan.geometry));
}

#[test]
fn no_indices_means_in_order_and_faces_past_the_vertices_are_dropped() {
    let unindexed = Writer::mesh("v1.40", false).submesh("", &[]).positions(&TRIANGLE);
    let mesh = read_mesh(unindexed.submesh("", &[2, 1, 0, 0, 1, 3]).positions(&TRIANGLE).bounds())
        .unwrap();
    assert_eq!(mesh.submeshes()[0].indices, [0, 1, 2]);
    assert_eq!(
        (&mesh.submeshes()[1].indices[..], mesh.submeshes()[1].triangle_count),
        (&[2, 1, 0][..], 2)
    );
    assert!(mesh.file().warnings[0].message.contains("submesh 1"), "{:?}", mesh.file().warnings);
}

#[test]
fn manual_levels_aliases_and_extremes_are_passed() {
    for label in ["v1.8", "v1.100"] {
        let mut file = Writer::mesh(label, false).submesh("M", &[]).positions(&TRIANGLE);
        file = file
            .chunk(0x4200)
            .line("Skin")
            .line("red.png")
            .chunk(0x8000)
            .line("Distance")
            .u16s(&[2]);
        file = match label {
            "v1.8" => file.u8s(&[1]).chunk(0x8100).f32s(&[30.0]).chunk(0x8110),
            _ => file.chunk(0x8110).f32s(&[30.0]),
        };
        file = file.line("far.mesh").bounds().chunk(0xB000).chunk(0xB100).u16s(&[1]).u8s(&[1]);
        let mesh = read_mesh(file.sized_chunk(0xE000, 20).u16s(&[0]).f32s(&[1.0; 3])).unwrap();
        assert_eq!(
            (mesh.file().lods[0].value, mesh.file().lods[0].mesh_name.as_deref()),
            (30.0, Some("far.mesh"))
        );
        assert_eq!(mesh.submeshes()[0].texture_aliases, [("Skin".into(), "red.png".into())]);
        assert_eq!(mesh.file().warnings, []);
    }
}

#[test]
fn missing_normals_and_tangents_are_made() {
    let flat = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    for (u, tangent) in [(1.0, [1.0, 0.0, 0.0, 1.0]), (-1.0, [-1.0, 0.0, 0.0, -1.0])] {
        let file = Writer::mesh("v1.8", false).submesh("", &[]).positions(&flat).buffer(1, 1, 7, 8);
        let mesh = read_mesh(file.f32s(&[0.0, 1.0, u, 1.0, 0.0, 0.0]).bounds()).unwrap();
        assert_eq!(*mesh.normals(0), [Vec3::Z; 3]);
        assert_near(mesh.tangents(0)[1], tangent);
    }
}

#[test]
fn xml_from_careless_exporters_is_read() {
    let xml = b"\n<?xml version='1.0'?><!DOCTYPE mesh><mesh><submeshes><submesh material='R\xc3\xa4der & Co'>
        <geometry vertexcount='99'><vertexbuffer><vertex><position x='1,5' y=2 z='1e1'/>
        <normal x='-1.#IND' y='0' z='1'/><colour_diffuse value='1 0 0'/></vertex></vertexbuffer></geometry>
        </submesh></submeshes></mesh>";
    let mesh = read_mesh(xml).unwrap();
    assert_eq!(mesh.submeshes()[0].material, "Räder & Co");
    assert_near(mesh.geometries()[0].positions[0], [1.5, 2.0, 10.0]);
    assert_eq!(
        (mesh.geometries()[0].normals[0], mesh.geometries()[0].colours[0]),
        (Vec3::Z, [255, 0, 0, 255])
    );
}
