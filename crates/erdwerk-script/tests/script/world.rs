//! A host that writes down what it is asked to do, and shortcuts for running scripts on it.

use std::collections::BTreeMap;

use erdwerk_material::Game;
use erdwerk_script::{
    Behind, Fault, Host, KeyValue, Materials, Parameters, Program, ScriptArea, Source, Tool,
};
use erdwerk_source::Diagnostic;

const MATERIALS: [(&str, i32); 3] = [("Earth", 50), ("Water", 25), ("Ice", 60)];

/// Sky above row 10, water down to row 20, earth below.
#[derive(Default)]
pub(crate) struct World {
    pub log: Vec<String>,
    pub game: Game,
    pub variables: BTreeMap<String, Vec<u8>>,
}

impl Materials for World {
    fn count(&self) -> usize {
        MATERIALS.len()
    }

    fn value(&self, material: usize, key: &str) -> Option<KeyValue> {
        let (name, density) = MATERIALS[material];
        match key {
            "Name" => Some(KeyValue::Text(name.into())),
            "Density" => Some(KeyValue::Numbers(vec![density])),
            "LightEmit" => Some(KeyValue::Numbers(vec![1, 2, 3])),
            "BelowTempConvertTo" => Some(KeyValue::Text("ice".into())),
            _ => None,
        }
    }

    fn game(&self) -> Game {
        self.game
    }
}

impl Host for World {
    fn random(&mut self, range: i32) -> i32 {
        range - 1
    }

    fn material_at(&self, _x: i32, y: i32) -> i32 {
        match y {
            ..10 => -1,
            10..20 => 1,
            _ => 0,
        }
    }

    fn temperature(&self) -> i32 {
        -7
    }

    fn insert_material(&mut self, material: i32, x: i32, y: i32, xdir: i32, ydir: i32) -> bool {
        self.log.push(format!("insert {material} at {x},{y} speed {xdir},{ydir}"));
        true
    }

    fn cast_pxs(&mut self, material: i32, count: i32, speed: i32, x: i32, y: i32) {
        self.log.push(format!("cast {count} of {material} at {x},{y} speed {speed}"));
    }

    fn extract_liquid(&mut self, x: i32, y: i32) -> i32 {
        self.log.push(format!("extract at {x},{y}"));
        self.material_at(x, y)
    }

    fn clear(&mut self, tool: Tool, area: ScriptArea) {
        self.log.push(format!("{tool:?} {area:?}"));
    }

    fn draw_quad(&mut self, material: &str, corners: [[i32; 2]; 4], behind: Behind<'_>) -> bool {
        self.log.push(format!("draw {material} {corners:?} before {behind:?}"));
        true
    }

    fn background_at(&self, _x: i32, y: i32) -> i32 {
        if y < 20 { -1 } else { 0 }
    }

    fn variable(&self, name: &str) -> &[u8] {
        self.variables.get(name).map_or(&[], Vec::as_slice)
    }

    fn set_variable(&mut self, name: &str, value: &[u8]) -> bool {
        self.variables.insert(name.into(), value.into());
        true
    }

    fn size(&self) -> [i32; 2] {
        [2000, 2000]
    }

    fn smoke(&mut self, x: i32, y: i32, size: i32) {
        self.log.push(format!("smoke at {x},{y} size {size}"));
    }

    fn sound(&mut self, name: &str) {
        self.log.push(format!("sound {name}"));
    }

    fn particle(&mut self, name: &str, x: i32, y: i32) {
        self.log.push(format!("particle {name} at {x},{y}"));
    }
}

/// Compiles the function `F` of `script`.
pub(crate) fn compile(script: &str) -> (Program, Vec<Diagnostic>) {
    Program::compile(vec![Source::new("Script.c", script)], &["F"], &World::default())
}

/// The same for a game, with each problem as a line.
pub(crate) fn compile_for(game: Game, sources: Vec<Source>) -> (Program, Vec<String>) {
    let (program, problems) =
        Program::compile(sources, &["F"], &World { game, ..World::default() });
    let line = |problem: &Diagnostic| format!("{} {}: {problem}", problem.severity, problem.code);
    (program, problems.iter().map(line).collect())
}

pub(crate) fn working(script: &str) -> Program {
    let (program, problems) = compile(script);
    assert!(program.is_defined(0), "{script}: {problems:?}");
    program
}

pub(crate) fn run(
    script: &str,
    mut call: Parameters,
) -> (Result<bool, Fault>, Parameters, Vec<String>) {
    let mut world = World::default();
    (working(script).call(0, &mut call, &mut world), call, world.log)
}

/// The value that `body` returns, where `others` declares what else it needs.
pub(crate) fn result_with(others: &str, body: &str) -> i32 {
    let script = format!("global func F(x) {{ x = G(); }}\nfunc G() {{ {body} }}\n{others}");
    let (result, call, _) = run(&script, Parameters::default());
    assert_eq!(result, Ok(false), "{body}");
    call.x
}

pub(crate) fn result_of(body: &str) -> i32 {
    result_with("", body)
}

pub(crate) fn value_of(expression: &str) -> i32 {
    result_of(&format!("return {expression};"))
}
