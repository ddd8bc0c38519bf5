//! The examples, the `ash` and `wgpu` features, and real pipelines.

mod ash_values;
mod by_name;
mod descriptors;
mod examples;
mod harness;
mod host_types;
mod pipelines;
mod rays;
mod sets;
mod unused_declarations;
#[cfg(feature = "wgpu")]
mod wgpu;
