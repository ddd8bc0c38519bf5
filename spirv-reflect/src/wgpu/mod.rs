//! Turns generated constants and run-time layouts into wgpu's types.
//!
//! What wgpu cannot express is a [`ConversionError`](crate::ConversionError) that names the
//! binding. Features and limits are left to wgpu's own validation. The generated constants gain
//! methods that start with `wgpu_`.

mod entries;
mod layout;
mod texture;
mod vertex;

pub use layout::*;
pub use vertex::*;

/// Describes the shader module for an entry point's `code`, or for what `reload` returns.
pub fn shader_module(code: &[u32]) -> wgpu::ShaderModuleDescriptor<'_> {
    wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::SpirV(code.into()) }
}
