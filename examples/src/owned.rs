//! Destroys Vulkan objects at the end of their scope.

use std::ops::Deref;

use ash::vk;

use crate::Gpu;

/// A handle, or several, that a device can destroy.
pub trait Destroy {
    /// # Safety
    /// It must belong to `device`, and must not be used again.
    unsafe fn destroy(&self, device: &ash::Device);
}

macro_rules! destroy {
    ($($handle:ident => $call:ident,)*) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(&self, device: &ash::Device) {
                // SAFETY: the caller's promise is all that Vulkan asks for.
                unsafe { device.$call(*self, None) }
            }
        }
    )*};
}

destroy! {
    Buffer => destroy_buffer,
    BufferView => destroy_buffer_view,
    CommandPool => destroy_command_pool,
    DescriptorPool => destroy_descriptor_pool,
    DescriptorSetLayout => destroy_descriptor_set_layout,
    DeviceMemory => free_memory,
    Image => destroy_image,
    ImageView => destroy_image_view,
    Pipeline => destroy_pipeline,
    PipelineLayout => destroy_pipeline_layout,
    RenderPass => destroy_render_pass,
    Sampler => destroy_sampler,
    ShaderModule => destroy_shader_module,
}

impl<T: Destroy> Destroy for Vec<T> {
    unsafe fn destroy(&self, device: &ash::Device) {
        for handle in self {
            // SAFETY: the caller's promise covers each element.
            unsafe { handle.destroy(device) }
        }
    }
}

/// Dereferences to a handle, and destroys it when dropped.
#[derive(Debug)]
pub struct Owned<'g, T: Destroy> {
    gpu: &'g Gpu,
    handle: T,
}

impl Gpu {
    /// Takes over an object.
    ///
    /// # Safety
    /// It must belong to this device, and nothing else may destroy it.
    pub unsafe fn own<T: Destroy>(&self, handle: T) -> Owned<'_, T> {
        Owned { gpu: self, handle }
    }
}

impl<T: Destroy> Deref for Owned<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Destroy> Drop for Owned<'_, T> {
    fn drop(&mut self) {
        // SAFETY: `own` was promised the handle, and `Gpu::run` leaves no work pending.
        unsafe { self.handle.destroy(&self.gpu.device) }
    }
}
