//! A shader reads through typed sets that were written, and through ones that were pushed.

use ash::khr::push_descriptor;
use ash::vk;
use spirv_reflect::ash::{
    SetLayoutInfo, VkSet, create_pipeline_layout, create_set_layouts, create_shader_module,
    pool_sizes, update_descriptor_sets,
};
use spirv_reflect::{ShaderEntry, bytemuck, include_shader, init};
use spirv_reflect_examples::{Gpu, Image, Picture, Result};

const COMPUTE: vk::PipelineBindPoint = vk::PipelineBindPoint::COMPUTE;

include_shader!(pub mod both = "fixtures/gpu/sets.comp.spv", bindings(ROW(dynamic)));
include_shader!(mod only = "fixtures/gpu/sets-vulkan.comp.spv", bindings(TABLE(count = 2)));

pub const FRAME_VALUE: both::Frame = init!(both::Frame { wind: [0.5; 3], number: 100 });
pub const PADDED_VALUES: [[u32; 3]; 2] = [[400, 401, 402], [410, 411, 412]];
pub const EXPECTED: both::Seen = init!(both::Seen {
    from_uniform: 100,
    from_header: 200,
    from_element: 302,
    from_length: 3,
    from_padded: 412,
    from_sampled_image: 0x0505_0505,
    from_array: 0x0707_0707,
    from_dynamic: 801,
    from_alias: 901,
});

pub fn items(ids: [u32; 3]) -> [both::Item; 3] {
    ids.map(|id| init!(both::Item { place: [1.0; 3], id }))
}

fn image(gpu: &Gpu, value: u8) -> Result<Image<'_>> {
    gpu.image(&Picture::from_fn(1, 1, |_, _| [value; 4]))
}

/// # Safety
/// `bind` must bind all that the shader needs, in sets of `set_layouts`.
unsafe fn dispatch(
    gpu: &Gpu,
    entry: ShaderEntry,
    set_layouts: &[vk::DescriptorSetLayout],
    bind: impl FnOnce(vk::CommandBuffer, vk::PipelineLayout),
) -> Result {
    let device = &gpu.device;
    // SAFETY: the caller vouches for the sets, and the rest is made here from the entry point.
    unsafe {
        let layout = gpu.own(create_pipeline_layout(device, &entry.layout, set_layouts)?);
        let module = gpu.own(create_shader_module(device, entry.code)?);
        let pipeline = gpu.compute_pipeline(entry.vk_stage(*module), *layout)?;
        gpu.run(|commands| {
            device.cmd_bind_pipeline(commands, COMPUTE, *pipeline);
            bind(commands, *layout);
            device.cmd_dispatch(commands, 1, 1, 1);
        })
    }
}

#[test]
#[ignore = "needs a Vulkan device"]
fn written_sets_reach_the_shader() -> Result {
    use both::bindings::{FRAME, ITEMS, PADDED, ROW, SEEN, WORDS};
    use both::sets::{Set0, Set1, Set1PairOrWords, Set2};
    // Every block lies in one buffer, each in a page of its own.
    const PAGE: u64 = 256;
    let gpu = Gpu::validated()?;
    let mut buffer = gpu.buffer(7 * PAGE)?;
    let mut pages = Vec::from_iter(buffer.bytes_mut().chunks_mut(PAGE as usize));
    FRAME.write(pages[1], &FRAME_VALUE)?;
    ITEMS.write_header(pages[2], &init!(both::Items { total: 200 }))?;
    ITEMS.write_elements(pages[2], 0, &items([300, 301, 302]))?;
    PADDED.write_elements(pages[3], 0, &PADDED_VALUES)?;
    WORDS.write_elements(pages[4], 0, &[900, 901])?;
    ROW.write(pages[5], &init!(both::Row { value: 800 }))?;
    ROW.write(pages[6], &init!(both::Row { value: 801 }))?;
    let images = [image(&gpu, 5)?, image(&gpu, 6)?, image(&gpu, 7)?];
    let [sampled_image, layers @ ..] = images.each_ref().map(|it| (it.view(), Image::LAYOUT));

    let (device, handle) = (&gpu.device, buffer.handle());
    // SAFETY: every object is made on this device for this shader, and outlives the commands.
    unsafe {
        let sampler = gpu.own(device.create_sampler(&Default::default(), None)?);
        let set_layouts = gpu.own(create_set_layouts(device, &both::LAYOUT)?);
        let (_pool, sets) = gpu.descriptor_sets(&set_layouts, &pool_sizes(&both::LAYOUT, 1)?)?;
        let first = Set0 {
            seen: SEEN.vk_buffer(handle, 0),
            frame: FRAME.vk_buffer(handle, PAGE),
            items: ITEMS.vk_buffer(handle, 2 * PAGE, 3)?,
            padded: PADDED.vk_buffer(handle, 3 * PAGE, 2)?,
            sampled_image,
            nearest: *sampler,
        };
        first.vk_update(device, sets[0]);
        let pair_or_words = Set1PairOrWords::Words(WORDS.vk_buffer(handle, 4 * PAGE, 2)?);
        Set1 { row: ROW.vk_buffer(handle, 5 * PAGE), pair_or_words }.vk_update(device, sets[1]);
        Set2 { layers, other: *sampler }.vk_update(device, sets[2]);
        dispatch(&gpu, both::entry_points::COMPUTE, &set_layouts, |commands, layout| {
            device.cmd_bind_descriptor_sets(commands, COMPUTE, layout, 0, &sets, &[PAGE as u32]);
        })?;
    }
    let mut seen = both::Seen::ZERO;
    SEEN.read_into(buffer.bytes(), &mut seen)?;
    assert_eq!(seen, EXPECTED);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_pushed_set_and_a_bindless_array_reach_the_shader() -> Result {
    use only::bindings::{ITEMS, PICK, SEEN, TABLE};
    let gpu = Gpu::validated()?;
    let words = |words: [u32; 4]| gpu.buffer_with(bytemuck::cast_slice(&words));
    let (seen, pick, texels) = (gpu.buffer(SEEN.size())?, words([1; 4])?, words([200, 201, 0, 0])?);
    let items = [words([100; 4])?, words([101; 4])?, words([102; 4])?];
    let images = (1..=5).map(|value| image(&gpu, value)).collect::<Result<Vec<_>>>()?;
    let view = vk::BufferViewCreateInfo::default()
        .buffer(texels.handle())
        .format(vk::Format::R32_UINT)
        .range(vk::WHOLE_SIZE);
    let mut pushed = SetLayoutInfo::new(only::LAYOUT.sets[1])?;
    pushed.flags = vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR;

    let device = &gpu.device;
    // SAFETY: every object is made on this device for this shader, and outlives the commands.
    unsafe {
        let sampler = gpu.own(device.create_sampler(&Default::default(), None)?);
        let texels = gpu.own(device.create_buffer_view(&view, None)?);
        let written = SetLayoutInfo::new(only::LAYOUT.sets[0])?.create(device)?;
        let set_layouts = gpu.own(vec![written, pushed.create(device)?]);
        let (_pool, sets) = gpu.descriptor_sets(&[written], &pool_sizes(&only::LAYOUT, 1)?)?;
        only::sets::Set0 { pick: PICK.vk_buffer(pick.handle(), 0) }.vk_update(device, sets[0]);
        let table = [0, 1].map(|at| TABLE.vk_write(images[at].view(), Image::LAYOUT).at(at as u32));
        update_descriptor_sets(device, 0, &sets, &table)?;

        let set = only::sets::Set1 {
            seen: SEEN.vk_buffer(seen.handle(), 0),
            items: items.each_ref().map(|item| ITEMS.vk_buffer(item.handle(), 0)),
            texels: *texels,
            storage_image: (images[2].view(), Image::LAYOUT),
            combined: [3, 4].map(|at| (images[at].view(), Image::LAYOUT, *sampler)),
        };
        let push = push_descriptor::Device::new(gpu.instance(), device);
        dispatch(&gpu, only::entry_points::COMPUTE, &set_layouts, |commands, layout| {
            device.cmd_bind_descriptor_sets(commands, COMPUTE, layout, 0, &sets, &[]);
            set.vk_push(&push, commands, COMPUTE, layout);
        })?;
    }
    let expected = init!(only::Seen {
        from_table: 0x0202_0202,
        from_array: 102,
        from_texels: 201,
        from_storage_image: 0x0303_0303,
        from_combined: 0x0505_0505,
    });
    assert_eq!(bytemuck::pod_read_unaligned::<only::Seen>(seen.bytes()), expected);
    Ok(())
}
