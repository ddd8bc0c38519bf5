//! A WGSL shader reads the same values through ash, as SPIR-V, and through wgpu, as text.

use ash::vk;
use spirv_reflect::ash::{
    SpecializationInfo, create_pipeline_layout, create_set_layouts, create_shader_module,
    pool_sizes, update_descriptor_sets,
};
use spirv_reflect::{include_shader, init};
use spirv_reflect_examples::{Gpu, Result};

include_shader!(mod sum = "fixtures/sources/sum.wgsl");

use sum::bindings::{PARAMS, SUMS};
use sum::entry_points::SUM;

const VALUES: sum::Specialization = init!(sum::Specialization { width: 3, gain: 0.25, negate: 1 });
/// -(3 + 20 + 100 + id) * 0.5 in a workgroup of three, and an element that nothing writes.
const EXPECTED: [f32; 4] = [-61.5, -62.0, -62.5, 0.0];

const BLOCK: sum::Params = init!(sum::Params {
    turn: [[1.0, 2.0], [3.0, 4.0]],
    weights: [[0.0; 4], [10.0, 20.0, 30.0, 40.0]],
    offset: 100.0
});

#[test]
#[ignore = "needs a Vulkan device"]
fn ash_specializes_overrides() -> Result {
    let gpu = Gpu::new()?;
    let device = &gpu.device;
    let (params, sums) = (gpu.buffer_with(PARAMS.bytes(&BLOCK))?, gpu.buffer_with(&[0; 16])?);
    // SAFETY: every object is made on this device from `sum`, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(create_set_layouts(device, &sum::LAYOUT)?);
        let layout = gpu.own(create_pipeline_layout(device, &sum::LAYOUT, &set_layouts)?);
        let module = gpu.own(create_shader_module(device, SUM.code)?);
        let values = SpecializationInfo::new(&VALUES);
        let pipeline = gpu
            .compute_pipeline(SUM.vk_stage(*module).specialization_info(&values.info()), *layout)?;
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&sum::LAYOUT, 1)?)?;
        let writes = [PARAMS.vk_write(params.handle(), 0), SUMS.vk_write(sums.handle(), 0, 4)];
        update_descriptor_sets(device, 0, &sets, &writes)?;
        gpu.run(|commands| {
            let compute = vk::PipelineBindPoint::COMPUTE;
            device.cmd_bind_pipeline(commands, compute, *pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, *layout, 0, &sets, &[]);
            device.cmd_dispatch(commands, 1, 1, 1);
        })?;
    }
    assert_eq!(SUMS.read_elements(sums.bytes(), 4)?, EXPECTED);
    assert_eq!(VALUES.workgroup_size(), [3, 1, 1]);
    Ok(())
}

#[cfg(feature = "wgpu")]
mod through_wgpu {
    use spirv_reflect::wgpu::{
        create_bind_group_layouts, create_pipeline_layout, shader_module, specialized_shader_module,
    };
    use spirv_reflect_examples::webgpu;
    use wgpu::BufferUsages as Usages;
    use wgpu::util::{BufferInitDescriptor, DeviceExt};

    use super::*;

    fn run(module: wgpu::ShaderModuleDescriptor, constants: &[(&str, f64)]) -> Result<Vec<f32>> {
        let (device, queue) = webgpu::open(|_| wgpu::DeviceDescriptor {
            required_features: wgpu::Features::MAPPABLE_PRIMARY_BUFFERS,
            ..Default::default()
        })?;
        let layouts = create_bind_group_layouts(&device, &sum::LAYOUT)?;
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&create_pipeline_layout(&device, &sum::LAYOUT, &layouts)),
            module: &device.create_shader_module(module),
            entry_point: Some(SUM.name),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            cache: None,
        });
        let buffer = |contents, usage| {
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let params = buffer(PARAMS.bytes(&BLOCK), Usages::UNIFORM);
        let sums = buffer(&[0; 16], Usages::STORAGE | Usages::MAP_READ);
        let entries = &[PARAMS.wgpu_entry(&params, 0), SUMS.wgpu_entry(&sums, 0, 4)];
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layouts[0],
            entries,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        queue.submit([encoder.finish()]);
        sums.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(SUMS.read_elements(&sums.get_mapped_range(..)?, 4)?)
    }

    #[test]
    fn wgpu_is_given_the_text() {
        assert_eq!(sum::WGSL, include_str!("../../../fixtures/sources/sum.wgsl"));
        assert!(
            matches!(shader_module(SUM.code).source, wgpu::ShaderSource::Wgsl(text) if text == sum::WGSL)
        );
    }

    #[test]
    #[ignore = "needs a Vulkan device"]
    fn overrides_are_set_by_the_struct_or_by_wgpu() -> Result {
        assert_eq!(run(specialized_shader_module(SUM.code, &VALUES)?, &[])?, EXPECTED);
        assert_eq!(
            run(shader_module(SUM.code), &[("width", 3.0), ("4", 0.25), ("negate", 1.0)])?,
            EXPECTED
        );
        assert_eq!(run(shader_module(SUM.code), &[])?, [246.0, 248.0, 0.0, 0.0]);
        Ok(())
    }
}
