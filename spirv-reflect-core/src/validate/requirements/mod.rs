//! What a Vulkan device needs in order to run a shader.

mod code;
#[rustfmt::skip]
mod generated;
mod indexing;
mod module;
mod needs;
mod registry;
mod resolve;
mod shared_memory;
mod storage;
mod subgroups;

pub use needs::{OwnedRequirements, Requirements, SharedMemory};
pub use registry::StructMember;
