//! Barrels and tools. Each points forward from the origin that it is aimed about.

use crate::palette::*;
use crate::part::Part;
use crate::solid::*;

pub(crate) fn all() -> Vec<Part> {
    vec![cannon(), machine_gun(), twin_barrels(), rifle(), launcher(), repair_arm()]
}

fn cannon() -> Part {
    let barrel = [(0.2, 0.0), (0.19, 0.6), (0.125, 0.7), (0.11, 2.3)];
    let solids = [
        block(STEEL, [0.7, 0.46, 0.5]),
        lathe(ARMOUR, 10, &barrel).forward(),
        tube(TEAM_DARK, 0.15, 0.35).at(0.0, 0.0, -1.3),
        block(STEEL, [0.36, 0.28, 0.42]).at(0.0, 0.0, -2.4),
        tube(SHADE, 0.09, 0.43).at(0.0, 0.0, -2.19),
    ];
    Part::new("Cannon", solids).rigged("Machine")
}

fn machine_gun() -> Part {
    let solids = [
        block(STEEL, [0.18, 0.2, 0.6]),
        tube(METAL, 0.06, 0.45).at(0.0, 0.0, -0.3),
        tube(RUBBER, 0.035, 0.35).at(0.0, 0.0, -0.75),
        block(OLIVE, [0.22, 0.22, 0.2]).at(0.19, -0.05, 0.0),
        block(TEAM, [0.3, 0.42, 0.05]).yaw(-15.0).at(0.22, 0.02, -0.28).on_both_sides(),
        post(RUBBER, 0.025, 0.18).at(0.09, -0.1, 0.33).on_both_sides(),
    ];
    Part::new("MachineGun", solids)
}

fn twin_barrels() -> Part {
    let barrel = group([
        block(STEEL, [0.26, 0.34, 1.0]),
        tube(METAL, 0.07, 1.1).at(0.0, 0.0, -0.5),
        lathe(RUBBER, 6, &[(0.08, 0.0), (0.12, 0.25)]).forward().at(0.0, 0.0, -1.55),
        axle(OLIVE, 0.22, 0.18).at(0.2, 0.0, 0.15),
    ]);
    let solids = [axle(METAL, 0.1, 1.2), barrel.at(0.62, 0.0, 0.0).on_both_sides()];
    Part::new("TwinBarrels", solids).rigged("Machine")
}

fn rifle() -> Part {
    let solids = [
        block(RUBBER, [0.09, 0.14, 0.5]).at(0.0, 0.0, -0.1),
        tube(METAL, 0.025, 0.35).at(0.0, 0.02, -0.35),
        plate(STEEL, [0.06, 0.16, 0.08]).pitch(15.0).at(0.0, -0.12, -0.18),
        tube(GLASS, 0.03, 0.18).at(0.0, 0.1, -0.05),
    ];
    Part::new("Rifle", solids)
}

fn launcher() -> Part {
    let solids = [
        lathe(OLIVE, 8, &[(0.16, -0.5), (0.12, -0.36), (0.12, 0.5)]).forward(),
        tube(STEEL, 0.15, 0.14).at(0.0, 0.0, -0.44),
        tube(HAZARD, 0.13, 0.06).at(0.0, 0.0, -0.25),
        lathe(RED, 8, &[(0.1, 0.56), (0.08, 0.68), (0.0, 0.8)]).forward(),
        block(STEEL, [0.1, 0.16, 0.24]).at(0.0, -0.15, 0.0),
    ];
    Part::new("Launcher", solids)
}

fn repair_arm() -> Part {
    let solids = [
        axle(STEEL, 0.24, 0.56),
        block(HAZARD, [0.28, 0.28, 1.4]).at(0.0, 0.0, -0.65).pitch(42.0),
        axle(STEEL, 0.19, 0.42).at(0.0, 0.9, -1.0),
        block(HAZARD, [0.22, 0.22, 1.25]).at(0.0, 0.0, -0.6).pitch(-8.0).at(0.0, 0.9, -1.0),
        tube(METAL, 0.05, 1.0).pitch(30.0).at(0.0, 0.3, -0.65),
        tube(STEEL, 0.16, 0.25).at(0.0, 0.73, -2.1),
        lathe(GLASS, 8, &[(0.11, 0.0), (0.03, 0.25)]).forward().at(0.0, 0.73, -2.35),
    ];
    Part::new("RepairArm", solids)
}
