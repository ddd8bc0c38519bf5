//! Typed bindings for compiled shaders.

pub use spirv_reflect_core::*;
