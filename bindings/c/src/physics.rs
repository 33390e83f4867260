//! The landscape for a physics engine: outlines to collide with, and bodies stamped into it.

use std::mem::MaybeUninit;

use erdwerk_landscape::{MaterialId, Outlines};
use erdwerk_scene::StepAction;

use crate::handles::Handle;
use crate::landscape::landscape_of;
use crate::run::Run;
use crate::status::{Error, Status, call};
use crate::values::{Text, list};

/// The top left corner of a pixel.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// The pixel's column.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

/// A line that runs clockwise around the ground. It ends on its own first corner, or on that of a
/// line in a neighbouring tile.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// In order.
    pub corners: *const Corner,
    /// How many there are.
    pub corner_count: usize,
}

/// The outline of the solid ground in one tile. It replaces all that the tile had.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// The tile's top left corner.
    pub tile: Corner,
    /// None if it has lost its outline.
    pub lines: *const Line,
    /// How many there are.
    pub line_count: usize,
}

/// The outlines that a caller has been given, with the tolerance and the material that it asked for.
pub(crate) type GivenOutlines = ((u32, Option<MaterialId>), Outlines);

fn corner([x, y]: [i32; 2]) -> Corner {
    Corner { x, y }
}

/// The tiles whose outline has changed since the last call; at first, or with other arguments, all
/// that have one. Lines stray from the pixels by at most `tolerance`. The material `without` counts
/// as no ground, unless it is null.
#[unsafe(no_mangle)]
pub extern "C" fn erdwerk_outlines(
    run: *mut Run,
    tolerance: f32,
    without: Text,
    outlines: Option<&mut MaybeUninit<*const Outline>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Run::answer_list(run, outlines, count, |Run { run, outlines, loans, .. }| {
        let landscape = landscape_of(run.simulation())?;
        let find = |name: String| {
            let unknown = || Error(Status::Refused, format!("there is no material `{name}`"));
            landscape.table().find(&name).ok_or_else(unknown)
        };
        let without = without.read_unless_null("without")?.map(find).transpose()?;
        let wanted = (tolerance.to_bits(), without);
        outlines.take_if(|(given, _)| *given != wanted);
        let new =
            || (wanted, without.into_iter().fold(Outlines::new(tolerance), Outlines::without));
        let changed = outlines.get_or_insert_with(new).1.update(landscape);
        Ok(loans.lend_list("outlines", changed, |outline, loan| {
            let lines = outline.lines.into_iter().map(|line| {
                let (corners, corner_count) = loan.list(line.into_iter().map(corner).collect());
                Line { corners, corner_count }
            });
            let lines = lines.collect();
            let (lines, line_count) = loan.list(lines);
            Outline { tile: corner(outline.tile), lines, line_count }
        }))
    })
}

/// Moves a body, which is a polygon of `material`, so that sand piles on it and water gives way.
/// With no corners in `from` the body is new, and with none in `to` it is taken out.
///
/// # Safety
///
/// `from` and `to` point to as many corners as their counts say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn erdwerk_stamp(
    run: *mut Run,
    material: Text,
    from: *const Corner,
    from_count: usize,
    to: *const Corner,
    to_count: usize,
) -> Status {
    call(|| {
        // SAFETY: the caller has promised these corners, and they are copied during the call.
        let polygons = unsafe { [list(from, from_count, "from")?, list(to, to_count, "to")?] };
        let [from, to] = polygons.map(|corners| corners.iter().map(|it| [it.x, it.y]).collect());
        let material = material.read("material")?;
        Run::with(run, |run| run.act(StepAction::Stamp { material, from, to }))
    })
}
