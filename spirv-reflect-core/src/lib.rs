//! Bytes in, model out: the reflection core of `spirv-reflect`, which re-exports all of it.
//!
//! The readers fill one [`Module`]. Linking, requirements and comparison work on that model alone.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod descriptor;

#[cfg(feature = "dxil")]
pub mod dxil;

mod error;

pub mod interface;

mod layout;

pub mod limits;

mod link;

mod model;

mod requirements;

mod scalar;

mod sort;

pub mod spirv;

mod stage;

mod text;

mod value;

mod vertex;

pub use descriptor::*;

pub use error::*;

pub use layout::*;

pub use link::*;

pub use model::*;

pub use requirements::*;

pub use scalar::*;

pub use spirv::SpecializeError;

pub use stage::*;

pub use text::*;

pub use vertex::*;
