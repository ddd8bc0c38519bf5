//! Sizes and alignments as Vulkan's "Offset and Stride Assignment" defines them.

use crate::model::records::MemberRecord;
use crate::model::{Module, TypeId, TypeKind};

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

#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Without padding at the end.
    pub size: u64,
    pub scalar_alignment: u32,
    pub base_alignment: u32,
}

impl Extent {
    const EMPTY: Self = Self { size: 0, scalar_alignment: 1, base_alignment: 1 };

    fn vector(width: u32, len: u32) -> Self {
        Self {
            size: u64::from(width) * u64::from(len),
            scalar_alignment: width,
            base_alignment: width * len.clamp(1, 4).next_power_of_two(),
        }
    }
}

/// The measures of types, filled in one pass.
pub(super) struct Measures<'m> {
    module: &'m Module,
    types: Vec<(Arrays, Extent)>,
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
            let mut extent = Extent::EMPTY;
            match record.kind {
                TypeKind::Scalar(scalar) => extent = Extent::vector(scalar.size(), 1),
                TypeKind::Vector { scalar, len } => extent = Extent::vector(scalar.size(), len),
                TypeKind::Pointer { .. } => extent = Extent::vector(8, 1),
                // Linking checks a specialized length, once it is known.
                TypeKind::Array { element, len, stride, specialized } => {
                    arrays = measures.array(element, if specialized { 1 } else { len }, stride);
                }
                TypeKind::RuntimeArray { element, stride } => {
                    let last = measures.arrays(element).last;
                    arrays = Arrays { last, ..measures.array(element, 16, stride) };
                }
                TypeKind::Struct => {
                    extent = measures.structure(&module.members[record.members.range()])
                }
                _ => {}
            }
            measures.types.push((arrays, extent));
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

    fn structure(&self, members: &[MemberRecord]) -> Extent {
        let mut whole = Extent::EMPTY;
        for member in members {
            let leaf = self.leaf(member);
            whole.size = whole.size.max(self.end(member, leaf));
            whole.scalar_alignment = whole.scalar_alignment.max(leaf.scalar_alignment);
            whole.base_alignment = whole.base_alignment.max(leaf.base_alignment);
        }
        whole
    }

    pub fn arrays(&self, ty: TypeId) -> Arrays {
        self.types[ty.0 as usize].0
    }

    /// The extent of what is inside the member's arrays.
    pub fn leaf(&self, member: &MemberRecord) -> Extent {
        let leaf = self.arrays(member.ty).leaf.0 as usize;
        let TypeKind::Matrix { scalar, columns, rows } = self.module.types[leaf].kind else {
            return self.types[leaf].1;
        };
        let (count, len) = member.stored_vectors(columns, rows);
        let vector = Extent::vector(scalar.size(), len);
        let last =
            u64::from(member.matrix_stride.unwrap_or(0)) * u64::from(count.saturating_sub(1));
        Extent { size: last.saturating_add(vector.size), ..vector }
    }

    /// Where the member's last byte ends.
    pub fn end(&self, member: &MemberRecord, leaf: Extent) -> u64 {
        let offset = u64::from(member.offset.unwrap_or(0));
        offset.saturating_add(self.arrays(member.ty).last).saturating_add(leaf.size)
    }
}
