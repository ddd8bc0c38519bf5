//! What generated structs need: their assertions, `init!`, `PartialEq` and `Debug`.

use std::marker::PhantomData;
use std::ops::Deref;

use bytemuck::Pod;

/// Whether fields of these `sizes`, laid end to end, start at `offsets` and fill `size` bytes.
///
/// A `repr(C)` struct of that size keeps its fields in order. So it then has no implicit padding,
/// and has them at those offsets.
pub const fn fills(size: usize, offsets: &[usize], sizes: &[usize]) -> bool {
    let (mut index, mut end) = (0, 0);
    while index < sizes.len() && offsets[index] == end {
        end += sizes[index];
        index += 1;
    }
    index == sizes.len() && end == size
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

#[cfg(test)]
mod tests {
    use super::fills;

    #[test]
    fn fields_fill_a_struct_only_without_gaps() {
        assert!(fills(0, &[], &[]));
        assert!(fills(20, &[0, 12, 16], &[12, 4, 4]));
        assert!(!fills(24, &[0, 12, 16], &[12, 4, 4]), "a gap at the end");
        assert!(!fills(20, &[0, 16], &[12, 4]), "a gap between fields");
        assert!(!fills(20, &[0, 12, 16], &[16, 0, 4]), "a field at another offset");
    }
}
