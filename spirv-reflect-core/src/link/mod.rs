//! Checks that shaders fit together, and merges what they declare.

mod linked;
mod settings;

pub use linked::*;
pub use settings::*;
