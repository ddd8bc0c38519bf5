//! Turns generated constants and run-time layouts into ash's types.
//!
//! Nothing here owns a Vulkan object: what a `create_` function returns is the caller's to destroy.
//! The generated constants gain methods that start with `vk_`.

mod error;
mod features;
mod pipeline_layout;
mod pool;
mod set_layout;
mod sets;
mod shader_table;
mod stage;
mod support;
mod vertex;
mod writes;

pub use error::CreateError;
pub use features::DeviceFeatures;
pub use pipeline_layout::{create_pipeline_layout, push_constant_ranges};
pub use pool::{allocate_descriptor_sets, create_descriptor_pool, pool_flags};
pub use set_layout::{
    SetLayoutEntry, SetLayoutInfo, create_set_layouts, descriptor_type, layout_binding, pool_sizes,
};
pub use sets::{TypedBuffer, VkSet, Vulkan};
pub use shader_table::{ShaderTable, TableError, TableLayout, TableRecord, TableRegions};
pub use stage::{SpecializationInfo, create_shader_module, stage_flags, stage_info};
pub use support::{DeviceNeeds, Lack};
pub use vertex::{VertexInputInfo, vertex_format};
pub use writes::{Descriptor, DescriptorWrite, update_descriptor_sets, with_descriptor_writes};
