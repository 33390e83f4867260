//! Files with named parts, splitting meshes, and finding assets.

use egui::{Event, Key, Modifiers, PointerButton, Rect, vec2};
use erdwerk_object::NodeRole;
use glam::dvec3;

use super::{Driver, folder_with};
use crate::tests::Launch;

/// The lines of an OBJ file for a box around `centre`.
fn block(centre: [f32; 3], size: [f32; 3]) -> String {
    let corner = |number: usize| {
        let [x, y, z] =
            [0, 1, 2].map(|axis| centre[axis] + size[axis] * ((number >> axis & 1) as f32 - 0.5));
        format!("v {x} {y} {z}\n")
    };
    let sides =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let faces =
        sides.map(|side| format!("f {}\n", side.map(|corner| (corner - 8).to_string()).join(" ")));
    (0..8).map(corner).chain(faces).collect()
}

#[test]
fn a_file_with_named_parts_becomes_a_tree_with_roles_that_faces_forwards() {
    let wheel = [0.2, 0.8, 0.8];
    let parts = [
        ("wheel_front.001", block([1.0, 0.4, 1.5], wheel)),
        ("wheel_back", block([1.0, 0.4, -1.5], wheel)),
        ("spare wheel", block([0.0, 1.0, -2.1], [0.8, 0.8, 0.2])),
        ("Chassis", block([0.0, 1.0, 0.0], [2.0, 1.0, 4.0])),
        ("gun", block([0.0, 1.7, 1.5], [0.1, 0.1, 2.0])),
    ];
    let obj: String = parts.iter().map(|(name, lines)| format!("o {name}\n{lines}")).collect();
    let folder = folder_with(&[("Car.obj", &obj)]);
    let mut editor = Driver::open(folder.path());
    editor.click("Asset Car.obj");
    editor.click("Make an object of it");
    editor.click("Create");
    editor.click("Make a node of each");

    assert_eq!(editor.history(), ["Create Car", "Make nodes of the parts of body"]);
    let roles: Vec<_> = editor.object().nodes.iter().map(|it| (it.name.clone(), it.role)).collect();
    let expected = [
        ("body", Some(NodeRole::Body)),
        ("wheel_front", Some(NodeRole::Wheel(0))),
        ("wheel_back", Some(NodeRole::Wheel(1))),
        ("spare wheel", None),
        ("gun", Some(NodeRole::Gun(0))),
    ];
    assert_eq!(roles, expected.map(|(name, role)| (name.to_owned(), role)));
    editor.assert_unmoved("body", [dvec3(-1.0, 0.5, -2.0), dvec3(1.0, 1.5, 2.0)]);
    editor.assert_unmoved("wheel_front", [dvec3(-1.1, 0.0, -1.9), dvec3(-0.9, 0.8, -1.1)]);
    assert_eq!(editor.node("wheel_front").pivot, dvec3(1.0, 0.4, 1.5));
    assert_eq!(editor.node("gun").pivot, dvec3(0.0, 1.7, 0.5), "a barrel turns at its breech");
    assert!(editor.object().movable && editor.object().num_wheels == 2);
}

/// A hull with a barrel in its one submesh, from the right, and the viewport's place.
fn splitting_a_tank() -> (tempfile::TempDir, Driver, Rect) {
    let obj = block([0.0, 0.5, 1.0], [2.0, 1.0, 2.0]) + &block([0.0, 0.5, -1.0], [0.2, 0.2, 2.0]);
    let unit = "type = 'vehicle'\n[[node]]\nname = 'hull'\nrole = 'body'\nmesh = 'Tank.obj'\n";
    let folder = folder_with(&[("Tank.obj", &obj), ("Tank.object.toml", unit)]);
    let mut editor = Driver::open(folder.path());
    editor.press(Modifiers::NONE, Key::Num3);
    editor.press(Modifiers::NONE, Key::Home);
    editor.click("Node hull");
    editor.click("Split by part or box");
    let view = editor.rect("3D view");
    (folder, editor, view)
}

#[track_caller]
fn assert_barrel_is_split_off(editor: &mut Driver) {
    assert!(editor.shows("12 triangles"));
    editor.click("Split off");
    editor.assert_unmoved("hull", [dvec3(-1.0, 0.0, 0.0), dvec3(1.0, 1.0, 2.0)]);
    editor.assert_unmoved("part", [dvec3(-0.1, 0.4, -2.0), dvec3(0.1, 0.6, 0.0)]);
    assert_eq!(editor.node("part").pivot, dvec3(0.0, 0.5, 0.0));
    assert_eq!(editor.history(), ["Split a part off hull"]);
    assert!(!editor.has("Split off"));
}

#[test]
fn a_barrel_in_the_hulls_submesh_is_split_off_by_clicking_it() {
    let (_folder, mut editor, view) = splitting_a_tank();
    let [hull, barrel] = [-80.0, 80.0].map(|across| view.center() + vec2(across, 0.0));
    for at in [hull, barrel] {
        editor.click_at(at, PointerButton::Primary, Modifiers::NONE);
    }
    editor.click("Split off");
    assert!(editor.history().is_empty() && editor.shows("That would leave nothing of hull"));
    editor.click_at(hull + vec2(-20.0, 10.0), PointerButton::Primary, Modifiers::NONE);
    assert_barrel_is_split_off(&mut editor);
    assert_eq!(editor.node("part").cuts[0].parts.len(), 1);
}

#[test]
fn a_barrel_is_split_off_with_a_box() {
    let (_folder, mut editor, view) = splitting_a_tank();
    editor.drag(view.center() - vec2(15.0, 30.0), view.right_center() + vec2(-2.0, 30.0));
    assert_barrel_is_split_off(&mut editor);
    assert_eq!(editor.node("part").cuts[0].boxes.len(), 1);
}

#[test]
fn a_picker_puts_the_best_match_first_and_follows_the_arrow_keys() {
    let mut editor = Driver::starter();
    editor.click("Node turret");
    for (keys, mesh) in [(&[][..], "Wheel.mesh"), (&[Key::ArrowDown], "RoadWheels.mesh")] {
        editor.click("Mesh");
        editor.at_once([Event::Text("wheel".into())]);
        keys.iter().chain([&Key::Enter]).for_each(|&key| editor.press(Modifiers::NONE, key));
        assert_eq!(editor.node("turret").mesh.unwrap(), mesh);
    }
}

#[test]
fn letters_typed_into_a_short_list_search_it_and_are_no_shortcuts() {
    let mut editor = Driver::starter();
    editor.click("Node turret");
    editor.click("Bone");
    assert!(editor.controls().iter().filter(|it| it.starts_with("Choose ")).count() < 9);
    editor.harness.key_press(Key::H);
    editor.at_once([Event::Text("h".into())]);
    assert!(editor.has("Hide turret"), "H would have hidden it");
    assert_eq!(editor.control("Search").value().as_deref(), Some("h"));
}

#[test]
#[ignore = "needs OpenClonk"]
fn a_clonk_mesh_is_found_and_stored_by_the_name_of_its_folder() {
    let folder = folder_with(&[("Unit.object.toml", "type = 'robot'")]);
    let assets = vec![testkit::openclonk()];
    let mut editor =
        Driver::launch(Launch { path: Some(folder.path().into()), assets, ..Launch::default() });
    editor.fill("Search assets", "clonk");
    let first = editor.controls().into_iter().find(|it| it.starts_with("Asset ")).unwrap();
    assert!(first.ends_with("Clonk.ocd/Graphics.mesh"), "{first}");
    assert!(editor.drawn_texts().iter().all(|text| !text.starts_with("Graphics")));
    editor.drag_onto(&first, "3D view");
    assert_eq!(editor.node("body").mesh.as_deref(), first.strip_prefix("Asset "));
}

#[test]
fn a_particle_system_is_made_from_a_preset_and_tuned_in_its_script() {
    let mut editor = Driver::starter();
    editor.command("New particle system…");
    editor.click("Preset Fire");
    editor.enter("New name", "two words");
    assert!(editor.shows("Start with a letter"));
    editor.enter("New name", "Torch");
    let before = editor.text("art/Torch.particle");
    editor.enter("Emitter rate", "100");
    let expected =
        before.replace("emission_rate 40", "emission_rate 100").replace("quota 40", "quota 100");
    assert_eq!(editor.text("art/Torch.particle"), expected);
    assert_eq!(editor.history(), ["Create Torch", "Set rate of Torch"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_preview_of_particles_follows_their_settings_and_pickers_have_thumbnails() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.click("History panel");
    editor.click("Particles panel");
    editor.click("Particle system");
    let row = editor.rect("Choose Kit/Fire");
    let thumbnail = editor.pixels(row.with_max_x(row.left() + 50.0));
    assert!(
        thumbnail.pixels().any(|pixel| pixel[0] > pixel[2].saturating_add(80)),
        "fire is orange"
    );
    editor.click("Choose Kit/Fire");
    editor.click("Pause the particles");
    let preview = editor.rect("Particle preview");
    let lit = |editor: &mut Driver| {
        editor.pixels(preview).pixels().filter(|it| it[0] > it[2].saturating_add(40)).count()
    };
    let before = lit(&mut editor);
    editor.enter("Emitter rate", "0");
    assert!(before > 500 && lit(&mut editor) < before / 10, "{before}");
}
