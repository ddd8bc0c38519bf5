//! Makes modules out of modules.

#[cfg(feature = "portable")]
mod portable;
mod specialize;

#[cfg(feature = "portable")]
pub use portable::{PortableError, PortableFault};
pub use specialize::SpecializeError;
