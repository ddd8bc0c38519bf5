//! The memory layout of a value, independent of any module.

use std::ops::Index;

use super::{Measure, Step};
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
    /// A device address. `step` is how far the shader moves when it indexes it.
    Address {
        pointee: Option<ShapeId>,
        step: Step,
    },
    Struct(Struct),
    /// Memory whose members were stripped from the module.
    Bytes(u32),
}

impl Shape {
    /// The element of an array of either kind, and the stride.
    pub fn element(&self) -> Option<(ShapeId, u32)> {
        match *self {
            Self::Array { element, stride, .. } | Self::RuntimeArray { element, stride } => {
                Some((element, stride))
            }
            _ => None,
        }
    }

    /// The element of an array, or the pointee of an address.
    pub fn inner(&self) -> Option<ShapeId> {
        match *self {
            Self::Address { pointee, .. } => pointee,
            _ => Some(self.element()?.0),
        }
    }
}

/// The runtime array at the end of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuntimeArray {
    /// Where it starts.
    pub offset: u32,
    /// The shape of one element.
    pub element: ShapeId,
    /// The distance between elements.
    pub stride: u32,
}

/// A struct with an explicit layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Struct {
    /// The source's name or, in a stripped module, one made from the slot and member indices.
    pub name: String,
    /// Sorted by offset. No field starts before the [`Shapes::extent`] of the one before it ends.
    pub fields: Vec<Field>,
    /// The size that the source gives it, where that is more than the fields need. Otherwise 0.
    pub declared_size: u32,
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
    pub measure: Measure,
}

impl Shapes {
    /// Every shape.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ShapeId, &Shape)> + ExactSizeIterator {
        self.entries.iter().enumerate().map(|(index, entry)| (ShapeId(index as u32), &entry.shape))
    }

    /// Its sizes and alignments.
    pub fn measure(&self, id: ShapeId) -> Measure {
        self.entries[id.index()].measure
    }

    /// The members of a struct. Any other shape has none.
    pub fn fields(&self, id: ShapeId) -> &[Field] {
        match &self[id] {
            Shape::Struct(block) => &block.fields,
            _ => &[],
        }
    }

    /// A shape, its element if it is an array, that one's element, and so on.
    pub fn levels(&self, id: ShapeId) -> impl Iterator<Item = ShapeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].element()?.0))
    }

    /// A shape without its arrays.
    pub fn innermost(&self, id: ShapeId) -> ShapeId {
        self.levels(id).last().unwrap_or(id)
    }

    /// The runtime array that the shape is or ends in.
    pub fn runtime_array(&self, id: ShapeId) -> Option<RuntimeArray> {
        let (offset, last) = self.fields(id).last().map_or((0, id), |it| (it.offset, it.shape));
        match self[last] {
            Shape::RuntimeArray { element, stride } => {
                Some(RuntimeArray { offset, element, stride })
            }
            _ => None,
        }
    }

    pub(crate) fn runtime_stride(&self, id: ShapeId) -> Option<u32> {
        self.runtime_array(id).map(|array| array.stride)
    }

    /// Measures and appends a shape whose parts are in the table.
    pub(crate) fn push(&mut self, shape: Shape) -> ShapeId {
        self.entries.push(Measured { measure: Measure::of(&shape, self), shape });
        ShapeId(self.entries.len() as u32 - 1)
    }

    /// Completes an address, which may have been added before what it points to.
    pub(crate) fn set_pointee(&mut self, address: ShapeId, pointee: ShapeId, step: Step) {
        self.entries[address.index()].shape = Shape::Address { pointee: Some(pointee), step };
    }
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.entries[id.index()].shape
    }
}
