//! Bytes in, model out: the reflection core of `spirv-reflect`, which re-exports all of it.
//!
//! The readers fill one [`Module`]. Linking, requirements and comparison work on that model alone.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod compile;
mod link;
mod model;
mod read;
mod reload;
mod rewrite;
pub mod shape;
pub mod spirv;
mod validate;
mod vocabulary;

pub use link::*;
pub use model::*;
pub use read::*;
pub use reload::*;
pub use rewrite::*;
pub use validate::*;
pub use vocabulary::*;
