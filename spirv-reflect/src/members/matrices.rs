//! Conversions between the matrices of math crates and matrix members.

use bytemuck::Pod;

use super::{RowMajor, Strided};

/// Converts a matrix to and from a `Strided`, given functions to and from its columns.
macro_rules! by_columns {
    ([$($generics:tt)*] $matrix:ty, [$column:ty; $len:tt], $to:expr, $from:expr) => {
        impl<$($generics)* const STRIDE: usize, S: Pod> From<$matrix>
            for Strided<$column, $len, STRIDE, S>
        {
            fn from(matrix: $matrix) -> Self {
                Self::new($to(matrix))
            }
        }

        impl<$($generics)* const STRIDE: usize, S: Pod> From<Strided<$column, $len, STRIDE, S>>
            for $matrix
        {
            fn from(member: Strided<$column, $len, STRIDE, S>) -> Self {
                $from(member.to_array())
            }
        }
    };
}

/// Converts a matrix to and from a `RowMajor`, given functions to and from its rows.
macro_rules! by_rows {
    ([$($generics:tt)*] $matrix:ty, $rows:ty, $to:expr, $from:expr) => {
        impl<$($generics)* M: From<$rows>> From<$matrix> for RowMajor<M> {
            fn from(matrix: $matrix) -> Self {
                Self(M::from($to(matrix)))
            }
        }

        impl<$($generics)* M: Into<$rows>> From<RowMajor<M>> for $matrix {
            fn from(member: RowMajor<M>) -> Self {
                $from(<M as Into<$rows>>::into(member.0))
            }
        }
    };
}

#[cfg(feature = "glam")]
mod with_glam {
    use super::*;
    use crate::members::row_major::transposed;

    macro_rules! matrices {
        ($($name:ident: $columns:tt),*) => {$(
            by_columns!(
                [] glam::$name,
                $columns,
                |matrix: glam::$name| matrix.to_cols_array_2d(),
                |columns| Self::from_cols_array_2d(&columns)
            );
            by_rows!(
                [] glam::$name,
                $columns,
                |matrix: glam::$name| matrix.transpose().to_cols_array_2d(),
                |rows| Self::from_cols_array_2d(&rows).transpose()
            );
        )*};
    }

    matrices!(Mat2: [[f32; 2]; 2], Mat3: [[f32; 3]; 3], Mat3A: [[f32; 3]; 3], Mat4: [[f32; 4]; 4]);
    matrices!(DMat2: [[f64; 2]; 2], DMat3: [[f64; 3]; 3], DMat4: [[f64; 4]; 4]);

    macro_rules! affines {
        ($($name:ident: $rows:tt by $columns:tt of $scalar:ty),*) => {$(
            by_columns!(
                [] glam::$name,
                [[$scalar; $rows]; $columns],
                |affine: glam::$name| affine.to_cols_array_2d(),
                |columns| Self::from_cols_array_2d(&columns)
            );
            by_rows!(
                [] glam::$name,
                [[$scalar; $columns]; $rows],
                |affine: glam::$name| transposed(affine.to_cols_array_2d()),
                |rows| Self::from_cols_array_2d(&transposed(rows))
            );
        )*};
    }

    affines!(Affine2: 2 by 3 of f32, Affine3A: 3 by 4 of f32);
    affines!(DAffine2: 2 by 3 of f64, DAffine3: 3 by 4 of f64);
}

#[cfg(feature = "nalgebra")]
mod with_nalgebra {
    use nalgebra::{ArrayStorage, SMatrix, Scalar};

    use super::*;
    use crate::members::row_major::transposed;

    by_columns!(
        [T: Pod + Scalar, const R: usize, const C: usize,] SMatrix<T, R, C>,
        [[T; R]; C],
        |matrix: SMatrix<T, R, C>| matrix.data.0,
        |columns| Self::from_array_storage(ArrayStorage(columns))
    );
    by_rows!(
        [T: Pod + Scalar, const R: usize, const C: usize,] SMatrix<T, R, C>,
        [[T; C]; R],
        |matrix: SMatrix<T, R, C>| transposed(matrix.data.0),
        |rows| Self::from_array_storage(ArrayStorage(transposed(rows)))
    );
}

#[cfg(feature = "mint")]
mod with_mint {
    use super::*;

    /// Each of mint's matrices converts to and from its own vectors, and its twin of the other order.
    macro_rules! matrices {
        ($($by_columns:ident, $by_rows:ident: $rows:tt by $columns:tt,)*) => {$(
            matrices!(mint::$by_columns<T>, $by_columns, $by_rows, $rows, $columns);
            matrices!(mint::$by_rows<T>, $by_columns, $by_rows, $rows, $columns);
        )*};
        ($matrix:ty, $by_columns:ident, $by_rows:ident, $rows:tt, $columns:tt) => {
            by_columns!(
                [T: Pod,] $matrix,
                [[T; $rows]; $columns],
                via::<_, mint::$by_columns<T>, _>,
                via::<_, mint::$by_columns<T>, _>
            );
            by_rows!(
                [T: Pod,] $matrix,
                [[T; $columns]; $rows],
                via::<_, mint::$by_rows<T>, [[T; $columns]; $rows]>,
                via::<_, mint::$by_rows<T>, _>
            );
        };
    }

    fn via<A: Into<B>, B: Into<C>, C>(value: A) -> C {
        value.into().into()
    }

    matrices! {
        ColumnMatrix2, RowMatrix2: 2 by 2,
        ColumnMatrix2x3, RowMatrix2x3: 2 by 3,
        ColumnMatrix2x4, RowMatrix2x4: 2 by 4,
        ColumnMatrix3x2, RowMatrix3x2: 3 by 2,
        ColumnMatrix3, RowMatrix3: 3 by 3,
        ColumnMatrix3x4, RowMatrix3x4: 3 by 4,
        ColumnMatrix4x2, RowMatrix4x2: 4 by 2,
        ColumnMatrix4x3, RowMatrix4x3: 4 by 3,
        ColumnMatrix4, RowMatrix4: 4 by 4,
    }
}
