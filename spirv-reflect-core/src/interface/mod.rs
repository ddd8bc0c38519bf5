//! Blocks as a host sees them: explicit layouts, with the compiler's wrappers and name noise gone.

mod shape;

pub use shape::*;
