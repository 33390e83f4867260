//! Textures and samplers on the device.

use super::cache::Uploads;
use super::device::{COLOUR_FORMAT, Gpu};
use erdwerk_model::{Address, TextureData, TextureUnit};
use erdwerk_picture::{RgbaImage, generate, shrink};
use glam::Vec3;
use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{AddressMode, FilterMode};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    address: [AddressMode; 2],
    filtered: bool,
}

impl Sampling {
    pub(crate) const WRAPPED: Self = Self { address: [AddressMode::Repeat; 2], filtered: true };
    pub(crate) const CLAMPED: Self =
        Self { address: [AddressMode::ClampToEdge; 2], filtered: true };
    pub(crate) const PANORAMA: Self =
        Self { address: [AddressMode::Repeat, AddressMode::ClampToEdge], filtered: true };

    pub(crate) fn of(unit: &TextureUnit) -> Self {
        let address = unit.address.map(|address| match address {
            Address::Wrap => AddressMode::Repeat,
            Address::Mirror => AddressMode::MirrorRepeat,
            // The shader paints the border, since devices offer only three border colours.
            Address::Clamp | Address::Border => AddressMode::ClampToEdge,
        });
        Self { address, filtered: unit.filtered }
    }
}

pub(crate) struct Textures {
    gpu: Gpu,
    uploads: Uploads<TextureData, wgpu::TextureView>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
    white: wgpu::TextureView,
    downscaler: TextureBlitter,
}

impl Textures {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let white = gpu.image([1, 1], 1);
        gpu.write(&white, &[255; 4], [0, 0], [1, 1]);
        let downscaler = TextureBlitterBuilder::new(&gpu.device, COLOUR_FORMAT);
        Self {
            gpu: gpu.clone(),
            uploads: Uploads::new(),
            samplers: HashMap::new(),
            white: white.create_view(&Default::default()),
            downscaler: downscaler.sample_type(FilterMode::Linear).build(),
        }
    }

    /// White for `None`. A cube map becomes a panorama, so that shaders need one kind of texture.
    pub(crate) fn view(&mut self, texture: Option<&Arc<TextureData>>) -> wgpu::TextureView {
        let uploaded = texture.map(|texture| {
            let upload = || upload(&self.gpu, &self.downscaler, texture);
            self.uploads.get(texture, || upload().unwrap_or_else(|| self.white.clone()))
        });
        uploaded.unwrap_or_else(|| self.white.clone())
    }

    pub(crate) fn sampler(&mut self, sampling: Sampling) -> wgpu::Sampler {
        let filter = if sampling.filtered { FilterMode::Linear } else { FilterMode::Nearest };
        let options = wgpu::SamplerDescriptor {
            address_mode_u: sampling.address[0],
            address_mode_v: sampling.address[1],
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        let create = || self.gpu.device.create_sampler(&options);
        self.samplers.entry(sampling).or_insert_with(create).clone()
    }

    pub(crate) fn drop_unused(&mut self) {
        self.uploads.drop_unused();
    }
}

fn upload(
    gpu: &Gpu,
    downscaler: &TextureBlitter,
    texture: &TextureData,
) -> Option<wgpu::TextureView> {
    let (width, height, limit) = (texture.width(), texture.height(), gpu.longest_side());
    let converted = if texture.is_cube() {
        Some(unfold(texture))
    } else if width.max(height) > limit {
        let picture = RgbaImage::from_raw(width, height, texture.texels().to_vec())?;
        Some(shrink(&picture, [width.min(limit), height.min(limit)]))
    } else {
        None
    };
    let (size, pixels) = match &converted {
        Some(picture) => ([picture.width(), picture.height()], picture.as_raw().as_slice()),
        None => ([width, height], texture.texels()),
    };
    // A panorama's coordinates jump at its seam, which would pick the smallest level there.
    let levels = if texture.is_cube() { 1 } else { size[0].max(size[1]).ilog2() + 1 };
    let image = gpu.image(size, levels);
    gpu.write(&image, pixels, [0, 0], size);

    let level = |base_mip_level| {
        let mip_level_count = Some(1);
        image.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count,
            ..Default::default()
        })
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    for smaller in 1..levels {
        downscaler.copy(&gpu.device, &mut encoder, &level(smaller - 1), &level(smaller));
    }
    gpu.queue.submit([encoder.finish()]);
    Some(image.create_view(&Default::default()))
}

/// Lays a cube map out by longitude and latitude, as `panorama_uv` in the shader reads it.
fn unfold(cube: &TextureData) -> RgbaImage {
    let (faces, height) = (Vec::from_iter(cube.faces()), (2 * cube.height()).clamp(32, 256));
    generate([2 * height, height], &|u, v| {
        let (longitude, (ring, up)) = ((u - 0.5) * TAU, (v * PI).sin_cos());
        // Cube maps are left-handed.
        let way = Vec3::new(ring * longitude.sin(), up, -ring * longitude.cos());
        let axis = way.abs().max_position();
        let Vec3 { x, y, z } = way / way[axis].abs();
        let (u, v) = [(-z * x, -y), (x, z * y), (x * z, -y)][axis];
        let face = faces[2 * axis + usize::from(way[axis] < 0.0)];
        let texel = |at: f32, side: u32| (((at + 1.0) / 2.0 * side as f32) as u32).min(side - 1);
        face.as_chunks().0
            [(texel(v, cube.height()) * cube.width() + texel(u, cube.width())) as usize]
    })
}
