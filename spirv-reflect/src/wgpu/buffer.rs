//! Buffers that know which block they hold.

use std::fmt;
use std::ops::Range;

use bytemuck::Pod;
use wgpu::{BindGroupEntry, BufferUsages, COPY_BUFFER_ALIGNMENT, Device, Queue};

use super::entries::{bindable_range, block_entry};
use crate::private::BlockSizes;
use crate::sets::SetTarget;
use crate::{ConversionError, StorageBuffer, UniformBuffer};

/// A buffer that holds the block of a constant of type `B`, from its `wgpu_buffer`.
///
/// It fits every field of a typed set whose constant has that type.
#[derive(Clone)]
pub struct TypedBuffer<B> {
    binding: B,
    buffer: wgpu::Buffer,
    offset: u64,
    /// The length of the runtime array, or the number of copies of a sized block.
    len: usize,
    /// The distance between those.
    stride: u64,
}

/// A write to a [`TypedBuffer`] was refused. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UploadError {
    /// It reaches past the last element or copy.
    PastEnd {
        /// How many it needs.
        needed: usize,
        /// How many the buffer has.
        len: usize,
    },
    /// wgpu writes whole words, and these bytes of the block share one with their neighbours.
    Unaligned(Range<u64>),
}

impl fmt::Display for UploadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PastEnd { needed, len } => {
                write!(f, "the buffer has room for {len}, but {needed} are needed")
            }
            Self::Unaligned(bytes) => write!(
                f,
                "wgpu writes multiples of 4 bytes, and cannot write bytes {bytes:?} alone; \
                 write their neighbours with them"
            ),
        }
    }
}

impl std::error::Error for UploadError {}

impl<B> TypedBuffer<B> {
    /// The wgpu object, for copies and for other uses.
    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub(super) fn entry(&self, target: &SetTarget) -> BindGroupEntry<'_> {
        if target.sizes.element_stride != 0 {
            target.expect_stride(self.stride);
        }
        block_entry(&target.binding, target.sizes, &self.buffer, self.offset, self.len)
    }

    fn check_room(&self, first: usize, count: usize) -> Result<(), UploadError> {
        let (needed, len) = (first.saturating_add(count), self.len);
        if needed > len { Err(UploadError::PastEnd { needed, len }) } else { Ok(()) }
    }

    /// Writes `bytes` at `start` in a block whose data stops at `end`.
    fn upload(&self, queue: &Queue, start: u64, bytes: &[u8], end: u64) -> Result<(), UploadError> {
        let range = start..start + bytes.len() as u64;
        if range.is_empty() {
            return Ok(());
        }
        if !is_aligned(range.start) || !is_aligned(range.end) && range.end != end {
            return Err(UploadError::Unaligned(range));
        }
        self.upload_padded(queue, start, bytes);
        Ok(())
    }

    fn upload_padded(&self, queue: &Queue, start: u64, bytes: &[u8]) {
        const WORD: usize = COPY_BUFFER_ALIGNMENT as usize;
        let (words, rest) = bytes.split_at(bytes.len() / WORD * WORD);
        let start = self.offset + start;
        queue.write_buffer(&self.buffer, start, words);
        if !rest.is_empty() {
            let mut last = [0; WORD];
            last[..rest.len()].copy_from_slice(rest);
            queue.write_buffer(&self.buffer, start + words.len() as u64, &last);
        }
    }
}

impl<B> fmt::Debug for TypedBuffer<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { buffer, offset, len, .. } = self;
        let mut fields = f.debug_struct("TypedBuffer");
        fields.field("buffer", buffer).field("offset", offset).field("len", len);
        fields.finish_non_exhaustive()
    }
}

fn is_aligned(offset: u64) -> bool {
    offset.is_multiple_of(COPY_BUFFER_ALIGNMENT)
}

/// A buffer of zeros, but for each of `parts` at its offset.
fn create<'a>(
    device: &Device,
    name: &str,
    usage: BufferUsages,
    size: u64,
    parts: impl IntoIterator<Item = (u64, &'a [u8])>,
) -> wgpu::Buffer {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(name),
        size: size.max(COPY_BUFFER_ALIGNMENT),
        usage: usage | BufferUsages::COPY_DST | BufferUsages::COPY_SRC,
        mapped_at_creation: true,
    });
    // If the buffer could not be made, the device has raised an error already.
    let Ok(mut mapped) = buffer.get_mapped_range_mut(..) else { return buffer };
    for (offset, bytes) in parts {
        mapped.slice(offset as usize..offset as usize + bytes.len()).copy_from_slice(bytes);
    }
    drop(mapped);
    buffer.unmap();
    buffer
}

macro_rules! typed_buffers {
    ($($name:ident: $usage:ident, $alignment:ident;)*) => {$(
        impl<T: Pod> $name<T> {
            /// Creates a buffer that holds `value`, and may be copied to and from.
            pub fn wgpu_buffer(&self, device: &Device, value: &T) -> TypedBuffer<Self> {
                let (name, parts) = (self.descriptor().name, [(0, self.bytes(value))]);
                let buffer = create(device, name, BufferUsages::$usage, self.wgpu_size(), parts);
                self.wgpu_buffer_at(buffer, 0)
            }

            /// Creates a buffer with a copy of the block for each of `values`, for a dynamic binding.
            pub fn wgpu_copies(&self, device: &Device, values: &[T]) -> TypedBuffer<Self> {
                let stride = self.wgpu_size().next_multiple_of(device.limits().$alignment.into());
                let size = stride.saturating_mul(values.len().max(1) as u64);
                let parts = (0..).zip(values).map(|(index, value)| (index * stride, self.bytes(value)));
                let buffer = create(device, self.descriptor().name, BufferUsages::$usage, size, parts);
                TypedBuffer { binding: *self, buffer, offset: 0, len: values.len(), stride }
            }

            /// Says that a buffer of your own holds this block at `offset`.
            pub fn wgpu_buffer_at(&self, buffer: wgpu::Buffer, offset: u64) -> TypedBuffer<Self> {
                TypedBuffer { binding: *self, buffer, offset, len: 1, stride: 0 }
            }
        }

        impl<T: Pod> TypedBuffer<$name<T>> {
            /// Replaces the block, or its first copy, at the next submission.
            pub fn write(&self, queue: &Queue, value: &T) {
                self.upload_padded(queue, 0, self.binding.bytes(value));
            }

            /// Replaces one copy of the block at the next submission.
            ///
            /// # Errors
            /// If there is no such copy.
            pub fn write_copy(&self, queue: &Queue, index: usize, value: &T) -> Result<(), UploadError> {
                self.check_room(index, 1)?;
                self.upload_padded(queue, index as u64 * self.stride, self.binding.bytes(value));
                Ok(())
            }

            /// The dynamic offset of each copy.
            ///
            /// # Panics
            /// At a copy that starts past 4 GiB, which no dynamic offset reaches.
            pub fn dynamic_offsets(&self) -> impl ExactSizeIterator<Item = u32> + use<T> {
                let stride = self.stride;
                (0..self.len).map(move |index| {
                    u32::try_from(index as u64 * stride).expect("a dynamic offset has 32 bits")
                })
            }
        }

        impl<Header: Pod, Element: Pod> $name<Header, Element> {
            /// Creates a buffer that holds `header` and `elements`, and may be copied to and from.
            ///
            /// # Errors
            /// As for [`try_wgpu_entry`](Self::try_wgpu_entry).
            pub fn wgpu_buffer(
                &self,
                device: &Device,
                header: &Header,
                elements: &[Element],
            ) -> Result<TypedBuffer<Self>, ConversionError> {
                let (len, bytes) = (elements.len(), self.element_bytes(elements));
                let parts = [(0, self.header_bytes(header)), (self.offset_of(0), &*bytes)];
                let (name, size) = (self.descriptor().name, self.wgpu_size_for(len));
                self.wgpu_buffer_at(create(device, name, BufferUsages::$usage, size, parts), 0, len)
            }

            /// Says that a buffer of your own holds the header at `offset`, and `len` elements
            /// after it.
            ///
            /// # Errors
            /// As for [`try_wgpu_entry`](Self::try_wgpu_entry).
            pub fn wgpu_buffer_at(
                &self,
                buffer: wgpu::Buffer,
                offset: u64,
                len: usize,
            ) -> Result<TypedBuffer<Self>, ConversionError> {
                let sizes @ BlockSizes { element_stride: stride, .. } = self.sizes();
                bindable_range(&self.descriptor(), sizes, len)?;
                Ok(TypedBuffer { binding: *self, buffer, offset, len, stride })
            }
        }

        impl<Header: Pod, Element: Pod> TypedBuffer<$name<Header, Element>> {
            /// Replaces the header and the first elements at the next submission. The array keeps
            /// its length.
            ///
            /// # Errors
            /// If there are too many elements, or if they stop inside a word that holds the next.
            pub fn write(&self, queue: &Queue, header: &Header, elements: &[Element]) -> Result<(), UploadError> {
                if is_aligned(self.binding.offset_of(0)) {
                    self.write_elements(queue, 0, elements)?;
                    return self.write_header(queue, header);
                }
                self.check_room(0, elements.len())?;
                let parts = [self.binding.header_bytes(header), &self.binding.element_bytes(elements)];
                self.upload(queue, 0, &parts.concat(), self.binding.size_for(self.len))
            }

            /// Replaces the header at the next submission.
            ///
            /// # Errors
            /// If it shares a word with the first element.
            pub fn write_header(&self, queue: &Queue, header: &Header) -> Result<(), UploadError> {
                self.upload(queue, 0, self.binding.header_bytes(header), self.binding.size_for(self.len))
            }

            /// Replaces elements from index `first` on, at the next submission.
            ///
            /// # Errors
            /// If they reach past the array's end, or share a word with what is not written.
            pub fn write_elements(&self, queue: &Queue, first: usize, elements: &[Element]) -> Result<(), UploadError> {
                self.check_room(first, elements.len())?;
                let (start, end) = (self.binding.offset_of(first), self.binding.size_for(self.len));
                self.upload(queue, start, &self.binding.element_bytes(elements), end)
            }
        }
    )*};
}

typed_buffers! {
    UniformBuffer: UNIFORM, min_uniform_buffer_offset_alignment;
    StorageBuffer: STORAGE, min_storage_buffer_offset_alignment;
}
