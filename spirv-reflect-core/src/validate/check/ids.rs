//! Ids are within the bound, defined once, and defined before they are used.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::sections::Section;
use super::{Checker, Rule};
use crate::spirv::instruction::split_string;
use crate::spirv::{Id, Instruction, Op, Operand};

impl Checker<'_> {
    pub(super) fn ids(&self) {
        // An instruction that is newer than the grammar may define either of its first operands.
        let perhaps_defined: LazyCell<HashSet<&u32>, _> = LazyCell::new(|| {
            self.unknown().iter().flat_map(|it| it.words.iter().skip(1).take(2)).collect()
        });
        let mut announced = HashSet::new();
        for instruction in self.module.instructions() {
            if let (Op::TYPE_FORWARD_POINTER, &[_, id, ..]) = (instruction.op(), instruction.words)
            {
                announced.insert(id);
            }
            if self.is_plainly_sound(instruction) {
                continue;
            }
            for operand in instruction.operands().take(self.operands_to_check(instruction)) {
                match operand {
                    Operand::Result(id) => self.definition(instruction, id.0),
                    Operand::Id(id) | Operand::ResultType(id) => match self.definitions.get(id.0) {
                        Some(it) if it.at < instruction.at || announced.contains(&id.0) => {}
                        Some(it) => self.forward_reference(instruction, it, id.0),
                        None if perhaps_defined.contains(&id.0) => {}
                        None => {
                            let name = self.name(id.0);
                            self.report(
                                Rule::UndefinedId,
                                instruction,
                                format!("{name} is never defined"),
                            );
                        }
                    },
                    _ => {}
                }
                if self.is_full() {
                    return;
                }
            }
        }
    }

    /// Whether the result is new and every other word would do as an id. That holds for most
    /// instructions, whose operands then need no decoding.
    fn is_plainly_sound(&self, instruction: Instruction<'_>) -> bool {
        let Instruction { words, at, .. } = instruction;
        let is_earlier = |id| self.definitions.start(id).is_some_and(|start| start < at);
        let others = words[1..].iter().filter(|&&word| !is_earlier(word)).count();
        match instruction.result_id() {
            None => others == 0,
            Some(Id(id)) => {
                others == 1 && !is_earlier(id) && (1..self.module.words[3]).contains(&id)
            }
        }
    }

    fn operands_to_check(&self, instruction: Instruction<'_>) -> usize {
        match (instruction.op(), instruction.words) {
            // The rest is text, which is slow to decode.
            (Op::NAME | Op::MEMBER_NAME, _) => 1,
            (Op::EXT_INST, &[_, _, _, set, ..]) if !self.takes_only_ids(set) => 4,
            _ => usize::MAX,
        }
    }

    /// The grammar takes all operands of an extended instruction for ids, but some sets have literals.
    fn takes_only_ids(&self, set: u32) -> bool {
        let name = self.definitions.get(set).and_then(|set| set.words.get(2..));
        name.map(|name| split_string(&name[..name.len().min(4)]).0)
            .is_some_and(|name| name == "GLSL.std.450" || name.starts_with("NonSemantic."))
    }

    fn definition(&self, instruction: Instruction<'_>, id: u32) {
        let bound = self.module.words[3];
        if id == 0 || id >= bound {
            let message = format!("the id {id} is not between 0 and the header's bound of {bound}");
            self.report(Rule::IdBound, instruction, message);
        } else if let Some(first) = self.definitions.get(id).filter(|it| it.at != instruction.at) {
            let (name, offset) = (self.name(id), first.offset());
            let message = format!("{name} is already defined at byte {offset:#x}");
            self.report(Rule::DuplicateId, instruction, message);
        }
    }

    fn forward_reference(&self, user: Instruction<'_>, definition: Instruction<'_>, id: u32) {
        let allowed = matches!(definition.op(), Op::LABEL | Op::FUNCTION | Op::GRAPH_ARM)
            || matches!(user.op(), Op::PHI | Op::EXT_INST_WITH_FORWARD_REFS_KHR)
            || Section::of(user.op()).is_some_and(|section| section < Section::Declarations);
        if !allowed {
            let (name, offset) = (self.name(id), definition.offset());
            let message = format!("{name} is used before its definition at byte {offset:#x}");
            self.report(Rule::ForwardReference, user, message);
        }
    }
}
