//! What the benchmarks share. The corpus is the folder that `SHADER_CORPUS` names.

// Depending on the tests crate would build the Vulkan harness too.
#[path = "../../src/allocations.rs"]
pub mod allocations;
#[path = "../../src/builder.rs"]
pub mod builder;
#[path = "../../src/costly.rs"]
pub mod costly;

pub mod corpus;
pub mod readers;
pub mod timing;
