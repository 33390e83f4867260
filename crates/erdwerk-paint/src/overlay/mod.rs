//! What moves in front of the terrain: loose pixels, flames and smoke.

mod atlas;
mod fire;
mod smoke;
mod sprite;

use erdwerk_landscape::{Landscape, LoosePixel};
use erdwerk_random::Rng;
use glam::{Vec2, vec2};

use crate::look::Looks;
use crate::terrain::Ambient;
pub(crate) use atlas::{Atlas, sheet_cells};
use smoke::Smoke;
pub use sprite::Sprite;

/// The longest streak behind a fast pixel.
const MAX_STREAK: f32 = 8.0;
/// Even clear water is seen as it falls.
const LEAST_OPACITY: u8 = 200;

#[derive(Default)]
pub(crate) struct Overlay {
    pub atlas: Atlas,
    pub smoke: Smoke,
    pub flames: Vec<[i32; 2]>,
    pub sprites: Vec<Sprite>,
}

impl Overlay {
    /// Replaces `sprites` by those of the landscape's present frame.
    pub(crate) fn arrange(
        &mut self,
        landscape: &Landscape,
        looks: &Looks,
        ambient: &Ambient,
        darkness: f32,
    ) {
        let (table, frame) = (landscape.table(), landscape.frame());
        self.sprites.clear();
        self.sprites.extend(landscape.loose().filter_map(|pixel| {
            let look = looks.get(table.default_index(pixel.material))?;
            let [x, y] = pixel.position.map(|along| along as usize);
            let light =
                if look.gives_light() { 1.0 } else { ambient.at(x, y).brightness(darkness) };
            let lit = |[red, green, blue, alpha]: [u8; 4]| {
                let [red, green, blue] = [red, green, blue].map(|c| (f32::from(c) * light) as u8);
                [red, green, blue, alpha.max(LEAST_OPACITY)]
            };
            Some(match self.atlas.sheet(pixel.material) {
                Some(sheet) => {
                    sheet.sprite(pixel.id, Vec2::from(pixel.position) + 0.5, lit([255; 4]))
                }
                None => {
                    let texel = look.tile(0, false).texel(pixel.id & 0xFFFF, pixel.id >> 16);
                    streak(&pixel, &self.atlas, lit(texel.colour))
                }
            })
        }));
        for &foot in &self.flames {
            fire::show(foot, frame, &self.atlas, &mut self.sprites);
        }
        self.smoke.show(frame, &self.atlas, &mut self.sprites);
    }
}

/// One pixel, drawn out along the way it came.
fn streak(pixel: &LoosePixel, atlas: &Atlas, tint: [u8; 4]) -> Sprite {
    let middle = Vec2::from(pixel.position).round() + 0.5;
    let velocity = Vec2::from(pixel.velocity).clamp_length_max(MAX_STREAK);
    let (along, across) = match velocity.abs() {
        speed if speed.max_element() <= 1.0 => (Vec2::Y, Vec2::X),
        speed if speed.y >= speed.x => (velocity, vec2(velocity.y.signum(), 0.0)),
        _ => (velocity, vec2(0.0, -velocity.x.signum())),
    };
    let head = middle + 0.5 * along / along.abs().max_element();
    Sprite::new(head - along - 0.5 * across, across, along, atlas.solid(), tint)
}

/// The random numbers of what is at a place, or began there in some frame.
fn rng_at([x, y]: [i32; 2], frame: u64) -> Rng {
    Rng::keyed(0, frame, u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned()))
}
