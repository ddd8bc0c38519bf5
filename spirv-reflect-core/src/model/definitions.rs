//! Finds the instruction that defines an id, which the model does not keep.

use std::cell::OnceCell;

use crate::model::{Module, TypeId};
use crate::spirv::{Id, IdMap, Instruction, Op};
use crate::vocabulary::limits;

pub(crate) struct Definitions<'m> {
    module: &'m Module,
    /// By id, the word at which its first definition starts, or 0.
    starts: Vec<u32>,
    types: OnceCell<IdMap<TypeId>>,
    /// Above every id that is defined. Those past [`limits::ID_BOUND`] cannot be looked up.
    #[cfg_attr(not(feature = "portable"), expect(dead_code))]
    pub bound: u32,
}

impl<'m> Definitions<'m> {
    pub fn new(module: &'m Module) -> Self {
        let stated_bound = module.words.get(3).map_or(0, |&bound| bound as usize);
        let (mut starts, mut bound) = (vec![0; stated_bound.min(module.words.len())], 0);
        for instruction in module.walk() {
            let Some(Id(id)) = instruction.result_id() else { continue };
            bound = id.saturating_add(1).max(bound);
            if id as usize >= starts.len() && id <= limits::ID_BOUND {
                starts.resize(id as usize + 1, 0);
            }
            if let Some(start @ 0) = starts.get_mut(id as usize) {
                *start = instruction.at;
            }
        }
        Self { module, starts, types: OnceCell::new(), bound }
    }

    /// The word at which the first definition of the id starts.
    pub fn start(&self, id: u32) -> Option<u32> {
        self.starts.get(id as usize).copied().filter(|&start| start != 0)
    }

    pub fn get(&self, id: u32) -> Option<Instruction<'m>> {
        Instruction::at(&self.module.words, self.start(id)?)
    }

    pub fn op(&self, id: u32) -> Option<Op> {
        self.get(id).map(Instruction::op)
    }

    /// The type that the id names.
    pub fn ty(&self, id: u32) -> Option<TypeId> {
        self.types.get_or_init(|| self.types_by_id()).get(id).copied()
    }

    fn types_by_id(&self) -> IdMap<TypeId> {
        let mut types = IdMap::new();
        for ty in self.module.types() {
            if let Some(Id(id)) = ty.instruction().and_then(Instruction::result_id) {
                types.insert(id, ty.id());
            }
        }
        types
    }

    /// The type of the value that the id names.
    pub fn type_of(&self, id: u32) -> Option<TypeId> {
        self.ty(self.get(id)?.result_type()?.0)
    }
}
