//! The `triangle` example on wgpu, from the same compiled shaders.

use spirv_reflect::wgpu::{
    VertexLayouts, WgpuSet, create_bind_group_layouts, create_pipeline_layout, immediate_size,
    shader_module,
};
use spirv_reflect::{bytemuck, include_shader, init};
use spirv_reflect_examples::{Result, webgpu};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

include_shader!(mod tri = ["shaders/triangle.vert.spv", "shaders/triangle.frag.spv"]);

use tri::bindings::FOG;
use tri::entry_points::{FRAGMENT, VERTEX};
use tri::push_constants::PLACEMENT;
use tri::vertex::Vertex;

// In wgpu, y points up.
const CORNERS: [Vertex; 3] = [
    init!(Vertex { position: [0.0, 1.0], color: [1.0, 0.0, 0.0] }),
    init!(Vertex { position: [1.0, -1.0], color: [0.0, 1.0, 0.0] }),
    init!(Vertex { position: [-1.0, -1.0], color: [0.0, 0.0, 1.0] }),
];

fn main() -> Result {
    let fog = init!(tri::Fog { tint: [0.9, 0.9, 1.0], wind: [0.5, -0.25, 0.0], density: 0.2 });
    let placement = init!(tri::Placement { scale: 0.75, shift: [0.125, 0.0625] });

    let (device, queue) = webgpu::open(|_| wgpu::DeviceDescriptor {
        required_features: wgpu::Features::IMMEDIATES,
        required_limits: wgpu::Limits {
            max_immediate_size: immediate_size(&tri::LAYOUT),
            ..Default::default()
        },
        ..Default::default()
    })?;

    let group_layouts = create_bind_group_layouts(&device, &tri::LAYOUT)?;
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&create_pipeline_layout(&device, &tri::LAYOUT, &group_layouts)),
        vertex: wgpu::VertexState {
            module: &device.create_shader_module(shader_module(VERTEX.code)),
            entry_point: Some(VERTEX.name),
            compilation_options: Default::default(),
            buffers: &VertexLayouts::new(tri::vertex::BUFFERS)?.buffers(),
        },
        fragment: Some(wgpu::FragmentState {
            module: &device.create_shader_module(shader_module(FRAGMENT.code)),
            entry_point: Some(FRAGMENT.name),
            compilation_options: Default::default(),
            targets: &[Some(webgpu::FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });

    let (contents, usage) = (bytemuck::cast_slice(&CORNERS), wgpu::BufferUsages::VERTEX);
    let vertices =
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
    let set = tri::sets::Set0 { fog: &FOG.wgpu_buffer(&device, &fog) };
    let group = set.wgpu_group(&device, &group_layouts[FOG.set as usize]);

    let picture = webgpu::render(&device, &queue, 256, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(FOG.set, &group, &[]);
        pass.set_vertex_buffer(tri::vertex::VERTEX.binding, vertices.slice(..));
        pass.set_immediates(PLACEMENT.offset, PLACEMENT.bytes(&placement));
        pass.draw(0..CORNERS.len() as u32, 0..1);
    })?;
    picture.save("triangle-wgpu.png")
}
