//! Asks, at compile time, whether a field of a user's type has the bytes of a shader's member.
//!
//! The macro cannot name a field's type, so a [`Type`] value stands for it. A question is a closure
//! that is never called. Method resolution picks an inherent method where its bounds hold and one of
//! [`Otherwise`] where they do not, and the closure's return type carries the answer into a constant.
//!
//! A conversion such as `Into` is never asked about: it is free to reorder.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use bytemuck::{Pod, TransparentWrapper, Zeroable};

use crate::{DeviceAddress, RowMajor, Strided};

/// Stands for `T`. A question about two types is put to the `Type` of their pair.
#[derive(Debug)]
pub struct Type<T>(PhantomData<fn() -> T>);

impl<T> Clone for Type<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Type<T> {}

#[derive(Debug)]
pub struct Answer<const YES: bool>;

pub const fn of<T>() -> Type<T> {
    Type(PhantomData)
}

/// The type and the offset of a field.
///
/// # Safety
/// `field` must point into the value that `whole` points at.
pub const unsafe fn member<T, F>(whole: *const T, field: *const F) -> (Type<F>, usize) {
    // SAFETY: both lie in one allocation, and `field` is not the lower.
    (of(), unsafe { field.byte_offset_from_unsigned(whole) })
}

impl<T> Type<T> {
    pub const fn size(self) -> usize {
        size_of::<T>()
    }

    pub const fn alignment(self) -> usize {
        align_of::<T>()
    }

    pub const fn uninit(self) -> MaybeUninit<T> {
        MaybeUninit::uninit()
    }

    pub const fn and<U>(self, _: Type<U>) -> Type<(T, U)> {
        of()
    }

    pub const fn ask<const YES: bool>(self, _: fn(Self) -> Answer<YES>) -> bool {
        YES
    }

    pub const fn follow<U>(self, _: fn(Self) -> Type<U>) -> Type<U> {
        of()
    }

    /// The type of an expression on a `T`.
    pub const fn map<U>(self, _: fn(T) -> U) -> Type<U> {
        of()
    }
}

impl<T> Type<(T, T)> {
    pub fn same(self) -> Answer<true> {
        Answer
    }
}

impl<T: AsRef<W>, W> Type<(T, W)> {
    /// A reference cannot reorder: where the sizes agree, it is to the value's own bytes.
    pub fn lends(self) -> Answer<true> {
        Answer
    }
}

impl<T: TransparentWrapper<W>, W> Type<(T, W)> {
    pub fn wraps(self) -> Answer<true> {
        Answer
    }
}

impl<T> Type<(T, Unfit)> {
    /// The first type, unless the second tells that it lacks a method.
    pub fn if_found(self) -> Type<Unfit> {
        of()
    }
}

impl<T> Type<((), T)> {
    /// The first type, or the second in place of `()`.
    pub fn or_second(self) -> Type<T> {
        of()
    }
}

impl<T> Type<DeviceAddress<T>> {
    pub fn points(self) -> Answer<true> {
        Answer
    }

    pub fn pointee(self) -> Type<T> {
        of()
    }
}

impl<M> Type<RowMajor<M>> {
    pub fn rows(self) -> Type<M> {
        of()
    }
}

impl<T: Array> Type<T> {
    pub fn if_array(self) -> Self {
        self
    }

    /// The element type, and whether there are `len` elements that lie `stride` bytes apart.
    pub const fn elements(self, len: usize, stride: usize) -> (Type<T::Element>, bool) {
        (of(), T::LEN == len && (T::STRIDE == stride || len == 1))
    }
}

impl<T: Pod> Type<T> {
    pub fn if_pod(self) -> Self {
        self
    }

    /// A value in which each byte holds its own offset.
    pub const fn numbered(self) -> T {
        let (mut value, mut offset) = (bytemuck::zeroed::<T>(), 0);
        while offset < size_of::<T>() {
            // SAFETY: the byte lies within `value`, and any bytes are a valid `Pod`.
            unsafe { (&raw mut value).cast::<u8>().add(offset).write(offset as u8) };
            offset += 1;
        }
        value
    }
}

/// The type of `read`, and whether it took vectors of `size` bytes that lie `stride` bytes apart
/// out of a [`Type::numbered`] value, in order.
pub const fn in_order<A: Pod>(read: A, size: usize, stride: usize) -> (Type<A>, bool) {
    let (mut index, mut in_order) = (0, true);
    while index < size_of::<A>() {
        // SAFETY: the byte lies within `read`, and all bytes of a `Pod` are initialized.
        let byte = unsafe { (&raw const read).cast::<u8>().add(index).read() };
        in_order &= byte as usize == index / size * stride + index % size;
        index += 1;
    }
    (of(), in_order)
}

pub trait Array {
    type Element;
    const LEN: usize;
    const STRIDE: usize;
}

impl<T, const N: usize> Array for [T; N] {
    type Element = T;
    const LEN: usize = N;
    const STRIDE: usize = size_of::<T>();
}

impl<T, const N: usize, const STRIDE: usize, S> Array for Strided<T, N, STRIDE, S> {
    type Element = T;
    const LEN: usize = N;
    const STRIDE: usize = STRIDE;
}

/// Takes the place of a type that is not of the kind that was asked for. It has the fields and
/// methods that the checks go on to use, and fits nothing.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Unfit {
    pub coords: (),
    pub data: ((),),
}

// SAFETY: it has no bytes.
unsafe impl Zeroable for Unfit {}
// SAFETY: it has no bytes.
unsafe impl Pod for Unfit {}

const UNFIT: Unfit = Unfit { coords: (), data: ((),) };

impl Unfit {
    pub const fn to_array(self) -> Self {
        self
    }

    pub const fn to_cols_array_2d(self) -> Self {
        self
    }
}

/// The answers where the bounds of an inherent method do not hold.
pub trait Otherwise: Sized {
    fn same(self) -> Answer<false> {
        Answer
    }

    fn lends(self) -> Answer<false> {
        Answer
    }

    fn wraps(self) -> Answer<false> {
        Answer
    }

    fn points(self) -> Answer<false> {
        Answer
    }

    fn pointee(self) -> Type<()> {
        of()
    }

    fn rows(self) -> Type<Unfit> {
        of()
    }

    fn if_array(self) -> Type<[Unfit; 0]> {
        of()
    }

    fn if_pod(self) -> Type<Unfit> {
        of()
    }
}

impl<T> Otherwise for Type<T> {}

/// The same for the methods that choose one of a pair.
pub trait OtherwiseFirst<T>: Sized {
    fn if_found(self) -> Type<T> {
        of()
    }

    fn or_second(self) -> Type<T> {
        of()
    }
}

impl<T, U> OtherwiseFirst<T> for Type<(T, U)> {}

/// Methods that mark the types of glam and nalgebra, for the types that lack them. A mark only
/// tells which proof can be tried without a compile error.
pub trait Unmarked {
    /// glam's vectors.
    fn length_recip(&self) -> Unfit {
        UNFIT
    }

    /// glam's matrices.
    fn to_cols_array_2d(&self) -> Unfit {
        UNFIT
    }

    /// nalgebra's matrices.
    fn clone_owned(&self) -> Unfit {
        UNFIT
    }

    /// nalgebra's points.
    fn stride(&self) -> Unfit {
        UNFIT
    }
}

impl<T> Unmarked for T {}

/// The questions. `$ty` is a [`Type`], and the three traits of this module must be in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! __fits {
    // The type and the offset of a field. It belongs in an `unsafe` block of a constant, where no
    // `Deref` can lead out of the value.
    ($ty:ident.$field:ident) => {{
        let whole = $ty.uninit();
        $crate::__private::fit::member(whole.as_ptr(), &raw const (*whole.as_ptr()).$field)
    }};
    ($ty:ident is $wanted:ty) => {
        $ty.and($crate::__private::fit::of::<$wanted>()).ask(|pair| pair.same())
    };
    ($ty:ident has the bytes of $wanted:ty) => {{
        let wanted = $crate::__private::fit::of::<$wanted>();
        let pair = $ty.and(wanted);
        $ty.size() == wanted.size()
            && (pair.ask(|it| it.same()) || pair.ask(|it| it.lends()) || pair.ask(|it| it.wraps()))
    }};
    ($ty:ident is a point of $vector:ty) => {{
        let coords = $crate::__fits!($ty marked by stride).map(|point| point.coords);
        coords.size() == $ty.size() && $crate::__fits!(coords has the bytes of $vector)
    }};
    // glam's `Vec3A`.
    ($ty:ident starts with $vector:ty) => {{
        let size = $crate::__private::fit::of::<$vector>().size();
        let value = $crate::__fits!($ty marked by length_recip).follow(|it| it.if_pod()).numbered();
        let (read, in_order) = $crate::__private::fit::in_order(value.to_array(), size, size);
        in_order && $crate::__fits!(read is $vector)
    }};
    ($ty:ident is a matrix of $columns:literal $column:ty, $stride:literal apart) => {{
        let size = $crate::__private::fit::of::<$column>().size();
        let glam = $crate::__fits!($ty marked by to_cols_array_2d).follow(|it| it.if_pod());
        let (read, in_order) =
            $crate::__private::fit::in_order(glam.numbered().to_cols_array_2d(), size, $stride);
        let nalgebra = $crate::__fits!($ty marked by clone_owned).map(|matrix| matrix.data.0);
        $ty.size() == $columns * $stride
            && (in_order && $crate::__fits!(read is [$column; $columns])
                || size == $stride && $crate::__fits!(nalgebra is [$column; $columns]))
    }};
    ($ty:ident marked by $method:ident) => {
        $ty.and($ty.map(|value| value.$method())).follow(|pair| pair.if_found())
    };
}
