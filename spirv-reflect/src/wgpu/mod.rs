//! Turns generated constants and run-time layouts into wgpu's types.
//!
//! What wgpu cannot express is a [`ConversionError`](crate::ConversionError) that names the
//! binding. Features and limits are left to wgpu's own validation. The generated constants gain
//! methods that start with `wgpu_`.

mod buffer;
mod entries;
mod layout;
mod sets;
mod shader;
mod texture;
mod vertex;

pub use buffer::{TypedBuffer, UploadError};
pub use layout::{
    create_bind_group_layouts, create_pipeline_layout, immediate_size, layout_entries,
};
pub use sets::{NotInWgpu, Wgpu, WgpuSet};
pub use shader::{ShaderError, shader_module, specialized_shader_module, try_shader_module};
pub use vertex::{VertexLayouts, vertex_format};
