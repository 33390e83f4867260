//! The textures that a picture is drawn into.

use super::device::{COLOUR_FORMAT, DEPTH_FORMAT, Gpu, SAMPLES};
use crate::RenderError;
use erdwerk_picture::RgbaImage;

/// Where a [`Renderer`](crate::Renderer) draws. Keep it for as long as the size stays the same.
#[derive(Debug)]
pub struct Target {
    picture: wgpu::TextureView,
    pub(crate) samples: wgpu::TextureView,
    pub(crate) depth: wgpu::TextureView,
    /// The shapes of highlighted parts.
    pub(crate) silhouettes: wgpu::TextureView,
}

impl Target {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, RenderError> {
        gpu.check_size(size)?;
        gpu.guarded(|| Self {
            picture: gpu.attachment(size, COLOUR_FORMAT, 1),
            samples: gpu.attachment(size, COLOUR_FORMAT, SAMPLES),
            depth: gpu.attachment(size, DEPTH_FORMAT, SAMPLES),
            silhouettes: gpu.attachment(size, COLOUR_FORMAT, 1),
        })
    }

    /// The finished picture: opaque sRGB values in an `Rgba8Unorm` texture, as egui wants them.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.picture
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        let texture = self.picture.texture();
        [texture.width(), texture.height()]
    }

    /// Width over height.
    pub fn aspect(&self) -> f32 {
        let [width, height] = self.size();
        width as f32 / height as f32
    }

    pub(crate) fn read(&self, gpu: &Gpu) -> Result<RgbaImage, RenderError> {
        let [width, height] = self.size();
        let row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (sender, mapped) = std::sync::mpsc::channel();
        let buffer = gpu.guarded(|| {
            let buffer = self.copy_out(gpu, row);
            // A closed channel means that the caller has already given up with an error.
            buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
            buffer
        })?;
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(RenderError::device)?;
        mapped.recv().map_err(RenderError::device)?.map_err(RenderError::device)?;

        let padded = buffer.get_mapped_range(..).map_err(RenderError::device)?;
        let mut picture = RgbaImage::new(width, height);
        for (to, from) in picture.chunks_mut(4 * width as usize).zip(padded.chunks(row as usize)) {
            to.copy_from_slice(&from[..to.len()]);
        }
        Ok(picture)
    }

    fn copy_out(&self, gpu: &Gpu, bytes_per_row: u32) -> wgpu::Buffer {
        let texture = self.picture.texture();
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(bytes_per_row) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes_per_row),
            ..Default::default()
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue.submit([encoder.finish()]);
        buffer
    }
}
