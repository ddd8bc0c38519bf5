//! Draws a foggy triangle with ash, without a window, and saves it as a PNG.

use ash::vk;
use spirv_reflect::ash::{
    VertexInputInfo, VkSet, create_pipeline_layout, create_set_layouts, create_shader_module,
    pool_sizes,
};
use spirv_reflect::{bytemuck, include_shader, init};
use spirv_reflect_examples::{Gpu, Picture, Result};

include_shader!(mod tri = ["shaders/triangle.vert.spv", "shaders/triangle.frag.spv"]);

use tri::bindings::FOG;
use tri::entry_points::{FRAGMENT, VERTEX};
use tri::vertex::Vertex;

const CORNERS: [Vertex; 3] = [
    init!(Vertex { position: [0.0, -1.0], color: [1.0, 0.0, 0.0] }),
    init!(Vertex { position: [1.0, 1.0], color: [0.0, 1.0, 0.0] }),
    init!(Vertex { position: [-1.0, 1.0], color: [0.0, 0.0, 1.0] }),
];

fn main() -> Result {
    let fog = init!(tri::Fog { tint: [0.9, 0.9, 1.0], wind: [0.5, 0.25, 0.0], density: 0.2 });
    let placement = init!(tri::Placement { scale: 0.75, shift: [0.125, -0.0625] });

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let vertices = gpu.buffer_with(bytemuck::cast_slice(&CORNERS))?;
    let uniforms = gpu.buffer_with(FOG.bytes(&fog))?;

    // SAFETY: every object is made on this device from `tri`, and outlives the commands.
    let picture = unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &tri::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &tri::LAYOUT, &set_layouts)?);
        let vertex = gpu.own(create_shader_module(device, VERTEX.code)?);
        let fragment = gpu.own(create_shader_module(device, FRAGMENT.code)?);
        let stages = [VERTEX.vk_stage(*vertex), FRAGMENT.vk_stage(*fragment)];
        let input = VertexInputInfo::new(tri::vertex::BUFFERS);
        let pipeline = gpu.graphics_pipeline(&stages, &input.info(), *layout)?;

        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&tri::LAYOUT, 1)?)?;
        tri::sets::Set0 { fog: FOG.vk_buffer(uniforms.handle(), 0) }.vk_update(device, sets[0]);

        gpu.render(&Picture::black(256), |commands| {
            let graphics = vk::PipelineBindPoint::GRAPHICS;
            device.cmd_bind_pipeline(commands, graphics, *pipeline);
            device.cmd_bind_descriptor_sets(commands, graphics, *layout, 0, &sets, &[]);
            let slot = tri::vertex::VERTEX.binding;
            device.cmd_bind_vertex_buffers(commands, slot, &[vertices.handle()], &[0]);
            tri::push_constants::PLACEMENT.vk_push(device, commands, *layout, &placement);
            device.cmd_draw(commands, CORNERS.len() as u32, 1, 0, 0);
        })?
    };
    picture.save("triangle.png")
}
