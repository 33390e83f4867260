//! What the author of a script is told.

use erdwerk_material::Game;
use erdwerk_script::{Parameters, Source};

use crate::world::{World, compile, compile_for};

fn messages(script: &str) -> Vec<String> {
    compile(script)
        .1
        .iter()
        .map(|problem| format!("{} {}: {problem}", problem.severity, problem.code))
        .collect()
}

#[test]
fn each_problem_names_its_line_cause_and_remedy() {
    let cases = [
        ("return 1\n\n", "error script-syntax: Script.c:2: `;` is missing here; add it"),
        ("return 1 +;", "error script-syntax: Script.c:2: expected a value, found `;`"),
        ("break;", "error script-syntax: Script.c:2: `break` stands outside a loop"),
        (
            "return 99999999999;",
            "error script-syntax: Script.c:2: `99999999999` is not a number of 32 bits",
        ),
        ("Sound(\"Hiss);", "error script-syntax: Script.c:2: this string does not end; add a `\"`"),
        ("var a = [1 2];", "error script-syntax: Script.c:2: `]` is missing here; add it"),
        ("1 + 2 = 3;", "error script-syntax: Script.c:2: `=` needs a variable"),
        (
            "return drops; } static drops; func Initialize() { drops = 5;",
            "warning script-unsupported: Script.c:2: `drops` is also set by code that the preview does not run, so it cannot show this reaction",
        ),
        (
            "GetMatrial(0, 0);",
            "error script-unknown-name: Script.c:2: there is no function `GetMatrial`; did you mean `GetMaterial`?",
        ),
        (
            "return GBackSolid(x, y) == 1;",
            "note script-differs: Script.c:2: in OpenClonk `true` and `false` equal no number; test the value itself, or put `!` before it",
        ),
        (
            "return RandomX(9, -3);",
            "note script-differs: Script.c:2: the games swap these bounds; put the lower one first",
        ),
        (
            "return sped;",
            "error script-unknown-name: Script.c:2: there is no variable `sped`; did you mean `speed`?",
        ),
        (
            "Material(\"Watr\");",
            "warning script-unknown-name: Script.c:2: there is no material `Watr`; did you mean `Water`?",
        ),
        (
            "speed++; speed++;",
            "note script-differs: Script.c:2: OpenClonk will not pass this change of `speed` on to the pixel; there only the result counts",
        ),
        (
            "return MEE_PXSMove;",
            "note script-differs: Script.c:2: OpenClonk does not know `MEE_PXSMove`; write 1, or declare it with `static const`",
        ),
    ];
    for (body, expected) in cases {
        assert_eq!(
            messages(&format!("global func F(x, y, a, b, speed) {{\n{body}\n}}")),
            [expected]
        );
    }
}

#[test]
fn a_function_that_is_not_global_runs_with_a_warning() {
    let script = "private func F() {}";
    let expected = "warning script-not-global: Script.c:1: `F` is not global, so the game will not find it; declare it with `global func`";
    assert_eq!(messages(script), [expected]);
    assert!(compile(script).0.is_defined(0));
}

#[test]
fn every_unknown_name_of_a_function_is_reported() {
    let script = "global func F() { Explode(Powr); }";
    let names: Vec<_> =
        compile(script).1.iter().map(|problem| &script[problem.span.clone().unwrap()]).collect();
    assert_eq!(names, ["Powr", "Explode"]);
}

#[test]
fn what_the_games_own_scripts_cannot_do_here_is_no_error_of_the_user() {
    let stock = "global func Fling() { Helper(); } global func Helper() { CreateObject(); }
        global func Twice(n) { return 2 * n; } global func Smoke() { Particles(); }";
    let compile = |body: &str| {
        let own = Source::new("Script.c", format!("global func F() {{\n{body} }}"));
        compile_for(Game::OpenClonk, vec![Source::new("System.c", stock).stock(), own])
    };
    let (program, problems) = compile("Fling();");
    let expected = "warning script-unsupported: Script.c:2: `Fling` needs more of the game than the preview has, so it cannot show this reaction";
    assert_eq!((program.is_defined(0), problems), (false, vec![expected.to_owned()]));
    let (program, problems) = compile("Smoke(Twice(1));");
    assert_eq!((program.is_defined(0), problems), (true, vec![]));
}

#[test]
fn a_fault_names_the_calls_that_led_to_it() {
    let script = "global func F() {\nG(); }\nglobal func G() {\nH(0); }\nglobal func H(n) {\nreturn 1 / n; }";
    let program = compile(script).0;
    let fault = program.call(0, &mut Parameters::default(), &mut World::default()).unwrap_err();
    assert_eq!(
        program.report(fault).to_string(),
        "Script.c:6: `F` divided by zero (in `H` at Script.c:6, called from `G` at Script.c:4, called from `F` at Script.c:2); test the divisor first"
    );
}

#[test]
fn the_manual_lists_every_function_of_the_engine() {
    let manual = std::fs::read_to_string(testkit::root().join("docs/scripts.md")).unwrap();
    let is_listed =
        |name: &&str| ["`", "("].iter().any(|end| manual.contains(&format!("`{name}{end}")));
    assert_eq!(
        erdwerk_script::builtin_functions().filter(|name| !is_listed(name)).collect::<Vec<_>>(),
        [""; 0]
    );
}
