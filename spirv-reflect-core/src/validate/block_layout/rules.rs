//! Finds the members of blocks that break a set of layout rules.

use super::LayoutRules;
use super::measure::{Measures, Phases};
use crate::model::records::MemberRecord;
use crate::model::{Module, Qualifiers, TypeId, TypeKind};

/// The rules of one device, from the strictest to the most lenient.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rules {
    /// Vulkan 1.0, where a vector has its base alignment.
    Unrelaxed,
    Relaxed(LayoutRules),
}

impl Rules {
    pub const ALL: [Self; 4] = [
        Self::Unrelaxed,
        Self::Relaxed(LayoutRules::Standard),
        Self::Relaxed(LayoutRules::UniformBufferStandard),
        Self::Relaxed(LayoutRules::Scalar),
    ];
}

/// The type of a buffer's contents.
#[derive(Clone, Copy)]
pub(crate) struct Root {
    pub ty: TypeId,
    /// Whether std140's extended alignment applies.
    pub uniform: bool,
}

/// Where a struct lies within blocks.
#[derive(Clone, Copy, Default)]
struct Placement {
    phases: Phases,
    uniform: bool,
}

/// A member that breaks a rule.
pub(crate) struct Breach {
    pub ty: TypeId,
    pub member: u32,
    pub how: Misplacement,
}

/// `other` is the member in the way, and `end` is where it or its padding ends.
#[derive(Clone, Copy)]
pub(crate) enum Misplacement {
    NoOffset,
    NoArrayStride,
    NoMatrixStride,
    NoMajorness,
    Offset { offset: u32, alignment: u32 },
    ArrayStride { alignment: u32 },
    MatrixStride { stride: u32, alignment: u32 },
    Straddle { offset: u32 },
    InPadding { offset: u32, other: u32, end: u64 },
    Overlap { offset: u32, other: u32, end: u64 },
    ElementsOverlap,
}

/// The structs that lie in a set of blocks. Each is visited once, however many ways lead to it.
pub(crate) struct PlacedStructs<'m> {
    module: &'m Module,
    measures: Measures<'m>,
    placements: Vec<Placement>,
}

impl<'m> PlacedStructs<'m> {
    pub fn new(module: &'m Module, roots: &[Root]) -> Self {
        // A type comes after what it holds, so those after the last root are in no block.
        let count = roots.iter().map(|root| root.ty.index() + 1).max().unwrap_or(0);
        let measures = Measures::new(module, count);
        let mut placements = vec![Placement::default(); count];
        for root in roots {
            let placement = &mut placements[measures.arrays(root.ty).leaf.0 as usize];
            placement.phases.add(Phases::ZERO, 0);
            placement.uniform |= root.uniform;
        }
        // A struct comes after what it holds, so going backwards meets all its holders first.
        for index in (0..placements.len()).rev() {
            let outer = placements[index];
            if outer.phases == Phases::NONE {
                continue;
            }
            for member in &module.members[module.types[index].members.range()] {
                let arrays = measures.arrays(member.ty);
                let leaf = arrays.leaf.0 as usize;
                if module.types[leaf].members.len > 0 {
                    let offset = member.offset.unwrap_or(0) % 16;
                    let inner = &mut placements[leaf];
                    for at in outer.phases.iter() {
                        inner.phases.add(arrays.phases, at + offset);
                    }
                    inner.uniform |= outer.uniform;
                }
            }
        }
        Self { module, measures, placements }
    }

    /// The strictest of `candidates` that refuses nothing which the scalar rules accept.
    pub fn strictest(&self, candidates: &[Rules]) -> Rules {
        let scalar = Rules::Relaxed(LayoutRules::Scalar);
        let mut unavoidable = None;
        for &rules in candidates {
            let count = self.breaches(rules).len();
            if count == 0
                || count == *unavoidable.get_or_insert_with(|| self.breaches(scalar).len())
            {
                return rules;
            }
        }
        scalar
    }

    /// At most one for each member.
    pub fn breaches(&self, rules: Rules) -> Vec<Breach> {
        let mut breaches = Vec::new();
        let mut order = Vec::new();
        for (index, &placement) in self.placements.iter().enumerate() {
            if placement.phases == Phases::NONE {
                continue;
            }
            let members = &self.module.members[self.module.types[index].members.range()];
            order.clear();
            order.extend((0..).zip(members));
            order.sort_by_key(|(_, record)| record.offset.unwrap_or(0));
            let mut walk = MemberWalk { blocks: self, rules, placement, previous: None };
            for &(member, record) in &order {
                if let Err(how) = walk.step(member, record) {
                    breaches.push(Breach { ty: TypeId(index as u32), member, how });
                }
            }
        }
        breaches
    }
}

/// Goes through one struct's members by offset.
struct MemberWalk<'a> {
    blocks: &'a PlacedStructs<'a>,
    rules: Rules,
    placement: Placement,
    previous: Option<Previous>,
}

/// The member that reaches furthest so far.
#[derive(Clone, Copy)]
struct Previous {
    member: u32,
    end: u64,
    padded_end: u64,
}

impl MemberWalk<'_> {
    fn step(&mut self, index: u32, member: &MemberRecord) -> Result<(), Misplacement> {
        let PlacedStructs { module, measures, .. } = self.blocks;
        let offset = member.offset.ok_or(Misplacement::NoOffset)?;
        let (arrays, leaf) = (measures.arrays(member.ty), measures.leaf(member));
        let kind = module.types[member.ty.0 as usize].kind;
        let is_vector = matches!(kind, TypeKind::Vector { .. });
        let is_aggregate =
            !is_vector && !matches!(kind, TypeKind::Scalar(_) | TypeKind::Pointer { .. });

        let scalar = self.rules == Rules::Relaxed(LayoutRules::Scalar);
        let relaxed_vector = is_vector && !scalar && self.rules != Rules::Unrelaxed;
        let std140 = self.placement.uniform
            && matches!(self.rules, Rules::Unrelaxed | Rules::Relaxed(LayoutRules::Standard));
        let alignment = if scalar || relaxed_vector {
            leaf.scalar_alignment
        } else if std140 && is_aggregate {
            leaf.base_alignment.max(16)
        } else {
            leaf.base_alignment
        };

        let previous = self.previous;
        let end = measures.end(member, leaf);
        if previous.is_none_or(|previous| previous.end <= end) {
            let padding = if is_aggregate && !scalar { u64::from(alignment) } else { 1 };
            let padded_end = end.checked_next_multiple_of(padding).unwrap_or(end);
            self.previous = Some(Previous { member: index, end, padded_end });
        }

        if let TypeKind::Matrix { .. } = module.types[arrays.leaf.0 as usize].kind {
            let stride = member.matrix_stride.ok_or(Misplacement::NoMatrixStride)?;
            let majorness = Qualifiers::ROW_MAJOR | Qualifiers::COLUMN_MAJOR;
            if !member.decorations.qualifiers.intersects(majorness) {
                return Err(Misplacement::NoMajorness);
            } else if !stride.is_multiple_of(alignment) {
                return Err(Misplacement::MatrixStride { stride, alignment });
            }
        }
        if arrays.lacks_stride {
            return Err(Misplacement::NoArrayStride);
        } else if !arrays.strides.is_multiple_of(alignment) {
            return Err(Misplacement::ArrayStride { alignment });
        } else if arrays.room < leaf.extent {
            return Err(Misplacement::ElementsOverlap);
        } else if !offset.is_multiple_of(alignment) {
            return Err(Misplacement::Offset { offset, alignment });
        }
        if let Some(Previous { member: other, end, padded_end }) = previous {
            if u64::from(offset) < end {
                return Err(Misplacement::Overlap { offset, other, end });
            } else if u64::from(offset) < padded_end {
                return Err(Misplacement::InPadding { offset, other, end: padded_end });
            }
        }
        let straddles = |phase: u32| {
            let start = u64::from((phase + offset % 16) % 16);
            start != 0 && start + leaf.extent > 16
        };
        if relaxed_vector && self.placement.phases.iter().any(straddles) {
            return Err(Misplacement::Straddle { offset });
        }
        Ok(())
    }
}
