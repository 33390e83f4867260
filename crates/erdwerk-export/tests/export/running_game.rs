//! Promise: a running game gets Ogre's files in its teams' colours, under names that follow their content.

use erdwerk_export::OgreArt;
use erdwerk_model::{CombineOp, MeshMaterial, Operand};
use erdwerk_ogre::Library;
use erdwerk_paint::{RgbaImage, encode_png};
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::Vfs;
use glam::Vec3;

const TEAM: Vec3 = Vec3::new(0.0, 0.5, 1.0);

fn png(texels: [[u8; 4]; 2]) -> Vec<u8> {
    encode_png(&RgbaImage::from_raw(2, 1, texels.concat()).unwrap()).unwrap()
}

/// The state material of a node with these `keys` and this `pass`, read back from the game's files.
fn served(keys: &str, pass: &str) -> MeshMaterial {
    let project = Project::starter();
    let node = "[[node]]\nname = 'a'\nmesh = 'Wheel.mesh'\nmaterial_mapping.idle = 'M'";
    let files = [
        ("A.object.toml", format!("type = 'building'\n{node}\n{keys}").into_bytes()),
        (
            "M.material",
            format!("material M {{ technique {{ pass {{\n{pass}\n}} }} }}").into_bytes(),
        ),
        ("base.png", png([[200, 100, 0, 255]; 2])),
        ("mask.png", png([[0, 0, 0, 255], [255; 4]])),
    ];
    files
        .into_iter()
        .for_each(|(name, bytes)| project.vfs().insert(project.root().join(name), bytes));
    let (catalogue, mut art) =
        (Catalogue::load(project.vfs(), project.root(), &[]), OgreArt::default());
    let nodes = art.nodes(catalogue.library(), &catalogue.assembly("A").unwrap(), TEAM);
    assert_eq!(art.take_warnings(), []);

    let vfs = Vfs::new();
    art.files().iter().for_each(|(name, bytes)| vfs.insert(format!("game/{name}"), bytes.clone()));
    let library = Library::new(vfs, ["game"]);
    library
        .with_textures(&library.material(&nodes[0].materials["M"], None).unwrap(), &mut Vec::new())
}

fn first_texture(material: &MeshMaterial) -> &[u8] {
    material.passes[0].units[0].image(0.0).unwrap().texels()
}

#[test]
fn a_tint_map_is_painted_in_at_the_texels_own_brightness() {
    let textured = served("tint_map = 'mask.png'", "texture_unit { texture base.png }");
    assert_eq!(first_texture(&textured), [200, 100, 0, 255, 0, 100, 200, 255]);

    let plain = served("tint_map = 'mask.png'", "diffuse 0.8 0 0");
    assert_eq!(first_texture(&plain), [204, 0, 0, 255, 0, 102, 204, 255]);
    assert_eq!(plain.passes[0].diffuse.truncate(), Vec3::ONE);
}

#[test]
fn a_specular_map_sets_the_strength_of_a_reflection_and_keeps_its_own_unit() {
    let keys =
        "tint_map = 'mask.png'\nnormal_specular_map = 'base.png'\nenvironment_map = 'sky.png'";
    let units = &served(keys, "diffuse 0.8 0 0").passes[0].units;
    let ops: Vec<_> = units.iter().map(|unit| unit.colour.op).collect();
    assert_eq!(ops, [CombineOp::Modulate, CombineOp::Source1, CombineOp::BlendCurrentAlpha]);
    assert!(units[1].texture.names()[0].starts_with("base-"));
}

#[test]
fn the_player_colour_of_openclonk_is_the_teams() {
    let material =
        served("", "texture_unit { colour_op_ex modulate src_current src_player_colour }");
    assert_eq!(material.passes[0].units[0].colour.sources[1], Operand::Manual(TEAM.extend(1.0)));
}

#[test]
fn objects_share_equal_files_and_only_what_is_edited_is_made_anew() {
    let (project, mut art) = (Project::starter(), OgreArt::default());
    let mut files_for = |id: &str| {
        let (catalogue, before) =
            (Catalogue::load(project.vfs(), project.root(), &[]), art.files().len());
        art.nodes(catalogue.library(), &catalogue.assembly(id).unwrap(), TEAM);
        art.files()[before..].iter().map(|(name, _)| name.clone()).collect::<Vec<_>>()
    };
    let has = |names: &[String], start: &str| names.iter().any(|name| name.starts_with(start));
    assert!(has(&files_for("Tank"), "sky-"));
    let jeep = files_for("Jeep");
    assert!(has(&jeep, "JeepHull-") && !has(&jeep, "sky-"));
    assert_eq!(files_for("Tank"), [""; 0]);

    project.vfs().insert(project.root().join("art/track.png"), png([[255; 4]; 2]));
    let edited = files_for("Tank");
    assert!(has(&edited, "track-") && has(&edited, "Track-") && !has(&edited, "TankHull-"));
}
