//! What can go wrong in handing a reflected interface to a graphics API.

use std::fmt;

use crate::link::FlagFault;
use crate::{Count, DescriptorKind, Inert, LayoutBinding, Slot, Stages, VertexFormat};

/// A part of a shader's interface that a graphics API cannot take as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConversionError {
    /// A descriptor binding.
    Binding {
        /// The name of its constant. Empty in a layout made at run time.
        name: &'static str,
        /// Where it is bound.
        slot: Slot,
        /// What is wrong with it.
        cause: BindingFault,
    },
    /// A vertex attribute in a format that wgpu lacks.
    Attribute {
        /// The input location.
        location: u32,
        /// The format.
        format: VertexFormat,
    },
}

/// Why a binding could not be converted or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BindingFault {
    /// It is a Direct3D register, from DXIL.
    Register,
    /// It is an array whose length nobody has given.
    NoCount,
    /// Vulkan does not allow its flags.
    Flags(FlagFault),
    /// The API has no such kind of descriptor.
    Kind(DescriptorKind),
    /// wgpu has none of these stages.
    Stages(Stages),
    /// It is an array of buffers, which wgpu would read from SPIR-V as a single buffer.
    BufferArray,
    /// wgpu has no such texture: a rectangle, a 1D array or a storage cube, for instance.
    ImageShape,
    /// wgpu has no storage texture in the declared format, or none is declared.
    StorageFormat(crate::spirv::ImageFormat),
    /// wgpu does not allow the declared access to it.
    Access(crate::vocabulary::Access),
    /// What was to be written does not suit this kind of descriptor.
    WrongResource(DescriptorKind),
    /// A write was aimed at this element, which is past the end of the array.
    NoSuchElement(u32),
    /// A write would bind no bytes of a buffer.
    EmptyRange,
    /// The shader asks for the length of a runtime array, and wgpu can bind no range that gives it.
    Length {
        /// The number of elements that was to be bound.
        given: u64,
        /// The next number that can be bound.
        least: u64,
    },
    /// Its set is not among those that were passed.
    SetNotGiven,
}

impl BindingFault {
    pub(crate) fn at(self, binding: &LayoutBinding) -> ConversionError {
        ConversionError::Binding { name: binding.name, slot: binding.slot(), cause: self }
    }
}

/// The descriptor count of a binding that a Vulkan-style set layout can hold.
pub(crate) fn descriptor_count(binding: &LayoutBinding) -> Result<u32, BindingFault> {
    match (binding.class, binding.count) {
        (Some(_), _) => Err(BindingFault::Register),
        (None, Count::Unbounded) => Err(BindingFault::NoCount),
        (None, Count::Fixed(count)) => Ok(count),
    }
}

impl fmt::Display for ConversionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Binding { name: "", slot, cause } => write!(f, "{slot}: {cause}"),
            Self::Binding { name, slot, cause } => write!(f, "`{}` ({slot}): {cause}", Inert(name)),
            Self::Attribute { location, format } => write!(
                f,
                "vertex input at location {location}: wgpu has no format {format}; \
                 choose another with `formats(...)`"
            ),
        }
    }
}

impl fmt::Display for BindingFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register => {
                f.write_str("it is a Direct3D register; compile the shader to SPIR-V")
            }
            Self::NoCount => f.write_str(
                "the array has no length; give one with `bindings(NAME(count = N))`, \
                 or set the binding's `count`",
            ),
            Self::Flags(fault) => fault.fmt(f),
            Self::Kind(DescriptorKind::CombinedImageSampler) => f.write_str(
                "wgpu has no combined image sampler; \
                 declare a texture and a sampler with a binding each",
            ),
            Self::Kind(kind) => write!(f, "this API has no {kind}"),
            Self::Stages(stages) => {
                f.write_str("wgpu lacks the stages")?;
                stages.iter_names().try_for_each(|(name, _)| write!(f, " {name}"))
            }
            Self::BufferArray => f.write_str(
                "wgpu cannot read an array of buffers from SPIR-V; put the array inside one block",
            ),
            Self::ImageShape => f.write_str(
                "wgpu has no such texture; it has 1D, 2D, 2D array and 3D textures, and \
                 for sampling also cubes, cube arrays and multisampled 2D textures",
            ),
            Self::StorageFormat(format) => write!(
                f,
                "wgpu has no storage texture of format {format}; declare one such as `rgba8`"
            ),
            Self::Access(_) => f.write_str("wgpu does not allow `writeonly` here; remove it"),
            Self::WrongResource(kind) => write!(f, "the resource does not suit this {kind}"),
            Self::NoSuchElement(index) => write!(f, "it has no element {index}"),
            Self::EmptyRange => f.write_str("a descriptor cannot cover zero bytes of a buffer"),
            Self::Length { given, least } => write!(
                f,
                "the shader would find a length of {least}, as wgpu binds no range of exactly \
                 {given} elements; bind {least}, or pass the count to the shader yourself"
            ),
            Self::SetNotGiven => f.write_str("its set is not among the descriptor sets given"),
        }
    }
}

impl std::error::Error for ConversionError {}
