//! Every mesh of the open corpus agrees with the real Ogre, and its scripts and textures can be
//! read.

use crate::real_ogre::{Tally, assert_agreement};
use erdwerk_model::Operand;
use erdwerk_ogre::{AssetKind, Library};
use erdwerk_source::{Vfs, write_atomic};
use std::path::Path;

/// Ogre gets unpacked copies; we read the packs and zips themselves.
fn compare_all_below(root: &Path) -> Tally {
    let (vfs, copies) = (Vfs::new(), tempfile::tempdir().unwrap());
    let mut meshes = Vec::new();
    for file in vfs.walk(root).0.into_iter().filter(|file| !erdwerk_import::takes(file)) {
        let kind = AssetKind::of_file(&file);
        let copy = copies.path().join(file.strip_prefix(root).unwrap());
        if matches!(kind, Some(AssetKind::Mesh | AssetKind::Skeleton)) {
            write_atomic(&copy, &vfs.read(&file).unwrap()).unwrap();
        }
        if kind == Some(AssetKind::Mesh) {
            meshes.push((file, copy));
        }
    }
    let tally = assert_agreement(&vfs, &meshes);
    println!("{}: {tally:#?}", root.display());
    tally
}

#[test]
#[ignore = "needs Ogre and OpenClonk"]
fn openclonks_meshes_agree_with_ogre() {
    let tally = compare_all_below(&testkit::openclonk());
    // Ogre's software skinning throws where a whole submesh has no weights.
    let unweighted = tally.refused.iter().all(|cause| cause.contains("blend weights"));
    assert!(tally.meshes >= 150 && tally.poses > 480 && unweighted, "{tally:#?}");
}

#[test]
#[ignore = "needs Ogre and Ogre's samples"]
fn ogres_samples_agree_with_ogre() {
    let tally = compare_all_below(&testkit::ogre_samples());
    assert!(tally.meshes >= 53 && tally.poses > 40 && tally.refused.is_empty(), "{tally:#?}");
}

#[test]
#[ignore = "needs Ogre and Debian's meshes"]
fn debians_meshes_agree_with_ogre() {
    let tally = compare_all_below(&testkit::debian_meshes());
    assert!(tally.meshes >= 6 && tally.refused.is_empty(), "{tally:#?}");
}

/// Takes the folder in `ERDWERK_MESHES`, or else the starter's art, and also prints what is wrong
/// with its scripts.
#[test]
#[ignore = "needs Ogre"]
fn another_project_agrees_with_ogre() {
    let starter = testkit::root().join("crates/erdwerk-starter/content/art");
    let root = std::env::var_os("ERDWERK_MESHES").map_or(starter, Into::into);
    problems_below(&root).iter().for_each(|problem| println!("{problem}"));
    assert!(compare_all_below(&root).meshes > 0);
}

/// Reads every script and texture.
fn problems_below(root: &Path) -> Vec<erdwerk_source::Diagnostic> {
    let library = Library::new(Vfs::new(), [root]);
    let mut problems = library.script_problems();
    for asset in library.assets(AssetKind::Material) {
        problems.extend(library.material_problems(&library.material(&asset.name, None).unwrap()));
    }
    for asset in library.assets(AssetKind::ParticleSystem) {
        problems.extend(library.particle_system(&asset.name, None).unwrap().notes.clone());
    }
    for asset in library.assets(AssetKind::Texture) {
        problems.extend(library.texture(&asset.name, None).err());
        library.invalidate(&asset.path);
    }
    problems
}

#[test]
#[ignore = "needs Ogre's samples"]
fn the_scripts_and_textures_of_ogres_samples_can_be_read() {
    let media = testkit::ogre_samples();
    let mut problems = problems_below(&media);
    // Many samples have shaders, or textures that their programs make.
    problems.retain(|problem| !matches!(problem.code, "not-drawn-as-written" | "asset-not-found"));
    assert!(
        problems.is_empty(),
        "{}",
        problems.iter().map(|problem| format!("{problem}\n")).collect::<String>()
    );
}

#[test]
#[ignore = "needs OpenClonk"]
fn every_mesh_of_openclonk_finds_its_materials_and_textures() {
    let game = testkit::openclonk();
    let library = Library::new(Vfs::new(), [game]);
    for asset in library.assets(AssetKind::Mesh) {
        let mut problems = library.problems(&library.model(&asset.name).unwrap());
        problems.retain(|problem| {
            !matches!(
                problem.code,
                "not-drawn-as-written" | "mesh-repaired" | "past-ogres-limit" | "plain-white"
            )
        });
        assert_eq!(problems, [], "{}", asset.name);
    }

    let clonk = library.model("Clonk.ocd/Graphics.mesh").unwrap();
    let pass = &library.submesh_material(&clonk, 0).passes[0];
    assert_eq!(pass.units[0].colour.sources, [Operand::Texture, Operand::PlayerColour]);
    assert_eq!(pass.main_unit().unwrap().texture.names(), ["Clonk.jpg"]);
}
