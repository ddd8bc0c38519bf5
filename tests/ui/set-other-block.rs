use ash::vk;
use spirv_reflect::ash::{VkSet, Vulkan};
use spirv_reflect::include_shader;

include_shader!(mod shader = "../fixtures/gpu/sets-vulkan.comp.spv");

unsafe fn write(device: &ash::Device, set: vk::DescriptorSet, buffer: vk::Buffer) {
    let item = shader::bindings::ITEMS.vk_buffer(buffer, 0);
    unsafe { shader::sets::Set0 { pick: item }.vk_update(device, set) }
    let _ = shader::sets::Set0::<Vulkan> { pick: item };
}

fn main() {}
