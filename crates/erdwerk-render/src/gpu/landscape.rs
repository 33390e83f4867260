//! The pixel landscape as a texture that is written only where it changed.

use super::Renderer;
use super::device::Gpu;
use super::scenery::LooseSprite;
use crate::RenderError;
use erdwerk_landscape::Landscape;
use erdwerk_paint::Painter;
use erdwerk_picture::RgbaImage;
use glam::{UVec2, Vec2};
use std::sync::Arc;

/// A landscape for [`Stage::landscape`](crate::Stage::landscape).
///
/// Its bottom left corner is the origin, and it lies in the plane z = 0.
#[derive(Clone, Debug)]
pub struct LandscapeLayer {
    pub(crate) terrain: wgpu::TextureView,
    pub(crate) atlas: Option<wgpu::TextureView>,
    pub(crate) loose_sprites: Vec<LooseSprite>,
    /// In metres.
    pub(crate) size: Vec2,
}

/// Mirrors a running landscape on the device. Give it a [`Painter`] that nothing else updates.
#[derive(Debug)]
pub struct LiveLandscape {
    gpu: Gpu,
    terrain: Option<wgpu::Texture>,
    atlas: Option<(Arc<RgbaImage>, wgpu::TextureView)>,
    pixels_written: u64,
}

impl LiveLandscape {
    /// An empty mirror on the renderer's device.
    pub fn new(renderer: &Renderer) -> Self {
        Self { gpu: renderer.gpu.clone(), terrain: None, atlas: None, pixels_written: 0 }
    }

    /// Repaints and uploads the tiles that changed. Returns the landscape with its loose pixels,
    /// smoke and flames. Fails if it is larger than the device's largest texture.
    pub fn update(
        &mut self,
        painter: &mut Painter,
        landscape: &Landscape,
        pixels_per_metre: f32,
    ) -> Result<LandscapeLayer, RenderError> {
        let changed = painter.update(landscape).iter();
        let changed: Vec<_> = changed.map(|it| ([it.x, it.y], [it.width, it.height])).collect();
        let mut backdrop = self.write(painter.terrain(), &changed, pixels_per_metre)?;

        let to_metres =
            |[x, y]: [f32; 2]| Vec2::new(x, -y) / pixels_per_metre + Vec2::Y * backdrop.size;
        let loose_sprites = painter.overlay(landscape).iter().map(|sprite| LooseSprite {
            corners: [0, 1, 3].map(|corner| to_metres(sprite.corners[corner])),
            cutout: sprite.uv,
            tint: sprite.tint,
        });
        backdrop.loose_sprites = loose_sprites.collect();
        backdrop.atlas = Some(self.atlas(painter.atlas())?);
        Ok(backdrop)
    }

    /// How many of the landscape's pixels the last update uploaded.
    pub fn pixels_written(&self) -> u64 {
        self.pixels_written
    }

    /// Uploads a landscape that is already painted, whole.
    pub(crate) fn replace(
        &mut self,
        picture: &RgbaImage,
        pixels_per_metre: f32,
    ) -> Result<LandscapeLayer, RenderError> {
        self.write(picture, &[([0, 0], picture.dimensions().into())], pixels_per_metre)
    }

    /// `changed` has the corner and size of each rectangle that differs from the last picture.
    fn write(
        &mut self,
        picture: &RgbaImage,
        changed: &[([u32; 2], [u32; 2])],
        pixels_per_metre: f32,
    ) -> Result<LandscapeLayer, RenderError> {
        let size = picture.dimensions().into();
        self.gpu.check_size(size)?;
        let whole = [([0, 0], size)];
        let (terrain, changed) = match self.terrain.take() {
            Some(old) if [old.width(), old.height()] == size => (old, changed),
            _ => (self.gpu.guarded(|| self.gpu.image(size, 1))?, whole.as_slice()),
        };
        self.pixels_written = 0;
        for &(corner, size) in changed {
            self.gpu.write(&terrain, picture, corner, size);
            self.pixels_written += u64::from(size[0]) * u64::from(size[1]);
        }
        Ok(LandscapeLayer {
            terrain: self.terrain.insert(terrain).create_view(&Default::default()),
            atlas: None,
            loose_sprites: Vec::new(),
            size: UVec2::from(size).as_vec2() / pixels_per_metre,
        })
    }

    fn atlas(&mut self, picture: &Arc<RgbaImage>) -> Result<wgpu::TextureView, RenderError> {
        if let Some((_, view)) = self.atlas.as_ref().filter(|(old, _)| Arc::ptr_eq(old, picture)) {
            return Ok(view.clone());
        }
        let size = picture.dimensions().into();
        let view = self.gpu.guarded(|| {
            let texture = self.gpu.image(size, 1);
            self.gpu.write(&texture, picture, [0, 0], size);
            texture.create_view(&Default::default())
        })?;
        self.atlas = Some((picture.clone(), view.clone()));
        Ok(view)
    }
}
