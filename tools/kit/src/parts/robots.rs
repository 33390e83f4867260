//! Robot frames on one skeleton, and the heads and packs that go on their bones.

use crate::palette::*;
use crate::part::Part;
use crate::rigs::{ARMS, CHEST, LEGS, PELVIS, SHINS};
use crate::solid::*;

pub(crate) fn all() -> Vec<Part> {
    vec![frame("LightFrame", 1.0), frame("HeavyFrame", 1.3), visor_head(), helmet_head(), pack()]
}

/// The same limb on both sides, each on its own bone.
fn limbs(bones: [u16; 2], right: Solid) -> Solid {
    group([right.clone().mirrored().on_bone(bones[0]), right.on_bone(bones[1])])
}

fn frame(name: &'static str, bulk: f32) -> Part {
    let depth = 0.3 * bulk;
    let pelvis = group([
        block(STEEL, [0.36 * bulk, 0.2, 0.26 * bulk]).at(0.0, 0.9, 0.0),
        plate(HAZARD, [0.1, 0.08, 0.04]).at(0.0, 0.92, -0.13 * bulk),
    ]);
    let chest = group([
        post(RUBBER, 0.12 * bulk, 0.2).at(0.0, 0.96, 0.0),
        block(TEAM, [0.4 * bulk, 0.42, depth]).tapered(1.35).at(0.0, 1.32, 0.0),
        block(ARMOUR, [0.28 * bulk, 0.18, 0.08]).pitch(-7.0).at(0.0, 1.38, -depth * 0.62),
        plate(LAMP, [0.07, 0.05, 0.03]).at(0.06, 1.39, -depth * 0.62 - 0.04),
        post(METAL, 0.06, 0.1).at(0.0, 1.5, 0.0),
    ]);
    let shoulder = 0.18 + 0.19 * bulk;
    let forearm = group([
        block(ARMOUR, [0.13 * bulk, 0.13 * bulk, 0.3]).at(0.0, 0.0, -0.17),
        block(STEEL, [0.11, 0.12, 0.12]).at(0.0, 0.0, -0.37),
    ]);
    let arm = group([
        block(TEAM_DARK, [0.2 * bulk, 0.18 * bulk, 0.24 * bulk])
            .tapered(0.8)
            .roll(-14.0)
            .at(0.0, 1.45, 0.0),
        post(METAL, 0.05 * bulk, 0.28).at(0.0, 1.13, 0.0),
        axle(STEEL, 0.075, 0.14 * bulk).at(0.0, 1.13, 0.0),
        forearm.yaw(32.0).at(0.0, 1.13, 0.0),
    ]);
    let hip = 0.15 * bulk;
    let thigh = block(ARMOUR, [0.15 * bulk, 0.34, 0.17 * bulk]).tapered(1.2).at(hip, 0.69, 0.0);
    let shin = group([
        axle(STEEL, 0.085, 0.16 * bulk).at(0.0, 0.48, 0.0),
        block(TEAM, [0.2 * bulk, 0.34, 0.22 * bulk]).tapered(0.75).at(0.0, 0.27, 0.0),
        hull(
            STEEL,
            0.21 * bulk,
            &[(-0.27, 0.0), (-0.27, 0.06), (-0.1, 0.14), (0.14, 0.14), (0.14, 0.0)],
        ),
    ]);
    let solids = [
        pelvis.on_bone(PELVIS),
        chest.on_bone(CHEST),
        limbs(ARMS, arm.at(shoulder, 0.0, 0.0)),
        limbs(LEGS, thigh),
        limbs(SHINS, shin.at(hip, 0.0, 0.0)),
    ];
    Part::new(name, solids).rigged("Robot")
}

fn visor_head() -> Part {
    let solids = [
        block(ARMOUR, [0.3, 0.27, 0.3]).at(0.0, 0.16, 0.0),
        block(GLASS, [0.25, 0.09, 0.08]).at(0.0, 0.18, -0.14),
        block(TEAM, [0.1, 0.07, 0.3]).at(0.0, 0.3, 0.0),
        axle(STEEL, 0.06, 0.36).at(0.0, 0.16, 0.02),
        post(METAL, 0.01, 0.28).at(0.17, 0.18, 0.02),
    ];
    Part::new("VisorHead", solids)
}

fn helmet_head() -> Part {
    let solids = [
        block(STEEL, [0.28, 0.2, 0.28]).at(0.0, 0.1, 0.0),
        lathe(TEAM, 8, &[(0.24, 0.16), (0.21, 0.2), (0.19, 0.29), (0.1, 0.35)]),
        plate(HAZARD, [0.07, 0.045, 0.04]).at(0.06, 0.125, -0.135).on_both_sides(),
        block(ARMOUR, [0.22, 0.08, 0.1]).at(0.0, 0.04, -0.12),
    ];
    Part::new("HelmetHead", solids)
}

fn pack() -> Part {
    let bottle = lathe(METAL, 8, &[(0.04, -0.2), (0.07, -0.16), (0.07, 0.16), (0.03, 0.22)]);
    Part::new(
        "Pack",
        [block(OLIVE, [0.34, 0.36, 0.16]), bottle.at(0.09, 0.0, 0.12).on_both_sides()],
    )
}
