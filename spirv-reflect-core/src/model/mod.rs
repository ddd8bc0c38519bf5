//! The model that both readers fill: flat tables of records, seen through borrowed views.

mod content;
mod definitions;
#[cfg(feature = "dxil")]
pub mod dxil;
mod entry_point;
mod equality;
pub(crate) mod error;
mod functions;
mod module;
pub(crate) mod records;
mod sizing;
mod source;
mod spec_constant;
mod types;
mod variable;
pub(crate) mod varying;

pub use content::Content;
pub(crate) use definitions::Definitions;
pub use entry_point::{Axis, EntryPoint, Usage, WorkgroupSize};
pub use error::{Error, ErrorKind};
pub use functions::{BasicBlock, CallGraph, Function, Parameter};
pub use module::{Format, Generator, Module};
pub use source::SourceFile;
pub use spec_constant::SpecConstant;
pub use types::{Member, Type, TypeId, TypeKind};
pub use variable::{Binding, Feedback, Qualifiers, Variable};
pub use varying::{Varying, Varyings};
