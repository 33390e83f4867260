//! glTF and OBJ files, and meshes that are split, are exported like any others.

use crate::dotscene::load_scenes;
use crate::glb::{Glb, Overrides};
use crate::{assert_same_box, export_meshes};
use erdwerk_export::Exporter;
use erdwerk_model::{Bounds, Model};
use erdwerk_ogre::{AssetKind, Library, Playing};
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::Vfs;
use std::path::{Path, PathBuf};

fn triangles(model: &Model) -> usize {
    model.mesh().submeshes().iter().map(|submesh| submesh.triangle_count).sum()
}

/// The starter's meshes, each with the `.scene` that was exported from its `.glb` export.
fn through_gltf(project: &Project, folder: &Path) -> Vec<(PathBuf, PathBuf)> {
    let as_scene = |(mesh, glb): (PathBuf, PathBuf)| {
        let scene = glb.with_file_name("ogre/Again.scene");
        let exported = Exporter::default().export(&Vfs::new(), &glb, &scene).unwrap();
        assert_eq!(exported.warnings, [], "{mesh:?}");
        (mesh, scene)
    };
    let exported = export_meshes(project.vfs(), project.root(), folder, "glb", |_| true);
    exported.into_iter().map(as_scene).collect()
}

#[test]
fn a_mesh_keeps_its_shape_motion_and_textures_on_the_way_through_gltf_back_to_ogre() {
    let (project, folder) = (Project::starter(), tempfile::tempdir().unwrap());
    let originals = Library::new(project.vfs().clone(), [project.root()]);
    let mut animations = 0;
    for (mesh, scene) in through_gltf(&project, folder.path()) {
        let copies = Library::new(Vfs::new(), scene.parent());
        let original = originals.model_at(&mesh).unwrap();
        let copy = copies.model_at(&copies.assets(AssetKind::Mesh)[0].path).unwrap();
        assert_eq!((triangles(&copy), copies.problems(&copy)), (triangles(&original), vec![]));
        for (name, length) in original.animations().into_iter().chain([("at rest", 0.0)]) {
            let [found, expected] = [&copy, &original]
                .map(|model| model.bounds(&model.pose(&[Playing::new(name, length * 0.37)])));
            assert_same_box(found, expected, (&mesh, name));
            animations += usize::from(length > 0.0);
        }
        let [found, expected] =
            [(&copies, &copy), (&originals, &original)].map(|(library, model)| {
                let material =
                    library.with_textures(&library.submesh_material(model, 0), &mut Vec::new());
                Some(material.passes[0].main_unit()?.image(0.0)?.texels().to_vec())
            });
        assert!(found == expected, "{mesh:?}");
    }
    assert!(animations > 20);
}

#[test]
#[ignore = "needs Ogre and Debian's meshes"]
fn ogre_loads_the_scenes_of_gltf_and_obj_files() {
    let (folder, root) = (tempfile::tempdir().unwrap(), testkit::debian_meshes());
    let mut exported = through_gltf(&Project::starter(), &folder.path().join("own"));
    let wanted = ["AnimatedMorphCube.gltf", "simple_skin.gltf", "ClearCoatTest.gltf", "spider.obj"];
    let is_wanted = |file: &Path| wanted.iter().any(|name| file.ends_with(name));
    exported.extend(export_meshes(&Vfs::new(), &root, folder.path(), "scene", is_wanted));
    load_scenes(exported.iter().map(|(_, scene)| scene));
}

#[test]
fn the_halves_of_a_split_mesh_are_exported_apart_and_make_the_whole() {
    let (project, folder) = (Project::starter(), tempfile::tempdir().unwrap());
    let half = |name: &str, keep: bool| {
        let cut = format!("{{ keep = {keep}, boxes = [[[9, 9, 9], [-9, -9, 0]]] }}");
        format!("[[node]]\nname = '{name}'\nmesh = 'JeepHull.mesh'\ncuts = [{cut}]\n")
    };
    let text =
        format!("type = 'wreckage'\n{}role = 'body'\n{}", half("front", false), half("back", true));
    let file = project.root().join("Halves.object.toml");
    project.vfs().insert(&file, text.into_bytes());
    let catalogue = Catalogue::load(project.vfs(), project.root(), &[]);
    let whole = catalogue.library().model("JeepHull.mesh").unwrap();
    let back = catalogue.assembly("Halves").unwrap().layout.nodes()[1].bounds.unwrap();
    assert!(back.min.z >= 0.0 && back.max.z > 1.0, "{back:?}");

    for ending in ["scene", "glb"] {
        let out = folder.path().join(ending).join("Halves").with_extension(ending);
        Exporter::default().export(project.vfs(), &file, &out).unwrap();
        let library = Library::new(Vfs::new(), out.parent());
        let models = library
            .assets(AssetKind::Mesh)
            .into_iter()
            .map(|it| library.model_at(&it.path).unwrap());
        let (counts, boxes): (Vec<_>, Vec<_>) =
            models.map(|it| (triangles(&it), it.mesh().bounds())).unzip();
        assert_eq!(counts.iter().sum::<usize>(), triangles(&whole), "{ending}: {counts:?}");
        assert_same_box(
            boxes.into_iter().flatten().reduce(Bounds::union),
            whole.mesh().bounds(),
            ending,
        );
    }
    let missed =
        String::from_utf8_lossy(&project.vfs().read(&file).unwrap()).replace("-9, 0]", "-9, 8]");
    project.vfs().insert(&file, missed.into_bytes());
    let refusal = Exporter::default().export(project.vfs(), &file, &folder.path().join("a.glb"));
    assert!(
        refusal.unwrap_err().into_problems()[0].message.contains("cuts of `back` leave nothing")
    );
    let glb = Glb::read(&folder.path().join("glb/Halves.glb"));
    assert_same_box(glb.bounds(&Overrides::new()), whole.mesh().bounds(), "by glTF's rules");
}
