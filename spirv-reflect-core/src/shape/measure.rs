//! How large a value is, where its data ends, and how it is aligned.

use super::{Shape, ShapeId, Shapes};
use crate::vocabulary::Scalar;

/// The sizes and alignments of a value, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    /// The declared size: arrays and matrices count their last stride in full, a runtime array
    /// counts nothing, and a struct ends where its last member does, unless the source says more.
    pub size: u64,
    /// Where the last byte that a shader can read ends: the size without trailing padding.
    pub extent: u64,
    /// How many bytes are not padding.
    pub data: u64,
    /// The size of its widest scalar, which is its alignment in scalar layout.
    pub scalar_alignment: u32,
    /// Its alignment in std430 and in WGSL.
    pub base_alignment: u32,
}

impl Measure {
    pub(crate) const EMPTY: Self = Self::bytes(0);
    pub(crate) const ADDRESS: Self = Self::vector(Scalar::U64, 1);

    const fn bytes(size: u64) -> Self {
        Self { size, extent: size, data: size, scalar_alignment: 1, base_alignment: 1 }
    }

    /// Of `len` scalars in a row.
    pub const fn vector(scalar: Scalar, len: u32) -> Self {
        let aligned_like = if len > 2 { 4 } else { len.next_power_of_two() };
        Self {
            scalar_alignment: scalar.size(),
            base_alignment: scalar.size() * aligned_like,
            ..Self::bytes(scalar.size() as u64 * len as u64)
        }
    }

    /// Of `len` such values, `stride` bytes apart.
    pub(crate) fn repeated(self, len: u32, stride: u32) -> Self {
        let last = u64::from(len.saturating_sub(1)) * u64::from(stride);
        Self {
            size: last + u64::from(stride),
            extent: last.saturating_add(self.extent),
            data: self.data.saturating_mul(len.into()),
            ..self
        }
    }

    /// Of this struct with one more member. The size is right if members come by offset.
    pub(crate) fn with_member(self, offset: u64, member: Self) -> Self {
        let extent = self.extent.max(offset.saturating_add(member.extent));
        Self {
            size: offset.saturating_add(member.size).max(extent),
            extent,
            data: self.data.saturating_add(member.data),
            scalar_alignment: self.scalar_alignment.max(member.scalar_alignment),
            base_alignment: self.base_alignment.max(member.base_alignment),
        }
    }

    /// Of a shape whose parts are in `shapes`.
    pub(super) fn of(shape: &Shape, shapes: &Shapes) -> Self {
        match *shape {
            Shape::Scalar(scalar) => Self::vector(scalar, 1),
            Shape::Vector { scalar, len } => Self::vector(scalar, len),
            Shape::Matrix { scalar, vectors, len, stride, .. } => {
                Self::vector(scalar, len).repeated(vectors, stride)
            }
            Shape::Array { element, len, stride } => shapes.measure(element).repeated(len, stride),
            Shape::RuntimeArray { element, .. } => {
                Self { size: 0, extent: 0, data: 0, ..shapes.measure(element) }
            }
            Shape::Address { .. } => Self::ADDRESS,
            Shape::Bytes(size) => Self::bytes(size.into()),
            Shape::Struct(ref block) => {
                let members = block.fields.iter().fold(Self::EMPTY, |whole, field| {
                    whole.with_member(field.offset.into(), shapes.measure(field.shape))
                });
                match block.fields.last().map(|last| &shapes[last.shape]) {
                    Some(Shape::RuntimeArray { .. }) => members,
                    _ => Self { size: members.size.max(block.declared_size.into()), ..members },
                }
            }
        }
    }
}

impl Shapes {
    /// See [`Measure::size`].
    pub fn size(&self, id: ShapeId) -> u64 {
        self.measure(id).size
    }

    /// See [`Measure::extent`].
    pub fn extent(&self, id: ShapeId) -> u64 {
        self.measure(id).extent
    }

    /// See [`Struct::declared_size`](super::Struct::declared_size).
    pub(crate) fn declared_size(&self, id: ShapeId) -> u32 {
        if let Shape::Struct(block) = &self[id] { block.declared_size } else { 0 }
    }

    /// The least size that WebGPU accepts for a buffer with these contents.
    pub(crate) fn min_binding_size(&self, id: ShapeId) -> u64 {
        let Measure { size, base_alignment, .. } = self.measure(id);
        let size = size.saturating_add(self.runtime_stride(id).unwrap_or(0).into());
        let size = size.max(self.declared_size(id).into());
        // A block of 16-bit scalars may have to be read as words.
        size.checked_next_multiple_of(base_alignment.max(4).into()).unwrap_or(u64::MAX)
    }

    /// Whether a shader can read this byte of the shape. It takes no longer for a larger array.
    pub fn is_data(&self, mut id: ShapeId, mut byte: u64) -> bool {
        while byte < self.extent(id) {
            (id, byte) = match self[id] {
                Shape::Array { element, stride, .. } => (element, byte % u64::from(stride.max(1))),
                Shape::Matrix { scalar, len, stride, .. } => {
                    return byte % u64::from(stride.max(1)) < Measure::vector(scalar, len).size;
                }
                Shape::Struct(ref block) => {
                    let after = block.fields.partition_point(|it| u64::from(it.offset) <= byte);
                    let Some(field) = block.fields[..after].last() else { return false };
                    (field.shape, byte - u64::from(field.offset))
                }
                _ => return true,
            };
        }
        false
    }
}
