//! Posing rules that can be worked out by hand, blending included.

use crate::rigs::{self, animation, key};
use crate::{assert_near, library};
use erdwerk_ogre::{Model, Playing};
use glam::{Quat, Vec3};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

fn model(mesh: &str, skeletons: &[(&str, &str)]) -> Arc<Model> {
    let files = [("art/a.mesh.xml", mesh)].into_iter().chain(skeletons.iter().copied());
    library(&["art"], &files.map(|(path, text)| (path, text.as_bytes())).collect::<Vec<_>>())
        .model("a.mesh")
        .unwrap()
}

fn arm(blend_mode: &str) -> Arc<Model> {
    let slide = |name, x| animation(name, 0, "", &[key(0.0, 0.0, 0.0, 1.0), key(1.0, x, 0.0, 1.0)]);
    let skeleton = rigs::skeleton(0.0, 1.0, &[slide("Near", 2.0), slide("Far", 10.0)], &[]);
    let skeleton = skeleton.replace("<skeleton>", &format!("<skeleton blendmode='{blend_mode}'>"));
    model(&rigs::skinned(), &[("art/arm.skeleton.xml", &skeleton)])
}

#[test]
fn the_four_heaviest_weights_are_kept_and_a_loose_vertex_follows_the_lowest_bone_in_use() {
    let arm = arm("average");
    let skin = &arm.mesh().geometries()[0].skin;
    assert_eq!((skin[0].bones[0], skin[0].weights[0]), (1, 1.0));
    assert_eq!(skin[1].weights, [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(skin[4].bones, [1, 2, 3, 4]);
    assert_near(skin[4].weights, [0.3, 0.3, 0.2, 0.2]);
    assert!(arm.file().warnings[0].message.contains("no bone weight"));
}

#[test]
fn weights_past_one_are_averaged_unless_the_skeleton_adds_them() {
    let shift = |model: &Model, weight| {
        let playing =
            ["Near", "Far", "Unknown"].map(|name| Playing::new(name, 7.0).weighted(weight));
        model.posed_positions(0, &model.pose(&playing))[0].x
    };
    assert_near(
        [shift(&arm("average"), 0.25), shift(&arm("average"), 1.0), shift(&arm("cumulative"), 1.0)],
        [3.0, 6.0, 12.0],
    );
}

#[test]
fn a_turned_bone_turns_in_model_space_about_its_own_place() {
    let bent =
        model(&rigs::skinned(), &[("art/arm.skeleton.xml", &rigs::skeleton(0.7, 1.0, &[], &[]))]);
    let (mut pose, turn) = (bent.rest_pose(), Quat::from_rotation_y(FRAC_PI_2));
    bent.turn_bone(&mut pose, 2, turn);
    let pivot = bent.skeleton().unwrap().bind_pose()[2].position;
    let posed = bent.posed_positions(0, &pose);
    assert_near(posed[3], (pivot + turn * (Vec3::new(2.0, 2.0, 1.0) - pivot)).into());
    assert_near(posed[1], [2.0, 0.0, 0.0]);
}

#[test]
fn a_link_lends_animations_and_one_that_leads_nowhere_warns() {
    let lending = |name, link| {
        rigs::skeleton(
            0.0,
            1.0,
            &[animation(name, 0, "", &[key(0.0, 1.0, 0.0, 1.0)])],
            &[(link, 3.0), ("gone.skeleton", 1.0)],
        )
    };
    let (arm, other) = (lending("Own", "other.skeleton"), lending("Lent", "gone.skeleton"));
    let model = model(
        &rigs::skinned(),
        &[("art/arm.skeleton.xml", &arm), ("art/shared/Other.skeleton.xml", &other)],
    );
    assert_eq!(model.animations(), [("Lent", 1.0), ("Own", 1.0)]);
    assert_near(
        model.posed_positions(0, &model.pose(&[Playing::new("Lent", 0.0)]))[0],
        [3.0, 0.0, 0.0],
    );
    assert!(
        model
            .file()
            .warnings
            .iter()
            .any(|warning| warning.message.contains("gone.skeleton") && !warning.is_error())
    );
}

#[test]
fn weights_for_bones_that_the_skeleton_lacks_are_dropped() {
    let one_bone = "<skeleton><bones><bone id='0' name='only'/></bones></skeleton>";
    let model = model(&rigs::skinned(), &[("art/arm.skeleton.xml", one_bone)]);
    assert_eq!(model.bounds(&model.rest_pose()), model.mesh().bounds());
    assert!(model.file().warnings.iter().any(|warning| warning.message.contains("does not have")));
}

#[test]
fn poses_add_offsets_and_morphs_replace_positions() {
    let posed = model(&rigs::poses(), &[]);
    let positions = posed.posed_positions(0, &posed.pose(&[Playing::new("Swell", 1.0)]));
    assert_near([positions[4].y, positions[1].x], [5.0, 5.0]);
    assert_eq!(
        posed.posed_positions(0, &posed.rest_pose()),
        posed.mesh().geometries()[0].positions
    );

    let morphed = model(&rigs::morphs(), &[]);
    assert_near(
        morphed.bounds(&morphed.pose(&[Playing::new("Grow", 0.5)])).unwrap().max,
        [8.0, 8.0, 4.0],
    );
}
