//! Two pipelines that share a set: a sky, and rows of textured, instanced tiles. Each row has its
//! own uniforms at a dynamic offset, and the vectors and matrices are glam's.

use ash::vk;
use glam::{Mat4, Vec2, Vec3, vec2, vec3};
use spirv_reflect::ash::{
    VertexInputInfo, VkSet, create_pipeline_layout, create_set_layouts, create_shader_module,
    pool_sizes,
};
use spirv_reflect::{ShaderEntry, VertexBuffer, bytemuck, include_shader, init};
use spirv_reflect_examples::{Gpu, Image, Owned, Picture, Result};

include_shader! {
    mod scene {
        mod sky = ["shaders/screen.vert.spv", "shaders/sky.frag.spv"];
        mod tiles = ["shaders/tile.vert.spv", "shaders/tile.frag.spv"],
            vertex(Vertex = corner, Instance = center..),
            formats(paint = Unorm8x4),
            bindings(ROW(dynamic));
    },
    shared(set FRAME),
    math = glam
}

use scene::bindings::FRAME;
use scene::tiles::bindings::ROW;
use scene::tiles::sets::{Set0, Set1};
use scene::tiles::vertex::{INSTANCE, Instance, VERTEX, Vertex};
use scene::{sky, tiles};

fn main() -> Result {
    let frame = init!(scene::Frame {
        view_projection: Mat4::from_scale(Vec3::splat(0.25)),
        zenith: vec3(0.1, 0.2, 0.5),
        horizon: vec3(0.9, 0.6, 0.4),
    });
    let rows = [(-2.0, 1.0), (0.0, 0.75), (2.0, 0.5)].map(|(y, brightness)| {
        let model = Mat4::from_translation(Vec3::Y * y) * Mat4::from_scale(Vec3::splat(1.5));
        init!(tiles::Row { model, brightness })
    });
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|corner| init!(Vertex { corner: Vec2::from(corner) }));
    let instances =
        [(-1.5, [255, 80, 80, 255]), (0.0, [80, 255, 80, 255]), (1.5, [80, 80, 255, 255])]
            .map(|(x, paint)| init!(Instance { center: vec2(x, 0.0), paint }));
    let checks = Picture::from_fn(2, 2, |x, y| if x == y { [255; 4] } else { [128; 4] });

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let pattern = gpu.image(&checks)?;
    let corner_buffer = gpu.buffer_with(bytemuck::cast_slice(&corners))?;
    let instance_buffer = gpu.buffer_with(bytemuck::cast_slice(&instances))?;
    let frame_buffer = gpu.buffer_with(FRAME.bytes(&frame))?;
    let stride = ROW.stride(gpu.limits.min_uniform_buffer_offset_alignment);
    let mut row_buffer = gpu.buffer(stride * rows.len() as u64)?;
    for (slot, row) in row_buffer.bytes_mut().chunks_mut(stride as usize).zip(&rows) {
        ROW.write(slot, row)?;
    }

    // SAFETY: every object is made on this device from `scene`, and outlives the commands.
    let picture = unsafe {
        let sky_entries = [sky::entry_points::VERTEX, sky::entry_points::FRAGMENT];
        let sky = Pipeline::new(&gpu, sky_entries, &[])?;
        let tile_entries = [tiles::entry_points::VERTEX, tiles::entry_points::FRAGMENT];
        let tiles = Pipeline::new(&gpu, tile_entries, tiles::vertex::BUFFERS)?;

        let sampler = gpu.own(device.create_sampler(&vk::SamplerCreateInfo::default(), None)?);
        let (_pool, sets) = gpu.descriptor_sets(&tiles.sets, &pool_sizes(&tiles::LAYOUT, 1)?)?;
        Set0 { frame: FRAME.vk_buffer(frame_buffer.handle(), 0) }.vk_update(device, sets[0]);
        let pattern = (pattern.view(), Image::LAYOUT, *sampler);
        Set1 { row: ROW.vk_buffer(row_buffer.handle(), 0), pattern }.vk_update(device, sets[1]);

        gpu.render(&Picture::black(256), |commands| {
            let graphics = vk::PipelineBindPoint::GRAPHICS;
            let bind_set = |layout, set: u32, offsets: &[u32]| {
                let sets = [sets[set as usize]];
                device.cmd_bind_descriptor_sets(commands, graphics, layout, set, &sets, offsets);
            };

            // The shared set is bound once, and stays bound for the second pipeline.
            bind_set(*sky.layout, FRAME.set, &[]);
            device.cmd_bind_pipeline(commands, graphics, *sky.handle);
            device.cmd_draw(commands, 3, 1, 0, 0);

            device.cmd_bind_pipeline(commands, graphics, *tiles.handle);
            for (slot, buffer) in [(VERTEX, &corner_buffer), (INSTANCE, &instance_buffer)] {
                device.cmd_bind_vertex_buffers(commands, slot.binding, &[buffer.handle()], &[0]);
            }
            for row in 0..rows.len() as u64 {
                bind_set(*tiles.layout, ROW.set, &[(row * stride) as u32]);
                device.cmd_draw(commands, corners.len() as u32, instances.len() as u32, 0, 0);
            }
        })?
    };
    picture.save("scene.png")
}

struct Pipeline<'g> {
    handle: Owned<'g, vk::Pipeline>,
    layout: Owned<'g, vk::PipelineLayout>,
    sets: Owned<'g, Vec<vk::DescriptorSetLayout>>,
}

impl<'g> Pipeline<'g> {
    /// # Safety
    /// The entry points and the buffers must come from one generated module.
    unsafe fn new(
        gpu: &'g Gpu,
        [vertex, fragment]: [ShaderEntry; 2],
        buffers: &[VertexBuffer],
    ) -> Result<Self> {
        let device = &gpu.device;
        // SAFETY: the macro has checked that the stages, the layout and the buffers fit.
        unsafe {
            let sets = gpu.own(create_set_layouts(device, &vertex.layout)?);
            let layout = gpu.own(create_pipeline_layout(device, &vertex.layout, &sets)?);
            let first = gpu.own(create_shader_module(device, vertex.code)?);
            let second = gpu.own(create_shader_module(device, fragment.code)?);
            let stages = [vertex.vk_stage(*first), fragment.vk_stage(*second)];
            let input = VertexInputInfo::new(buffers);
            let handle = gpu.graphics_pipeline(&stages, &input.info(), *layout)?;
            Ok(Self { handle, layout, sets })
        }
    }
}
