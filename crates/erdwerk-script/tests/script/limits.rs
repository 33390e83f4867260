//! No script runs forever, overflows a stack or panics.

use erdwerk_script::Parameters;
use proptest::prelude::*;

use crate::world::{World, compile, result_of, working};

fn runaway_report(script: &str) -> (String, usize) {
    let (program, mut world) = (working(script), World::default());
    let fault =
        program.call(0, &mut Parameters::default(), &mut world).expect_err("it should not end");
    assert!(fault.is_runaway());
    (program.report(fault).to_string(), world.log.len())
}

#[test]
fn an_endless_loop_runs_out_of_fuel_at_its_line() {
    assert_eq!(
        runaway_report("global func F(x) {\n  x = 1;\n  while (true)\n    x++;\n}").0,
        "Script.c:3: `F` ran out of fuel after 1000000 steps; its reaction is switched off; make this loop end"
    );
}

#[test]
fn endless_recursion_runs_out_of_fuel_at_its_call() {
    let (report, _) =
        runaway_report("global func F() { return G(); }\nfunc G() {\n  return G() + G();\n}");
    assert!(report.starts_with("Script.c:3: `F` ran out of fuel in endless recursion"), "{report}");
    // This one is shallow, but would take 2^60 calls.
    runaway_report("global func F(depth) { if (depth < 60) { F(depth + 1); F(depth + 1); } }");
}

#[test]
fn a_loop_cannot_flood_the_host() {
    let (_, casts) =
        runaway_report(r#"global func F() { for (;;) CastPXS("Water", 10000, 1, 0, 0); }"#);
    assert!(casts <= 3, "{casts}");
}

#[test]
fn a_cast_beyond_the_limit_is_an_error_and_casts_nothing() {
    let (report, casts) = runaway_report(r#"global func F() { CastPXS("Water", 10001, 1); }"#);
    assert!(report.contains("more than 10000 pixels") && casts == 0, "{report}");
}

#[test]
fn data_cannot_outgrow_its_budget() {
    for body in [
        "var all = []; for (;;) all = [all, CreateArray(100000)];",
        r#"var text = "ab"; for (;;) text = Format("%s%s", text, text);"#,
        r#"var a = CreateArray(99); for (var i; i < 99; i++) a[i] = a; Format("%v", a);"#,
        r#"var a = [0, 0], b = [0, 0]; for (var i; i < 99; i++) { a = [a, a]; b = [b, b]; } DeepEqual(a, b);"#,
        "DigFree(0, 0, 2000000000);",
    ] {
        runaway_report(&format!("global func F() {{ {body} }}"));
    }
}

#[test]
fn the_host_can_report_recursion_that_passes_through_it() {
    let program = working("\nglobal func F() {}");
    assert_eq!(program.report(program.runaway(0)).line, Some(2));
}

#[test]
fn long_loops_and_large_functions_work() {
    assert_eq!(result_of("var n; for (var i; i < 100000; i++) n += 2; return n;"), 200_000);
    let variables: String = (0..500).map(|number| format!("var v{number} = {number};")).collect();
    assert_eq!(result_of(&format!("{variables} return v499 + v1;")), 500);
    let nested = format!("return {}1{};", "Max(0,0,0,0,0,0,0,0,0,".repeat(190), ")".repeat(190));
    assert_eq!(result_of(&nested), 0);
}

#[test]
fn deep_nesting_is_refused() {
    let bodies = [
        "(",
        "{",
        "!",
        "if (1) ",
        "x = ",
        "1 + ",
        "Abs(",
        "return(",
        "1 ** -",
        "for (;;)",
        "[",
        "x = {a = ",
        "x[0].a->F(",
        "x->F(",
        "x[",
        "new ",
    ];
    for body in bodies.map(|piece| piece.repeat(100_000)) {
        let (program, problems) = compile(&format!("global func F(x) {{ {body} }}"));
        assert!(
            !program.is_defined(0)
                && problems
                    .iter()
                    .any(|problem| problem.message.contains("200 deep") || problem.is_error()),
            "{}",
            &body[..20]
        );
    }
    let (program, problems) =
        compile("static const A = B, B = A + A; global func F() { return A; }");
    assert!(!program.is_defined(0) && problems[0].message.contains("circle"));
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let unknown = r#"Material("Goo");"#.repeat(5_000);
    let (program, problems) = compile(&format!("global func F() {{ {unknown} }}"));
    assert_eq!((program.is_defined(0), problems.len()), (true, 300));

    let calls: String = (0..5_000).map(|number| format!("G{number}();")).collect();
    let broken: String =
        (0..5_000).map(|number| format!("global func G{number}(1) {{}}")).collect();
    let (program, problems) = compile(&format!("global func F() {{ {calls} }} {broken}"));
    assert_eq!((program.is_defined(0), problems.len()), (false, 301));
    assert_eq!(problems[300].message, "reading ends after 300 errors");
}

proptest! {
    #![proptest_config(testkit::proptest_config(2000))]

    #[test]
    fn token_soup_is_refused_with_a_reason_or_runs(tokens in prop::collection::vec(prop::sample::select(&[
        "x", "y", "1", "0", "\"Ice\"", "(", ")", "{", "}", ";", ";", ",", "=", "+", "-", "/", "&&", "++", "!", "if", "else",
        "while", "for", "var", "return", "break", "F(", "Abs(", "\"", "/*", "ä", "x = 1;", "return x;", "if (x)",
        "[", "]", ":", ".", "->", "->~", "...", "in", "new", "this", "[1, 2]", "{a = 1}", "func", "Call(", "Par(",
    ][..]), 0..12)) {
        let (program, problems) = compile(&format!("global func F(x, y) {{ {} }}", tokens.join(" ")));
        prop_assert_eq!(program.is_defined(0), !problems.iter().any(|problem| problem.is_error()));
        if let Err(fault) = program.call(0, &mut Parameters::default(), &mut World::default()) {
            prop_assert_eq!(program.report(fault).line, Some(1));
        }
    }
}
