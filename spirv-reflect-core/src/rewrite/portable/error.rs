//! What cannot be made portable.

use std::fmt;

use crate::model::Variable;
use crate::spirv::Op;
use crate::vocabulary::{Inert, Scalar, Slot};

/// A part of a module that wgpu would misread, and that cannot be rewritten.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PortableError {
    /// The variable and the member, as in `lights.all.color`. Empty where the module has no names,
    /// or the fault is in no block.
    pub path: String,
    /// Where the block is bound, unless it holds push constants.
    pub slot: Option<Slot>,
    /// What is wrong.
    pub cause: PortableFault,
}

/// The cause of a [`PortableError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortableFault {
    /// wgpu has no such scalar in a buffer.
    Scalar(Scalar),
    /// A device address, an empty struct, or another type that WGSL cannot hold in a buffer.
    Type,
    /// The length of an array follows a specialization constant.
    OpenLength,
    /// An offset or a stride is missing or misaligned, or members overlap.
    Layout,
    /// This instruction takes a pointer into the block, where only the value can be passed on.
    Pointer(Op),
    /// It is an array of buffers, which naga reads as a single buffer.
    BufferArray,
    /// An atomic operation is on memory that has to be declared with another type.
    Atomic,
    /// The specialization constants give an invalid length or workgroup size at their defaults.
    Defaults,
    /// An atomic operation is on an image.
    ImageAtomic,
    /// It is an array of storage images.
    StorageImageArray,
    /// It is an array of textures or samplers that take part in depth comparisons.
    ComparisonArray,
    /// A texture or a sampler is used both with and without a depth comparison.
    MixedComparison,
    /// The block or the rewritten module is past one of the [`limits`](crate::vocabulary::limits).
    TooLarge,
    /// This instruction is invalid here, or naga cannot read it.
    Instruction(Op),
}

impl PortableError {
    /// The same fault, seen from the struct that has `member`.
    pub(super) fn within(mut self, member: &str) -> Self {
        let dot = if self.path.is_empty() || member.is_empty() { "" } else { "." };
        self.path = format!("{member}{dot}{}", self.path);
        self
    }

    pub(super) fn in_block(self, variable: Variable<'_>) -> Self {
        let names = [variable.name(), variable.ty().innermost().name()];
        let name = names.into_iter().flatten().find(|name| !name.is_empty());
        let slot = variable.binding().map(|binding| binding.slot());
        let unnamed = if slot.is_some() { "" } else { "push constants" };
        Self { slot, ..self.within(name.unwrap_or(unnamed)) }
    }
}

impl From<PortableFault> for PortableError {
    fn from(cause: PortableFault) -> Self {
        Self { path: String::new(), slot: None, cause }
    }
}

impl fmt::Display for PortableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path.as_str(), self.slot) {
            ("", None) => {}
            ("", Some(slot)) => write!(f, "{slot}: ")?,
            (path, None) => write!(f, "`{}`: ", Inert(path))?,
            (path, Some(slot)) => write!(f, "`{}` ({slot}): ", Inert(path))?,
        }
        self.cause.fmt(f)
    }
}

impl fmt::Display for PortableFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => {
                write!(f, "wgpu has no {scalar} in a buffer; pack it into a 32-bit integer")
            }
            Self::Type => f.write_str(
                "wgpu has no device address, empty struct or opaque type in a buffer; \
                 use an index, or remove the member",
            ),
            Self::OpenLength => f.write_str(
                "wgpu cannot size an array by a specialization constant; fix the constant first",
            ),
            Self::Layout => f.write_str(
                "an offset or a stride is missing, misaligned or overlapping; \
                 `shader-inspect check` tells which",
            ),
            Self::Pointer(op) => write!(
                f,
                "{op} takes a pointer into the block, which wgpu cannot pass on; \
                 pass a value or an index, or compile with optimisation"
            ),
            Self::BufferArray => f.write_str(
                "wgpu cannot read an array of buffers from SPIR-V; put the array inside one block",
            ),
            Self::Atomic => f.write_str(
                "an atomic lies in an array of mixed scalars whose last padding holds the next \
                 member; move that member before the array, or use std430",
            ),
            Self::Defaults => f.write_str(
                "the defaults of the specialization constants give an invalid length or \
                 workgroup size; give them values with `specialized_shader_module`",
            ),
            Self::ImageAtomic => f.write_str(
                "wgpu cannot read an atomic operation on an image from SPIR-V; \
                 use a storage buffer",
            ),
            Self::StorageImageArray => f.write_str(
                "wgpu cannot read an array of storage images from SPIR-V; \
                 use one image with layers, or a binding for each",
            ),
            Self::ComparisonArray => f.write_str(
                "wgpu cannot read a depth comparison with an array of textures or samplers from \
                 SPIR-V; use one texture with layers, or a binding for each",
            ),
            Self::MixedComparison => f.write_str(
                "wgpu cannot sample it both with and without a depth comparison; \
                 declare it twice, with a binding each",
            ),
            Self::TooLarge => f.write_str("it is too large to be rewritten for wgpu; split it"),
            Self::Instruction(op) => {
                write!(f, "wgpu cannot take this {op}; check the module with spirv-val")
            }
        }
    }
}

impl std::error::Error for PortableError {}
