//! A run that is saved and resumed, or rewound and replayed, ends as the unbroken one does.

use erdwerk_ocm::{Game, MaterialTable};
use erdwerk_scene::{Content, Scene, Simulation, Timeline};
use erdwerk_source::Vfs;

use crate::fixtures::{SKIRMISH, game, game_with, start, try_start};
use crate::{run_to, stock, test_files, under};

/// Plays on from each of `breaks` to the next, and from the last to `end`.
fn assert_breaks_change_nothing(scene: &Scene, content: &Content, breaks: &[u64], end: u64) {
    let fresh = Simulation::new(scene.clone(), content.clone()).unwrap();
    let (mut unbroken, mut timeline) = (fresh.clone(), Timeline::default());
    let goals: Vec<_> = breaks.iter().skip(1).copied().chain([end]).collect();
    let (mut saved, mut hashes) = (Vec::new(), Vec::new());
    loop {
        timeline.record(&unbroken);
        saved.extend(breaks.contains(&unbroken.frame()).then(|| unbroken.save()));
        hashes.extend(goals.contains(&unbroken.frame()).then(|| unbroken.hash()));
        if unbroken.frame() == end {
            break;
        }
        unbroken.step();
    }
    for (number, (&frame, &goal)) in breaks.iter().zip(&goals).enumerate() {
        let mut resumed = fresh.clone();
        resumed.resume("saved".as_ref(), &saved[number]).unwrap();
        timeline.seek(&mut unbroken, frame);
        for (way, simulation) in [("resumed", &mut resumed), ("rewound", &mut unbroken)] {
            assert_eq!(simulation.frame(), frame);
            run_to(simulation, goal);
            assert_eq!(
                simulation.hash(),
                hashes[number],
                "{} {way} at {frame}",
                scene.file.display()
            );
        }
    }
}

#[test]
#[ignore = "needs OpenClonk"]
fn the_benchmark_scenes_survive_a_break() {
    let content = stock([]);
    for file in test_files("bench", ".toml") {
        let scene = Scene::read(&Vfs::new(), &file).unwrap();
        assert_breaks_change_nothing(&scene, &content, &[0, 1, 46, 133], 300);
    }
}

#[test]
fn a_fight_survives_a_break_at_every_frame() {
    let mut simulation = start(SKIRMISH);
    let breaks: Vec<_> = (0..250).collect();
    assert_breaks_change_nothing(simulation.scene(), &game(), &breaks, 400);

    run_to(&mut simulation, 40);
    assert!(simulation.sample().flames > 0);
    run_to(&mut simulation, 250);
    let sample = simulation.sample();
    let has_everything = sample.objects["Nugget"] > 0 && !sample.loose.is_empty();
    assert!(has_everything && sample.units["b"].object.as_deref() == Some("Scrap"), "{sample:?}");
}

fn saved_skirmish() -> Vec<u8> {
    let mut simulation = start(SKIRMISH);
    run_to(&mut simulation, 150);
    simulation.save()
}

#[track_caller]
fn refusal(mut simulation: Simulation, bytes: &[u8]) -> String {
    let before = simulation.hash();
    let problem = simulation.resume("run.snapshot".as_ref(), bytes).unwrap_err();
    assert!(problem.file.ends_with("run.snapshot") && problem.remedy.is_some());
    assert_eq!(simulation.hash(), before);
    problem.message.clone()
}

#[test]
fn a_snapshot_is_far_smaller_than_its_cells() {
    assert!(saved_skirmish().len() < 400 * 200 / 4);
}

#[test]
fn a_damaged_snapshot_is_refused_with_the_reason() {
    let (bytes, simulation) = (saved_skirmish(), start(SKIRMISH));
    let said = |bytes: &[u8]| refusal(simulation.clone(), bytes);
    let flipped = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 2;
        said(&bytes)
    };
    assert_eq!(said(b"size = [100, 100]"), "this is not a snapshot");
    assert_eq!(said(b""), "this snapshot is cut short within its header");
    assert_eq!(said(&bytes[..bytes.len() - 7]), "this snapshot is cut short: 7 bytes are missing");
    assert_eq!(flipped(8), "this snapshot has format version 3; this Erdwerk reads 1");
    assert!(said(&[&bytes[..], b"x"].concat()).contains("checksum"));
    (0..24).for_each(|at| assert!(flipped(at).contains("snapshot")));
    (24..bytes.len()).step_by(97).for_each(|at| assert!(flipped(at).contains("checksum")));
}

#[test]
fn a_snapshot_of_something_else_is_refused_with_the_reason() {
    let bytes = saved_skirmish();
    let said =
        |text, files: &[(&str, &str)]| refusal(try_start(text, game_with(files)).unwrap(), &bytes);
    let (tar, salt) = ("[Material]\nName=Tar\nDensity=81", "[Material]\nName=Salt");
    assert!(
        said(SKIRMISH, &[("Tar.ocm", tar)]).ends_with("with other materials: `Tar` has changed")
    );
    assert!(
        said(SKIRMISH, &[("Tar.ocm", "[Material]\nName=Salt")]).ends_with("`Tar` is missing now")
    );
    assert!(
        refusal(try_start(SKIRMISH, game_with(&[("Salt.ocm", salt)])).unwrap(), &bytes)
            .ends_with("`Salt` is new")
    );
    assert!(
        refusal(start("size = [100, 200]"), &bytes)
            .ends_with("400 by 200, and the scene's is 100 by 200")
    );
    assert!(refusal(start(""), &bytes).ends_with("the scene has flat ground"));
    let without_objects = try_start("size = [400, 200]", Content::new(game().materials)).unwrap();
    assert!(refusal(without_objects, &bytes).contains("no such object"));
}

#[test]
fn what_was_edited_since_a_snapshot_is_warned_of() {
    let dust = "[Material]\nName=Dust\n[Reaction]\nType=Script\nTargetSpec=Sky\nScriptFunc=React";
    let files = [("Dust.ocm", dust), ("Dust.c", "global func React() { return 0; }")];
    let edited = |text: &str, edits: &[(&str, &str)]| {
        try_start(text, game_with(&[&files, edits].concat())).unwrap()
    };
    let bytes = edited(SKIRMISH, &[]).save();
    let warnings = |text: &str, edits: &[(&str, &str)]| -> Vec<_> {
        let mut simulation = edited(text, edits);
        simulation.resume("run.snapshot".as_ref(), &bytes).unwrap();
        let warnings = simulation.take_warnings();
        assert!(!warnings.iter().any(|warning| warning.is_error()));
        warnings
            .iter()
            .map(|warning| warning.message.replace("this snapshot was saved with ", ""))
            .collect()
    };
    assert_eq!(warnings(SKIRMISH, &[("New.object.toml", "type = 'driver'")]), [""; 0]);
    assert_eq!(
        warnings(SKIRMISH, &[("Dust.c", "global func React() { return 1; }")]),
        ["other scripts"]
    );
    assert_eq!(
        warnings(SKIRMISH, &[("Scrap.object.toml", "type = 'wreckage'")]),
        ["other values for `Scrap`"]
    );
    assert_eq!(
        warnings(SKIRMISH, &[("Welder.gun.toml", "range = 3")]),
        ["other values for `Medic`"]
    );
    assert_eq!(
        warnings(&format!("pixels_per_metre = 9\n{SKIRMISH}"), &[]),
        ["another `pixels_per_metre`"]
    );
}

#[test]
fn a_snapshot_resumes_on_renumbered_materials_and_warns_of_another_game() {
    let mut original = start(SKIRMISH);
    run_to(&mut original, 150);
    let mut content = game();
    let materials: Vec<_> =
        content.materials.iter().map(|(_, material)| material.clone()).collect();
    content.materials = MaterialTable::new(materials.into_iter().rev().collect()).unwrap().into();

    let mut resumed = try_start(SKIRMISH, under(Game::OpenClonk, content)).unwrap();
    resumed.resume("run.snapshot".as_ref(), &original.save()).unwrap();
    let (before, after) = (original.sample(), resumed.sample());
    assert_eq!((before.landscape, before.loose), (after.landscape, after.loose));
    let warnings = resumed.take_warnings();
    assert!(warnings.len() == 1 && warnings[0].message.ends_with("with the rules of `erdwerk`"));
    run_to(&mut resumed, 160);
}
