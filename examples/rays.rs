//! Traces three triangles in front of a sky, and saves them as a PNG. Each triangle has its own
//! record in the shader binding table, which points to its colours.

use ash::vk;
use spirv_reflect::ash::{
    ShaderTable, VkSet, create_pipeline_layout, create_set_layouts, pool_sizes,
};
use spirv_reflect::{DeviceAddress, bytemuck, include_shader, init};
use spirv_reflect_examples::{Gpu, Image, Picture, Placed, Result};

include_shader!(
    mod rays = ["shaders/rays.rgen.spv", "shaders/rays.rmiss.spv", "shaders/rays.rchit.spv"]
);

use rays::shader_records::{CLOSEST_HIT, MISS, RAY_GENERATION};
use rays::{Corner, Sky, Surface};

const SIDE: u32 = 256;
const TRIANGLE: [[f32; 3]; 3] = [[0.0, -0.5, 0.0], [0.25, 0.5, 0.0], [-0.25, 0.5, 0.0]];
const RED: Corner = init!(Corner { color: [1.0, 0.0, 0.0] });
const GREEN: Corner = init!(Corner { color: [0.0, 1.0, 0.0] });
const BLUE: Corner = init!(Corner { color: [0.0, 0.0, 1.0] });

fn main() -> Result {
    let gpu = Gpu::new()?;
    let (device, tracer) = (&gpu.device, gpu.tracer()?);
    let palette = gpu.buffer_with(bytemuck::cast_slice(&[RED, GREEN, BLUE, RED, GREEN]))?;
    let corners = DeviceAddress::<Corner>::new(palette.address());

    let mut table = ShaderTable::default();
    let start = table.add(RAY_GENERATION.vk_record(&()));
    table.add(MISS.vk_record(&init!(Sky { top: [0.1, 0.2, 0.5], bottom: [0.9, 0.6, 0.4] })));
    let mut copies = Vec::new();
    for (first, (x, brightness)) in
        [(-0.625, 1.0), (0.0, 0.75), (0.625, 0.5)].into_iter().enumerate()
    {
        let surface = init!(Surface { brightness, corners: corners.at(first).get() });
        copies.push(Placed { x, record: table.add(CLOSEST_HIT.vk_record(&surface)) });
    }
    let (scene, target) = (tracer.scene(TRIANGLE, &copies)?, gpu.image(&Picture::black(SIDE))?);
    let places = table.layout(&tracer.properties)?;
    let mut records = gpu.buffer(places.size())?;

    // SAFETY: every object is made on this device from `rays`, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &rays::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &rays::LAYOUT, &set_layouts)?);
        let pipeline = tracer.pipeline(&table, &Default::default(), *layout)?;
        let (address, handles) = (records.address(), places.handles(&tracer.device, *pipeline)?);
        let regions = places.write(records.bytes_mut(), address, &handles)?;

        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&rays::LAYOUT, 1)?)?;
        rays::sets::Set0 { scene: scene.handle(), target: (target.view(), Image::LAYOUT) }
            .vk_update(device, sets[0]);

        gpu.run(|commands| {
            let tracing = vk::PipelineBindPoint::RAY_TRACING_KHR;
            device.cmd_bind_pipeline(commands, tracing, *pipeline);
            device.cmd_bind_descriptor_sets(commands, tracing, *layout, 0, &sets, &[]);
            tracer.trace(commands, &regions, start, [SIDE; 2]);
        })?;
    }
    gpu.read(&target)?.save("rays.png")
}
