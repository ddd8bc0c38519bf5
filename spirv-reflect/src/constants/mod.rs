//! The types of the constants in a generated module.

mod bindings;
mod entry_point;
mod pipeline;
mod push_constants;
mod shader_record;

pub use bindings::{
    AccelerationStructure, CombinedImageSampler, Image, OtherDescriptor, Sampler, StorageBuffer,
    TexelBuffer, UniformBuffer,
};
pub use entry_point::{ShaderEntry, SpecializationData};
pub use pipeline::{EntryCode, Pipeline, PipelineCode};
pub use push_constants::PushConstants;
pub use shader_record::ShaderRecord;
