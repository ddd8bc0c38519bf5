//! The types of the constants in a generated module.

mod bindings;
mod entry_point;
mod pipeline;
mod push_constants;
mod shader_record;

pub use bindings::*;
pub use entry_point::*;
pub use pipeline::*;
pub use push_constants::*;
pub use shader_record::*;
