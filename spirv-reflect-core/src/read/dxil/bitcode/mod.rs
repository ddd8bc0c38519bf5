//! An LLVM 3.7 module, as far as reflection needs it.

mod body;
mod codes;
mod metadata;
mod module;
mod node;
mod stream;
mod types;
mod values;

pub(super) use body::{Body, LlvmInstruction, Operation};
pub(super) use module::Bitcode;
pub(super) use node::{List, Node};
pub(super) use types::{LlvmType, LlvmTypeId};
pub(super) use values::{LlvmValue, ValueId};
