//! Promise: duels are fair and repeatable, and their scenes play them again.

use erdwerk_balance::{Arena, Duel, Matrix};
use erdwerk_play::FRAME_SECONDS;
use erdwerk_project::Project;
use erdwerk_project::simulation::{MaterialSearch, Run, Setup};

use crate::{catalogue, starter_with};

fn matrix(project: &Project, objects: &[&str], threads: usize) -> Matrix {
    let matrix = Matrix::new(objects.iter().map(|id| id.to_string()).collect(), 4);
    matrix.fill(&Arena::new(project.vfs(), catalogue(project)).unwrap(), threads).unwrap();
    matrix
}

#[test]
fn armed_objects_are_those_with_a_gun_or_a_turret_that_shoots() {
    let armed = Arena::armed(catalogue(&Project::starter()).definitions());
    assert!(
        ["Tank", "Scout", "Fort"].iter().all(|id| armed.iter().any(|own| own == id)),
        "{armed:?}"
    );
    assert!(!armed.iter().any(|id| id == "RepairTruck" || id == "TankWreck"));
}

#[test]
fn the_stronger_wins_equals_are_even_and_threads_change_nothing() {
    let project = starter_with(&[
        ("Heavy.object.toml", "extends = 'Tank'\nhit_points = 1200"),
        ("Twin.object.toml", "extends = 'Tank'"),
    ]);
    let objects = ["Tank", "Heavy", "Twin"];
    let (matrix, threaded) = (matrix(&project, &objects, 1), matrix(&project, &objects, 3));
    let score = |row, column| matrix.score(row, column).unwrap();
    assert_eq!(matrix.progress(), (24, 24));
    assert_eq!(
        (score(1, 0).win_share(), score(0, 1).win_share(), score(0, 1).time_to_kill()),
        (1.0, 0.0, None)
    );
    assert_eq!([score(0, 0), score(0, 2), score(2, 0)].map(|it| it.win_share()), [0.5; 3]);
    assert!(score(1, 1).time_to_kill().unwrap() > 2.0 * score(1, 0).time_to_kill().unwrap());
    assert_ne!(score(1, 0).outcomes[0].seconds, score(1, 0).outcomes[2].seconds, "seeds differ");
    assert!((0..9).all(|at| matrix.score(at / 3, at % 3) == threaded.score(at / 3, at % 3)));
}

#[test]
fn the_time_to_kill_follows_from_damage_and_delay() {
    let post = "type = 'building'\nvulnerable = true\nnum_guns = 1\ngun_mapping = [{ gun = 'Pop' }]\nstate_durations = { build = 5 }";
    let project = starter_with(&[
        ("Post.object.toml", post),
        ("Crate.object.toml", "type = 'building'\nvulnerable = true\nhit_points = 100"),
        ("Rock.object.toml", "type = 'building'"),
        (
            "Pop.gun.toml",
            "damage = 10\nshoot_delay = 2\nshot_duration = 0\nexit_point = true\nrange = 1000",
        ),
    ]);
    let matrix = matrix(&project, &["Post", "Crate", "Rock"], 1);
    // Ten shots with nine pauses, after up to a second to react.
    assert!((18.0..19.1).contains(&matrix.score(0, 1).unwrap().time_to_kill().unwrap()));
    let against_rock = matrix.score(0, 2).unwrap();
    assert_eq!(against_rock.count(None), 4);
    assert!(against_rock.outcomes[0].seconds < 61.0);
}

#[test]
fn a_duel_is_the_same_from_either_side_and_its_scene_replays_it() {
    let project = Project::starter();
    let arena = Arena::new(project.vfs(), catalogue(&project)).unwrap();
    for seed in 1..=2 {
        let (outcome, scene) = arena.fight(&Duel::new("Tank", "Jeep", seed)).unwrap();
        let (reversed, _) = arena.fight(&Duel::new("Jeep", "Tank", seed)).unwrap();
        assert_eq!(
            (outcome.winner, reversed.winner, outcome.seconds),
            (Some(0), Some(1), reversed.seconds)
        );

        let is_attack = |step: &&erdwerk_scene::Step| step.action.word() == "attack";
        let first_order = scene.steps.iter().find(is_attack).unwrap().frame;
        let setup = Setup::new(
            project.vfs(),
            scene,
            MaterialSearch::new(project.root()),
            Some(catalogue(&project)),
        );
        let mut run = Run::start(setup.unwrap()).unwrap();
        run.step();
        while run
            .simulation()
            .world()
            .unit(run.simulation().unit("Jeep").unwrap())
            .unwrap()
            .hit_points()
            > 0.0
        {
            assert!(run.frame() < 5000);
            run.step();
        }
        let reaction = outcome.seconds - (run.frame() - first_order) as f64 * FRAME_SECONDS;
        assert!((-0.001..1.0).contains(&reaction), "{reaction}");
    }
    assert!(arena.fight(&Duel::new("Tank", "Tnak", 1)).is_err());
}

#[test]
fn a_cancelled_matrix_stops() {
    let (project, matrix) = (Project::starter(), Matrix::new(vec!["Tank".into()], 1000));
    matrix.cancel();
    matrix.fill(&Arena::new(project.vfs(), catalogue(&project)).unwrap(), 2).unwrap();
    assert_eq!((matrix.progress(), matrix.score(0, 0)), ((0, 1000), None));
}
