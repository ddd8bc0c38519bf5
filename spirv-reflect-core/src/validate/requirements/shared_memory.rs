//! The most memory that a device may take for the variables that a workgroup shares.
//!
//! Vulkan leaves their layout open, but bounds it by std430 in the worst order. Blocks, which have
//! explicit offsets, all start at the same address.

use super::needs::SharedMemory;
use crate::model::{EntryPoint, Module, Qualifiers, TypeKind, Usage};
use crate::shape::Measure;
use crate::spirv::StorageClass;
use crate::vocabulary::Stage;

impl SharedMemory {
    pub(super) fn of(module: &Module) -> Self {
        let mut needed = Self::default();
        if !module.variables.iter().any(|it| it.storage_class == StorageClass::WORKGROUP) {
            return needed;
        }
        let types = std430_types(module);
        for entry in module.entry_points() {
            let most = match entry.stage() {
                Stage::Compute => &mut needed.compute,
                Stage::Task => &mut needed.task,
                Stage::Mesh => &mut needed.mesh,
                _ => continue,
            };
            *most = bytes(entry, &types).max(*most);
        }
        needed
    }
}

fn bytes(entry: EntryPoint<'_>, types: &[Std430]) -> u64 {
    let (mut largest_block, mut plain) = (0, Vec::new());
    for (variable, usage) in entry.variables() {
        if variable.storage_class() == StorageClass::WORKGROUP && usage.contains(Usage::STATIC) {
            let index = variable.ty().id().index();
            let record = &entry.module.types[index];
            match record.size.filter(|_| record.qualifiers.contains(Qualifiers::BLOCK)) {
                Some(size) => largest_block = size.max(largest_block),
                None => plain.push(types[index]),
            }
        }
    }
    // Every offset is a multiple of a power of two that divides all sizes.
    let step = plain.iter().map(|it| it.size.trailing_zeros()).min().unwrap_or(0);
    let paddings = plain.iter().map(|it| it.alignment.saturating_sub(1 << step.min(8)));
    let first_needs_none = paddings.clone().min().unwrap_or(0);
    let padding = paddings.sum::<u64>() - first_needs_none;
    plain.iter().map(|it| it.size).chain([padding, largest_block]).fold(0, u64::saturating_add)
}

/// The room that std430 gives a type that has no layout of its own.
#[derive(Clone, Copy)]
struct Std430 {
    size: u64,
    alignment: u64,
}

impl Std430 {
    const EMPTY: Self = Self { size: 0, alignment: 1 };

    fn of(measure: Measure) -> Self {
        Self { size: measure.size, alignment: measure.base_alignment.into() }
    }

    fn array(self, len: u32) -> Self {
        Self { size: self.end_aligned_to(self.alignment).saturating_mul(len.into()), ..self }
    }

    fn followed_by(self, next: Self) -> Self {
        let size = self.end_aligned_to(next.alignment).saturating_add(next.size);
        Self { size, alignment: self.alignment.max(next.alignment) }
    }

    fn end_aligned_to(self, alignment: u64) -> u64 {
        self.size.checked_next_multiple_of(alignment).unwrap_or(u64::MAX)
    }
}

fn std430_types(module: &Module) -> Vec<Std430> {
    let mut types: Vec<Std430> = Vec::with_capacity(module.types.len());
    for record in &module.types {
        types.push(match record.kind {
            TypeKind::Scalar(scalar) => Std430::of(Measure::vector(scalar, 1)),
            TypeKind::Vector { scalar, len } => Std430::of(Measure::vector(scalar, len)),
            TypeKind::Matrix { scalar, columns, rows } => {
                Std430::of(Measure::vector(scalar, rows)).array(columns)
            }
            TypeKind::Pointer { .. } => Std430::of(Measure::ADDRESS),
            TypeKind::Array { element, len, .. } => types[element.index()].array(len),
            TypeKind::Struct => {
                let members = module.members[record.members.range()].iter();
                let whole =
                    members.map(|it| types[it.ty.index()]).fold(Std430::EMPTY, Std430::followed_by);
                Std430 { size: whole.end_aligned_to(whole.alignment), ..whole }
            }
            _ => Std430::EMPTY,
        });
    }
    types
}
