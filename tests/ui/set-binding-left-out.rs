use ash::vk;
use spirv_reflect::ash::VkSet;
use spirv_reflect::include_shader;

include_shader!(mod shader = "../fixtures/gpu/sets.comp.spv");

unsafe fn write(device: &ash::Device, set: vk::DescriptorSet, other: vk::Sampler) {
    unsafe { shader::sets::Set2 { other }.vk_update(device, set) }
}

fn main() {}
