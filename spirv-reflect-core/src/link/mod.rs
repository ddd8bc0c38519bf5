//! Checks that shaders fit together, and merges what they declare.

mod choices;
mod constants;
mod declarations;
mod error;
mod facts;
mod group;
mod layouts;
mod linked;
mod linker;
mod member;
mod payload;
mod push;
mod reach;
mod resources;
mod settings;
mod shaders;
mod shared;
mod short_forms;
mod slots;
mod stages;
mod varyings;
mod vertex_inputs;

pub(crate) use constants::declared as declared_constants;
pub use error::*;
pub use linked::*;
pub(crate) use linker::Purpose;
pub use settings::*;
