//! Shaders, their layouts, and the pipelines made from them when first needed.

use super::batches::Instance;
use super::device::{COLOUR_FORMAT, DEPTH_FORMAT, SAMPLES};
use super::material::{Features, TEXTURE_SLOTS};
use super::meshes::{MeshLayout, Vertex};
use super::scenery::Scenery;

use erdwerk_model::{BlendFactor, BlendOp, Compare, Cull, Pass};
use std::collections::HashMap;
use wgpu::{
    BindGroupLayout, BindingType, ColorWrites, CompareFunction, RenderPipeline, ShaderStages,
    TextureSampleType,
};

const MESH_SHADER: &str = concat!(
    include_str!("../../shaders/frame.wgsl"),
    include_str!("../../shaders/posing.wgsl"),
    include_str!("../../shaders/combiner.wgsl"),
    include_str!("../../shaders/lighting.wgsl"),
    include_str!("../../shaders/material.wgsl"),
);
const SCENERY_SHADER: &str =
    concat!(include_str!("../../shaders/frame.wgsl"), include_str!("../../shaders/scenery.wgsl"));

/// What a mesh is drawn into.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Picture,
    #[default]
    Shadow,
    Silhouette,
}

/// Everything that sets one mesh pipeline apart from another.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct MeshKey {
    purpose: Purpose,
    shape: MeshLayout,
    /// `None` if only depth is drawn.
    features: Option<Features>,
    blend: Option<wgpu::BlendState>,
    front_face: wgpu::FrontFace,
    cull: Option<wgpu::Face>,
    /// `None` for the usual one.
    depth_compare: Option<CompareFunction>,
    keeps_depth: bool,
    keeps_colour: bool,
    depth_bias: i32,
    alpha_to_coverage: bool,
}

impl MeshKey {
    pub(crate) fn new(
        purpose: Purpose,
        shape: MeshLayout,
        pass: &Pass,
        mirrored: bool,
        fading: bool,
    ) -> Self {
        let plain = Self {
            purpose,
            shape,
            front_face: if mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull: match pass.cull {
                Cull::None => None,
                Cull::Back => Some(wgpu::Face::Back),
                Cull::Front => Some(wgpu::Face::Front),
            },
            ..Self::default()
        };
        let is_opaque = pass.blend == Pass::OPAQUE;
        match purpose {
            Purpose::Silhouette => Self { features: Some(Features::default()), ..plain },
            Purpose::Shadow => {
                let has_holes = !is_opaque || pass.alpha_rejection.is_some();
                Self { features: has_holes.then(|| Features::of(pass)), ..plain }
            }
            Purpose::Picture => Self {
                features: Some(Features::of(pass)),
                blend: match is_opaque {
                    true => fading.then(|| blend_state(Pass::ALPHA_BLEND, BlendOp::Add)),
                    false => Some(blend_state(pass.blend, pass.blend_op)),
                },
                depth_compare: Some(comparison(if pass.depth_check {
                    pass.depth_compare
                } else {
                    Compare::Always
                })),
                keeps_depth: !pass.depth_write,
                keeps_colour: !pass.colour_write,
                depth_bias: (-4.0 * pass.depth_bias) as i32,
                alpha_to_coverage: pass.alpha_to_coverage && is_opaque,
                ..plain
            },
        }
    }

    fn depth(&self) -> Option<wgpu::DepthStencilState> {
        let mut state = depth_state(!self.keeps_depth, true);
        state.depth_compare = self.depth_compare.or(state.depth_compare);
        if self.shape.topology == wgpu::PrimitiveTopology::TriangleList {
            state.bias.constant = self.depth_bias;
            state.bias.slope_scale = if self.purpose == Purpose::Shadow { 1.5 } else { 0.0 };
        }
        (self.purpose != Purpose::Silhouette).then_some(state)
    }
}

pub(crate) struct Layouts {
    pub frame: BindGroupLayout,
    pub material: BindGroupLayout,
    pub morphs: BindGroupLayout,
    pub picture: BindGroupLayout,
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Self {
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let table = texture(TextureSampleType::Float { filterable: false });
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let image = [
            texture(TextureSampleType::Float { filterable: true }),
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let layout = |types: &[BindingType]| {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            let entries: Vec<_> = (0..)
                .zip(types)
                .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                    binding,
                    visibility,
                    ty,
                    count: None,
                })
                .collect();
            let options = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
            device.create_bind_group_layout(&options)
        };
        Self {
            frame: layout(&[uniform, texture(TextureSampleType::Depth), comparison, table]),
            material: layout(&[vec![uniform], image.repeat(TEXTURE_SLOTS)].concat()),
            morphs: layout(&[table]),
            picture: layout(&image),
        }
    }
}

/// A shader with the layout of its bindings.
struct Program {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl Program {
    fn new(
        device: &wgpu::Device,
        name: &str,
        source: &str,
        groups: &[Option<&BindGroupLayout>],
    ) -> Self {
        let (label, source) = (Some(name), wgpu::ShaderSource::Wgsl(source.into()));
        let layout =
            wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: groups, immediate_size: 0 };
        Self {
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            layout: device.create_pipeline_layout(&layout),
        }
    }

    fn compile(&self, device: &wgpu::Device, pipeline: PipelineOptions) -> RenderPipeline {
        let options = wgpu::PipelineCompilationOptions {
            constants: pipeline.constants,
            ..Default::default()
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: pipeline.fragment,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(pipeline.vertex),
                compilation_options: options.clone(),
                buffers: pipeline.buffers,
            },
            fragment: pipeline.fragment.map(|entry| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(entry),
                compilation_options: options,
                targets: pipeline.targets,
            }),
            primitive: pipeline.primitive,
            depth_stencil: pipeline.depth,
            multisample: pipeline.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}

struct PipelineOptions<'a> {
    vertex: &'a str,
    fragment: Option<&'a str>,
    constants: &'a [(&'a str, f64)],
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    primitive: wgpu::PrimitiveState,
    depth: Option<wgpu::DepthStencilState>,
    multisample: wgpu::MultisampleState,
    targets: &'a [Option<wgpu::ColorTargetState>],
}

pub(crate) struct Pipelines {
    pub layouts: Layouts,
    device: wgpu::Device,
    mesh_program: Program,
    scenery_program: Program,
    for_meshes: HashMap<MeshKey, RenderPipeline>,
    for_scenery: HashMap<Scenery, RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let layouts = Layouts::new(device);
        let mesh_groups = [&layouts.frame, &layouts.material, &layouts.morphs].map(Some);
        let scenery_groups = [&layouts.frame, &layouts.picture].map(Some);
        Self {
            mesh_program: Program::new(device, "meshes", MESH_SHADER, &mesh_groups),
            scenery_program: Program::new(device, "scenery", SCENERY_SHADER, &scenery_groups),
            layouts,
            device: device.clone(),
            for_meshes: HashMap::new(),
            for_scenery: HashMap::new(),
        }
    }

    pub(crate) fn mesh(&mut self, key: MeshKey) -> RenderPipeline {
        let compile = || compile_mesh(&self.device, &self.mesh_program, key);
        self.for_meshes.entry(key).or_insert_with(compile).clone()
    }

    pub(crate) fn scenery(&mut self, kind: Scenery) -> RenderPipeline {
        let compile = || compile_scenery(&self.device, &self.scenery_program, kind);
        self.for_scenery.entry(kind).or_insert_with(compile).clone()
    }
}

fn compile_mesh(device: &wgpu::Device, program: &Program, key: MeshKey) -> RenderPipeline {
    let mut constants =
        vec![("SKINNED", key.shape.skinned.into()), ("MORPHED", key.shape.morphed.into())];
    if key.shape.is_outline
        && let Some(hidden) = key.cull
    {
        constants.push(("SHOWN_SIDE", if hidden == wgpu::Face::Back { 1.0 } else { -1.0 }));
    }
    constants.extend(key.features.iter().flat_map(Features::constants));
    // Meshes never write alpha, so the picture stays opaque.
    let channels = if key.keeps_colour { ColorWrites::empty() } else { ColorWrites::COLOR };
    let (fragment, count, targets): (_, _, &[_]) = match key.purpose {
        Purpose::Picture => ("shade", SAMPLES, &[colour_target(key.blend, channels)]),
        Purpose::Shadow => ("cut_shadow", 1, &[]),
        Purpose::Silhouette => ("silhouette", 1, &[colour_target(None, ColorWrites::ALL)]),
    };
    let pipeline = PipelineOptions {
        vertex: "place_vertex",
        fragment: key.features.map(|_| fragment),
        constants: &constants,
        buffers: &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)],
        primitive: wgpu::PrimitiveState {
            topology: key.shape.topology,
            front_face: key.front_face,
            cull_mode: key.cull,
            ..Default::default()
        },
        depth: key.depth(),
        multisample: wgpu::MultisampleState {
            count,
            mask: !0,
            alpha_to_coverage_enabled: key.alpha_to_coverage,
        },
        targets,
    };
    program.compile(device, pipeline)
}

fn compile_scenery(device: &wgpu::Device, program: &Program, kind: Scenery) -> RenderPipeline {
    let (vertex, fragment) = kind.entry_points();
    let blend = (!kind.is_opaque()).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let pipeline = PipelineOptions {
        vertex,
        fragment: Some(fragment),
        constants: &[],
        buffers: &[kind.instance_layout()],
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth: Some(depth_state(kind == Scenery::Terrain, kind.can_be_hidden())),
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        targets: &[colour_target(blend, ColorWrites::ALL)],
    };
    program.compile(device, pipeline)
}

fn colour_target(
    blend: Option<wgpu::BlendState>,
    write_mask: ColorWrites,
) -> Option<wgpu::ColorTargetState> {
    Some(wgpu::ColorTargetState { format: COLOUR_FORMAT, blend, write_mask })
}

fn depth_state(writes: bool, tests: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(if tests {
            CompareFunction::LessEqual
        } else {
            CompareFunction::Always
        }),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn comparison(compare: Compare) -> CompareFunction {
    match compare {
        Compare::Never => CompareFunction::Never,
        Compare::Less => CompareFunction::Less,
        Compare::LessEqual => CompareFunction::LessEqual,
        Compare::Equal => CompareFunction::Equal,
        Compare::NotEqual => CompareFunction::NotEqual,
        Compare::GreaterEqual => CompareFunction::GreaterEqual,
        Compare::Greater => CompareFunction::Greater,
        Compare::Always => CompareFunction::Always,
    }
}

fn blend_state(factors: (BlendFactor, BlendFactor), op: BlendOp) -> wgpu::BlendState {
    let whole = (BlendFactor::One, BlendFactor::One);
    let (operation, (source, destination)) = match op {
        BlendOp::Add => (wgpu::BlendOperation::Add, factors),
        BlendOp::Subtract => (wgpu::BlendOperation::Subtract, factors),
        BlendOp::ReverseSubtract => (wgpu::BlendOperation::ReverseSubtract, factors),
        BlendOp::Min => (wgpu::BlendOperation::Min, whole),
        BlendOp::Max => (wgpu::BlendOperation::Max, whole),
    };
    let [src_factor, dst_factor] = [source, destination].map(|factor| match factor {
        BlendFactor::One => wgpu::BlendFactor::One,
        BlendFactor::Zero => wgpu::BlendFactor::Zero,
        BlendFactor::DestColour => wgpu::BlendFactor::Dst,
        BlendFactor::SourceColour => wgpu::BlendFactor::Src,
        BlendFactor::OneMinusDestColour => wgpu::BlendFactor::OneMinusDst,
        BlendFactor::OneMinusSourceColour => wgpu::BlendFactor::OneMinusSrc,
        BlendFactor::DestAlpha => wgpu::BlendFactor::DstAlpha,
        BlendFactor::SourceAlpha => wgpu::BlendFactor::SrcAlpha,
        BlendFactor::OneMinusDestAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
        BlendFactor::OneMinusSourceAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
    });
    let color = wgpu::BlendComponent { src_factor, dst_factor, operation };
    wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wgpu::naga::front::wgsl;
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    fn validate(source: &str) -> wgpu::naga::Module {
        let module =
            wgsl::parse_str(source).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(&module).unwrap_or_else(|e| panic!("{}", e.emit_to_string(source)));
        module
    }

    #[test]
    fn the_mesh_shader_is_valid_and_has_every_constant_that_is_set() {
        let module = validate(MESH_SHADER);
        for (name, _) in Features::default().constants() {
            assert!(
                module.overrides.iter().any(|(_, it)| it.name.as_deref() == Some(name)),
                "{name}"
            );
        }
    }

    #[test]
    fn the_scenery_shader_is_valid() {
        assert!(validate(SCENERY_SHADER).entry_points.iter().any(|entry| entry.name == "sky"));
    }

    #[test]
    fn no_shader_file_is_left_out() {
        for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
            let path = file.unwrap().path();
            let source = std::fs::read_to_string(&path).unwrap();
            assert!(MESH_SHADER.contains(&source) || SCENERY_SHADER.contains(&source), "{path:?}");
        }
    }
}
