//! States become animations and particles as the mappings say. No adapter is needed.

use crate::studio::*;
use erdwerk_render::{Actor, Cast, Situation, Stage, Subject};
use glam::Affine3A;

const MOVE: &str =
    "anim_mapping.move = { start = { Rise = 1 }, middle = { Walk = 1 }, end = { Sink = 1 } }";

struct Rehearsal {
    cast: Cast,
    actor: Actor,
}

impl Rehearsal {
    fn new(keys: &[&str]) -> Self {
        Self::in_studio(Studio::new(), keys)
    }

    fn in_studio(studio: Studio, keys: &[&str]) -> Self {
        let cast = studio.with_body("Arm", &keys.join("\n")).cast();
        Self { actor: Actor::new(&cast, "Thing", 1).unwrap(), cast }
    }

    /// Plays in sixteenths of a second. Returns the newest animation with its time.
    fn play(&mut self, states: &[&str], seconds: f32) -> Option<(&str, f32)> {
        let mut situation = Situation::default();
        situation.states = states.iter().map(|&state| state.to_owned()).collect();
        for _ in 0..(seconds * 16.0) as u32 {
            self.actor.advance(&self.cast, &situation, Affine3A::IDENTITY, 1.0 / 16.0);
        }
        self.actor
            .view()
            .nodes()
            .next()
            .unwrap()
            .animations
            .last()
            .map(|playing| (playing.name, playing.time))
    }

    fn stage(&self) -> Stage {
        let mut stage = Stage::default();
        self.actor.show(&mut stage, 0);
        stage
    }
}

#[test]
fn a_state_plays_one_start_then_middles_then_one_end() {
    let mut robot = Rehearsal::new(&[MOVE]);
    assert_eq!(robot.play(&[], 1.0), None);
    assert_eq!(robot.play(&["move"], 0.5), Some(("Rise", 0.5)));
    assert_eq!(robot.play(&["move"], 1.0), Some(("Walk", 0.5)));
    assert_eq!(robot.play(&["move"], 3.25), Some(("Walk", 0.75)));
    assert_eq!(robot.play(&[], 0.5), Some(("Sink", 0.5)));
    assert_eq!(robot.play(&[], 1.0), None);
}

#[test]
fn a_state_shorter_than_its_start_still_plays_start_and_end() {
    let mut robot = Rehearsal::new(&[MOVE]);
    robot.play(&["move"], 0.25);
    assert_eq!(robot.play(&[], 0.5), Some(("Rise", 0.75)));
    assert_eq!(robot.play(&[], 0.5), Some(("Sink", 0.25)));
    assert_eq!(robot.play(&["move"], 0.25), Some(("Rise", 0.25)));
}

#[test]
fn the_most_urgent_mapped_state_plays_and_the_interrupted_one_resumes_in_its_middle() {
    let mut robot = Rehearsal::new(&[MOVE, "anim_mapping.shoot = { middle = { Kick = 1 } }"]);
    assert_eq!(robot.play(&["move", "hit"], 1.25), Some(("Walk", 0.25)));
    assert_eq!(robot.play(&["move", "shoot"], 0.25), Some(("Kick", 0.25)));
    assert_eq!(robot.play(&["move"], 0.5), Some(("Walk", 0.5)));
}

#[test]
fn dying_does_not_wait_for_an_end_and_holds_its_last_pose() {
    let mut robot = Rehearsal::new(&[MOVE, "anim_mapping.die = { start = { Fall = 1 } }"]);
    robot.play(&["move"], 2.0);
    assert_eq!(robot.play(&["die"], 0.25), Some(("Fall", 0.25)));
    assert_eq!(robot.play(&["die"], 5.0), Some(("Fall", 1.0)));
}

#[test]
fn idle_plays_beneath_states_that_the_node_does_not_map() {
    let mut robot = Rehearsal::new(&["anim_mapping.idle = { middle = { Limp = 1 } }"]);
    assert_eq!(robot.play(&["move"], 0.5), Some(("Limp", 0.5)));
}

#[test]
fn anim_speed_scales_one_animations_time() {
    let mut robot = Rehearsal::new(&[MOVE, "anim_speed = { Rise = 2.0 }"]);
    assert_eq!(robot.play(&["move"], 0.25), Some(("Rise", 0.5)));
    assert_near(robot.stage().parts[0].bones()[1].position, [0.5, 0.5, 0.0]);
    assert_eq!(robot.play(&["move"], 0.5), Some(("Walk", 0.25)));
}

#[test]
fn changes_cross_fade() {
    let mut robot = Rehearsal::new(&[MOVE]);
    robot.play(&["move"], 1.5);
    let mut weights = Vec::new();
    for _ in 0..3 {
        robot.play(&[], 1.0 / 16.0);
        let playing = robot.actor.view().nodes().next().unwrap().animations;
        assert!((playing.iter().map(|it| it.weight).sum::<f32>() - 1.0).abs() < 1e-5);
        weights.push(playing.iter().find(|it| it.name == "Walk").map_or(0.0, |it| it.weight));
    }
    assert!(
        1.0 > weights[0] && weights[0] > weights[1] && weights[1] > 0.0 && weights[2] == 0.0,
        "{weights:?}"
    );
}

#[test]
fn picks_match_their_weights_over_many_draws() {
    const DRAWS: usize = 6000;
    let mut robot =
        Rehearsal::new(&["anim_mapping.move = { middle = { Walk = 6, Limp = 3, Kick = 1 } }"]);
    let moving = Situation::in_state("move");
    let picks: Vec<_> = (0..DRAWS)
        .map(|_| {
            robot.actor.advance(&robot.cast, &moving, Affine3A::IDENTITY, 1.0);
            robot.actor.view().nodes().next().unwrap().animations.last().unwrap().name.to_owned()
        })
        .collect();
    for (name, chance) in [("Walk", 0.6), ("Limp", 0.3), ("Kick", 0.1)] {
        let share = picks.iter().filter(|pick| *pick == name).count() as f64 / DRAWS as f64;
        let deviation = f64::sqrt(chance * (1.0 - chance) / DRAWS as f64);
        assert!((share - chance).abs() < 3.5 * deviation, "{name}: {share}");
    }
}

#[test]
fn a_film_of_a_state_runs_from_its_start_to_its_end() {
    let cast = Rehearsal::new(&[MOVE, "anim_speed = { Sink = 0.25 }"]).cast;
    let mut film =
        Subject::object(&cast, "Thing", Situation::in_state("move")).unwrap().with_ending();
    assert_eq!(film.duration(), Some(1.0 + 2.0 + 4.0));
    assert_near(film.stage_at(5.0).parts[0].bones()[1].position, [0.5, 0.5, 0.0]);
}

#[test]
fn an_edit_applies_without_restarting_the_animation() {
    let mut robot = Rehearsal::new(&[MOVE]);
    robot.play(&["move"], 1.25);
    robot.cast = Rehearsal::new(&[MOVE, "position = [0.0, 3.0, 0.0]"]).cast;
    assert_eq!(robot.play(&["move"], 0.25), Some(("Walk", 0.5)));
    assert_near(robot.stage().parts[0].transform.translation.into(), [0.0, 3.0, 0.0]);
}

#[test]
fn particles_flow_during_their_state_and_live_out_their_lives_after_it() {
    let smoke = "particle_system Smoke\n{\nmaterial Card\nemitter Point\n{\ntime_to_live 1\n}\n}";
    let keys = ["particle_mapping = { move = 'Smoke' }"];
    let mut robot = Rehearsal::in_studio(Studio::new().with("smoke.particle", smoke), &keys);
    let mut smokes_after = |states: &[&str], seconds| {
        robot.play(states, seconds);
        let mut stage = robot.stage();
        stage.parts.clear();
        stage.bounds().is_some()
    };
    assert!(!smokes_after(&["shoot"], 1.0));
    assert!(smokes_after(&["move"], 1.0));
    assert!(smokes_after(&[], 0.5));
    assert!(!smokes_after(&[], 1.0));
}
