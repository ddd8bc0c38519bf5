//! Finds the instruction that defines an id.

use super::PortableFault;
use crate::model::{Module, Type};
use crate::spirv::{Id, Instruction, Op};
use crate::vocabulary::limits;

pub(super) struct Definitions<'m> {
    words: &'m [u32],
    /// By id, the word at which its definition starts, or 0.
    starts: Vec<u32>,
}

impl<'m> Definitions<'m> {
    pub fn new(module: &'m Module) -> Result<Self, PortableFault> {
        let mut starts = Vec::new();
        for this in module.instructions() {
            let Some(Id(id)) = this.result_id() else { continue };
            if id >= limits::ID_BOUND {
                return Err(PortableFault::TooLarge);
            }
            if starts.len() <= id as usize {
                starts.resize(id as usize + 1, 0);
            }
            starts[id as usize] = this.at;
        }
        Ok(Self { words: module.words(), starts })
    }

    /// Above every id that is defined.
    pub fn bound(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn get(&self, id: Id) -> Option<Instruction<'m>> {
        let start = self.starts.get(id.0 as usize).filter(|&&start| start != 0)?;
        Instruction::at(self.words, *start)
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
