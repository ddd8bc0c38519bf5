//! The memory layout of a value, independent of any module.

use std::ops::Index;

use crate::vocabulary::{MatrixOrder, Scalar};

/// Names a [`Shape`] in [`Shapes`]. Shapes that are equal, names included, have one id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId(pub(crate) u32);

impl ShapeId {
    /// Its position in [`Shapes::iter`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The layout of a value in a buffer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Shape {
    /// Never `Scalar::Bool`.
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        len: u32,
    },
    /// In memory order: `vectors` vectors of `len` scalars, `stride` bytes apart.
    Matrix {
        scalar: Scalar,
        vectors: u32,
        len: u32,
        stride: u32,
        order: MatrixOrder,
    },
    /// `len` is at least 1.
    Array {
        element: ShapeId,
        len: u32,
        stride: u32,
    },
    /// Only as the last field of a block or a pointee, or as a whole block or pointee.
    RuntimeArray {
        element: ShapeId,
        stride: u32,
    },
    /// A device address. `stride` is the step of pointer arithmetic, where the module gives one.
    Address {
        pointee: Option<ShapeId>,
        stride: Option<u32>,
    },
    Struct(Struct),
    /// Memory whose members were stripped from the module.
    Bytes(u32),
}

/// A struct with an explicit layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Struct {
    /// The source's name or, in a stripped module, one made from the slot and member indices.
    pub name: String,
    /// Sorted by offset. No field starts before the [`Shapes::extent`] of the one before it ends.
    pub fields: Vec<Field>,
}

/// A member of a [`Struct`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The source's name or, in a stripped module, `member_` and its index.
    pub name: String,
    /// The offset within the struct.
    pub offset: u32,
    /// Its layout.
    pub shape: ShapeId,
}

/// A table of shapes. Each comes after those that it holds; only addresses refer forward.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    pub(crate) entries: Vec<Measured>,
}

#[derive(Clone, Debug)]
pub(crate) struct Measured {
    pub shape: Shape,
    pub size: u64,
    pub extent: u64,
    /// By WGSL's rules.
    pub align: u32,
}

impl Shapes {
    /// Every shape.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ShapeId, &Shape)> + ExactSizeIterator {
        self.entries.iter().enumerate().map(|(index, entry)| (ShapeId(index as u32), &entry.shape))
    }

    /// The declared size: arrays and matrices count their last stride in full, a runtime array
    /// counts nothing, and a struct ends where its last field does.
    pub fn size(&self, id: ShapeId) -> u64 {
        self.entries[id.index()].size
    }

    /// Where the last byte that a shader can read ends: the size without trailing padding.
    pub fn extent(&self, id: ShapeId) -> u64 {
        self.entries[id.index()].extent
    }

    /// The stride of the runtime array that the shape is or ends in.
    pub(crate) fn runtime_stride(&self, id: ShapeId) -> Option<u32> {
        let last = match &self[id] {
            Shape::Struct(block) => block.fields.last()?.shape,
            _ => id,
        };
        match self[last] {
            Shape::RuntimeArray { stride, .. } => Some(stride),
            _ => None,
        }
    }

    /// The least size that WebGPU accepts for a buffer with these contents.
    pub(crate) fn min_binding_size(&self, id: ShapeId) -> u64 {
        let Measured { size, align, .. } = self.entries[id.index()];
        let size = size.saturating_add(self.runtime_stride(id).unwrap_or(0).into());
        size.checked_next_multiple_of(align.into()).unwrap_or(u64::MAX)
    }

    /// Measures and appends a shape whose parts are in the table.
    pub(crate) fn push(&mut self, shape: Shape) -> ShapeId {
        let (size, extent, align) = self.measure(&shape);
        self.entries.push(Measured { shape, size, extent, align });
        ShapeId(self.entries.len() as u32 - 1)
    }

    fn measure(&self, shape: &Shape) -> (u64, u64, u32) {
        let plain = |size: u64, align: u32| (size, size, align);
        let vector = |scalar: Scalar, len: u32| {
            let align = scalar.size() * len.min(4).next_power_of_two();
            plain(u64::from(scalar.size()) * u64::from(len), align)
        };
        let repeat = |(_, extent, align): (u64, u64, u32), len: u32, stride: u32| {
            let last = u64::from(len.saturating_sub(1)) * u64::from(stride);
            (last + u64::from(stride), last.saturating_add(extent), align)
        };
        let stored = |id: ShapeId| {
            let entry = &self.entries[id.index()];
            (entry.size, entry.extent, entry.align)
        };
        match *shape {
            Shape::Scalar(scalar) => vector(scalar, 1),
            Shape::Vector { scalar, len } => vector(scalar, len),
            Shape::Matrix { scalar, vectors, len, stride, .. } => {
                repeat(vector(scalar, len), vectors, stride)
            }
            Shape::Array { element, len, stride } => repeat(stored(element), len, stride),
            Shape::RuntimeArray { element, .. } => plain(0, stored(element).2),
            Shape::Address { .. } => plain(8, 8),
            Shape::Bytes(size) => plain(size.into(), 1),
            Shape::Struct(ref block) => {
                let mut whole = plain(0, 1);
                for field in &block.fields {
                    let (size, extent, align) = stored(field.shape);
                    let offset = u64::from(field.offset);
                    let extent = whole.1.max(offset.saturating_add(extent));
                    whole = (offset.saturating_add(size).max(extent), extent, whole.2.max(align));
                }
                whole
            }
        }
    }
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.entries[id.index()].shape
    }
}
