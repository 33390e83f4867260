//! Every mesh of the open corpus agrees with the real Ogre, and its scripts and textures can be
//! read.

use crate::real_ogre::{Tally, assert_agreement};
use erdwerk_model::Operand;
use erdwerk_ogre::{AssetKind, Library};
use erdwerk_source::{Vfs, write_atomic};
use std::path::Path;

/// Ogre gets unpacked copies; we read the packs and zips themselves.
fn compare_all_below(root: &Path) -> Option<Tally> {
    let (vfs, copies) = (Vfs::new(), tempfile::tempdir().unwrap());
    let mut meshes = Vec::new();
    for file in vfs.walk(root).0 {
        let kind = AssetKind::of_file(&file);
        let copy = copies.path().join(file.strip_prefix(root).unwrap());
        if matches!(kind, Some(AssetKind::Mesh | AssetKind::Skeleton)) {
            write_atomic(&copy, &vfs.read(&file).unwrap()).unwrap();
        }
        if kind == Some(AssetKind::Mesh) {
            meshes.push((file, copy));
        }
    }
    let tally = assert_agreement(&vfs, &meshes)?;
    println!("{}: {tally:#?}", root.display());
    Some(tally)
}

#[test]
fn openclonks_meshes_agree_with_ogre() {
    let Some(tally) = testkit::openclonk().and_then(|game| compare_all_below(&game)) else {
        return;
    };
    // Ogre's software skinning throws where a whole submesh has no weights.
    let unweighted = tally.refused.iter().all(|cause| cause.contains("blend weights"));
    assert!(tally.meshes >= 150 && tally.poses > 480 && unweighted, "{tally:#?}");
}

#[test]
fn ogres_samples_agree_with_ogre() {
    let Some(tally) = testkit::ogre_samples().and_then(|media| compare_all_below(&media)) else {
        return;
    };
    assert!(tally.meshes >= 53 && tally.poses > 40 && tally.refused.is_empty(), "{tally:#?}");
}

#[test]
fn debians_meshes_agree_with_ogre() {
    let Some(folder) = testkit::ogre_tools().and(testkit::debian_meshes()) else { return };
    let Some(tally) = compare_all_below(&folder) else { return };
    assert!(tally.meshes >= 6 && tally.refused.is_empty(), "{tally:#?}");
}

#[test]
#[ignore = "for the folder in ERDWERK_MESHES; also prints what is wrong with its scripts"]
fn another_project_agrees_with_ogre() {
    let root = std::path::PathBuf::from(std::env::var_os("ERDWERK_MESHES").unwrap());
    problems_below(&root).iter().for_each(|problem| println!("{problem}"));
    assert!(compare_all_below(&root).unwrap().meshes > 0);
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
fn the_scripts_and_textures_of_ogres_samples_can_be_read() {
    let Some(media) = testkit::ogre_samples() else { return };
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
fn every_mesh_of_openclonk_finds_its_materials_and_textures() {
    let Some(game) = testkit::openclonk() else { return };
    let library = Library::new(Vfs::new(), [game]);
    for asset in library.assets(AssetKind::Mesh) {
        let mut problems = library.problems(&library.model(&asset.name).unwrap());
        problems.retain(|problem| {
            !matches!(problem.code, "not-drawn-as-written" | "mesh-repaired" | "plain-white")
        });
        assert_eq!(problems, [], "{}", asset.name);
    }

    let clonk = library.model("Clonk.ocd/Graphics.mesh").unwrap();
    let pass = &library.submesh_material(&clonk, 0).passes[0];
    assert_eq!(pass.units[0].colour.sources, [Operand::Texture, Operand::PlayerColour]);
    assert_eq!(pass.main_unit().unwrap().texture.names(), ["Clonk.jpg"]);
}
