//! The values that every shader of one picture shares: camera, sun and colours.

use crate::{Camera, Stage, Theme};
use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

/// The side of the shadow map, in texels.
pub(crate) const SHADOW_SIDE: u32 = 1536;
/// Half the side of the square that the shadow map covers, in camera distances. Tying it to the
/// camera keeps shadows equally soft on a bolt and on a battlefield.
const SHADOW_REACH: f32 = 1.1;

/// As `Frame` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct FrameUniform {
    view_projection: Mat4,
    shadow_projection: Mat4,
    eye: Vec4,
    focus: Vec4,
    right: Vec4,
    up: Vec4,
    sun: Vec4,
    sky_top: Vec4,
    sky_bottom: Vec4,
    grid_colour: Vec4,
    viewport: Vec2,
    backdrop_size: Vec2,
    ground_height: f32,
    grid_spacing: f32,
    shadow_step: f32,
    padding: f32,
}

impl FrameUniform {
    pub(crate) fn new(stage: &Stage, camera: &Camera, size: [u32; 2]) -> Self {
        let viewport = UVec2::from(size).as_vec2();
        let axis = |axis: Vec3| (camera.rotation() * axis).extend(0.0);
        let shadow_texel = 2.0 * SHADOW_REACH * camera.distance / SHADOW_SIDE as f32;
        let [sky_top, sky_bottom, grid_colour] = match stage.theme {
            Theme::Light => {
                [[0.85, 0.88, 0.92, 1.0], [0.95, 0.95, 0.95, 1.0], [0.2, 0.24, 0.3, 0.3]]
            }
            Theme::Dark => {
                [[0.13, 0.15, 0.19, 1.0], [0.24, 0.26, 0.30, 1.0], [0.8, 0.85, 0.9, 0.22]]
            }
        }
        .map(Vec4::from);
        Self {
            view_projection: camera.projection(viewport.x / viewport.y) * camera.view(),
            shadow_projection: shadow_projection(camera, shadow_texel),
            eye: if camera.orthographic { axis(Vec3::Z) } else { camera.eye().extend(1.0) },
            focus: camera.target.extend(camera.distance),
            right: axis(Vec3::X),
            up: axis(Vec3::Y),
            sun: camera.sun().extend(shadow_texel),
            sky_top,
            sky_bottom,
            grid_colour,
            viewport,
            backdrop_size: stage.landscape.as_ref().map_or(Vec2::ONE, |backdrop| backdrop.size),
            ground_height: stage.ground.map_or(0.0, |ground| ground.height),
            grid_spacing: 10f32.powf((camera.distance / 4.0).log10().floor()),
            shadow_step: 1.3 / SHADOW_SIDE as f32,
            padding: 0.0,
        }
    }

    /// The same frame, to draw the shadow map with.
    pub(crate) fn seen_from_sun(self) -> Self {
        Self { view_projection: self.shadow_projection, ..self }
    }
}

fn shadow_projection(camera: &Camera, texel: f32) -> Mat4 {
    let to_sun = view::look_to_mat4(Vec3::ZERO, -camera.sun(), Vec3::Y);
    // Moving by whole texels keeps shadow edges from crawling as the camera pans.
    let centre = (to_sun.transform_point3(camera.target) / texel).round() * texel;
    let (side, depth) = (SHADOW_REACH * camera.distance, 4.0 * camera.distance);
    let box_around = directx::orthographic(-side, side, -side, side, -depth, depth);
    box_around * Mat4::from_translation(-centre) * to_sun
}
