//! Everything that touches wgpu.

mod batches;
mod cache;
mod device;
mod frame;
mod landscape;
mod material;
mod meshes;
mod passes;
mod pipelines;
mod scenery;
mod target;
mod textures;

pub use landscape::{Backdrop, LiveLandscape};
pub use target::Target;

use crate::{Camera, RenderError, Stage};
use batches::{Batcher, Batches};
use cache::Uploads;
use device::{DEPTH_FORMAT, Gpu};
use erdwerk_model::Model;
use frame::{FrameUniform, SHADOW_SIDE};
use image::RgbaImage;
use meshes::{GpuMesh, MeshUpload};
use passes::Recorder;
use pipelines::Pipelines;
use std::fmt;
use std::sync::Arc;
use textures::Textures;

/// Draws [`Stage`]s.
///
/// It uploads a mesh or texture when it first meets it, and lets go when nobody else holds it.
pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    textures: Textures,
    meshes: Uploads<Model, Arc<GpuMesh>>,
    shadow_map: wgpu::TextureView,
    unused_shadow_map: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    draw_calls: usize,
}

impl Renderer {
    /// A renderer on a device of its own, which needs no window. Fails if there is no adapter.
    pub fn headless() -> Result<Self, RenderError> {
        let gpu = Gpu::headless()?;
        gpu.guarded(|| Self::new(&gpu.device, &gpu.queue))
    }

    /// A renderer on the caller's device, which needs no optional feature.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu { device: device.clone(), queue: queue.clone() };
        Self {
            pipelines: Pipelines::new(device),
            textures: Textures::new(&gpu),
            meshes: Uploads::new(),
            shadow_map: gpu.attachment([SHADOW_SIDE; 2], DEPTH_FORMAT, 1),
            unused_shadow_map: gpu.attachment([1, 1], DEPTH_FORMAT, 1),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            }),
            draw_calls: 0,
            gpu,
        }
    }

    /// Textures to draw a picture of `[width, height]` into. Fails if a side is 0, or too long
    /// for the device.
    pub fn target(&self, size: [u32; 2]) -> Result<Target, RenderError> {
        Target::new(&self.gpu, size)
    }

    /// Starts drawing `stage` into `target`, and does not wait for the device. The target and the
    /// landscape must be of this renderer's device. Fails if the device refuses the work.
    pub fn draw(
        &mut self,
        stage: &Stage,
        camera: &Camera,
        target: &Target,
    ) -> Result<(), RenderError> {
        self.meshes.drop_unused();
        self.textures.drop_unused();
        self.draw_calls = self.gpu.clone().guarded(|| {
            let batches = self.batch(stage, camera);
            Recorder::run(
                self,
                stage,
                batches,
                FrameUniform::new(stage, camera, target.size()),
                target,
            )
        })?;
        Ok(())
    }

    /// Waits for the picture in `target`, and copies it from the device. Fails if the device does.
    pub fn read(&self, target: &Target) -> Result<RgbaImage, RenderError> {
        target.read(&self.gpu)
    }

    /// Draws one picture and waits for it. Fails as [`Self::target`] and [`Self::draw`] do.
    pub fn picture(
        &mut self,
        stage: &Stage,
        camera: &Camera,
        size: [u32; 2],
    ) -> Result<RgbaImage, RenderError> {
        let target = self.target(size)?;
        self.draw(stage, camera, &target)?;
        self.read(&target)
    }

    /// How many draw calls the last picture took.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    fn batch<'a>(&mut self, stage: &'a Stage, camera: &Camera) -> Batches<'a> {
        let upload =
            |data: MeshUpload| Arc::new(data.upload(&self.gpu, &self.pipelines.layouts.morphs));
        let mut batcher = Batcher::default();
        for part in &stage.parts {
            let mesh =
                self.meshes.get(&part.model, || upload(MeshUpload::of_mesh(part.model.mesh())));
            batcher.add_part(part, &mesh);
        }
        if !stage.sprites.is_empty() {
            let mesh = upload(MeshUpload::of_sprites(&stage.sprites, camera.rotation()));
            batcher.add_sprites(stage.sprites.iter().map(|batch| &batch.material), &mesh);
        }
        batcher.finish(camera)
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("device", &self.gpu.device).finish_non_exhaustive()
    }
}
