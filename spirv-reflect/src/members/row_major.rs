use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// A matrix that is row-major in the shader's source: `M` is an array of its rows.
///
/// The type is distinct so that an array of columns is not stored there by accident.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub struct RowMajor<M>(pub M);

// SAFETY: it is transparent over `M`, which may be all zeros.
unsafe impl<M: Zeroable> Zeroable for RowMajor<M> {}
// SAFETY: it is transparent over `M`, which is `Pod`, and adds no invariant.
unsafe impl<M: Pod> Pod for RowMajor<M> {}

impl<M: From<[Row; N]>, Row, const N: usize> From<[Row; N]> for RowMajor<M> {
    fn from(rows: [Row; N]) -> Self {
        Self(rows.into())
    }
}

impl<M> Deref for RowMajor<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.0
    }
}

impl<M> DerefMut for RowMajor<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.0
    }
}
