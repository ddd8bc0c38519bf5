//! Types are unique, and blocks are laid out.

use std::collections::HashMap;

use super::{Checker, Rule};
use crate::model::TypeKind;
use crate::spirv::{Decoration, Op, Walk};
use crate::validate::LayoutRules;
use crate::validate::block_layout::{Breach, Misplacement, Rules};

impl Checker<'_> {
    pub(super) fn duplicate_types(&self, globals: Walk<'_>) {
        let mut firsts = HashMap::with_capacity(self.module.types.len());
        for instruction in globals {
            let op = instruction.op();
            let unique = (Op::TYPE_VOID.0..=Op::TYPE_SAMPLED_IMAGE.0).contains(&op.0)
                || matches!(
                    op,
                    Op::TYPE_FUNCTION
                        | Op::TYPE_ACCELERATION_STRUCTURE_KHR
                        | Op::TYPE_RAY_QUERY_KHR
                );
            if let (true, &[_, id, ref operands @ ..]) = (unique, instruction.words)
                && let first = *firsts.entry((op.0, operands)).or_insert(id)
                && first != id
            {
                let message = format!("id {id} repeats the type {} (id {first})", self.name(first));
                self.report(Rule::DuplicateType, instruction, message);
            }
        }
    }

    pub(super) fn runtime_arrays(&self) {
        let module = self.module;
        for record in &module.types {
            let [others @ .., _] = &module.members[record.members.range()] else { continue };
            let is_runtime = |ty| matches!(module.ty(ty).kind(), TypeKind::RuntimeArray { .. });
            if let Some(member) = others.iter().position(|member| is_runtime(member.ty))
                && let Some(declaration) = module.origin(record.origin)
            {
                let member = self.member_name(declaration.words[1], member as u32);
                let message = format!("{member} is a runtime array, but not the last member");
                self.report(Rule::RuntimeArray, declaration, message);
            }
        }
    }

    pub(super) fn layouts(&self, layout: LayoutRules) {
        let buffers = self.module.buffer_blocks().breaches(Rules::Relaxed(layout));
        let workgroups = self.module.workgroup_blocks().breaches(Rules::Relaxed(layout));
        for breach in buffers.iter().chain(&workgroups) {
            if self.is_full() {
                return;
            }
            self.breach(breach, layout);
        }
    }

    fn breach(&self, &Breach { ty, member, how }: &Breach, layout: LayoutRules) {
        let Some(declaration) = self.module.ty(ty).instruction() else { return };
        let id = declaration.words[1];
        let missing = |what| (Rule::MissingLayout, format!("has no {what}"));
        let against_rules = |what: String| {
            let rules = layout.feature().unwrap_or("the standard layout");
            (Rule::BlockLayout, format!("{what}, which {rules} does not allow"))
        };
        let (rule, what) = match how {
            Misplacement::NoOffset => missing("Offset"),
            Misplacement::NoArrayStride => missing("ArrayStride on its array type"),
            Misplacement::NoMatrixStride => missing("MatrixStride"),
            Misplacement::NoMajorness => missing("RowMajor or ColMajor"),
            Misplacement::Offset { offset, alignment } => {
                against_rules(format!("is at offset {offset}, not a multiple of {alignment}"))
            }
            Misplacement::ArrayStride { alignment } => {
                against_rules(format!("has an array stride that is not a multiple of {alignment}"))
            }
            Misplacement::MatrixStride { stride, alignment } => against_rules(format!(
                "has a matrix stride of {stride}, not a multiple of {alignment}"
            )),
            Misplacement::Straddle { offset } => against_rules(format!(
                "is a vector at offset {offset} that straddles a multiple of 16 bytes"
            )),
            Misplacement::InPadding { offset, other, end } => {
                let other = self.member_name(id, other);
                against_rules(format!(
                    "is at offset {offset}, in the padding that takes {other} to {end}"
                ))
            }
            Misplacement::Overlap { offset, other, end } => {
                let other = self.member_name(id, other);
                (
                    Rule::MemberOverlap,
                    format!("at offset {offset} overlaps {other}, which ends at {end}"),
                )
            }
            Misplacement::ElementsOverlap => (
                Rule::MemberOverlap,
                "has an array stride that is less than its element's size".into(),
            ),
        };
        let offset = self.annotations.get(id, Some(member), Decoration::OFFSET);
        let place = offset.filter(|_| rule != Rule::MissingLayout).unwrap_or(declaration);
        let (member, name) = (self.member_name(id, member), self.name(id));
        self.report(rule, place, format!("{member} of {name} {what}"));
    }
}
