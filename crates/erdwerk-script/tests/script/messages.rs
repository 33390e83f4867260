//! What the author of a script is told.

use crate::world::compile;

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
        (
            "var a = [1];",
            "error script-unsupported: Script.c:2: reaction scripts cannot use arrays; keep to numbers, strings and function calls",
        ),
        (
            "speed->Explode();",
            "error script-unsupported: Script.c:2: reaction scripts cannot use objects; keep to numbers, strings and function calls",
        ),
        (
            "GetMatrial(0, 0);",
            "error script-unsupported: Script.c:2: `GetMatrial` is neither a script's function nor one that reactions can use; did you mean `GetMaterial`?",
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
fn the_explanation_lists_functions_that_all_compile() {
    let code = erdwerk_script::CODES.iter().find(|code| code.id == "script-unsupported").unwrap();
    let (_, list) = code.explanation.rsplit_once(": ").unwrap();
    let calls: String =
        list.trim_end_matches('.').split(", ").map(|name| format!("{name}();")).collect();
    assert_eq!(messages(&format!("global func F() {{ {calls} }}")), [""; 0]);
}
