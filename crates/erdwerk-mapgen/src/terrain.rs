//! The sine terrain: the hills that a scenario gets if nothing else makes its map.

use std::f64::consts::PI;

use erdwerk_script::NativeError;
use erdwerk_source::{Diagnostic, Severity};

use crate::chance::Chance;
use crate::codes::NOT_DRAWN;
use crate::context::Context;
use crate::grid::Grid;

/// A number that each seed draws anew: its base, how far it spreads, its minimum and its maximum.
pub type Ranged = [i32; 4];

/// The game reads no more of `Layers`.
const MOST_LAYERS: usize = 10;
/// A layer's count is its number of seams in a map of this many cells.
const CELLS_PER_COUNT: i64 = 15_000;

/// The keys of `[Landscape]` in `Scenario.txt` that generators go by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terrain {
    /// `MapWidth`, in cells. Its maximum is always 10,000.
    pub width: Ranged,
    /// `MapHeight`, likewise.
    pub height: Ranged,
    /// `MapZoom`, which scripts can ask for.
    pub zoom: Ranged,
    /// `MapPlayerExtend`: the map is as many times wider as there are players, up to four.
    pub grows_with_players: bool,
    /// `Amplitude`: the height of the hills, in percent.
    pub amplitude: Ranged,
    /// `Phase`: where the wave starts, in percent of one hill and valley.
    pub phase: Ranged,
    /// `Period`: ten times the number of hills.
    pub period: Ranged,
    /// `Random`: how far the ground strays from the wave, in percent.
    pub roughness: Ranged,
    /// `Material`: the ground.
    pub ground: String,
    /// `Liquid`: what fills the valleys.
    pub liquid: String,
    /// `LiquidLevel`, in percent of the height.
    pub liquid_level: Ranged,
    /// `Layers`: materials in the ground, each with how much of it there is.
    pub layers: Vec<(String, i32)>,
}

impl Default for Terrain {
    fn default() -> Self {
        let percent = |base| [base, 0, 0, 100];
        Self {
            width: [100, 0, 64, 250],
            height: [50, 0, 40, 250],
            zoom: [8, 0, 1, 15],
            grows_with_players: false,
            amplitude: percent(0),
            phase: percent(50),
            period: percent(15),
            roughness: percent(0),
            ground: "Earth".into(),
            liquid: "Water".into(),
            liquid_level: percent(0),
            layers: Vec::new(),
        }
    }
}

pub(crate) fn draw([base, spread, least, most]: Ranged, chance: &mut Chance) -> i32 {
    let drawn = base.wrapping_add(chance.around_zero(spread));
    if drawn < least { least } else { drawn.min(most) }
}

pub(crate) fn hills(
    context: &mut Context,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Grid, Diagnostic> {
    let (terrain, file) = (&context.generator.terrain, &context.generator.settings_file);
    let is_older = context.palette.table.game().rules().older_generators;
    let mut index = |context: &mut Context, name: &str, texture: &str, is_needed: bool| {
        let textured = (is_older && !name.contains('-'))
            .then(|| context.palette.material(&format!("{name}-{texture}")));
        textured.and_then(Result::ok).unwrap_or_else(|| {
            context.palette.material(name).unwrap_or_else(|refusal| {
                let mut warning = refusal.report(file).severity(Severity::Warning);
                warning.code = NOT_DRAWN.id;
                warnings.extend(is_needed.then_some(warning));
                0
            })
        })
    };
    let size = context.draw_size();
    let mut grid = context.new_grid(size, [0, 0]).map_err(|refusal| refusal.report(file))?;
    let ground = index(context, &terrain.ground, "Smooth", true);
    let surface = surface(terrain, size, context.widening(), &mut context.chance);
    let level = draw(terrain.liquid_level, &mut context.chance);
    let liquid = index(context, &terrain.liquid, "Smooth", level > 0);
    let shore = i64::from(size[1]) * (100 - i64::from(level)) / 100;
    for ([x, y], cell) in grid.bounds().cells().zip(&mut grid.cells) {
        cell[0] = match y {
            _ if y >= surface[x as usize] && ground != 0 => ground,
            _ if i64::from(y) >= shore => liquid,
            _ => 0,
        };
    }
    for (name, count) in terrain.layers.iter().take(MOST_LAYERS) {
        let seams = (i64::from(*count) * grid.cells.len() as i64 / CELLS_PER_COUNT).max(0) as u64;
        let material = index(context, name, "Rough", true);
        lay_seams(&mut grid, [ground, material], seams, context)
            .map_err(|refusal| refusal.report(file))?;
    }
    for [foreground, background] in &mut grid.cells {
        if !(is_older && *foreground == liquid) {
            *background = context.palette.table.default_background(*foreground);
        }
    }
    Ok(grid)
}

/// The topmost row of ground in each column: a wave, plus a walk that is steered back to the middle.
fn surface(
    terrain: &Terrain,
    [width, height]: [i32; 2],
    widening: i32,
    chance: &mut Chance,
) -> Vec<i32> {
    let [amplitude, phase, period, roughness] =
        [terrain.amplitude, terrain.phase, terrain.period, terrain.roughness]
            .map(|key| f64::from(draw(key, chance)));
    let middle = width.min(height) / 2;
    let reach = middle * 3 / 4;
    let mut walk = chance.real_around_zero(1000) / 1000.0;
    let mut slope = chance.real_around_zero(100) / 20_000.0;
    let column = |x: i32| {
        walk += slope;
        slope = (slope + chance.real_around_zero(50) / 10_000.0).clamp(-0.05, 0.05);
        if walk.abs() > 0.5 {
            slope -= 0.01 * walk.signum();
        }
        let turned =
            20.0 * PI * (period * f64::from(widening)) / 100.0 * f64::from(x) / f64::from(width);
        let wave = libm::sin(turned + 2.0 * PI * phase / 100.0) * amplitude / 100.0;
        middle
            + ((f64::from(reach) * (wave + walk * roughness / 100.0)) as i32).clamp(-reach, reach)
    };
    (0..width).map(column).collect()
}

/// Each seam starts some way below the surface, and is a short walk of strokes two rows thick.
fn lay_seams(
    grid: &mut Grid,
    [ground, material]: [u8; 2],
    seams: u64,
    context: &mut Context,
) -> Result<(), NativeError> {
    context.spend(seams, 200 + grid.height as u64)?;
    let chance = &mut context.chance;
    for _ in 0..seams {
        let mut x = chance.below(grid.width);
        let top = (0..grid.height).find(|&y| grid.cell(x, y)[0] == ground).unwrap_or(grid.height);
        let mut y = (top + 5).wrapping_add(chance.below(grid.height - top - 10));
        for _ in 0..chance.below(15) {
            x += chance.around_zero(4);
            y = y.wrapping_add(chance.around_zero(1));
            let stroke = (chance.below(3)..5)
                .flat_map(|right| [[x + right, y], [x + right + 1, y.wrapping_add(1)]]);
            for [x, y] in stroke {
                if let Some([foreground, _]) = grid.cell_mut(x, y).filter(|cell| cell[0] == ground)
                {
                    *foreground = material;
                }
            }
        }
    }
    Ok(())
}
