//! What generated structs need: their assertions, `init!`, `PartialEq` and `Debug`.

use std::marker::PhantomData;
use std::ops::Deref;

use bytemuck::Pod;

pub const fn sum(mut sizes: &[usize]) -> usize {
    let mut sum = 0;
    while let [first, rest @ ..] = sizes {
        (sum, sizes) = (sum + *first, rest);
    }
    sum
}

pub const fn all(mut conditions: &[bool]) -> bool {
    while let [true, rest @ ..] = conditions {
        conditions = rest;
    }
    conditions.is_empty()
}

/// `PodProbe::<T>::IS_POD` tells whether `T` is `Pod`, where [`NotPod`] is in scope. Unlike a bound, it
/// lets the macro word the error. Only `Pod` itself leads to the inherent constant, and no other
/// crate can change either answer.
#[derive(Debug)]
pub struct PodProbe<T>(PhantomData<T>);

impl<T: Pod> PodProbe<T> {
    pub const IS_POD: bool = true;
}

pub trait NotPod {
    const IS_POD: bool = false;
}

impl<T> NotPod for PodProbe<T> {}

/// A struct that `init!` can fill.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a struct that `include_shader!` generated"
)]
pub trait Generated {
    /// A struct with the same members and no padding, so that rustc itself names a missing one.
    /// Its `const fn __padded` gives `Self`.
    type Members;
}

pub type Members<T> = <T as Generated>::Members;

/// Lets a macro put any path, `Self` included, in front of a struct literal.
pub type Same<T> = T;

/// The `T` at `offset` in `owner`: in place where it is aligned, and otherwise a copy on the heap.
pub fn view<T: Pod, Owner: Pod>(owner: &Owner, offset: usize) -> View<'_, T> {
    let bytes = &bytemuck::bytes_of(owner)[offset..][..size_of::<T>()];
    bytemuck::try_from_bytes(bytes).map(View::InPlace).unwrap_or_else(|_| {
        let mut copy = bytemuck::zeroed_box::<T>();
        bytemuck::bytes_of_mut(&mut *copy).copy_from_slice(bytes);
        View::Copied(copy)
    })
}

#[derive(Debug)]
pub enum View<'a, T> {
    InPlace(&'a T),
    Copied(Box<T>),
}

impl<T> Deref for View<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::InPlace(value) => value,
            Self::Copied(value) => value,
        }
    }
}
