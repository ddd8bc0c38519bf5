//! What the examples and the device tests share: a headless Vulkan device with the validation
//! layers on, and the plumbing around it that has nothing to do with a shader's interface.

mod buffer;
mod commands;
mod features;
mod gpu;
mod image;
mod instance;
mod owned;
mod picture;
mod pipeline;
mod rays;
#[cfg(feature = "wgpu")]
pub mod webgpu;

pub use buffer::Buffer;
pub use gpu::Gpu;
pub use image::Image;
pub use instance::Message;
pub use owned::{Destroy, Owned};
pub use picture::Picture;
pub use rays::{Placed, Structure, Tracer};

/// Any error ends an example, so one type serves.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
