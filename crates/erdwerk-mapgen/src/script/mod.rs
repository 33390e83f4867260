//! `InitializeMap`: the script that makes a map or changes one.

mod algorithm;
mod arguments;
mod methods;
mod noise;
mod reader;

use std::collections::BTreeMap;

use arguments::Arguments;
use erdwerk_script::{Embedder, Host, Memory, NativeError, Session, Value};
use erdwerk_source::{Code, Diagnostic};

use crate::Generator;
use crate::codes::{NO_MAP, NOT_DRAWN};
use crate::context::Context;
use crate::grid::Grid;
use crate::palette::SKY;

/// The function of a script that makes or changes the map.
pub const ENTRY: &str = "InitializeMap";
const LONGEST_LOG: usize = 1000;
/// In bytes.
const LONGEST_LINE: usize = 10_000;

pub(crate) fn define_constants(session: &mut Session<Context>, parameters: &BTreeMap<String, i32>) {
    for (name, number) in reader::ALGORITHMS {
        session.define(&format!("MAPALGO_{name}"), number.into());
    }
    let all = session.parts().1.list(Value::NIL, None);
    for (id, &value) in parameters {
        session.define(&format!("SCENPAR_{id}"), value.into());
        session.parts().1.set_property(all, id, value.into());
    }
    session.define("SCENPAR", all);
}

/// Calls the function of `Map.c`, and that of the scenario's script unless the first gave true.
/// If there is either, there is a map afterwards.
pub(crate) fn run(
    generator: &Generator,
    given: Option<Grid>,
    session: &mut Session<Context>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Grid>, Diagnostic> {
    let (map_script, scenario) = (session.map_script(), session.scenario_script());
    let [first, second] = [map_script, scenario].map(|script| session.function(script?, ENTRY));
    if let Some(source) =
        generator.map_script.as_ref().filter(|_| first.is_none() && second.is_none())
    {
        let warning =
            Diagnostic::new(&NO_MAP, source.path(), format!("there is no function `{ENTRY}`"));
        warnings.push(warning.remedy(format!("declare `func {ENTRY}(proplist map)`")));
    }
    if first.or(second).is_none() {
        return Ok(given);
    }

    let (context, memory) = session.parts();
    context.layer_prototype = map_script.unwrap_or(Value::NIL);
    let grid = given.map(Ok).unwrap_or_else(|| {
        let size = context.draw_size();
        context.new_grid(size, [0, 0]).map_err(|refusal| refusal.report(&generator.settings_file))
    })?;
    let map = context.add_layer(grid, memory);
    let [scenario, map_prototype] =
        [scenario, map_script].map(|script| memory.list(script.unwrap_or(Value::NIL), None));
    memory.set_property(map, "Prototype", map_prototype);
    session.define("Map", map_prototype);
    for (function, this) in [(first, map), (second, scenario)] {
        if function
            .map(|function| session.call(function, this, &[map]))
            .transpose()?
            .is_some_and(Value::is_true)
        {
            break;
        }
    }
    let mut grid = session.parts().0.layers.swap_remove(0);
    grid.cells
        .as_flattened_mut()
        .iter_mut()
        .filter(|index| **index == SKY)
        .for_each(|index| *index = 0);
    Ok(Some(grid))
}

impl Embedder for Context<'_> {
    const FUNCTIONS: &'static [&'static str] =
        &["Log", "GetStartupPlayerCount", "GetPlayerCount", "GetScenarioVal"];
    const METHODS: &'static [&'static str] = &methods::NAMES;

    fn call(
        &mut self,
        name: &str,
        this: Value,
        values: &[Value],
        memory: &mut Memory,
    ) -> Result<Value, NativeError> {
        let arguments = Arguments { values, memory };
        match name {
            "Log" => {
                if self.log.len() < LONGEST_LOG {
                    let line = arguments.memory.format(values);
                    self.log.push(line[..line.floor_char_boundary(LONGEST_LINE)].to_owned());
                }
                Ok(true.into())
            }
            "GetStartupPlayerCount" => Ok((self.generator.players.clamp(1, 1 << 16) as i32).into()),
            // Players join once there is a map.
            "GetPlayerCount" => Ok(0.into()),
            "GetScenarioVal" => self.setting(&arguments),
            _ => self.method(name, this, arguments),
        }
    }

    fn take_warning(&mut self) -> Option<(&'static Code, NativeError)> {
        Some((&NOT_DRAWN, self.warning.take()?))
    }
}

impl Context<'_> {
    fn setting(&self, arguments: &Arguments) -> Result<Value, NativeError> {
        let terrain = &self.generator.terrain;
        let widest = |[base, spread, least, _]: [i32; 4]| {
            [base, spread, least, crate::context::LONGEST_SIDE]
        };
        let ranged = match arguments.text(0)?.unwrap_or_default() {
            "MapWidth" => widest(terrain.width),
            "MapHeight" => widest(terrain.height),
            "MapZoom" => terrain.zoom,
            "Amplitude" => terrain.amplitude,
            "Phase" => terrain.phase,
            "Period" => terrain.period,
            "Random" => terrain.roughness,
            "LiquidLevel" => terrain.liquid_level,
            key => {
                let cause = format!("the preview cannot tell a map's script the value of `{key}`");
                return Err(NativeError::unsupported(
                    cause,
                    "make it a scenario parameter, or a constant",
                ));
            }
        };
        let is_in_section = arguments.text(1)?.is_none_or(|section| section == "Landscape");
        let item = usize::try_from(arguments.number(2)?).ok().and_then(|item| ranged.get(item));
        Ok(item.filter(|_| is_in_section).map_or(Value::NIL, |&number| number.into()))
    }
}

/// While its map is made, a round has no landscape and no weather yet.
impl Host for Context<'_> {
    fn random(&mut self, range: i32) -> i32 {
        self.chance.below(range)
    }

    fn random_unsigned(&mut self, range: u32) -> u32 {
        self.chance.below(range.cast_signed()).cast_unsigned()
    }

    fn material_at(&self, _x: i32, _y: i32) -> i32 {
        -1
    }

    fn temperature(&self) -> i32 {
        0
    }

    fn insert_material(
        &mut self,
        _material: i32,
        _x: i32,
        _y: i32,
        _xdir: i32,
        _ydir: i32,
    ) -> bool {
        false
    }

    fn cast_pxs(&mut self, _material: i32, _count: i32, _speed: i32, _x: i32, _y: i32) {}

    fn extract_liquid(&mut self, _x: i32, _y: i32) -> i32 {
        -1
    }
}
