//! Walks the functions, and records what each does with the variables.

use super::flow::{ANY_USE, Event, Function};
use super::ids::Part;
use super::survey::{Section, section};
use super::{Def, Reader, fetch};
use crate::spirv::{BuiltIn, Instruction, Op, Operand, StorageClass};
use crate::{Error, ErrorKind, TypeKind, Usage};

const COMPARES: Usage = Usage::READ.union(Usage::COMPARE);
const MODIFIES: Usage = Usage::READ.union(Usage::WRITE);

impl Reader<'_> {
    /// Unless `globals_are_read`, meeting a global instruction here is an error.
    pub(super) fn read_bodies(&mut self, mut at: u32, globals_are_read: bool) -> Result<(), Error> {
        let end = self.words.len() as u32;
        self.flow.events.reserve((end - at).min(1024) as usize / 8);
        let mut in_function = false;
        while at < end {
            let this = fetch(self.words, at)?;
            at = this.end();
            match this.op() {
                // Arithmetic, conversions, comparisons and branches take no pointer or handle.
                Op(77..=79 | 109..=116 | 126..=168 | 170..=225 | 246..=253 | 255 | 333..=366)
                | Op::LINE
                | Op::NO_LINE
                | Op::UNDEF => {}
                Op::FUNCTION => {
                    self.begin_function(this)?;
                    in_function = true;
                }
                Op::FUNCTION_END => {
                    self.end_function();
                    in_function = false;
                }
                Op::EXT_INST | Op::EXT_INST_WITH_FORWARD_REFS_KHR => self.follow_extended(this)?,
                _ => {
                    let is_code = in_function && self.follow(this)?;
                    if !is_code && !globals_are_read {
                        return Err(this.undefined(0, "function"));
                    }
                }
            }
        }
        if in_function {
            let missing = "the end of its last function";
            return Err(Error::new(ErrorKind::CutShort { missing }, end as usize * 4));
        }
        self.propagate_uses();
        self.list_heap_blocks();
        Ok(())
    }

    fn begin_function(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        self.end_function();
        let index = self.flow.functions.len() as u32;
        self.ids.define(this.word(2)?, Def::Function { index }, this)?;
        let (event, parameter) = (self.flow.events.len() as u32, self.flow.parameters.len() as u32);
        let result = self.gives_handle(this).then(|| self.flow.add_node());
        self.flow.first_event = event;
        self.flow.functions.push(Function {
            events: event..event,
            parameters: parameter..parameter,
            result,
            visitor: 0,
            below: None,
        });
        Ok(())
    }

    fn end_function(&mut self) {
        if let Some(function) = self.flow.functions.last_mut() {
            function.events.end = self.flow.events.len() as u32;
            function.parameters.end = self.flow.parameters.len() as u32;
        }
    }

    /// Whether the instruction is one that belongs in a function.
    #[inline(always)]
    fn follow(&mut self, this: Instruction<'_>) -> Result<bool, Error> {
        match this.op() {
            Op::LOAD => self.load(this)?,
            Op::STORE => self.store(this)?,
            Op::ACCESS_CHAIN | Op::IN_BOUNDS_ACCESS_CHAIN => self.chain(this, 3, 4)?,
            Op::PTR_ACCESS_CHAIN | Op::IN_BOUNDS_PTR_ACCESS_CHAIN => self.chain(this, 3, 5)?,
            Op::COMPOSITE_EXTRACT | Op::COPY_OBJECT | Op::COPY_LOGICAL | Op::IMAGE => {
                self.derive(this, self.operand(this, 3)?)?;
            }
            Op::COMPOSITE_CONSTRUCT | Op::SAMPLED_IMAGE | Op::SELECT => {
                self.merge(this, this.words.len(), 1)?;
            }
            Op::COMPOSITE_INSERT => self.merge(this, 5, 1)?,
            Op::PHI => self.merge(this, this.words.len(), 2)?,
            Op::VARIABLE | Op::UNTYPED_VARIABLE_KHR => return self.local_variable(this),
            Op::FUNCTION_PARAMETER => {
                self.flow.parameters.push(this.word(2)?);
                self.define_node(this, false)?;
            }
            Op::FUNCTION_CALL => self.call(this)?,
            Op::RETURN_VALUE => {
                self.mention(self.operand(this, 1)?);
                if let Some(&Function { result: Some(node), .. }) = self.flow.functions.last() {
                    self.flow.add_source(node, this.words[1]);
                }
            }
            Op(87 | 88 | 91 | 92 | 95 | 96 | 98) => self.touch(self.operand(this, 3)?, Usage::READ),
            op if section(op) != Section::Other => return Ok(false),
            _ => self.follow_rare(this)?,
        }
        Ok(true)
    }

    #[inline(never)]
    fn follow_rare(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let (operand, usage) = match this.op() {
            Op::IMAGE_SAMPLE_DREF_IMPLICIT_LOD
            | Op::IMAGE_SAMPLE_DREF_EXPLICIT_LOD
            | Op::IMAGE_SAMPLE_PROJ_DREF_IMPLICIT_LOD
            | Op::IMAGE_SAMPLE_PROJ_DREF_EXPLICIT_LOD
            | Op::IMAGE_DREF_GATHER
            | Op::IMAGE_SPARSE_SAMPLE_DREF_IMPLICIT_LOD
            | Op::IMAGE_SPARSE_SAMPLE_DREF_EXPLICIT_LOD
            | Op::IMAGE_SPARSE_SAMPLE_PROJ_DREF_IMPLICIT_LOD
            | Op::IMAGE_SPARSE_SAMPLE_PROJ_DREF_EXPLICIT_LOD
            | Op::IMAGE_SPARSE_DREF_GATHER => (3, COMPARES),
            // The other sparse reads.
            Op(305..=314)
            | Op::IMAGE_SPARSE_READ
            | Op::COOPERATIVE_MATRIX_LOAD_KHR
            | Op::COOPERATIVE_MATRIX_LOAD_NV
            | Op::COOPERATIVE_MATRIX_LOAD_TENSOR_NV
            | Op::COOPERATIVE_VECTOR_LOAD_NV
            | Op::TENSOR_READ_ARM => (3, Usage::READ),
            Op::IMAGE_WRITE
            | Op::COOPERATIVE_MATRIX_STORE_KHR
            | Op::COOPERATIVE_MATRIX_STORE_NV
            | Op::COOPERATIVE_MATRIX_STORE_TENSOR_NV
            | Op::COOPERATIVE_VECTOR_STORE_NV
            | Op::TENSOR_WRITE_ARM => (1, Usage::WRITE),
            // The image queries.
            Op(101..=107) | Op::TENSOR_QUERY_SIZE_ARM => (3, Usage::empty()),
            Op::ATOMIC_LOAD => (3, Usage::ATOMIC | Usage::READ),
            Op::ATOMIC_STORE => (1, Usage::ATOMIC | Usage::WRITE),
            // The atomics that read and write.
            Op(229..=242) | Op::ATOMIC_F_ADD_EXT | Op::ATOMIC_F_MIN_EXT | Op::ATOMIC_F_MAX_EXT => {
                (3, Usage::ATOMIC | MODIFIES)
            }
            Op::COPY_MEMORY | Op::COPY_MEMORY_SIZED => return self.copy_memory(this),
            Op::ARRAY_LENGTH => return self.array_length(this, 3),
            Op::UNTYPED_ARRAY_LENGTH_KHR => return self.array_length(this, 4),
            Op::UNTYPED_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR => {
                return self.untyped_chain(this, 5);
            }
            Op::UNTYPED_PTR_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN_KHR => {
                return self.untyped_chain(this, 6);
            }
            Op::BUFFER_POINTER_EXT => {
                if let Some(TypeKind::Pointer { pointee: Some(block), .. }) =
                    this.word(3).ok().and_then(|_| self.result_kind(this))
                {
                    self.module.heap_blocks.push(block);
                }
                return self.reinterpret(this, 3);
            }
            Op::IMAGE_TEXEL_POINTER | Op::RAW_ACCESS_CHAIN_NV | Op::BITCAST => {
                return self.reinterpret(this, 3);
            }
            Op::UNTYPED_IMAGE_TEXEL_POINTER_EXT => return self.reinterpret(this, 4),
            Op::PTR_EQUAL | Op::PTR_NOT_EQUAL | Op::PTR_DIFF | Op::UNTYPED_PREFETCH_KHR => {
                self.follow_any(this, Usage::empty());
                return Ok(());
            }
            Op::EMIT_MESH_TASKS_EXT
            | Op::COOPERATIVE_VECTOR_MATRIX_MUL_NV
            | Op::COOPERATIVE_VECTOR_MATRIX_MUL_ADD_NV => {
                self.follow_any(this, Usage::READ);
                return Ok(());
            }
            _ => {
                self.follow_any(this, ANY_USE);
                return Ok(());
            }
        };
        self.touch(self.operand(this, operand)?, usage);
        Ok(())
    }

    /// Follows each id operand. Of an unknown instruction, any word may be one.
    fn follow_any(&mut self, this: Instruction<'_>, usage: Usage) {
        for operand in this.operands() {
            let (Operand::Id(crate::spirv::Id(id)) | Operand::Unknown(id)) = operand else {
                continue;
            };
            match self.ids.get(id) {
                Def::Variable { .. } | Def::Node { .. } => self.touch(self.ids.get(id), usage),
                Def::Type { .. } | Def::Constant { .. } => {}
                // Perhaps a function to call back, which may be defined later.
                _ => self.flow.events.push(Event::MayCall { id }),
            }
        }
    }

    #[inline(always)]
    fn follow_extended(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        const MODF: u32 = 35;
        const FREXP: u32 = 51;
        const INTERPOLATE_AT_CENTROID: u32 = 76;
        const INTERPOLATE_AT_OFFSET: u32 = 78;
        let usage = match (self.operand(this, 3)?, this.word(4)?) {
            (Def::GlslSet, MODF | FREXP) => Usage::WRITE,
            (Def::GlslSet, INTERPOLATE_AT_CENTROID..=INTERPOLATE_AT_OFFSET) => Usage::READ,
            (Def::GlslSet | Def::DebugSet, _) => return Ok(()),
            _ => ANY_USE,
        };
        for &id in &this.words[5..] {
            self.touch(self.ids.get(id), usage);
        }
        Ok(())
    }

    #[inline(always)]
    fn operand(&self, this: Instruction<'_>, index: usize) -> Result<Def, Error> {
        Ok(self.ids.get(this.word(index)?))
    }

    /// Whether the result can lead to a variable. The instruction has a result.
    #[inline(always)]
    fn gives_handle(&self, this: Instruction<'_>) -> bool {
        matches!(self.ids.get(this.words[1]), Def::Type { is_handle: true, .. })
    }

    fn define_node(&mut self, this: Instruction<'_>, is_local: bool) -> Result<Option<u32>, Error> {
        if !self.gives_handle(this) {
            return Ok(None);
        }
        let index = self.flow.add_node();
        self.ids.define(this.words[2], Def::Node { index, is_local }, this)?;
        Ok(Some(index))
    }

    #[inline(always)]
    fn load(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let source @ (Def::Variable { .. } | Def::Node { .. }) = self.operand(this, 3)? else {
            return Ok(());
        };
        if !self.gives_handle(this) {
            self.touch(source, Usage::READ);
            return Ok(());
        }
        self.mention(source);
        let handle = match source {
            Def::Node { index, .. } => Def::Node { index, is_local: false },
            Def::Variable { index, .. } => Def::Variable { index, levels: 0, part: Part::ANY },
            other => other,
        };
        self.ids.define(this.words[2], handle, this)
    }

    #[inline(always)]
    fn store(&mut self, this: Instruction<'_>) -> Result<(), Error> {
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

    fn copy_memory(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        if let Def::Node { is_local: true, .. } = self.operand(this, 1)? {
            return self.store(this);
        }
        self.touch(self.operand(this, 1)?, Usage::WRITE);
        self.touch(self.operand(this, 2)?, Usage::READ);
        Ok(())
    }

    /// Gives the result the meaning of its source.
    #[inline(always)]
    fn derive(&mut self, this: Instruction<'_>, source: Def) -> Result<(), Error> {
        if !matches!(source, Def::Variable { .. } | Def::Node { .. }) || !self.gives_handle(this) {
            return Ok(());
        }
        self.mention(source);
        self.ids.define(this.words[2], source, this)
    }

    /// Derives a pointer whose type says nothing about the members of the variable.
    fn reinterpret(&mut self, this: Instruction<'_>, operand: usize) -> Result<(), Error> {
        let mut source = self.operand(this, operand)?;
        if let Def::Variable { part: part @ Part::WHOLE, .. } = &mut source {
            *part = Part::ANY;
        }
        self.mention(source);
        self.derive(this, source)
    }

    #[inline(always)]
    fn chain(&mut self, this: Instruction<'_>, base: usize, first: usize) -> Result<(), Error> {
        let mut result = self.operand(this, base)?;
        match &mut result {
            Def::Variable { index, levels, part: part @ Part::WHOLE } => {
                match this.words.get(first + *levels as usize) {
                    Some(&member) => *part = self.part(*index, self.plain_index(member)),
                    None => *levels -= this.words.len().saturating_sub(first) as u8,
                }
            }
            Def::Variable { .. } | Def::Node { .. } => {}
            _ => return Ok(()),
        }
        match result {
            Def::Variable { part: Part::WHOLE, .. } => self.mention(result),
            _ => self.touch(result, Usage::empty()),
        }
        self.ids.define(this.words[2], result, this)
    }

    #[inline(always)]
    fn part(&self, variable: u32, member: Option<u32>) -> Part {
        let members = self.variables[variable as usize].members;
        match member {
            Some(member) if member < members.into() => Part(member as u16),
            _ => Part::ANY,
        }
    }

    fn untyped_chain(&mut self, this: Instruction<'_>, first: usize) -> Result<(), Error> {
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

    fn array_length(&mut self, this: Instruction<'_>, operand: usize) -> Result<(), Error> {
        let mut block = self.operand(this, operand)?;
        if let Def::Variable { index, part: part @ Part::WHOLE, .. } = &mut block {
            *part = self.part(*index, Some(this.word(operand + 1)?));
        }
        self.touch(block, Usage::empty());
        Ok(())
    }

    /// Makes a handle of every `step`th operand before `end`.
    #[inline(always)]
    fn merge(&mut self, this: Instruction<'_>, end: usize, step: usize) -> Result<(), Error> {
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

    /// Whether the variable is a local one.
    fn local_variable(&mut self, this: Instruction<'_>) -> Result<bool, Error> {
        if this.word(3)? != StorageClass::FUNCTION.0 {
            return Ok(false);
        }
        if let (Some(node), Some(&initializer)) = (self.define_node(this, true)?, this.words.get(4))
        {
            self.mention(self.ids.get(initializer));
            self.flow.add_source(node, initializer);
        }
        Ok(true)
    }

    fn call(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        let callee = this.word(3)?;
        self.flow.events.push(Event::Call { at: this.at });
        for (position, &argument) in this.words[4..].iter().enumerate() {
            if let def @ (Def::Variable { .. } | Def::Node { .. }) = self.ids.get(argument) {
                self.mention(def);
                self.flow.add_argument(callee, position as u32, argument);
            }
        }
        if let Some(node) = self.define_node(this, false)? {
            self.flow.add_result(callee, node);
        }
        Ok(())
    }

    /// Keeps each struct once, unless a variable holds it too.
    fn list_heap_blocks(&mut self) {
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
