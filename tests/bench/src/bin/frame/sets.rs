//! Typed sets against the same writes by hand. The driver does nothing, so all time is the caller's.

use std::hint::black_box;
use std::slice::from_ref;

use ash::vk::{self, DescriptorType as Type, Handle};
use spirv_reflect::ash::VkSet;
use spirv_reflect::include_shader;
use spirv_reflect_tests::null_driver;

use crate::compare;

include_shader!(mod shader = "../fixtures/gpu/sets-vulkan.comp.spv");

const CALLS: u32 = 10_000;
const DESCRIPTORS: u32 = 8;
const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

struct Handles {
    seen: vk::Buffer,
    items: [vk::Buffer; 3],
    texels: vk::BufferView,
    storage_image: vk::ImageView,
    sampled_images: [vk::ImageView; 2],
    sampler: vk::Sampler,
}

#[inline(always)]
fn typed(handles: &Handles) -> impl VkSet {
    use shader::bindings::{ITEMS, SEEN};
    shader::sets::Set1 {
        seen: SEEN.vk_buffer(handles.seen, 0),
        items: handles.items.map(|item| ITEMS.vk_buffer(item, 0)),
        texels: handles.texels,
        storage_image: (handles.storage_image, LAYOUT),
        combined: handles.sampled_images.map(|view| (view, LAYOUT, handles.sampler)),
    }
}

#[inline(always)]
fn by_hand(
    handles: &Handles,
    set: vk::DescriptorSet,
    then: impl FnOnce(&[vk::WriteDescriptorSet]),
) {
    let buffer = |buffer, range| vk::DescriptorBufferInfo { buffer, offset: 0, range };
    let image =
        |image_view| vk::DescriptorImageInfo::default().image_view(image_view).image_layout(LAYOUT);
    let write = |binding, ty| {
        vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding).descriptor_type(ty)
    };
    then(&[
        write(0, Type::STORAGE_BUFFER).buffer_info(&[buffer(handles.seen, 20)]),
        write(1, Type::UNIFORM_BUFFER).buffer_info(&handles.items.map(|item| buffer(item, 16))),
        write(2, Type::UNIFORM_TEXEL_BUFFER).texel_buffer_view(from_ref(&handles.texels)),
        write(3, Type::STORAGE_IMAGE).image_info(&[image(handles.storage_image)]),
        write(7, Type::COMBINED_IMAGE_SAMPLER)
            .image_info(&handles.sampled_images.map(|view| image(view).sampler(handles.sampler))),
    ]);
}

pub fn run() {
    let (device, push) = black_box(null_driver::open());
    let mut handles = Handles {
        seen: Handle::from_raw(1),
        items: [2, 3, 4].map(Handle::from_raw),
        texels: Handle::from_raw(5),
        storage_image: Handle::from_raw(6),
        sampled_images: [7, 8].map(Handle::from_raw),
        sampler: Handle::from_raw(9),
    };
    let (set, no_set) = (black_box(vk::DescriptorSet::from_raw(10)), vk::DescriptorSet::null());
    let (commands, layout) = black_box(Default::default());
    let compute = vk::PipelineBindPoint::COMPUTE;
    crate::heading();
    // SAFETY: this driver looks at no handle.
    unsafe {
        compare(
            ("`vk_update`, 5 bindings", "by hand"),
            CALLS,
            &mut handles,
            |it| typed(it).vk_update(&device, set),
            |it| by_hand(it, set, |writes| device.update_descriptor_sets(writes, &[])),
        );
        compare(
            ("`vk_push`, 5 bindings", "by hand"),
            CALLS,
            &mut handles,
            |it| typed(it).vk_push(&push, commands, compute, layout),
            |it| {
                by_hand(it, no_set, |writes| {
                    push.cmd_push_descriptor_set(commands, compute, layout, 1, writes)
                })
            },
        );
    }
    let written = null_driver::take_descriptors();
    assert!(written > 0 && written.is_multiple_of(CALLS * DESCRIPTORS));
}
