//! What is done to a running simulation is recorded, and its past can be seen again.

use erdwerk_scene::{Simulation, StepAction, StepArea, Timeline, Verdict};
use proptest::prelude::*;

use crate::fixtures::{SKIRMISH, game, game_with, start};
use crate::run_to;

const STILL_WATER: (&str, &str) =
    ("Water.ocm", "[Material]\nName=Water\nDensity=25\nInstable=1\nMaxSlide=0");

fn pour(x: i32) -> StepAction {
    StepAction::Cast { material: "Acid".into(), at: [x, 50], count: 5, speed: 10 }
}

/// Plays on to `end`, and gives the hash of each frame after the present one.
fn record(simulation: &mut Simulation, timeline: &mut Timeline, end: u64) -> Vec<u64> {
    let frames = simulation.frame()..end;
    let step = |_| {
        simulation.step();
        timeline.record(simulation);
        simulation.hash()
    };
    frames.map(step).collect()
}

fn recording(budget: usize) -> (Simulation, Timeline) {
    let (simulation, mut timeline) = (start(SKIRMISH), Timeline::new(budget));
    timeline.record(&simulation);
    (simulation, timeline)
}

fn assert_scene_replays(simulation: &mut Simulation) {
    simulation.step();
    let mut replayed = start(&simulation.scene().to_toml());
    run_to(&mut replayed, simulation.frame());
    assert_eq!(replayed.hash(), simulation.hash());
}

#[derive(Clone, Debug)]
enum Input {
    Act(StepAction),
    Play(u64),
    Seek(u64),
    Forget,
}

fn input() -> impl Strategy<Value = Input> {
    let circle = || (0..400, 100..200, 1..20).prop_map(<[i32; 3]>::from);
    let action = prop_oneof![
        Just(pour(200)),
        circle().prop_map(|circle| StepAction::Blast { circle, max_density: None }),
        circle().prop_map(|circle| StepAction::Paint {
            material: "Water".into(),
            area: StepArea::Circle(circle)
        }),
        (-120..120).prop_map(|value| StepAction::Wind { value }),
        (0.0..40.0).prop_map(|x| StepAction::Drive { unit: "a".into(), to: [x, 0.0, 0.0] }),
        ("[a-e]", 0.0..40.0).prop_map(|(name, x)| StepAction::Spawn {
            object: "Walker".into(),
            name,
            position: [x, 9.0, 0.0],
            heading: 0.0,
            team: 3,
        }),
    ];
    prop_oneof![
        4 => action.prop_map(Input::Act),
        4 => prop_oneof![Just(1), 1..40u64].prop_map(Input::Play),
        2 => (0..100u64).prop_map(Input::Seek),
        1 => Just(Input::Forget),
    ]
}

proptest! {
    #![proptest_config(testkit::proptest_config(40))]

    #[test]
    fn whatever_the_user_did_replays_from_the_saved_scene(inputs in prop::collection::vec(input(), 1..25)) {
        let (mut simulation, mut timeline) = recording(Timeline::DEFAULT_BUDGET);
        for input in inputs {
            match input {
                Input::Act(action) => drop(simulation.act(action)),
                Input::Play(frames) => (0..frames).for_each(|_| {
                    simulation.step();
                    timeline.record(&simulation);
                }),
                Input::Seek(frame) => timeline.seek(&mut simulation, frame),
                Input::Forget => {
                    simulation.forget_later_actions();
                    timeline.record(&simulation);
                }
            }
        }
        assert_scene_replays(&mut simulation);
    }

    #[test]
    fn forgetting_old_actions_changes_no_frame_that_is_kept(inputs in prop::collection::vec(input(), 1..25), first in 0..40u64) {
        let mut runs = [(); 2].map(|()| recording(Timeline::DEFAULT_BUDGET));
        for input in inputs {
            for (simulation, timeline) in &mut runs {
                match input.clone() {
                    Input::Act(action) => drop(simulation.act(action)),
                    Input::Play(frames) => drop(record(simulation, timeline, simulation.frame() + frames)),
                    Input::Seek(frame) => timeline.seek(simulation, frame),
                    Input::Forget => simulation.forget_later_actions(),
                }
                if simulation.frame() >= first && *timeline.range().start() < first {
                    simulation.step();
                    *timeline = Timeline::default();
                    timeline.record(simulation);
                }
            }
            let [(whole, _), (forgetful, timeline)] = &mut runs;
            forgetful.forget_actions_before(*timeline.range().start());
            prop_assert_eq!(forgetful.hash(), whole.hash());
        }
    }
}

#[test]
fn old_actions_are_freed_and_the_scenes_own_steps_stay() {
    let mut simulation = start("size = [100, 100]\nstep = [{ do = 'wind', value = 5 }]");
    for x in 0..50 {
        simulation.act(pour(x)).unwrap();
        simulation.step();
    }
    simulation.forget_actions_before(48);
    let frames: Vec<_> = simulation.scene().steps.iter().map(|step| step.frame).collect();
    assert_eq!(frames, [0, 48, 49]);
}

#[test]
fn a_tool_that_is_held_makes_one_step() {
    let mut simulation = start("size = [100, 100]");
    for _ in 0..5 {
        simulation.act(pour(10)).unwrap();
        simulation.step();
    }
    assert_eq!(
        simulation.scene().steps.iter().map(|step| (step.frame, step.until)).collect::<Vec<_>>(),
        [(0, 4)]
    );
    assert_scene_replays(&mut simulation);
}

#[test]
fn a_refused_action_is_not_recorded() {
    let mut simulation = start("size = [100, 100]");
    let fill = |material: &str, rect| StepAction::Fill {
        material: material.into(),
        area: StepArea::Rect(rect),
    };
    for action in [
        fill("Cheese", [0, 0, 1, 1]),
        fill("Earth", [0, 0, 0, 1]),
        fill("Earth", [500, 0, 1, 1]),
        StepAction::Stop { unit: "nobody".into() },
    ] {
        assert!(simulation.act(action).is_err());
    }
    assert!(simulation.scene().steps.is_empty());
}

#[test]
fn other_content_keeps_the_world_and_a_clone_is_not_touched() {
    let mut edited = start(SKIRMISH);
    run_to(&mut edited, 100);
    let mut saved = edited.clone();
    edited.set_content(game_with(&[STILL_WATER, ("Aaa.ocm", "[Material]\nName=Aaa")]));
    let [now, before] = [&edited, &saved].map(Simulation::sample);
    assert_eq!(
        (now.landscape, now.loose, now.units),
        (before.landscape, before.loose, before.units)
    );

    let mut unbroken = start(SKIRMISH);
    let [edited, saved, unbroken] = [&mut edited, &mut saved, &mut unbroken].map(|simulation| {
        run_to(simulation, 300);
        simulation.sample()
    });
    assert_eq!(saved, unbroken);
    assert_ne!(edited.loose, unbroken.loose);
}

#[test]
fn an_edited_object_acts_on_its_units() {
    let mut simulation = start(SKIRMISH);
    simulation.step();
    simulation.set_content(game_with(&[(
        "Walker.object.toml",
        "type = 'robot'\nvulnerable = true\nhit_points = 7",
    )]));
    assert_eq!(simulation.sample().units["b"].hit_points.round(), 7.0);
}

#[test]
fn the_past_is_shown_as_it_was_also_across_an_edit() {
    let (mut simulation, mut timeline) = recording(Timeline::DEFAULT_BUDGET);
    let mut hashes = record(&mut simulation, &mut timeline, 70);
    let first = simulation.content().clone();
    simulation.set_content(game_with(&[STILL_WATER]));
    simulation.act(pour(30)).unwrap();
    hashes.extend(record(&mut simulation, &mut timeline, 200));
    for frame in [200, 71, 199, 72, 150] {
        timeline.seek(&mut simulation, frame);
        assert_eq!(simulation.hash(), hashes[frame as usize - 1], "frame {frame}");
    }
    simulation.set_content(first);
    for frame in [70, 1, 69] {
        timeline.seek(&mut simulation, frame);
        assert_eq!(simulation.hash(), hashes[frame as usize - 1], "frame {frame}");
    }
    assert_eq!(timeline.range(), 0..=200);

    simulation.set_content(game());
    simulation.step();
    timeline.record(&simulation);
    assert_eq!(timeline.range(), 0..=70, "playing on drops what lay ahead");
}

#[test]
fn a_tight_budget_is_kept_and_still_covers_a_minute() {
    let text = "size = [300, 200]\nstep = [{ do = 'cast', material = 'Earth', at = [150, 9], count = 2, speed = 30, until = 9999 }]";
    let (mut simulation, mut timeline) = (start(text), Timeline::new(300_000));
    let mut hash_a_minute_ago = 0;
    while simulation.frame() < 4000 {
        simulation.step();
        timeline.record(&simulation);
        assert!(timeline.bytes() <= 300_000);
        if simulation.frame() == 4000 - 2143 {
            hash_a_minute_ago = simulation.hash();
        }
    }
    assert!(*timeline.range().start() > 1, "the budget was never reached");
    timeline.seek(&mut simulation, 4000 - 2143);
    assert_eq!(simulation.hash(), hash_a_minute_ago);
}

#[test]
fn what_is_done_again_after_a_rewind_is_recorded_once() {
    let (mut simulation, mut timeline) = recording(Timeline::DEFAULT_BUDGET);
    let mut play = |simulation: &mut Simulation| {
        record(simulation, &mut timeline, 10);
        for action in
            [pour(100), pour(100), StepAction::Guard { unit: "a".into(), roles: Vec::new() }]
        {
            simulation.act(action).unwrap();
        }
        let hashes = record(simulation, &mut timeline, 20);
        timeline.seek(simulation, 5);
        (hashes, simulation.scene().to_toml())
    };
    assert_eq!(play(&mut simulation), play(&mut simulation));
}

#[test]
fn a_rewind_takes_later_verdicts_back() {
    let expect = |frame| format!("{{ frame = {frame}, path = ['frame'], max = 5 }}");
    let text = format!("size = [100, 100]\nexpect = [{}, {}]", expect(0), expect(8));
    let (mut simulation, mut timeline) = (start(&text), Timeline::default());
    timeline.record(&simulation);
    record(&mut simulation, &mut timeline, 10);
    assert!(matches!(simulation.verdicts(), [Verdict::Met, Verdict::Failed(_)]));
    timeline.seek(&mut simulation, 7);
    assert_eq!(simulation.verdicts(), [Verdict::Met, Verdict::Pending]);
}
