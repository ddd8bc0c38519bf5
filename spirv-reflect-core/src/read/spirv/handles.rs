//! Instructions that make, move and use pointers and handles.

use super::flow::ANY_USE;
use super::ids::Touched;
use super::{Def, Reader};
use crate::model::{Error, TypeKind, Usage};
use crate::spirv::{BuiltIn, Instruction, StorageClass};

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn operand(&self, this: Instruction<'_>, index: usize) -> Result<Def, Error> {
        Ok(self.ids.get(this.word(index)?))
    }

    /// Whether the result can lead to a variable. The instruction has a result.
    #[inline(always)]
    pub(super) fn gives_handle(&self, this: Instruction<'_>) -> bool {
        matches!(self.ids.get(this.words[1]), Def::Type { is_handle: true, .. })
    }

    #[inline(always)]
    pub(super) fn define_node(
        &mut self,
        this: Instruction<'_>,
        is_local: bool,
    ) -> Result<Option<u32>, Error> {
        if !self.gives_handle(this) {
            return Ok(None);
        }
        let index = self.flow.add_node();
        self.ids.define(this.words[2], Def::Node { index, is_local }, this)?;
        Ok(Some(index))
    }

    #[inline(always)]
    pub(super) fn load(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let source @ (Def::Variable { .. } | Def::Node { .. }) = self.operand(this, 3)? else {
            return Ok(());
        };
        if !self.gives_handle(this) {
            self.touch(source, Usage::READ);
            return Ok(());
        }
        match source {
            // Only a descriptor is loaded without reading any memory.
            Def::Variable { index, .. }
                if self.module.variables[index as usize].storage_class
                    != StorageClass::UNIFORM_CONSTANT =>
            {
                self.touch(source, Usage::READ);
            }
            _ => self.mention(source),
        }
        let handle = match source {
            Def::Node { index, .. } => Def::Node { index, is_local: false },
            Def::Variable { index, .. } => Def::Variable { index, levels: 0, part: Touched::ANY },
            other => other,
        };
        self.ids.define(this.words[2], handle, this)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let (object, target) = (self.operand(this, 2)?, self.operand(this, 1)?);
        if let Def::Node { index, is_local: true } = target {
            self.mention(object);
            self.flow.add_source(index, this.words[2]);
        } else {
            self.touch(target, Usage::WRITE);
            // A handle that is stored anywhere else cannot be followed further.
            self.touch(object, ANY_USE);
        }
        Ok(())
    }

    pub(super) fn copy_memory(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        if let Def::Node { is_local: true, .. } = self.operand(this, 1)? {
            return self.store(this);
        }
        self.touch(self.operand(this, 1)?, Usage::WRITE);
        self.touch(self.operand(this, 2)?, Usage::READ);
        Ok(())
    }

    /// Makes the result lead to the same variable as its source.
    #[inline(always)]
    pub(super) fn derive(&mut self, this: Instruction<'_>, source: Def) -> Result<(), Error> {
        if !matches!(source, Def::Variable { .. } | Def::Node { .. }) || !self.gives_handle(this) {
            return Ok(());
        }
        self.mention(source);
        self.ids.define(this.words[2], source, this)
    }

    /// Derives a pointer whose type says nothing about the members of the variable.
    pub(super) fn reinterpret(
        &mut self,
        this: Instruction<'_>,
        operand: usize,
    ) -> Result<(), Error> {
        let mut source = self.operand(this, operand)?;
        if let Def::Variable { part: part @ Touched::WHOLE, .. } = &mut source {
            *part = Touched::ANY;
        }
        self.mention(source);
        self.derive(this, source)
    }

    #[inline(always)]
    pub(super) fn chain(
        &mut self,
        this: Instruction<'_>,
        base: usize,
        first: usize,
    ) -> Result<(), Error> {
        let mut result = self.operand(this, base)?;
        match &mut result {
            Def::Variable { index, levels, part: part @ Touched::WHOLE } => {
                match this.words.get(first + *levels as usize) {
                    Some(&member) => *part = self.part(*index, self.plain_index(member)),
                    None => *levels -= this.words.len().saturating_sub(first) as u8,
                }
            }
            Def::Variable { .. } | Def::Node { .. } => {}
            _ => return Ok(()),
        }
        match result {
            Def::Variable { part: Touched::WHOLE, .. } => self.mention(result),
            _ => self.touch(result, Usage::empty()),
        }
        self.ids.define(this.words[2], result, this)
    }

    #[inline(always)]
    fn part(&self, variable: u32, member: Option<u32>) -> Touched {
        let members = self.variables[variable as usize].members;
        match member {
            Some(member) if member < members.into() => Touched(member as u16),
            _ => Touched::ANY,
        }
    }

    pub(super) fn untyped_chain(
        &mut self,
        this: Instruction<'_>,
        first: usize,
    ) -> Result<(), Error> {
        let (Def::Variable { index, levels, .. }, Def::Type { ty, .. }) =
            (self.operand(this, 4)?, self.operand(this, 3)?)
        else {
            return self.reinterpret(this, 4);
        };
        let record = &self.module.variables[index as usize];
        if record.decorations.built_in == Some(BuiltIn::RESOURCE_HEAP_EXT) {
            self.module.heap_blocks.push(self.module.innermost(ty).0);
        }
        // Members can be told apart only if the chain sees the variable as it is declared.
        if self.module.innermost(ty) == (self.module.innermost(record.ty).0, levels) {
            self.chain(this, 4, first)
        } else {
            self.reinterpret(this, 4)
        }
    }

    pub(super) fn array_length(
        &mut self,
        this: Instruction<'_>,
        operand: usize,
    ) -> Result<(), Error> {
        let mut block = self.operand(this, operand)?;
        if let Def::Variable { index, part: part @ Touched::WHOLE, .. } = &mut block {
            *part = self.part(*index, Some(this.word(operand + 1)?));
        }
        self.touch(block, Usage::LENGTH);
        Ok(())
    }

    /// Makes a handle of every `step`th operand before `end`.
    #[inline(always)]
    pub(super) fn merge(
        &mut self,
        this: Instruction<'_>,
        end: usize,
        step: usize,
    ) -> Result<(), Error> {
        this.word(2)?;
        if self.gives_handle(this) { self.merge_handles(this, end, step) } else { Ok(()) }
    }

    fn merge_handles(
        &mut self,
        this: Instruction<'_>,
        end: usize,
        step: usize,
    ) -> Result<(), Error> {
        let Some(node) = self.define_node(this, false)? else { return Ok(()) };
        for operand in (3..end).step_by(step) {
            self.mention(self.operand(this, operand)?);
            self.flow.add_source(node, this.words[operand]);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn local_variable(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        if let (Some(node), Some(&initializer)) = (self.define_node(this, true)?, this.words.get(4))
        {
            self.mention(self.ids.get(initializer));
            self.flow.add_source(node, initializer);
        }
        Ok(())
    }

    pub(super) fn buffer_pointer(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        self.reinterpret(this, 3)?;
        if let Some(TypeKind::Pointer { pointee: Some(block), .. }) = self.result_kind(this) {
            self.module.heap_blocks.push(block);
        }
        Ok(())
    }

    /// Keeps each struct once, unless a variable holds it too.
    pub(super) fn list_heap_blocks(&mut self) {
        if self.module.heap_blocks.is_empty() {
            return;
        }
        let mut is_listed = vec![false; self.module.types.len()];
        for variable in &self.module.variables {
            is_listed[self.module.innermost(variable.ty).0.index()] = true;
        }
        let types = &self.module.types;
        self.module.heap_blocks.retain(|ty| {
            types[ty.index()].kind == TypeKind::Struct
                && !std::mem::replace(&mut is_listed[ty.index()], true)
        });
    }
}
