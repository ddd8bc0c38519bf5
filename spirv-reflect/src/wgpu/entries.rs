//! Typed entries of a bind group.

use std::num::NonZero;

use bytemuck::Pod;
use wgpu::{BindGroupEntry, BindingResource};

use crate::private::BlockSizes;
use crate::{
    BindingFault, ConversionError, Image, LayoutBinding, Sampler, StorageBuffer, UniformBuffer,
};

/// The least size from `size` up that wgpu will bind here.
const fn bindable_size(binding: &LayoutBinding, size: u64) -> u64 {
    let size = if size < binding.min_size { binding.min_size } else { size };
    match size.checked_next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT) {
        Some(size) => size,
        None => u64::MAX,
    }
}

/// The bytes to bind for `len` elements. Fails if the shader asks for the length, and would find
/// another in them.
pub(super) fn bindable_range(
    binding: &LayoutBinding,
    sizes: BlockSizes,
    len: usize,
) -> Result<u64, ConversionError> {
    let (given, size) = (len as u64, bindable_size(binding, sizes.size_for(len)));
    match (size - sizes.header).checked_div(sizes.element_stride) {
        Some(least) if binding.length_is_read && least > given => {
            Err(BindingFault::Length { given, least }.at(binding))
        }
        _ => Ok(size),
    }
}

/// Where [`bindable_range`] fails, the range is not rounded up, and wgpu refuses it.
pub(super) fn block_entry<'a>(
    binding: &LayoutBinding,
    sizes: BlockSizes,
    buffer: &'a wgpu::Buffer,
    offset: u64,
    len: usize,
) -> BindGroupEntry<'a> {
    // To wgpu, no size means the rest of the buffer.
    let size = bindable_range(binding, sizes, len).unwrap_or(sizes.size_for(len).max(1));
    buffer_entry(binding.binding, buffer, offset, size)
}

fn buffer_entry(binding: u32, buffer: &wgpu::Buffer, offset: u64, size: u64) -> BindGroupEntry<'_> {
    let part = wgpu::BufferBinding { buffer, offset, size: NonZero::new(size) };
    BindGroupEntry { binding, resource: BindingResource::Buffer(part) }
}

macro_rules! buffer_entries {
    ($($name:ident)*) => {$(
        impl<T: Pod> $name<T> {
            /// The size of a wgpu buffer that holds the block. wgpu rounds a block up to its
            /// alignment, so this can be more than `size`.
            pub const fn wgpu_size(&self) -> u64 {
                bindable_size(&self.descriptor(), self.size())
            }

            /// Binds the block that starts at `offset` in `buffer`.
            pub fn wgpu_entry<'a>(&self, buffer: &'a wgpu::Buffer, offset: u64) -> BindGroupEntry<'a> {
                buffer_entry(self.binding, buffer, offset, self.wgpu_size())
            }
        }

        impl<Header: Pod, Element: Pod> $name<Header, Element> {
            pub(super) const fn sizes(&self) -> BlockSizes {
                let header = self.offset_of(0);
                BlockSizes { header, element_stride: self.offset_of(1) - header }
            }

            /// The size of a wgpu buffer that holds the header and `len` elements. wgpu wants room
            /// for at least one element, rounded up to the block's alignment.
            pub const fn wgpu_size_for(&self, len: usize) -> u64 {
                bindable_size(&self.descriptor(), self.size_for(len))
            }

            /// Binds `wgpu_size_for(len)` bytes from `offset` in `buffer`.
            ///
            /// Where [`try_wgpu_entry`](Self::try_wgpu_entry) fails, the range is not rounded up,
            /// and `create_bind_group` raises a validation error about its size.
            pub fn wgpu_entry<'a>(&self, buffer: &'a wgpu::Buffer, offset: u64, len: usize) -> BindGroupEntry<'a> {
                block_entry(&self.descriptor(), self.sizes(), buffer, offset, len)
            }

            /// [`wgpu_entry`](Self::wgpu_entry), for a caller that wants the refusal as a value.
            ///
            /// # Errors
            /// If the shader asks for the array's length and would not find `len`, because the
            /// least range that wgpu binds has room for more.
            pub fn try_wgpu_entry<'a>(
                &self,
                buffer: &'a wgpu::Buffer,
                offset: u64,
                len: usize,
            ) -> Result<BindGroupEntry<'a>, ConversionError> {
                let size = bindable_range(&self.descriptor(), self.sizes(), len)?;
                Ok(buffer_entry(self.binding, buffer, offset, size))
            }
        }
    )*};
}

buffer_entries!(UniformBuffer StorageBuffer);

impl Image {
    /// Binds a texture.
    pub fn wgpu_entry<'a>(&self, view: &'a wgpu::TextureView) -> BindGroupEntry<'a> {
        BindGroupEntry { binding: self.binding, resource: BindingResource::TextureView(view) }
    }

    /// Binds an array of textures.
    pub fn wgpu_array_entry<'a>(&self, views: &'a [&'a wgpu::TextureView]) -> BindGroupEntry<'a> {
        BindGroupEntry { binding: self.binding, resource: BindingResource::TextureViewArray(views) }
    }
}

impl Sampler {
    /// Binds a sampler.
    pub fn wgpu_entry<'a>(&self, sampler: &'a wgpu::Sampler) -> BindGroupEntry<'a> {
        BindGroupEntry { binding: self.binding, resource: BindingResource::Sampler(sampler) }
    }

    /// Binds an array of samplers.
    pub fn wgpu_array_entry<'a>(&self, samplers: &'a [&'a wgpu::Sampler]) -> BindGroupEntry<'a> {
        BindGroupEntry { binding: self.binding, resource: BindingResource::SamplerArray(samplers) }
    }
}
