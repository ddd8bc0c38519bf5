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

pub use descriptor::{
    Access, Count, DescriptorKind, DescriptorKinds, Dimension, ImageInfo, RegisterClass, Slot,
};
pub use given::{BindingFlags, Contents};
pub(crate) use language::SIZE_MARK;
pub use language::{Language, MatrixOrder};
pub use layout::{AnyLayout, Layout, LayoutBinding, MapEntry, OwnedLayout, PushConstantRange};
pub use scalar::{Scalar, ScalarClass};
pub use stage::{Stage, Stages};
pub use text::Inert;
pub(crate) use text::loose_letters;
pub use value::Value;
pub use vertex::{Encoding, StepMode, VertexAttribute, VertexBuffer, VertexFormat, VertexInput};
