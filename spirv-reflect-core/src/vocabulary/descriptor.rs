//! The facts that describe a descriptor, at run time and in generated constants alike.

use std::fmt;

use crate::spirv::ImageFormat;
use crate::vocabulary::Scalar;

/// Where a descriptor is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    /// The descriptor set, or Direct3D's register space.
    pub set: u32,
    /// The binding number, or Direct3D's register.
    pub binding: u32,
    /// Direct3D numbers each class of register separately. `None` in SPIR-V.
    pub class: Option<RegisterClass>,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.class {
            Some(class) => write!(f, "{}{}, space{}", class.letter(), self.binding, self.set),
            None => write!(f, "set {}, binding {}", self.set, self.binding),
        }
    }
}

/// A class of Direct3D register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum RegisterClass {
    ConstantBuffer,
    ShaderResource,
    UnorderedAccess,
    Sampler,
}

impl RegisterClass {
    /// The letter of HLSL's `register(b0)`.
    pub const fn letter(self) -> char {
        match self {
            Self::ConstantBuffer => 'b',
            Self::ShaderResource => 't',
            Self::UnorderedAccess => 'u',
            Self::Sampler => 's',
        }
    }
}

/// How many descriptors a binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Count {
    /// This many.
    Fixed(u32),
    /// The shader declares an array without a length.
    Unbounded,
}

/// A kind of descriptor, as in `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum DescriptorKind {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    UniformBufferDynamic,
    StorageBufferDynamic,
    InputAttachment,
    AccelerationStructure,
    /// An image that is decorated `WeightTextureQCOM`.
    SampleWeightImage,
    /// An image that is decorated `BlockMatchTextureQCOM`.
    BlockMatchImage,
    Tensor,
    /// A slot that arrays of several kinds share.
    Mutable,
    /// A type that this version does not know.
    Unknown,
}

impl fmt::Display for DescriptorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sampler => "sampler",
            Self::CombinedImageSampler => "combined image sampler",
            Self::SampledImage => "sampled image",
            Self::StorageImage => "storage image",
            Self::UniformTexelBuffer => "uniform texel buffer",
            Self::StorageTexelBuffer => "storage texel buffer",
            Self::UniformBuffer => "uniform buffer",
            Self::StorageBuffer => "storage buffer",
            Self::UniformBufferDynamic => "dynamic uniform buffer",
            Self::StorageBufferDynamic => "dynamic storage buffer",
            Self::InputAttachment => "input attachment",
            Self::AccelerationStructure => "acceleration structure",
            Self::SampleWeightImage => "sample weight image",
            Self::BlockMatchImage => "block match image",
            Self::Tensor => "tensor",
            Self::Mutable => "mutable descriptor",
            Self::Unknown => "descriptor of unknown kind",
        })
    }
}

/// A set of descriptor kinds: the type list of a mutable descriptor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DescriptorKinds(u32);

impl DescriptorKinds {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The kinds that may share a mutable descriptor.
    pub(crate) const MUTABLE: [DescriptorKind; 6] = [
        DescriptorKind::SampledImage,
        DescriptorKind::StorageImage,
        DescriptorKind::UniformTexelBuffer,
        DescriptorKind::StorageTexelBuffer,
        DescriptorKind::UniformBuffer,
        DescriptorKind::StorageBuffer,
    ];

    /// This set and `kind`.
    #[must_use]
    pub const fn with(self, kind: DescriptorKind) -> Self {
        Self(self.0 | 1 << kind as u32)
    }

    /// Whether the set holds `kind`.
    pub const fn contains(self, kind: DescriptorKind) -> bool {
        self.0 & 1 << kind as u32 != 0
    }

    /// The kinds in the set, in Vulkan's order.
    pub fn iter(self) -> impl Iterator<Item = DescriptorKind> {
        Self::MUTABLE.into_iter().filter(move |&kind| self.contains(kind))
    }
}

/// What a declaration allows a shader to do with a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Access {
    ReadOnly,
    WriteOnly,
    ReadWrite,
    /// Declared both `readonly` and `writeonly`: only its size can be asked for.
    QueryOnly,
}

impl Access {
    pub(crate) fn new(reads: bool, writes: bool) -> Self {
        match (reads, writes) {
            (true, true) => Self::ReadWrite,
            (true, false) => Self::ReadOnly,
            (false, true) => Self::WriteOnly,
            (false, false) => Self::QueryOnly,
        }
    }

    pub(crate) fn reads(self) -> bool {
        matches!(self, Self::ReadOnly | Self::ReadWrite)
    }

    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::WriteOnly | Self::ReadWrite)
    }

    /// All that either allows.
    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.reads() || other.reads(), self.writes() || other.writes())
    }
}

/// The dimension of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Dimension {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    SubpassData,
    /// Another value of SPIR-V's `Dim`.
    Other(u32),
}

/// The type of an image or a texel buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageInfo {
    /// The dimension.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it has several samples for each texel.
    pub multisampled: bool,
    /// Whether it is declared as a depth image.
    pub depth: bool,
    /// Whether it is accessed without a sampler.
    pub storage: bool,
    /// The declared texel format, often `ImageFormat::UNKNOWN`.
    pub format: ImageFormat,
    /// The scalar that reading it gives.
    pub sample_type: Scalar,
}

impl ImageInfo {
    /// The kind of descriptor that holds it: `sampled` for a texture, whose type does not tell.
    pub(crate) fn descriptor_kind(self, sampled: DescriptorKind) -> DescriptorKind {
        match (self.dimension, self.storage) {
            (Dimension::SubpassData, _) => DescriptorKind::InputAttachment,
            (Dimension::Buffer, true) => DescriptorKind::StorageTexelBuffer,
            (Dimension::Buffer, false) => DescriptorKind::UniformTexelBuffer,
            (_, true) => DescriptorKind::StorageImage,
            (_, false) => sampled,
        }
    }
}
