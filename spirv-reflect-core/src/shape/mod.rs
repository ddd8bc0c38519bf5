//! Blocks as a host sees them: explicit layouts, with the compiler's wrappers and name noise gone.

mod arithmetic;
mod blocks;
mod dialect;
mod draft;
mod fault;
mod habits;
mod inputs;
mod lower;
mod measure;
pub(crate) mod names;
mod overlay;
mod spelling;
mod stand_ins;
mod step;
mod table;
mod union;

pub(crate) use blocks::lowering_steps;
pub use blocks::{Block, Blocks};
pub(crate) use dialect::Dialect;
pub(crate) use draft::Draft;
pub use fault::MemberFault;
pub(crate) use inputs::InputType;
pub(crate) use lower::Lowering;
pub use measure::Measure;
pub use names::SourceNames;
pub(crate) use overlay::{Layer, Mismatch, Overlay, Site};
pub use spelling::{Spelling, Stride};
pub use step::Step;
pub use table::{Field, RuntimeArray, Shape, ShapeId, Shapes, Struct};
pub(crate) use union::{Clash, Part};

pub use crate::vocabulary::MatrixOrder;
