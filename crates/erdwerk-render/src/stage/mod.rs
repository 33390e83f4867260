//! What is drawn, as plain data.

mod part;
mod pick;
mod sprites;

pub use part::{BoneLine, Part, Tag};
pub use pick::Hit;
pub(crate) use sprites::{Facing, Sprite, Sprites};

use crate::LandscapeLayer;
use erdwerk_model::Bounds;
use glam::{Vec3, Vec4};

/// Everything in one picture. Fill a new one for each picture.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stage {
    /// The meshes.
    pub parts: Vec<Part>,
    /// Overlays.
    pub lines: Vec<Line>,
    /// What the parts stand on.
    pub ground: Option<Ground>,
    /// A landscape in the plane z = 0, behind everything else.
    pub landscape: Option<LandscapeLayer>,
    /// The colours of background and grid.
    pub theme: Theme,
    /// Seconds, for textures that scroll, turn or flip.
    pub time: f32,
    pub(crate) sprites: Vec<Sprites>,
}

impl Stage {
    /// The box around all parts as posed, or around the particles if there are no parts.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.parts.is_empty() {
            return Bounds::of(self.sprite_points());
        }
        Bounds::of(self.parts.iter().flat_map(Part::points))
    }

    pub(crate) fn sprite_points(&self) -> impl Iterator<Item = Vec3> {
        self.sprites.iter().flat_map(|batch| &batch.sprites).flat_map(Sprite::extremes)
    }
}

/// The colours of background and grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Pale grey.
    #[default]
    Light,
    /// Slate, on which fire and sparks show best.
    Dark,
}

/// A level plane without end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub(crate) height: f32,
    pub(crate) style: GroundStyle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroundStyle {
    Shadow,
    Grid,
    Terrain,
}

impl Ground {
    /// A clear floor that shows only shadows.
    pub fn shadow(height: f32) -> Self {
        Self { height, style: GroundStyle::Shadow }
    }

    /// A clear floor with shadows, the X and Z axes, and lines at powers of ten.
    pub fn grid(height: f32) -> Self {
        Self { height, style: GroundStyle::Grid }
    }

    /// Sand and grass at height 0.
    pub fn terrain() -> Self {
        Self { height: 0.0, style: GroundStyle::Terrain }
    }
}

/// A straight line whose width is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub(crate) ends: [Vec3; 2],
    pub(crate) colour: Vec4,
    pub(crate) width: f32,
    pub(crate) on_top: bool,
}

impl Line {
    /// A thin line that parts in front of it hide.
    pub fn new(start: Vec3, end: Vec3, colour: Vec4) -> Self {
        Self { ends: [start, end], colour, width: 1.5, on_top: false }
    }

    /// Sets the width in pixels.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Shows the line through everything.
    pub fn on_top(self) -> Self {
        Self { on_top: true, ..self }
    }
}
