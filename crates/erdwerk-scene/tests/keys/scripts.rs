//! Script reactions from their files to the landscape.

use erdwerk_landscape::{Event, Rect};

use crate::trial::{BED, Files, Trial};

const PARAMETERS: &str = "x, y, landscape_x, landscape_y, xdir, ydir, material, hit, event";

/// Goo with `keys`, whose last section calls a function with this `body`.
fn scripted(keys: &str, body: &str) -> Trial {
    let files = Files::new("Goo.ocm", &format!("{keys} Type=Script ScriptFunc=React CheckSlide=0"));
    files.add_script(&format!("global func React({PARAMETERS})\n{{\n{body}\n}}"));
    files.start_with_width(200)
}

/// One pixel in the air at column 20, after one frame.
fn after_one_frame(body: &str) -> Trial {
    let mut trial = scripted("[Reaction] TargetSpec=Sky ExecMask=1", body);
    let goo = trial.goo;
    trial.world().release(goo, 20, 10, [0, 0]);
    trial.run(1);
    trial
}

#[test]
fn a_script_that_adds_100_to_x_moves_its_pixel_by_100() {
    let column = |body| after_one_frame(body).loose()[0].position[0];
    assert_eq!(column("x += 100;") - column(""), 100.0);
}

#[test]
fn speed_and_material_are_written_back() {
    let mut trial = after_one_frame("xdir = 300; material = Material(\"Salt\");");
    let pixel = trial.loose()[0];
    assert_eq!((pixel.velocity[0], pixel.material), (3.0, trial.id("Salt")));
    assert_eq!(after_one_frame("material = -1;").loose().len(), 0);
}

#[test]
fn each_event_reaches_the_script_under_its_name() {
    let body =
        "if (event == MEE_PXSPos) Sound(\"position\"); if (event == MEE_PXSMove) Sound(\"move\");
        if (event == MEE_MassMove) Sound(\"mass move\"); return true;";
    for (mask, expected) in
        [("MEE_PXSPos", "position"), ("MEE_PXSMove", "move"), ("MEE_MassMove", "mass move")]
    {
        let mut trial = scripted(
            &format!("Density=25 Instable=1 [Reaction] TargetSpec=Earth ExecMask={mask}"),
            body,
        );
        trial
            .fill("Earth", BED)
            .fill("Goo", Rect::new(2, 45, 4, 5))
            .drop_row("Goo", 45)
            .drop_row("Goo", 52)
            .run(30);
        let mut heard: Vec<_> = trial
            .events
            .iter()
            .filter_map(|event| match event {
                Event::Sound { name, .. } => Some(name.as_ref()),
                _ => None,
            })
            .collect();
        heard.dedup();
        assert_eq!(heard, [expected]);
    }
}

#[test]
fn a_script_inspects_its_neighbours_and_inserts_material() {
    let body = "if (MaterialName(GetMaterial(x, y + 1)) != \"Earth\") return;
        InsertMaterial(Material(\"Rock\"), x, y); return true;";
    let mut trial = scripted("[Reaction] TargetSpec=Solid ExecMask=2", body);
    trial.fill("Earth", BED).drop_row("Goo", 45).run(30);
    assert_eq!((trial.amount("Goo"), trial.amount_in("Rock", Rect::new(0, 49, 100, 1))), (0, 40));
}

#[test]
fn a_runaway_is_reported_once_with_its_place_and_the_run_goes_on() {
    let cases = [
        ("while (true) x++;", 3),
        ("return React();", 3),
        ("InsertMaterial(material, 50, 99); return true;", 1),
    ];
    for (body, line) in cases {
        let mut trial = scripted("[Reaction] TargetSpec=Sky ExecMask=1", body);
        let warnings = trial.drop_row("Goo", 90).run(60).simulation.take_warnings();
        let places: Vec<_> = warnings
            .iter()
            .map(|warning| (warning.code, warning.file.ends_with("Script.c"), warning.line))
            .collect();
        assert_eq!(places, [("script-out-of-fuel", true, Some(line))], "{body}");
        assert!(trial.loose().is_empty() && trial.amount("Goo") >= 39, "{body}");
    }
}
