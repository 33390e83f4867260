//! What is written reads back the same.

use crate::rigs::{self, animation, key};
use crate::writer::{TRIANGLE, Writer};
use crate::{assert_near, library, read_mesh};
use erdwerk_ogre::{AssetKind, Library, Model, Playing, Script, Skeleton, write};
use std::path::Path;

fn assert_same_poses(copy: &Model, original: &Model) {
    assert_eq!(copy.animations(), original.animations());
    for (name, length) in original.animations() {
        let playing = [Playing::new(name, length * 0.37)];
        let [copy, original] =
            [copy, original].map(|model| model.posed_positions(0, &model.pose(&playing)));
        copy.into_iter()
            .zip(original)
            .for_each(|(copy, original)| assert_near(copy, original.into()));
    }
}

#[test]
fn meshes_keep_their_vertices_and_vertex_animations() {
    for xml in [rigs::strips(), rigs::poses(), rigs::morphs()] {
        let original = read_mesh(xml).unwrap();
        let copy = read_mesh(write::mesh(&original, None)).unwrap();
        assert_eq!(
            (copy.geometries(), &copy.file().warnings[..]),
            (original.geometries(), &[][..])
        );
        assert_eq!(copy.submeshes(), original.submeshes());
        assert_same_poses(&copy.into_model(None), &original.into_model(None));
    }
}

#[test]
fn a_submesh_that_has_lost_all_its_faces_still_shows_nothing() {
    let file = Writer::mesh("v1.8", false).submesh("", &[0, 1, 9]).positions(&TRIANGLE).bounds();
    let copy = read_mesh(write::mesh(&read_mesh(file).unwrap(), None)).unwrap();
    assert_eq!(copy.submesh_bounds(0).unwrap().size(), glam::Vec3::ZERO);
}

#[test]
fn a_skeleton_takes_along_what_its_links_lend() {
    let lent = [animation("Lent", 1, "", &[key(0.0, 1.0, 0.0, 1.5), key(1.0, 3.0, 1.0, 2.0)])];
    let texts = [
        rigs::skinned(),
        rigs::skeleton(0.4, 1.3, &[], &[("b.skeleton", 2.0)]),
        rigs::skeleton(0.0, 1.0, &lent, &[]),
    ];
    let names = ["art/a.mesh.xml", "art/arm.skeleton.xml", "art/b.skeleton.xml"];
    let files: Vec<_> = names.into_iter().zip(texts.iter().map(String::as_bytes)).collect();
    let original = library(&["art"], &files).model("a.mesh").unwrap();
    let skeleton =
        Skeleton::read(&write::skeleton(original.skeleton().unwrap()), Path::new("copy")).unwrap();
    assert_eq!((skeleton.links().len(), skeleton.animations().len()), (0, 1));
    assert_same_poses(
        &read_mesh(write::mesh(original.mesh(), Some("copy")))
            .unwrap()
            .into_model(Some(skeleton.data())),
        &original,
    );
}

#[test]
#[ignore = "needs Ogre's samples"]
fn every_material_of_ogres_samples_is_written_as_a_script_that_means_the_same() {
    let media = testkit::ogre_samples();
    let library = Library::new(Default::default(), [media]);
    let assets = library.assets(AssetKind::Material);
    assert!(assets.len() > 200);
    for asset in assets {
        let original = library.material(&asset.name, None).unwrap();
        let script = write::material(&original);
        let copy = &Script::read(script.as_bytes(), Path::new("copy.material")).materials[0];
        assert_eq!((write::material(copy), &copy.notes), (script, &Vec::new()));
        let [copy, original] = [copy, &original].map(|material| {
            let units = material.passes.iter().flat_map(|pass| &pass.units);
            let units =
                units.map(|unit| (&unit.texture, unit.colour, unit.alpha, unit.uv_matrix(0.3)));
            (material.passes[0].diffuse, material.passes[0].blend, units.collect::<Vec<_>>())
        });
        assert_eq!(copy, original, "{}", asset.name);
    }
}
