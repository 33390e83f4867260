//! Records the passes of one picture: shadows, silhouettes, then the picture itself.

use super::batches::{Batch, Batches};
use super::cache::address;
use super::frame::FrameUniform;
use super::pipelines::{MeshKey, Purpose};
use super::scenery::{Scenery, Stroke};
use super::textures::Sampling;
use super::{Renderer, Target, material};
use crate::Stage;
use crate::stage::GroundStyle;
use bytemuck::Pod;
use erdwerk_model::PolygonMode;
use std::collections::HashMap;
use wgpu::{BindGroup, BindingResource, BufferUsages, RenderPass, StoreOp, TextureView};

pub(crate) struct Recorder<'a> {
    renderer: &'a mut Renderer,
    stage: &'a Stage,
    instances: wgpu::Buffer,
    poses: TextureView,
    /// By a material's address and the number of its pass.
    materials: HashMap<(usize, usize), BindGroup>,
    draw_calls: usize,
}

impl<'a> Recorder<'a> {
    /// Draws the picture, and returns how many draw calls that took.
    pub(crate) fn run(
        renderer: &'a mut Renderer,
        stage: &'a Stage,
        mut batches: Batches,
        frame: FrameUniform,
        target: &Target,
    ) -> usize {
        let gpu = renderer.gpu.clone();
        let mut recorder = Self {
            renderer,
            stage,
            instances: gpu.buffer(BufferUsages::VERTEX, &batches.instances),
            poses: gpu.table(std::mem::take(&mut batches.poses)),
            materials: HashMap::new(),
            draw_calls: 0,
        };
        let shadow_map = recorder.renderer.shadow_map.clone();
        let from_camera = recorder.bind_frame(frame, &shadow_map);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        if !batches.instances.is_empty() || stage.ground.is_some() {
            // A pass cannot read the texture that it draws into.
            let stand_in = recorder.renderer.unused_shadow_map.clone();
            let from_sun = recorder.bind_frame(frame.seen_from_sun(), &stand_in);
            let mut pass =
                begin(&mut encoder, &from_sun, None, Some((&shadow_map, StoreOp::Store)));
            recorder.meshes(&mut pass, &batches.shadows, Purpose::Shadow);
        }
        if !batches.silhouettes.is_empty() {
            let mut pass =
                begin(&mut encoder, &from_camera, Some((&target.silhouettes, None)), None);
            recorder.meshes(&mut pass, &batches.silhouettes, Purpose::Silhouette);
        }
        let colour = Some((&target.samples, Some(target.view())));
        let mut pass =
            begin(&mut encoder, &from_camera, colour, Some((&target.depth, StoreOp::Discard)));
        recorder.picture(&mut pass, &batches, target);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        recorder.draw_calls
    }

    fn picture(&mut self, pass: &mut RenderPass, batches: &Batches, target: &Target) {
        let stage = self.stage;
        self.quads(pass, Scenery::Sky, None, 1);
        if let Some(backdrop) = &stage.landscape {
            self.quads(pass, Scenery::Backdrop, Some(&backdrop.terrain), 1);
            self.instanced(
                pass,
                Scenery::LooseSprites,
                backdrop.atlas.as_ref(),
                &backdrop.loose_sprites,
            );
        }
        self.meshes(pass, &batches.opaque, Purpose::Picture);
        // A clear floor writes no depth, so it may as well lie under the transparent parts.
        if let Some(ground) = stage.ground
            && (ground.style != GroundStyle::Shadow || !batches.shadows.is_empty())
        {
            self.quads(pass, Scenery::ground(ground.style), None, 1);
        }
        self.meshes(pass, &batches.transparent, Purpose::Picture);

        let strokes = |on_top| -> Vec<Stroke> {
            stage.lines.iter().filter(|line| line.on_top == on_top).map(Stroke::from).collect()
        };
        self.instanced(pass, Scenery::Lines, None, &strokes(false));
        if !batches.silhouettes.is_empty() {
            self.quads(pass, Scenery::Outline, Some(&target.silhouettes), 1);
        }
        self.instanced(pass, Scenery::LinesOnTop, None, &strokes(true));
    }

    fn meshes(&mut self, pass: &mut RenderPass, batches: &[Batch], purpose: Purpose) {
        let Renderer { gpu, pipelines, textures, .. } = &mut *self.renderer;
        let pass_count = if purpose == Purpose::Picture { usize::MAX } else { 1 };
        for Batch { key, instances } in batches {
            let piece = key.piece();
            pass.set_vertex_buffer(0, key.mesh.vertices.slice(..));
            pass.set_vertex_buffer(1, self.instances.slice(..));
            pass.set_bind_group(2, &key.mesh.morph_offsets, &[]);
            for (number, material_pass) in
                key.material.data.passes.iter().enumerate().take(pass_count)
            {
                let mode = if purpose == Purpose::Silhouette {
                    PolygonMode::Solid
                } else {
                    material_pass.polygon_mode
                };
                let (indices, range, shape) = key.mesh.outlined(piece, mode);
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                let pipeline =
                    MeshKey::new(purpose, shape, material_pass, key.mirrored, key.fading);
                pass.set_pipeline(&pipelines.mesh(pipeline));
                let material = self.materials.entry((address(&key.material.data), number));
                let material = material.or_insert_with(|| {
                    material::bind(
                        gpu,
                        &pipelines.layouts.material,
                        textures,
                        material_pass,
                        self.stage.time,
                    )
                });
                pass.set_bind_group(1, &*material, &[]);
                pass.draw_indexed(range, 0, instances.clone());
                self.draw_calls += 1;
            }
        }
    }

    fn instanced<T: Pod>(
        &mut self,
        pass: &mut RenderPass,
        kind: Scenery,
        picture: Option<&TextureView>,
        instances: &[T],
    ) {
        if !instances.is_empty() {
            let buffer = self.renderer.gpu.buffer(BufferUsages::VERTEX, instances);
            pass.set_vertex_buffer(0, buffer.slice(..));
            self.quads(pass, kind, picture, instances.len() as u32);
        }
    }

    fn quads(
        &mut self,
        pass: &mut RenderPass,
        kind: Scenery,
        picture: Option<&TextureView>,
        count: u32,
    ) {
        let Renderer { gpu, pipelines, textures, .. } = &mut *self.renderer;
        let (white, sampler) = (textures.view(None), textures.sampler(Sampling::CLAMPED));
        let resources = [
            BindingResource::TextureView(picture.unwrap_or(&white)),
            BindingResource::Sampler(&sampler),
        ];
        pass.set_pipeline(&pipelines.scenery(kind));
        pass.set_bind_group(1, &gpu.bind(&pipelines.layouts.picture, resources), &[]);
        pass.draw(0..4, 0..count);
        self.draw_calls += 1;
    }

    fn bind_frame(&self, frame: FrameUniform, shadow_map: &TextureView) -> BindGroup {
        let Renderer { gpu, pipelines, shadow_sampler, .. } = &*self.renderer;
        let uniform = gpu.buffer(BufferUsages::UNIFORM, &[frame]);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(shadow_map),
            BindingResource::Sampler(shadow_sampler),
            BindingResource::TextureView(&self.poses),
        ];
        gpu.bind(&pipelines.layouts.frame, resources)
    }
}

/// Starts a pass on cleared attachments. `colour` may name a texture to resolve into.
fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    frame: &BindGroup,
    colour: Option<(&TextureView, Option<&TextureView>)>,
    depth: Option<(&TextureView, StoreOp)>,
) -> RenderPass<'a> {
    let colour = colour.map(|(view, resolve_target)| {
        let ops = wgpu::Operations::default();
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
    });
    let depth = depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
        stencil_ops: None,
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth,
        ..Default::default()
    });
    pass.set_bind_group(0, frame, &[]);
    pass
}
