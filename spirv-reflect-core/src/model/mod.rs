//! The model that both readers fill: flat tables of records, seen through borrowed views.

mod entry_point;
mod equality;
mod module;
pub(crate) mod records;
mod spec_constant;
mod types;
mod variable;
pub(crate) mod varying;

pub use entry_point::*;
pub use module::*;
pub use spec_constant::*;
pub use types::*;
pub use variable::*;
pub use varying::Varying;
