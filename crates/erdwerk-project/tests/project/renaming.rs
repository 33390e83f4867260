//! Promise: a rename leaves the project's scenes working, and is one undo step.

use crate::{shown, write};
use erdwerk_object::{DefinitionKind, Definitions};
use erdwerk_ocm::MaterialSet;
use erdwerk_project::{Project, rename_definition, rename_material};

const SCENE: &str = r#"size = [100, 100] # Water
step = [
    { do = "fill", material = "water-water", rect = [0, 0, 9, 9] },
    { do = "cast", material = "Waterweed", at = [1, 1], count = 1 },
]
probe = [{ name = "Water", rect = [0, 0, 9, 9] }]

[[expect]]
frame = 1
path = ["probes", "Water", "Water"]
min = 1
"#;

fn rename_water(project: &mut Project) {
    let (vfs, root) = (project.vfs(), project.root());
    let materials = MaterialSet::overlay(vfs, &[root.join("Material.ocg")]);
    let water = materials.table().find("Water").unwrap();
    project.apply(rename_material(vfs, root, &materials, water, "Brine").unwrap()).unwrap();
}

#[test]
fn a_materials_new_name_reaches_steps_and_expectations() {
    let mut project = Project::starter();
    write(&mut project, "pool.scene.toml", SCENE);
    write(&mut project, "broken.scene.toml", "Water");
    rename_water(&mut project);
    let expected = SCENE.replace("water-", "Brine-").replace("\"Water\"]", "\"Brine\"]");
    assert_eq!(shown(&project, "pool.scene.toml"), expected);
    assert!(!shown(&project, "scenes/dam.scene.toml").contains("\"Water\""));
    project.undo();
    assert_eq!(shown(&project, "pool.scene.toml"), SCENE);
}

#[test]
fn a_scene_with_a_material_of_its_own_keeps_the_name() {
    let mut project = Project::starter();
    let group = "scenes/Showcase.ocs/Material.ocg";
    write(&mut project, &format!("{group}/TexMap.txt"), "OverloadMaterials\nOverloadTextures\n");
    write(&mut project, &format!("{group}/Water.ocm"), "[Material]\nName=Water\n");
    let before = shown(&project, "scenes/dam.scene.toml");
    rename_water(&mut project);
    assert_eq!(shown(&project, "scenes/dam.scene.toml"), before);
}

#[test]
fn an_objects_new_id_reaches_steps_and_expectations() {
    let scene = |id: &str| {
        format!(
            "step = [{{ do = 'spawn', object = {id}, name = 'Fort' }}, {{ do = 'install', turret = {id} }}]\r\
             expect = [{{ path = ['units', 'Fort', 'object'], equals = {id} }},\r\
             {{ path = ['units', 'Fort', 'role'], equals = 'Fort' }}]\r"
        )
    };
    let mut project = Project::starter();
    write(&mut project, "siege.scene.toml", &scene("'Fort'"));
    let definitions = Definitions::load(project.vfs(), project.root());
    let edit =
        rename_definition(project.vfs(), &definitions, DefinitionKind::Object, "Fort", "Keep");
    project.apply(edit.unwrap()).unwrap();
    assert_eq!(shown(&project, "siege.scene.toml"), scene("\"Keep\""));
}
