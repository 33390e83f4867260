//! A session keeps its variables, joins scripts, and reads only the code that runs.

use erdwerk_material::Game;
use erdwerk_script::{Embedder, Memory, NativeError, Session, Source, Value};

use crate::world::World;

impl Embedder for World {
    const FUNCTIONS: &[&str] = &["Say"];
    const METHODS: &[&str] = &["Refuse"];

    fn call(
        &mut self,
        name: &str,
        _this: Value,
        arguments: &[Value],
        memory: &mut Memory,
    ) -> Result<Value, NativeError> {
        self.log.push(memory.format(arguments));
        if name == "Say" { Ok(true.into()) } else { Err(NativeError::new("no", "ask nicely")) }
    }
}

/// What `Main` of the map's script says in two calls, or its error.
fn said(others: &[Source], map: &str) -> Result<String, String> {
    let sources = [others, &[Source::new("Map.c", map).map()]].concat();
    let mut session = Session::new(&sources, &World::default(), Game::OpenClonk, World::default());
    let script = session.map_script().unwrap();
    let (main, this) =
        (session.function(script, "Main").unwrap(), session.parts().1.list(script, None));
    for _ in 0..2 {
        session
            .call(main, this, &[])
            .map_err(|problem| format!("{} {problem}", problem.severity))?;
    }
    Ok(session.finish().0.log.join(" "))
}

#[test]
fn static_and_local_variables_last() {
    let map = r#"static count, seen; local step = 10, names = ["a"];
        func Main() { seen = seen ?? []; seen[count++] = step += 5; Say("%v%v%d", seen, this.names, MapLayer.step); }"#;
    assert_eq!(said(&[], map), Ok(r#"[15]["a"]10 [15, 20]["a"]10"#.into()));
}

#[test]
fn included_and_appended_scripts_override_in_order() {
    let part = |head: &str, mark: &str| {
        Source::new(
            "Script.c",
            format!("{head}\nfunc Who() {{ return Format(\"%s{mark}\", _inherited()); }}"),
        )
    };
    let others = [
        Source::new("System.c", r#"global func Who() { return "G"; }"#),
        part("", "a").definition("A"),
        part("#include A", "b").definition("B"),
        part("#include B // and so A", "c").definition("C"),
        part("#appendto B", "+"),
    ];
    let map = "#include A\n#include C\nfunc Who() { return Format(\"%sm\", inherited()); }
        func Main() { Say(\"%s %s\", Who(), B->Who()); }";
    assert_eq!(said(&others, map), Ok("Gab+cm Gab+ Gab+cm Gab+".into()));
}

#[test]
fn code_that_never_runs_stops_nothing() {
    let scenario = Source::new(
        "Script.c",
        "static const Theme = new Global { Colour = 7, Odd = UNKNOWN, Start = func() { ? } };
        func Broken( { static g_done;",
    );
    let map = r#"func Never() { + } func Main() { if (g_done) CreateObject(Rock); Say("%d", Theme.Colour); Call(Format("~%s", "Nothing")); }"#;
    assert_eq!(said(std::slice::from_ref(&scenario), map), Ok("7 7".into()));
    let error = said(&[scenario], "func Main() { return Theme.Odd; }").unwrap_err();
    assert_eq!(error, "error Script.c:1: there is no constant `UNKNOWN`");
}

#[test]
fn an_error_in_the_games_library_stands_at_the_users_call() {
    let library = Source::new(
        "Library.c",
        "func Draw() {\nthis->Refuse(); }\nfunc Place() { CreateObject(); }",
    )
    .definition("Library")
    .stock();
    let error = |body: &str| {
        said(
            std::slice::from_ref(&library),
            &format!("#include Library\nfunc Main() {{\n{body} }}"),
        )
        .unwrap_err()
    };
    assert_eq!(
        error("Draw();"),
        "error Map.c:3: `Refuse`: no (in `Draw` at Library.c:2, called from `Main` at Map.c:3); ask nicely"
    );
    assert!(error("Place();").starts_with("warning Map.c:3: the preview cannot run the game's script: there is no function `CreateObject`"));
    assert!(error("Main();").contains("endless recursion"));
    assert!(error("FatalError(\"too small\");").contains("`Main` gave up: too small"));
    assert!(error("if (1) Say(); } Say();").contains("look for a `}` too many"));
}
