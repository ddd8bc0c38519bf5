//! The facts that only Direct3D 12 shaders have.
//!
//! [`Module::from_bytes`](crate::model::Module::from_bytes) tells DXIL by its content and fills the
//! model that SPIR-V fills. [`Module::dxil`](crate::model::Module::dxil) gives the rest.
//!
//! | HLSL resource | In the model |
//! | --- | --- |
//! | `cbuffer`, `ConstantBuffer<T>`, loose uniforms | A uniform buffer |
//! | A `cbuffer` that the root signature fills with `RootConstants` | Push constants |
//! | `StructuredBuffer<T>` in all its forms | A storage buffer with a runtime array of `T` |
//! | `ByteAddressBuffer` in all its forms | A storage buffer with a runtime array of `u32` |
//! | `tbuffer`, `TextureBuffer<T>` | A read-only storage buffer, laid out like a `cbuffer` |
//! | `Buffer<T>`, `RWBuffer<T>` | A uniform or a storage texel buffer |
//! | A texture | A sampled image, or a storage image if it is `RW` or a feedback texture |
//! | An array of resources | One binding, whose count is the product of the lengths |
//! | `ResourceDescriptorHeap[i]`, `SamplerDescriptorHeap[i]` | A flag on the entry point |
//!
//! Constant buffers have the offsets that DXC recorded. Structured buffers are packed as in C, and
//! checked against the recorded stride. A struct that is used in both ways gives two types.
//!
//! | HLSL member | In the model |
//! | --- | --- |
//! | `bool` | `u32` |
//! | `half`, `min16float`, `min16int`, `min16uint` | 32 bits, or 16 with `-enable-16bit-types` |
//! | `floatRxC` | As in DXC's SPIR-V: R columns of C, where `column_major` is `ROW_MAJOR` |
//! | `float1xN`, `floatNx1` | A vector, or an array where each scalar takes a row |
//! | A run of bit fields | One integer, named after the fields if their names were kept |
//! | A base class | A first member that is named after it |
//! | An empty struct, a texture or a sampler | No member |
//!
//! Each row of a signature is one input or output, named after its semantic, and its location is
//! its register. So `float2 uv[2] : TEXCOORD3` gives `TEXCOORD3` and `TEXCOORD4`. System values are
//! built-ins, except `SV_Target`, which has a location. Those that are in no signature, such as
//! `SV_DispatchThreadID`, are not variables.
//!
//! After `-Qstrip_reflect`, registers, kinds, sizes, strides, signatures and thread counts remain.
//! A buffer is then `TypeKind::Bytes`, and a `tbuffer` a runtime array of 16-byte rows. A file with
//! embedded debug information reads as if it were not stripped.
//!
//! Work-graph nodes are entry points of `Stage::Other(15)`, and their records are not read. A library
//! has no shader records, since its records hold the arguments of local root signatures.

mod error;
mod info;
mod library;
mod root_signature;

pub use error::DxilError;
pub(crate) use info::RayData;
pub use info::{DxilInfo, EntryPointInfo, ResourceInfo, ResourceKind, SignatureRow};
pub use library::{HitGroup, Library};
pub use root_signature::{
    DescriptorRange, RootConstants, RootParameter, RootParameterKind, RootSignature, StaticSampler,
};
