//! Walks the functions, and records what each does with the variables.

use super::actions::{OpAction, Trigger, action, trigger};
use super::flow::{ANY_USE, Event, FunctionFlow};
use super::{Def, Reader};
use crate::model::{Error, ErrorKind, Usage};
use crate::spirv::{Id, Instruction, Operand, StorageClass, Walk};

impl Reader<'_> {
    /// False if it met a global instruction, unless `globals_are_read`.
    #[inline(never)]
    pub(super) fn read_bodies(
        &mut self,
        start: u32,
        globals_are_read: bool,
    ) -> Result<bool, Error> {
        let end = self.words.len() as u32;
        self.flow.events = Vec::with_capacity((end - start).min(4096) as usize / 6);
        self.flow.functions = Vec::with_capacity(4);
        let mut in_function = false;
        let mut walk = Walk::new(self.words, start, end);
        while let Some(this) = self.next_to_follow(&mut walk) {
            match action(this.op()) {
                OpAction::None => {}
                OpAction::Load => self.load(this)?,
                OpAction::Store => self.store(this)?,
                OpAction::Chain(first) => self.chain(this, 3, first as usize)?,
                OpAction::Derive => self.derive(this, self.operand(this, 3)?)?,
                OpAction::Reinterpret(source) => self.reinterpret(this, source as usize)?,
                OpAction::Merge => self.merge(this, this.words.len(), 1)?,
                OpAction::Insert => self.merge(this, 5, 1)?,
                OpAction::Phi => self.merge(this, this.words.len(), 2)?,
                OpAction::Use(operand, usage) => {
                    self.touch(self.operand(this, operand as usize)?, usage)
                }
                OpAction::Extended => self.follow_extended(this)?,
                OpAction::Variable if this.word(3)? == StorageClass::FUNCTION.0 => {
                    self.local_variable(this)?
                }
                OpAction::Variable | OpAction::Global if globals_are_read => {}
                OpAction::Variable | OpAction::Global => return Ok(false),
                OpAction::BeginFunction => {
                    self.begin_function(this)?;
                    in_function = true;
                }
                OpAction::EndFunction => {
                    self.end_function();
                    in_function = false;
                }
                rare if in_function => self.follow_rare(this.at, rare)?,
                // Between functions, an unknown instruction may declare something.
                _ if globals_are_read => {}
                _ => return Ok(false),
            }
        }
        walk.finish()?;
        if in_function {
            let missing = "the end of its last function";
            return Err(Error::new(ErrorKind::CutShort { missing }, end as usize * 4));
        }
        self.propagate_uses();
        self.list_heap_blocks();
        Ok(true)
    }

    /// Skips the instructions that have nothing to do with a handle.
    #[inline(always)]
    fn next_to_follow<'w>(&self, walk: &mut Walk<'w>) -> Option<Instruction<'w>> {
        walk.find(|this| {
            let Trigger { word, always_fires } = trigger(this.op());
            let id = this.words.get(usize::from(word)).unwrap_or(&0);
            self.ids.may_be_handle(*id) | always_fires
        })
    }

    fn begin_function(&mut self, this: Instruction<'_>) -> Result<(), Error> {
        self.end_function();
        let index = self.flow.functions.len() as u32;
        self.ids.define(this.word(2)?, Def::Function { index }, this)?;
        let (event, parameter) = (self.flow.events.len() as u32, self.flow.parameters.len() as u32);
        let result = self.gives_handle(this).then(|| self.flow.add_node());
        self.flow.first_event = event;
        self.flow.functions.push(FunctionFlow {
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

    #[inline(never)]
    fn follow_rare(&mut self, at: u32, action: OpAction) -> Result<(), Error> {
        let this = self.instruction(at);
        match action {
            OpAction::CopyMemory => self.copy_memory(this)?,
            OpAction::UntypedChain(first) => self.untyped_chain(this, first.into())?,
            OpAction::BufferPointer => self.buffer_pointer(this)?,
            OpAction::ArrayLength(block) => self.array_length(this, block.into())?,
            OpAction::UseAll(usage) => self.follow_any(this, usage),
            OpAction::Parameter => {
                self.flow.parameters.push(this.word(2)?);
                self.define_node(this, false)?;
            }
            OpAction::Call => self.call(this)?,
            OpAction::Return => {
                self.mention(self.operand(this, 1)?);
                if let Some(&FunctionFlow { result: Some(node), .. }) = self.flow.functions.last() {
                    self.flow.add_source(node, this.words[1]);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Follows each id operand. Of an unknown instruction, any word may be one.
    fn follow_any(&mut self, this: Instruction<'_>, usage: Usage) {
        for operand in this.operands() {
            let (Operand::Id(Id(id)) | Operand::Unknown(id)) = operand else {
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
}
