//! Blocks as a host sees them: explicit layouts, with the compiler's wrappers and name noise gone.

mod blocks;
mod budget;
mod dialect;
mod draft;
mod fault;
mod inputs;
mod lower;
pub(crate) mod names;
mod shape;
mod type_name;
mod union;

pub use blocks::*;
pub(crate) use budget::Budget;
pub(crate) use dialect::Dialect;
pub(crate) use draft::Draft;
pub use fault::*;
pub(crate) use inputs::InputType;
pub(crate) use lower::Lowering;
pub use shape::*;
pub(crate) use union::{Clash, Part};

pub use crate::vocabulary::MatrixOrder;
