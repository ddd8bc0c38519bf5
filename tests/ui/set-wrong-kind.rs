use ash::vk;
use spirv_reflect::ash::VkSet;
use spirv_reflect::include_shader;

include_shader!(mod shader = "../fixtures/gpu/sets.comp.spv");

unsafe fn write(device: &ash::Device, set: vk::DescriptorSet, view: vk::ImageView) {
    let image = (view, vk::ImageLayout::GENERAL);
    unsafe { shader::sets::Set2 { layers: [image; 2], other: image }.vk_update(device, set) }
}

fn main() {}
