//! Bytes in, model out: the reflection core of `spirv-reflect`, which re-exports all of it.
//!
//! The readers fill one [`Module`]. Linking, requirements and comparison work on that model alone.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod block_layout;

mod check;

mod compare;

mod descriptor;

#[cfg(feature = "dxil")]
pub mod dxil;

mod error;

mod file;

pub mod interface;

mod layout;

pub mod limits;

mod link;

mod lookup;

mod model;

mod read;
mod requirements;

mod scalar;

mod sniff;

mod sort;

pub mod spirv;

mod stage;

mod text;

mod value;

mod vertex;

pub use block_layout::LayoutRules;

pub use check::*;

pub use compare::*;

pub use descriptor::*;

pub use error::*;

pub use file::*;

pub use layout::*;

pub use link::*;

pub use model::*;

pub use requirements::*;

pub use scalar::*;

pub use sniff::Content;

pub use spirv::SpecializeError;

pub use stage::*;

pub use text::*;

pub use value::*;
pub use vertex::*;
