//! A shader reads typed buffers through typed sets.

use spirv_reflect::wgpu::{UploadError, WgpuSet, shader_module};
use spirv_reflect::{bytemuck, include_shader, init};
use spirv_reflect_examples::{Result, webgpu};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::super::sets::{EXPECTED, FRAME_VALUE, PADDED_VALUES, both, items};
use super::Gpu;

include_shader!(mod halves = "fixtures/gpu/halves.comp.spv");
include_shader!(mod table = "fixtures/gpu/sets-table.comp.spv", bindings(TABLE(count = 2)));

fn view(gpu: &Gpu, value: u8) -> wgpu::TextureView {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let texture = gpu.texture(TextureFormat::Rgba8Unorm, usage);
    gpu.queue.write_texture(
        texture.as_image_copy(),
        &[value; 4],
        Default::default(),
        texture.size(),
    );
    texture.create_view(&Default::default())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn buffers_are_read_as_they_were_made_and_then_as_they_were_written() -> Result {
    use both::bindings::{FRAME, ITEMS, PADDED, PAIR, ROW, SEEN};
    use both::sets::{Set0, Set1, Set1PairOrWords, Set2};
    let gpu = Gpu::new();
    let Gpu { device, queue } = &gpu;
    let pipeline = gpu.pipeline(shader_module(both::SPIRV), &both::LAYOUT, &[])?;
    let row = |value| init!(both::Row { value });

    let seen = SEEN.wgpu_buffer(device, &both::Seen::ZERO);
    let frame = FRAME.wgpu_buffer(device, &FRAME_VALUE);
    let list =
        ITEMS.wgpu_buffer(device, &init!(both::Items { total: 200 }), &items([300, 301, 302]))?;
    let padded = PADDED.wgpu_buffer(device, &(), &PADDED_VALUES)?;
    let rows = ROW.wgpu_copies(device, &[row(800), row(801)]);
    let own = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 512,
        usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let pair = PAIR.wgpu_buffer_at(own, 256);
    pair.write(queue, &init!(both::Pair { first: 900, second: 901 }));
    let views = [5, 6, 7].map(|value| view(&gpu, value));
    let [sampled_image, layers @ ..] = views.each_ref();
    let nearest = &device.create_sampler(&Default::default());

    let layout = |set| pipeline.get_bind_group_layout(set);
    let groups = gpu.validated(|| {
        [
            Set0 {
                seen: &seen,
                frame: &frame,
                items: &list,
                padded: &padded,
                sampled_image,
                nearest,
            }
            .wgpu_group(device, &layout(0)),
            Set1 { row: &rows, pair_or_words: Set1PairOrWords::Pair(&pair) }
                .wgpu_group(device, &layout(1)),
            Set2 { layers, other: nearest }.wgpu_group(device, &layout(2)),
        ]
    })?;
    let offsets = Vec::from_iter(rows.dynamic_offsets());
    let run = || {
        webgpu::dispatch(device, queue, |pass| {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &groups[0], &[]);
            pass.set_bind_group(1, &groups[1], &offsets[1..]);
            pass.set_bind_group(2, &groups[2], &[]);
        });
        bytemuck::pod_read_unaligned::<both::Seen>(&gpu.read(seen.buffer()))
    };
    assert_eq!(run(), EXPECTED);

    frame.write(queue, &both::Frame { number: 1, ..FRAME_VALUE });
    list.write(queue, &init!(both::Items { total: 2 }), &items([0, 0, 3]))?;
    padded.write_elements(queue, 1, &[[0, 0, 4]])?;
    rows.write_copy(queue, 1, &row(5))?;
    let past_end = Err(UploadError::PastEnd { needed: 3, len: 2 });
    assert_eq!(rows.write_copy(queue, 2, &row(0)), past_end);
    assert_eq!(padded.write_elements(queue, 1, &[[0; 3]; 2]), past_end);
    let expected = both::Seen {
        from_uniform: 1,
        from_header: 2,
        from_element: 3,
        from_padded: 4,
        from_dynamic: 5,
        ..EXPECTED
    };
    assert_eq!(run(), expected);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_write_never_changes_what_shares_its_words() -> Result {
    let gpu = Gpu::new();
    let header = |count| init!(halves::Halves { count });
    let buffer = halves::bindings::HALVES.wgpu_buffer(&gpu.device, &header(1), &[2, 3, 4, 5])?;
    let held = || bytemuck::pod_collect_to_vec::<u8, u16>(&gpu.read(buffer.buffer()));
    let queue = &gpu.queue;
    assert_eq!(buffer.write_header(queue, &header(0)), Err(UploadError::Unaligned(0..2)));
    assert_eq!(buffer.write_elements(queue, 0, &[0]), Err(UploadError::Unaligned(2..4)));
    assert_eq!(buffer.write(queue, &header(0), &[0, 0]), Err(UploadError::Unaligned(0..6)));
    assert_eq!(held(), [1, 2, 3, 4, 5, 0]);
    buffer.write(queue, &header(6), &[7])?;
    buffer.write_elements(queue, 3, &[8])?;
    assert_eq!(held(), [6, 7, 3, 4, 8, 0]);
    buffer.write(queue, &header(9), &[10, 11, 12, 13])?;
    assert_eq!(held(), [9, 10, 11, 12, 13, 0]);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan device"]
fn a_bindless_array_is_given_beside_the_fields() -> Result {
    let gpu = Gpu::new();
    let device = &gpu.device;
    let pipeline = gpu.pipeline(shader_module(table::SPIRV), &table::LAYOUT, &[])?;
    let texel = table::bindings::TEXEL.wgpu_buffer(device, &table::Texel::ZERO);
    let views = [1, 2].map(|value| view(&gpu, value));
    let views = views.each_ref();
    let set =
        table::sets::Set0 { texel: &texel, nearest: &device.create_sampler(&Default::default()) };
    let others = [table::bindings::TABLE.wgpu_array_entry(&views)];
    let group = set.wgpu_group_with(device, &pipeline.get_bind_group_layout(0), &others);
    webgpu::dispatch(device, &gpu.queue, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
    });
    assert_eq!(gpu.read(texel.buffer()), [2; 4]);
    Ok(())
}
