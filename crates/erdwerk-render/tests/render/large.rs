//! A mesh is drawn up to the device's own limits, and past them is refused by its name.

use crate::studio::{Studio, stage_of};
use erdwerk_model::{MeshData, MorphOffset, MorphTarget, Submesh, Vertices};
use erdwerk_ogre::write;
use erdwerk_render::{Camera, Part, RenderError, Renderer};
use glam::{Vec2, Vec3};
use std::path::Path;

/// On a device whose textures have a side of at most 2048.
fn small_renderer(max_buffer_size: u64) -> (Renderer, wgpu::Device) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let required_limits =
        wgpu::Limits { max_buffer_size, max_texture_dimension_2d: 2048, ..adapter.limits() };
    let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    (Renderer::new(&device, &queue), device)
}

/// A triangle on the left at the end of so many `vertices`. Each of the `targets` moves all of them
/// to the right.
fn triangle(vertices: u32, targets: usize) -> Part {
    let mut positions = vec![Vec3::ZERO; vertices as usize - 3];
    positions.extend([
        Vec3::new(-2.0, -1.0, 0.0),
        Vec3::new(0.0, -1.0, 0.0),
        Vec3::new(-1.0, 1.0, 0.0),
    ]);
    let offsets = (0..vertices).map(|vertex| MorphOffset {
        vertex,
        position: 2.0 * Vec3::X,
        normal: Vec3::ZERO,
    });
    let target = |number| MorphTarget {
        name: format!("{number}"),
        geometry: 0,
        offsets: offsets.clone().collect(),
    };
    let submesh = Submesh::of_triangles("Dark", 0, (vertices - 3..vertices).collect());
    let mesh = MeshData::new(vec![Vertices { positions, ..Vertices::default() }], vec![submesh])
        .with_morphs((0..targets).map(target).collect(), Vec::new());
    let studio = Studio::new()
        .with("Big.mesh", write::mesh(&mesh, None))
        .with_material("Dark", "diffuse 0 0 0; ambient 0 0 0");
    studio.cast().assets().part(Path::new("studio/Big.mesh")).unwrap()
}

fn is_dark_on_the_right(renderer: &mut Renderer, part: Part) -> Result<bool, RenderError> {
    let picture =
        renderer.picture(&stage_of([part]), &Camera::side_on(Vec2::ZERO, 4.0), [16; 2])?;
    Ok(picture[(12, 9)][0] < 50)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn morph_offsets_may_fill_more_than_a_narrow_table() {
    // Two entries each, in 2048 rows of 1024.
    let mut part = triangle(11_000, 100);
    let (mut renderer, _) = small_renderer(1 << 28);
    assert!(!is_dark_on_the_right(&mut renderer, part.clone()).unwrap());
    part.pose.morph_weights[99] = 1.0;
    assert!(is_dark_on_the_right(&mut renderer, part).unwrap());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_past_the_devices_limits_is_refused_by_name_and_the_renderer_goes_on() {
    let (mut renderer, device) = small_renderer(1 << 20);
    for (part, cause) in
        [(triangle(20_000, 0), "20000 vertices"), (triangle(1000, 40), "40000 morph offsets")]
    {
        let message = is_dark_on_the_right(&mut renderer, part).unwrap_err().to_string();
        assert!(message.contains("Big.mesh") && message.contains(cause), "{message}");
    }
    assert!(is_dark_on_the_right(&mut renderer, triangle(11_000, 2)).is_ok());
    device.destroy();
    assert!(matches!(
        is_dark_on_the_right(&mut renderer, triangle(3, 0)),
        Err(RenderError::Device(_))
    ));
}
