//! A shader reads through every kind of descriptor write, made from generated constants and from
//! a module that is linked at run time.

use std::ffi::CString;

use ash::vk;
use spirv_reflect::ash::{
    Descriptor, DescriptorWrite, SetLayoutInfo, SpecializationInfo, create_pipeline_layout,
    create_set_layouts, create_shader_module, pool_sizes, stage_info, update_descriptor_sets,
};
use spirv_reflect::vocabulary::AnyLayout;
use spirv_reflect::{Module, Program, Source, bytemuck, include_shader, init};
use spirv_reflect_examples::{Buffer, Gpu, Image, Owned, Picture, Result};

include_shader!(mod shader = "fixtures/gpu/descriptors.comp.spv");

use shader::bindings::*;

const EXPECTED: shader::Seen = init!(shader::Seen {
    from_array: 102,
    from_texels: 201,
    from_storage_image: 0x0303_0303,
    from_sampled_image: 0x0404_0404,
    from_mutable_buffer: 500,
    from_mutable_image: 0x0606_0606,
    from_push: 700,
    from_constants: -15,
});

struct Resources<'g> {
    seen: Buffer<'g>,
    items: [Buffer<'g>; 3],
    texels: Owned<'g, vk::BufferView>,
    _texel_buffer: Buffer<'g>,
    storage_image: Image<'g>,
    sampled_image: Image<'g>,
    nearest: Owned<'g, vk::Sampler>,
    cell: Buffer<'g>,
    heap_image: Image<'g>,
}

impl<'g> Resources<'g> {
    fn new(gpu: &'g Gpu) -> Result<Self> {
        let words = |words: [u32; 4]| gpu.buffer_with(bytemuck::cast_slice(&words));
        let image = |value| gpu.image(&Picture::from_fn(1, 1, |_, _| [value; 4]));
        let texel_buffer = words([200, 201, 202, 203])?;
        let view = vk::BufferViewCreateInfo::default()
            .buffer(texel_buffer.handle())
            .format(vk::Format::R32_UINT)
            .range(vk::WHOLE_SIZE);
        Ok(Self {
            seen: gpu.buffer(SEEN.size())?,
            items: [words([100; 4])?, words([101; 4])?, words([102; 4])?],
            // SAFETY: every device has texel buffers of this format, and the view is new.
            texels: unsafe { gpu.own(gpu.device.create_buffer_view(&view, None)?) },
            _texel_buffer: texel_buffer,
            storage_image: image(3)?,
            sampled_image: image(4)?,
            // SAFETY: the default sampler is valid, and new.
            nearest: unsafe { gpu.own(gpu.device.create_sampler(&Default::default(), None)?) },
            cell: words([500; 4])?,
            heap_image: image(6)?,
        })
    }

    /// Runs the shader, and gives what it saw.
    fn run(
        &self,
        gpu: &Gpu,
        layout: &impl AnyLayout,
        stage: impl FnOnce(vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'g>,
        constants: &SpecializationInfo,
        writes: &[DescriptorWrite],
    ) -> Result<shader::Seen> {
        let device = &gpu.device;
        // SAFETY: every object is made on this device for this shader, and outlives the commands.
        unsafe {
            let set_layouts = gpu.own(create_set_layouts(device, layout)?);
            let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(layout, 1)?)?;
            let layout = gpu.own(create_pipeline_layout(device, layout, &set_layouts)?);
            let module = gpu.own(create_shader_module(device, shader::SPIRV)?);
            let constants = constants.info();
            let pipeline =
                gpu.compute_pipeline(stage(*module).specialization_info(&constants), *layout)?;
            update_descriptor_sets(device, 0, &sets, writes)?;
            gpu.run(|commands| {
                let compute = vk::PipelineBindPoint::COMPUTE;
                device.cmd_bind_pipeline(commands, compute, *pipeline);
                device.cmd_bind_descriptor_sets(commands, compute, *layout, 0, &sets, &[]);
                let push = init!(shader::Push { value: 700 });
                shader::push_constants::PUSH.vk_push(device, commands, *layout, &push);
                device.cmd_dispatch(commands, 1, 1, 1);
            })?;
        }
        Ok(bytemuck::pod_read_unaligned(self.seen.bytes()))
    }
}

#[test]
#[ignore = "needs a Vulkan device"]
fn generated_constants_bind_every_kind() -> Result {
    let gpu = Gpu::validated()?;
    let it = Resources::new(&gpu)?;
    let mut writes = vec![
        SEEN.vk_write(it.seen.handle(), 0),
        TEXELS.vk_write(*it.texels),
        STORAGE_IMAGE.vk_write(it.storage_image.view(), Image::LAYOUT),
        SAMPLED_IMAGE.vk_write(it.sampled_image.view(), Image::LAYOUT),
        NEAREST.vk_write(*it.nearest),
        HEAP_BUFFERS.vk_write(it.cell.handle(), 0),
        HEAP_IMAGES.vk_write(it.heap_image.view(), Image::LAYOUT).at(1),
    ];
    writes.extend((0..).zip(&it.items).map(|(at, item)| ITEMS.vk_write(item.handle(), 0).at(at)));
    let constants = init!(shader::Specialization { bias: -6, flag: 1, scale: 2.5 });
    let stage = |module| shader::entry_points::COMPUTE.vk_stage(module);
    let constants = SpecializationInfo::new(&constants);
    assert_eq!(it.run(&gpu, &shader::LAYOUT, stage, &constants, &writes)?, EXPECTED);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_program_linked_at_run_time_binds_every_kind() -> Result {
    let module = &Module::from_words(shader::SPIRV)?;
    let mut program = Program::link(&[Source { name: "descriptors.comp.spv", module }], &[])?;
    let values = [u64::from(-6i32 as u32), 1, 2.5f64.to_bits()];
    program.open_constants.iter_mut().zip(values).for_each(|(constant, bits)| constant.bits = bits);
    let name = CString::new(program.entries[0].name.as_str())?;

    let gpu = Gpu::validated()?;
    let it = Resources::new(&gpu)?;
    let write = |name: &str, descriptor| {
        let resource = program.resources.iter().find(|resource| resource.name == name);
        DescriptorWrite::new(&resource.expect(name).descriptor, descriptor)
    };
    let buffer = |buffer: &Buffer<'_>| {
        Descriptor::Buffer(
            vk::DescriptorBufferInfo::default().buffer(buffer.handle()).range(vk::WHOLE_SIZE),
        )
    };
    let any_image = vk::DescriptorImageInfo::default().image_layout(Image::LAYOUT);
    let image = |image: &Image<'_>| Descriptor::Image(any_image.image_view(image.view()));
    let mut writes = vec![
        write("seen", buffer(&it.seen)),
        write("texels", Descriptor::TexelBuffer(*it.texels)),
        write("storage_image", image(&it.storage_image)),
        write("sampled_image", image(&it.sampled_image)),
        write("nearest", Descriptor::Image(any_image.sampler(*it.nearest))),
        write("heap_buffers", buffer(&it.cell)),
        write("heap_images", image(&it.heap_image)).at(1),
    ];
    writes.extend((0..).zip(&it.items).map(|(at, item)| write("items", buffer(item)).at(at)));
    let stage = |module| stage_info(program.entries[0].stage, &name, module);
    let constants = SpecializationInfo::from_constants(&program.open_constants);
    let layout = program.layout.as_ref().ok_or("a pipeline has a layout")?;
    assert_eq!(it.run(&gpu, layout, stage, &constants, &writes)?, EXPECTED);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn binding_flags_reach_the_device() -> Result {
    use vk::DescriptorBindingFlags as Flags;
    let gpu = Gpu::validated()?;
    let set = SetLayoutInfo::new(shader::LAYOUT.sets[ITEMS.set as usize])?;
    let complaints = |binding, flags| -> Result<Vec<String>> {
        // SAFETY: the harness enables descriptor indexing, and the layout is never used.
        drop(unsafe { gpu.own(set.clone().binding_flags(binding, flags).create(&gpu.device)?) });
        Ok(gpu.take_messages().into_iter().map(|message| message.id).collect())
    };
    assert_eq!(
        complaints(ITEMS.binding, Flags::PARTIALLY_BOUND | Flags::UPDATE_AFTER_BIND)?,
        [""; 0]
    );
    // Only the last binding may have a variable count, so the layers see which one got the flag.
    assert_eq!(complaints(NEAREST.binding, Flags::VARIABLE_DESCRIPTOR_COUNT)?, [""; 0]);
    assert_eq!(
        complaints(ITEMS.binding, Flags::VARIABLE_DESCRIPTOR_COUNT)?,
        ["VUID-VkDescriptorSetLayoutBindingFlagsCreateInfo-pBindingFlags-03004"]
    );
    Ok(())
}
