//! Promise: a rename reaches every use or lists it beforehand, and is one undo step.

use crate::{shown, write};
use erdwerk_object::{DefinitionKind, Definitions};
use erdwerk_ocm::MaterialSet;
use erdwerk_project::check::{Lookup, check};
use erdwerk_project::{Project, Refactoring, rename_definition, rename_material, set_values};
use erdwerk_source::{Diagnostic, pack_group, write_atomic};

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

/// The places that a rename of the base group's Water cannot reach.
fn rename_water(project: &mut Project) -> Vec<String> {
    let (vfs, root) = (project.vfs(), project.root());
    let materials = MaterialSet::overlay(vfs, &[root.join("Material.ocg")]);
    let water = materials.table().find("Water").unwrap();
    apply(rename_material(vfs, root, &materials, water, "Brine").unwrap(), project)
}

fn rename_fort(project: &mut Project, id: &str) -> Vec<String> {
    let definitions = Definitions::load(project.vfs(), project.root());
    let renamed =
        rename_definition(project.vfs(), &definitions, DefinitionKind::Object, "Fort", id);
    apply(renamed.unwrap(), project)
}

fn apply(refactoring: Refactoring, project: &mut Project) -> Vec<String> {
    project.apply(refactoring.edit).unwrap();
    let place = |found: &Diagnostic| {
        format!("{}:{}", found.file.file_name().unwrap().display(), found.line.unwrap_or(0))
    };
    refactoring.unreachable.iter().map(place).collect()
}

fn set(project: &mut Project, file: &str, assignments: &[(&str, &str)]) {
    let change = set_values(project.vfs(), &project.root().join(file), assignments).unwrap();
    assert_eq!(apply(change, project), [""; 0]);
}

fn starter_on_disk() -> (tempfile::TempDir, Project) {
    let (folder, mut project) = (tempfile::tempdir().unwrap(), Project::starter());
    project.save_as(folder.path()).unwrap();
    (folder, project)
}

#[test]
fn a_materials_new_name_reaches_steps_and_expectations() {
    let mut project = Project::starter();
    write(&mut project, "pool.scene.toml", SCENE);
    write(&mut project, "broken.scene.toml", "Water");
    assert_eq!(rename_water(&mut project), ["broken.scene.toml:1"]);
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
             {{ path = ['units', 'Fort', 'role'], equals = 'Fort' }}, {{ path = ['objects', {id}] }}]\r"
        )
    };
    let mut project = Project::starter();
    write(&mut project, "siege.scene.toml", &scene("'Fort'"));
    assert_eq!(rename_fort(&mut project, "Keep"), [""; 0]);
    assert_eq!(shown(&project, "siege.scene.toml"), scene("\"Keep\""));
}

#[test]
fn every_material_of_the_starter_can_be_renamed_without_a_new_problem() {
    let mut project = Project::starter();
    let root = project.root().to_owned();
    let load =
        |project: &Project| MaterialSet::overlay(project.vfs(), &[root.join("Material.ocg")]);
    let names: Vec<_> = load(&project).table().iter().map(|(_, it)| it.name.clone()).collect();
    // The game itself asks for these two by name.
    for name in names.iter().filter(|name| !["Tunnel", "Vehicle"].contains(&name.as_str())) {
        let materials = load(&project);
        let id = materials.table().find(name).unwrap();
        let renamed = rename_material(project.vfs(), &root, &materials, id, &format!("{name}2"));
        assert_eq!(apply(renamed.unwrap(), &mut project), [""; 0], "{name}");
    }
    let mut problems = check(project.vfs(), &[root], &Lookup::default()).diagnostics;
    problems.retain(|problem| problem.severity != erdwerk_source::Severity::Note);
    assert_eq!(problems, []);
}

#[test]
fn a_materials_new_name_reaches_the_scenarios_that_inherit_it() {
    let files = |water: &str| {
        let script = format!(
            "static const WET = \"{water}\";\nfunc Unused() {{ Sound(\"Water\"); CastPXS(WET, 1); }}"
        );
        [
            ("Material.ocg/TexMap.txt", format!("OverloadMaterials\n5={water} - earth\n")),
            (
                "Material.ocg/Goo.ocm",
                format!("[Material]\nName=Goo\nBlastShiftTo={water} - earth\n[Reaction]\nTargetSpec={water}"),
            ),
            ("Script.c", script),
        ]
        .map(|(file, text)| (format!("scenes/Showcase.ocs/{file}"), text))
    };
    let mut project = Project::starter();
    files("water").iter().for_each(|(file, text)| write(&mut project, file, text));
    assert_eq!(rename_water(&mut project), [""; 0]);
    files("Brine").iter().for_each(|(file, text)| assert_eq!(shown(&project, file), *text));
    assert!(shown(&project, "Material.ocg/TexMap.txt").contains("=Brine-"));
}

#[test]
fn a_rename_reaches_everything_from_a_scene_that_is_saved_inside_its_scenario() {
    let files = |salt: &str| {
        let reaction = "[Reaction]\nType=Script\nTargetSpec=Sky\nScriptFunc=F";
        [
            ("Material.ocg/Mine.ocm", format!("[Material]\nName={salt}\n{reaction}")),
            ("Material.ocg/TexMap.txt", format!("OverloadMaterials\n1={salt}-sand\n")),
            ("Script.c", format!("global func F() {{ Material(\"{salt}\"); }}")),
            (
                "scenes/run.scene.toml",
                format!(
                    "map = '..'\n[[step]]\ndo = 'cast'\nmaterial = \"{salt}\"\nat = [1, 1]\ncount = 1"
                ),
            ),
        ]
    };
    let scenario = erdwerk_starter::files()
        .filter_map(|(path, bytes)| Some((path.strip_prefix("scenes/Showcase.ocs/")?, bytes)));
    let mut project = Project::in_memory(scenario);
    files("Salt").iter().for_each(|(file, text)| write(&mut project, file, text));
    let (vfs, root) = (project.vfs(), project.root());
    // The lab lays the project's groups over the game's, and the scenario then adds its own again.
    let groups = ["Material.ocg", "scenes/../Material.ocg"].map(|group| root.join(group));
    let materials = MaterialSet::overlay(vfs, &groups);
    let salt = materials.table().find("Salt").unwrap();
    let renamed = rename_material(vfs, root, &materials, salt, "Sugar").unwrap();
    assert_eq!(apply(renamed, &mut project), [""; 0]);
    files("Sugar").iter().for_each(|(file, text)| assert_eq!(shown(&project, file), *text));
}

#[test]
fn renaming_an_override_or_a_copy_leaves_the_uses_to_the_original() {
    let mut project = Project::starter();
    for file in ["Material.ocg/Copy.ocm", "scenes/Showcase.ocs/Material.ocg/Mine.ocm"] {
        write(&mut project, "scenes/Showcase.ocs/Material.ocg/TexMap.txt", "OverloadMaterials");
        write(&mut project, file, "[Material]\nName=Water\n");
        let before = project.modified_files();
        set(&mut project, file, &[("Name", "Brine"), ("TextureOverlay", "sand")]);
        assert_eq!(project.modified_files(), before);
    }
}

#[test]
fn uses_that_cannot_be_reached_are_listed() {
    let (folder, mut project) = starter_on_disk();
    let spawn = "[[step]]\ndo = 'spawn'\nobject = 'Fort'";
    let tower = "type = 'building'\nnum_turrets = 1\nturret_mapping = [{ turret = 'Fort' }]";
    let pack = [("a.scene.toml", SCENE), ("b.scene.toml", spawn), ("Mast.object.toml", tower)];
    write_atomic(&folder.path().join("More.ocd"), &pack_group(pack)).unwrap();
    write(&mut project, "scenes/Showcase.ocs/Script.c", "func F() {\nvar m = \"Water\"; }");
    write(
        &mut project,
        "scenes/Lake.ocs/Scenario.txt",
        "[Head]\nTitle=Water\n[Landscape]\nLiquid=Water",
    );
    write(&mut project, "torn.scene.toml", "[[step]\nobject = 'Fort'");

    let mut listed = rename_water(&mut project);
    listed.sort();
    assert_eq!(listed, ["Scenario.txt:4", "Script.c:2", "a.scene.toml:10", "a.scene.toml:3"]);
    let listed = rename_fort(&mut project, "Keep");
    assert_eq!(listed, ["Mast.object.toml:3", "torn.scene.toml:2", "b.scene.toml:3"]);
}

#[test]
fn an_objects_new_id_reaches_the_materials_that_yield_it() {
    let goo =
        |id: &str| format!("[Material]\nName=Fort\nDig2Object={id}\nBlast2Object={id} // Fort\n");
    let mut project = Project::starter();
    write(&mut project, "Material.ocg/Goo.ocm", &goo("Fort"));
    assert_eq!(rename_fort(&mut project, "Old Keep"), ["Goo.ocm:3", "Goo.ocm:4"]);
    project.undo();
    assert_eq!(rename_fort(&mut project, "Keep"), [""; 0]);
    assert_eq!(shown(&project, "Material.ocg/Goo.ocm"), goo("Keep"));
}

#[test]
fn the_texmap_follows_a_new_texture() {
    let mut project = Project::in_memory([
        ("Material.ocg/Sand.ocm", b"[Material]\nName=Sand\nTextureOverlay=dry\n".as_slice()),
        ("Material.ocg/TexMap.txt", b"1=Sand-wet\n2=Sand-dry # z\xe4h\n"),
        ("Cave.ocs/Material.ocg/TexMap.txt", b"OverloadMaterials\n7=sand-Dry\n"),
    ]);
    let mut texmaps_after = |file, assignments: &[_]| {
        set(&mut project, file, assignments);
        let read = |group| project.vfs().read(&project.root().join(group).join("TexMap.txt"));
        ["Material.ocg", "Cave.ocs/Material.ocg"]
            .map(|group| read(group).unwrap().escape_ascii().to_string())
    };
    let file = "Material.ocg/Sand.ocm";
    assert_eq!(
        texmaps_after(file, &[("TextureOverlay", "red"), ("Name", "Dune")]),
        [r"1=Dune-wet\n2=Dune-red # z\xe4h\n", r"OverloadMaterials\n7=Dune-red\n"]
    );
    // A combination that has a line already needs no second one.
    assert_eq!(
        texmaps_after(file, &[("TextureOverlay", "wet")]),
        [r"1=Dune-wet\n2=Dune-red # z\xe4h\n", r"OverloadMaterials\n7=Dune-wet\n"]
    );
}

#[cfg(unix)]
#[test]
fn a_renamed_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, mut project) = starter_on_disk();
    let group = folder.path().join("Material.ocg");
    std::fs::set_permissions(group.join("Water.ocm"), PermissionsExt::from_mode(0o600)).unwrap();
    rename_water(&mut project);
    project.save().unwrap();
    assert_eq!(group.join("Brine.ocm").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
