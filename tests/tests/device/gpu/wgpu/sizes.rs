//! wgpu rounds the sizes of blocks up. The shader must not notice.

use spirv_reflect::wgpu::shader_module;
use spirv_reflect::{bytemuck, include_shader};

use super::{Gpu, Job, kernel, whole};

include_shader!(mod lengths = "fixtures/gpu/lengths.comp.spv");
use lengths::bindings::{COUNTED, FLOATS, FOUND, POINTS};

/// The lengths that the shader finds for these entries of `FLOATS` and `POINTS`.
fn found(gpu: &Gpu, [floats, points]: [wgpu::BindGroupEntry<'_>; 2]) -> Result<[u32; 2], String> {
    let (found, zeros) = (gpu.buffer(&[0; 8]), gpu.buffer(&[0; 32]));
    let entries = [FOUND.wgpu_entry(&found, 0), floats, points, COUNTED.wgpu_entry(&zeros, 0, 0)];
    let job = Job { sets: &[&entries], ..Job::default() };
    gpu.run(shader_module(lengths::SPIRV), &lengths::LAYOUT, job)?;
    Ok(bytemuck::pod_read_unaligned(&gpu.read(&found)))
}

#[test]
#[ignore = "needs a Vulkan device"]
fn the_shader_finds_the_length_that_was_bound_or_the_entry_is_refused() {
    let gpu = Gpu::new();
    let data = gpu.buffer(&[0; 256]);
    for (floats, points) in (0..7).map(|len| (len, 1)).chain((0..3).map(|len| (4, len))) {
        let is_possible = floats >= 4 && points >= 1;
        let entries = [FLOATS.wgpu_entry(&data, 0, floats), POINTS.wgpu_entry(&data, 0, points)];
        let expected = is_possible.then_some([floats as u32, points as u32]);
        assert_eq!(found(&gpu, entries).ok(), expected, "{floats} floats, {points} points");
        let tried =
            FLOATS.try_wgpu_entry(&data, 0, floats).and(POINTS.try_wgpu_entry(&data, 0, points));
        assert_eq!(tried.is_ok(), is_possible);
    }
    assert_eq!(
        FLOATS.try_wgpu_entry(&data, 0, 2).unwrap_err().to_string(),
        "`FLOATS` (set 0, binding 1): the shader would find a length of 4, as wgpu binds no range \
         of exactly 2 elements; bind 4, or pass the count to the shader yourself"
    );

    // What the refusal prevents.
    let [floats, points] = [FLOATS.wgpu_size_for(2), POINTS.wgpu_size_for(0)]
        .map(|size| gpu.buffer(&vec![0; size as usize]));
    assert_eq!(found(&gpu, [whole(1, &floats), whole(2, &points)]), Ok([4, 1]));
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn a_push_block_that_is_aligned_to_32_fits_the_immediate_size() {
    // Its data ends at 40, and wgpu would round that up to 64.
    let block = "layout(push_constant) uniform P { dvec4 wide; double last; } p;";
    let (module, layout) = kernel(block, "p.wide.y + p.last");
    assert_eq!(spirv_reflect::wgpu::immediate_size(&layout), 48);
    let gpu = Gpu::new();
    let sink = gpu.buffer(&[0; 4]);
    let immediates = bytemuck::cast_slice(&[1.0_f64, 2.0, 4.0, 8.0, 16.0]);
    let job = Job { sets: &[&[whole(0, &sink)]], immediates, ..Job::default() };
    gpu.run(shader_module(module.words()), &layout, job).unwrap();
    assert_eq!(gpu.read(&sink), 18.0_f32.to_ne_bytes());
}
