//! Makes modules out of modules.

mod specialize;

pub use specialize::SpecializeError;
