//! Finds the specialization constants that decide the lengths of arrays.

use std::collections::HashSet;

use crate::model::{Module, TypeId, TypeKind};
use crate::spirv::{Decoration, Id, Op, Operand};

impl Module {
    /// The ids of the specialization constants on which the lengths of these array types depend,
    /// in ascending order. The lengths of their elements do not count.
    ///
    /// It walks the code if any length is specialized, so ask for all types at once.
    pub fn sizing_constants(&self, arrays: &[TypeId]) -> Vec<u32> {
        let mut needed = HashSet::new();
        for ty in arrays {
            let record = &self.types[ty.index()];
            if matches!(record.kind, TypeKind::Array { specialized: true, .. })
                || record.kind == TypeKind::Other(Op::TYPE_ARRAY.0)
            {
                needed.insert(self.words[record.origin as usize + 3]);
            }
        }
        if needed.is_empty() {
            return Vec::new();
        }
        // Backwards, a constant comes before its operands, and those before their decorations.
        let instructions: Vec<_> = self.instructions().collect();
        for this in instructions.iter().rev() {
            let is_compound = matches!(
                this.op(),
                Op::SPEC_CONSTANT_OP
                    | Op::SPEC_CONSTANT_COMPOSITE
                    | Op::SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT
            );
            if is_compound && needed.contains(&this.words[2]) {
                for operand in this.operands() {
                    if let Operand::Id(Id(id)) = operand {
                        needed.insert(id);
                    }
                }
            } else if let (Op::GROUP_DECORATE, [_, group, targets @ ..]) = (this.op(), this.words)
                && targets.iter().any(|target| needed.contains(target))
            {
                needed.insert(*group);
            }
        }
        let mut spec_ids = HashSet::new();
        for this in instructions {
            if let (Op::DECORATE, &[_, target, decoration, spec_id]) = (this.op(), this.words)
                && decoration == Decoration::SPEC_ID.0
                && needed.contains(&target)
            {
                spec_ids.insert(spec_id);
            }
        }
        self.spec_constants.iter().map(|open| open.id).filter(|id| spec_ids.contains(id)).collect()
    }
}
