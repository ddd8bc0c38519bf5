//! The SPIR-V format alone: its grammar, instructions and operands.

mod editor;
mod enumerants;
mod families;
mod forms;
mod generated;
mod grammar;
mod id_map;
pub(crate) mod instruction;
mod operand;
mod walk;

pub(crate) use editor::Editor;
pub use editor::literal_string;
pub use enumerants::*;
pub use forms::Kind;
pub use grammar::Enumerant;
pub(crate) use id_map::IdMap;
pub use instruction::{Id, Instruction, Instructions};
pub use operand::{Operand, Operands};
pub(crate) use walk::Walk;

/// The first word of every module.
pub const MAGIC: u32 = 0x0723_0203;

/// The words before the first instruction.
pub const HEADER_WORDS: usize = 5;
