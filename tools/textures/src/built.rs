//! What builders make: masonry, planks and steel plates.

use glam::{IVec2, Vec2, vec2};

use crate::canvas::{Picture, Surface, ramp, rgb};
use crate::noise::{clouds, random, step, warp};

pub(crate) fn all() -> Vec<Picture> {
    vec![
        Picture::lit("brick", |at| masonry(300, at, &[0x96432f, 0xb35c3e, 0xc98258], 0xc2b096)),
        Picture::lit("wall", |at| masonry(310, at, &[0x3b3034, 0x4a3b3b, 0x584844], 0x272026)),
        Picture::lit("timber", timber),
        Picture::lit("steel", steel),
    ]
}

/// Where a point lies in rows of blocks, each row shifted by half a block.
struct Block {
    id: IVec2,
    /// The distances to the nearest upright and level joint, in landscape pixels.
    joints: Vec2,
}

impl Block {
    fn at(at: Vec2, count: [i32; 2]) -> Self {
        let count = IVec2::from(count);
        // Joints run through the middle of a landscape pixel, so that they stay crisp.
        let mut scaled = (at - 0.5 / 128.0) * count.as_vec2();
        scaled.x += 0.5 * scaled.y.floor().rem_euclid(2.0);
        let inside = scaled - scaled.floor();
        let joints = inside.min(1.0 - inside) * 128.0 / count.as_vec2();
        Self { id: scaled.floor().as_ivec2().rem_euclid(count), joints }
    }
}

fn masonry(seed: u32, at: Vec2, colours: &[u32], mortar: u32) -> Surface {
    let brick = Block::at(warp(seed, at, 20, 0.0015), [8, 16]);
    let (edge, wear) = (brick.joints.min_element(), clouds(seed + 1, at, [20, 20], 3));
    let face = Surface {
        colour: ramp(colours, random(seed, brick.id) + 0.25 * wear),
        height: 0.7 * step(0.3, 1.6, edge) + 0.2 * wear,
    };
    face.with(0.9 * step(0.7, 0.4, edge), rgb(mortar), 0.0)
}

fn timber(at: Vec2) -> Surface {
    let plank = Block::at(at, [2, 16]);
    let shift = vec2(random(320, plank.id), 0.0);
    let grain = clouds(321, warp(322, at + shift, 6, 0.006), [3, 56], 2);
    let edge = plank.joints.min_element();
    let wood = Surface {
        colour: ramp(&[0x7d5128, 0xa87640, 0xc99a5c], 0.3 + 0.4 * shift.x + 0.35 * grain),
        height: 0.4 * step(0.2, 1.2, edge),
    };
    wood.with(0.8 * step(0.65, 0.3, edge), rgb(0x4a2e19), 0.0)
}

fn steel(at: Vec2) -> Surface {
    let plate = Block::at(at, [4, 4]);
    let edge = plate.joints.min_element();
    let tone = 0.3 + 0.4 * random(330, plate.id) + 0.15 * clouds(331, at, [3, 40], 2);
    let rivet = step(1.6, 0.6, plate.joints.distance(Vec2::splat(4.0)));
    Surface {
        colour: ramp(&[0x5d6877, 0x7c8896, 0x9aa5b0], tone),
        height: 0.6 * step(0.2, 1.4, edge),
    }
    .with(0.8 * step(0.7, 0.3, edge), rgb(0x343b47), 0.0)
    .with(rivet, rgb(0xaab4bf), 0.8)
}
