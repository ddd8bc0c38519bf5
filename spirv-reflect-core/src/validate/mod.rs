//! The rules of SPIR-V and Vulkan, and what a device needs.

mod block_layout;
mod check;
mod lookup;
mod opengl;
mod requirements;

pub use block_layout::LayoutRules;
pub use check::{Fault, Rule};
pub use requirements::{OwnedRequirements, Requirements, SharedMemory, StructMember};
