//! An Ogre game opens as it is shipped, by its folder or by any of its meshes.

use erdwerk_project::Libraries;
use erdwerk_project::check::{Lookup, check};
use erdwerk_project::objects::Catalogue;
use erdwerk_source::Vfs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MESHES: [&str; 2] = ["game/media/cars/a.mesh.xml", "game/media/trees/b.mesh.xml"];

/// Both meshes use the material `M`, whose texture lies only in a folder that the game does not list.
fn game() -> Vfs {
    let mesh = "<mesh><submeshes><submesh material='M'><geometry><vertexbuffer>
        <vertex><position x='1'/></vertex><vertex><position y='1'/></vertex><vertex><position/></vertex>
        </vertexbuffer></geometry></submesh></submeshes></mesh>";
    let vfs = Vfs::new();
    for (path, text) in [
        (
            "game/bin/resources.cfg",
            "FileSystem=../media/cars\nFileSystem=../media/trees\nFileSystem=../looks",
        ),
        (
            "game/looks/m.material",
            "material M { technique { pass { texture_unit { texture a.ppm } } } }",
        ),
        ("game/looks/old/a.ppm", "P6 1 1 255\nrgb"),
        (MESHES[0], mesh),
        (MESHES[1], mesh),
    ] {
        vfs.insert(path, text.as_bytes().to_vec());
    }
    vfs
}

#[test]
fn its_folder_its_list_and_its_meshes_all_give_the_same_cause_once() {
    for paths in [&["game"][..], &["game/bin/resources.cfg"], &["game/media"], &MESHES] {
        let paths: Vec<PathBuf> = paths.iter().map(Into::into).collect();
        let found = check(&game(), &paths, &Lookup::default()).diagnostics;
        let [only] = &found[..] else { panic!("{paths:?}: {found:#?}") };
        assert_eq!(
            (only.code, &*only.file),
            ("asset-not-found", Path::new("game/looks/m.material"))
        );
        assert_eq!(only.affects, MESHES.map(Path::new));
    }
}

#[test]
fn its_meshes_share_one_library() {
    let mut libraries = Libraries::new(&game(), &[]);
    let [one, other] = MESHES.map(|mesh| libraries.for_file(Path::new(mesh)));
    assert!(Arc::ptr_eq(&one, &other));
}

#[test]
fn the_editor_finds_its_materials_from_any_of_its_folders() {
    for root in ["game", "game/media/cars"] {
        let catalogue = Catalogue::load(&game(), Path::new(root), &[]);
        let model = catalogue.library().model("b.mesh").unwrap();
        assert_eq!(catalogue.library().submesh_material(&model, 0).name, "M");
    }
}
