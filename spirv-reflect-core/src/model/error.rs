//! Why a module could not be read.

use std::fmt;

use super::content::Content;
#[cfg(feature = "dxil")]
use super::dxil::DxilError;
use crate::spirv::{Id, Op};
use crate::vocabulary::Slot;

/// A module that could not be read: the cause and the place.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<(ErrorKind, usize)>);

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is past one of the [`limits`](crate::vocabulary::limits).
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// How much there is.
        found: u64,
        /// The most that is accepted.
        limit: u64,
    },
    /// The input starts as neither SPIR-V nor DXIL.
    NotAShader,
    /// The input is something else that can be named, or a shader that a text tool has damaged.
    Content(Content),
    /// The input is a Direct3D container, and the `dxil` feature is off.
    NeedsDxilFeature,
    /// The module is an OpenCL kernel.
    OpenClKernel,
    /// The size is no multiple of 4.
    PartialWord,
    /// The module ends too early.
    CutShort {
        /// What should have followed.
        missing: &'static str,
    },
    /// The module ends within an instruction.
    CutInstruction {
        /// The instruction.
        op: Op,
        /// Its length in words.
        needed: u32,
        /// The words that are left.
        left: u32,
    },
    /// An instruction gives its length as 0.
    EmptyInstruction,
    /// An instruction lacks an operand.
    MissingOperand {
        /// The instruction.
        op: Op,
    },
    /// An operand is not defined in time, or not as what it has to be.
    Undefined {
        /// The instruction.
        op: Op,
        /// The operand.
        id: Id,
        /// What it has to be.
        expected: &'static str,
    },
    /// An id has two definitions.
    Redefined {
        /// The id.
        id: Id,
    },
    /// The size of a struct does not fit 64 bits.
    SizeOverflow,
    /// The length of a descriptor array cannot be evaluated, or does not fit 32 bits.
    UnknownCount {
        /// Where the array is bound.
        slot: Slot,
    },
    /// A fault that only DXIL can have.
    #[cfg(feature = "dxil")]
    Dxil(DxilError),
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, byte_offset: usize) -> Self {
        Self(Box::new((kind, byte_offset)))
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.0
    }

    /// Where in the file the fault is, in bytes.
    pub fn offset(&self) -> usize {
        self.0.1
    }
}

#[cfg(feature = "dxil")]
impl DxilError {
    /// The error with this cause, at an offset in the file.
    pub(crate) fn at(self, offset: usize) -> Error {
        Error::new(ErrorKind::Dxil(self), offset)
    }
}

/// Refuses a number that is past its limit.
#[inline]
pub(crate) fn within(what: &'static str, found: u64, limit: u64, at: usize) -> Result<(), Error> {
    if found > limit {
        return Err(Error::new(ErrorKind::Limit { what, found, limit }, at));
    }
    Ok(())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ErrorKind::Limit { what, found, limit } => {
                write!(f, "{what} is {found}, past the limit of {limit}")
            }
            ErrorKind::NotAShader => f.write_str("this is neither SPIR-V nor DXIL"),
            ErrorKind::Content(content) => content.fmt(f),
            ErrorKind::NeedsDxilFeature => f.write_str(
                "this is a Direct3D shader; enable the `dxil` feature of spirv-reflect to read it",
            ),
            ErrorKind::OpenClKernel => f.write_str(
                "this is an OpenCL kernel, not a shader; clspv compiles OpenCL C for Vulkan",
            ),
            ErrorKind::PartialWord => {
                f.write_str("the module is cut short or damaged: its size is no multiple of 4")
            }
            ErrorKind::CutShort { missing } => {
                write!(f, "the module is cut short before {missing}")
            }
            ErrorKind::CutInstruction { op, needed, left } => {
                write!(f, "the module is cut short: {op} takes {needed} words, and {left} are left")
            }
            ErrorKind::EmptyInstruction => {
                f.write_str("an instruction has the length 0; the file is damaged or padded")
            }
            ErrorKind::MissingOperand { op } => write!(f, "{op} lacks an operand"),
            ErrorKind::Undefined { op, id, expected: "function" } => {
                write!(
                    f,
                    "{op} needs the function {id}, which is missing; the module may be cut short"
                )
            }
            ErrorKind::Undefined { op, id, expected } => {
                write!(f, "{op} needs {id} to be a defined {expected}")
            }
            ErrorKind::Redefined { id } => write!(f, "{id} is defined twice"),
            ErrorKind::SizeOverflow => f.write_str("the size of a struct overflows 64 bits"),
            ErrorKind::UnknownCount { slot } => {
                write!(
                    f,
                    "the descriptor array at {slot} has no length that evaluates to a 32-bit count"
                )
            }
            #[cfg(feature = "dxil")]
            ErrorKind::Dxil(error) => error.fmt(f),
        }?;
        match (self.kind(), self.offset()) {
            // These are about the whole file.
            (ErrorKind::NotAShader | ErrorKind::Content(_) | ErrorKind::NeedsDxilFeature, 0) => {
                Ok(())
            }
            (_, offset) => write!(f, " (at byte {offset:#x})"),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self.kind() {
            #[cfg(feature = "dxil")]
            ErrorKind::Dxil(error) => Some(error),
            _ => None,
        }
    }
}
