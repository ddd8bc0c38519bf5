//! The memory layout of a value, independent of any module.

use std::ops::Index;

use crate::Scalar;

/// Names a [`Shape`] in [`Shapes`]. Shapes that are equal, names included, have one id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShapeId(pub(crate) u32);

impl ShapeId {
    /// Its position in [`Shapes::iter`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the stored vectors of a matrix are in the shader's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// Columns.
    Columns,
    /// Rows.
    Rows,
    /// It is decorated `RowMajor`, and the module does not tell which language that stands for.
    Unknown,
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
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.entries[id.index()].shape
    }
}
