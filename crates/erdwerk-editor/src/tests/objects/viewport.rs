//! Clicking, dragging and dropping in the 3D view.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};

use super::{Driver, folder_with_art};
use crate::tests::Launch;

/// The starter's tank from above, filling the view: its turret is in the middle.
fn from_above(mut editor: Driver) -> (Driver, Pos2) {
    editor.click("Markers");
    editor.press(Modifiers::NONE, Key::Num7);
    editor.press(Modifiers::NONE, Key::Home);
    let centre = editor.rect("3D view").center();
    (editor, centre)
}

fn click(editor: &mut Driver, at: Pos2) {
    editor.click_at(at, PointerButton::Primary, Modifiers::NONE);
}

fn selected(editor: &Driver) -> Option<String> {
    editor.has("Name").then(|| editor.control("Name").value().unwrap())
}

#[test]
fn a_click_selects_the_part_that_is_seen() {
    let (mut editor, centre) = from_above(Driver::starter());
    click(&mut editor, centre);
    assert_eq!(selected(&editor).as_deref(), Some("turret"));
    editor.click("Select");
    editor.click("Hide turret");
    click(&mut editor, centre);
    assert_eq!(selected(&editor).as_deref(), Some("hull"));
    click(&mut editor, centre + vec2(-250.0, 0.0));
    assert_eq!(selected(&editor), None);
    assert!(editor.history().is_empty(), "selecting and hiding are no edits");
}

/// What a click at `at` selects. The selection is then cleared, so that no gizmo takes a drag.
fn seen_at(editor: &mut Driver, at: Pos2) -> Option<String> {
    click(editor, at);
    let node = selected(editor);
    editor.click("Top level");
    node
}

#[test]
fn a_drag_orbits() {
    let mut editor = Driver::starter();
    editor.press(Modifiers::NONE, Key::Num1);
    let (centre, right) = (editor.rect("3D view").center(), editor.rect("Compass: Right view"));
    let front = editor.rect("Compass: Front view").center();
    assert!(right.center().x < front.x, "from the front, the object's right is on the left");

    // A quarter turn each: the world goes with the pointer.
    editor.drag(centre - vec2(98.0, 0.0), centre + vec2(98.0, 0.0));
    assert!(editor.rect("Compass: Right view").center().distance(front) < 3.0);
    editor.drag(centre - vec2(0.0, 98.0), centre + vec2(0.0, 98.0));
    assert!(editor.rect("Compass: Top view").center().distance(front) < 3.0);
    assert!(editor.history().is_empty());
}

#[test]
fn a_drag_with_shift_or_the_middle_button_pans() {
    let (mut editor, centre) = from_above(Driver::starter());
    let (aside, compass) = (centre + vec2(-250.0, 40.0), editor.rect("Compass: Top view"));
    assert_eq!(seen_at(&mut editor, aside), None);

    editor.drag_with(centre, aside, PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(seen_at(&mut editor, aside).as_deref(), Some("turret"));
    assert_eq!(seen_at(&mut editor, centre), None);
    editor.drag_with(aside, centre, PointerButton::Middle, Modifiers::NONE);
    assert_eq!(seen_at(&mut editor, centre).as_deref(), Some("turret"));
    assert_eq!(editor.rect("Compass: Top view"), compass, "panning does not turn");
}

#[test]
fn the_wheel_zooms_while_the_pointer_is_in_the_view() {
    let (mut editor, centre) = from_above(Driver::starter());
    let (aside, outside) = (centre + vec2(-250.0, 0.0), editor.rect("Nodes panel").center());
    let mut seen_after_scrolling = |at: Pos2, points: f32| {
        editor.harness.hover_at(at);
        editor.harness.event(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, points),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        });
        editor.harness.run_steps(30);
        seen_at(&mut editor, aside)
    };
    assert_eq!(seen_after_scrolling(outside, 700.0), None);
    assert!(seen_after_scrolling(centre, 700.0).is_some());
    assert_eq!(seen_after_scrolling(centre, -700.0), None);
}

#[test]
fn each_gizmo_drag_is_one_snapped_step() {
    let unit = "type = 'vehicle'\n[[node]]\nname = 'wheel'\nrole = 'body'\nmesh = 'Wheel.mesh'\n";
    let folder = folder_with_art(&[("Unit.object.toml", unit)]);
    let (mut editor, centre) = from_above(Driver::open(folder.path()));
    editor.click("Node wheel");
    editor.click("Snap");
    editor.drag(centre + vec2(65.0, 0.0), centre + vec2(165.0, 25.0));
    let position = editor.node("wheel").position;
    assert!(position.x > 0.0 && (position.x * 10.0).fract().abs() < 1e-9, "{position}");
    assert_eq!((position.y, position.z), (0.0, 0.0));
    assert_eq!(editor.history(), ["Move wheel"]);
    editor.press(Modifiers::COMMAND, Key::Z);

    editor.press(Modifiers::NONE, Key::R);
    editor.drag(centre + vec2(65.0, 0.0), centre + vec2(130.0, 0.0));
    assert_eq!(editor.node("wheel").scale, glam::dvec3(2.0, 1.0, 1.0));
    editor.press(Modifiers::NONE, Key::E);
    editor.drag(centre + vec2(65.0, 65.0), centre + vec2(65.0, -65.0));
    let turned = editor.node("wheel").orientation * glam::DVec3::X;
    assert!(turned.abs_diff_eq(glam::DVec3::NEG_Z, 1e-3), "{turned}");
    assert_eq!(editor.history(), ["Scale wheel", "Rotate wheel"]);
}

#[test]
fn the_gizmo_moves_in_a_plane_and_turns_several_nodes_about_their_middle() {
    let unit = "type = 'vehicle'\n[[node]]\nname = 'a'\nmesh = 'Wheel.mesh'\nposition = [-1, 0, 0]\n\
                [[node]]\nname = 'b'\nmesh = 'Wheel.mesh'\nposition = [1, 0, 0]\n";
    let folder = folder_with_art(&[("Unit.object.toml", unit)]);
    let (mut editor, centre) = from_above(Driver::open(folder.path()));
    editor.command("Select all nodes");
    editor.drag(centre + vec2(37.0, 37.0), centre + vec2(97.0, 67.0));
    let [a, b] = ["a", "b"].map(|name| editor.node(name).position);
    assert!(a.y == 0.0 && a.z > 0.0 && (a.x + 1.0 - 2.0 * a.z).abs() < 0.01, "{a}");
    assert!((b - a).abs_diff_eq(glam::dvec3(2.0, 0.0, 0.0), 1e-9));
    editor.press(Modifiers::COMMAND, Key::Z);

    editor.click("Snap");
    editor.press(Modifiers::NONE, Key::E);
    editor.drag(centre + vec2(65.0, 65.0), centre + vec2(65.0, -65.0));
    let turned = editor.node("b").position;
    assert!(turned.abs_diff_eq(glam::DVec3::NEG_Z, 0.01), "{turned}");
}

#[test]
fn a_dropped_mesh_rests_on_the_part_under_the_pointer() {
    let (mut editor, centre) = from_above(Driver::starter());
    editor.fill("Search assets", "radar");
    let tile = editor.rect("Asset Radar.mesh").center();
    editor.drag(tile, centre);
    assert_eq!(editor.node("radar").parent.as_deref(), Some("turret"));
    let (turret, radar) = (editor.extent("turret"), editor.extent("radar"));
    assert!((turret[0].y + 0.3..turret[1].y).contains(&radar[0].y), "{radar:?} on {turret:?}");
}

#[test]
fn a_marker_is_placed_by_clicking() {
    let (mut editor, centre) = from_above(Driver::starter());
    editor.click("Node entrance");
    editor.click("Place by clicking");
    click(&mut editor, centre);
    let ([min, max], entrance) = (editor.extent("turret"), editor.node("entrance").position);
    assert!(entrance.cmpge(min).all() && entrance.cmple(max).all(), "{entrance}");
}

#[test]
fn a_pivot_and_a_bone_are_picked_without_moving_anything() {
    let (mut editor, centre) = from_above(Driver::starter());
    let (turret, cannon) = (editor.extent("turret"), editor.extent("cannon"));
    editor.click("Node turret");
    editor.click("Pick the pivot");
    click(&mut editor, centre + vec2(15.0, 0.0));
    assert!(editor.node("turret").pivot.x > 0.1);
    editor.assert_unmoved("turret", turret);
    editor.assert_unmoved("cannon", cannon);

    let track = editor.extent("left track");
    editor.click("Node left track");
    editor.click("Pick a bone");
    click(&mut editor, centre + vec2(0.0, 95.0));
    let node = editor.node("left track");
    assert!(node.parent.as_deref() == Some("hull") && node.bone.is_some());
    editor.assert_unmoved("left track", track);
}

#[test]
#[ignore = "needs Ogre's samples"]
fn a_one_piece_mesh_is_split_by_clicking() {
    let samples = testkit::ogre_samples();
    let unit = "type = 'building'\n[[node]]\nname = 'head'\nrole = 'body'\nmesh = 'ogrehead.mesh'\nscale = [0.1, 0.1, 0.1]\n";
    let folder = super::folder_with(&[("Unit.object.toml", unit)]);
    let launch =
        Launch { path: Some(folder.path().to_owned()), assets: vec![samples], ..Launch::default() };
    let (mut editor, centre) = from_above(Driver::launch(launch));
    let whole = editor.assembly().layout.bounds().unwrap();
    editor.command("Split off a submesh by clicking");
    click(&mut editor, centre);
    let (part, rest) =
        (editor.node("part").submeshes.unwrap(), editor.node("head").submeshes.unwrap());
    assert!(part.len() == 1 && rest.len() == 3 && !rest.contains(&part[0]));
    let split = editor.assembly().layout.bounds().unwrap();
    assert!(split.min.abs_diff_eq(whole.min, 1e-3) && split.max.abs_diff_eq(whole.max, 1e-3));

    editor.click("Pick parts");
    click(&mut editor, centre);
    assert!(editor.node("part").submeshes.unwrap().is_empty());
    click(&mut editor, centre);
    assert_eq!(
        editor.node("part").submeshes.unwrap(),
        part,
        "what is left out can still be clicked"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_preview_control_and_overlay_changes_the_picture_and_no_file() {
    let mut editor = Driver::launch(Launch { gpu: true, ..Launch::default() });
    editor.click("History panel");
    editor.click("Object Jeep");
    editor.click("Preview panel");
    let view = editor.rect("3D view");
    let mut last = editor.pixels(view);
    let mut expect_change = |editor: &mut Driver, what: &str| {
        let now = editor.pixels(view);
        assert!(now != last, "{what} changed nothing");
        last = now;
    };
    for control in ["Team 2", "Bones", "Bounding shape", "Gun arcs and ranges", "Grid"] {
        editor.click(control);
        expect_change(&mut editor, control);
    }
    let slider = editor.rect("gun:0 sideways");
    click(&mut editor, slider.lerp_inside(vec2(0.8, 0.5)));
    expect_change(&mut editor, "aiming");
    editor.pick("Occupant of driver", "Scout");
    expect_change(&mut editor, "a driver");
    editor.click("Preview move");
    editor.click("Preview time");
    expect_change(&mut editor, "scrubbing");

    editor.click("Object Fort");
    editor.click("Preview panel");
    expect_change(&mut editor, "another object");
    editor.pick("Occupant of turret:0", "FlakTurret");
    expect_change(&mut editor, "a turret");
    assert!(editor.history().is_empty());
}

#[test]
fn nodes_are_selected_with_a_box_and_moved_scaled_mirrored_and_flipped_together() {
    let node = |name, x, z| {
        format!("[[node]]\nname = '{name}'\nmesh = 'Wheel.mesh'\nposition = [{x}, 0, {z}]\n")
    };
    let unit =
        format!("type = 'vehicle'\n{}{}{}", node("a", 2, -1), node("b", 2, 1), node("c", -2, 0));
    let folder = folder_with_art(&[("Unit.object.toml", &unit)]);
    let (mut editor, centre) = from_above(Driver::open(folder.path()));
    let view = editor.rect("3D view").shrink(2.0);
    let (from, to) = (Pos2::new(centre.x, view.top()), view.right_bottom());
    editor.drag_with(from, to, PointerButton::Primary, Modifiers::COMMAND);
    assert!(editor.shows("b and 1 more"));
    let places =
        |editor: &Driver, names: [&str; 2]| names.map(|it| editor.node(it).position.to_array());

    editor.enter("Position Z", "4");
    assert_eq!(places(&editor, ["a", "b"]), [[2.0, 0.0, 2.0], [2.0, 0.0, 4.0]]);
    editor.command("Flip nodes to the other side");
    assert_eq!(places(&editor, ["a", "b"]), [[-2.0, 0.0, 2.0], [-2.0, 0.0, 4.0]]);
    editor.click("Mirror nodes");
    assert_eq!(places(&editor, ["a_2", "b_2"]), [[2.0, 0.0, 2.0], [2.0, 0.0, 4.0]]);
    editor.press(Modifiers::NONE, Key::F);
    editor.press(Modifiers::NONE, Key::R);
    editor.click("Snap");
    editor.drag(centre + vec2(0.0, 65.0), centre + vec2(0.0, 130.0));
    assert_eq!(places(&editor, ["a_2", "b_2"]), [[2.0, 0.0, 1.0], [2.0, 0.0, 5.0]]);
    assert_eq!(
        editor.history(),
        ["Move", "Flip", "Mirror", "Scale"].map(|it| format!("{it} 2 nodes"))
    );
}
