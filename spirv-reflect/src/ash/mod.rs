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

pub use error::*;
pub use features::DeviceFeatures;
pub use pipeline_layout::*;
pub use pool::*;
pub use set_layout::*;
pub use sets::{TypedBuffer, VkSet, Vulkan};
pub use shader_table::*;
pub use stage::*;
pub use support::*;
pub use vertex::*;
pub use writes::*;
