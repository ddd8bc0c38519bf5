//! Ids are within the bound, defined once, and defined before they are used.

use std::collections::HashSet;

use super::names::shortened;
use super::sections::Section;
use super::{Checker, Rule};
use crate::spirv::{Instruction, Op, Operand};

impl Checker<'_> {
    pub(super) fn ids(&self) {
        // An instruction that is newer than the grammar may define either of its first operands.
        let unknown = self.module.instructions().filter(|it| it.op().name().is_none());
        let perhaps_defined: HashSet<_> =
            unknown.flat_map(|it| it.words.iter().skip(1).take(2)).collect();
        let mut announced = HashSet::new();
        for instruction in self.module.instructions() {
            if let (Op::TYPE_FORWARD_POINTER, &[_, id, ..]) = (instruction.op(), instruction.words)
            {
                announced.insert(id);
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

    /// The grammar takes all operands of an extended instruction for ids, but some sets have literals.
    fn operands_to_check(&self, instruction: Instruction<'_>) -> usize {
        let (Op::EXT_INST, &[_, _, _, set, ..]) = (instruction.op(), instruction.words) else {
            return usize::MAX;
        };
        let name = self.definitions.get(set).and_then(|set| set.words.get(2..)).map(shortened);
        let only_ids =
            name.is_some_and(|it| it == "GLSL.std.450" || it.starts_with("NonSemantic."));
        if only_ids { usize::MAX } else { 4 }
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
