//! Typed entries of a bind group.

use std::num::NonZero;

use bytemuck::Pod;
use wgpu::{BindGroupEntry, BindingResource};

use crate::{Image, LayoutBinding, Sampler, StorageBuffer, UniformBuffer};

/// The least size from `size` up that wgpu will bind here.
const fn bindable_size(binding: &LayoutBinding, size: u64) -> u64 {
    let size = if size < binding.min_size { binding.min_size } else { size };
    match size.checked_next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT) {
        Some(size) => size,
        None => u64::MAX,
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
            pub fn wgpu_entry<'a>(&self, buffer: &'a wgpu::Buffer, offset: u64, len: usize) -> BindGroupEntry<'a> {
                buffer_entry(self.binding, buffer, offset, self.wgpu_size_for(len))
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
