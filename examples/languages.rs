//! Draws the `triangle` example from source, once for each of GLSL, HLSL, Slang and WGSL.
//!
//! It writes `glsl.png` and so on into the folder that is its argument, or the current one.

use std::path::PathBuf;

use ash::vk;
use spirv_reflect::ash::{
    VertexInputInfo, VkSet, create_pipeline_layout, create_set_layouts, create_shader_module,
    pool_sizes,
};
use spirv_reflect::{bytemuck, include_shader, init};
use spirv_reflect_examples::{Gpu, Picture, Result};

// A member for each stem. They share `Fog`, `Placement` and the layout, so they must agree on them.
include_shader!(mod tri = "shaders/languages/*", shared(set FOG, push_constants));

use tri::bindings::FOG;
use tri::glsl::vertex::Vertex;
use tri::push_constants::PLACEMENT;
use tri::{glsl, hlsl, slang, wgsl};

const CORNERS: [Vertex; glsl::constants::CORNERS as usize] = [
    init!(Vertex { position: [0.0, -1.0], color: [1.0, 0.0, 0.0] }),
    init!(Vertex { position: [1.0, 1.0], color: [0.0, 1.0, 0.0] }),
    init!(Vertex { position: [-1.0, 1.0], color: [0.0, 0.0, 1.0] }),
];

fn main() -> Result {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    let fog = init!(tri::Fog { tint: [0.9, 0.9, 1.0], wind: [0.5, 0.25, 0.0], density: 0.2 });
    let placement = init!(tri::Placement { scale: 0.75, shift: [0.125, -0.0625] });

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let vertices = gpu.buffer_with(bytemuck::cast_slice(&CORNERS))?;
    let uniforms = gpu.buffer_with(FOG.bytes(&fog))?;

    // SAFETY: every object is made on this device from `tri`, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &glsl::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &glsl::LAYOUT, &set_layouts)?);
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&glsl::LAYOUT, 1)?)?;
        tri::sets::Set0 { fog: FOG.vk_buffer(uniforms.handle(), 0) }.vk_update(device, sets[0]);

        for (name, vertex, fragment, buffers) in [
            (
                "glsl",
                glsl::entry_points::VERTEX,
                glsl::entry_points::FRAGMENT,
                glsl::vertex::BUFFERS,
            ),
            (
                "hlsl",
                hlsl::entry_points::VERTEX,
                hlsl::entry_points::FRAGMENT,
                hlsl::vertex::BUFFERS,
            ),
            (
                "slang",
                slang::entry_points::VERTEX,
                slang::entry_points::FRAGMENT,
                slang::vertex::BUFFERS,
            ),
            (
                "wgsl",
                wgsl::entry_points::VERTEX,
                wgsl::entry_points::FRAGMENT,
                wgsl::vertex::BUFFERS,
            ),
        ] {
            assert_eq!(buffers, glsl::vertex::BUFFERS, "all four take the same vertices");
            let vertex_module = gpu.own(create_shader_module(device, vertex.code)?);
            let fragment_module = gpu.own(create_shader_module(device, fragment.code)?);
            let stages = [vertex.vk_stage(*vertex_module), fragment.vk_stage(*fragment_module)];
            let pipeline =
                gpu.graphics_pipeline(&stages, &VertexInputInfo::new(buffers).info(), *layout)?;

            let picture = gpu.render(&Picture::black(256), |commands| {
                let graphics = vk::PipelineBindPoint::GRAPHICS;
                device.cmd_bind_pipeline(commands, graphics, *pipeline);
                device.cmd_bind_descriptor_sets(commands, graphics, *layout, 0, &sets, &[]);
                device.cmd_bind_vertex_buffers(
                    commands,
                    buffers[0].binding,
                    &[vertices.handle()],
                    &[0],
                );
                PLACEMENT.vk_push(device, commands, *layout, &placement);
                device.cmd_draw(commands, CORNERS.len() as u32, 1, 0, 0);
            })?;
            picture.save_as(&folder.join(name).with_extension("png"))?;
        }
    }
    Ok(())
}
