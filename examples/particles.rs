//! Moves particles in a compute shader, reads them back, and checks them against the same sums on
//! the CPU. The buffer is a header and a runtime array; two constants are specialized.

use ash::vk;
use glam::{Vec3, vec3};
use spirv_reflect::ash::{
    SpecializationInfo, VkSet, create_pipeline_layout, create_set_layouts, create_shader_module,
    pool_sizes,
};
use spirv_reflect::{include_shader, init};
use spirv_reflect_examples::{Gpu, Result};

include_shader!(mod sim = "shaders/particles.comp.spv", math = glam);

use sim::bindings::SWARM;
use sim::entry_points::COMPUTE;
use sim::{Particle, Swarm};

fn main() -> Result {
    let constants = init!(sim::Specialization { workgroup_size_x: 64, steps: 16 });
    let mut swarm = init!(Swarm { gravity: vec3(0.0, -8.0, 0.0), time_step: 0.0625, moved: 0 });
    let before: Vec<_> = (0..1000u16)
        .map(|index| {
            let velocity = vec3(1.0, f32::from(index % 10), -2.0);
            init!(Particle { position: Vec3::X * f32::from(index), velocity, age: 0 })
        })
        .collect();

    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let mut buffer = gpu.buffer(SWARM.size_for(before.len()))?;
    SWARM.write_header(buffer.bytes_mut(), &swarm)?;
    SWARM.write_elements(buffer.bytes_mut(), 0, &before)?;

    // SAFETY: every object is made on this device from `sim`, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &sim::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &sim::LAYOUT, &set_layouts)?);
        let module = gpu.own(create_shader_module(device, COMPUTE.code)?);
        let values = SpecializationInfo::new(&constants);
        let pipeline = gpu.compute_pipeline(
            COMPUTE.vk_stage(*module).specialization_info(&values.info()),
            *layout,
        )?;

        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&sim::LAYOUT, 1)?)?;
        let swarm = SWARM.vk_buffer(buffer.handle(), 0, before.len())?;
        sim::sets::Set0 { swarm }.vk_update(device, sets[0]);

        let [width, ..] = constants.workgroup_size();
        gpu.run(|commands| {
            let compute = vk::PipelineBindPoint::COMPUTE;
            device.cmd_bind_pipeline(commands, compute, *pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, *layout, 0, &sets, &[]);
            device.cmd_dispatch(commands, (before.len() as u32).div_ceil(width), 1, 1);
        })?;
    }

    SWARM.read_header_into(buffer.bytes(), &mut swarm)?;
    let after = SWARM.read_elements(buffer.bytes(), before.len())?;
    for (index, (&start, &got)) in before.iter().zip(&after).enumerate() {
        // Every value is a short binary fraction, so both sides compute exactly.
        let expected = (0..constants.steps).fold(start, |particle, _| step(particle, &swarm));
        if got != expected {
            return Err(format!("particle {index} is {got:?}, not {expected:?}").into());
        }
    }
    let last = after[after.len() - 1];
    println!("{} particles moved as they do on the CPU", swarm.moved);
    println!("the last is at {} after {} steps", last.position, last.age);
    Ok(())
}

fn step(mut particle: Particle, swarm: &Swarm) -> Particle {
    particle.velocity += swarm.gravity * swarm.time_step;
    particle.position += particle.velocity * swarm.time_step;
    particle.age += 1;
    particle
}
