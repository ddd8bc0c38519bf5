//! The SPIR-V reader, and the parts of the format that tools ask for.

mod enumerants;

pub use enumerants::*;
