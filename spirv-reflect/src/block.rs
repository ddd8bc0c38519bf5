//! Typed reads and writes of a buffer's bytes.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

/// A slice was too short for a typed read or write. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooShort {
    /// The bytes that were needed.
    pub needed: u64,
    /// The bytes that the slice has.
    pub available: u64,
}

impl fmt::Display for TooShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the slice has {} bytes, but {} are needed", self.available, self.needed)
    }
}

impl std::error::Error for TooShort {}

/// `range` as indices into a slice of `len` bytes.
#[inline]
pub(crate) fn within(len: usize, range: Range<u64>) -> Result<Range<usize>, TooShort> {
    if range.end > len as u64 {
        return Err(TooShort { needed: range.end, available: len as u64 });
    }
    Ok(range.start as usize..range.end as usize)
}

/// The element type of a block that has no runtime array.
#[derive(Clone, Copy, Debug)]
pub enum NoArray {}

/// How a block lies in a buffer: a `Header`, and then any number of `Element`s.
///
/// Buffer constants dereference to this, and a block behind a [`DeviceAddress`](crate::DeviceAddress)
/// has one as `BLOCK`. Slices need no alignment.
#[derive(Clone, Copy, Debug)]
pub struct BlockLayout<Header, Element = NoArray> {
    /// May be less than the size of `Header`, which Rust rounds up to its alignment.
    header_size: u64,
    element_stride: u64,
    types: PhantomData<fn() -> (Header, Element)>,
}

impl<H, E> BlockLayout<H, E> {
    #[doc(hidden)]
    pub const fn new(header_size: u64, element_stride: u64) -> Self {
        Self { header_size, element_stride, types: PhantomData }
    }
}

impl<H: Pod, E> BlockLayout<H, E> {
    fn head<'a>(&self, value: &'a H) -> &'a [u8] {
        &bytemuck::bytes_of(value)[..self.header_size as usize]
    }

    fn write_head(&self, dst: &mut [u8], value: &H) -> Result<(), TooShort> {
        let range = within(dst.len(), 0..self.header_size)?;
        dst[range].copy_from_slice(self.head(value));
        Ok(())
    }

    fn read_head(&self, src: &[u8], value: &mut H) -> Result<(), TooShort> {
        let range = within(src.len(), 0..self.header_size)?;
        bytemuck::bytes_of_mut(value)[range.clone()].copy_from_slice(&src[range]);
        Ok(())
    }

    fn head_of(&self, src: &[u8]) -> Result<H, TooShort> {
        let mut value = H::zeroed();
        self.read_head(src, &mut value)?;
        Ok(value)
    }
}

impl<T: Pod> BlockLayout<T> {
    /// The size of a buffer that holds the block.
    pub const fn size(&self) -> u64 {
        self.header_size
    }

    /// The distance between copies of the block that are bound at dynamic offsets, given the
    /// device's least offset alignment.
    pub const fn stride(&self, alignment: u64) -> u64 {
        if alignment == 0 { self.header_size } else { self.header_size.next_multiple_of(alignment) }
    }

    /// The bytes that the shader reads.
    pub fn bytes<'a>(&self, value: &'a T) -> &'a [u8] {
        self.head(value)
    }

    /// Copies `value` to the start of `dst`.
    ///
    /// # Errors
    /// If `dst` is shorter than [`size`](Self::size).
    pub fn write(&self, dst: &mut [u8], value: &T) -> Result<(), TooShort> {
        self.write_head(dst, value)
    }

    /// The value at the start of `src`.
    ///
    /// # Errors
    /// If `src` is shorter than [`size`](Self::size).
    pub fn read(&self, src: &[u8]) -> Result<T, TooShort> {
        self.head_of(src)
    }

    /// Copies the start of `src` into `value`, which may be too large for the stack.
    ///
    /// # Errors
    /// If `src` is shorter than [`size`](Self::size).
    pub fn read_into(&self, src: &[u8], value: &mut T) -> Result<(), TooShort> {
        self.read_head(src, value)
    }
}

impl<H: Pod, E: Pod> BlockLayout<H, E> {
    /// The size of a buffer that holds the header and `count` elements. It saturates.
    pub const fn size_for(&self, count: usize) -> u64 {
        self.header_size.saturating_add(self.element_stride.saturating_mul(count as u64))
    }

    /// Where element `index` starts in the buffer.
    pub const fn offset_of(&self, index: usize) -> u64 {
        self.size_for(index)
    }

    /// The bytes of the header, which belong at offset 0.
    pub fn header_bytes<'a>(&self, header: &'a H) -> &'a [u8] {
        self.head(header)
    }

    /// The bytes of `elements`, which belong at [`offset_of`](Self::offset_of) the first. They are
    /// copied only if they need padding.
    pub fn element_bytes<'a>(&self, elements: &'a [E]) -> Cow<'a, [u8]> {
        if self.is_tight() {
            return Cow::Borrowed(bytemuck::cast_slice(elements));
        }
        let mut bytes = vec![0; elements.len() * self.element_stride as usize];
        self.spread(&mut bytes, elements);
        Cow::Owned(bytes)
    }

    /// Copies `header` to the start of the buffer `dst`.
    ///
    /// # Errors
    /// If `dst` is shorter than the header.
    pub fn write_header(&self, dst: &mut [u8], header: &H) -> Result<(), TooShort> {
        self.write_head(dst, header)
    }

    /// Copies `elements` into the buffer `dst`, from index `first` on. Padding becomes zeros.
    ///
    /// # Errors
    /// If `dst` is shorter than `size_for(first + elements.len())`.
    pub fn write_elements(
        &self,
        dst: &mut [u8],
        first: usize,
        elements: &[E],
    ) -> Result<(), TooShort> {
        let end = self.size_for(first.saturating_add(elements.len()));
        let range = within(dst.len(), self.offset_of(first)..end)?;
        if self.is_tight() {
            dst[range].copy_from_slice(bytemuck::cast_slice(elements));
        } else {
            self.spread(&mut dst[range], elements);
        }
        Ok(())
    }

    /// The header at the start of the buffer `src`.
    ///
    /// # Errors
    /// If `src` is shorter than the header.
    pub fn read_header(&self, src: &[u8]) -> Result<H, TooShort> {
        self.head_of(src)
    }

    /// Copies the start of the buffer `src` into `header`.
    ///
    /// # Errors
    /// If `src` is shorter than the header.
    pub fn read_header_into(&self, src: &[u8], header: &mut H) -> Result<(), TooShort> {
        self.read_head(src, header)
    }

    /// Copies the first `count` elements out of the buffer `src`.
    ///
    /// # Errors
    /// If `src` is shorter than `size_for(count)`.
    pub fn read_elements(&self, src: &[u8], count: usize) -> Result<Vec<E>, TooShort> {
        let src = &src[within(src.len(), self.header_size..self.size_for(count))?];
        let mut elements = bytemuck::zeroed_vec(count);
        if self.is_tight() {
            bytemuck::cast_slice_mut(&mut elements).copy_from_slice(src);
        } else {
            let slots = src.chunks_exact(self.element_stride as usize);
            for (element, slot) in elements.iter_mut().zip(slots) {
                bytemuck::bytes_of_mut(element).copy_from_slice(&slot[..size_of::<E>()]);
            }
        }
        Ok(elements)
    }

    const fn is_tight(&self) -> bool {
        self.element_stride == size_of::<E>() as u64
    }

    fn spread(&self, dst: &mut [u8], elements: &[E]) {
        // std430 pads a vector to a power of two, and std140 anything to a multiple of 16. With
        // the stride as a constant, the padding takes a store and not a call.
        let (std430, std140) =
            (size_of::<E>().next_power_of_two(), size_of::<E>().next_multiple_of(16));
        match self.element_stride as usize {
            stride if stride == std430 => spread_at(std430, dst, elements),
            stride if stride == std140 => spread_at(std140, dst, elements),
            stride => spread_at(stride, dst, elements),
        }
    }
}

#[inline(always)]
fn spread_at<E: Pod>(stride: usize, dst: &mut [u8], elements: &[E]) {
    for (slot, element) in dst.chunks_exact_mut(stride).zip(elements) {
        let (value, padding) = slot.split_at_mut(size_of::<E>());
        value.copy_from_slice(bytemuck::bytes_of(element));
        padding.fill(0);
    }
}
