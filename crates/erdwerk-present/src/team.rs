//! The colours that tell teams apart.

use glam::Vec3;

/// A team's colour: blue, red, green, yellow, violet, orange, teal and pink, then again.
pub fn team_colour(team: i32) -> Vec3 {
    const COLOURS: [[f32; 3]; 8] = [
        [0.22, 0.48, 0.95],
        [0.92, 0.22, 0.18],
        [0.26, 0.74, 0.28],
        [0.98, 0.80, 0.16],
        [0.62, 0.36, 0.90],
        [0.98, 0.52, 0.14],
        [0.14, 0.76, 0.76],
        [0.96, 0.46, 0.70],
    ];
    COLOURS[team.rem_euclid(COLOURS.len() as i32) as usize].into()
}
