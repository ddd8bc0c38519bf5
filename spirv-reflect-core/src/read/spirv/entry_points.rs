//! Sums up what each entry point's call tree does.

use super::flow::{ANY_USE, Event};
use super::ids::Touched;
use super::{Def, Reader};
use crate::model::records::{Span, UseRecord};
use crate::model::{Error, ErrorKind, Usage};
use crate::spirv::instruction::after_string;
use crate::spirv::{Instruction, Op, StorageClass};
use crate::vocabulary::{Access, limits};

impl Reader<'_> {
    pub(super) fn finish_entry_points(&mut self) -> Result<(), Error> {
        if self.module.entry_points.is_empty() {
            return self.check_without_entry_points();
        }
        self.module.modes.sort_by_key(|mode| mode.function);
        let stride = self.number_bits();
        let mut steps = 0;
        self.module.uses = Vec::with_capacity(self.variables.len());
        self.module.touched = Vec::with_capacity(stride.min(64) as usize);
        for index in 0..self.module.entry_points.len() {
            let this = self.instruction(self.module.entry_points[index].origin);
            let modes = self.modes_of(this.words[2]);
            steps += stride + u64::from(modes.len);
            check_work(steps, self.module.uses.len(), self.words.len(), this)?;
            let touched = self.module.touched.len();
            self.module.touched.resize(touched + stride as usize, 0);
            steps += self.visit_call_tree(this, index as u32 + 1, touched)?;
            let uses = self.list_uses(this, touched);
            let workgroup_size = self.workgroup_size(self.module.entry_points[index].stage, modes);
            let record = &mut self.module.entry_points[index];
            (record.uses, record.modes, record.workgroup_size) = (uses, modes, workgroup_size);
            record.touched = Span { start: touched as u32, len: stride as u32 };
        }
        self.evaluate_modes();
        Ok(())
    }

    /// A library or a graph needs no entry point. A module without any code was cut short.
    #[cold]
    fn check_without_entry_points(&self) -> Result<(), Error> {
        use crate::spirv::{Capability, Instructions};
        let mut is_whole = !self.flow.functions.is_empty();
        for this in Instructions::new(self.words) {
            match (this.op(), this.words.get(1).copied().map(Capability)) {
                (Op::CAPABILITY, Some(Capability::KERNEL)) => {
                    return Err(this.fault(ErrorKind::OpenClKernel));
                }
                (Op::CAPABILITY, Some(Capability::LINKAGE | Capability::GRAPH_ARM)) => {
                    is_whole = true
                }
                _ => {}
            }
        }
        let kind = ErrorKind::CutShort { missing: "any entry point or function" };
        if is_whole { Ok(()) } else { Err(Error::new(kind, self.words.len() * 4)) }
    }

    /// Lays out an entry point's bits in `Module::touched`, and gives their size in words. First
    /// comes one for each variable; then, for each block, one for all members and one for each.
    fn number_bits(&mut self) -> u64 {
        let mut bits = self.variables.len() as u64;
        for (record, state) in self.module.variables.iter_mut().zip(&self.variables) {
            record.first_bit = bits as u32;
            bits += 1 + u64::from(state.members);
        }
        bits.div_ceil(32)
    }

    #[inline(always)]
    fn set_bit(&mut self, touched: usize, bit: u32) {
        self.module.touched[touched + bit as usize / 32] |= 1 << (bit % 32);
    }

    /// Gives the number of steps taken.
    fn visit_call_tree(
        &mut self,
        entry: Instruction<'_>,
        visitor: u32,
        touched: usize,
    ) -> Result<u64, Error> {
        let (mut top, mut steps) = (None, 0);
        if !self.reach(entry.words[2], visitor, &mut top) {
            return Err(entry.undefined(entry.words[2], "function"));
        }
        while let Some(function) = top {
            let function = &self.flow.functions[function as usize];
            let (mut event, end) = (function.events.start, function.events.end);
            top = function.below;
            steps += 1 + u64::from(end - event);
            while event < end {
                match self.flow.events[event as usize] {
                    Event::Use { variable, part, usage } => {
                        self.variables[variable as usize].usage |= usage.union(Usage::STATIC);
                        let all_members = self.module.variables[variable as usize].first_bit;
                        self.set_bit(touched, variable);
                        let bit = match part {
                            Touched::NONE => variable,
                            Touched::ANY | Touched::WHOLE => all_members,
                            Touched(member) => all_members + 1 + u32::from(member),
                        };
                        self.set_bit(touched, bit);
                    }
                    Event::Call { at } => {
                        let callee = self.words[at as usize + 3];
                        if !self.reach(callee, visitor, &mut top) {
                            return Err(self.instruction(at).undefined(callee, "function"));
                        }
                    }
                    Event::MayCall { id } => _ = self.reach(id, visitor, &mut top),
                    Event::Nothing => {}
                }
                event += 1;
            }
        }
        Ok(steps)
    }

    /// Puts a function on the stack unless it has been there. False if the id is no function.
    fn reach(&mut self, id: u32, visitor: u32, top: &mut Option<u32>) -> bool {
        let Def::Function { index } = self.ids.get(id) else { return false };
        let function = &mut self.flow.functions[index as usize];
        if function.visitor != visitor {
            (function.visitor, function.below) = (visitor, top.replace(index));
        }
        true
    }

    fn list_uses(&mut self, entry: Instruction<'_>, touched: usize) -> Span {
        for &id in after_string(&entry.words[3..]) {
            if let Def::Variable { index, .. } = self.ids.get(id) {
                self.set_bit(touched, index);
            }
        }
        let (start, count) = (self.module.uses.len() as u32, self.variables.len() as u32);
        for word in 0..count.div_ceil(32) {
            let mut bits = self.module.touched[touched + word as usize];
            while bits != 0 {
                let variable = word * 32 + bits.trailing_zeros();
                if variable >= count {
                    break;
                }
                bits &= bits - 1;
                let mut usage = std::mem::take(&mut self.variables[variable as usize].usage);
                if usage.contains(ANY_USE) {
                    usage = usage.difference(ANY_USE) | self.allowed_usage(variable);
                    usage |= Usage::SAMPLE | Usage::LENGTH;
                }
                self.module.uses.push(UseRecord { variable, usage });
            }
        }
        Span { start, len: self.module.uses.len() as u32 - start }
    }

    #[cold]
    fn allowed_usage(&self, variable: u32) -> Usage {
        let record = &self.module.variables[variable as usize];
        match (record.descriptor.map(|descriptor| descriptor.access), record.storage_class) {
            (Some(Access::QueryOnly), _) => Usage::empty(),
            (Some(Access::WriteOnly), _) => Usage::WRITE,
            (Some(Access::ReadOnly), _)
            | (
                _,
                StorageClass::INPUT
                | StorageClass::PUSH_CONSTANT
                | StorageClass::SHADER_RECORD_BUFFER_KHR,
            ) => Usage::READ,
            _ => Usage::READ | Usage::WRITE,
        }
    }
}

/// Entry points may share code, so their work and their answers can outgrow the module.
fn check_work(steps: u64, uses: usize, words: usize, this: Instruction<'_>) -> Result<(), Error> {
    let limit = limits::CALL_TREE_STEPS + words as u64;
    if steps > limit {
        return Err(this.past_limit("the size of all entry points' call trees", steps, limit));
    }
    if uses > limits::ENTRY_POINT_USES {
        let what = "the number of variables summed over the entry points";
        return Err(this.past_limit(what, uses as u64, limits::ENTRY_POINT_USES as u64));
    }
    Ok(())
}
