//! A shader lists what it reads from blocks that the host knows only by their names.

use ash::vk;
use spirv_reflect::ash::{self as reflect, Descriptor, DescriptorWrite};
use spirv_reflect::by_name::Place;
use spirv_reflect::link::{Program, Source};
use spirv_reflect::{Module, RowMajor};
use spirv_reflect_examples::{Gpu, Result};
use spirv_reflect_tests::files;

const VALUES: usize = 31;

/// Writes 1, 2, 3... in the order in which the shader reads, and gives what it saw.
fn run(sabotage: impl Fn(&Place<'_>, &mut [u8]) -> Result) -> Result<Vec<f32>> {
    let module = Module::from_path(files::fixture("gpu/by-name.comp.spv"))?;
    let program = Program::link(&[Source { name: "by-name", module: &module }], &[])?;
    let block = |name| Place::block(&program, name);
    let (scene, sparks, seen) = (block("scene")?, block("sparks")?, block("seen")?);
    let push = block("push")?;
    let node = push.at("node")?.pointee().unwrap();

    let gpu = Gpu::validated()?;
    let sizes = [scene.size_for(0), sparks.size_for(31), seen.size_for(VALUES), node.size_for(0)];
    let mut buffers = sizes.map(|size| gpu.buffer(size).unwrap());
    let bytes = buffers[0].bytes_mut();
    scene.handle("mode")?.write(bytes, &1_i32)?;
    scene.handle("lights[2].color")?.write(bytes, &[2_f32, 3., 4.])?;
    scene.handle("lights[1].bands[1]")?.write(bytes, &[5_f32, 6., 7.])?;
    scene.handle("turn")?.write(bytes, &[[8_f32, 9., 10.], [11., 12., 13.], [14., 15., 16.]])?;
    let skew: RowMajor<[[f32; 2]; 3]> = RowMajor::from_columns([[17., 18., 19.], [20., 21., 22.]]);
    scene.handle("skew")?.write(bytes, &skew)?;
    scene.handle("corners")?.write(bytes, &[[23_f32, 24.], [25., 26.]])?;
    sabotage(&scene, bytes)?;
    sparks.handle("items[4].age")?.write(buffers[1].bytes_mut(), &27_u32)?;
    let mut pushed = vec![0; push.size_for(0) as usize];
    push.handle("gain")?.write(&mut pushed, &28_f32)?;
    push.handle("node")?.write(&mut pushed, &buffers[3].address())?;
    node.handle("weight")?.write(buffers[3].bytes_mut(), &[29_f32, 30.])?;

    let (device, wanted) = (&gpu.device, program.layout.as_ref().unwrap());
    let writes = program.resources.iter().zip(&buffers).zip(sizes).map(|((it, buffer), range)| {
        let info = vk::DescriptorBufferInfo { buffer: buffer.handle(), offset: 0, range };
        DescriptorWrite::new(&it.descriptor, Descriptor::Buffer(info))
    });
    // SAFETY: every object is made on this device for this shader, and outlives the commands.
    unsafe {
        let set_layouts = gpu.own(reflect::create_set_layouts(device, wanted)?);
        let layout = gpu.own(reflect::create_pipeline_layout(device, wanted, &set_layouts)?);
        let code = gpu.own(reflect::create_shader_module(device, module.words())?);
        let compute = vk::ShaderStageFlags::COMPUTE;
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(compute).name(c"main");
        let pipeline = gpu.compute_pipeline(stage.module(*code), *layout)?;
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &reflect::pool_sizes(wanted, 1)?)?;
        reflect::update_descriptor_sets(device, 0, &sets, &Vec::from_iter(writes))?;
        gpu.run(|commands| {
            let (point, range) = (vk::PipelineBindPoint::COMPUTE, program.push_blocks[0].range);
            device.cmd_bind_pipeline(commands, point, *pipeline);
            device.cmd_bind_descriptor_sets(commands, point, *layout, 0, &sets, &[]);
            device.cmd_push_constants(commands, *layout, compute, range.offset, &pushed);
            device.cmd_dispatch(commands, 1, 1, 1);
        })?;
    }
    let value = |index| Ok(seen.handle(&format!("[{index}]"))?.read(buffers[2].bytes())?);
    (0..VALUES).map(value).collect()
}

/// The positions at which the shader did not see the count.
fn misread(seen: &[f32]) -> Vec<usize> {
    (0..VALUES).filter(|&index| seen[index] != (index + 1) as f32).collect()
}

#[test]
#[ignore = "needs a Vulkan device"]
fn the_shader_reads_what_was_written_by_name() -> Result {
    let seen = run(|_, _| Ok(()))?;
    assert!(misread(&seen).is_empty(), "{seen:?}");
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_matrix_that_is_copied_without_its_stride_is_noticed() -> Result {
    let seen = run(|scene, bytes| {
        let turn = scene.handle::<[[f32; 3]; 3]>("turn")?;
        let (tight, start) = (turn.read(bytes)?, turn.range().start as usize);
        bytes[start..][..size_of_val(&tight)].copy_from_slice(bytemuck::bytes_of(&tight));
        Ok(())
    })?;
    assert_eq!(misread(&seen), [10, 11, 12, 13]);
    Ok(())
}
