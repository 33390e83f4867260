//! Runs the functions of Script reactions on a landscape.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use erdwerk_landscape::{
    Backdrop, Circle, Encounter, Event, Landscape, MaterialId, MaterialTable, ReactionError, Rect,
    Surroundings,
};
use erdwerk_script::{Behind, Fault, Host, Parameters, Program, ScriptArea, Tool};

use crate::Content;

/// How deep a reaction may set off reactions through `InsertMaterial`.
const MAX_DEPTH: u32 = 16;
/// A script that adds pixels while this many are loose is taken to breed them without end.
const MAX_LOOSE: u64 = 2_000_000;

/// The number and name of each Script reaction that the content has a function for.
fn defined(content: &Content) -> impl Iterator<Item = (usize, &String)> {
    let named = content.materials.script_functions().iter().enumerate();
    named.filter(|&(number, _)| content.scripts.is_defined(number))
}

/// Makes the content's functions the landscape's Script reactions.
pub fn register(landscape: &mut Landscape, content: &Content) {
    for (number, name) in defined(content) {
        let function = Function {
            program: content.scripts.clone(),
            number,
            name: name.clone(),
            has_failed: AtomicBool::new(false),
        };
        landscape.register_reaction(name, move |pixel, around| function.react(pixel, around));
    }
}

/// Gives a landscape the materials and functions of `new` for those of `old`. Reactions that the game registered stay.
pub fn replace(landscape: &mut Landscape, old: &Content, new: &Content) {
    defined(old).for_each(|(_, name)| landscape.unregister_reaction(name));
    landscape.set_table(new.materials.clone());
    register(landscape, new);
}

struct Function {
    program: Arc<Program>,
    number: usize,
    name: String,
    /// Only keeps a fault from being reported again; no result depends on it.
    has_failed: AtomicBool,
}

impl Function {
    fn react(
        &self,
        pixel: &mut Encounter,
        around: &mut Surroundings<'_>,
    ) -> Result<bool, ReactionError> {
        if around.depth() >= MAX_DEPTH {
            return Err(self.report(self.program.runaway(self.number)));
        }
        let mut parameters = Parameters {
            x: pixel.x,
            y: pixel.y,
            landscape_x: pixel.hit_x,
            landscape_y: pixel.hit_y,
            xdir: pixel.velocity[0],
            ydir: pixel.velocity[1],
            material: number_of(pixel.material),
            hit_material: number_of(pixel.hit_material),
            event: pixel.trigger as i32,
        };
        let mut world = ScriptHost { around, place: [pixel.x, pixel.y], breeds: false };
        let outcome = self.program.call(self.number, &mut parameters, &mut world);
        match if world.breeds { Err(self.program.runaway(self.number)) } else { outcome } {
            Ok(is_consumed) => {
                (pixel.x, pixel.y) = (parameters.x, parameters.y);
                pixel.velocity = [parameters.xdir, parameters.ydir];
                pixel.material = material_numbered(around.table(), parameters.material);
                Ok(is_consumed)
            }
            Err(fault) if fault.is_runaway() => Err(self.report(fault)),
            // As in the game, the pixel stays and the function is called again.
            Err(fault) => {
                if !self.has_failed.swap(true, Ordering::Relaxed) {
                    let (function, error) = (self.name.clone(), self.report(fault));
                    around.emit(Event::ReactionFailed { function, error });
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
    around: &'a mut Surroundings<'b>,
    /// Where the reaction happens.
    place: [i32; 2],
    /// Whether the script was refused new pixels.
    breeds: bool,
}

impl ScriptHost<'_, '_> {
    /// The material of pixels that the script wants to add, if it may.
    fn addition(&mut self, material: i32) -> Option<MaterialId> {
        self.breeds |= self.around.loose_total() >= MAX_LOOSE;
        material_numbered(self.around.table(), material).filter(|_| !self.breeds)
    }
}

impl Host for ScriptHost<'_, '_> {
    fn random(&mut self, range: i32) -> i32 {
        self.around.random(range)
    }

    fn material_at(&self, x: i32, y: i32) -> i32 {
        number_of(self.around.material_at(x, y))
    }

    fn temperature(&self) -> i32 {
        self.around.temperature()
    }

    fn insert_material(&mut self, material: i32, x: i32, y: i32, xdir: i32, ydir: i32) -> bool {
        self.addition(material)
            .is_some_and(|material| self.around.insert(material, x, y, [xdir, ydir]))
    }

    fn cast_pxs(&mut self, material: i32, count: i32, speed: i32, x: i32, y: i32) {
        if let Some(material) = self.addition(material) {
            self.around.cast(material, x, y, count.unsigned_abs(), speed);
        }
    }

    fn extract_liquid(&mut self, x: i32, y: i32) -> i32 {
        if self.around.is_liquid(x, y) { number_of(self.around.extract(x, y)) } else { -1 }
    }

    fn extract_material(&mut self, x: i32, y: i32) -> i32 {
        number_of(self.around.extract(x, y))
    }

    fn clear(&mut self, tool: Tool, area: ScriptArea) {
        // Blasts and shakes make loose pixels.
        self.breeds |= self.around.loose_total() >= MAX_LOOSE;
        match (tool, area) {
            _ if self.breeds => {}
            (Tool::Dig, ScriptArea::Circle { x, y, radius }) => {
                self.around.dig(Circle::new(x, y, radius))
            }
            (Tool::Shake, ScriptArea::Circle { x, y, radius }) => {
                self.around.shake(Circle::new(x, y, radius))
            }
            (_, ScriptArea::Circle { x, y, radius }) => {
                self.around.blast(Circle::new(x, y, radius))
            }
            (Tool::Dig, ScriptArea::Rectangle { x, y, width, height }) => {
                self.around.dig(Rect::new(x, y, width, height))
            }
            (_, ScriptArea::Rectangle { x, y, width, height }) => {
                self.around.clear(Rect::new(x, y, width, height))
            }
        }
    }

    fn draw_quad(&mut self, material: &str, corners: [[i32; 2]; 4], behind: Behind<'_>) -> bool {
        let table = self.around.table();
        // The palette cannot grow in the middle of a step.
        let index = |name| {
            let (material, _) = table.split(name)?;
            Some(table.index_of(name).unwrap_or(table.default_index(material)))
        };
        let backdrop = match behind {
            Behind::Sky => Some(Backdrop::Index(0)),
            Behind::Material(name) => {
                index(name).or((name == "Tunnel").then_some(0)).map(Backdrop::Index)
            }
            Behind::Bridge => Some(Backdrop::Kept),
        };
        let drawing = index(material).zip(backdrop);
        drawing
            .map(|(index, backdrop)| self.around.draw_polygon(&corners, index, backdrop))
            .is_some()
    }

    fn background_at(&self, x: i32, y: i32) -> i32 {
        number_of(self.around.table().material_at(self.around.background_at(x, y)))
    }

    fn texture_at(&self, x: i32, y: i32) -> Option<String> {
        Some(self.around.table().entry(self.around.index_at(x, y))?.textures.join("-"))
    }

    fn material_count(&self, material: i32) -> i32 {
        let material = material_numbered(self.around.table(), material);
        material.map_or(0, |material| self.around.count(material).try_into().unwrap_or(i32::MAX))
    }

    fn variable(&self, name: &str) -> &[u8] {
        self.around.variable(name)
    }

    fn set_variable(&mut self, name: &str, value: &[u8]) -> bool {
        self.around.set_variable(name, value);
        true
    }

    fn smoke(&mut self, x: i32, y: i32, size: i32) {
        self.around.emit(Event::Smoke { x, y, size });
    }

    fn sound(&mut self, name: &str) {
        let [x, y] = self.place;
        self.around.emit(Event::Sound { x, y, name: name.to_owned().into() });
    }

    fn particle(&mut self, name: &str, x: i32, y: i32) {
        self.around.emit(Event::Particle { x, y, name: name.to_owned() });
    }

    fn wind(&self, x: i32, y: i32) -> i32 {
        self.around.wind_at(x, y)
    }

    fn open_wind(&self) -> i32 {
        self.around.wind()
    }

    fn frame(&self) -> i32 {
        self.around.frame().try_into().unwrap_or(i32::MAX)
    }

    fn size(&self) -> [i32; 2] {
        let bounds = self.around.bounds();
        [bounds.width, bounds.height]
    }
}
