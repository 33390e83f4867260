//! The device, with short ways to make buffers, textures and bind groups.

use crate::RenderError;
use bytemuck::Pod;
use glam::Vec4;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

/// What egui can show, and pictures are read from. It holds sRGB values unconverted.
pub(crate) const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const SAMPLES: u32 = 4;
/// A table is wider only if it would be too high otherwise.
const TABLE_WIDTH: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub(crate) fn headless() -> Result<Self, RenderError> {
        let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
        // Without a window, OpenGL only adds its drivers' complaints. `WGPU_BACKEND=gl` picks it.
        options.backends = wgpu::Backends::PRIMARY;
        options.flags.remove(wgpu::InstanceFlags::VALIDATION | wgpu::InstanceFlags::DEBUG);
        options.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        let instance = wgpu::Instance::new(options.with_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .map_err(|_| RenderError::NoAdapter)?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(RenderError::device)?;
        Ok(Self { device, queue })
    }

    /// Runs `work`, and returns the device's complaints instead of letting wgpu panic on them.
    pub(crate) fn guarded<T>(&self, work: impl FnOnce() -> T) -> Result<T, RenderError> {
        self.catching(work).map_err(RenderError::device)
    }

    /// The same with the complaint as the device makes it.
    pub(crate) fn catching<T>(&self, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|f| self.device.push_error_scope(f));
        let result = work();
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        errors.into_iter().next().map_or(Ok(result), Err)
    }

    pub(crate) fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// How many items of `size` bytes a buffer holds at most.
    pub(crate) fn buffer_capacity(&self, size: usize) -> usize {
        // Counts are 32 bits wide, and so are sizes in some drivers.
        self.device.limits().max_buffer_size.min(u32::MAX.into()) as usize / size
    }

    /// How many entries a [`Gpu::table`] holds at most. They pass through a buffer in whole rows.
    pub(crate) fn table_capacity(&self) -> usize {
        let side = self.longest_side() as usize / TABLE_WIDTH * TABLE_WIDTH;
        (side * side).min(self.buffer_capacity(size_of::<Vec4>()) - side)
    }

    pub(crate) fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), RenderError> {
        let limit = self.longest_side();
        let fits = width.min(height) > 0 && width.max(height) <= limit;
        if fits { Ok(()) } else { Err(RenderError::Size { width, height, limit }) }
    }

    /// A buffer that holds `items`, and is never empty, so that it can always be bound.
    pub(crate) fn buffer<T: Pod>(&self, usage: BufferUsages, items: &[T]) -> wgpu::Buffer {
        let contents = if items.is_empty() { &[0; 4] } else { bytemuck::cast_slice(items) };
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: contents.len() as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }

    /// A texture to draw into. With one sample a pixel, shaders can read it too.
    pub(crate) fn attachment(
        &self,
        size: [u32; 2],
        format: TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let reads = match samples {
            1 if format == COLOUR_FORMAT => {
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
            }
            1 => TextureUsages::TEXTURE_BINDING,
            _ => TextureUsages::empty(),
        };
        let usage = TextureUsages::RENDER_ATTACHMENT | reads;
        let options =
            wgpu::TextureDescriptor { sample_count: samples, ..describe(size, format, usage) };
        self.device.create_texture(&options).create_view(&Default::default())
    }

    /// A colour texture for [`Gpu::write`] to fill.
    pub(crate) fn image(&self, size: [u32; 2], levels: u32) -> wgpu::Texture {
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_DST
            | TextureUsages::RENDER_ATTACHMENT;
        let options = describe(size, COLOUR_FORMAT, usage);
        self.device.create_texture(&wgpu::TextureDescriptor { mip_level_count: levels, ..options })
    }

    /// Copies one rectangle of `pixels`, which are as large as the whole texture.
    pub(crate) fn write(
        &self,
        texture: &wgpu::Texture,
        pixels: &[u8],
        [x, y]: [u32; 2],
        size: [u32; 2],
    ) {
        let row = 4 * texture.width();
        let place = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..texture.as_image_copy()
        };
        let offset = u64::from(y) * u64::from(row) + 4 * u64::from(x);
        let layout =
            wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(row), rows_per_image: None };
        self.queue.write_texture(place, pixels, layout, extent(size));
    }

    /// Numbers for a vertex shader to look up.
    pub(crate) fn table(&self, mut entries: Vec<Vec4>) -> wgpu::TextureView {
        let width = entries
            .len()
            .div_ceil(self.longest_side() as usize)
            .next_multiple_of(TABLE_WIDTH)
            .max(TABLE_WIDTH);
        let rows = entries.len().div_ceil(width).max(1);
        entries.resize(rows * width, Vec4::ZERO);
        let size = [width as u32, rows as u32];
        let options = describe(size, TextureFormat::Rgba32Float, TextureUsages::TEXTURE_BINDING);
        let bytes = bytemuck::cast_slice(&entries);
        let table =
            self.device.create_texture_with_data(&self.queue, &options, Default::default(), bytes);
        table.create_view(&Default::default())
    }

    /// Binds `resources` to the numbers from 0 up.
    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let options = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&options)
    }
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

fn describe(
    size: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
