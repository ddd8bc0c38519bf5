//! Plain data that every other folder shares.

mod descriptor;
mod given;
mod language;
mod layout;
pub mod limits;
mod scalar;
mod stage;
mod text;
mod value;
mod vertex;

pub use descriptor::*;
pub use given::*;
pub use language::{Language, MatrixOrder};
pub use layout::*;
pub use scalar::*;
pub use stage::*;
pub use text::*;
pub use value::*;
pub use vertex::*;
