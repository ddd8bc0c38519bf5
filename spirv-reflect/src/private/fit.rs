//! Asks, at compile time, whether a field of a user's type fits a shader's member.
//!
//! The macro cannot name a field's type, only point at the field. Each question is a closure that
//! is never called: method resolution picks an inherent method of [`Probe`] if its bound holds and
//! one of [`Otherwise`] if not, and the closure's return type carries the answer into a constant.

use std::marker::PhantomData;
use std::ops::Mul;

use crate::{RowMajor, Strided};

/// Questions about a field of type `T`, with `W` for the type that the shader would like.
#[derive(Debug)]
pub struct Probe<T, W>(PhantomData<(T, W)>);

#[derive(Debug)]
pub struct Answer<const YES: bool>;

impl<T, W> Probe<T, W> {
    pub fn of(_: *const T) -> Self {
        Self(PhantomData)
    }
}

impl<T: Into<W>, W> Probe<T, W> {
    pub fn converts(self) -> Answer<true> {
        Answer
    }
}

impl<T: AsRef<W>, W> Probe<T, W> {
    pub fn borrows(self) -> Answer<true> {
        Answer
    }
}

impl<T: Mul<T, Output = T> + Mul<W, Output = T>, W> Probe<T, W> {
    pub fn multiplies(self) -> Answer<true> {
        Answer
    }
}

impl<T: Elements, W> Probe<T, W> {
    pub fn array(self) -> PhantomData<T> {
        PhantomData
    }
}

/// The field is not an array.
#[derive(Debug)]
pub enum NotAnArray {}

pub trait Otherwise: Sized {
    fn converts(self) -> Answer<false> {
        Answer
    }

    fn borrows(self) -> Answer<false> {
        Answer
    }

    fn multiplies(self) -> Answer<false> {
        Answer
    }

    fn array(self) -> PhantomData<[NotAnArray; 0]> {
        PhantomData
    }
}

impl<T, W> Otherwise for Probe<T, W> {}

pub trait Elements {
    type Element;
    /// The length and the stride.
    const SHAPE: (usize, usize);
    const ROW_MAJOR: bool = false;
}

impl<T, const N: usize> Elements for [T; N] {
    type Element = T;
    const SHAPE: (usize, usize) = (N, size_of::<T>());
}

impl<T, const N: usize, const STRIDE: usize, S> Elements for Strided<T, N, STRIDE, S> {
    type Element = T;
    const SHAPE: (usize, usize) = (N, STRIDE);
}

impl<M: Elements> Elements for RowMajor<M> {
    type Element = M::Element;
    const SHAPE: (usize, usize) = M::SHAPE;
    const ROW_MAJOR: bool = true;
}

pub const fn answer<T, const YES: bool>(_: *const T, _: fn(*const T) -> Answer<YES>) -> bool {
    YES
}

/// The first element of the field, and whether the field is an array of this shape.
pub const fn elements<T, A: Elements>(
    field: *const T,
    _: fn(*const T) -> PhantomData<A>,
    len: usize,
    stride: usize,
    rows_allowed: bool,
) -> (*const A::Element, bool) {
    let spaced = A::SHAPE.1 == stride || len == 1;
    (field.cast(), A::SHAPE.0 == len && spaced && (rows_allowed || !A::ROW_MAJOR))
}

pub const fn size<T>(_: *const T) -> usize {
    size_of::<T>()
}

pub const fn alignment<T>(_: *const T) -> usize {
    align_of::<T>()
}

/// Whether the field behind a pointer fits a shader's type. `Otherwise` must be in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! __fits {
    (ask $field:ident $question:ident $wanted:ty) => {
        $crate::__private::answer($field, |field| $crate::__private::Probe::<_, $wanted>::of(field).$question())
    };
    (array $field:ident, $len:literal, $stride:literal, $rows:literal) => {
        $crate::__private::elements($field, |field| $crate::__private::Probe::<_, ()>::of(field).array(), $len, $stride, $rows)
    };
    (exactly $field:ident, $wanted:ty) => {
        ($crate::__fits!(ask $field converts $wanted) && $crate::__private::size($field) == $crate::__private::size_of::<$wanted>())
    };
    // A vector of three may be as large as one of four, like glam's `Vec3A`.
    (vector $field:ident, $scalar:ty, $len:literal) => {
        ($crate::__fits!(exactly $field, [$scalar; $len])
            || $len == 3
                && $crate::__fits!(ask $field converts [$scalar; 3])
                && $crate::__private::size($field) == $crate::__private::size_of::<[$scalar; 4]>())
    };
    // An array of vectors, which may spell out their padding as further components.
    (vectors $field:ident, $scalar:ty, $vectors:literal, $len:literal, $stride:literal, $rows:literal) => {{
        let (vector, spaced) = $crate::__fits!(array $field, $vectors, $stride, $rows);
        spaced
            && ($crate::__fits!(vector vector, $scalar, $len)
                || $crate::__fits!(exactly vector, [$scalar; $stride / $crate::__private::size_of::<$scalar>()]))
    }};
    // A math crate's matrix: nalgebra's convert to columns, glam's lend their scalars, and glam's
    // `Mat3A`, which does neither, is told by its arithmetic and its alignment.
    (math $field:ident, $scalar:ty, $vectors:literal, $len:literal, $stride:literal) => {
        ($crate::__private::size($field) == $vectors * $stride
            && if $stride == $crate::__private::size_of::<[$scalar; $len]>() {
                $crate::__fits!(ask $field converts [[$scalar; $len]; $vectors])
                    || $crate::__fits!(ask $field borrows [$scalar; $len * $vectors])
                        && !$crate::__fits!(ask $field converts [$scalar; $len * $vectors])
            } else {
                $vectors == 3 && $len == 3 && $stride == 16
                    && $crate::__private::alignment($field) == 16
                    && $crate::__fits!(ask $field multiplies $scalar)
            })
    };
}
