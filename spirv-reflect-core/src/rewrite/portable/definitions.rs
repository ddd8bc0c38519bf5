//! What the rewrite asks about the ids of the old code.

use super::PortableFault;
use crate::model::{self, Module, Type};
use crate::spirv::{Id, Instruction, Op};
use crate::vocabulary::limits;

/// The definitions of a module whose ids are all within the limit.
pub(super) struct Definitions<'m>(model::Definitions<'m>);

impl<'m> Definitions<'m> {
    pub fn new(module: &'m Module) -> Result<Self, PortableFault> {
        let all = model::Definitions::new(module);
        if all.bound > limits::ID_BOUND { Err(PortableFault::TooLarge) } else { Ok(Self(all)) }
    }

    /// Above every id that is defined.
    pub fn bound(&self) -> u32 {
        self.0.bound
    }

    pub fn get(&self, id: Id) -> Option<Instruction<'m>> {
        self.0.get(id.0)
    }

    pub fn type_of(&self, value: Id) -> Option<Id> {
        self.get(value)?.result_type()
    }

    /// The value of an integer constant that fits 32 bits.
    pub fn constant(&self, id: Id) -> Option<u32> {
        let definition = self.get(id)?;
        match (definition.op(), definition.words) {
            (Op::CONSTANT, &[_, _, _, value] | &[_, _, _, value, 0]) => Some(value),
            (Op::CONSTANT_NULL, _) => Some(0),
            _ => None,
        }
    }
}

pub(super) fn type_id(ty: Type<'_>) -> Result<Id, PortableFault> {
    word_of(ty, 1)
}

pub(super) fn column_type(matrix: Type<'_>) -> Result<Id, PortableFault> {
    word_of(matrix, 2)
}

fn word_of(ty: Type<'_>, index: usize) -> Result<Id, PortableFault> {
    let word = ty.instruction().and_then(|declaration| declaration.words.get(index));
    word.copied().map(Id).ok_or(PortableFault::Type)
}
