//! Specialization constants on wgpu, which takes only some of them by id.

use spirv_reflect::rewrite::SpecializeError;
use spirv_reflect::wgpu::{ShaderError, shader_module, specialized_shader_module};
use spirv_reflect::{bytemuck, include_shader, init};
use spirv_reflect_tests::tools;

use super::{Gpu, Job, kernel, untouched, whole};

include_shader!(mod shader = "fixtures/gpu/constants.comp.spv");
use shader::bindings::FOUND;
use shader::{Found, Specialization};

const DEFAULTS: Found = init!(Found { invocations: 2 * 3, posts: 5, slots: 2, gain: 0.5, salt: 7 });

fn found(
    gpu: &Gpu,
    module: wgpu::ShaderModuleDescriptor<'_>,
    constants: &[(&str, f64)],
) -> Result<Found, String> {
    let buffer = gpu.buffer(FOUND.bytes(&Found::ZERO));
    let job = Job { constants, sets: &[&[FOUND.wgpu_entry(&buffer, 0)]], ..Job::default() };
    gpu.run(module, &shader::LAYOUT, job)?;
    Ok(bytemuck::pod_read_unaligned(&gpu.read(&buffer)))
}

/// With the `WorkgroupSize` built-in, and with `LocalSizeId`.
fn builds() -> [Vec<u32>; 2] {
    let source = include_str!("../../../../fixtures/gpu/constants.comp");
    let for_1_3 = tools::glslang("comp", source, &["--target-env", "vulkan1.3"]);
    [shader::SPIRV.to_vec(), bytemuck::pod_collect_to_vec(&for_1_3)]
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn a_specialization_reaches_the_device() {
    let gpu = Gpu::new();
    let salt = 0xfedc_ba98_7654_3210;
    let values = init!(Specialization {
        workgroup_size_x: 5,
        steps: -9,
        slots: 6,
        gain: 1.25,
        flipped: 1,
        salt
    });
    let expected = init!(Found { invocations: 5 * 3, posts: -8, slots: 6, gain: -1.25, salt });
    for code in builds() {
        let run = |values| found(&gpu, specialized_shader_module(&code, values).unwrap(), &[]);
        assert_eq!(run(&values), Ok(expected));
        assert_eq!(run(&Specialization::DEFAULT), Ok(DEFAULTS));
    }
}

#[test]
#[ignore = "needs a Vulkan device, glslang and SPIRV-Tools"]
fn by_id_a_constant_is_set_or_wgpu_complains() {
    let gpu = Gpu::new();
    for code in builds() {
        assert!(found(&gpu, untouched(&code), &[]).is_err());
        let wgpu::ShaderSource::SpirV(settled) = shader_module(&code).source else {
            unreachable!()
        };
        tools::validate(bytemuck::cast_slice(&settled), &["--target-env", "vulkan1.3"]).unwrap();

        let run = |constants| found(&gpu, shader_module(&code), constants);
        assert_eq!(run(&[]), Ok(DEFAULTS));
        assert_eq!(run(&[("3", 4.0), ("4", 1.0)]), Ok(Found { gain: -4.0, ..DEFAULTS }));
        for id in ["0", "1", "2", "5"] {
            let complaint = found(&gpu, shader_module(&code), &[(id, 3.0)]).unwrap_err();
            assert!(complaint.contains(&format!("'{id}' not found")), "{complaint}");
        }
    }
}

#[test]
#[ignore = "needs a Vulkan device and glslang"]
fn a_constant_that_sizes_a_block_is_fixed_at_its_default() {
    let block =
        "layout(constant_id = 0) const int N = 2; layout(binding = 1) uniform U { float all[N]; };";
    let (module, layout) = kernel(block, "all[N - 1]");
    let gpu = Gpu::new();
    let (sink, all) = (
        gpu.buffer(&[0; 4]),
        gpu.buffer(bytemuck::cast_slice(&[[1.0_f32, 2.0, 2.0, 2.0], [3.0, 4.0, 4.0, 4.0]])),
    );
    let job = Job { sets: &[&[whole(0, &sink), whole(1, &all)]], ..Job::default() };
    gpu.run(shader_module(module.words()), &layout, job).unwrap();
    assert_eq!(gpu.read(&sink), 3.0_f32.to_ne_bytes());
}

#[test]
fn a_value_that_leaves_no_workgroup_is_refused() {
    let values = Specialization { workgroup_size_x: 0, ..Specialization::DEFAULT };
    let error = specialized_shader_module(shader::SPIRV, &values).unwrap_err();
    assert!(matches!(error, ShaderError::Specialize(SpecializeError::WorkgroupSize { .. })));
}
