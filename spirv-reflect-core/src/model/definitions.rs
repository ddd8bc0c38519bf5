//! Finds the instruction that defines an id, which the model does not keep.

use crate::model::{Module, TypeId};
use crate::spirv::{Instruction, Op};
use crate::vocabulary::limits;

pub(crate) struct Definitions<'m> {
    words: &'m [u32],
    /// By id: the place of its first definition, and its index in the model's types plus one.
    entries: Vec<[u32; 2]>,
}

impl<'m> Definitions<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut entries = Vec::new();
        for instruction in module.instructions() {
            let Some(id) = instruction.result_id().filter(|id| id.0 <= limits::ID_BOUND) else {
                continue;
            };
            let id = id.0 as usize;
            if id >= entries.len() {
                entries.resize(id + 1, [0; 2]);
            }
            if entries[id][0] == 0 {
                entries[id][0] = instruction.at;
            }
        }
        for index in 0..module.types.len() as u32 {
            let id = module.ty(TypeId(index)).instruction().and_then(Instruction::result_id);
            if let Some(entry) = id.and_then(|id| entries.get_mut(id.0 as usize)) {
                entry[1] = index + 1;
            }
        }
        Self { words: &module.words, entries }
    }

    pub fn get(&self, id: u32) -> Option<Instruction<'m>> {
        let at = self.entries.get(id as usize)?[0];
        if at == 0 { None } else { Instruction::at(self.words, at) }
    }

    pub fn op(&self, id: u32) -> Option<Op> {
        self.get(id).map(Instruction::op)
    }

    /// The type that the id names.
    pub fn ty(&self, id: u32) -> Option<TypeId> {
        self.entries.get(id as usize)?[1].checked_sub(1).map(TypeId)
    }

    /// The type of the value that the id names.
    pub fn type_of(&self, id: u32) -> Option<TypeId> {
        self.ty(self.get(id)?.result_type()?.0)
    }
}
