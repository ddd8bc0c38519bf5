//! Reads and writes one resolved member.

use std::marker::PhantomData;
use std::ops::Range;

use super::Data;
use crate::block::{TooShort, within};

/// A member whose type is `T`, from [`Place::handle`](super::Place::handle).
///
/// It borrows nothing. Slices start where the block does, and need no alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle<T> {
    start: u64,
    end: u64,
    /// The distance between the outermost elements of `T`, in the buffer.
    stride: usize,
    ty: PhantomData<fn() -> T>,
}

impl<T: Data> Handle<T> {
    const ELEMENT: usize = T::FORM.element_size();

    pub(super) fn new(range: Range<u64>, stride: u32) -> Self {
        Self { start: range.start, end: range.end, stride: stride as usize, ty: PhantomData }
    }

    /// From the member's first byte to past its last: what to flush or upload after a write.
    pub fn range(&self) -> Range<u64> {
        self.start..self.end
    }

    /// Copies `value` into the block `dst`. Padding is left as it is.
    ///
    /// # Errors
    /// If `dst` ends before [`range`](Self::range) does.
    pub fn write(&self, dst: &mut [u8], value: &T) -> Result<(), TooShort> {
        let range = within(dst.len(), self.range())?;
        let (dst, value) = (&mut dst[range], bytemuck::bytes_of(value));
        if dst.len() == value.len() {
            dst.copy_from_slice(value);
        } else {
            for (slot, element) in dst.chunks_mut(self.stride).zip(value.chunks(Self::ELEMENT)) {
                slot[..Self::ELEMENT].copy_from_slice(element);
            }
        }
        Ok(())
    }

    /// The member's value in the block `src`.
    ///
    /// # Errors
    /// If `src` ends before [`range`](Self::range) does.
    pub fn read(&self, src: &[u8]) -> Result<T, TooShort> {
        let src = &src[within(src.len(), self.range())?];
        let mut value = T::zeroed();
        let elements = bytemuck::bytes_of_mut(&mut value).chunks_mut(Self::ELEMENT);
        for (element, slot) in elements.zip(src.chunks(self.stride)) {
            element.copy_from_slice(&slot[..Self::ELEMENT]);
        }
        Ok(value)
    }
}
