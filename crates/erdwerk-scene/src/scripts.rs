//! Runs the functions of Script reactions on a landscape.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use erdwerk_landscape::{Call, Event, Host, Landscape, MaterialId, MaterialTable, ReactionError};
use erdwerk_script::{Fault, Program};

/// How deep a reaction may set off reactions through `InsertMaterial`.
const MAX_DEPTH: u32 = 16;
/// A script that adds pixels while this many are loose is taken to breed them without end.
const MOST_BRED: u64 = 2_000_000;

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
        let mut world = ScriptHost { host, place: [call.x, call.y], breeds: false };
        let outcome = self.program.call(self.number, &mut parameters, &mut world);
        match if world.breeds { Err(self.program.runaway(self.number)) } else { outcome } {
            Ok(is_consumed) => {
                (call.x, call.y) = (parameters.x, parameters.y);
                (call.xdir, call.ydir) = (parameters.xdir, parameters.ydir);
                call.material = material_numbered(host.table(), parameters.material);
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

fn material_numbered(table: &MaterialTable, number: i32) -> Option<MaterialId> {
    u8::try_from(number).ok().map(MaterialId::new).filter(|&id| table.get(id).is_some())
}

struct ScriptHost<'a, 'b> {
    host: &'a mut Host<'b>,
    /// Where the reaction happens.
    place: [i32; 2],
    /// Whether the script was refused new pixels.
    breeds: bool,
}

impl ScriptHost<'_, '_> {
    /// The material of pixels that the script wants to add, if it may.
    fn addition(&mut self, material: i32) -> Option<MaterialId> {
        self.breeds |= self.host.loose_total() >= MOST_BRED;
        material_numbered(self.host.table(), material).filter(|_| !self.breeds)
    }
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
        self.addition(material)
            .is_some_and(|material| self.host.insert(material, x, y, [xdir, ydir]))
    }

    fn cast_pxs(&mut self, material: i32, count: i32, speed: i32, x: i32, y: i32) {
        if let Some(material) = self.addition(material) {
            self.host.cast(material, x, y, count.unsigned_abs(), speed);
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
