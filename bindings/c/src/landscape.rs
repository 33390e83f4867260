//! Asking about the landscape, and changing it. Each change is a step of a scene.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use erdwerk_landscape::MaterialId;
use erdwerk_scene::{Scale, Simulation, StepAction, StepArea};

use crate::handles::Handle;
use crate::run::Run;
use crate::status::{Error, Result, Status};
use crate::values::Text;

/// The index that stands for no material.
pub const ERDWERK_SKY: i32 = -1;

/// The size of a run's landscape. All is 0 on flat ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Landscape {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The scale at which units stand on it.
    pub pixels_per_metre: f64,
    /// How many materials there are.
    pub material_count: usize,
}

/// One of the landscape's materials.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// Its name, such as `Water`.
    pub name: *const c_char,
    /// From 25 it is liquid, and from 50 solid.
    pub density: i32,
    /// How many of its pixels lie in the landscape.
    pub resting: u64,
    /// How many are in the air.
    pub loose: u64,
}

/// What a ray meets.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    /// Whether it meets anything solid. If not, the pixel is its end.
    pub is_hit: bool,
    /// The column of the first solid pixel.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

pub(crate) fn no_landscape() -> Error {
    Error(Status::Refused, "this scene has flat ground, and no landscape".into())
}

pub(crate) fn landscape_of(simulation: &Simulation) -> Result<&erdwerk_landscape::Landscape> {
    simulation.landscape().ok_or_else(no_landscape)
}

fn change(run: *mut Run, action: impl FnOnce() -> Result<StepAction>) -> Status {
    Run::call(run, |run| run.act(action()?))
}

/// The size of the landscape.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_landscape(
    run: *mut Run,
    landscape: Option<&mut MaybeUninit<Landscape>>,
) -> Status {
    Run::answer(run, landscape, |run| {
        let simulation = run.simulation();
        Ok(simulation.landscape().map_or_else(Landscape::default, |landscape| Landscape {
            width: landscape.width(),
            height: landscape.height(),
            pixels_per_metre: simulation.scale().map_or(0.0, Scale::pixels_per_metre),
            material_count: landscape.table().len(),
        }))
    })
}

/// The material with this index. A reload may number the materials anew.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_material(
    run: *mut Run,
    index: usize,
    material: Option<&mut MaybeUninit<Material>>,
) -> Status {
    Run::answer(run, material, |Run { run, loans, .. }| {
        let landscape = landscape_of(run.simulation())?;
        let table = landscape.table();
        let (id, material) = (table.iter().nth(index))
            .ok_or_else(|| Error::past_the_end("material", index, table.len()))?;
        Ok(Material {
            name: loans.lend("material", |loan| loan.text(&material.name)),
            density: material.density,
            resting: landscape.count(id),
            loose: landscape.loose_count(id),
        })
    })
}

/// The index of the material at a pixel, or `ERDWERK_SKY`. Beyond a closed edge it is the wall's.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_material_at(
    run: *mut Run,
    x: i32,
    y: i32,
    index: Option<&mut MaybeUninit<i32>>,
) -> Status {
    Run::answer(run, index, |run| {
        let material = landscape_of(run.simulation())?.material_at(x, y);
        Ok(material.map(MaterialId::index).map_or(ERDWERK_SKY, |index| index as i32))
    })
}

/// The first solid pixel on the line from one pixel to another.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_ray(
    run: *mut Run,
    from_x: i32,
    from_y: i32,
    to_x: i32,
    to_y: i32,
    hit: Option<&mut MaybeUninit<RayHit>>,
) -> Status {
    Run::answer(run, hit, |run| {
        let hit = landscape_of(run.simulation())?.ray([from_x, from_y], [to_x, to_y]);
        let (x, y) = hit.map_or((to_x, to_y), |hit| (hit.x, hit.y));
        Ok(RayHit { is_hit: hit.is_some(), x, y })
    })
}

/// Fills a rectangle with `Water`, `Earth-earth` or `Sky`, with sky behind it.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_fill(
    run: *mut Run,
    material: Text,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
) -> Status {
    let area = StepArea::Rect([x, y, width, height]);
    change(run, || Ok(StepAction::Fill { material: material.read("material")?, area }))
}

/// Paints a circle with a material, and keeps the background, which `Sky` uncovers.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_paint(
    run: *mut Run,
    material: Text,
    x: i32,
    y: i32,
    radius: i32,
) -> Status {
    let area = StepArea::Circle([x, y, radius]);
    change(run, || Ok(StepAction::Paint { material: material.read("material")?, area }))
}

/// Removes what is `DigFree` from a circle.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_dig(run: *mut Run, x: i32, y: i32, radius: i32) -> Status {
    change(run, || Ok(StepAction::Dig { area: StepArea::Circle([x, y, radius]), request: false }))
}

/// Turns what is `DigFree` in a circle into loose pixels.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_shake(run: *mut Run, x: i32, y: i32, radius: i32) -> Status {
    change(run, || Ok(StepAction::Shake { circle: [x, y, radius] }))
}

/// Removes what is `BlastFree` from a circle.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_blast(run: *mut Run, x: i32, y: i32, radius: i32) -> Status {
    change(run, || Ok(StepAction::Blast { circle: [x, y, radius], max_density: None }))
}

/// Throws loose pixels in all directions, at up to `speed` tenths of a pixel a frame.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_cast(
    run: *mut Run,
    material: Text,
    x: i32,
    y: i32,
    count: u32,
    speed: i32,
) -> Status {
    change(run, || {
        Ok(StepAction::Cast { material: material.read("material")?, at: [x, y], count, speed })
    })
}

/// Sets the temperature, from -100 to 100, which then stays.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_set_temperature(run: *mut Run, value: i32) -> Status {
    change(run, || Ok(StepAction::Temperature { value }))
}

/// Sets the wind, from -100 to 100, which then stays. It blows to the right if it is positive.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_set_wind(run: *mut Run, value: i32) -> Status {
    change(run, || Ok(StepAction::Wind { value }))
}

/// Sets the gravity on the landscape, in percent.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_set_gravity(run: *mut Run, value: i32) -> Status {
    change(run, || Ok(StepAction::Gravity { value }))
}
