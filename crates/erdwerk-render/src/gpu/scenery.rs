//! The kinds of thing in `scenery.wgsl`, and their instances.

use crate::Line;
use crate::stage::GroundStyle;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scenery {
    Sky,
    Backdrop,
    LooseSprites,
    Terrain,
    ShadowFloor,
    GridFloor,
    Lines,
    LinesOnTop,
    Outline,
}

impl Scenery {
    pub(crate) fn ground(style: GroundStyle) -> Self {
        match style {
            GroundStyle::Shadow => Self::ShadowFloor,
            GroundStyle::Grid => Self::GridFloor,
            GroundStyle::Terrain => Self::Terrain,
        }
    }

    pub(crate) fn entry_points(self) -> (&'static str, &'static str) {
        match self {
            Self::Sky => ("cover_screen", "sky"),
            Self::Backdrop => ("raise_backdrop", "backdrop"),
            Self::LooseSprites => ("place_speck", "speck"),
            Self::Terrain => ("lay_ground", "terrain"),
            Self::ShadowFloor => ("lay_ground", "shadow_floor"),
            Self::GridFloor => ("lay_ground", "grid_floor"),
            Self::Lines | Self::LinesOnTop => ("widen_line", "stroke"),
            Self::Outline => ("cover_screen", "outline"),
        }
    }

    pub(crate) fn is_opaque(self) -> bool {
        matches!(self, Self::Sky | Self::Backdrop | Self::Terrain)
    }

    pub(crate) fn can_be_hidden(self) -> bool {
        matches!(self, Self::Terrain | Self::ShadowFloor | Self::GridFloor | Self::Lines)
    }

    pub(crate) fn instance_layout(self) -> Option<wgpu::VertexBufferLayout<'static>> {
        const STROKE: &[wgpu::VertexAttribute] =
            &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
        const LOOSE_SPRITE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x2, 2 => Float32x4, 3 => Unorm8x4,
        ];
        let (size, attributes) = match self {
            Self::Lines | Self::LinesOnTop => (size_of::<Stroke>(), STROKE),
            Self::LooseSprites => (size_of::<LooseSprite>(), LOOSE_SPRITE),
            _ => return None,
        };
        let step_mode = wgpu::VertexStepMode::Instance;
        Some(wgpu::VertexBufferLayout { array_stride: size as u64, step_mode, attributes })
    }
}

/// The instance that `widen_line` takes.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Stroke([Vec4; 3]);

impl From<&Line> for Stroke {
    fn from(line: &Line) -> Self {
        Self([line.ends[0].extend(line.width), line.ends[1].extend(0.0), line.colour])
    }
}

/// The instance that `place_speck` takes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct LooseSprite {
    /// Top left, top right and bottom left, in metres.
    pub corners: [Vec2; 3],
    pub cutout: [f32; 4],
    pub tint: [u8; 4],
}
