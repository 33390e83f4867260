//! A reaction's function is found, gets its nine parameters, and hands five of them back.

use erdwerk_script::{Parameters, Program, Source};

use crate::world::{World, run};

const CALL: Parameters = Parameters {
    x: 1,
    y: 2,
    landscape_x: 3,
    landscape_y: 4,
    xdir: 5,
    ydir: 6,
    material: 1,
    hit_material: 8,
    event: 9,
};

#[test]
fn all_nine_parameters_arrive_in_order() {
    let script = "global func F(a, b, c, d, e, f, g, h, i) {
        a = (((((((a * 10 + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g) * 10 + h) * 10 + i; }";
    assert_eq!(run(script, CALL).1.x, 123_456_189);
}

#[test]
fn position_speed_and_material_are_written_back_with_or_without_an_ampersand() {
    let body =
        "{ x += 100; y--; lx = 0; ly = 0; xdir = -xdir; ydir *= 2; mat = 2; hit = 0; event = 0; }";
    for parameters in [
        "x, y, lx, ly, xdir, ydir, mat, hit, event",
        "&x, int &y, int lx, ly, int& xdir, &ydir, &mat, &hit, &event",
    ] {
        let (result, call, _) = run(&format!("global func F({parameters}) {body}"), CALL);
        assert_eq!(
            (result, call),
            (Ok(false), Parameters { x: 101, y: 1, xdir: -5, ydir: 12, material: 2, ..CALL })
        );
    }
}

#[test]
fn a_parameter_is_written_back_however_it_was_assigned() {
    let script = "global func Bump(&n) { n++; } global func F(x, y) { Bump(x); for (y in [7]); }";
    assert_eq!(run(script, CALL).1, Parameters { x: 2, y: 7, ..CALL });
}

#[test]
fn variables_are_not_taken_for_parameters_that_are_not_declared() {
    let (result, call, _) =
        run("global func F(x) { var a, b = 7, c = 7, d = 7, e = 7, f = 7; return !a; }", CALL);
    assert_eq!((result, call), (Ok(true), CALL));
}

#[test]
fn a_material_that_does_not_exist_comes_back_as_sky() {
    assert_eq!(run("global func F(a, b, c, d, e, f, mat) { mat = 77; }", CALL).1.material, -1);
}

#[test]
fn a_fault_leaves_the_pixel_as_it_was() {
    let (result, call, _) = run("global func F(x) { x = 50; return 1 / 0; }", CALL);
    let fault = result.unwrap_err();
    assert!(!fault.is_runaway());
    assert_eq!(fault.to_string(), "a script's function divided by zero");
    assert_eq!(call, CALL);
}

#[test]
fn unrelated_code_is_stepped_over() {
    let script = r#"#strict 2
        #include Library_Goal
        static goals; local Name = "$Name$ global func F() { return 0; }";
        // global func F() { return 0; }
        func Initialize() { var fx = new Effect { Timer = func() { this->Größe([1, 2]); } }; Log("} \" {"); }
        func Broken( { "never closed
        /* global func F() { return 0; } */
        global func F() { return 1; }
        Old: return(1);"#;
    assert_eq!(run(script, CALL).0, Ok(true));
}

#[test]
fn later_sources_override_and_one_broken_function_spares_the_others() {
    let sources = vec![
        Source::new(
            "Base.c",
            "global func A() { return 0; } global func B() { return Bad(); } global func Bad() { [] }",
        ),
        Source::new("Mod.c", "global func A() { return 1; }"),
    ];
    let (program, problems) = Program::compile(sources, &["B", "Missing", "A"], &());
    assert_eq!(problems.len(), 1);
    assert_eq!(program.declared(), ["A", "B", "Bad"]);
    let outcomes = [0, 1, 2].map(|function| {
        (
            program.is_defined(function),
            program.call(function, &mut Parameters::default(), &mut World::default()),
        )
    });
    assert_eq!(outcomes, [(false, Ok(false)), (false, Ok(false)), (true, Ok(true))]);
}

#[test]
fn the_fingerprint_follows_the_sources_that_are_used() {
    let fingerprint = |texts: [&str; 3]| {
        let sources = texts.map(|text| Source::new("Script.c", text)).into();
        Program::compile(sources, &["F"], &()).0.fingerprint()
    };
    let (function, constant) = ("global func F() {\nreturn K; }", "static const K = 1;");
    let original = fingerprint([function, constant, ""]);
    assert_eq!(original, fingerprint([&function.replace('\n', "\r\n"), constant, "func G() {}"]));
    assert_ne!(original, fingerprint([&function.replace('K', "-K"), constant, ""]));
    assert_ne!(original, fingerprint([function, "static const K = 2;", ""]));
}
