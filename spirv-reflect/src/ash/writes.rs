//! Points descriptors at resources.

use std::slice::from_ref;

use ash::vk;
use bytemuck::Pod;

use super::descriptor_type;
use crate::{
    AccelerationStructure, BindingFault, CombinedImageSampler, ConversionError, Count,
    DescriptorKind, Image, LayoutBinding, Sampler, StorageBuffer, TexelBuffer, UniformBuffer,
};

/// What one descriptor refers to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Descriptor {
    /// Part of a buffer.
    Buffer(vk::DescriptorBufferInfo),
    /// An image view, a sampler, or both.
    Image(vk::DescriptorImageInfo),
    /// A view of a texel buffer.
    TexelBuffer(vk::BufferView),
    /// An acceleration structure.
    AccelerationStructure(vk::AccelerationStructureKHR),
}

impl Descriptor {
    fn suits(&self, kind: DescriptorKind) -> bool {
        use DescriptorKind as Kind;
        match kind {
            Kind::UniformBuffer
            | Kind::StorageBuffer
            | Kind::UniformBufferDynamic
            | Kind::StorageBufferDynamic => matches!(self, Self::Buffer(_)),
            Kind::Sampler
            | Kind::CombinedImageSampler
            | Kind::SampledImage
            | Kind::StorageImage
            | Kind::InputAttachment
            | Kind::SampleWeightImage
            | Kind::BlockMatchImage => matches!(self, Self::Image(_)),
            Kind::UniformTexelBuffer | Kind::StorageTexelBuffer => {
                matches!(self, Self::TexelBuffer(_))
            }
            Kind::AccelerationStructure => matches!(self, Self::AccelerationStructure(_)),
            _ => false,
        }
    }
}

/// A write of one descriptor, for [`update_descriptor_sets`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct DescriptorWrite {
    binding: LayoutBinding,
    element: u32,
    descriptor: Descriptor,
}

impl DescriptorWrite {
    /// A write to a binding that was reflected at run time. Generated constants have `vk_write`.
    pub const fn new(binding: &LayoutBinding, descriptor: Descriptor) -> Self {
        Self { binding: *binding, element: 0, descriptor }
    }

    /// The same write, to another element of an array.
    pub const fn at(self, element: u32) -> Self {
        Self { element, ..self }
    }

    /// Vulkan's struct, but for what the descriptor refers to.
    fn target<'a>(
        &self,
        first_set: u32,
        sets: &[vk::DescriptorSet],
    ) -> Result<vk::WriteDescriptorSet<'a>, BindingFault> {
        let LayoutBinding { set, binding, class, kind, count, .. } = self.binding;
        if class.is_some() {
            return Err(BindingFault::Register);
        }
        if matches!(count, Count::Fixed(count) if self.element >= count) {
            return Err(BindingFault::NoSuchElement(self.element));
        }
        if matches!(self.descriptor, Descriptor::Buffer(info) if info.range == 0) {
            return Err(BindingFault::EmptyRange);
        }
        let ty = descriptor_type(kind).filter(|_| self.descriptor.suits(kind));
        let set = set.checked_sub(first_set).and_then(|index| sets.get(index as usize));
        Ok(vk::WriteDescriptorSet::default()
            .dst_set(*set.ok_or(BindingFault::SetNotGiven)?)
            .dst_binding(binding)
            .dst_array_element(self.element)
            .descriptor_type(ty.ok_or(BindingFault::WrongResource(kind))?)
            .descriptor_count(1))
    }
}

/// Lends Vulkan's form of `writes` to `then`. For push descriptors, pass one null set.
///
/// `sets` are numbered from `first_set`, as when binding them, and each write goes to its own.
///
/// # Errors
/// If a write's set is not among `sets`, its element is past the array's end, its buffer range is
/// empty, or its resource does not suit the binding.
pub fn with_descriptor_writes<R>(
    first_set: u32,
    sets: &[vk::DescriptorSet],
    writes: &[DescriptorWrite],
    then: impl FnOnce(&[vk::WriteDescriptorSet<'_>]) -> R,
) -> Result<R, ConversionError> {
    let mut extensions =
        vec![vk::WriteDescriptorSetAccelerationStructureKHR::default(); writes.len()];
    let mut converted = Vec::with_capacity(writes.len());
    for (write, extension) in writes.iter().zip(&mut extensions) {
        let target = write.target(first_set, sets).map_err(|cause| cause.at(&write.binding))?;
        converted.push(match &write.descriptor {
            Descriptor::Buffer(info) => target.buffer_info(from_ref(info)),
            Descriptor::Image(info) => target.image_info(from_ref(info)),
            Descriptor::TexelBuffer(view) => target.texel_buffer_view(from_ref(view)),
            Descriptor::AccelerationStructure(structure) => {
                *extension = extension.acceleration_structures(from_ref(structure));
                target.push_next(extension)
            }
        });
    }
    Ok(then(&converted))
}

/// Applies each write to its own set. `sets` are numbered from `first_set`, as when binding them.
///
/// # Safety
/// As for `vkUpdateDescriptorSets`: the sets must have the layouts of their numbers and must not be
/// in use, each write's binding must be one of its set, and each resource must be alive, large
/// enough, and made for that use.
///
/// # Errors
/// As for [`with_descriptor_writes`]. Nothing is written then.
pub unsafe fn update_descriptor_sets(
    device: &ash::Device,
    first_set: u32,
    sets: &[vk::DescriptorSet],
    writes: &[DescriptorWrite],
) -> Result<(), ConversionError> {
    // SAFETY: each struct points to the one resource that its type calls for, and the caller
    // vouches for the handles.
    with_descriptor_writes(first_set, sets, writes, |writes| unsafe {
        device.update_descriptor_sets(writes, &[]);
    })
}

const fn buffer_write(
    binding: &LayoutBinding,
    buffer: vk::Buffer,
    offset: u64,
    range: u64,
) -> DescriptorWrite {
    DescriptorWrite::new(
        binding,
        Descriptor::Buffer(vk::DescriptorBufferInfo { buffer, offset, range }),
    )
}

const fn image_write(
    binding: &LayoutBinding,
    image_view: vk::ImageView,
    image_layout: vk::ImageLayout,
    sampler: vk::Sampler,
) -> DescriptorWrite {
    let info = vk::DescriptorImageInfo { sampler, image_view, image_layout };
    DescriptorWrite::new(binding, Descriptor::Image(info))
}

macro_rules! buffer_writes {
    ($($name:ident)*) => {$(
        impl<T: Pod> $name<T> {
            /// Binds the block that starts at `offset` in `buffer`.
            pub const fn vk_write(&self, buffer: vk::Buffer, offset: u64) -> DescriptorWrite {
                buffer_write(&self.descriptor(), buffer, offset, self.size())
            }
        }

        impl<Header: Pod, Element: Pod> $name<Header, Element> {
            /// Binds the header that starts at `offset` in `buffer`, and `len` elements after it.
            /// The shader sees that as the array's length.
            pub const fn vk_write(&self, buffer: vk::Buffer, offset: u64, len: usize) -> DescriptorWrite {
                buffer_write(&self.descriptor(), buffer, offset, self.size_for(len))
            }
        }
    )*};
}

buffer_writes!(UniformBuffer StorageBuffer);

impl Image {
    /// Binds an image that will be in `layout` when the shader runs.
    pub const fn vk_write(&self, view: vk::ImageView, layout: vk::ImageLayout) -> DescriptorWrite {
        image_write(&self.descriptor(), view, layout, vk::Sampler::null())
    }
}

impl CombinedImageSampler {
    /// Binds an image that will be in `layout` when the shader runs, and its sampler.
    pub const fn vk_write(
        &self,
        view: vk::ImageView,
        layout: vk::ImageLayout,
        sampler: vk::Sampler,
    ) -> DescriptorWrite {
        image_write(&self.descriptor(), view, layout, sampler)
    }
}

impl Sampler {
    /// Binds a sampler.
    pub const fn vk_write(&self, sampler: vk::Sampler) -> DescriptorWrite {
        image_write(&self.descriptor(), vk::ImageView::null(), vk::ImageLayout::UNDEFINED, sampler)
    }
}

impl TexelBuffer {
    /// Binds a buffer view.
    pub const fn vk_write(&self, view: vk::BufferView) -> DescriptorWrite {
        DescriptorWrite::new(&self.descriptor(), Descriptor::TexelBuffer(view))
    }
}

impl AccelerationStructure {
    /// Binds a top-level acceleration structure.
    pub const fn vk_write(&self, structure: vk::AccelerationStructureKHR) -> DescriptorWrite {
        DescriptorWrite::new(&self.descriptor(), Descriptor::AccelerationStructure(structure))
    }
}
