//! The SPIR-V reader, and the parts of the format that tools ask for.

mod definitions;
mod enumerants;
mod functions;
mod generated;
mod grammar;
pub(crate) mod instruction;
mod operand;
pub(crate) mod read;
mod sizing;
mod source;
mod specialize;

pub(crate) use definitions::Definitions;
pub use enumerants::*;
pub use functions::{BasicBlock, CallGraph, Function, Parameter};
pub use grammar::{Enumerant, Kind};
pub use instruction::{Id, Instruction, Instructions};
pub use operand::{Operand, Operands};
pub use source::SourceFile;
pub use specialize::SpecializeError;

/// The first word of every module.
pub const MAGIC: u32 = 0x0723_0203;

/// The words before the first instruction.
pub const HEADER_WORDS: usize = 5;
