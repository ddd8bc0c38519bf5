//! Typed bindings for compiled shaders.

#![deny(missing_docs)]

mod block;
mod constants;
mod macros;
mod members;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

pub use block::*;
pub use bytemuck;
pub use constants::*;
pub use members::*;
pub use spirv_reflect_core::*;
