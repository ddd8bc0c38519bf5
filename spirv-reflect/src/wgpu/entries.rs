//! Typed entries of a bind group.

use std::num::NonZero;
use std::ops::Range;

use bytemuck::Pod;
use wgpu::{BindGroupEntry, BindingResource};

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

/// Fails if the shader asks for the length, and finds another than `len` in `size` bytes.
fn check_length(
    binding: &LayoutBinding,
    first_element: Range<u64>,
    size: u64,
    len: usize,
) -> Result<(), ConversionError> {
    let (given, Range { start, end }) = (len as u64, first_element);
    match (size - start).checked_div(end - start) {
        Some(least) if binding.length_is_read && least > given => {
            Err(BindingFault::Length { given, least }.at(binding))
        }
        _ => Ok(()),
    }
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
                // To wgpu, no size means the rest of the buffer.
                let exact = || buffer_entry(self.binding, buffer, offset, self.size_for(len).max(1));
                self.try_wgpu_entry(buffer, offset, len).unwrap_or_else(|_| exact())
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
                let size = self.wgpu_size_for(len);
                check_length(&self.descriptor(), self.offset_of(0)..self.offset_of(1), size, len)?;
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
}

impl Sampler {
    /// Binds a sampler.
    pub fn wgpu_entry<'a>(&self, sampler: &'a wgpu::Sampler) -> BindGroupEntry<'a> {
        BindGroupEntry { binding: self.binding, resource: BindingResource::Sampler(sampler) }
    }
}
