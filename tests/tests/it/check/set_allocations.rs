//! Writing or pushing a typed set allocates nothing.

use ash::vk;
use spirv_reflect::ash::VkSet;
use spirv_reflect::include_shader;
use spirv_reflect_tests::{allocations, null_driver};

include_shader!(mod shader = "fixtures/gpu/sets-vulkan.comp.spv");
include_shader!(mod rays = "fixtures/macro/sets-entries.spv");

fn assert_free(set: impl VkSet, descriptors: u32) {
    let (device, push) = null_driver::open();
    // SAFETY: this driver looks at no handle.
    let ((), allocated) = allocations::measure(|| unsafe {
        set.vk_update(&device, vk::DescriptorSet::null());
        let (commands, layout) = Default::default();
        set.vk_push(&push, commands, vk::PipelineBindPoint::COMPUTE, layout);
    });
    assert_eq!((allocated.calls, null_driver::take_descriptors()), (0, 2 * descriptors));
}

#[test]
fn no_kind_of_field_allocates() {
    use shader::bindings::{ITEMS, SEEN};
    let set = shader::sets::Set1 {
        seen: SEEN.vk_buffer(vk::Buffer::null(), 0),
        items: [ITEMS.vk_buffer(vk::Buffer::null(), 0); 3],
        texels: vk::BufferView::null(),
        storage_image: Default::default(),
        combined: Default::default(),
    };
    assert_free(set, 8);
    assert_free(
        rays::sets::from_photo::Set1 { scenes: [vk::AccelerationStructureKHR::null(); 2] },
        2,
    );
}
