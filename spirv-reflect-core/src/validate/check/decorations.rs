//! Decorations that are missing, repeated, in conflict or out of place.

use super::annotations::Applied;
use super::{Checker, Rule};
use crate::model::{TypeId, TypeKind, Usage, Variable};
use crate::spirv::{Decoration, Instruction, Op, StorageClass};

impl Checker<'_> {
    pub(super) fn decorations(&self) {
        let mut previous = None;
        for applied in self.annotations.all() {
            if self.is_full() {
                return;
            }
            let key = (applied.target, applied.member, applied.decoration);
            if previous.replace(key) == Some(key) {
                let (target, decoration) = (self.target(applied), applied.decoration);
                let message = format!("{target} has {decoration} more than once");
                self.report(Rule::DuplicateDecoration, applied.instruction, message);
            } else {
                self.decoration_target(applied);
                self.conflict(applied);
            }
        }
        for index in 0..self.module.types.len() as u32 {
            self.mixed_built_ins(TypeId(index));
        }
    }

    fn target(&self, Applied { target, member, .. }: Applied<'_>) -> String {
        match member {
            Some(member) => {
                format!("{} of {}", self.member_name(target, member), self.name(target))
            }
            None => self.name(target),
        }
    }

    fn decoration_target(&self, applied: Applied<'_>) {
        let (Some(member), Some(target)) = (applied.member, self.definitions.get(applied.target))
        else {
            return;
        };
        if target.op() != Op::TYPE_STRUCT || member as usize >= target.words.len() - 2 {
            let message = format!("{} has no member {member}", self.name(applied.target));
            self.report(Rule::DecorationTarget, applied.instruction, message);
        }
    }

    fn conflict(&self, applied: Applied<'_>) {
        let Applied { target, member, decoration, instruction } = applied;
        let (rule, other) = match decoration {
            Decoration::BUFFER_BLOCK => (Rule::ConflictingDecorations, Decoration::BLOCK),
            Decoration::ROW_MAJOR => (Rule::ConflictingDecorations, Decoration::COL_MAJOR),
            Decoration::LOCATION | Decoration::COMPONENT => {
                (Rule::BuiltInLocation, Decoration::BUILT_IN)
            }
            _ => return,
        };
        if self.annotations.get(target, member, other).is_some() {
            let target = self.target(applied);
            self.report(rule, instruction, format!("{target} has both {decoration} and {other}"));
        }
    }

    fn mixed_built_ins(&self, ty: TypeId) {
        let members = &self.module.members[self.module.types[ty.index()].members.range()];
        let find =
            |built_in| members.iter().position(|it| it.decorations.built_in.is_some() == built_in);
        if let (Some(built_in), Some(plain)) = (find(true), find(false))
            && let Some(declaration) = self.module.ty(ty).instruction()
        {
            let name = |member| self.member_name(declaration.words[1], member as u32);
            let (built_in, plain) = (name(built_in), name(plain));
            let message = format!("{built_in} is a built-in and {plain} is not, in one struct");
            self.report(Rule::MixedBuiltIns, declaration, message);
        }
    }

    pub(super) fn variables(&self) {
        let mut used = vec![false; self.module.variables.len()];
        for record in &self.module.uses {
            used[record.variable as usize] |= record.usage.contains(Usage::STATIC);
        }
        for variable in self.module.variables() {
            if let Some(declaration) = variable.instruction() {
                self.binding(variable, declaration, used[variable.index()]);
                self.block(variable, declaration);
            }
        }
    }

    fn binding(&self, variable: Variable<'_>, declaration: Instruction<'_>, used: bool) {
        let (id, class) = (declaration.words[2], variable.storage_class());
        let is_descriptor = matches!(
            class,
            StorageClass::UNIFORM_CONSTANT
                | StorageClass::UNIFORM
                | StorageClass::STORAGE_BUFFER
                | StorageClass::TILE_ATTACHMENT_QCOM
        );
        let is_heap = variable.record().decorations.built_in.is_some();
        for decoration in [Decoration::DESCRIPTOR_SET, Decoration::BINDING] {
            match self.annotations.get(id, None, decoration) {
                None if is_descriptor && used && !is_heap => {
                    let message = format!("{} has no {decoration}", self.name(id));
                    self.report(Rule::MissingBinding, declaration, message);
                }
                Some(stray) if !is_descriptor && class.name().is_some() => {
                    let message =
                        format!("{} is in {class}, so it cannot have {decoration}", self.name(id));
                    self.report(Rule::StrayBinding, stray, message);
                }
                _ => {}
            }
        }
    }

    fn block(&self, variable: Variable<'_>, declaration: Instruction<'_>) {
        let class = variable.storage_class();
        let (rule, needed) = match class {
            StorageClass::UNIFORM => (Rule::MissingUniformBlock, "Block or BufferBlock"),
            StorageClass::STORAGE_BUFFER | StorageClass::PUSH_CONSTANT => {
                (Rule::MissingBlock, "Block")
            }
            _ => return,
        };
        let element = variable.ty().innermost();
        let Some(block) = element.instruction().map(|it| it.words[1]) else { return };
        let is_block = self.annotations.has(block, Decoration::BLOCK)
            || class == StorageClass::UNIFORM
                && self.annotations.has(block, Decoration::BUFFER_BLOCK);
        if !is_block || element.kind() != TypeKind::Struct {
            let (name, block) = (self.name(declaration.words[2]), self.name(block));
            let message =
                format!("{name} is in {class}, so {block} must be a struct with {needed}");
            self.report(rule, declaration, message);
        }
    }
}
