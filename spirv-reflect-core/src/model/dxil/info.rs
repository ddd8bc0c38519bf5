//! The facts of a DXIL module that SPIR-V has no twin for.

use super::library::Library;
use super::root_signature::{RootConstants, RootSignature};
use crate::model::Variable;
use crate::vocabulary::{Count, RegisterClass, Slot, Stage};

/// What only DXIL tells. See [`Module::dxil`](crate::model::Module::dxil).
#[derive(Clone, Debug)]
pub struct DxilInfo {
    pub(crate) stage: Option<Stage>,
    pub(crate) compiler: String,
    /// The bitcode that runs, which is the same with and without reflection data.
    pub(crate) program: Vec<u8>,
    pub(crate) stripped: bool,
    pub(crate) native_16_bit: bool,
    pub(crate) root_signature: Option<RootSignature>,
    pub(crate) library: Option<Library>,
    /// One for each of the module's first variables.
    pub(crate) resources: Vec<ResourceInfo>,
    /// One for each variable after the resources.
    pub(crate) rows: Vec<SignatureRow>,
    /// One for each entry point.
    pub(crate) entry_points: Vec<EntryPointInfo>,
    /// The sizes in bytes of what its functions send, sorted.
    pub(crate) sent: Vec<(RayData, u32)>,
}

/// What one ray-tracing shader hands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RayData {
    Payload,
    Callable,
    Attributes,
}

impl DxilInfo {
    /// The kind of shader, or `None` for a library.
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    /// The compiler's name and version, in its own words.
    pub fn compiler(&self) -> Option<&str> {
        Some(self.compiler.as_str()).filter(|text| !text.is_empty())
    }

    /// Whether resources lost their names or buffers their members, as `-Qstrip_reflect` causes.
    pub fn is_stripped(&self) -> bool {
        self.stripped
    }

    /// Whether it was compiled with `-enable-16bit-types`. If not, those types take 32 bits.
    pub fn has_16_bit_types(&self) -> bool {
        self.native_16_bit
    }

    /// The exported functions and the subobjects of a library.
    pub fn library(&self) -> Option<&Library> {
        self.library.as_ref()
    }

    /// The root signature that the container holds, or a library's only global one.
    pub fn root_signature(&self) -> Option<&RootSignature> {
        self.root_signature.as_ref()
    }

    /// The declaration of a variable of this module, if it is a resource.
    pub fn resource(&self, variable: Variable<'_>) -> Option<&ResourceInfo> {
        self.resources.get(variable.index())
    }

    /// The index of the root parameter that makes a variable of this module root constants.
    pub fn root_parameter(&self, variable: Variable<'_>) -> Option<u32> {
        Some(self.resource(variable)?.root_constants?.parameter)
    }

    /// The row of a signature that a variable of this module stands for.
    pub fn signature_row(&self, variable: Variable<'_>) -> Option<&SignatureRow> {
        self.rows.get(variable.index().checked_sub(self.resources.len())?)
    }

    /// One for each of [`Module::entry_points`](crate::model::Module::entry_points), in that order.
    pub fn entry_points(&self) -> &[EntryPointInfo] {
        &self.entry_points
    }
}

/// How HLSL declares a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ResourceInfo {
    /// The class of register.
    pub class: RegisterClass,
    /// The first register. `None` in a library that leaves the choice to the linker.
    pub slot: Option<Slot>,
    /// How many registers.
    pub count: Count,
    /// The kind of view.
    pub kind: ResourceKind,
    /// Whether a structured buffer has a hidden counter, which its view must be given.
    pub has_counter: bool,
    /// Whether it is a rasterizer-ordered view.
    pub rasterizer_ordered: bool,
    /// Set if the root signature makes this constant buffer root constants.
    pub root_constants: Option<RootConstants>,
}

/// What kind of view a resource needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ResourceKind {
    /// `size` is the compiler's, in bytes, and not rounded up to 16.
    ConstantBuffer {
        size: u32,
    },
    /// A `tbuffer`: laid out like a constant buffer, viewed as a buffer of `uint4`.
    TextureBuffer,
    TypedBuffer,
    RawBuffer,
    StructuredBuffer {
        stride: u32,
    },
    /// `samples` is what a multisampled texture declares, or else 0.
    Texture {
        samples: u32,
    },
    FeedbackTexture,
    Sampler {
        comparison: bool,
    },
    AccelerationStructure,
    /// A kind that this version does not know, with DXIL's number for it.
    Other(u32),
}

/// One semantic of an input, output, patch-constant or primitive signature.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureRow {
    /// The semantic without its index, as `D3D12_INPUT_ELEMENT_DESC` takes it.
    pub name: String,
    /// The semantic's index.
    pub index: u32,
    /// The register, which system values have too, unless they pass outside the registers.
    pub register: Option<u32>,
    /// The output stream of a geometry shader, or else 0.
    pub stream: u32,
}

/// What only DXIL tells about an entry point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryPointInfo {
    /// Whether its call tree indexes `ResourceDescriptorHeap`.
    pub uses_resource_heap: bool,
    /// Whether its call tree indexes `SamplerDescriptorHeap`.
    pub uses_sampler_heap: bool,
    /// The size in bytes of its ray payload, callable parameter or mesh payload.
    pub payload_size: Option<u32>,
    /// The size in bytes of a hit shader's intersection attributes.
    pub attribute_size: Option<u32>,
}
