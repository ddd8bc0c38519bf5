//! The model that both readers fill: flat tables of records, seen through borrowed views.

mod entry_point;
mod module;
pub(crate) mod records;
mod types;
mod variable;

pub use entry_point::*;
pub use module::*;
pub use types::*;
pub use variable::*;
