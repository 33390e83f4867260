//! Puffs of smoke. Where one is follows from its age alone, so rewinding needs no care.

use erdwerk_landscape::{Event, Landscape};
use glam::{Vec2, vec2};

use super::{Atlas, Sprite, rng_at};

const LIFE_FRAMES: u64 = 64;
/// How far a puff rises in its life, at most.
const RISE: i32 = 56;
/// Further puffs are not shown.
const MAX_PUFFS: usize = 1000;
/// Smoke this few pixels and frames from a puff adds none: a hiss makes hundreds of events.
const NEAR_PIXELS: f32 = 12.0;
const NEAR_FRAMES: u64 = 6;

struct Puff {
    born: u64,
    origin: Vec2,
    /// How far it travels in its life.
    way: Vec2,
    width: f32,
    grey: u8,
}

#[derive(Default)]
pub(crate) struct Smoke {
    /// The oldest first.
    puffs: Vec<Puff>,
}

impl Smoke {
    pub(crate) fn notice(&mut self, landscape: &Landscape, events: &[Event]) {
        let frame = landscape.frame();
        self.puffs.retain(|puff| puff.age(frame).is_some());
        for event in events {
            if let &Event::Smoke { x, y, size } = event
                && self.has_room(vec2(x as f32, y as f32), frame)
            {
                self.puffs.push(Puff::new(landscape, x, y, size));
            }
        }
    }

    fn has_room(&self, at: Vec2, frame: u64) -> bool {
        let mut young = self.puffs.iter().rev().take_while(|puff| frame - puff.born < NEAR_FRAMES);
        self.puffs.len() < MAX_PUFFS && young.all(|puff| puff.origin.distance(at) > NEAR_PIXELS)
    }

    pub(super) fn show(&self, frame: u64, atlas: &Atlas, sprites: &mut Vec<Sprite>) {
        sprites.extend(self.puffs.iter().filter_map(|puff| {
            let age = puff.age(frame)?;
            let size = Vec2::splat(puff.width * (1.0 + 1.6 * age.sqrt()));
            let middle = puff.origin + puff.way * age * (1.5 - 0.5 * age);
            let tint = [puff.grey, puff.grey, puff.grey, (170.0 * (1.0 - age)) as u8];
            Some(Sprite::upright(middle - size / 2.0, size, atlas.puff(), tint))
        }));
    }
}

impl Puff {
    fn new(landscape: &Landscape, x: i32, y: i32, size: i32) -> Self {
        let mut rng = rng_at([x, y], landscape.frame());
        // It starts in or beside whatever smokes, so the first pixels are no ceiling.
        let ceiling = (6..RISE).find(|up| landscape.is_solid(x, y.saturating_sub(*up)));
        let rise = ceiling.unwrap_or(RISE) as f32 * rng.between([0.6, 1.0]);
        let drift = landscape.wind_at(x, y) as f32 * 0.6 + rng.between([-10.0, 10.0]);
        Self {
            born: landscape.frame(),
            origin: vec2(x as f32, y as f32),
            way: vec2(drift, -rise),
            width: (5.0 + size.clamp(0, 50) as f32) * rng.between([0.8, 1.2]),
            grey: 205 + rng.below(45) as u8,
        }
    }

    /// From 0 to 1, while it lives.
    fn age(&self, frame: u64) -> Option<f32> {
        let frames = frame.checked_sub(self.born).filter(|&frames| frames < LIFE_FRAMES)?;
        Some(frames as f32 / LIFE_FRAMES as f32)
    }
}

/// A soft, lumpy ball that is lighter on top.
pub(super) fn puff(point: Vec2) -> [u8; 4] {
    let angle = point.to_angle();
    let rim = 0.86 + 0.07 * (3.0 * angle + 1.0).sin() + 0.06 * (5.0 * angle).sin();
    let grey = (232.0 - 23.0 * point.y) as u8;
    [grey, grey, grey, ((rim - point.length()) * 560.0) as u8]
}
