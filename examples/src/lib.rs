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

/// Compiles the examples in the manual's pages that use `shaders`.
#[cfg(doctest)]
mod manual {
    #[cfg(feature = "sources")]
    #[doc = include_str!("../../docs/first-shader.md")]
    mod first_shader {}
    #[cfg(feature = "sources")]
    #[doc = include_str!("../../docs/ash.md")]
    mod with_ash {}
    #[cfg(all(feature = "sources", feature = "wgpu"))]
    #[doc = include_str!("../../docs/wgpu.md")]
    mod with_wgpu {}
    #[cfg(all(feature = "sources", feature = "sdl3"))]
    #[doc = include_str!("../../docs/sdl3.md")]
    mod with_sdl3 {}
    #[doc = include_str!("../../docs/pipelines.md")]
    mod pipelines {}
}
