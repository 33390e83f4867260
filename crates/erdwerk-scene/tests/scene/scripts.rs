//! Script reactions reach the landscape, and one that fails is reported once.

use erdwerk_landscape::{Cause, Event};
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
fn a_script_draws_reads_and_removes_solid_ground() {
    let block = r#"DrawMaterialQuad("Earth", 100, 20, 140, 20, 140, 50, 100, 50, DMQ_Sky);"#;
    let earth = |rest: &str| {
        let sample = after_a_frame(&format!("{block} {rest}")).sample();
        [&sample.landscape, &sample.loose].map(|counts| counts.get("Earth").copied().unwrap_or(0))
    };
    assert_eq!(earth(""), [1200, 0]);
    assert_eq!(earth(r#"DrawMaterialQuad("Earth-none", 0, 0, 20, 0, 0, 20, 0, 20);"#), [1410, 0]);
    assert_eq!(
        earth(r#"DrawMaterialQuad("Water", 90, 20, 150, 20, 150, 22, 90, 22, DMQ_Bridge);"#),
        [1200, 0]
    );
    assert_eq!(earth("DigFreeRect(90, 10, 20, 20);"), [1100, 0]);
    assert_eq!(
        earth("if (GBackSky(110, 30) && GBackSolid(110, 30)) ClearFreeRect(100, 40, 99, 99);"),
        [800, 0]
    );
    assert_eq!(
        earth(
            r#"ExtractMaterialAmount(120, 49, Material("Earth"), GetMaterialCount(Material("Earth")) / 100);"#
        ),
        [1188, 0]
    );
    let [left, loose] = earth("ShakeFree(120, 35, 8);");
    assert!(left + loose == 1200 && (150..260).contains(&loose), "{left} and {loose}");
    assert!((950..1050).contains(&earth("DigFree(120, 35, 8);")[0]));
}

#[test]
fn ground_that_changes_in_the_middle_of_a_step_leaves_the_books_right() {
    let acid = "[Material]\nName=Goo\nDensity=25\nInstable=1\nMaxSlide=10000\n[Reaction]\nType=Script\nTargetSpec=Solid\nScriptFunc=Eat";
    let script = r#"global func Eat(x, y, hit_x, hit_y) {
        var tool = Random(20);
        if (tool == 0) DigFree(hit_x, hit_y, 4);
        if (tool == 1) BlastFree(x, y, 5);
        if (tool == 2) ShakeFree(x, y, 3);
        if (tool == 3) ClearFreeRect(x - 2, y - 2, 5, 5);
        if (tool == 4) DrawMaterialQuad("Earth", x - 3, y - 3, x + 4, y - 2, x + 2, y + 3, x - 2, y + 1);
    }"#;
    let text = "size = [200, 150]
        rules.pressure = true
        step = [
            { do = 'fill', material = 'Earth', rect = [0, 70, 200, 80] },
            { do = 'fill', material = 'Goo', rect = [60, 20, 60, 50] },
        ]";
    let mut simulation =
        try_start(text, game_with(&[("Goo.ocm", acid), ("Goo.c", script)])).unwrap();
    run_to(&mut simulation, 120);
    assert_eq!(simulation.take_warnings(), []);
    let landscape = simulation.landscape().unwrap();
    let earth = landscape.table().find("Earth").unwrap();
    let removed = [Cause::Dug, Cause::Drawn].map(|cause| landscape.ledger().removed(earth, cause));
    assert!(removed.iter().all(|&pixels| pixels > 50), "{removed:?}");
    for material in landscape.table().ids() {
        let present = landscape.count(material) + landscape.loose_count(material);
        assert_eq!(
            present as i64,
            landscape.ledger().balance(material),
            "{}",
            landscape.table()[material].name
        );
    }
}

#[test]
fn a_static_variable_lasts_from_frame_to_frame_and_through_a_snapshot() {
    let start = || dust("MEE_PXSPos", "static age; return ++age == 6;");
    let (mut first, mut resumed) = (start(), start());
    run_to(&mut first, 3);
    resumed.resume("saved".as_ref(), &first.save()).unwrap();
    assert_eq!(resumed.hash(), first.hash());
    let loose_at = |frame| {
        run_to(&mut resumed, frame);
        resumed.landscape().unwrap().loose_total()
    };
    assert_eq!([5, 6].map(loose_at), [1, 0]);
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
        .act(erdwerk_scene::StepAction::Fill {
            material: "Sky".into(),
            area: erdwerk_scene::StepArea::Rect([0, 0, 300, 100]),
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
