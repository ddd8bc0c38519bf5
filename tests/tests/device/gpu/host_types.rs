//! A shader computes with converted matrices as glam does, and writes enums, valid or not.

use ash::vk;
use glam::{Affine3A, Mat3, Mat4, vec3};
use spirv_reflect::ash::{
    VkSet, create_pipeline_layout, create_set_layouts, create_shader_module, pool_sizes,
};
use spirv_reflect::{include_shader, init};
use spirv_reflect_examples::{Gpu, Result};

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::NoUninit, bytemuck::CheckedBitPattern)]
#[repr(u32)]
pub enum Kind {
    First = 1,
    Second = 2,
}

include_shader!(
    mod shader = "fixtures/gpu/host-types.comp.spv",
    types(Job.kind = Kind, Job.next_kind = Kind, Job.point = glam::Vec4)
);

use shader::bindings::JOB;
use shader::entry_points::COMPUTE;

fn run(job: &shader::Job) -> Result<shader::Job> {
    let gpu = Gpu::validated()?;
    let (device, buffer) = (&gpu.device, gpu.buffer_with(JOB.bytes(job))?);
    // SAFETY: every object is made on this device for this shader, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &shader::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &shader::LAYOUT, &set_layouts)?);
        let module = gpu.own(create_shader_module(device, COMPUTE.code)?);
        let pipeline = gpu.compute_pipeline(COMPUTE.vk_stage(*module), *layout)?;
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&shader::LAYOUT, 1)?)?;
        shader::sets::Set0 { job: JOB.vk_buffer(buffer.handle(), 0) }.vk_update(device, sets[0]);
        gpu.run(|commands| {
            let compute = vk::PipelineBindPoint::COMPUTE;
            device.cmd_bind_pipeline(commands, compute, *pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, *layout, 0, &sets, &[]);
            device.cmd_dispatch(commands, 1, 1, 1);
        })?;
    }
    Ok(JOB.read(buffer.bytes())?)
}

#[test]
#[ignore = "needs a Vulkan device"]
fn converted_members_mean_the_same_to_the_shader() -> Result {
    // Small whole numbers, so that both sides compute exactly.
    let projection = Mat4::from_cols_array(&std::array::from_fn(|index| index as f32));
    let placement = Affine3A::from_cols_array(&std::array::from_fn(|index| index as f32 - 3.0));
    let turn = Mat3::from_cols_array(&std::array::from_fn(|index| (index * index) as f32));
    let point = vec3(1.0, -2.0, 3.0);
    let done = run(&init!(shader::Job {
        projection: projection.into(),
        placement: placement.into(),
        turn: turn.into(),
        point: point.extend(1.0),
        kind: Kind::First.into(),
        next_kind: Kind::First.into(),
    }))?;
    assert_eq!(done.point, projection * (turn * placement.transform_point3(point)).extend(1.0));
    assert_eq!((JOB.size(), size_of::<shader::Job>()), (184, 192));
    assert_eq!(done.next_kind.get(), Ok(Kind::Second));
    assert_eq!(done.kind.get().unwrap_err().bits, 77);
    Ok(())
}
