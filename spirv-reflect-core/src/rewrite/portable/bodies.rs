//! Rewrites the functions: each instruction that takes a pointer into a rewritten block.

use super::blocks::Block;
use super::builder::Builder;
use super::copies::Copies;
use super::declarations::NonSemantic;
use super::layout::{Kind, Repeat};
use super::place::{Index, Place};
use super::survey::{atomic_pointer, derives_pointer};
use super::values::{Memory, Mover, type_of};
use super::{PortableError, PortableFault};
use crate::model::Module;
use crate::spirv::{Id, IdMap, Instruction, Op, Operand};
use crate::vocabulary::Scalar;

#[derive(Clone)]
struct Pointer<'b> {
    /// An index into the rewritten blocks.
    block: usize,
    place: Place<'b>,
}

pub(super) struct Bodies<'b, 'm> {
    module: &'m Module,
    blocks: &'b [Block<'m>],
    /// One for each block.
    movers: Vec<Mover<'b>>,
    /// By the id that the old code has for it.
    pointers: IdMap<Pointer<'b>>,
    copies: Option<Copies<'m>>,
    builder: &'b mut Builder<'m>,
}

impl<'b, 'm> Bodies<'b, 'm> {
    pub fn new(
        module: &'m Module,
        blocks: &'b [Block<'m>],
        memories: &'b [Memory],
        builder: &'b mut Builder<'m>,
    ) -> Self {
        let mut pointers = IdMap::new();
        for (index, block) in blocks.iter().enumerate() {
            let whole = Pointer { block: index, place: Place::whole(&block.layout) };
            pointers.insert(block.id.0, whole);
        }
        let movers =
            blocks.iter().zip(memories).map(|(block, it)| Mover::new(block.id, it)).collect();
        Self { module, blocks, movers, pointers, copies: None, builder }
    }

    pub fn rewrite(
        mut self,
        code: impl Iterator<Item = Instruction<'m>>,
        non_semantic: &NonSemantic,
    ) -> Result<(), PortableError> {
        let mut phis = Vec::new();
        for this in code {
            if non_semantic.has(this) {
                self.builder.editor.forget(Id(this.words[2]));
            } else if !self.replace(this)? {
                self.refuse_pointers(this)?;
                self.builder.editor.keep(this);
                phis.extend((this.op() == Op::PHI).then_some(this));
            }
        }
        // Only these can name a pointer before it is defined.
        phis.into_iter().try_for_each(|phi| self.refuse_pointers(phi))?;
        Ok(self.builder.check_size()?)
    }

    fn pointer(&self, id: u32) -> Option<Pointer<'b>> {
        self.pointers.get(id).cloned()
    }

    fn is_pointer(&self, id: u32) -> bool {
        self.pointers.contains(id)
    }

    /// naga takes no pointer into a buffer as an argument or a value, in any layout.
    fn refuse_pointers(&self, this: Instruction<'_>) -> Result<(), PortableError> {
        // Decoding the operands is slow, and few instructions have a word that could be one.
        if this.words[1..].iter().any(|&word| self.is_pointer(word)) {
            for operand in this.operands() {
                if let Operand::Id(Id(id)) = operand
                    && let Some(pointer) = self.pointer(id)
                {
                    return Err(
                        self.blocks[pointer.block].refuse(PortableFault::Pointer(this.op()))
                    );
                }
            }
        }
        Ok(())
    }

    /// False if the instruction can stay.
    fn replace(&mut self, this: Instruction<'_>) -> Result<bool, PortableError> {
        let subject = match (this.op(), this.words) {
            (Op::COPY_LOGICAL, &[_, ty, id, value]) => {
                let copies = self.copies.get_or_insert_with(|| Copies::new(self.module));
                let copy = copies.copy(self.builder, Id(value), Id(ty))?;
                self.builder.editor.push(Op::COPY_OBJECT, &[ty, id, copy.0]);
                return Ok(true);
            }
            (Op::COPY_MEMORY, &[_, target, source, ..]) if !self.is_pointer(target) => source,
            (Op::STORE | Op::COPY_MEMORY, &[_, target, ..]) => target,
            (Op::LOAD | Op::ARRAY_LENGTH, &[_, _, _, pointer, ..]) => pointer,
            (op, &[_, _, _, base, ..]) if derives_pointer(op) => base,
            _ => match atomic_pointer(this) {
                Some(at) => this.words[at],
                None => return Ok(false),
            },
        };
        let Some(pointer) = self.pointer(subject) else { return Ok(false) };
        let block = &self.blocks[pointer.block];
        self.access(this, pointer).map_err(|fault| block.refuse(fault))?;
        Ok(true)
    }

    fn access(
        &mut self,
        this: Instruction<'_>,
        mut pointer: Pointer<'b>,
    ) -> Result<(), PortableFault> {
        let invalid = PortableFault::Instruction(this.op());
        match (this.op(), this.words) {
            (op, [_, _, id, _, indices @ ..]) if derives_pointer(op) => {
                for &index in indices {
                    let index = self.index(Id(index), &pointer.place).ok_or(invalid)?;
                    pointer.place.enter(index).ok_or(invalid)?;
                }
                self.pointers.insert(*id, pointer);
                self.builder.editor.forget(Id(*id));
            }
            (Op::LOAD, &[_, ty, id, ..]) => {
                let value = self.load(pointer)?;
                self.builder.editor.push(Op::COPY_OBJECT, &[ty, id, value.0]);
            }
            (Op::STORE, &[_, _, value, ..]) => self.store(pointer, Id(value))?,
            (Op::COPY_MEMORY, &[_, target, source, ..]) => {
                let value = match self.pointer(source) {
                    Some(source) => self.load(source)?,
                    None => {
                        let ty = type_of(self.builder, pointer.place.layout);
                        self.builder.value(Op::LOAD, ty, &[source])
                    }
                };
                match self.pointer(target) {
                    Some(target) => self.store(target, value)?,
                    None => self.builder.editor.push(Op::STORE, &[target, value.0]),
                }
            }
            (Op::ARRAY_LENGTH, &[_, ty, id, ..]) => {
                let Mover { variable, memory: Memory::Cells(cells), .. } =
                    self.movers[pointer.block]
                else {
                    return Err(invalid);
                };
                let operands = [ty, id, variable.0, cells.last_member()];
                self.builder.editor.push(Op::ARRAY_LENGTH, &operands);
            }
            _ => self.atomic(this, &pointer)?,
        }
        self.builder.check_size()
    }

    fn load(&mut self, mut from: Pointer<'b>) -> Result<Id, PortableFault> {
        self.movers[from.block].load(self.builder, &mut from.place)
    }

    fn store(&mut self, mut to: Pointer<'b>, value: Id) -> Result<(), PortableFault> {
        self.movers[to.block].store(self.builder, &mut to.place, value)
    }

    fn atomic(&mut self, this: Instruction<'_>, on: &Pointer<'b>) -> Result<(), PortableFault> {
        let Mover { variable, memory, .. } = self.movers[on.block];
        let (Some(at), Memory::Cells(cells), &Kind::Scalar(ty)) =
            (atomic_pointer(this), memory, &on.place.layout.kind)
        else {
            return Err(PortableFault::Instruction(this.op()));
        };
        let (cell, pointers) = cells.pointers(self.builder, variable, &on.place, ty);
        if cell != ty {
            return Err(PortableFault::Atomic);
        }
        let mut operands = this.words[1..].to_vec();
        operands[at - 1] = pointers[0];
        self.builder.editor.push(this.op(), &operands);
        Ok(())
    }

    /// An index of any integer type into what is at a place. `None` if it is no integer.
    fn index(&mut self, id: Id, into: &Place<'_>) -> Option<Index> {
        let definitions = self.builder.definitions;
        match (definitions.constant(id), &into.layout.kind) {
            (Some(index), Kind::Struct(..)) => return Some(Index::Known(index)),
            (Some(index), &Kind::Repeat(Repeat { len: Some(len), .. })) => {
                // Past the end the result is undefined, but it must not be a neighbour's bytes.
                return Some(Index::Known(index.min(len - 1)));
            }
            (Some(index), _) => return Some(Index::Computed(self.builder.constant(index))),
            (None, _) => {}
        }
        let ty = definitions.get(definitions.type_of(id)?)?;
        let conversion = match (ty.op(), ty.words) {
            (Op::TYPE_INT, [_, _, 32, 0]) => return Some(Index::Computed(id)),
            (Op::TYPE_INT, [_, _, 32, _]) => Op::BITCAST,
            (Op::TYPE_INT, _) => Op::U_CONVERT,
            _ => return None,
        };
        Some(Index::Computed(self.builder.scalar_value(conversion, Scalar::U32, &[id.0])))
    }
}
