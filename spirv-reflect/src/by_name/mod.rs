//! Reads and writes members by name, for programs that load shaders they were not built with.
//!
//! A [`Place`] resolves a path such as `lights[2].color` once, to a [`Handle`] whose writes are a
//! bounds check and a copy.

mod data;
mod error;
mod handle;
mod path;
mod place;

pub use data::Data;
pub use error::{PathError, PathErrorKind};
pub use handle::Handle;
pub use place::Place;
