//! Billboards: particles, tracers and beams.

use crate::LoadedMaterial;
use erdwerk_model::Billboard;
use glam::{Quat, Vec2, Vec3, Vec4};

/// Billboards that share a material.
#[derive(Clone, Debug)]
pub(crate) struct Sprites {
    pub material: LoadedMaterial,
    pub facing: Facing,
    pub sprites: Vec<Sprite>,
}

/// How sprites are turned and cut from their texture.
#[derive(Clone, Debug)]
pub(crate) struct Facing {
    pub billboard: Billboard,
    pub common_direction: Vec3,
    pub common_up: Vec3,
    /// The point of the quad that sits at the sprite's position; 0 is its centre.
    pub origin: Vec2,
    /// Whether a sprite's rotation turns the quad, rather than the picture in it.
    pub turns_quad: bool,
    /// Columns and rows of pictures in the texture.
    pub sheet: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    pub position: Vec3,
    pub direction: Vec3,
    pub size: Vec2,
    /// Radians.
    pub rotation: f32,
    pub colour: Vec4,
    /// Its picture in the sheet.
    pub frame: u32,
}

impl Sprite {
    /// Points that enclose most of it from any side.
    pub(crate) fn extremes(&self) -> [Vec3; 6] {
        let reach = self.size.max_element() / 2.0;
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z]
            .map(|axis| self.position + axis * reach)
    }
}

impl Facing {
    pub(crate) fn new(billboard: Billboard) -> Self {
        Self {
            billboard,
            common_direction: Vec3::Z,
            common_up: Vec3::Y,
            origin: Vec2::ZERO,
            turns_quad: false,
            sheet: [1, 1],
        }
    }

    /// A sprite's corners, counter-clockwise, with their texture coordinates.
    pub(crate) fn corners(&self, sprite: &Sprite, camera: Quat) -> [(Vec3, Vec2); 4] {
        let (right, up) = self.axes(sprite, camera);
        let turn = Vec2::from_angle(sprite.rotation);
        let [columns, rows] = self.sheet.map(|count| count.max(1));
        let cell =
            Vec2::new((sprite.frame % columns) as f32, (sprite.frame / columns % rows) as f32);
        // A square texture may as well turn with its quad, which never crops or repeats it.
        let turns_quad = self.turns_quad || sprite.size.x == sprite.size.y;
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| {
            let corner = Vec2::from(corner);
            let offset = (corner - self.origin) * sprite.size;
            let in_picture = Vec2::new(corner.x, -corner.y);
            let (offset, in_picture) = if turns_quad {
                (turn.rotate(offset), in_picture)
            } else {
                (offset, turn.rotate(in_picture))
            };
            let uv = (cell + in_picture + 0.5) / Vec2::new(columns as f32, rows as f32);
            (sprite.position + right * offset.x + up * offset.y, uv)
        })
    }

    fn axes(&self, sprite: &Sprite, camera: Quat) -> (Vec3, Vec3) {
        let own = sprite.direction.normalize_or(Vec3::Y);
        let along =
            |up: Vec3| ((camera * Vec3::NEG_Z).cross(up).normalize_or(camera * Vec3::X), up);
        let across = |normal: Vec3| {
            let right = self.common_up.cross(normal).normalize_or(Vec3::X);
            (right, normal.cross(right))
        };
        match self.billboard {
            Billboard::Point => (camera * Vec3::X, camera * Vec3::Y),
            Billboard::OrientedCommon => along(self.common_direction),
            Billboard::OrientedSelf => along(own),
            Billboard::PerpendicularCommon => across(self.common_direction),
            Billboard::PerpendicularSelf => across(own),
        }
    }
}
