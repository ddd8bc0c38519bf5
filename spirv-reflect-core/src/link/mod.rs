//! Checks that shaders fit together, and merges what they declare. `steps` has the order of work.

mod admission;
mod byte_views;
mod choices;
mod constants;
mod contents;
mod declarations;
#[cfg(feature = "dxil")]
mod direct3d;
mod error;
mod facts;
mod faults;
mod flags;
mod given_layout;
mod layouts;
mod linked;
mod member;
mod merger;
mod payloads;
mod push;
mod resources;
mod settings;
mod shaders;
mod slots;
mod stages;
mod steps;
mod usage;
mod varyings;
mod vertex_inputs;

pub use error::{LinkError, LinkErrorKind, LinkErrors, Parties, Party};
pub use flags::FlagFault;
pub use given_layout::Misfit;
pub use linked::{Group, LinkedConstant, LinkedEntry, Program, PushBlock, Resource};
pub use settings::{BindingFact, ConstantKey, Setting, Source, Unit};
pub(crate) use steps::Link;
