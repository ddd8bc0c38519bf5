//! Sizes and alignments as Vulkan's "Offset and Stride Assignment" defines them.

use crate::model::records::MemberRecord;
use crate::model::{Module, TypeId, TypeKind};
use crate::shape::Measure;

/// A set of offsets modulo 16: all that it takes to tell whether a vector straddles.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Phases(u16);

impl Phases {
    pub const NONE: Self = Self(0);
    pub const ZERO: Self = Self(1);

    /// Adds each of `others`, moved by `offset`.
    pub fn add(&mut self, others: Self, offset: u32) {
        self.0 |= others.0.rotate_left(offset % 16);
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        (0..16).filter(move |phase| self.0 & 1 << phase != 0)
    }
}

/// A type seen as arrays, perhaps none, around a leaf. A matrix's measures depend on the member
/// that holds it, so those of the arrays are kept apart from those of the leaf.
#[derive(Clone, Copy)]
pub(super) struct Arrays {
    pub leaf: TypeId,
    /// The offset of the last leaf.
    pub last: u64,
    /// The largest leaf that the strides leave room for.
    pub room: u64,
    /// The strides, ORed together: a multiple of a power of two if all of them are.
    pub strides: u32,
    pub lacks_stride: bool,
    /// Where the leaves start.
    pub phases: Phases,
}

/// The measures of types, filled in one pass.
pub(super) struct Measures<'m> {
    module: &'m Module,
    types: Vec<(Arrays, Measure)>,
}

impl<'m> Measures<'m> {
    /// Measures the first `count` types.
    pub fn new(module: &'m Module, count: usize) -> Self {
        let mut measures = Self { module, types: Vec::with_capacity(count) };
        for record in &module.types[..count] {
            let mut arrays = Arrays {
                leaf: TypeId(measures.types.len() as u32),
                last: 0,
                room: u64::MAX,
                strides: 0,
                lacks_stride: false,
                phases: Phases::ZERO,
            };
            let mut measure = Measure::EMPTY;
            match record.kind {
                TypeKind::Scalar(scalar) => measure = Measure::vector(scalar, 1),
                TypeKind::Vector { scalar, len } => measure = Measure::vector(scalar, len),
                TypeKind::Pointer { .. } => measure = Measure::ADDRESS,
                // Linking checks a specialized length, once it is known.
                TypeKind::Array { element, len, stride, specialized } => {
                    arrays = measures.array(element, if specialized { 1 } else { len }, stride);
                }
                TypeKind::RuntimeArray { element, stride } => {
                    let last = measures.arrays(element).last;
                    arrays = Arrays { last, ..measures.array(element, 16, stride) };
                }
                TypeKind::Struct => {
                    measure = measures.structure(&module.members[record.members.range()])
                }
                _ => {}
            }
            measures.types.push((arrays, measure));
        }
        measures
    }

    fn array(&self, element: TypeId, len: u32, stride: Option<u32>) -> Arrays {
        let inner = self.arrays(element);
        let Some(stride) = stride else { return Arrays { lacks_stride: true, ..inner } };
        let mut phases = inner.phases;
        if !stride.is_multiple_of(16) {
            for index in 1..len.min(16) {
                phases.add(inner.phases, stride % 16 * index);
            }
        }
        Arrays {
            last: inner.last.saturating_add(u64::from(stride) * u64::from(len.saturating_sub(1))),
            room: inner.room.min(u64::from(stride).saturating_sub(inner.last)),
            strides: inner.strides | stride,
            phases,
            ..inner
        }
    }

    fn structure(&self, members: &[MemberRecord]) -> Measure {
        members.iter().fold(Measure::EMPTY, |whole, member| {
            whole.with_member(self.last_leaf(member), self.leaf(member))
        })
    }

    pub fn arrays(&self, ty: TypeId) -> Arrays {
        self.types[ty.0 as usize].0
    }

    /// The measure of what is inside the member's arrays.
    pub fn leaf(&self, member: &MemberRecord) -> Measure {
        let leaf = self.arrays(member.ty).leaf.0 as usize;
        let TypeKind::Matrix { scalar, columns, rows } = self.module.types[leaf].kind else {
            return self.types[leaf].1;
        };
        let (count, len) = member.stored_vectors(columns, rows);
        Measure::vector(scalar, len).repeated(count, member.matrix_stride.unwrap_or(0))
    }

    /// Where the member's last byte ends.
    pub fn end(&self, member: &MemberRecord, leaf: Measure) -> u64 {
        self.last_leaf(member).saturating_add(leaf.extent)
    }

    /// Where the last of the member's leaves starts.
    fn last_leaf(&self, member: &MemberRecord) -> u64 {
        u64::from(member.offset.unwrap_or(0)).saturating_add(self.arrays(member.ty).last)
    }
}
