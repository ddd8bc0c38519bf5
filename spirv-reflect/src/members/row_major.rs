use std::array;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// A matrix that is row-major in the shader's source: `M` is an array of its rows.
///
/// The type is distinct so that an array of columns is not stored there by accident.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct RowMajor<M>(pub M);

// SAFETY: it is transparent over `M`, which may be all zeros.
unsafe impl<M: Zeroable> Zeroable for RowMajor<M> {}
// SAFETY: it is transparent over `M`, which is `Pod`, and adds no invariant.
unsafe impl<M: Pod> Pod for RowMajor<M> {}

impl<M> RowMajor<M> {
    /// The matrix that has these columns, as most math crates give them.
    ///
    /// ```
    /// use spirv_reflect::RowMajor;
    ///
    /// let columns = [[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]];
    /// let matrix: RowMajor<[[f32; 3]; 2]> = RowMajor::from_columns(columns);
    /// assert_eq!(matrix[0], [1.0, 2.0, 3.0]);
    /// assert_eq!(matrix.to_columns(), columns);
    /// ```
    pub fn from_columns<T: Copy, const R: usize, const C: usize>(columns: [[T; R]; C]) -> Self
    where
        M: From<[[T; C]; R]>,
    {
        Self(transposed(columns).into())
    }

    /// Its columns.
    pub fn to_columns<T: Copy, const R: usize, const C: usize>(self) -> [[T; R]; C]
    where
        M: Copy + Into<[[T; C]; R]>,
    {
        transposed(self.0.into())
    }
}

pub(super) fn transposed<T: Copy, const A: usize, const B: usize>(
    vectors: [[T; A]; B],
) -> [[T; B]; A] {
    array::from_fn(|a| array::from_fn(|b| vectors[b][a]))
}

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
