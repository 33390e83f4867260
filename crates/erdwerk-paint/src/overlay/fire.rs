//! Flames: flickering tongues in a halo.

use glam::{Vec2, Vec3, vec2};

use super::{Atlas, Sprite, rng_at};

/// Each tongue's offset from the foot, its width and its greatest height.
const TONGUES: [[f32; 3]; 3] = [[-3.5, 8.0, 15.0], [3.5, 8.0, 17.0], [0.0, 11.0, 25.0]];
const HALO_SIZE: f32 = 40.0;
const HALO_TINT: [u8; 4] = [255, 140, 40, 70];

pub(super) fn show(foot: [i32; 2], frame: u64, atlas: &Atlas, sprites: &mut Vec<Sprite>) {
    let base = vec2(foot[0] as f32 + 0.5, foot[1] as f32 + 3.0);
    let halo_corner = base - vec2(0.5, 0.7) * HALO_SIZE;
    sprites.push(Sprite::upright(halo_corner, Vec2::splat(HALO_SIZE), atlas.halo(), HALO_TINT));
    let mut rng = rng_at(foot, 0);
    let vigour = rng.between([0.55, 1.2]);
    for [offset, width, height] in TONGUES {
        // The remainder keeps the precision that a large frame number would lose.
        let time = (frame % 10_000) as f32 + 100.0 * rng.unit();
        let height =
            height * vigour * (0.8 + 0.12 * (time * 0.47).sin() + 0.08 * (time * 1.13).sin());
        let down = vec2(2.0 * (time * 0.31).sin(), height);
        let corner = base + vec2(offset - width / 2.0, 0.0) - down;
        sprites.push(Sprite::new(corner, Vec2::X * width, down, atlas.tongue(), [255; 4]));
    }
}

pub(super) fn halo(point: Vec2) -> [u8; 4] {
    [255, 255, 255, ((1.0 - point.length()).max(0.0).powi(2) * 255.0) as u8]
}

/// A drop with its tip up, white hot low in the middle and red at the rim.
pub(super) fn tongue(point: Vec2) -> [u8; 4] {
    let from_tip = (point.y + 1.0) / 2.0;
    let half_width = 2.5 * from_tip * (1.0 - from_tip).sqrt();
    let inside = (half_width - point.x.abs()).max(0.0);
    let heat = (inside * 1.3).min(1.0);
    let colour = Vec3::new(255.0, 70.0 + 180.0 * heat, 10.0 + 170.0 * heat.powi(3));
    colour.extend(inside * 1100.0).to_array().map(|channel| channel as u8)
}
