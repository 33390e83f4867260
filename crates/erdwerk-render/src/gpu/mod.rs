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

pub use landscape::{LandscapeLayer, LiveLandscape};
pub use target::Target;

use crate::{Camera, Part, RenderError, Stage};
use batches::{Batcher, Batches};
use cache::Uploads;
use device::{DEPTH_FORMAT, Gpu};
use erdwerk_model::{Model, PolygonMode};
use erdwerk_picture::RgbaImage;
use frame::{FrameUniform, SHADOW_SIDE};
use meshes::{GpuMesh, MeshUpload, check_size};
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
    meshes: Uploads<Model, Result<Arc<GpuMesh>, RenderError>>,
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
    /// landscape must be of this renderer's device. Fails if a mesh is too large for
    /// the device, or if that refuses the work.
    pub fn draw(
        &mut self,
        stage: &Stage,
        camera: &Camera,
        target: &Target,
    ) -> Result<(), RenderError> {
        self.meshes.drop_unused();
        self.textures.drop_unused();
        let meshes =
            stage.parts.iter().map(|part| self.upload(part)).collect::<Result<Vec<_>, _>>()?;
        self.draw_calls = self.gpu.clone().guarded(|| {
            let batches = self.batch(stage, &meshes, camera);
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

    /// The mesh of `part` on the device. A failure is remembered too, since trying takes long.
    fn upload(&mut self, part: &Part) -> Result<Arc<GpuMesh>, RenderError> {
        let (gpu, model) = (&self.gpu, &part.model);
        let mesh = self.meshes.get(model, || {
            check_size(gpu, model, false)?;
            let upload = || {
                Arc::new(
                    MeshUpload::of_mesh(model.mesh()).upload(gpu, &self.pipelines.layouts.morphs),
                )
            };
            gpu.catching(upload).map_err(|error| match error {
                wgpu::Error::OutOfMemory { .. } => RenderError::NoRoom(model.path().into()),
                other => RenderError::device(other),
            })
        })?;
        let mut passes = part.materials.iter().flatten().flat_map(|material| &material.data.passes);
        if passes.any(|pass| pass.polygon_mode == PolygonMode::Wireframe) {
            check_size(gpu, model, true)?;
            gpu.guarded(|| mesh.add_edges(gpu, model.mesh()))?;
        }
        Ok(mesh)
    }

    /// `meshes` has one for each part.
    fn batch<'a>(&self, stage: &'a Stage, meshes: &[Arc<GpuMesh>], camera: &Camera) -> Batches<'a> {
        let mut batcher = Batcher::default();
        for (part, mesh) in stage.parts.iter().zip(meshes) {
            batcher.add_part(part, mesh);
        }
        if !stage.sprites.is_empty() {
            let sprites = MeshUpload::of_sprites(&stage.sprites, camera.rotation());
            let mesh = Arc::new(sprites.upload(&self.gpu, &self.pipelines.layouts.morphs));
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
