//! The Rust types that a handle can have, and the shapes that each fits.

use bytemuck::Pod;
use spirv_reflect_core::shape::{Shape, ShapeId, Shapes};
use spirv_reflect_core::vocabulary::{MatrixOrder, Scalar};

use crate::members::{BF16, F8E4M3, F8E5M2, F16, RowMajor};

/// A type that is read and written by name.
///
/// | Member | Type |
/// | --- | --- |
/// | A scalar | The same scalar `S`. A `bool` is a `u32`, and a device address is a `u64` |
/// | A vector, or an array of scalars | `[S; N]` |
/// | A column-major matrix, or an array of vectors | `[[S; ROWS]; COLUMNS]` |
/// | A row-major matrix | `RowMajor<[[S; COLUMNS]; ROWS]>` |
///
/// None of them has padding: the handle applies the strides.
pub trait Data: Pod + Sealed {}

impl<T: Pod + Sealed> Data for T {}

pub trait Sealed {
    const FORM: Form;
}

pub trait Component {
    const SCALAR: Scalar;
}

/// A Rust type, as far as it decides what the type fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Scalar(Scalar),
    Array { scalar: Scalar, len: usize },
    Nested { scalar: Scalar, len: usize, count: usize },
    Rows { scalar: Scalar, len: usize, count: usize },
}

impl Form {
    /// The one type that fits a shape, and the distance between its outermost elements.
    pub(super) fn of(shapes: &Shapes, id: ShapeId) -> Option<(Self, u32)> {
        Some(match shapes[id] {
            Shape::Scalar(scalar) => (Self::Scalar(scalar), scalar.size()),
            Shape::Address { .. } => (Self::Scalar(Scalar::U64), Scalar::U64.size()),
            Shape::Vector { scalar, len } => {
                (Self::Array { scalar, len: len as usize }, scalar.size())
            }
            Shape::Matrix { scalar, vectors, len, stride, order } => {
                let (len, count) = (len as usize, vectors as usize);
                match order {
                    MatrixOrder::Columns => (Self::Nested { scalar, len, count }, stride),
                    MatrixOrder::Rows => (Self::Rows { scalar, len, count }, stride),
                    MatrixOrder::Unknown { .. } => return None,
                }
            }
            Shape::Array { element, len: count, stride } => {
                let count = count as usize;
                let form = match shapes[element] {
                    Shape::Scalar(scalar) => Self::Array { scalar, len: count },
                    Shape::Address { .. } => Self::Array { scalar: Scalar::U64, len: count },
                    Shape::Vector { scalar, len } => {
                        Self::Nested { scalar, len: len as usize, count }
                    }
                    _ => return None,
                };
                (form, stride)
            }
            Shape::RuntimeArray { .. } | Shape::Struct(_) | Shape::Bytes(_) => return None,
        })
    }

    /// The size of an outermost element, which has no padding inside it.
    pub(super) const fn element_size(self) -> usize {
        match self {
            Self::Scalar(scalar) | Self::Array { scalar, .. } => scalar.size() as usize,
            Self::Nested { scalar, len, .. } | Self::Rows { scalar, len, .. } => {
                scalar.size() as usize * len
            }
        }
    }

    /// As Rust writes it.
    pub(super) fn spelled(self) -> String {
        match self {
            Self::Scalar(scalar) => rust_name(scalar).to_owned(),
            Self::Array { scalar, len } => format!("[{}; {len}]", rust_name(scalar)),
            Self::Nested { scalar, len, count } => {
                format!("[[{}; {len}]; {count}]", rust_name(scalar))
            }
            Self::Rows { scalar, len, count } => {
                format!("RowMajor<{}>", Self::Nested { scalar, len, count }.spelled())
            }
        }
    }
}

macro_rules! components {
    ($($ty:ident: $scalar:ident),*) => {
        $(impl Component for $ty {
            const SCALAR: Scalar = Scalar::$scalar;
        })*

        fn rust_name(scalar: Scalar) -> &'static str {
            match scalar {
                $(Scalar::$scalar => stringify!($ty),)*
                Scalar::Bool => "bool",
            }
        }
    };
}

components! {
    i8: I8, u8: U8, i16: I16, u16: U16, i32: I32, u32: U32, i64: I64, u64: U64,
    F16: F16, f32: F32, f64: F64, BF16: BF16, F8E4M3: F8E4M3, F8E5M2: F8E5M2
}

impl<S: Component> Sealed for S {
    const FORM: Form = Form::Scalar(S::SCALAR);
}

impl<S: Component, const N: usize> Sealed for [S; N] {
    const FORM: Form = Form::Array { scalar: S::SCALAR, len: N };
}

impl<S: Component, const LEN: usize, const N: usize> Sealed for [[S; LEN]; N] {
    const FORM: Form = Form::Nested { scalar: S::SCALAR, len: LEN, count: N };
}

impl<S: Component, const LEN: usize, const N: usize> Sealed for RowMajor<[[S; LEN]; N]> {
    const FORM: Form = Form::Rows { scalar: S::SCALAR, len: LEN, count: N };
}
