//! The places where DXC's code does not read a matrix from the bytes that its layout describes.
//!
//! Nothing in the code says which member an access is meant for, so any access that may be such a
//! misread is refused.

use std::collections::HashMap;

use super::budget::Budget;
use super::packing::{Contested, ROW};
use super::types::Builder;
use crate::model::dxil::DxilError;
use crate::model::{Error, TypeId, TypeKind};
use crate::vocabulary::Scalar;

/// How far apart DXC takes the scalars of a 16-bit matrix to be, in `m[r]`, `m[r][c]` and `m._m01`.
/// It loads and stores a whole matrix rightly.
const SUBSCRIPT_STEP: u64 = 4;

/// What an instruction does with a buffer. A row or an offset is `None` if the code computes it.
#[derive(Clone, Copy)]
pub(super) enum BufferAccess {
    /// Loads a row of a constant buffer or a `tbuffer`.
    Row(Option<u64>),
    /// Loads or stores a single 16-bit value in an element of a structured buffer.
    Narrow { is_float: bool, offset: Option<u64> },
    /// Anything that no misread can be.
    Other,
    /// Hands the buffer to code that is not followed.
    Unknown,
}

#[derive(Default)]
pub(super) struct Misreads {
    /// By resource, with its name.
    buffers: HashMap<u32, (String, Suspects)>,
}

enum Suspects {
    Rows(Contested),
    /// Sorted: integers before floats, and then by offset.
    Subscripts(Vec<Subscript>),
}

/// Where the code looks for a scalar of a 16-bit matrix, other than its first.
struct Subscript {
    offset: u64,
    is_float: bool,
    /// Where the matrix starts.
    matrix: u64,
}

impl Misreads {
    pub fn add_rows(&mut self, resource: u32, name: &str, bytes: Contested) {
        self.buffers.insert(resource, (name.into(), Suspects::Rows(bytes)));
    }

    /// Finds the 16-bit matrices in the element of a structured buffer.
    pub fn add_element(
        &mut self,
        resource: u32,
        name: &str,
        element: TypeId,
        out: &Builder,
        budget: &Budget,
        at: usize,
    ) -> Result<(), Error> {
        if out.narrow_matrices.is_empty() {
            return Ok(());
        }
        let (mut subscripts, mut pending) = (Vec::new(), vec![(out.module.ty(element), 0)]);
        while let Some((ty, start)) = pending.pop() {
            if let Some(&(scalar, count)) = out.narrow_matrices.get(&ty.id()) {
                budget.spend(count as usize * Budget::RECORD, at)?;
                subscripts.extend((1..u64::from(count)).map(|index| Subscript {
                    offset: start + index * SUBSCRIPT_STEP,
                    is_float: scalar == Scalar::F16,
                    matrix: start,
                }));
            } else if let TypeKind::Array { element, len, stride: Some(stride), .. } = ty.kind() {
                budget.spend((len as usize).saturating_mul(Budget::RECORD), at)?;
                let starts = (0..u64::from(len)).map(|index| start + index * u64::from(stride));
                pending.extend(starts.map(|start| (out.module.ty(element), start)));
            } else {
                budget.spend(ty.members().len() * Budget::RECORD, at)?;
                pending.extend(
                    ty.members().map(|it| (it.ty(), start + u64::from(it.offset().unwrap_or(0)))),
                );
            }
        }
        subscripts.sort_by_key(|it| (it.is_float, it.offset, it.matrix));
        self.buffers.insert(resource, (name.into(), Suspects::Subscripts(subscripts)));
        Ok(())
    }

    pub fn check(&self, resource: u32, access: BufferAccess) -> Result<(), DxilError> {
        let Some((name, suspects)) = self.buffers.get(&resource) else { return Ok(()) };
        match suspects.matrix_behind(access) {
            Some(offset) => Err(DxilError::ContestedMatrix { buffer: name.clone(), offset }),
            None => Ok(()),
        }
    }
}

impl Suspects {
    /// The offset of a matrix that this access may misread.
    fn matrix_behind(&self, access: BufferAccess) -> Option<u64> {
        match (self, access) {
            (Self::Rows(bytes), BufferAccess::Row(Some(row))) => {
                let rows = bytes.start / u64::from(ROW)..bytes.end.div_ceil(ROW.into());
                rows.contains(&row).then_some(bytes.start)
            }
            (Self::Rows(bytes), _) => Some(bytes.start),
            (Self::Subscripts(all), BufferAccess::Narrow { is_float, offset }) => {
                let least = (is_float, offset.unwrap_or(0));
                let next = all.get(all.partition_point(|it| (it.is_float, it.offset) < least))?;
                let hits = next.is_float == is_float && offset.is_none_or(|it| it == next.offset);
                hits.then_some(next.matrix)
            }
            (Self::Subscripts(all), BufferAccess::Unknown) => Some(all.first()?.matrix),
            (Self::Subscripts(_), _) => None,
        }
    }
}
