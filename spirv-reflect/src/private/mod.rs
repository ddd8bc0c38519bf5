//! What generated code needs. Not part of the public API.

#![allow(missing_docs)]

mod fit;
mod reload;
mod structs;

pub use std::clone::Clone;
pub use std::cmp::PartialEq;
pub use std::default::Default;
pub use std::fmt::{self, Debug};
pub use std::marker::Copy;
pub use std::mem::{MaybeUninit, offset_of, size_of};
pub use std::option::Option::{None, Some};
pub use std::result::Result;
pub use std::vec::Vec;

pub use bytemuck::{Pod, Zeroable, bytes_of, zeroed};
pub use fit::*;
pub use reload::{Build, BuildFile, BuildMember};
pub use spirv_reflect_macros::{generated_source, include_shader};
pub use structs::*;

pub use crate::__fits as fits;
pub use crate::*;

/// The numbers of a [`BlockLayout`], by name.
#[derive(Clone, Copy, Debug)]
pub struct BlockSizes {
    /// The bytes that are uploaded of the header.
    pub header: u64,
    /// Zero without a runtime array.
    pub element_stride: u64,
}

impl BlockSizes {
    pub const fn layout<Header, Element>(self) -> BlockLayout<Header, Element> {
        BlockLayout::new(self.header, self.element_stride)
    }
}

/// Little-endian SPIR-V as words.
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == N * 4, "the shader changed while it was being read; build again");
    // SAFETY: `bytes` is exactly as long as the array, the read needs no alignment, and any
    // initialized bytes are valid integers.
    let mut words = unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() };
    let mut index = 0;
    while cfg!(target_endian = "big") && index < N {
        words[index] = words[index].swap_bytes();
        index += 1;
    }
    words
}

/// The workgroup size of a shader that computes it from its constants. Zeros if it has none for
/// these values, as after a division by zero.
pub fn workgroup_size<S: SpecializationData>(entry: &ShaderEntry, values: &S) -> [u32; 3] {
    let size = || {
        let module = Module::from_words(entry.code).ok()?;
        let chosen = module.spec_constants().filter_map(|constant| {
            let entry = S::MAP_ENTRIES.iter().find(|entry| entry.id == constant.id())?;
            let bytes = &bytes_of(values)[entry.offset as usize..][..entry.size as usize];
            let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            Some((entry.id, constant.scalar().decode(bits)))
        });
        let module = module.specialize(&chosen.collect::<Vec<_>>()).ok()?;
        let mut entries = module.entry_points();
        entries
            .find(|found| found.name() == entry.name && found.stage() == entry.stage)?
            .workgroup_size()
    };
    size().map_or([0; 3], |workgroup| workgroup.size)
}
