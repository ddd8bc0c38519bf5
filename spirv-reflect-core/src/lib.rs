//! Bytes in, model out: the reflection core of `spirv-reflect`, which re-exports each module.
//!
//! The readers fill one [`Module`](model::Module). Linking, requirements and comparison work on that model alone.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod compile;
pub mod link;
pub mod model;
pub mod read;
pub mod reload;
pub mod rewrite;
pub mod shape;
pub mod spirv;
pub mod validate;
pub mod vocabulary;
