//! Looks for what a module does with its blocks that naga cannot follow, whatever their layout.

use super::PortableFault;
use super::blocks::Block;
use super::definitions::Definitions;
use super::layout::{Form, Kind, Layout};
use super::{HashMap, HashSet};
use crate::model::Module;
use crate::spirv::{Id, Instruction, Op};

#[derive(Default)]
pub(super) struct Survey {
    pub has_logical_copies: bool,
    has_atomics: bool,
}

/// A pointer into a block.
#[derive(Clone, Copy)]
struct Pointer<'b> {
    variable: Id,
    layout: &'b Layout,
    in_vector: bool,
}

impl Survey {
    pub fn new(module: &Module) -> Self {
        let mut survey = Self::default();
        for this in module.walk_functions() {
            survey.has_logical_copies |= this.op() == Op::COPY_LOGICAL;
            survey.has_atomics |= atomic_pointer(this).is_some();
        }
        survey
    }

    /// The variables that have an atomic in a vector, on which naga panics, or that have atomics
    /// and a struct or an array that is loaded or stored whole, which it rejects.
    pub fn awkward_blocks(
        &self,
        module: &Module,
        blocks: &[Block<'_>],
    ) -> Result<HashSet<Id>, PortableFault> {
        let mut awkward = HashSet::default();
        if !self.has_atomics {
            return Ok(awkward);
        }
        let definitions = Definitions::new(module)?;
        let mut pointers: HashMap<Id, Pointer<'_>> = HashMap::default();
        for block in blocks {
            let variable = block.id;
            pointers
                .insert(variable, Pointer { variable, layout: &block.layout, in_vector: false });
        }
        let (mut atomic, mut moved_whole) = (HashSet::default(), HashSet::default());
        for this in module.walk_functions() {
            let find = |id: &u32| pointers.get(&Id(*id)).copied();
            let moved = match (this.op(), this.words) {
                (op, [_, _, id, base, indices @ ..]) if derives_pointer(op) => {
                    let step = |at, index: &u32| step(at, definitions.constant(Id(*index)));
                    let end = find(base).and_then(|base| indices.iter().try_fold(base, step));
                    pointers.extend(end.map(|end| (Id(*id), end)));
                    continue;
                }
                (Op::LOAD, [_, _, _, pointer, ..]) | (Op::STORE, [_, pointer, ..]) => {
                    [find(pointer), None]
                }
                (Op::COPY_MEMORY, [_, target, source, ..]) => [find(target), find(source)],
                _ => {
                    if let Some(pointer) = atomic_pointer(this).and_then(|at| find(&this.words[at]))
                    {
                        let set = if pointer.in_vector { &mut awkward } else { &mut atomic };
                        set.insert(pointer.variable);
                    }
                    continue;
                }
            };
            let aggregates = moved.into_iter().flatten().filter(|it| is_aggregate(it.layout));
            moved_whole.extend(aggregates.map(|pointer| pointer.variable));
        }
        awkward.extend(atomic.intersection(&moved_whole));
        Ok(awkward)
    }
}

fn step(from: Pointer<'_>, index: Option<u32>) -> Option<Pointer<'_>> {
    let (layout, in_vector) = match &from.layout.kind {
        Kind::Scalar(_) => return None,
        Kind::Repeat(repeat) => (&repeat.element, repeat.form == Form::Vector),
        Kind::Struct(_, members) => (&members.get(index? as usize)?.layout, false),
    };
    Some(Pointer { layout, in_vector, ..from })
}

fn is_aggregate(layout: &Layout) -> bool {
    match &layout.kind {
        Kind::Scalar(_) => false,
        Kind::Repeat(repeat) => repeat.form == Form::Array,
        Kind::Struct(..) => true,
    }
}

/// Whether the operands are a base and the indices, if any, that lead from it to the result.
pub(super) fn derives_pointer(op: Op) -> bool {
    matches!(op, Op::ACCESS_CHAIN | Op::IN_BOUNDS_ACCESS_CHAIN | Op::COPY_OBJECT)
}

/// For an atomic operation, which of its words is the pointer.
pub(super) fn atomic_pointer(this: Instruction<'_>) -> Option<usize> {
    let at = match this.op() {
        Op::ATOMIC_STORE => 1,
        Op::ATOMIC_F_ADD_EXT | Op::ATOMIC_F_MIN_EXT | Op::ATOMIC_F_MAX_EXT => 3,
        Op(op) if (Op::ATOMIC_LOAD.0..=Op::ATOMIC_XOR.0).contains(&op) => 3,
        _ => return None,
    };
    (at < this.words.len()).then_some(at)
}
