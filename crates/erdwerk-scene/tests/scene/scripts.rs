//! Script reactions reach the landscape, and one that fails is reported once.

use erdwerk_landscape::Event;
use erdwerk_scene::Simulation;

use crate::fixtures::{game_with, try_start};
use crate::run_to;

fn dust_material(mask: &str) -> String {
    format!(
        "[Material]\nName=Dust\nDensity=50\n[Reaction]\nType=Script\nTargetSpec=Sky\nScriptFunc=React\nExecMask={mask}"
    )
}

/// One grain of dust at (20, 10) above a pond, with `body` as its reaction to the sky.
fn dust(mask: &str, body: &str) -> Simulation {
    let material = dust_material(mask);
    let script =
        format!("global func React(x, y, lx, ly, xdir, ydir, loose, hit, event)\n{{\n{body}\n}}");
    let text = "size = [300, 100]
        temperature = 7
        step = [
            { do = 'fill', material = 'Water', rect = [0, 95, 300, 5] },
            { do = 'cast', material = 'Dust', at = [20, 10], count = 1 },
        ]";
    try_start(text, game_with(&[("Dust.ocm", &material), ("Dust.c", &script)])).unwrap()
}

fn after_a_frame(body: &str) -> Simulation {
    let mut simulation = dust("MEE_PXSPos", body);
    simulation.step();
    assert_eq!(simulation.take_warnings(), []);
    simulation
}

#[test]
fn a_script_sees_and_changes_the_landscape() {
    let sample = after_a_frame(
        r#"if (GetMaterial(5, 97) == Material("Water") && GetMaterial(5, 5) == -1 && hit == -1)
            CastPXS("Earth", GetTemperature(), 10, x, y);
        InsertMaterial(Material("Tar"), 100, 50);
        ExtractLiquid(200, 97); ExtractLiquid(200, 20);"#,
    )
    .sample();
    assert_eq!((sample.loose["Earth"], sample.loose["Tar"]), (7, 1));
    assert_eq!(sample.landscape["Water"] + sample.loose.get("Water").unwrap_or(&0), 1499);
}

#[test]
fn a_scripts_effects_leave_as_events() {
    let simulation =
        after_a_frame(r#"Smoke(1, 2, 3); Sound("Hiss"); CreateParticle("Spark", 4, 5);"#);
    let [
        Event::Smoke { x: 1, y: 2, size: 3 },
        Event::Sound { x: 20, name: sound, .. },
        Event::Particle { x: 4, y: 5, name },
    ] = simulation.landscape_events()
    else {
        panic!("{:?}", simulation.landscape_events());
    };
    assert_eq!((&**sound, &**name), ("Hiss", "Spark"));
}

#[test]
fn chance_in_a_script_follows_the_seed() {
    let body = "x += Random(200);";
    assert_eq!(after_a_frame(body).hash(), after_a_frame(body).hash());
    assert_ne!(after_a_frame(body).hash(), after_a_frame("").hash());
}

#[test]
fn a_failing_script_is_reported_once_with_its_line_and_the_run_goes_on() {
    for (body, line, cause, goes_on) in [
        ("Smoke(x, y, 1);\nwhile (true) {}", 4, "out of fuel", false),
        ("Smoke(x, y, 1);\nreturn React(x, y);", 4, "recursion", false),
        ("Smoke(x, y, 1);\nx = 1 / (x - x);", 4, "divided by zero", true),
    ] {
        let mut simulation = dust("1", body);
        run_to(&mut simulation, 10);
        assert_eq!(!simulation.landscape_events().is_empty(), goes_on, "{body}");
        run_to(&mut simulation, 200);
        let [warning] = &simulation.take_warnings()[..] else { panic!("{body}") };
        assert!(warning.file.ends_with("Dust.c") && warning.is_error() != goes_on);
        assert!(warning.line == Some(line) && warning.message.contains(cause), "{warning}");
        assert_eq!(simulation.sample().landscape["Dust"], 1);
    }
}

#[test]
fn a_script_that_sets_itself_off_without_end_is_stopped() {
    let mut simulation =
        dust("1", "InsertMaterial(loose, 5, 99 - Random(3)); InsertMaterial(loose, 5, 99);");
    simulation
        .act(erdwerk_scene::Action::Fill {
            material: "Sky".into(),
            area: erdwerk_scene::Area::Rect([0, 0, 300, 100]),
        })
        .unwrap();
    run_to(&mut simulation, 50);
    let [warning] = &simulation.take_warnings()[..] else { panic!("one warning") };
    assert!(warning.message.contains("setting itself off"), "{warning}");
}

#[test]
fn a_script_that_breeds_pixels_is_stopped() {
    let mut simulation = dust("1", r#"CastPXS("Dust", 10000, 5, x, y);"#);
    run_to(&mut simulation, 4);
    assert_eq!(simulation.take_warnings().len(), 1);
    assert!((2_000_000..2_100_000).contains(&simulation.sample().loose["Dust"]));
}

#[test]
fn a_reaction_that_the_game_registered_outlives_an_edit() {
    let mut simulation = dust("1", "return true;");
    let without_script = || game_with(&[("Dust.ocm", &dust_material("1"))]);
    simulation.set_content(without_script());
    simulation.step();
    assert_eq!(simulation.sample().loose["Dust"], 1, "the script is gone");

    simulation.landscape_mut().unwrap().register_reaction("React", |_, _| Ok(true));
    simulation.set_content(without_script());
    simulation.step();
    assert!(!simulation.sample().loose.contains_key("Dust"));
}
