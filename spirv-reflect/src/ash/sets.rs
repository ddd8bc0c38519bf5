//! Writes and pushes typed sets.

use std::array::from_fn;
use std::fmt;
use std::marker::PhantomData;

use ash::khr::push_descriptor;
use ash::vk;
use bytemuck::Pod;

use super::descriptor_type;
use crate::sets::{Bindable, SetTarget};
use crate::{Api, BindingFault, ConversionError, StorageBuffer, TypedSet, UniformBuffer};

/// The [`Api`] of a set that is written with ash, as in `sets::Set0<Vulkan>`.
///
/// An image comes with the layout that it will be in when the shader runs.
#[derive(Clone, Copy, Debug)]
pub enum Vulkan {}

impl Api for Vulkan {
    type Buffer<B: 'static> = TypedBuffer<B>;
    type Image = (vk::ImageView, vk::ImageLayout);
    type CombinedImageSampler = (vk::ImageView, vk::ImageLayout, vk::Sampler);
    type Sampler = vk::Sampler;
    type TexelBuffer = vk::BufferView;
    type AccelerationStructure = vk::AccelerationStructureKHR;
    type Entry<'e> = vk::WriteDescriptorSet<'e>;
}

/// The methods of every struct in `sets::`. Each is one call to Vulkan, and allocates nothing.
///
/// # Panics
/// If a buffer was made for a runtime array of the same elements at another stride.
pub trait VkSet: TypedSet<Vulkan> {
    /// Writes every field to `set`.
    ///
    /// # Safety
    /// As for `vkUpdateDescriptorSets`: `set` must have this set's layout, with no immutable sampler
    /// where a field is a sampler, and must not be in use. Each resource must be alive, large
    /// enough, and made for that use.
    unsafe fn vk_update(&self, device: &ash::Device, set: vk::DescriptorSet) {
        self.with_entries(|writes| {
            writes.iter_mut().for_each(|write| write.dst_set = set);
            // SAFETY: each write points to what its type calls for, and the caller vouches for the
            // handles.
            unsafe { device.update_descriptor_sets(writes, &[]) }
        });
    }

    /// Records a push of every field.
    ///
    /// # Safety
    /// As for `vkCmdPushDescriptorSetKHR`: `commands` must be recording, and `layout` must hold this
    /// set's layout, created with `PUSH_DESCRIPTOR_KHR`. Each resource must be alive, large enough,
    /// and made for that use.
    unsafe fn vk_push(
        &self,
        device: &push_descriptor::Device,
        commands: vk::CommandBuffer,
        bind_point: vk::PipelineBindPoint,
        layout: vk::PipelineLayout,
    ) {
        // SAFETY: as in `vk_update`.
        self.with_entries(|writes| unsafe {
            device.cmd_push_descriptor_set(commands, bind_point, layout, Self::NUMBER, writes);
        });
    }
}

impl<S: TypedSet<Vulkan>> VkSet for S {}

/// A range of a buffer that holds the block of a constant of type `B`, from its `vk_buffer`.
///
/// It owns nothing, and fits every field whose constant has that type.
pub struct TypedBuffer<B> {
    buffer: vk::Buffer,
    offset: u64,
    range: u64,
    element_stride: u64,
    binding: PhantomData<fn() -> B>,
}

impl<B> TypedBuffer<B> {
    const fn new(buffer: vk::Buffer, offset: u64, range: u64, element_stride: u64) -> Self {
        Self { buffer, offset, range, element_stride, binding: PhantomData }
    }

    /// The buffer, and the bytes of it that the shader sees.
    pub const fn info(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo { buffer: self.buffer, offset: self.offset, range: self.range }
    }
}

impl<B> Clone for TypedBuffer<B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for TypedBuffer<B> {}

impl<B> fmt::Debug for TypedBuffer<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TypedBuffer").field(&self.info()).finish()
    }
}

macro_rules! typed_buffers {
    ($($name:ident)*) => {$(
        impl<T: Pod> $name<T> {
            /// Says that `buffer` holds this block at `offset`. For a dynamic binding, that is the
            /// first copy.
            pub const fn vk_buffer(&self, buffer: vk::Buffer, offset: u64) -> TypedBuffer<Self> {
                // A block may be empty, but neither a range nor a buffer.
                let range = if self.size() == 0 { 1 } else { self.size() };
                TypedBuffer::new(buffer, offset, range, 0)
            }
        }

        impl<Header: Pod, Element: Pod> $name<Header, Element> {
            /// Says that `buffer` holds the header at `offset`, and `len` elements after it. The
            /// shader sees that as the array's length.
            ///
            /// # Errors
            /// If that is no bytes at all.
            pub fn vk_buffer(
                &self,
                buffer: vk::Buffer,
                offset: u64,
                len: usize,
            ) -> Result<TypedBuffer<Self>, ConversionError> {
                let stride = self.offset_of(1) - self.offset_of(0);
                match self.size_for(len) {
                    0 => Err(BindingFault::EmptyRange.at(&self.descriptor())),
                    range => Ok(TypedBuffer::new(buffer, offset, range, stride)),
                }
            }
        }
    )*};
}

typed_buffers!(UniformBuffer StorageBuffer);

/// Vulkan's struct, but for its set and for what the descriptors refer to.
#[inline]
fn write<'e>(target: &SetTarget) -> vk::WriteDescriptorSet<'e> {
    let ty = descriptor_type(target.binding.kind).expect("only a known kind has a field");
    vk::WriteDescriptorSet::default().dst_binding(target.binding.binding).descriptor_type(ty)
}

impl<B> Bindable<Vulkan> for TypedBuffer<B> {
    type Scratch<const N: usize> = [vk::DescriptorBufferInfo; N];

    #[inline]
    fn entry<'e, const N: usize>(
        buffers: &'e [Self; N],
        target: &SetTarget,
        scratch: &'e mut Option<Self::Scratch<N>>,
    ) -> vk::WriteDescriptorSet<'e> {
        if target.sizes.element_stride != 0 {
            buffers.iter().for_each(|buffer| target.expect_stride(buffer.element_stride));
        }
        write(target).buffer_info(scratch.insert(from_fn(|index| buffers[index].info())))
    }
}

macro_rules! images {
    ($($ty:ty: $value:pat => { $($field:ident),* },)*) => {$(
        impl Bindable<Vulkan> for $ty {
            type Scratch<const N: usize> = [vk::DescriptorImageInfo; N];

            #[inline]
            fn entry<'e, const N: usize>(
                values: &'e [Self; N],
                target: &SetTarget,
                scratch: &'e mut Option<Self::Scratch<N>>,
            ) -> vk::WriteDescriptorSet<'e> {
                let infos = values.map(|$value| vk::DescriptorImageInfo::default()$(.$field($field))*);
                write(target).image_info(scratch.insert(infos))
            }
        }
    )*};
}

images! {
    (vk::ImageView, vk::ImageLayout): (image_view, image_layout) => { image_view, image_layout },
    (vk::ImageView, vk::ImageLayout, vk::Sampler):
        (image_view, image_layout, sampler) => { image_view, image_layout, sampler },
    vk::Sampler: sampler => { sampler },
}

impl Bindable<Vulkan> for vk::BufferView {
    type Scratch<const N: usize> = ();

    #[inline]
    fn entry<'e, const N: usize>(
        views: &'e [Self; N],
        target: &SetTarget,
        _: &'e mut Option<()>,
    ) -> vk::WriteDescriptorSet<'e> {
        write(target).texel_buffer_view(views)
    }
}

impl Bindable<Vulkan> for vk::AccelerationStructureKHR {
    type Scratch<const N: usize> = vk::WriteDescriptorSetAccelerationStructureKHR<'static>;

    #[inline]
    fn entry<'e, const N: usize>(
        structures: &'e [Self; N],
        target: &SetTarget,
        scratch: &'e mut Option<Self::Scratch<N>>,
    ) -> vk::WriteDescriptorSet<'e> {
        // Only the write reads this pointer, and it borrows `structures`.
        let extension = scratch.insert(vk::WriteDescriptorSetAccelerationStructureKHR {
            acceleration_structure_count: N as u32,
            p_acceleration_structures: structures.as_ptr(),
            ..Default::default()
        });
        write(target).descriptor_count(N as u32).push_next(extension)
    }
}
