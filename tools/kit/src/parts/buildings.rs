//! The fort and its turrets.

use crate::palette::*;
use crate::part::Part;
use crate::rigs::TOWER_HEAD;
use crate::solid::*;

pub(crate) fn all() -> Vec<Part> {
    vec![fort(), radar(), turret_base(), turret_head(), laser_tower()]
}

fn fort() -> Part {
    let bastion = group([
        lathe(STONE, 8, &[(1.9, 0.0), (1.75, 0.8)]),
        lathe(CONCRETE, 8, &[(1.62, 0.8), (1.4, 3.1)]),
        lathe(TEAM, 8, &[(1.42, 2.95), (1.68, 3.2), (1.68, 3.6), (1.55, 3.7)]),
        post(STEEL, 1.2, 0.1).at(0.0, 3.65, 0.0),
        plate(SHADE, [0.55, 0.16, 0.2]).at(0.0, 2.2, -1.3).around(8),
    ]);
    let gate = group([
        block(TEAM_DARK, [3.0, 2.7, 1.0]).tapered(0.88).at(0.0, 1.35, 0.0),
        plate(SHADE, [1.8, 2.0, 0.2]).at(0.0, 1.0, -0.42),
        plate(STEEL, [1.7, 0.24, 0.1]).at(0.0, 0.3, -0.52).row(6, [0.0, 0.3, 0.0]),
        plate(HAZARD, [0.22, 0.2, 0.1]).at(-0.8, 2.17, -0.46).row(5, [0.4, 0.0, 0.0]),
        plate(LAMP, [0.16, 0.3, 0.16]).at(1.12, 1.7, -0.48).on_both_sides(),
        hull(STONE, 2.4, &[(-1.6, 0.0), (-0.4, 0.2), (-0.4, 0.0)]),
    ]);
    let keep = group([
        block(CONCRETE, [3.6, 1.7, 3.0]).tapered(0.9).at(0.0, 0.85, 0.0),
        block(TEAM, [3.8, 0.35, 3.2]).at(0.0, 1.85, 0.0),
        plate(GLASS, [0.6, 0.45, 2.86]).at(-1.05, 1.15, 0.0).row(4, [0.7, 0.0, 0.0]),
        plate(GLASS, [3.42, 0.45, 0.6]).at(0.0, 1.15, -0.7).row(3, [0.0, 0.0, 0.7]),
        post(METAL, 0.04, 2.0).at(-1.4, 2.0, 1.1),
        plate(TEAM, [0.04, 0.6, 1.0]).yaw(60.0).at(-0.95, 3.65, 1.35),
    ]);
    let buttress = hull(STONE, 0.6, &[(0.0, 0.0), (0.0, 2.3), (0.35, 2.3), (1.0, 0.0)]);
    let solids = [
        block(STONE, [7.8, 0.7, 7.0]).at(0.0, 0.35, 0.0),
        block(CONCRETE, [7.4, 2.3, 6.6]).tapered(0.93).at(0.0, 1.7, 0.0),
        block(TEAM, [7.1, 0.3, 6.3]).at(0.0, 2.75, 0.0),
        plate(STONE, [6.4, 0.1, 5.6]).at(0.0, 2.88, 0.0),
        block(CONCRETE, [0.4, 0.5, 0.7])
            .at(3.3, 3.1, -0.5)
            .row(4, [0.0, 0.0, 1.05])
            .on_both_sides(),
        buttress.clone().yaw(90.0).at(3.3, 0.0, 0.2).row(2, [0.0, 0.0, 2.2]).on_both_sides(),
        buttress.at(1.6, 0.0, 2.9).on_both_sides(),
        bastion.at(3.3, 0.0, -2.7).on_both_sides(),
        gate.at(0.0, 0.0, -3.3),
        keep.at(0.0, 2.85, 1.0),
    ];
    Part::new("Fort", solids).rigged("Machine")
}

fn radar() -> Part {
    let dish = group([
        lathe(WHITE, 10, &[(0.15, 0.0), (0.5, 0.1), (0.75, 0.3), (0.7, 0.3), (0.1, 0.12)]),
        post(STEEL, 0.03, 0.6),
        post(RED, 0.07, 0.1).at(0.0, 0.55, 0.0),
    ]);
    let solids = [
        lathe(STEEL, 8, &[(0.35, 0.0), (0.14, 0.25), (0.1, 0.9)]),
        dish.pitch(-60.0).at(0.0, 0.9, 0.0),
    ];
    Part::new("Radar", solids).rigged("Machine")
}

fn footing() -> Solid {
    let foot = hull(STEEL, 0.3, &[(0.5, 0.0), (0.5, 0.36), (0.75, 0.3), (1.05, 0.08), (1.05, 0.0)]);
    group([lathe(ARMOUR, 8, &[(0.85, 0.0), (0.8, 0.25), (0.6, 0.45)]), foot.yaw(45.0).around(4)])
}

fn turret_base() -> Part {
    Part::new("TurretBase", [footing(), post(STEEL, 0.48, 0.58)]).rigged("Machine")
}

fn turret_head() -> Part {
    let solids = [
        hull(TEAM, 0.96, &[(-0.6, 0.0), (-0.7, 0.35), (-0.3, 0.85), (0.5, 0.85), (0.65, 0.0)]),
        block(GLASS, [0.5, 0.2, 0.08]).pitch(38.7).at(0.0, 0.62, -0.49),
        block(ARMOUR, [0.6, 0.1, 0.55]).at(0.0, 0.87, 0.1),
    ];
    Part::new("TurretHead", solids)
}

/// In one piece, with a bone for its head, as many meshes without sources are.
fn laser_tower() -> Part {
    let head = group([
        lathe(TEAM, 8, &[(0.2, -0.45), (0.44, -0.2), (0.44, 0.2), (0.2, 0.45)]).forward(),
        tube(STEEL, 0.11, 1.2),
        tube(GLASS, 0.2, 0.08).at(0.0, 0.0, -0.55).row(3, [0.0, 0.0, -0.2]),
        lathe(RED, 8, &[(0.13, 1.2), (0.04, 1.4)]).forward(),
        axle(STEEL, 0.2, 0.92),
    ]);
    let solids = [
        footing(),
        lathe(TEAM_DARK, 8, &[(0.5, 0.4), (0.28, 0.95)]),
        post(METAL, 0.16, 1.3),
        head.at(0.0, 1.45, 0.0).on_bone(TOWER_HEAD),
    ];
    Part::new("LaserTower", solids).rigged("Tower")
}
