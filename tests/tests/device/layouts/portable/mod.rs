//! What `wgpu::shader_module` hands to wgpu does to a buffer what the original does on Vulkan.

mod cases;
mod corpus;
mod devices;
mod refusals;
mod translations;

use spirv_reflect::wgpu::try_shader_module;
use spirv_reflect::{Module, bytemuck};
use spirv_reflect_tests::tools;

pub use devices::{Devices, Memory, Road};

pub fn words(code: &[u8]) -> Vec<u32> {
    bytemuck::pod_collect_to_vec(code)
}

fn spirv<'c>(descriptor: wgpu::ShaderModuleDescriptor<'c>) -> std::borrow::Cow<'c, [u32]> {
    let wgpu::ShaderSource::SpirV(code) = descriptor.source else { panic!("no SPIR-V") };
    code
}

pub fn validate(code: &[u32]) -> Result<(), String> {
    let environment = match code[1] >> 8 & 0xff {
        0 => "vulkan1.0",
        1..=3 => "vulkan1.1",
        4..=5 => "vulkan1.2",
        _ => "vulkan1.3",
    };
    let args = ["--target-env", environment, "--scalar-block-layout"];
    tools::validate(bytemuck::cast_slice(code), &args)
}

/// Fails unless the rewritten `code` is valid, has only WGSL's layouts, and leaves the same bytes
/// through wgpu, by both roads, as `code` leaves on Vulkan. Gives how many bytes the shader changed.
pub fn assert_faithful(devices: &Devices, name: &str, code: &[u8], seed: u64) -> usize {
    assert_faithful_by(&[Road::Direct, Road::Wgsl], devices, name, code, seed)
}

fn assert_faithful_by(
    roads: &[Road],
    devices: &Devices,
    name: &str,
    code: &[u8],
    seed: u64,
) -> usize {
    let code = words(code);
    let portable = spirv(try_shader_module(&code).unwrap_or_else(|it| panic!("{name}: {it}")));
    validate(&portable).unwrap_or_else(|error| panic!("{name}: {error}"));
    let translated = translations::Translated::new(&portable);
    let translated = translated.unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(translated.foreign_layouts(), [""; 0], "{name}");

    let module = Module::from_words(&code).unwrap();
    let before = Memory::noise(&module, seed);
    let expected = devices.vulkan(&module, &before);
    for &road in roads {
        let wrong = devices.wgpu(&module, &portable, road, &before).differences(&expected);
        assert!(
            wrong.is_empty(),
            "{name}, {road:?}: (binding, byte) {:?}",
            &wrong[..wrong.len().min(12)]
        );
    }
    expected.differences(&before).len()
}
