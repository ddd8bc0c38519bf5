//! A Vulkan driver that only counts the descriptors that it is given, to measure the caller alone.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_void};

use ash::khr::push_descriptor;
use ash::vk;

thread_local! {
    static DESCRIPTORS: Cell<u32> = const { Cell::new(0) };
}

/// A device that has `vkUpdateDescriptorSets` and `vkCmdPushDescriptorSetKHR`, and ignores handles.
pub fn open() -> (ash::Device, push_descriptor::Device) {
    // SAFETY: `function` gives null, or a function with the signature of that name.
    let (instance, device) = unsafe {
        (
            ash::Instance::load_with(function, vk::Instance::null()),
            ash::Device::load_with(function, vk::Device::null()),
        )
    };
    let push = push_descriptor::Device::new(&instance, &device);
    (device, push)
}

/// How many descriptors this thread has written or pushed since it last asked.
pub fn take_descriptors() -> u32 {
    DESCRIPTORS.take()
}

fn function(name: &CStr) -> *const c_void {
    match name.to_bytes() {
        b"vkGetDeviceProcAddr" => device_function as *const c_void,
        b"vkUpdateDescriptorSets" => update as *const c_void,
        b"vkCmdPushDescriptorSetKHR" => push as *const c_void,
        _ => std::ptr::null(),
    }
}

unsafe extern "system" fn device_function(_: vk::Device, name: *const c_char) -> *const c_void {
    // SAFETY: Vulkan's callers pass a C string.
    function(unsafe { CStr::from_ptr(name) })
}

unsafe extern "system" fn update(
    _: vk::Device,
    count: u32,
    writes: *const vk::WriteDescriptorSet<'_>,
    _: u32,
    _: *const vk::CopyDescriptorSet<'_>,
) {
    // SAFETY: ash passes the parts of a slice.
    note(unsafe { std::slice::from_raw_parts(writes, count as usize) });
}

unsafe extern "system" fn push(
    _: vk::CommandBuffer,
    _: vk::PipelineBindPoint,
    _: vk::PipelineLayout,
    _: u32,
    count: u32,
    writes: *const vk::WriteDescriptorSet<'_>,
) {
    // SAFETY: ash passes the parts of a slice.
    note(unsafe { std::slice::from_raw_parts(writes, count as usize) });
}

fn note(writes: &[vk::WriteDescriptorSet<'_>]) {
    let descriptors: u32 = writes.iter().map(|write| write.descriptor_count).sum();
    DESCRIPTORS.set(DESCRIPTORS.get().wrapping_add(descriptors));
}
