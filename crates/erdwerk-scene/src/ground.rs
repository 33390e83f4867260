//! The landscape as the ground that units stand on.

use std::ops::RangeInclusive;

use erdwerk_landscape::{Circle, Landscape};
use erdwerk_play::{FlatGround, Ground, Medium};
use glam::{DVec2, DVec3};

/// Converts between a landscape's pixels and the metres of the units on it.
///
/// Pixels count from the top left corner, downwards; metres from the bottom left one, upwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pixels_per_metre: f64,
    height: f64,
}

impl Scale {
    /// In pixels a metre.
    pub(crate) const DEFAULT: f64 = 10.0;
    pub(crate) const RANGE: RangeInclusive<f64> = 0.001..=10_000.0;

    pub(crate) fn new(landscape: &Landscape, pixels_per_metre: f64) -> Self {
        Self { pixels_per_metre, height: landscape.height().into() }
    }

    /// How many pixels make a metre.
    pub fn pixels_per_metre(self) -> f64 {
        self.pixels_per_metre
    }

    /// The pixel that holds a point. A point on the top of a pixel is in the one above.
    pub fn pixel(self, point: DVec3) -> [i32; 2] {
        // Rounding must not sink a unit into the pixel that it stands on.
        let cell = (point.truncate() * self.pixels_per_metre + 1e-6).floor();
        [cell.x, self.height - 1.0 - cell.y].map(|place| place.clamp(-1e9, 1e9) as i32)
    }

    /// The centre of a pixel, in the plane z = 0.
    pub fn point(self, [x, y]: [i32; 2]) -> DVec3 {
        let centre = DVec2::new(f64::from(x) + 0.5, self.height - f64::from(y) - 0.5);
        (centre / self.pixels_per_metre).extend(0.0)
    }
}

/// Calls `act` with the landscape as ground, or with flat ground if there is none.
pub(crate) fn on_ground<T>(
    landscape: Option<&mut Landscape>,
    pixels_per_metre: f64,
    act: impl FnOnce(&mut dyn Ground) -> T,
) -> T {
    match landscape {
        Some(landscape) => {
            act(&mut Terrain { scale: Scale::new(landscape, pixels_per_metre), landscape })
        }
        None => act(&mut FlatGround),
    }
}

struct Terrain<'a> {
    landscape: &'a mut Landscape,
    scale: Scale,
}

impl Ground for Terrain<'_> {
    fn cell_size(&self) -> Option<f64> {
        Some(self.scale.pixels_per_metre.recip())
    }

    /// Not the pixels' own acceleration, so that a gun reaches as far as on flat ground.
    fn gravity(&self) -> f64 {
        FlatGround.gravity() * f64::from(self.landscape.rules().gravity) / 100.0
    }

    fn cast(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let hit = self.landscape.ray(self.scale.pixel(from), self.scale.pixel(to))?;
        let (way, centre) = (to - from, self.scale.point([hit.x, hit.y]));
        let half = 0.5 / self.scale.pixels_per_metre;
        // The way enters the pixel where it has passed the near side on both axes.
        let entries = (0..2)
            .filter(|&axis| way[axis] != 0.0)
            .map(|axis| (centre[axis] - half.copysign(way[axis]) - from[axis]) / way[axis]);
        let entry = from + way * entries.fold(0.0, f64::max).min(1.0);
        let within = entry.truncate().clamp(centre.truncate() - half, centre.truncate() + half);
        Some(within.extend(entry.z))
    }

    fn medium(&self, at: DVec3) -> Medium {
        let [x, y] = self.scale.pixel(at);
        let mut medium = Medium::default();
        medium.solid = self.landscape.is_solid(x, y);
        if let Some(id) = self.landscape.material_at(x, y) {
            let material = &self.landscape.table()[id];
            let share = |percent: i32| f64::from(percent.clamp(0, 100)) / 100.0;
            medium.liquid = material.is_liquid();
            medium.incendiary = material.incendiary;
            medium.extinguisher = material.extinguisher;
            medium.inflammable = material.inflammable;
            medium.friction = share(self.landscape.friction_at(x, y));
            medium.corrosive = share(material.corrosive);
        }
        medium
    }

    fn blast(&mut self, at: DVec3, radius: f64) {
        let [x, y] = self.scale.pixel(at);
        let radius = (radius * self.scale.pixels_per_metre).round() as i32;
        if radius > 0 {
            self.landscape.blast(Circle::new(x, y, radius));
        }
    }

    fn burn(&mut self, at: DVec3) -> bool {
        let [x, y] = self.scale.pixel(at);
        self.medium(at).inflammable && self.landscape.extract(x, y).is_some()
    }

    fn extent(&self) -> Option<(DVec3, DVec3)> {
        let size = DVec3::new(self.landscape.width().into(), self.scale.height, 0.0);
        Some((DVec3::ZERO, size / self.scale.pixels_per_metre))
    }
}
