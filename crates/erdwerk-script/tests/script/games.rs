//! Each game has its own rules. Those of LegacyClonk are taken from its source.

use erdwerk_material::{Game, Material, MaterialTable, Shape};
use erdwerk_script::{Parameters, Program, Source};

use crate::world::{World, compile_for};

const GAMES: [Game; 3] = [Game::OpenClonk, Game::LegacyClonk, Game::Erdwerk];

/// "true" or "false" for the result's truth, "fails" for a fault, or the code of the first error.
fn outcome(game: Game, script: &str) -> String {
    let mut water = Material::new("Water");
    (water.density, water.shape) = (25, Shape::Smooth);
    let table = MaterialTable::new(vec![water]).unwrap().with_game(game);
    let (program, problems) =
        Program::compile(vec![Source::new("Script.c", script)], &["F"], &table);
    if !program.is_defined(0) {
        return problems.last().unwrap().code.to_owned();
    }
    program
        .call(0, &mut Parameters::default(), &mut World::default())
        .map_or("fails".into(), |truth| truth.to_string())
}

#[test]
fn values_and_functions_are_those_of_the_target_game() {
    let cases = [
        ("true == 1", ["false", "true", "true"]),
        ("(1 < 2) == 1", ["false", "true", "true"]),
        ("Unset() == 0", ["false", "true", "false"]),
        ("1 / 0", ["fails", "false", "fails"]),
        ("(1 % 0 ?? 5) == 5", ["true", "true", "false"]),
        ("(-2147483647 - 1) / -1", ["fails", "fails", "true"]),
        ("Random(-5)", ["true", "true", "false"]),
        ("RGB(0, 0, 0)", ["true", "false", "true"]),
        ("Number(\"a\")", ["fails", "fails", "true"]),
        (r#"GetMaterialVal("Shape", "Material", 0) == 2"#, ["true", "true", "false"]),
        (r#"GetMaterialVal("Density", "Reaction", 0)"#, ["false", "false", "true"]),
        (r#"GetMaterialVal("density", "Material", 0)"#, ["false", "false", "true"]),
        (r#"GetMaterialVal("Density", Unset(), 0)"#, ["true", "false", "true"]),
        (r#""a" eq "a""#, ["script-syntax", "script-syntax", "true"]),
        ("[1, 0][-1]", ["false", "true", "false"]),
        ("MEE_PXSMove", ["script-unknown-name", "script-unknown-name", "true"]),
        ("Beside()", ["script-unknown-name", "script-unknown-name", "true"]),
        ("GetProperties({})", ["true", "script-unsupported", "true"]),
        ("[1][0] = 2", ["true", "script-unsupported", "true"]),
        (r#""a" .. "b""#, ["script-syntax", "script-unsupported", "script-syntax"]),
    ];
    let others = "global func Unset() {} global func Number(int n) { return n; } func Beside() { return 1; }";
    for (expression, expected) in cases {
        let script = format!("#strict 2\n{others} global func F() {{ return {expression}; }}");
        assert_eq!(GAMES.map(|game| outcome(game, &script)), expected, "{expression}");
    }
}

#[test]
fn legacyclonk_goes_by_the_strictness_of_the_script() {
    let cases = [
        ("true == 1", ["true", "true", "false"]),
        ("Unset() == 0", ["true", "true", "false"]),
        ("(0 ?? 1)", ["true", "true", "false"]),
        ("Unset() + 1", ["true", "true", "fails"]),
        ("(2 || 3) == 2", ["false", "true", "true"]),
        ("(x && (x = 5)) || x == 5", ["true", "false", "false"]),
        (r#"MaterialName(0) == "Water""#, ["false", "true", "true"]),
        (r#"MaterialName(0) eq "Water""#, ["true", "script-syntax", "script-syntax"]),
        (r#""Water" eq 33"#, ["fails", "script-syntax", "script-syntax"]),
        ("(0, 1)", ["false", "script-syntax", "script-syntax"]),
        ("(x = Unset()) || ++x == 1", ["true"; 3]),
        ("(x /= 0) == 0", ["true"; 3]),
        ("Random(-4) > 3", ["true"; 3]),
        ("GetLength(Unset())", ["false"; 3]),
        ("nil == Unset()", ["script-syntax", "script-syntax", "true"]),
        ("ROCK", ["script-unsupported"; 3]),
    ];
    for (expression, expected) in cases {
        let script = |strict| {
            format!(
                "{strict}\nglobal func Unset() {{}} global func F(x) {{ [A hint] return {expression}; }}"
            )
        };
        let outcomes = ["#strict", "#strict 2", "#strict 3"]
            .map(|strict| outcome(Game::LegacyClonk, &script(strict)));
        assert_eq!(outcomes, expected, "{expression}");
    }
}

#[test]
fn each_game_writes_back_its_own_parameters_and_says_what_it_drops() {
    let moved = |game, head: &str| {
        let script = format!("global func F({head}) {{ x = 5; y = 6; }}");
        let (program, problems) = compile_for(game, vec![Source::new("Script.c", script)]);
        let mut pixel = Parameters::default();
        program.call(0, &mut pixel, &mut World::default()).unwrap();
        ([pixel.x, pixel.y], problems.join("\n"))
    };
    let dropped = "warning script-differs: Script.c:1: OpenClonk will not pass this change of `x` on to the pixel; there only the result counts";
    assert_eq!(moved(Game::OpenClonk, "x, y"), ([0, 0], dropped.into()));
    let refused = "error script-syntax: Script.c:1: OpenClonk does not accept `&` before a parameter; only LegacyClonk needs it";
    assert_eq!(moved(Game::OpenClonk, "&x, y"), ([0, 0], refused.into()));
    let partly = "warning script-differs: Script.c:1: LegacyClonk will not pass this change of `y` on to the pixel; declare the parameter with `&`";
    assert_eq!(moved(Game::LegacyClonk, "&x, y"), ([5, 0], partly.into()));
    assert_eq!(moved(Game::Erdwerk, "x, y").0, [5, 6]);
}

#[test]
fn only_erdwerk_finds_a_reactions_function_that_is_not_global() {
    assert_eq!(
        GAMES.map(|game| outcome(game, "func F() { return 1; }")),
        ["script-not-global", "script-not-global", "true"]
    );
}

#[test]
fn the_games_swap_the_bounds_of_random_x() {
    struct Lowest;
    impl erdwerk_script::Host for Lowest {
        fn random(&mut self, _range: i32) -> i32 {
            0
        }
        fn material_at(&self, _x: i32, _y: i32) -> i32 {
            -1
        }
        fn temperature(&self) -> i32 {
            0
        }
        fn insert_material(&mut self, _: i32, _: i32, _: i32, _: i32, _: i32) -> bool {
            false
        }
        fn cast_pxs(&mut self, _: i32, _: i32, _: i32, _: i32, _: i32) {}
        fn extract_liquid(&mut self, _x: i32, _y: i32) -> i32 {
            -1
        }
    }
    let is_swapped = |game| {
        let source = Source::new("Script.c", "global func F() { return RandomX(9, 3) == 3; }");
        compile_for(game, vec![source]).0.call(0, &mut Parameters::default(), &mut Lowest)
    };
    assert_eq!(GAMES.map(is_swapped), [Ok(true), Ok(true), Ok(false)]);
}

#[test]
fn a_truth_value_is_followed_to_where_it_is_compared_with_a_number() {
    let is_noted = |body: &str| {
        let script = format!(
            "static kept; static const Yes = true;
            global func IsHot() {{ return GetTemperature() > 5; }}
            global func Same(value) {{ return value; }}
            global func IsOne(value) {{ return value == 1; }}
            global func F(x) {{ {body} }}"
        );
        GAMES.map(|game| {
            let (_, problems) = compile_for(game, vec![Source::new("Script.c", script.clone())]);
            problems.iter().any(|problem| problem.contains("equal no number"))
        })
    };
    let mixed = [
        "return IsHot() == 1;",
        "var hot = IsHot(); return 0 != hot;",
        "var hot; while (hot != 1) hot = Same(x > 2);",
        "return IsOne(GBackSky(0, 0));",
        "if (kept == 1) return; kept = x < 5 && x > 2;",
        "return x == Yes;",
        "return Random(2) == true;",
    ];
    for body in mixed {
        assert_eq!(is_noted(body), [true, false, true], "{body}");
    }
    let alike = [
        "return IsHot() == Yes;",
        "return IsOne(x) && IsHot();",
        "var found = false; if (x) found = x; return found == 7;",
        "var count = IsHot() + 1; return count == 1;",
    ];
    for body in alike {
        assert_eq!(is_noted(body), [false; 3], "{body}");
    }
}

#[test]
fn the_engines_read_the_functions_that_no_reaction_needs() {
    let script = "#strict 2\nfunc Other() { var a = ; }\nfunc Fine() { CreateObject(ROCK); }\nglobal func F() { return 1; }";
    let problems = GAMES.map(|game| compile_for(game, vec![Source::new("Script.c", script)]).1);
    for (problems, engine) in problems.iter().zip(["OpenClonk", "LegacyClonk"]) {
        let [problem] = &problems[..] else { panic!("{problems:?}") };
        assert!(problem.starts_with("warning script-syntax: Script.c:2: expected"), "{problem}");
        assert!(problem.contains(&format!("so {engine} cannot run `Other`")), "{problem}");
    }
    assert_eq!(problems[2], [""; 0]);
    assert_eq!(GAMES.map(|game| outcome(game, script)), ["true"; 3]);
}

#[test]
#[ignore = "needs OpenClonk"]
fn no_function_of_the_real_game_is_taken_for_broken() {
    let vfs = erdwerk_source::Vfs::new();
    let (mut files, _) = vfs.walk(&testkit::openclonk());
    files.retain(|file| erdwerk_source::has_extension(file, &["c"]));
    assert!(files.len() > 800, "{}", files.len());
    for file in files {
        let text = String::from_utf8_lossy(&vfs.read(&file).unwrap()).into_owned();
        let (_, problems) = compile_for(Game::OpenClonk, vec![Source::new(&file, text)]);
        let broken: Vec<_> = problems.iter().filter(|one| one.contains("cannot run `")).collect();
        assert_eq!(broken, [""; 0], "{}", file.display());
    }
}
