//! Runs the functions of Script reactions on a landscape.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use erdwerk_landscape::{Call, Event, Host, Landscape, MaterialId, MaterialTable, ReactionError};
use erdwerk_script::{Fault, Program};

/// How deep a reaction may set off reactions through `InsertMaterial`.
const MAX_DEPTH: u32 = 16;

/// Replaces the landscape's Script reactions by the functions of `program`.
pub(crate) fn register(landscape: &mut Landscape, program: &Arc<Program>) {
    landscape.reset_reactions();
    let table = landscape.table().clone();
    let functions = table.script_functions().iter().enumerate();
    for (number, name) in functions.filter(|&(number, _)| program.is_defined(number)) {
        let function = Function {
            program: program.clone(),
            number,
            name: name.clone(),
            has_failed: AtomicBool::new(false),
        };
        landscape.register_reaction(name, move |call, host| function.react(call, host));
    }
}

struct Function {
    program: Arc<Program>,
    number: usize,
    name: String,
    /// Only keeps a fault from being reported again; no result depends on it.
    has_failed: AtomicBool,
}

impl Function {
    fn react(&self, call: &mut Call, host: &mut Host<'_>) -> Result<bool, ReactionError> {
        if host.depth() >= MAX_DEPTH {
            return Err(self.report(self.program.runaway(self.number)));
        }
        let mut parameters = erdwerk_script::Call {
            x: call.x,
            y: call.y,
            landscape_x: call.landscape_x,
            landscape_y: call.landscape_y,
            xdir: call.xdir,
            ydir: call.ydir,
            material: number_of(call.material),
            hit_material: number_of(call.hit_material),
            event: call.event as i32,
        };
        let mut world = ScriptHost { host, place: [call.x, call.y] };
        match self.program.call(self.number, &mut parameters, &mut world) {
            Ok(is_consumed) => {
                (call.x, call.y) = (parameters.x, parameters.y);
                (call.xdir, call.ydir) = (parameters.xdir, parameters.ydir);
                call.material = material_of(host.table(), parameters.material);
                Ok(is_consumed)
            }
            Err(fault) if fault.is_runaway() => Err(self.report(fault)),
            // As in the game, the pixel stays and the function is called again.
            Err(fault) => {
                if !self.has_failed.swap(true, Ordering::Relaxed) {
                    let (function, error) = (self.name.clone(), self.report(fault));
                    host.emit(Event::ReactionFailed { function, error });
                }
                Ok(false)
            }
        }
    }

    fn report(&self, fault: Fault) -> ReactionError {
        Arc::new(self.program.report(fault))
    }
}

fn number_of(material: Option<MaterialId>) -> i32 {
    material.map_or(-1, |id| id.index() as i32)
}

fn material_of(table: &MaterialTable, number: i32) -> Option<MaterialId> {
    u8::try_from(number).ok().map(MaterialId::new).filter(|&id| table.get(id).is_some())
}

struct ScriptHost<'a, 'b> {
    host: &'a mut Host<'b>,
    /// Where the reaction happens.
    place: [i32; 2],
}

impl erdwerk_script::Host for ScriptHost<'_, '_> {
    fn random(&mut self, range: i32) -> i32 {
        self.host.random(range)
    }

    fn material_at(&self, x: i32, y: i32) -> i32 {
        number_of(self.host.material_at(x, y))
    }

    fn temperature(&self) -> i32 {
        self.host.temperature()
    }

    fn insert_material(&mut self, material: i32, x: i32, y: i32, xdir: i32, ydir: i32) -> bool {
        material_of(self.host.table(), material)
            .is_some_and(|material| self.host.insert(material, x, y, [xdir, ydir]))
    }

    fn cast_pxs(&mut self, material: i32, count: i32, speed: i32, x: i32, y: i32) {
        let count = count.unsigned_abs();
        if let Some(material) = material_of(self.host.table(), material)
            && has_room(self.host, count)
        {
            self.host.cast(material, x, y, count, speed);
        }
    }

    fn extract_liquid(&mut self, x: i32, y: i32) -> i32 {
        if self.host.is_liquid(x, y) { number_of(self.host.extract(x, y)) } else { -1 }
    }

    fn smoke(&mut self, x: i32, y: i32, size: i32) {
        self.host.emit(Event::Smoke { x, y, size });
    }

    fn sound(&mut self, name: &str) {
        let [x, y] = self.place;
        self.host.emit(Event::Sound { x, y, name: name.to_owned().into() });
    }

    fn particle(&mut self, name: &str, x: i32, y: i32) {
        self.host.emit(Event::Particle { x, y, name: name.to_owned() });
    }

    fn wind(&self, x: i32, y: i32) -> i32 {
        self.host.wind_at(x, y)
    }

    fn frame(&self) -> i32 {
        self.host.frame().try_into().unwrap_or(i32::MAX)
    }

    fn size(&self) -> [i32; 2] {
        let bounds = self.host.bounds();
        [bounds.width, bounds.height]
    }
}

/// Casting stops short of this many loose pixels, which take about 1 GB.
pub(crate) const MAX_LOOSE: u64 = 32_000_000;

/// Whether `count` more loose pixels may be made.
pub(crate) fn has_room(landscape: &Landscape, count: u32) -> bool {
    landscape.loose_total() + u64::from(count) <= MAX_LOOSE
}
