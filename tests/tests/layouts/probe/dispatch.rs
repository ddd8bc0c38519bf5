//! Runs a compute shader once.

use ash::vk;
use spirv_reflect::ash::{self as reflect, Descriptor, DescriptorWrite};
use spirv_reflect::{LayoutBinding, ShaderEntry, Stages, bytemuck};
use spirv_reflect_examples::{Gpu, Result};

/// A buffer of which the shader sees exactly `size` bytes.
pub struct Bound {
    pub binding: LayoutBinding,
    pub buffer: vk::Buffer,
    pub size: u64,
}

pub struct Pushed {
    pub stages: Stages,
    pub offset: u32,
    pub bytes: Vec<u8>,
}

/// Binds `flat` at set 0, binding 0, and gives what the shader leaves in it.
pub fn run(
    gpu: &Gpu,
    entry: &ShaderEntry,
    bound: &[Bound],
    pushed: Option<&Pushed>,
    flat: &[u64],
) -> Result<Vec<u64>> {
    let flat = gpu.buffer_with(bytemuck::cast_slice(flat))?;
    let size = flat.bytes().len() as u64;
    let bound_flat = Bound { binding: entry.layout.sets[0][0], buffer: flat.handle(), size };
    let writes = bound.iter().chain([&bound_flat]).map(|&Bound { binding, buffer, size }| {
        let info = vk::DescriptorBufferInfo { buffer, offset: 0, range: size };
        DescriptorWrite::new(&binding, Descriptor::Buffer(info))
    });
    let (device, compute) = (&gpu.device, vk::PipelineBindPoint::COMPUTE);
    // SAFETY: every object is made on this device for this shader's layout, and outlives the run.
    // The validation layers watch the rest.
    unsafe {
        let set_layouts = gpu.own(reflect::create_set_layouts(device, &entry.layout)?);
        let layout = gpu.own(reflect::create_pipeline_layout(device, &entry.layout, &set_layouts)?);
        let module = gpu.own(reflect::create_shader_module(device, entry.code)?);
        let pipeline = gpu.compute_pipeline(entry.vk_stage(*module), *layout)?;
        let sizes = reflect::pool_sizes(&entry.layout, 1)?;
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &sizes)?;
        reflect::update_descriptor_sets(device, 0, &sets, &writes.collect::<Vec<_>>())?;
        gpu.run(|commands| {
            device.cmd_bind_pipeline(commands, compute, *pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, *layout, 0, &sets, &[]);
            if let Some(Pushed { stages, offset, bytes }) = pushed {
                let stages = reflect::stage_flags(*stages);
                device.cmd_push_constants(commands, *layout, stages, *offset, bytes);
            }
            device.cmd_dispatch(commands, 1, 1, 1);
        })?;
    }
    Ok(bytemuck::pod_collect_to_vec(flat.bytes()))
}
