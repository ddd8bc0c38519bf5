//! Vulkan's rules for the offsets and strides in blocks: std140, std430, relaxed and scalar.

mod measure;
mod rules;

use std::fmt;

pub(crate) use rules::{Breach, Misplacement, PlacedStructs, Root, Rules};

use crate::model::{Definitions, Format, Module, Qualifiers, TypeKind};
use crate::spirv::{Op, StorageClass};

/// The rules that a device applies to blocks, from the strictest to the most lenient.
///
/// They are those of the Vulkan specification. `spirv-val` 2026.4 is more lenient in two places. It
/// does not check shader record blocks, and it accepts an array of structs that hold a `vec3` at a
/// stride that is no multiple of 16. Both need [`Scalar`](Self::Scalar) here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LayoutRules {
    /// std140 for uniform buffers and std430 for the rest. As in Vulkan 1.1, a vector needs only
    /// its scalar's alignment, if it does not straddle a multiple of 16 bytes.
    Standard,
    /// std430 for uniform buffers too.
    UniformBufferStandard,
    /// Everything is aligned to its widest scalar.
    Scalar,
}

impl LayoutRules {
    /// The Vulkan feature that allows it.
    pub const fn feature(self) -> Option<&'static str> {
        match self {
            Self::Standard => None,
            Self::UniformBufferStandard => Some("uniformBufferStandardLayout"),
            Self::Scalar => Some("scalarBlockLayout"),
        }
    }
}

/// The feature's name, or `standard`.
impl fmt::Display for LayoutRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.feature().unwrap_or("standard"))
    }
}

impl Module {
    /// The strictest rules that its buffers and push constants keep to. `Standard` for DXIL.
    ///
    /// A member that no rules allow does not count; [`Module::check`] reports it.
    pub fn block_layout(&self) -> LayoutRules {
        match self.buffer_blocks().strictest(&Rules::ALL[1..]) {
            Rules::Relaxed(layout) => layout,
            Rules::Unrelaxed => LayoutRules::Standard,
        }
    }

    /// The blocks of buffers, push constants, shader records, heaps and device addresses.
    pub(crate) fn buffer_blocks(&self) -> PlacedStructs<'_> {
        let mut roots = Vec::new();
        if self.format != Format::SpirV {
            return PlacedStructs::new(self, &roots);
        }
        let mut add = |class, ty| match class {
            StorageClass::UNIFORM => {
                let block = &self.types[self.innermost(ty).0.index()];
                roots.push(Root {
                    ty,
                    uniform: !block.qualifiers.contains(Qualifiers::BUFFER_BLOCK),
                });
            }
            StorageClass::STORAGE_BUFFER
            | StorageClass::PUSH_CONSTANT
            | StorageClass::SHADER_RECORD_BUFFER_KHR
            | StorageClass::PHYSICAL_STORAGE_BUFFER => roots.push(Root { ty, uniform: false }),
            _ => {}
        };
        for variable in &self.variables {
            add(variable.storage_class, variable.ty);
        }
        let mut has_untyped = false;
        for record in &self.types {
            match record.kind {
                TypeKind::Pointer { pointee: None, .. } => has_untyped = true,
                TypeKind::Pointer {
                    storage_class: class @ StorageClass::PHYSICAL_STORAGE_BUFFER,
                    pointee: Some(pointee),
                    ..
                } => add(class, pointee),
                _ => {}
            }
        }
        // What an untyped pointer points to shows only in the code that uses it.
        if has_untyped {
            let definitions = Definitions::new(self);
            for instruction in self.instructions() {
                let (pointer, base) = match (instruction.op(), instruction.words) {
                    (Op::BUFFER_POINTER_EXT, &[_, pointer, ..]) => (pointer, None),
                    (
                        Op::UNTYPED_ACCESS_CHAIN_KHR | Op::UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR,
                        &[_, pointer, _, base, ..],
                    ) => (pointer, definitions.ty(base)),
                    _ => continue,
                };
                if let Some(TypeKind::Pointer { storage_class, pointee, .. }) =
                    definitions.ty(pointer).map(|ty| self.ty(ty).kind())
                    && let Some(ty) = base.or(pointee)
                {
                    add(storage_class, ty);
                }
            }
        }
        PlacedStructs::new(self, &roots)
    }

    /// The blocks in workgroup memory, for which scalar layout is a feature of its own.
    pub(crate) fn workgroup_blocks(&self) -> PlacedStructs<'_> {
        let mut roots = Vec::new();
        for variable in &self.variables {
            let ty = variable.ty;
            if variable.storage_class == StorageClass::WORKGROUP
                && self.types[ty.index()].qualifiers.contains(Qualifiers::BLOCK)
            {
                roots.push(Root { ty, uniform: false });
            }
        }
        PlacedStructs::new(self, &roots)
    }
}
