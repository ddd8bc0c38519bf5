//! The examples, the `ash` feature and real pipelines, on a Vulkan device.

mod harness;
