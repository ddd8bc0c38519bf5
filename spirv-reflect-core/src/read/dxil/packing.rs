//! Direct3D's two sets of packing rules: the strides and sizes that DXIL does not record.

use super::types::Builder;
use crate::model::error::within;
use crate::model::{Error, Qualifiers, TypeId};
use crate::vocabulary::{Scalar, limits};

/// The size of a constant buffer's row.
pub(super) const ROW: u32 = 16;

/// The two ways in which Direct3D lays out a struct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    /// In constant buffers. Offsets are recorded, and every stride is a number of rows.
    Rows,
    /// In structured buffers, as in C. The recorded offsets do not apply.
    Tight,
}

/// Bytes of a constant buffer that have no one layout.
#[derive(Clone, Copy)]
pub(super) struct Contested {
    pub start: u64,
    pub end: u64,
}

impl Contested {
    /// Judges the first of a matrix's stored vectors, by how DXC's code reads them.
    pub fn of_vector(vector: Laid, vectors: u32, in_array: bool, starts_row: bool) -> Option<Self> {
        let end = if vector.room > ROW.into() {
            // It steps through an array as if each vector took one row.
            in_array.then_some(vector.room)
        } else if vector.alignment == 8 && vectors > 1 {
            // It reads 64-bit vectors two rows apart, so each reaches one row further.
            Some((ROW * (vectors + 1)).into())
        } else {
            // It reads a matrix from the start of its row.
            (!starts_row).then_some(vector.room)
        };
        end.map(|end| Self { start: 0, end })
    }

    /// These bytes, of a member at `offset`, together with those of the members before it.
    pub fn join(self, offset: u32, before: Option<Self>) -> Self {
        let (start, end) = (self.start + u64::from(offset), self.end + u64::from(offset));
        let before = before.unwrap_or(Self { start, end });
        Self { start: before.start.min(start), end: before.end.max(end) }
    }
}

/// A type in one packing.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub ty: TypeId,
    /// The room that it takes: without trailing padding in rows, with it when tight.
    pub room: u64,
    pub contested: Option<Contested>,
    /// What [`Type::size`](crate::model::Type::size) counts.
    pub size: u64,
    /// The size of its widest scalar.
    pub alignment: u32,
    pub depth: u32,
    pub matrix_stride: Option<u32>,
    pub majorness: Qualifiers,
}

impl Laid {
    pub fn new(ty: TypeId, size: u64, alignment: u32) -> Self {
        let (contested, matrix_stride, majorness) = (None, None, Qualifiers::empty());
        Self { ty, room: size, contested, size, alignment, depth: 0, matrix_stride, majorness }
    }
}

pub(super) fn vector(scalar: Scalar, len: u32, out: &mut Builder) -> Laid {
    Laid::new(out.vector(scalar, len), (scalar.size() * len).into(), scalar.size())
}

pub(super) fn array(
    element: Laid,
    len: u32,
    packing: Packing,
    at: usize,
    out: &mut Builder,
) -> Result<Laid, Error> {
    let (stride, repeated) = repeat(element, len, packing, at)?;
    Ok(Laid { ty: out.array(element.ty, len, Some(stride)), ..repeated })
}

/// The stride and the measures of `len` elements in a run.
pub(super) fn repeat(
    element: Laid,
    len: u32,
    packing: Packing,
    at: usize,
) -> Result<(u32, Laid), Error> {
    let stride = match packing {
        Packing::Rows => bytes(element.room.next_multiple_of(ROW.into()), at)?,
        Packing::Tight => bytes(element.room, at)?,
    };
    let size = u64::from(bytes(u64::from(stride) * u64::from(len), at)?);
    let room = size - u64::from(stride) + element.room;
    check_depth(element.depth + 1, at)?;
    let contested =
        element.contested.map(|own| Contested { end: own.end + size - u64::from(stride), ..own });
    Ok((stride, Laid { room, size, contested, depth: element.depth + 1, ..element }))
}

pub(super) fn bytes(count: u64, at: usize) -> Result<u32, Error> {
    within("the size of a type in a buffer", count, u32::MAX.into(), at).map(|()| count as u32)
}

pub(super) fn check_depth(depth: u32, at: usize) -> Result<(), Error> {
    within("the nesting depth of a type", depth.into(), limits::TYPE_DEPTH.into(), at)
}
