//! The facts that only Direct3D 12 shaders have.
//!
//! [`Module::from_bytes`](crate::model::Module::from_bytes) tells DXIL by its content and fills the
//! model that SPIR-V fills. [`Module::dxil`](crate::model::Module::dxil) gives the rest.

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
