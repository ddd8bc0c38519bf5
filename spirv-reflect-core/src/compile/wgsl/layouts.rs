//! naga gives every array and struct an explicit layout, which Vulkan forbids in workgroup memory
//! (VUID-StandaloneSpirv-None-10684). This finds the types that need theirs.

use std::collections::HashSet;

use crate::spirv::{Decoration, Instruction, Instructions, Op, StorageClass};

/// The types that lie in a buffer or in push constants.
pub(super) struct LaidOut(HashSet<u32>);

impl LaidOut {
    pub fn of(words: &[u32]) -> Self {
        let declarations: Vec<_> =
            Instructions::new(words).take_while(|it| it.op() != Op::FUNCTION).collect();
        let classes =
            [StorageClass::UNIFORM, StorageClass::STORAGE_BUFFER, StorageClass::PUSH_CONSTANT];
        let mut types = HashSet::new();
        // A type is declared after its parts.
        for instruction in declarations.iter().rev() {
            match (instruction.op(), &instruction.words()[1..]) {
                (Op::TYPE_POINTER, &[_, class, pointee])
                    if classes.contains(&StorageClass(class)) =>
                {
                    types.insert(pointee);
                }
                (Op::TYPE_ARRAY | Op::TYPE_RUNTIME_ARRAY, &[id, element, ..])
                    if types.contains(&id) =>
                {
                    types.insert(element);
                }
                (Op::TYPE_STRUCT, [id, members @ ..]) if types.contains(id) => {
                    types.extend(members)
                }
                _ => {}
            }
        }
        Self(types)
    }

    pub fn contains(&self, ty: u32) -> bool {
        self.0.contains(&ty)
    }

    /// Whether this lays out a type that lies elsewhere.
    pub fn is_needless(&self, instruction: Instruction) -> bool {
        let ((Op::DECORATE, &[_, ty, decoration, ..])
        | (Op::MEMBER_DECORATE, &[_, ty, _, decoration, ..])) =
            (instruction.op(), instruction.words())
        else {
            return false;
        };
        let layout = [
            Decoration::ARRAY_STRIDE,
            Decoration::OFFSET,
            Decoration::MATRIX_STRIDE,
            Decoration::COL_MAJOR,
        ];
        layout.contains(&Decoration(decoration)) && !self.contains(ty)
    }
}
