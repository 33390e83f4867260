//! How much light a pixel of some material sends back.

use erdwerk_ocm::Material;
use glam::{Vec2, Vec3, Vec3A};

/// Daylight comes from the upper right, and a little from the front.
const DAYLIGHT: Vec3 = Vec3::new(2.0 / 3.0, -2.0 / 3.0, 1.0 / 3.0);
/// Light is counted in steps. A surface that faces the viewer gets this many.
const FRONTAL_LEVEL: f32 = 128.0;
/// What a surface gets that faces the light.
const HIGHEST_LEVEL: usize = 192;

/// `LightEmit`, `LightSpot` and `LightAngle`.
#[derive(PartialEq)]
pub(super) struct Reflection {
    emit: Vec3A,
    exponents: Vec3A,
    peak: f32,
}

impl Reflection {
    pub(crate) fn of(material: &Material) -> Self {
        // OpenClonk takes these lists in the order blue, green, red.
        let bytes = |[blue, green, red]: [i32; 3]| {
            Vec3A::from([red, green, blue].map(|value| value.clamp(0, 255) as f32))
        };
        Self {
            emit: bytes(material.light_emit) / 255.0,
            exponents: bytes(material.light_spot) / 16.0,
            peak: material.light_angle.clamp(1, 255) as f32 / 255.0 * HIGHEST_LEVEL as f32,
        }
    }
}

pub(crate) struct Shading {
    emit: Vec3A,
    peak: f32,
    /// What each level of light is turned into.
    reflected: [Vec3A; HIGHEST_LEVEL + 1],
}

impl Shading {
    pub(super) fn new(&Reflection { emit, exponents, peak }: &Reflection) -> Self {
        let reflect =
            |level| exponents.map(|exponent| (level as f32 / FRONTAL_LEVEL).powf(exponent));
        Self { emit, peak, reflected: std::array::from_fn(reflect) }
    }

    /// The factor on a texel's colour.
    ///
    /// `slope` is the relief, from -1 to 1 in each direction. `light` is the strength of the
    /// light that falls here, and `daylight` the share of it that is ambient.
    pub(crate) fn factor(
        &self,
        slope: Vec2,
        texel_normal: Vec3,
        light: Vec3A,
        daylight: f32,
    ) -> Vec3A {
        let normal = if slope == Vec2::ZERO {
            texel_normal.lerp(Vec3::Z, 0.4)
        } else {
            // At an edge, the relief counts for more than the normal map.
            texel_normal.lerp(slope.extend(0.2).normalize(), 0.4 + 0.2 * slope.length())
        };
        let facing = normal.dot(DAYLIGHT) / normal.length().max(1e-3);
        let level = (1.0 + facing.max(0.0)) * (HIGHEST_LEVEL / 2) as f32;
        // Away from daylight, as under the game's lamps, light past the peak dims again.
        let level = level - 2.0 * (level - self.peak).max(0.0) * (1.0 - daylight);
        self.emit + light * self.reflected[((level + 0.5) as usize).min(HIGHEST_LEVEL)]
    }
}
