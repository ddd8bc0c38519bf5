//! Reaches the scalars of a member through its Rust API, as the documentation describes it.

use spirv_reflect::bytemuck::{self, Pod};
use spirv_reflect::{DeviceAddress, F16, RowMajor, Strided};

/// A scalar, which travels to and from the shader as the low bits of a `u64`.
pub trait Leaf: Pod {
    /// The top bit of a float's exponent, and another. With the first clear and the second set,
    /// a float is normal, so that no device may change its bits.
    const EXPONENT: (u64, u64) = (0, 1);

    /// A value that is not zero, so that it differs from padding.
    fn sample(noise: u64) -> u64 {
        let (clear, set) = Self::EXPONENT;
        (noise >> (64 - 8 * size_of::<Self>()) | set) & !clear
    }

    fn from_u64(bits: u64) -> Self {
        bytemuck::pod_read_unaligned(&bits.to_le_bytes()[..size_of::<Self>()])
    }

    fn to_u64(self) -> u64 {
        let mut bytes = [0; 8];
        bytes[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&self));
        u64::from_le_bytes(bytes)
    }
}

macro_rules! leaves {
    ($($integer:ty)*; $($float:ty)*) => {
        $(impl Leaf for $integer {})*
        $(impl Leaf for $float {
            const EXPONENT: (u64, u64) = (1 << (8 * size_of::<Self>() - 2), 1 << (8 * size_of::<Self>() - 3));
        })*
    };
}

leaves!(i8 u8 i16 u16 i32 u32 i64 u64; F16 f32 f64);

impl<T: 'static> Leaf for DeviceAddress<T> {}

/// A matrix of `S`, indexed as in mathematics whatever its order in memory.
pub trait Matrix<S> {
    fn at(&mut self, row: usize, column: usize) -> &mut S;
}

impl<S, const ROWS: usize, const COLUMNS: usize> Matrix<S> for [[S; ROWS]; COLUMNS] {
    fn at(&mut self, row: usize, column: usize) -> &mut S {
        &mut self[column][row]
    }
}

impl<S: Pod, const ROWS: usize, const COLUMNS: usize, const STRIDE: usize, Storage: Pod> Matrix<S>
    for Strided<[S; ROWS], COLUMNS, STRIDE, Storage>
{
    fn at(&mut self, row: usize, column: usize) -> &mut S {
        &mut self[column][row]
    }
}

impl<S, M: Matrix<S>> Matrix<S> for RowMajor<M> {
    fn at(&mut self, row: usize, column: usize) -> &mut S {
        self.0.at(column, row)
    }
}

impl<S, const ROWS: usize, const COLUMNS: usize> Matrix<S> for nalgebra::SMatrix<S, ROWS, COLUMNS> {
    fn at(&mut self, row: usize, column: usize) -> &mut S {
        &mut self[(row, column)]
    }
}

macro_rules! glam_matrices {
    ($($scalar:ty: $($matrix:ident)*;)*) => {$($(
        impl Matrix<$scalar> for glam::$matrix {
            fn at(&mut self, row: usize, column: usize) -> &mut $scalar {
                &mut self.col_mut(column)[row]
            }
        }
    )*)*};
}

glam_matrices! {
    f32: Mat2 Mat3 Mat3A Mat4;
    f64: DMat2 DMat3 DMat4;
}
