//! Typed bindings for compiled shaders.

#![deny(missing_docs)]

#[cfg(feature = "ash")]
pub mod ash;
mod block;
mod constants;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod conversion;
mod macros;
mod members;
#[cfg(feature = "wgpu")]
pub mod wgpu;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

pub use block::*;
pub use bytemuck;
pub use constants::*;
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use conversion::*;
pub use members::*;
pub use spirv_reflect_core::*;
