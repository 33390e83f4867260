//! Vehicle bodies, and what is loaded on them. The ground is at y = 0.

use crate::palette::*;
use crate::part::Part;
use crate::solid::*;

pub(crate) fn all() -> Vec<Part> {
    vec![tank(), tank_turret(), jeep(), truck(), troop_bed(), workshop()]
}

/// Headlights around the origin, `x` to either side.
fn lamps(x: f32) -> Solid {
    group([tube(STEEL, 0.15, 0.12), tube(LAMP, 0.115, 0.14)]).at(x, 0.0, 0.0).on_both_sides()
}

fn tail_lights(x: f32) -> Solid {
    plate(RED, [0.2, 0.1, 0.06]).at(x, 0.0, 0.0).on_both_sides()
}

/// A wheel arch over an axle at the origin.
fn fender(width: f32) -> Solid {
    let flap =
        |side: f32| block(STEEL, [width, 0.09, 0.46]).pitch(side * 48.0).at(0.0, 0.45, side * 0.53);
    group([block(STEEL, [width, 0.09, 0.84]).at(0.0, 0.61, 0.0), flap(-1.0), flap(1.0)])
}

fn seat() -> Solid {
    let back = block(LEATHER, [0.56, 0.6, 0.14]).pitch(8.0).at(0.0, 0.28, 0.32);
    group([block(LEATHER, [0.56, 0.14, 0.56]), back])
}

fn drum(paint: Paint) -> Solid {
    group([
        post(paint, 0.24, 0.7),
        post(STEEL, 0.255, 0.05).at(0.0, 0.15, 0.0).row(2, [0.0, 0.35, 0.0]),
    ])
}

fn tank() -> Part {
    let guard = [(-2.55, 0.86), (-2.15, 1.2), (2.2, 1.2), (2.5, 0.9), (2.2, 0.8), (-2.2, 0.8)];
    let solids = [
        hull(STEEL, 1.9, &[(-2.3, 0.85), (2.25, 0.85), (1.9, 0.3), (-1.7, 0.3)]),
        hull(TEAM, 2.3, &[(-2.4, 0.82), (-1.25, 1.45), (1.9, 1.45), (2.3, 1.15), (2.3, 0.82)]),
        hull(TEAM_DARK, 0.8, &guard).at(1.27, 0.0, 0.0).on_both_sides(),
        block(ARMOUR, [0.1, 0.36, 0.86])
            .at(1.68, 0.93, -1.38)
            .row(4, [0.0, 0.0, 0.92])
            .on_both_sides(),
        block(ARMOUR, [1.3, 0.1, 0.7]).pitch(-28.7).at(0.0, 1.16, -1.82),
        plate(GLASS, [0.3, 0.09, 0.12]).at(0.22, 1.45, -1.27).on_both_sides(),
        lamps(1.27).at(0.0, 1.2, -2.1),
        block(STEEL, [1.5, 0.08, 0.75]).at(0.0, 1.46, 1.45),
        plate(SHADE, [1.25, 0.04, 0.07]).at(0.0, 1.5, 1.22).row(4, [0.0, 0.0, 0.15]),
        drum(OLIVE).forward().at(1.32, 1.42, 2.05),
        block(LEATHER, [0.42, 0.28, 0.8]).at(-1.36, 1.33, 1.6),
        tube(METAL, 0.1, 0.4).at(0.6, 1.05, 2.55).on_both_sides(),
        tail_lights(1.27).at(0.0, 1.05, 2.37),
    ];
    Part::new("TankHull", solids).rigged("Machine")
}

fn tank_turret() -> Part {
    let outline = [(-1.0, 0.1), (-1.1, 0.35), (-0.6, 0.8), (0.95, 0.8), (1.2, 0.35), (0.9, 0.1)];
    let solids = [
        post(STEEL, 0.8, 0.14),
        hull(TEAM, 1.9, &outline).tapered(0.82),
        block(ARMOUR, [0.14, 0.4, 1.1]).roll(12.0).at(0.89, 0.43, 0.0).on_both_sides(),
        lathe(STEEL, 10, &[(0.36, 0.0), (0.34, 0.14)]).at(0.3, 0.78, 0.2),
        lathe(ARMOUR, 10, &[(0.29, 0.0), (0.2, 0.07)]).at(0.3, 0.92, 0.2),
        block(STEEL, [0.3, 0.2, 0.3]).at(-0.38, 0.87, -0.2),
        plate(GLASS, [0.2, 0.09, 0.04]).at(-0.38, 0.88, -0.35),
        block(OLIVE, [1.1, 0.34, 0.3]).at(0.0, 0.48, 1.15),
        post(STEEL, 0.018, 0.9).at(-0.55, 0.78, 0.65),
    ];
    Part::new("TankTurret", solids)
}

fn jeep() -> Part {
    let windscreen = group([block(STEEL, [1.56, 0.5, 0.08]), plate(GLASS, [1.38, 0.34, 0.1])]);
    let solids = [
        block(STEEL, [1.3, 0.3, 3.5]).at(0.0, 0.55, 0.0),
        hull(TEAM, 1.5, &[(-1.85, 0.62), (-1.85, 1.12), (-1.6, 1.24), (-0.6, 1.3), (-0.6, 0.62)]),
        block(ARMOUR, [0.5, 0.06, 0.95]).pitch(-3.4).at(0.0, 1.28, -1.14),
        block(TEAM_DARK, [1.6, 0.16, 2.4]).at(0.0, 0.72, 0.55),
        hull(TEAM, 0.14, &[(-0.65, 0.7), (-0.65, 1.0), (0.5, 1.0), (0.5, 0.7)])
            .at(0.74, 0.0, 0.0)
            .on_both_sides(),
        hull(TEAM, 0.14, &[(0.25, 0.7), (0.5, 1.28), (1.78, 1.28), (1.78, 0.7)])
            .at(0.74, 0.0, 0.0)
            .on_both_sides(),
        block(TEAM, [1.5, 0.56, 0.14]).at(0.0, 1.0, 1.72),
        windscreen.pitch(14.0).at(0.0, 1.5, -0.58),
        fender(0.5).at(0.92, 0.5, -1.15).row(2, [0.0, 0.0, 2.3]).on_both_sides(),
        plate(SHADE, [0.06, 0.32, 0.04]).at(-0.24, 0.9, -1.85).row(5, [0.12, 0.0, 0.0]),
        lamps(0.5).at(0.0, 0.96, -1.78),
        block(METAL, [1.9, 0.16, 0.2]).at(0.0, 0.56, -1.92),
        seat().at(0.36, 0.86, 0.1).on_both_sides(),
        post(RUBBER, 0.17, 0.04).pitch(60.0).at(-0.36, 1.25, -0.42),
        post(STEEL, 0.07, 1.1).at(0.0, 0.78, 0.75),
        tail_lights(0.6).at(0.0, 1.05, 1.8),
    ];
    Part::new("JeepHull", solids).rigged("Machine")
}

/// A cab on a bare chassis, which takes a troop bed or a workshop.
fn truck() -> Part {
    let cab = [(-2.2, 0.95), (-2.2, 1.75), (-1.9, 2.5), (-0.6, 2.5), (-0.6, 0.95)];
    let solids = [
        block(STEEL, [1.3, 0.4, 5.6]).at(0.0, 0.8, 0.0),
        hull(TEAM, 2.1, &cab),
        hull(TEAM, 1.5, &[(-2.95, 0.85), (-2.95, 1.5), (-2.7, 1.66), (-2.0, 1.74), (-2.0, 0.85)]),
        block(GLASS, [0.82, 0.52, 0.08]).pitch(21.8).at(0.45, 2.12, -2.05).on_both_sides(),
        block(GLASS, [0.08, 0.46, 0.8]).at(1.03, 2.08, -1.35).on_both_sides(),
        block(ARMOUR, [0.08, 0.5, 0.8]).at(1.03, 1.5, -1.15).on_both_sides(),
        block(ARMOUR, [1.7, 0.1, 1.1]).at(0.0, 2.52, -1.25),
        plate(SHADE, [0.07, 0.42, 0.04]).at(-0.42, 1.2, -2.95).row(7, [0.14, 0.0, 0.0]),
        fender(0.56).at(1.0, 0.55, -2.05).on_both_sides(),
        lamps(0.98).at(0.0, 1.32, -2.4),
        block(METAL, [2.3, 0.22, 0.24]).at(0.0, 0.72, -2.98),
        post(METAL, 0.08, 1.75).at(0.92, 1.0, -0.48),
        tube(METAL, 0.22, 0.9).at(0.85, 0.72, 0.0).on_both_sides(),
        tail_lights(0.5).at(0.0, 0.8, 2.8),
    ];
    Part::new("TruckHull", solids).rigged("Machine")
}

/// Its origin is the middle of its floor.
fn troop_bed() -> Part {
    let solids = [
        block(STEEL, [2.4, 0.14, 3.2]),
        block(TEAM, [0.12, 0.7, 3.2]).at(1.14, 0.38, 0.0).on_both_sides(),
        block(TEAM, [2.3, 1.0, 0.12]).at(0.0, 0.53, -1.54),
        block(TEAM_DARK, [2.3, 0.4, 0.1]).at(0.0, 0.24, 1.56),
        block(ARMOUR, [0.08, 0.44, 0.86])
            .at(1.22, 0.4, -1.0)
            .row(3, [0.0, 0.0, 1.0])
            .on_both_sides(),
        block(LEATHER, [0.45, 0.34, 2.7]).at(0.85, 0.22, 0.0).on_both_sides(),
    ];
    Part::new("TroopBed", solids)
}

fn workshop() -> Part {
    let cog = group([
        post(HAZARD, 0.2, 0.05),
        plate(HAZARD, [0.58, 0.04, 0.11]).at(0.0, 0.02, 0.0).around(3),
        post(STEEL, 0.09, 0.06),
    ]);
    let solids = [
        block(STEEL, [2.4, 0.14, 3.2]),
        block(WHITE, [2.3, 0.85, 1.5]).at(0.0, 0.48, -0.8),
        cog.roll(-90.0).at(1.14, 0.5, -0.8).on_both_sides(),
        plate(HAZARD, [0.06, 0.16, 0.26])
            .at(1.2, 0.0, -1.3)
            .row(6, [0.0, 0.0, 0.52])
            .on_both_sides(),
        drum(RED).at(0.85, 0.07, 1.25),
        drum(HAZARD).at(0.85, 0.07, 0.35),
        block(OLIVE, [0.5, 0.4, 0.9]).at(-0.85, 0.26, 1.0),
        lathe(STEEL, 8, &[(0.45, 0.0), (0.34, 0.3), (0.3, 1.0)]).at(0.0, 0.05, 0.7),
    ];
    Part::new("Workshop", solids)
}
